"""Finding a puzzle's state among a learner's variables, so that the board can follow."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

from puzzlelib.describe.shapes import is_row
from puzzlelib.search.puzzle import Puzzle, State, own_key
from puzzlelib.watching.heap import Unknown
from puzzlelib.watching.tree import CallTree

_MOST_TRIED = 40


class States:
    """`expression` is the one that most often makes a legal move. If none does, it is None."""

    def __init__(self, calls: CallTree, puzzle: Puzzle) -> None:
        self.calls, self.puzzle = calls, puzzle
        self._by_node = len(calls.sample) > 1
        scored = {each: self._legal_moves(each) for each in self._expressions()}
        best = max(scored, key=scored.__getitem__, default=None)
        # With no move to judge by, the state must at least be the start, given as an argument.
        own = calls.parameters(calls.sample[-1])
        at_start = (each for each in scored if self._is_start(each) and each.split(",")[0] in own)
        self.expression = best if best and scored[best] else next(at_start, None)

    def _expressions(self) -> Iterator[str]:
        """A state may be alone, at the end of a list, or spread over some arguments."""
        calls, start = self.calls, self.puzzle.start
        groups = dict.fromkeys(tuple(calls.parameters(node)) for node in calls.sample[::-1])
        for name in dict.fromkeys(chain(*groups, calls.scope.names)):
            yield from (name, f"{name}[-1]")
        for name in calls.given(calls.sample[-1]):
            yield from (name, f"{name}[-1]") if "." in name else ()
        for group in groups if isinstance(start, tuple) else ():
            for at in range(len(group) - 1):
                yield ", ".join(group[at : at + len(start)])
                yield f"(*{group[at]}, {group[at + 1]})"

    def _is_start(self, expression: str) -> bool:
        value = self.calls.value(self.calls.sample[-1], expression)
        return type(value) is type(self.puzzle.start) and bool(value == self.puzzle.start)

    def _legal_moves(self, expression: str) -> int:
        calls, record = self.calls, self.calls.record
        if self._by_node:
            states = [calls.value(node, expression) for node in calls.sample[:_MOST_TRIED]]
        else:
            states = [record.evaluate(expression, at) for at in range(min(len(record), 200))]
        reached, onward = {self.puzzle.start}, set(self.puzzle.children(self.puzzle.start))
        for state in states:
            with suppress(TypeError):  # a value that cannot be hashed is no state
                if state in onward and state not in reached:
                    reached.add(state)
                    onward.update(() if self.puzzle.is_goal(state) else self.puzzle.children(state))
        return len(reached) - 1

    def of(self, node: int) -> list[State]:
        """The state that a node begins with, in a list that is empty if it has none."""
        if self.expression is None or (self.calls.loop and not node):
            return []
        return _known(self.calls.value(node, self.expression))

    def path(self, place: int) -> list[State]:
        """The states of the nodes down to a moment; with no tree, the state at that moment."""
        if not self._by_node:
            whole = str(self.expression).removesuffix("[-1]")
            value = self.calls.record.evaluate(whole, place)
            return list(value) if whole != self.expression and is_row(value) else _known(value)
        path: list[State] = []
        for node in self.calls.path(place):
            if (state := self.of(node)) and (state != path[-1:] or self.calls.caller(node)):
                path += state
        start = self.puzzle.start
        if path and path[0] != start and path[0] in self.puzzle.children(start):
            path.insert(0, start)  # The first call was given None, to stand for the start.
        return path

    @cached_property
    def marks(self) -> str | None:
        """A set that holds the mark of each call's caller as the call begins."""
        calls, mark = self.calls, own_key(self.puzzle) or (lambda state: state)
        moves = [(self.of(caller), node) for caller, node in calls.moves(calls.scope)[:_MOST_TRIED]]
        for name in calls.given(calls.sample[-1]):
            held = [(state, calls.value(node, name)) for state, node in moves if state]
            held = [(state, x if isinstance(x, set | frozenset) else ()) for state, x in held]
            with suppress(Exception):  # Faulty code may hold something that is no state at all.
                if held and all(mark(*state) in members for state, members in held):
                    return name
        return None

    def goals(self) -> dict[int, int]:
        """The moment at which each goal is reached, with its node."""
        calls = self.calls
        if self._by_node:
            return {calls.call(n).first: n for n in calls.pushed() if self.is_goal(self.of(n))}
        reached = [False, *(self.is_goal(self.path(at)) for at in range(len(calls.record))[:5000])]
        return {at: 0 for at, pair in enumerate(pairwise(reached)) if pair == (False, True)}

    def is_goal(self, states: list[Any]) -> bool:
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            return bool(self.puzzle.is_goal(states[-1]))
        return False


def _known(value: Any) -> list[State]:
    return [] if value is None or isinstance(value, Unknown) else [value]
