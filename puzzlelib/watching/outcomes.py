"""Which nodes found an answer, and how each of the others ended."""

import ast
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from puzzlelib.describe.shapes import is_atom, is_cell
from puzzlelib.describe.text import compact
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.states import States
from puzzlelib.watching.survey import Survey
from puzzlelib.watching.tree import CallTree

Ending = Literal["cached", "at once", "dead end", "returned"]
_LOOK_UP = re.compile(r"return [\w.]+(\[|\.get\()")


def is_remembered(story: CallTree, node: int) -> bool:
    """Whether a cache answered it, or it did no more than return from a table that it fills."""
    call, record = story.call(node), story.record
    if call.cached is not None:
        return True
    if story.by_turns or call.last is None or not story.is_leaf(node):
        return False
    source = call.scope.source
    at = record.lines[call.last] - source.first
    if not (0 <= at < len(source.lines) and _LOOK_UP.search(source.lines[at])):
        return False
    table = re.split(r"\[|\.get\(", source.lines[at].partition("return ")[2])[0]
    stores = [
        each
        for each in source.nodes(ast.Subscript)
        if isinstance(each.ctx, ast.Store) and ast.unparse(each).startswith(f"{table}[")
    ]
    ran = record.lines[call.first : call.last]
    return bool(stores) and not any(each.lineno in ran for each in stores)


class Outcomes:
    """An answer is a goal reached; or else an item collected, a value yielded or printed, or a
    count raised; or else, failing all those, a result that begins at a node."""

    def __init__(
        self,
        survey: Survey,
        states: States | None,
        label: Callable[[int], str],
        path: Sequence[str],
        measures: bool,
    ) -> None:
        self.survey, self.story, self.record = survey, survey.story, survey.story.record
        self._states, self._label = states, label
        self._measures = measures  # whether it walks a tree, so that a number is a size or a sum
        growing = [name for name in survey.names if name not in path and survey.only_grows(name)]
        self.collectors = [name for name in growing if self._holds_answers(name)]

    def _growth(self, name: str) -> list[tuple[Any, int]]:
        """The collection of this name, with each place at which it is seen to have grown."""
        record = self.record
        thing = self.survey.shared(name)
        places = [at for at in record.heap.histories[id(thing)].places if at < len(record)]
        lengths = [record.heap.length(thing, at) for at in places]
        return [
            (thing, at)
            for at, old, new in zip(places[1:], lengths, lengths[1:], strict=False)
            if new > old
        ]

    def _doer(self, place: int) -> int:
        """The node whose line made a change that is first seen at `place`."""
        return int(self.story.nodes[place - (self.record[place - 1].event != "return")])

    def _holds_answers(self, name: str) -> bool:
        """Whether it is no visited set, cache or order of visits."""
        story, tested = self.story, name in self.survey.tested
        growth = self._growth(name)[:30]
        for thing, place in growth:
            node, items = self._doer(place), Snapshot(self.record.heap, place)(thing)
            if not isinstance(items, list | set) or not items:
                return False
            newest = items[-1] if isinstance(items, list) else next(iter(items))
            plain = (
                type(newest) is int
                or is_cell(newest)
                or (is_atom(newest) and compact(newest) == self._label(node))
            )
            if (
                type(newest) is list
                and not newest
                and story.call(node).scope is not self.survey.scope
            ):
                return False  # It is a place for the search to fill.
            on_the_way = not story.is_leaf(node) or len(story.timeline) < 3
            if on_the_way and (plain or (tested and not isinstance(newest, list))):
                return False
        return bool(growth)

    @cached_property
    def answers(self) -> dict[int, int]:
        """The place of each answer, in order, with the node that found it."""
        if self._states and self._states.reader:
            return dict(self._goals(self._states))
        story, record = self.story, self.record
        found = {at: self._doer(at) for name in self.collectors for _, at in self._growth(name)}
        found = found or {at: story.nodes[at] for at in self.yields}
        printers = {at: self._doer(at) for at in record.printing if at < len(record)}
        printers = {at: node for at, node in printers.items() if node}
        if not found and all(map(story.is_leaf, printers.values())):
            found = printers
        return dict(sorted((found or dict(self._counted()) or dict(self._results())).items()))

    @cached_property
    def yields(self) -> list[int]:
        """Where a value began its way up. Each generator above may add to it and pass it on."""
        record, found = self.record, []
        places = [at for at in record.notes if at < len(record) and record[at].event == "yield"]
        for before, place in zip([None, *places], places, strict=False):
            relayed = (
                before is not None
                and place - before < 4
                and record.nodes[before] > record.nodes[place]
            )
            relayed = (
                relayed and record.timeline.end(record.nodes[before or 0]) > record.steps[place]
            )
            if not relayed:
                found.append(place)
        return found

    @cached_property
    def results(self) -> list[int]:
        """Where each value that was yielded ended its way up."""
        record = self.record
        places = [at for at in record.notes if at < len(record) and record[at].event == "yield"]
        starts = {*self.yields}
        return [at for at, after in pairwise([*places, -1]) if after < 0 or after in starts]

    @cached_property
    def backtracks(self) -> list[int]:
        """Where a node with no children ends, unless it is handing up a result."""
        return [
            last
            for node, last in self._ended_leaves()
            if not (self.has_answered(node, last) and self._ends_search(node))
        ]

    def _ended_leaves(self) -> Iterator[tuple[int, int]]:
        for node in self.story.pushed():
            last = self.story.call(node).last
            if node and last is not None and last < len(self.record) and self.story.is_leaf(node):
                yield node, last

    def _ends_search(self, node: int) -> bool:
        if self.story.by_turns:
            return self.story.timeline.find("push", node + 1) is None
        return self.succeeds(node) and type(self.story.call(node).result) is not int

    @cached_property
    def _first_answers(self) -> dict[int, int]:
        return {node: place for place, node in reversed(self.answers.items())}

    def has_answered(self, node: int, place: int) -> bool:
        return self._first_answers.get(node, place + 1) <= place

    def answers_by(self, place: int) -> int:
        return bisect_right(self.answer_places, place)

    @cached_property
    def answer_places(self) -> list[int]:
        return list(self.answers)

    def _goals(self, states: States) -> Iterator[tuple[int, int]]:
        story = self.story
        if story.timeline.pushes[-1] > 1:
            for node in story.pushed():
                if story.call(node).first < len(self.record) and states.is_goal(states.of(node)):
                    yield story.call(node).first, node
            return
        there = False
        for place in range(min(len(self.record), 20_000)):
            there, before = states.is_goal(states.path(place)), there
            if there and not before:
                yield place, 0

    def _counted(self) -> Iterator[tuple[int, int]]:
        """The leaves that change a count or a best-so-far, which no other node changes."""
        story, record = self.story, self.record

        def tallies(place: int) -> dict[str, Any]:
            scope, found = record.call(place).scope, {}
            for name, value in record.variables(place).items():
                if type(value) is list and record.heap.length(value, place) == 1:
                    found[name] = record.heap.shallow(value, place)[0]  # count[0] += 1
                elif (
                    name in scope.shared
                    or "." in name
                    or (story.loop and name not in story.loop.taken and type(value) is int)
                ):
                    found[name] = value
            return found

        def changed(first: int, last: int) -> set[str]:
            old, new = tallies(first), tallies(last)
            return {name for name in old if new.get(name, old[name]) is not old[name]}

        names = set(tallies(self.survey.places[-1]))
        names = {name for name in names if not self.survey.only_grows(name)}
        for node in self.survey.nodes:
            if not story.is_leaf(node) and (node or not story.by_turns):
                names -= changed(story.call(node).first, story.asked_at(node + 1))
        for node, last in self._ended_leaves() if names else ():
            if names & changed(story.call(node).first, last):
                yield last, node

    def _results(self) -> Iterator[tuple[int, int]]:
        story, record, found = self.story, self.record, False
        counts_ways = not self._measures and not any(is_remembered(story, n) for n in story.sample)
        # The visited set is no answer, though each call may return it.
        results = [story.call(node).result for node in self.survey.nodes]
        passes_on = id(results[0]) in record.heap.histories and all(
            each is results[0] for each in results
        )
        # Where the caller goes on after it, True only says "nothing wrong here", and a
        # subtree's result is only a part of the whole.
        checks = any(
            (story.call(node).result is True or (self._measures and self.succeeds(node)))
            and any(story.timeline.tries(parent, story.timeline.end(node) + 1))
            for node in self.survey.nodes[1:]
            if story.call(parent := story.timeline.parent(node)).scope is self.survey.scope
        )
        for node in () if passes_on or checks else story.pushed():
            call = story.call(node)
            if node and call.last is not None and call.last < len(record) and self.succeeds(node):
                if type(call.result) in (int, float):  # A leaf's 1 is one more way, in a count.
                    begins = call.result == 1 and story.is_leaf(node) and counts_ways
                else:
                    below = story.timeline.tries(node)
                    begins = not any(map(self.succeeds, below)) and not is_remembered(story, node)
                if begins:
                    found = True
                    yield call.last, node
        root = record.timeline.states[0]
        if not found and root.last is not None and self.succeeds(0):
            yield root.last, story.nodes[root.last]

    def succeeds(self, node: int) -> bool:
        """Whether it returned something other than the usual ways of saying "nothing"."""
        call = self.story.call(node)
        if call.last is None or call.result is UNSET or call.result is None:
            return False
        result = Snapshot(self.record.heap, call.last)(call.result, levels=1)
        if isinstance(result, int | float):
            return 0 < result < float("inf")
        return bool(len(result)) if isinstance(result, list | tuple | set | dict | str) else True

    def ending(self, node: int) -> Ending:
        story, record, call = self.story, self.record, self.story.call(node)
        if is_remembered(story, node):
            return "cached"
        if call.last is None or not story.is_leaf(node) or self.succeeds(node):
            return "returned"
        loops = self._loop_lines[call.scope]
        ran = record.lines[call.first : call.last + 1]
        if story.loop and story.by_turns:  # One test, a `continue`, and the next pop.
            early = story.loop.style == "pop" and sum(line >= story.loop.entry for line in ran) < 3
            early = early and not self._pushing_lines & {*ran}
        else:
            early = len(ran) <= 3 or ran[-1] < self._first_call_line.get(call.scope, 0)
        if early and not any(line in loops for line in ran[:50]):
            return "at once"
        return "dead end" if self._seeks or call.result is False else "returned"

    @cached_property
    def _pushing_lines(self) -> set[int]:
        loop = self.story.loop
        assert loop is not None
        named = (
            each for each in loop.scope.source.nodes(ast.expr) if ast.unparse(each) == loop.stack
        )
        return {each.lineno for each in named if each.lineno >= loop.entry}

    @cached_property
    def _first_call_line(self) -> dict[Any, int]:
        """The line at which each function first calls onward."""
        story, found = self.story, dict[Any, int]()
        for node in story.sample[1:]:
            scope, line = (
                story.call(story.timeline.parent(node)).scope,
                story.call(node).caller_line or 0,
            )
            found[scope] = min(found.get(scope, line), line)
        return found

    @cached_property
    def _seeks(self) -> bool:
        """Whether the search looks for something, rather than going everywhere."""
        return any(self.answers.values())

    @cached_property
    def _loop_lines(self) -> dict[Any, set[int]]:
        outer = self.story.loop.lines.start if self.story.loop else None
        kinds = ast.For, ast.While, ast.GeneratorExp, ast.ListComp
        return {
            scope: {getattr(n, "lineno", 0) for kind in kinds for n in scope.source.nodes(kind)}
            - {outer}
            for scope in self.record.scopes
        }
