"""Where a run's results came from: what was collected, yielded or handed up, and by which call."""

import ast
import re
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from puzzlelib.describe.shapes import is_atom
from puzzlelib.watching.heap import History, Tail
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import called_name, names_in
from puzzlelib.watching.tree import CallTree

_TAKING = {"pop", "remove", "discard", "popleft", "clear"}


class Arrival(NamedTuple):
    """An item of the result, at the moment that it is first seen among the results."""

    place: int
    maker: int  # the moment of the line that collected it, or that began to yield it
    item: Any  # the learner's own object


def added(old: Any, new: Any) -> list[Any]:
    """The items by which one shallow copy of a list or a set has outgrown another."""
    if type(new) is tuple:  # a set
        known = {*map(id, old)}
        return [item for item in new if id(item) not in known]
    more = len(new) - len(old)
    return list(new.values() if type(new) is dict else new)[-more:] if more > 0 else []


def only_grows(history: History) -> bool:
    def grew(old: Any, new: Any) -> bool:
        both_lists = type(old) is type(new) is list
        return len(new) > len(old) and (
            not both_lists or all(a is b for a, b in zip(old, new, strict=False))
        )

    return len(history.places) > 1 and all(grew(old, new) for _, old, new in history.changes())


class Results:
    def __init__(self, calls: CallTree, value: Any) -> None:
        self.calls, self.record, self.value = calls, calls.record, value

    @cached_property
    def collector(self) -> tuple[str, History] | None:
        """The list or set that is returned, if the search adds to it; or else one that the search
        only ever adds to, and neither searches nor takes from."""
        calls, record = self.calls, self.record
        source = calls.scope.source
        takers = [each.func for each in source.nodes(ast.Call) if called_name(each) in _TAKING]
        used = {ast.unparse(getattr(each, "value", each)) for each in takers}
        used |= {ast.unparse(each.comparators[0]) for each in source.nodes(ast.Compare)}
        outer = record.variables(calls.call(0).last or 0)
        found = []
        for name, thing in [*calls.shared.items(), *outer.items()]:
            history = record.heap.histories.get(id(thing))
            if history and isinstance(thing, list | set) and any(history.changes()):
                is_returned = thing is self.value
                is_own = calls.shared.get(name) is thing and name not in used
                if (is_returned or is_own) and only_grows(history):
                    flat = all(map(is_atom, history.copies[-1] or ()))
                    found.append((not is_returned, flat, len(history.places), name, history))
        return min(found, key=lambda each: each[:3])[3:] if found else None

    @cached_property
    def collected(self) -> list[Arrival]:
        changes = self.collector[1].changes() if self.collector else ()
        return [
            Arrival(place, self.record.earlier[place], item)
            for place, old, new in changes
            if place < len(self.record) and not (type(new) is Tail and not new.items)
            for item in added(old, new)
        ]

    @cached_property
    def yielded(self) -> list[Arrival]:
        """Each value that left the outermost generator, from the deepest one that stood waiting."""
        record, found, makers = self.record, list[Arrival](), dict[int, int]()
        for place, value in record.notes.items():
            if place < len(record) and record.event(place) == "yield":
                makers[record.nodes[place]] = place
                if place in record.delivered:
                    deepest = record.timeline.tops[record.steps[place]]
                    found.append(Arrival(place, makers.pop(deepest, place), value))
        return found

    @cached_property
    def handed_up(self) -> int | None:
        """The call whose result each call above then returned, if it is no mere number."""
        calls, timeline, value, node = self.calls, self.calls.timeline, self.value, 0
        if calls.loop or type(value) in (int, float) or (is_atom(value) and not value):
            return None
        if any(thing is value for thing in calls.shared.values()):
            return None
        while (call := calls.call(node)).result is value:
            children = [*timeline.tries(node)]
            givers = [each for each in children if calls.call(each).result is value]
            if not givers:
                held = self.record.heap.within(value, call.last or 0)
                is_changed = any(x.places[-1] > (call.last or 0) for x in held)
                return None if is_changed else node or None
            asking = call.scope.source.statement_at(self.record.lines[calls.asked_at(givers[0])])
            if givers != children[-1:] or isinstance(asking, ast.Expr):  # It went on, or let it go.
                return None
            node = givers[0]
        return None

    @cached_property
    def memos(self) -> set[str | None]:
        return {table for table, _ in _memo_returns(self.calls.scope).values()}

    def memo(self, node: int) -> str | None:
        """The table, if a call did no more than return from one that its function fills."""
        call, record = self.calls.call(node), self.record
        if call.last is None or self.calls.loop or not self.calls.is_leaf(node):
            return None
        table, stores = _memo_returns(call.scope).get(record.lines[call.last], (None, set()))
        return None if stores & {*record.lines[call.first : call.last]} else table


@lru_cache(maxsize=20)
def _memo_returns(scope: Scope) -> dict[int, tuple[str | None, set[int]]]:
    """Each line that returns an entry of a table, with the table and the lines that fill it."""
    stores = [each for each in scope.source.nodes(ast.Subscript) if type(each.ctx) is ast.Store]
    # A memo is asked only whether it has an entry. Other tables are compared with the data.
    sides = ([x.left, *x.comparators] for x in scope.source.nodes(ast.Compare))
    compared = {
        ast.unparse(one).partition("[")[0]
        for each in sides
        for one, other in permutations(each, 2)
        if isinstance(one, ast.Subscript)
        and {*names_in(other)} & {*scope.parameters, *scope.assigned}
    }
    found: dict[int, tuple[str | None, set[int]]] = {}
    for statement in scope.source.nodes(ast.Return):
        read = ast.unparse(statement).removeprefix("return ")
        if isinstance(statement.value, ast.Subscript) or re.fullmatch(r"[\w.]+\.get\(\w+\)", read):
            table = re.split(r"\[|\.get\(", read)[0]
            if lines := {x.lineno for x in stores if ast.unparse(x).startswith(f"{table}[")}:
                found[statement.lineno] = table, lines
    return {line: each for line, each in found.items() if each[0] not in compared}
