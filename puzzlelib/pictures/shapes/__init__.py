"""Data drawn by its shape, for a puzzle's state, a watched variable and a counter-example."""

from collections.abc import Set
from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.graphs import Edges, edges_of, is_undirected
from puzzlelib.describe.nodes import branches_of
from puzzlelib.describe.shapes import fields_of, is_row, rows_of
from puzzlelib.pictures.shapes import cells
from puzzlelib.pictures.shapes.graph import draw_network
from puzzlelib.pictures.shapes.tree import draw_nodes
from puzzlelib.pictures.svg import Picture, Size

_ROOM = Size(440, 300)


def draw_value(value: Any, room: Size = _ROOM, before: Any = None) -> Picture | None:
    """A picture of `value`, if it has a shape. What differs from `before` is picked out."""
    if before is None and (edges := _as_graph(value)):
        return draw_network(edges, room)
    if not isinstance(value, list | tuple | dict) and branches_of(value):
        return draw_nodes(value, room)
    before = value if before is None else before
    if rows := rows_of(value):
        changed = changed_cells(rows_of(before) or rows, rows)
        fills = cells.land_of(rows) | dict.fromkeys(changed, cells.CHANGED)
        return cells.draw_grid(rows, room, fills=fills, largest=40)
    if fields := fields_of(value):
        old = fields_of(before) or {}
        return cells.draw_fields(
            fields, room, [key for key in fields if old.get(key) != fields[key]]
        )
    if isinstance(value, set | frozenset):
        return cells.draw_members(value, set(), room, before if isinstance(before, Set) else set())
    if is_row(value):
        earlier = list(before) if is_row(before) else []
        new = (at for at, item in enumerate(value) if earlier[at : at + 1] != [item])
        return cells.draw_row(value, room, dict.fromkeys(new, cells.CHANGED))
    return None


def _as_graph(value: Any) -> Edges | None:
    """Lists of numbers may be anything, so they are a graph only if each edge is listed twice."""
    edges = edges_of(value)
    if edges and is_row(value):
        has_loops = any(vertex in around for vertex, around in edges.items())
        return edges if is_undirected(edges) and any(edges.values()) and not has_loops else None
    return edges
