"""A record as a tree. Its nodes are the calls or, for a loop over a stack, the items it visits."""

import ast
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple

from puzzlelib.trace.timeline import Timeline
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.record import UNSET, Call, Record, Values
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import names_in

_SAMPLE = 120


class Loop(NamedTuple):
    scope: Scope
    lines: range
    opening: range  # the lines of its body's first statement
    entry: int  # the first line after those that take the next item apart
    stack: str
    taken: tuple[str, ...]  # the variables that hold that item
    style: str  # "pop" takes the top item off, "peek" leaves it there, and "other" is neither


class CallTree:
    """`nodes[place]` is the node that a moment belongs to, and `steps[place]` the tree's step."""

    def __init__(self, record: Record, loops: bool = True) -> None:
        self.record, self.timeline = record, record.timeline
        self.nodes, self.steps = record.nodes, record.steps
        recursive = self.timeline.pushes[-1] > 1 and any(each.recurses for each in record.scopes)
        found = (loop for scope in record.scopes for loop in _loops(scope))
        self.loop = next(found, None) if loops and not recursive else None
        self.by_turns = self.loop is not None and self.loop.style != "other"
        if self.loop and self.by_turns:
            self._follow(self.loop)

    def call(self, node: int) -> Call:
        call: Call = self.timeline.states[node]
        return call

    def pushed(self) -> Iterator[int]:
        node = self.timeline.find("push")
        while node is not None:
            yield node
            node = self.timeline.find("push", node + 1)

    @cached_property
    def sample(self) -> list[int]:
        """The first nodes, and some later ones at each side of the root."""
        first = [*islice(self.pushed(), _SAMPLE)]
        top = [node for parent in first[:3] for node in islice(self.timeline.tries(parent), 8)]
        return [node for node in sorted({*first, *top}) if self.call(node).first < len(self.record)]

    def parameters(self, node: int) -> Sequence[str]:
        """The variables that tell a node what to work on."""
        scope = self.call(node).scope
        if self.loop and self.loop.scope is scope and (node or not self.by_turns):
            return self.loop.taken
        return scope.parameters

    def given(self, node: int) -> Values:
        """The variables as a node begins, as the learner's own objects."""
        call = self.call(node)
        return self.record.visible(call.first) if call.cached is None else call.cached

    def value(self, node: int, name: str) -> Any:
        return Snapshot(self.record.heap, self.call(node).first)(self.given(node).get(name, UNSET))

    def kin(self, node: int) -> int | None:
        """The nearest node above that runs the same function."""
        scope = self.call(node).scope
        above = islice(self.timeline.ancestry(node), 1, 6)
        found = next((each for each in above if self.call(each).scope is scope), None)
        return None if self.by_turns and found == 0 else found

    def asked_at(self, node: int) -> int:
        """The last moment of its parent before a node began."""
        parent, place = self.timeline.parent(node), self.call(node).first - 1
        if self.call(node).cached is not None:
            return place + 1
        while place > 0 and self.nodes[place] > parent:
            place = min(self.call(self.nodes[place]).first, place) - 1
        return max(place, 0)

    def trail(self, place: int, most: int = 300) -> list[tuple[int, int]]:
        """The nodes down to a moment, each with the latest moment of its own."""
        found = []
        for node in islice(self.timeline.ancestry(self.nodes[place]), most):
            found.append((node, place))
            if node:
                parent = self.call(self.timeline.parent(node))
                place = parent.first if self.by_turns else self.asked_at(node)
        return found[::-1]

    def is_leaf(self, node: int) -> bool:
        return self.timeline.size(node) == 1

    def _follow(self, loop: Loop) -> None:
        """Each item on the stack is a child of the node that was being visited when it came."""
        record = self.record
        self.timeline = timeline = Timeline()
        self.nodes, self.steps = array("i"), array("i")
        timeline.add("push", record.timeline.states[0])
        owners: list[int] = []
        visits: dict[int, int] = {}  # the node of each slot of the stack, once it has been seen
        height, before = 0, 0

        def go_back(node: int, place: int) -> None:
            while timeline.top > node:
                self.call(timeline.top).last = place - 1
                timeline.add("pop", self.call(timeline.top))

        for place, line in enumerate(record.lines):
            inside = line in loop.lines and record.call(place).scope is loop.scope
            if not inside:
                go_back(0, place)
                owners, visits, height = [], {}, 0
            elif line == loop.opening.start and before not in loop.opening:
                height = self._height(loop, place)
            if inside and height and line >= loop.entry:
                del owners[height:]
                while visits and next(reversed(visits)) > height:
                    visits.popitem()
                owners += [timeline.top] * (height - len(owners))
                go_back(visits.get(height, owners[-1]), place)
                if height not in visits:
                    timeline.add("push", Call(record, loop.scope, place, None))
                if loop.style == "peek":
                    visits[height] = timeline.top
                else:
                    owners.pop()
                height = 0
            self.nodes.append(timeline.top)
            self.steps.append(len(timeline) - 1)
            before = line

    def _height(self, loop: Loop, place: int) -> int:
        heap, stack = self.record.heap, self.record.variables(place).get(loop.stack)
        if type(fields := heap.shallow(stack, place)) is dict:  # a Stack class of their own
            stack = next((each for each in fields.values() if id(each) in heap.histories), None)
        return heap.length(stack, place)


def _loops(scope: Scope) -> Iterator[Loop]:
    for loop in scope.source.nodes(ast.While):
        pops = [
            (ast.unparse(node.func.value), node, node.func.attr == "pop" and not node.args)
            for node in ast.walk(loop)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
            if node.func.attr in ("pop", "popleft")
        ]
        pops = [each for each in pops if each[0].removeprefix("self.").isidentifier()]
        if not pops:
            continue
        stack, pop, from_top = max(pops, key=lambda each: each[0] in ast.unparse(loop.test))
        first, sources = loop.body[0], {stack.removeprefix("self."), "self"}
        taken: list[str] = []

        def unpacks(statement: ast.stmt, known: set[str] = sources) -> bool:
            return isinstance(statement, ast.Assign) and {*names_in(statement.value)} <= known

        holder = next((at for at, each in enumerate(loop.body) if pop in ast.walk(each)), 0)
        peeks = f"{stack}[-1]" in ast.unparse(loop) or f"{stack}.peek()" in ast.unparse(loop)
        pops_first = not holder and isinstance(first, ast.Assign)
        style = "other" if not from_top else "pop" if pops_first else "peek" if peeks else "other"
        entry = first.lineno
        for statement in takewhile(unpacks, loop.body[holder if style == "other" else 0 :]):
            assert isinstance(statement, ast.Assign)
            taken += names_in(statement.targets[0])
            sources.update(taken)
            entry = (statement.end_lineno or entry) + 1
        if style == "pop" and not taken:
            style = "other"
        lines = range(loop.lineno, (loop.end_lineno or 0) + 1)
        opening = range(first.lineno, (first.end_lineno or 0) + 1)
        yield Loop(scope, lines, opening, entry, stack, tuple(taken), style)
