"""A graph, with the present vertex, the stack, and the marks or colours."""

import ast
from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import pairwise
from typing import Any

from puzzlelib.describe.graphs import Edges
from puzzlelib.describe.shapes import is_atom, is_row
from puzzlelib.describe.text import compact
from puzzlelib.pictures import palette
from puzzlelib.pictures.shapes.graph import Marks, draw_network
from puzzlelib.pictures.svg import Picture, Size
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.places import World, as_graph
from puzzlelib.watching.reading import Reading
from puzzlelib.widgets.code.worlds.world import MARKED, WorldView

_NAMED = {
    "white": palette.WHITE, "grey": palette.STONE, "gray": palette.STONE, "black": palette.BLACK,
    "red": palette.PALE_RED, "green": palette.MINT, "blue": palette.SKY, "yellow": palette.YELLOW,
}  # fmt: skip
_COLOURS = [palette.AMBER, palette.MINT, palette.LILAC, palette.SKY, palette.PALE_RED]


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
        keys += [f"beside: {', '.join(tables)}"] if tables else []
        self.key = "; ".join(keys)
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

    def draw(self, place: int, before: int, room: Size) -> Picture | None:
        now = self._values(place)
        if self.world.name not in now:
            return None
        edges = as_graph(self.world.kind, now[self.world.name])
        if edges is None:
            return None
        places = self._places(place, Snapshot(self.record.heap, place))
        if self._route:
            route = Snapshot(self.record.heap, place)(self.record.visible(place).get(self._route))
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


def _may_be_vertex(value: Any) -> bool:
    return is_atom(value) or (isinstance(value, tuple) and all(map(is_atom, value)))
