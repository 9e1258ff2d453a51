"""Naming each node by the choice that made it. A name is always a value in the record.

The ways of naming are tried in a fixed order, on a sample of the tree. The first that names
every node there, and tells most siblings apart, is taken. The tree's title says which it is.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from puzzlelib.describe.changes import Kind, difference
from puzzlelib.describe.nodes import branches_of, node_value
from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import compact
from puzzlelib.language import N_, tr
from puzzlelib.trace.naming import Namer
from puzzlelib.watching.heap import Snapshot, Tail, has_fields
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import lines_of, names_in
from puzzlelib.watching.spaces import Space
from puzzlelib.watching.states import States
from puzzlelib.watching.tree import CallTree

LONGEST, SAME, _SUMS = 18, N_("same"), (ast.Add, ast.Sub)
_EDITS: dict[Kind, str] = {
    "append": N_("what is added to {name}"),
    "cell": N_("what is written in {name}"),
    "swap": N_("the swap in {name}"),
    "slot": N_("what is written in {name}"),
    "remove": N_("what is taken from {name}"),
}


class Naming(NamedTuple):
    about: str  # what the names are, for the tree's title
    variables: Sequence[str]
    name: Callable[[int], str | None]  # None where it has nothing to say
    edit: Kind | None = None


class Names:
    """The ways to name the nodes that run one function."""

    def __init__(self, calls: CallTree, scope: Scope, collector: str | None) -> None:
        """`collector` is the list of results, which is no choice."""
        self.calls, self.scope, self.collector = calls, scope, collector
        self.nodes, self.moves = calls.runners(scope), calls.moves(scope)
        self.siblings = calls.siblings(scope)
        self.own = list(calls.parameters(self.nodes[-1]) if self.nodes else scope.parameters)

    def best(self, space: Space | None, has_cache: bool) -> Naming:
        """With a cache, equal calls must have equal names, so only the arguments will do."""
        if space and space.walks:
            return self._by_place(space)
        fresh = [name for name in self.own if name not in self.calls.shared and name != "self"]
        arguments = self.by_values([name for name in fresh if self._varies(name)] or fresh)
        if has_cache or not self.moves:
            return arguments
        return next(filter(self._suits, self._namings(arguments)), arguments)

    def _namings(self, arguments: Naming) -> Iterator[Naming]:
        given = self.calls.given(self.moves[-1][1])
        others = [name for name in given if name not in [*self.own, *self.scope.holders]]
        if self.calls.loop and self.calls.loop.taken:  # The others are left from the last turn.
            others = []
        changing = [name for name in [*self.own, *others] if self._varies(name)]
        changing = [name for name in changing if name != self.collector]
        for kind in _EDITS:
            yield from (self.by_edits(name, kind) for name in changing)
        loops = [] if self.calls.loop else list(self._by_loops())
        yield from (each for each in loops if ", " not in each.about)
        telling = self._telling(arguments.variables)
        asked = [arguments.name(node) for node in self.nodes if not self.calls.is_leaf(node)]
        if telling and self.siblings and len({*asked}) == len(asked):  # A repeat should show.
            yield from self._by_amount(telling[0])
        # A number that is returned depends on all the arguments, so none is then left out.
        is_sum = any(type(self.calls.call(node).result) in (int, float) for node in self.nodes)
        if not is_sum and len(telling) == 1:
            yield self.by_values(telling)
        yield from (arguments, *loops)
        yield self.by_values(self._telling([name for name in changing if is_atom(given.get(name))]))
        yield from (self.by_edits(name, "add") for name in changing)
        if len(self.calls.record.scopes) < 3:  # Among several functions, their names say more.
            yield Naming(tr("the line that calls"), [], self._by_line)

    def _line(self, node: int) -> int:
        return self.calls.record.lines[self.calls.asked_at(node)]

    def _by_line(self, node: int) -> str | None:
        return tr("line {line}", line=self._line(node)) if node else None

    def _telling(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if self._tells_apart(self.by_values([name]))]

    def _varies(self, name: str) -> bool:
        """Whether it ever differs between a node and its caller."""
        calls, heap = self.calls, self.calls.record.heap
        if name in calls.shared:
            first, last = (calls.call(self.nodes[end]).first for end in (0, -1))
            histories = heap.within(calls.shared[name], last)
            return any(first < at <= last for each in histories for at, _, _ in each.changes())
        pairs = ([compact(calls.value(n, name), 999) for n in move] for move in self.moves)
        return any(old != new for old, new in pairs)

    def _suits(self, naming: Naming) -> bool:
        edits, others = set[int](), set[int]()  # the lines that call after an edit, and after none
        for _, node in self.moves:
            if (name := naming.name(node)) is None:
                return False
            (others if name == tr(SAME) else edits).add(self._line(node))
        # A line that sometimes changes nothing is writing over a stale value, or swapping in place.
        is_steady = not edits & others or naming.edit in ("swap", "other")
        is_choice = self.siblings or naming.edit != "swap"
        return bool(edits and is_choice) and is_steady and self._tells_apart(naming)

    def _tells_apart(self, naming: Naming) -> bool:
        names = {node: naming.name(node) for _, node in self.moves}
        return 2 * sum(names[a] != names[b] for a, b in self.siblings) >= len(self.siblings)

    def by_values(self, names: Sequence[str]) -> Naming:
        def name(node: int) -> str | None:
            values = [self.calls.value(node, each) for each in names]
            if all(value is UNSET for value in values):
                return None
            if len(names) == 1 and type(values[0]) in (int, float) and len(names[0]) < 10:
                return f"{names[0]}={compact(values[0], 9)}"
            return compact(values[0]) if len(names) == 1 else compact(values, LONGEST + 2)[1:-1]

        return Naming(", ".join(names), names, name)

    def by_edits(self, variable: str, kind: Kind) -> Naming:
        """By the one edit of this kind since the caller began."""

        def name(node: int) -> str | None:
            if (caller := self.calls.caller(node)) is None:
                return None
            old, new = (self.calls.value(each, variable) for each in (caller, node))
            if isinstance(new, Tail) and kind == "append":
                return f"+{compact(new[-1])}" if len(new) == len(old) + 1 and new.items else None
            found = difference(old, new)
            is_short = isinstance(new, str | tuple) and len(new) < 9
            if kind in ("slot", "swap") and (is_short or has_fields(new)):
                return None  # The value itself is as short, and says more.
            return tr(SAME) if not found.text else found.text if found.kind == kind else None

        about = tr(_EDITS.get(kind, _EDITS["append"]), name=variable)
        return Naming(about, [variable], name, kind)

    def _by_amount(self, variable: str) -> Iterator[Naming]:
        """Take or leave: one call passes a number on as it is, and the other adds some amount."""

        def name(node: int) -> str | None:
            caller = self.calls.caller(node)
            old, new = (self.calls.value(each or 0, variable) for each in (caller, node))
            if caller is None or not type(old) is type(new) is int:
                return None
            return f"{new - old:+}".replace("-", "−") if new != old else tr(SAME)

        names = {name(node) for _, node in self.moves}
        sums = (
            ast.unparse(x.left) for x in self.scope.source.nodes(ast.BinOp) if type(x.op) in _SUMS
        )
        is_clear = all(name(one) != name(other) for one, other in self.siblings)
        if tr(SAME) in names and len(names) > 2 and variable in sums and is_clear:
            yield Naming(tr("the change in {name}", name=variable), [], name, "other")

    def by_request(self, names: Sequence[str]) -> Naming:
        """By what changed in one collection, and otherwise by the variables' values."""
        thing = self.calls.given(self.nodes[-1]).get(names[0]) if self.nodes else None
        if len(names) > 1 or is_atom(thing) or isinstance(thing, tuple) or not self.moves:
            return self.by_values(names)
        edits = (self.by_edits(names[0], kind) for kind in [*_EDITS, "add"])
        return next(filter(self._suits, edits), self.by_values(names))

    def by_states(self, states: States) -> Naming:
        namer = Namer(states.puzzle)

        def name(node: int) -> str | None:
            if not (state := states.of(node)):
                return None
            caller = self.calls.caller(node)
            try:
                if caller is not None and (parent := states.of(caller)):
                    return namer.child(parent[0], state[0])
                return namer.start(state[0]) if state[0] == states.puzzle.start else compact(*state)
            except Exception:  # Faulty code may well hold something that is no state at all.
                return compact(*state)

        return Naming(states.expression or "", [], name)

    def _by_place(self, space: Space) -> Naming:
        """A cell is written as the function takes it, which need not be row first."""
        calls, used = self.calls, names_in(ast.parse(space.here))
        here = ", ".join(name for name in self.own if name in used)
        if "[" in space.here:
            here = space.here.split(", ")[0][:-3] if space.kind == "grid" else space.here

        def key_of(node: int) -> str:
            """A trie's node is known by the key that its parent holds it under."""
            if space.kind != "nodes" or (caller := calls.caller(node)) is None:
                return ""
            then = Snapshot(calls.record.heap, calls.call(node).first)
            parent, child = (then(calls.given(each).get(here)) for each in (caller, node))
            held = parent.items() if type(parent) is dict else branches_of(parent)
            keys = [str(key) for key, each in held if each is child and not is_atom(child)]
            return keys[0] if len(keys) == 1 else ""

        def name(node: int) -> str | None:
            place = calls.value(node, here)
            if key := key_of(node):
                return key
            if space.kind == "nodes" and has_fields(place):
                return None if node_value(place) is None else compact(node_value(place))
            return None if place is UNSET or type(place) is dict else compact(place)

        about = f"({here})" if ", " in here else here
        has_keys = any(map(key_of, self.nodes))
        return Naming(tr("{name} or its key", name=about) if has_keys else about, [], name)

    def _by_loops(self) -> Iterator[Naming]:
        """By the variable of a `for` loop round the call, innermost first."""
        calls, record = self.calls, self.calls.record

        def name(inside: set[int], picked: str, node: int) -> str | None:
            at = calls.asked_at(node)
            if not node or record.call(at).scope is not self.scope:
                return None
            if record.lines[at] not in inside:
                return self._by_line(node)
            value = record.evaluate(picked, at)
            is_short = type(value) is int and len(picked) < 10
            return f"{picked}={value}" if is_short else compact(value)

        lines, loops = {self._line(node) for _, node in self.moves}, dict[str, set[int]]()
        for loop in self.scope.source.nodes(ast.stmt)[::-1]:
            is_round = isinstance(loop, ast.For | ast.While) and lines & {*lines_of(loop)[1:]}
            if is_round and (picked := ", ".join(_picked(loop))):
                loops.setdefault(picked, set()).update(lines_of(loop)[1:])
        for picked, inside in loops.items():
            yield Naming(tr("the caller's {name}", name=picked), [], partial(name, inside, picked))


def _picked(loop: ast.stmt) -> list[str]:
    """What each turn begins by choosing, as `bit = free & -free` does in a `while`."""
    if isinstance(loop, ast.For):
        return names_in(loop.target)[ast.unparse(loop.iter).startswith("enumerate(") :]
    first = loop.body[0] if isinstance(loop, ast.While) else None
    return names_in(first.targets[0]) if isinstance(first, ast.Assign) else []
