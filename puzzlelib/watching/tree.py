"""A record as a tree. Its nodes are the calls or, for a loop over a stack, the items it visits."""

import ast
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice
from operator import is_
from typing import Any, NamedTuple

from puzzlelib.describe.shapes import is_cell
from puzzlelib.trace.timeline import Timeline
from puzzlelib.watching.heap import ATOMS, Tail, Unknown
from puzzlelib.watching.record import UNSET, Call, Record, Values
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import called_name, heading, lines_of, names_in

_SAMPLE = 50


class Loop(NamedTuple):
    """With `taken`, a node is an item that the loop pops. Without, an item while it is stacked."""

    scope: Scope
    lines: range
    stack: str
    taken: list[str]  # the variables that a popped item is put in


class CallTree:
    """`nodes[place]` is the node that a moment belongs to, and `steps[place]` the tree's step."""

    def __init__(self, record: Record, loops: bool = False) -> None:
        self.record, self.timeline = record, record.timeline
        self.nodes, self.steps = record.nodes, record.steps
        recursive = self.timeline.pushes[-1] > 1 and any(each.recurses for each in record.scopes)
        found = (loop for scope in record.scopes for loop in _loops(scope))
        self.loop = next(found, None) if loops and not recursive else None
        if self.loop and not self._follow(self.loop):
            self.loop, self.timeline = None, record.timeline
            self.nodes, self.steps = record.nodes, record.steps
        self._given: dict[int, Values] = {}
        self._values: dict[tuple[int, str], Any] = {}

    def call(self, node: int) -> Call:
        call: Call = self.timeline.states[node]
        return call

    def pushed(self, start: int = 0) -> Iterator[int]:
        node = self.timeline.find("push", start)
        while node is not None and self.call(node).first < len(self.record):
            yield node
            node = self.timeline.find("push", node + 1)

    def is_visit(self, node: int) -> bool:
        return self.loop is not None and node > 0

    def is_leaf(self, node: int) -> bool:
        return self.timeline.size(node) == 1

    @cached_property
    def sample(self) -> list[int]:
        """The first nodes, and the first children of the top ones. They settle what to show."""
        first = [*islice(self.pushed(), _SAMPLE)]
        top = [node for parent in first[:3] for node in islice(self.timeline.tries(parent), 8)]
        return [node for node in sorted({*first, *top}) if self.call(node).first < len(self.record)]

    @cached_property
    def scope(self) -> Scope:
        """The function that most of the nodes run."""
        tally = Counter(self.call(node).scope for node in self.sample[::-1])
        return self.loop.scope if self.loop else tally.most_common(1)[0][0]

    def runners(self, scope: Scope) -> list[int]:
        """The nodes of the sample that run a function."""
        nodes = self.sample[1:] or [0] if self.loop else self.sample
        return [node for node in nodes if self.call(node).scope is scope]

    def caller(self, node: int) -> int | None:
        """The nearest node above that runs the same function."""
        scope = self.call(node).scope
        above = islice(self.timeline.ancestry(node), 1, 6)
        found = next((each for each in above if self.call(each).scope is scope), None)
        return None if self.loop and found == 0 else found

    def moves(self, scope: Scope) -> list[tuple[int, int]]:
        """Each sampled node that has a caller, after that caller."""
        return [(up, node) for node in self.runners(scope) if (up := self.caller(node)) is not None]

    def siblings(self, scope: Scope) -> list[tuple[int, ...]]:
        families: dict[int, list[int]] = {}
        for _, node in self.moves(scope):
            families.setdefault(self.timeline.parent(node), []).append(node)
        return [pair for family in families.values() for pair in combinations(family[:6], 2)]

    def parameters(self, node: int) -> Sequence[str]:
        """The variables, or the expressions, that tell a node what to work on."""
        if not (self.loop and node):
            return self.call(node).scope.parameters
        top = f"{self.loop.stack}[-1]"
        if self.loop.taken or type(item := self.value(node, top)) not in (tuple, list):
            return self.loop.taken or [top]
        known = [f"{top}[{at}]" for at, part in enumerate(item) if not isinstance(part, Unknown)]
        return [top] if is_cell(item) else known

    def given(self, node: int) -> Values:
        """The variables as a node begins, as the learner's own objects."""
        call = self.call(node)
        if node not in self._given:
            self._given[node] = self.record.variables(call.first)
        return self._given[node] if call.cached is None else call.cached

    def value(self, node: int, expression: str) -> Any:
        """What a variable or an expression came to as a node began."""
        if (node, expression) not in self._values:
            if len(self._values) > 2000:
                self._values.clear()
                self._given.clear()
            found = self.record.evaluate(expression, self.call(node).first, self.given(node))
            self._values[node, expression] = found
        return self._values[node, expression]

    def asked_at(self, node: int) -> int:
        """The moment of the line that made a node."""
        call = self.call(node)
        return call.first if call.cached is not None else self.record.earlier[call.first]

    def path(self, place: int, most: int = 300) -> list[int]:
        """The last `most` nodes on the way down to a moment."""
        return list(islice(self.timeline.ancestry(self.nodes[place]), most))[::-1]

    @cached_property
    def shared(self) -> Values:
        """The variables that hold one changeable object in all the calls of the search."""
        ran = [node for node in self.runners(self.scope) if self.call(node).cached is None]
        places = [self.call(node).first for node in ran] if len(ran) > 1 else [len(self.record) - 1]
        held = [self.record.variables(place) for place in places[:: len(places) // 8 + 1]]
        return {
            name: thing
            for name, thing in held[-1].items()
            if id(thing) in self.record.heap.histories
            # A default of None is often replaced by a collection in the first call.
            if all(each.get(name) is thing for each in held[held[0].get(name) is None :])
        }

    def held(self, name: str, place: int) -> Any:
        """What a variable holds at a moment; the search's own, where the running call has none."""
        found = self.record.variables(place).get(name)
        return self.shared.get(name, UNSET) if found is None else found

    def _follow(self, loop: Loop) -> bool:
        """Read the tree off the height of the stack, after each line that names the stack.

        There is no tree unless only the top ever changed, and no turn made two nodes.
        """
        record, source = self.record, loop.scope.source
        self.timeline = timeline = Timeline()
        self.nodes, self.steps = array("i"), array("i")
        timeline.add("push", record.timeline.states[0])
        mentions = (each for each in source.nodes(ast.expr) if ast.unparse(each) == loop.stack)
        statements = (source.statement_at(each.lineno) or each for each in mentions)
        watched = {line for each in statements for line in lines_of(each)[:3]}
        owners: list[int] = []  # the node that was being visited as each item was stacked
        heads = {each.lineno for each in source.nodes(ast.While)}
        below: Any = []
        before_turn = 0  # the number of nodes

        def go_back(node: int, place: int) -> None:
            while timeline.top > node:
                self.call(timeline.top).last = place
                timeline.add("pop", self.call(timeline.top))

        for place, line in enumerate(record.lines):
            if record.call(place).scope is not loop.scope or record.events[place] == 1:
                go_back(0, place)
                owners, below = [], []
            elif record.lines[earlier := record.earlier[place]] in watched or line == loop.lines[0]:
                height = len(items := self.stacked(place))
                if line in loop.lines and owners and not _is_stack(below, items):
                    return False
                below = items
                while len(owners) > height:
                    go_back(owners.pop(), place)
                    if loop.taken and len(owners) == height and line in loop.lines:
                        timeline.add("push", Call(record, loop.scope, place))
                is_over = line < loop.lines.start or record.lines[earlier] == loop.lines.start
                if loop.taken and line not in loop.lines and is_over:
                    go_back(0, place)
                    owners = []
                while len(owners) < height:
                    owners.append(timeline.top)
                    if not loop.taken:
                        timeline.add("push", Call(record, loop.scope, place))
            if timeline.pushes[-1] > before_turn + 1:
                return False
            if line in heads or line not in loop.lines:
                before_turn = timeline.pushes[-1]
            self.nodes.append(timeline.top)
            self.steps.append(len(timeline) - 1)
        if self.call(0).last is not None and timeline.top == 0:
            timeline.add("pop", self.call(0))
            self.steps[-1] += 1
        return True

    def stacked(self, place: int) -> Any:
        """The items on the loop's stack at one of its function's moments."""
        assert self.loop is not None
        record, name, names = self.record, self.loop.stack, self.loop.scope.names
        if name in names:
            items = record.heap.shallow(record.values[place][names.index(name)], place)
        else:
            items = record.heap.shallow(record.variables(place).get(name), place)
        if type(items) is dict:  # a Stack class of their own
            lists = (each for each in items.values() if type(each) not in ATOMS)
            items = record.heap.shallow(next(lists, None), place)
        return items or ()


def _is_stack(old: Any, new: Any) -> bool:
    """Whether items were only added to a list or taken off it, at the top."""
    if Tail in (type(old), type(new)) or not new:
        return True
    kept = new[:-1] if type(new) is list and len(old) == len(new) else new
    return type(new) is list and all(map(is_, old, kept))


def _loops(scope: Scope) -> Iterator[Loop]:
    for loop in scope.source.nodes(ast.While):
        pops = [
            (ast.unparse(node.func.value), statement)  # type: ignore[attr-defined]
            for statement in ast.walk(loop)
            if isinstance(statement, ast.stmt)
            for node in heading(statement)
            if isinstance(node, ast.Call) and called_name(node) == "pop" and not node.args
        ]
        pops = [each for each in pops if each[0].removeprefix("self.").isidentifier()]
        if not pops:
            continue
        stack, statement = max(pops, key=lambda each: each[0] in ast.unparse(loop.test))
        peeks = f"{stack}[-1]" in ast.unparse(loop) and statement is not loop.body[0]
        if peeks:
            yield Loop(scope, lines_of(loop), stack, [])
        elif isinstance(statement, ast.Assign):
            yield Loop(scope, lines_of(loop), stack, names_in(statement.targets[0]))
