"""The grid, the graph or the tree that a watched function moves about in, at one moment."""

import ast
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from puzzlelib.support.changes import changed_cells
from puzzlelib.support.links import Edges, branches_of, nodes_under
from puzzlelib.support.shapes import BLANKS, Cell, Rows, is_atom, is_cell, is_row
from puzzlelib.support.words import compact
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Picture, Room
from puzzlelib.view.shapes.cells import CHANGED, UNDONE, draw_grid, land_of
from puzzlelib.view.shapes.graph import Marks, draw_network
from puzzlelib.view.shapes.tree import draw_nodes
from puzzlelib.watching.heap import Past
from puzzlelib.watching.places import World, as_graph, as_grid, position
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import UNSET, Values

MARKED = palette.STONE
_NAMED = {
    "white": palette.WHITE, "grey": palette.STONE, "gray": palette.STONE, "black": palette.BLACK,
    "red": palette.PALE_RED, "green": palette.MINT, "blue": palette.SKY, "yellow": palette.YELLOW,
}  # fmt: skip
_COLOURS = [palette.AMBER, palette.MINT, palette.LILAC, palette.SKY, palette.PALE_RED]


class WorldView:
    """`marks` are the variables that are laid over the world."""

    height: float  # how much it would like
    width: float = 0  # the same, or 0 for all that there is

    def __init__(self, reading: Reading, world: World) -> None:
        self.reading, self.world = reading, world
        self.story, self.record, self.survey = reading.story, reading.record, reading.survey
        self.title, self.key = world.name, ""
        self.marks: list[str] = []

    def draw(self, place: int, before: int, room: Room) -> Picture | None:
        """None if it does not exist at this moment."""
        raise NotImplementedError

    def has_drawn(self, name: str) -> bool:
        """A list of visits is not drawn in full, since marks do not show its order."""
        survey = self.survey
        if name in self.marks:
            return bool(self.width) or not (
                survey.only_grows(name) and is_row(survey.values(name)[0])
            )
        return name == self.world.name or name in self.world.here

    def _values(self, place: int) -> Values:
        wanted = {self.world.name, *self.marks}
        found = self.record.visible(place)
        return self.record.rebuilt({n: x for n, x in found.items() if n in wanted}, place)

    def _places(self, place: int, past: Past) -> list[Any]:
        """Where each node on the stack stands, or None. The last is the present one."""
        story, found = self.story, []
        for node, last in story.trail(place):
            last = (
                story.call(node).first
                if self.world.walks and story.timeline.pushes[-1] > 1
                else last
            )
            searching = story.call(node).scope is self.survey.scope and (node or not story.by_turns)
            values = self.record.variables(last) if searching else {}
            found.append(
                position(self.world.here, {n: past(values.get(n)) for n in self.world.here})
            )
        return found

    def _changing(self) -> list[str]:
        skipped = {self.world.name, *self.world.here, *self.reading.outcomes.collectors}
        if self.story.loop:
            skipped.add(self.story.loop.stack)
        survey = self.survey
        lasting = (n for n in survey.names if len(survey.values(n)) >= 0.8 * len(survey.samples))
        return [name for name in lasting if name not in skipped and survey.varies(name)]


class GridView(WorldView):
    def __init__(self, reading: Reading, world: World) -> None:
        super().__init__(reading, world)
        self.title = world.name or ", ".join(world.here)
        self._first = self._rows(next((v for v in self.survey.samples if world.name in v), {})) or [
            []
        ]
        if world.name in self.record.variables(0):
            self._first = self._rows(self._values(0)) or self._first
        self.marks = [
            name for name in self._changing() if any(map(self._marked, self.survey.values(name)))
        ]
        self.marks = sorted(self.marks, key=self._is_path)[:1]
        if self.marks and not (world.walks and self._is_path(self.marks[0])):
            self.key = f"grey: {self.marks[0]}"
        later = [as_grid(each) or () for each in self.survey.values(world.name)]
        overwritten = {
            old for rows in later for old, _ in changed_cells(self._first, rows).values()
        }
        self._land = land_of(self._first)
        self._blank = [b for b in BLANKS if {b} == overwritten][:1] if not self._land else []
        rows, cols = world.shape
        side = max(21, min(38, 190 // rows))
        self.height, self.width = rows * side + 24, cols * side + 34

    def _is_path(self, name: str) -> bool:
        listed = is_row(self.survey.values(name)[-1]) and not self.survey.keeps_shape(name)
        return listed and not self.survey.only_grows(name)

    def _rows(self, values: Values) -> Rows | None:
        rows, cols = self.world.shape
        return as_grid(values.get(self.world.name)) if self.world.name else [[""] * cols] * rows

    def _marked(self, value: Any) -> dict[Cell, Any]:
        """The cells that a set, a list, a dict or a second grid marks."""
        if (rows := as_grid(value)) and (len(rows), len(rows[0])) == self.world.shape:
            cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
            return {cell: mark for cell, mark in cells.items() if mark not in BLANKS}
        if isinstance(value, set | frozenset | list | dict) and all(map(is_cell, value)):
            marks = value if isinstance(value, dict) else dict.fromkeys(value, True)
            return {cell: mark for cell, mark in marks.items() if not isinstance(mark, set | list)}
        return {}

    def draw(self, place: int, before: int, room: Room) -> Picture | None:
        now, old = self._values(place), self._values(before)
        if not (rows := self._rows(now)):
            return None
        places = self._places(place, Past(self.record.heap, place))
        inside = [
            c for c in places if is_cell(c) and 0 <= c[0] < len(rows) and 0 <= c[1] < len(rows[0])
        ]
        here = places[-1] if inside[-1:] == places[-1:] else None
        fills = dict(self._land)
        if not self._blank:  # The marks are made in the grid itself.
            fills |= dict.fromkeys(changed_cells(self._first, rows), MARKED)
        marked, were = (
            {} if not self.marks else self._marked(v.get(self.marks[0])) for v in (now, old)
        )
        fills |= dict.fromkeys(marked, MARKED)
        fills |= dict.fromkeys(inside if self.world.walks else inside[:-1], palette.PALE_BLUE)
        fills |= dict.fromkeys(were.keys() - marked.keys(), UNDONE)
        fills |= dict.fromkeys(marked.keys() - were.keys(), CHANGED)
        for (r, c), (_, new) in changed_cells(self._rows(old) or rows, rows).items():
            undone = r < len(self._first) and list(self._first[r][c : c + 1]) == [new]
            fills[r, c] = UNDONE if undone else CHANGED
        if not self.world.name:
            shown = {
                cell: mark for cell, mark in marked.items() if mark is not True and is_atom(mark)
            }
            if not self.world.walks:
                shown |= dict.fromkeys(places[:-1], True)
            elif not shown:
                shown = {cell: number for number, cell in enumerate(inside, 1)}
            rows = [[shown.get((r, c), "") for c in range(len(row))] for r, row in enumerate(rows)]
        return draw_grid(
            rows,
            room,
            fills=fills,
            here=here,
            given=self._first if self._blank else None,
            blank=self._blank,
            largest=56,
            route=inside if self.world.walks else (),
        )


class GraphView(WorldView):
    def __init__(self, reading: Reading, world: World) -> None:
        super().__init__(reading, world)
        self._plan: Edges = {}
        for value in [
            *self.survey.values(world.name),
            self._values(len(self.record) - 1).get(world.name),
        ]:
            for vertex, around in (as_graph(world.kind, value) or {}).items():
                self._plan[vertex] = self._plan.get(vertex, {}) | around
        self._route = None if world.walks else next(filter(self._is_route, self._changing()), None)
        found = {name: self._kind(name) for name in self._changing() if name != self._route}
        tables = [name for name, kind in found.items() if kind == "table"][:2]
        sets = [name for name, kind in found.items() if kind == "set"]
        sets.sort(key=lambda name: not self.survey.only_grows(name))
        self._tables, self._set = tables, sets[0] if sets else None
        self.marks = tables + sets[:1]
        self._constants = {
            value: name.removeprefix("self.").lower()
            for name, value in self.survey.samples[-1].items()
            if name.removeprefix("self.").isupper()
            and len(name) > 2
            and isinstance(value, int | str)
        }
        self._shades = self._shades_of(tables[0]) if tables else {}
        keys = [f"grey: {self._set}"] if self._set and not self._shades else []
        self.key = "; ".join(keys + [f"beside: {', '.join(tables)}"] * bool(tables))
        self.height = 150 if len(self._plan) < 6 else 180 if len(self._plan) < 10 else 230

    def _is_route(self, name: str) -> bool:
        """Whether it lists vertices along edges. A list of fixed length must serve as indexes."""
        values = self.survey.values(name)
        if not all(map(is_row, values)) or self.survey.only_grows(name):
            return False
        as_index = any(f"{name}[" in ast.unparse(node.slice) for node in self.survey.subscripts)
        steps = [pair for value in values for pair in pairwise(self._vertices(value))]
        along = bool(steps) and all(b in self._plan[a] for a, b in steps)
        return along and (as_index or len({*map(len, values)}) > 1)

    def _vertices(self, items: Iterable[Any]) -> list[Any]:
        return [each for each in items if _may_be_vertex(each) and each in self._plan]

    def _table(self, value: Any) -> Mapping[Any, Any]:
        """A list with a place for each vertex, as a dict; a set, as True for each member."""
        if isinstance(value, set | frozenset):
            return dict.fromkeys(value, True)
        if is_row(value) and all(type(vertex) is int for vertex in self._plan):
            return dict(enumerate(value))
        return value if isinstance(value, dict) else {}

    def _kind(self, name: str) -> str | None:
        values = self.survey.values(name)
        if is_row(values[0]):
            lengths = {len(each) if is_row(each) else 0 for each in values}
            if len(lengths) > 1 or lengths.pop() - len(self._plan) not in (0, 1):
                tested = name in self.survey.tested and self.survey.only_grows(name)
                return "set" if tested else None
            if name in self.reading.naming(self.survey.scope).variables and self.world.walks:
                return None
        tables = [self._table(each) for each in values]
        if not any(tables) or not all(
            is_row(values[0]) or v in self._plan for t in tables for v in t
        ):
            return None
        held = [each for table in tables for each in table.values()]
        if not all(map(is_atom, held)):
            return None
        return "set" if all(isinstance(each, bool) for each in held) else "table"

    def _word(self, value: Any) -> str:
        if isinstance(value, Enum):
            return value.name.lower()
        if value is None or value == float("inf") or value == -1:
            return ""
        return self._constants.get(value, compact(value, 8))

    def _tag(self, vertex: Any, tables: list[Mapping[Any, Any]]) -> str:
        words = [self._word(table.get(vertex)) for table in tables]
        return "/".join(word or "–" for word in words) if any(words) else ""

    def _shades_of(self, name: str) -> dict[Any, str]:
        """A fill for each value, if the table holds a few kinds and not numbers that count."""
        first, *_ = tables = [self._table(each) for each in self.survey.values(name)]
        tables.append(self._table(self._values(len(self.record) - 1).get(name)))
        kinds = sorted({each for table in tables for each in table.values()}, key=compact)
        named = {
            kind: _NAMED[self._word(kind).lower()]
            for kind in kinds
            if self._word(kind).lower() in _NAMED
        }
        usual = (
            max(kinds, key=list(first.values()).count) if len(first) == len(self._plan) else None
        )
        others = [
            kind for kind in kinds if kind not in named and kind != usual and self._word(kind)
        ]
        counts = len(others) > max(len(self._plan) - 2, 3) and all(
            type(each) is int for each in others
        )
        if counts or len(others) > len(_COLOURS):
            return {}
        return named | dict(zip(others, _COLOURS, strict=False))

    def draw(self, place: int, before: int, room: Room) -> Picture | None:
        now = self._values(place)
        if self.world.name not in now:
            return None
        edges = as_graph(self.world.kind, now[self.world.name])
        if edges is None:
            return None
        places = self._places(place, Past(self.record.heap, place))
        if self._route:
            route = Past(self.record.heap, place)(self.record.visible(place).get(self._route))
            places = (self._vertices(route) if is_row(route) else []) or [None]
        stack = self._vertices(places)
        here = places[-1] if places[-1:] == stack[-1:] else None
        members = now.get(self._set or "", ())
        if is_row(members) and not all(isinstance(each, bool) for each in members):
            members = set(members)
        fills = {v: MARKED for v, mark in self._table(members).items() if mark and v not in stack}
        tables = [self._table(now.get(name)) for name in self._tables]
        if self._shades:
            shades = {v: self._shades.get(tables[0].get(v), palette.PAPER) for v in edges}
            fills = shades
        tags = {v: self._tag(v, tables) for v in edges if tables}
        marks = Marks(here, stack, self.world.walks or bool(self._route), fills, tags)
        return draw_network(edges, room, marks, self._plan)


class NodesView(WorldView):
    def __init__(self, reading: Reading, world: World) -> None:
        super().__init__(reading, world)
        nodes = [0, *self.survey.nodes]
        holders = [(self.story.call(n).first, self.story.given(n).get(world.name)) for n in nodes]
        holders += [(at, self.record.visible(at).get(world.name)) for at in self.survey.places]
        at, self._root = next((at, each) for at, each in holders if each is not None)
        root = Past(self.record.heap, at)(self._root)
        levels, level = 0, [root]
        while level and levels < 6:
            levels, level = (
                levels + 1,
                [c for each in level[:99] for _, c in branches_of(each) if c is not None],
            )
        self.height = max(levels * 44, 100) if nodes_under(root)[1] else 180
        self.title = type(root).__name__ if type(root).__module__ != "builtins" else world.name
        self.key = "grey: done"

    @cached_property
    def _visits(self) -> list[tuple[int, Any]]:
        story, nodes = self.story, islice(self.story.pushed(), 600)
        name = self.world.here[0] if self.world.here else ""
        searching = (
            n
            for n in nodes
            if story.call(n).scope is self.survey.scope and story.call(n).first < len(self.record)
        )
        return [
            (node, thing)
            for node in searching
            if (thing := story.given(node).get(name)) is not None
        ]

    def draw(self, place: int, before: int, room: Room) -> Picture | None:
        past = Past(self.record.heap, place)
        if self.record.heap.shallow(self._root, place) is None and not isinstance(
            self._root, tuple
        ):
            return None
        places = self._places(place, past)
        stack = [id(each) for each in places if each is not None]
        fills, tags = dict[int, str](), {}
        for node, thing in self._visits:
            call, vertex = self.story.call(node), id(past(thing))
            if call.last is not None and call.last <= place:
                fills |= {} if vertex in stack else {vertex: MARKED}
                if call.result is not UNSET and call.result is not None and is_atom(call.result):
                    tags[vertex] = f"→{compact(call.result, 6)}"
        here = None if places[-1] is None else id(places[-1])
        return draw_nodes(past(self._root), room, Marks(here, stack, True, fills, tags))


def _may_be_vertex(value: Any) -> bool:
    return is_atom(value) or (isinstance(value, tuple) and all(map(is_atom, value)))


def view_of(reading: Reading) -> WorldView | None:
    if (world := reading.world) is None:
        return None
    return {"grid": GridView, "nodes": NodesView}.get(world.kind, GraphView)(reading, world)
