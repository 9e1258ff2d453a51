"""Naming each node by the choice that made it.

Several ways of naming are tried on a sample of the tree, those that read best first. The first
that tells siblings apart about as well as any is taken.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from puzzlelib.describe.nodes import branches_of, node_value
from puzzlelib.describe.shapes import is_atom, is_cell
from puzzlelib.describe.text import brief, columns, compact
from puzzlelib.watching.differences import (
    SHORT,
    Difference,
    amount,
    changed_slots,
    flipped_bit,
    gained,
    grown,
    item_name,
    lost,
    moved,
    setting,
    swapped,
)
from puzzlelib.watching.heap import Snapshot, Unknown
from puzzlelib.watching.places import World, position
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import names_in
from puzzlelib.watching.survey import Survey, as_grid


class Naming(NamedTuple):
    about: str  # what the names are, for the tree's title
    variables: Sequence[str]
    name: Callable[[int], str | None]  # None where it has nothing to say
    is_argument: bool = False  # whether a name can stand in the brackets of a call
    unchanged: str = "skip"
    enough: float = 0.7  # how well it must tell siblings apart, beside the best naming


class Chooser:
    """Finds the naming for the nodes that run one function."""

    def __init__(self, survey: Survey, world: World | None, scope: Scope) -> None:
        self.survey, self.story, self.world, self.scope = survey, survey.story, world, scope
        story = self.story
        self.nodes = [node for node in story.sample if story.call(node).scope is scope]
        self.own = story.parameters(self.nodes[-1]) if self.nodes else scope.parameters
        self.children = [node for node in self.nodes if story.kin(node) is not None][:80]
        families = defaultdict(list)
        for node in self.children:
            families[story.timeline.parent(node)].append(node)
        self.siblings = [pair for each in families.values() for pair in combinations(each[:9], 2)]

    def best(self, remembers: bool) -> Naming:
        """`remembers`: there is a cache, so equal arguments had better have equal names."""
        scored = []
        for naming in self._namings() if self.children and not remembers else ():
            with suppress(Exception):  # The learner's own __eq__ may fail, for one.
                if score := self._score(naming):
                    scored.append((score, naming))
                    if score == 1 and len(scored) == 1:
                        break
        most = max((score for score, _ in scored), default=0)
        good = (naming for score, naming in scored if score >= naming.enough * most)
        return next(good, None) or next(self._places(), None) or self.by_values(self._arguments())

    def _score(self, naming: Naming) -> float:
        names = {}
        for node in self.children:
            names[node] = naming.name(node)
            if names[node] is None:
                return 0
        if sum(map(bool, names.values())) < 0.25 * len(names):
            return 0
        apart = [names[one] != names[other] or names[one] == "None" for one, other in self.siblings]
        return sum(apart) / len(apart) if apart else 1

    def _namings(self) -> Iterator[Naming]:
        changing, plain = self._changing(), self.by_values(self._arguments())
        yield from self._places()
        if self._holds_state(plain, self.story.by_turns):
            yield plain
        paths = self._differences("what is added to {}", changing, grown)
        yield from (each._replace(enough=0.25) for each in paths)  # Equal items may be chosen.
        yield from filter(self._writes_choices, map(self._by_writing, changing))
        swaps = self._differences("the swap in {}", changing, swapped)
        yield from (each._replace(unchanged="no swap") for each in swaps)
        if self._holds_state(plain, True):
            yield plain
        yield from self._loop_variables(over_range=False)
        yield from self._differences("what is taken from {}", changing, lost)
        yield from self._loop_variables(over_range=True)
        yield from self._differences("what is added to {}", changing, gained)
        sums = self.scope.source.nodes(ast.BinOp)
        masks = {
            n for op in sums if isinstance(op.op, ast.BitOr | ast.BitXor) for n in names_in(op)
        }
        yield from self._differences(
            "the new bit of {}", [n for n in changing if n in masks], flipped_bit
        )
        totals = [name for name in changing if self._is_running_total(name)]
        if counters := [name for name in plain.variables if self._counts_depth(name)]:
            amounts = [name for name in plain.variables if name not in counters]
            yield from self._differences("the change in {}", amounts + totals, amount)
        if self._is_short(plain):
            yield plain
        yield from self._differences("the change in {}", changing, moved)
        yield plain
        yield self.by_values(totals)._replace(is_argument=False)

    def _pairs(self, name: str) -> list[tuple[Any, Any]]:
        """A variable's value in a parent and in its child, for the first few children."""
        story = self.story
        return [
            (story.value(story.kin(n) or 0, name), story.value(n, name)) for n in self.children[:25]
        ]

    def _differs(self, name: str) -> bool:
        return any(
            brief(old) != brief(new) or as_grid(old) != as_grid(new)
            for old, new in self._pairs(name)
        )

    def _changing(self) -> list[str]:
        """The variables that can differ between a node and its parent, its own first."""
        loop, survey = self.story.loop, self.survey
        names = [name for name in self.story.given(self.children[-1]) if self._differs(name)]
        names = [name for name in names if not (self.siblings and survey.only_grows(name))]
        names = [name for name in names if name not in self.scope.holders]
        if loop and loop.style != "peek":  # The others are left over from the last turn.
            names = [name for name in names if name in loop.taken]
        return sorted(names, key=lambda name: name not in self.own)

    def _arguments(self) -> list[str]:
        """Those that differ from node to node: the plain ones, or else those made afresh."""
        story = self.story
        names = [name for name in self.own if self._differs(name)] or self.own
        held = {name: [story.value(node, name) for node in self.nodes[:9]] for name in names}
        plain = [n for n in names if all(is_atom(x) or isinstance(x, tuple) for x in held[n])]
        return plain or [
            name for name in names if self.children and self.survey.shared(name) is None
        ]

    def _is_short(self, naming: Naming) -> bool:
        return all(columns(naming.name(node) or "") <= SHORT + 2 for node in self.children)

    def _holds_state(self, plain: Naming, wanted: bool) -> bool:
        """Whether the one argument is a short state, and no number or part of its parent's."""
        if not wanted or len(plain.variables) != 1 or not self._is_short(plain):
            return False
        pairs = self._pairs(plain.variables[0])
        grows = all(grown(*pair) is not None for pair in pairs) and any(
            grown(*pair) for pair in pairs
        )
        return not (grows or type(pairs[0][1]) is int or lost(*pairs[0]))

    def _differences(
        self, about: str, names: Sequence[str], difference: Difference
    ) -> Iterator[Naming]:
        def name(variable: str, node: int) -> str | None:
            if (kin := self.story.kin(node)) is None:
                return None
            return difference(self.story.value(kin, variable), self.story.value(node, variable))

        return (Naming(about.format(each), [each], partial(name, each)) for each in names)

    def _writes_choices(self, naming: Naming) -> bool:
        """A flat list in which only 1 is ever written holds flags. The item flagged says more."""
        with suppress(Exception):
            names = {*filter(None, map(naming.name, self.children))}
            return len(names) < 2 or not all(n.startswith("[") and n.endswith("=1") for n in names)
        return False

    def _by_writing(self, name: str) -> Naming:
        return Naming(f"what is written in {name}", [name], partial(self._written, name))

    def _counts_depth(self, name: str) -> bool:
        return {amount(*pair) for pair in self._pairs(name)} in ({"+1"}, {"−1"})

    def _is_running_total(self, name: str) -> bool:
        """Whether it is added to and taken back, as a global or an attribute may be."""
        updates = self.scope.source.nodes(ast.AugAssign)
        signs = {type(each.op) for each in updates if ast.unparse(each.target) == name}
        return signs == {ast.Add, ast.Sub} and not self._counts_depth(name)

    def _places(self) -> Iterator[Naming]:
        world = self.world
        if world and world.walks and {*world.here} <= {*self.own}:
            about = f"({', '.join(world.here)})" if len(world.here) > 1 else world.here[0]
            yield Naming(about, world.here, partial(self._place, world), is_argument=True)

    def _place(self, world: World, node: int) -> str | None:
        story = self.story
        past, given = Snapshot(story.record.heap, story.call(node).first), story.given(node)
        if world.here[0] not in given:
            return None
        place = position(world.here, {name: past(given.get(name)) for name in world.here})
        if world.kind != "nodes" or place is None:
            return item_name(place)
        kin = story.kin(node)
        branches = [] if kin is None else branches_of(past(story.given(kin).get(world.here[0])))
        key = next((key for key, child in branches if child is place), "")
        return key or ("" if node_value(place) is None else compact(node_value(place), 10)) or "•"

    def by_request(self, names: Sequence[str]) -> Naming:
        """By these variables: what changed in a collection, and otherwise their values."""
        first = self.story.value(self.children[0], names[0]) if self.children else None
        if len(names) > 1 or is_atom(first) or isinstance(first, tuple):
            return self.by_values(names)
        namings = [
            *self._differences("what is added to {}", names, grown),
            self._by_writing(names[0]),
            *self._differences("the change in {}", names, moved),
        ]
        return next(filter(self._score, namings), self.by_values(names))

    def by_values(self, names: Sequence[str]) -> Naming:
        def name(node: int) -> str | None:
            values = [self.story.value(node, each) for each in names]
            if not values or all(value is UNSET for value in values):
                return None
            if len(values) == 1 and type(values[0]) in (int, float) and len(names[0]) < 8:
                return f"{names[0]}={values[0]:g}" if abs(values[0]) < 1e6 else compact(values[0])
            return ",".join(item_name(value) for value in values)

        return Naming(", ".join(names), names, name, is_argument=True)

    def _written(self, variable: str, node: int) -> str | None:
        story = self.story
        if (kin := story.kin(node)) is None:
            return None
        holder = story.value(node, variable)
        slots = changed_slots(story.value(kin, variable), holder)
        if slots is None:
            return None
        if len(slots) > 1 or (not slots and self._is_stale(variable)):
            # Forced cells, or marks that are never undone: ask the caller which cell it meant.
            if swapped(story.value(kin, variable), holder) is not None:
                return None
            slots = self._assigned(variable, holder, node)
        if slots is None or any(
            isinstance(x, bool) and not is_cell(at) or not is_atom(x) for at, x in slots.items()
        ):
            return None
        return next((setting(holder, key, value) for key, value in slots.items()), "")

    def _stores(self, variable: str) -> list[list[ast.expr]]:
        """The indexes in each assignment to a cell of this variable."""
        found = []
        for node in self.scope.source.nodes(ast.Subscript):
            inner = node.value if isinstance(node.value, ast.Subscript) else node
            if isinstance(node.ctx, ast.Store) and ast.unparse(inner.value) == variable:
                found.append([node.slice] if inner is node else [inner.slice, node.slice])
        return found

    def _is_stale(self, variable: str) -> bool:
        """Whether its cells are written and never put back, so that a write may change nothing."""
        return len(self._stores(variable)) == 1 and not as_grid(
            self.story.value(self.children[0], variable)
        )

    def _assigned(self, variable: str, holder: Any, node: int) -> dict[Any, Any] | None:
        keys = [[ast.unparse(index) for index in store] for store in self._stores(variable)]
        if self.world and self.world.name == variable and self.world.here:
            keys.append(list(self.world.here))
        for names in keys:
            with suppress(LookupError, TypeError):
                key = position(names, self.story.record.variables(self.story.asked_at(node)))
                is_grid = is_cell(key) and not isinstance(holder, dict)
                return {key: as_grid(holder)[key[0]][key[1]] if is_grid else holder[key]}
        return None

    def _loop_variables(self, over_range: bool) -> Iterator[Naming]:
        """What the caller's `for` loop has picked, or the item of a sequence that this selects."""
        lines = {self.story.call(node).caller_line or 0 for node in self.children}
        loops = [
            loop
            for loop in self.scope.source.nodes(ast.For)
            if any(loop.body[0].lineno <= line <= (loop.end_lineno or 0) for line in lines)
        ]
        if not loops or ast.unparse(loops[-1].iter).startswith("range(") != over_range:
            return
        loop, picked = loops[-1], names_in(loops[-1].target)
        for node in ast.walk(loop) if over_range else ():
            if isinstance(node, ast.Subscript) and {*picked} & {*names_in(node.slice)}:
                fixed = not self.survey.varies(ast.unparse(node.value))
                simple = not any(
                    isinstance(each, ast.Call | ast.NamedExpr) for each in ast.walk(node)
                )
                if fixed and simple and not isinstance(node.value, ast.Subscript):
                    written = ast.unparse(node)
                    yield Naming(written, [], partial(self._picked, loop, written, ""))
        if ast.unparse(loop.iter).startswith("enumerate("):
            picked = picked[1:]
        written = ", ".join(picked)
        prefix = f"{written}=" if len(written) < 5 else ""
        yield Naming(written, [], partial(self._picked, loop, written, prefix))

    def _picked(self, loop: ast.For, written: str, prefix: str, node: int) -> str | None:
        story, record = self.story, self.story.record
        if story.kin(node) is None:
            return None
        if not loop.lineno <= (story.call(node).caller_line or 0) <= (loop.end_lineno or 0):
            return ""
        place = story.asked_at(node)
        wanted = {name: x for name, x in record.variables(place).items() if name in written}
        try:
            value = eval(written, {}, record.rebuilt(wanted, place))
        except Exception:
            return None
        words = item_name(value)
        if isinstance(value, bool | Unknown) or "…" in words:
            return None
        return prefix + words if isinstance(value, int | float) else words
