"""Telling a graph from the data that holds it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from puzzlelib.describe.shapes import is_atom, is_row, rows_of
from puzzlelib.describe.text import compact

Edges = dict[Any, dict[Any, Any]]  # each vertex's neighbours, with each edge's weight or None


def edges_of(value: Any) -> Edges | None:
    """`value` as a graph, if it is an adjacency dict or list, or a graph of networkx.

    >>> edges_of({"A": ["B"], "B": [("C", 7)]})
    {'A': {'B': None}, 'B': {'C': 7}, 'C': {}}
    """
    if hasattr(type(value), "adjacency"):
        value = {vertex: list(around) for vertex, around in value.adjacency()}
    listed = is_row(value)
    rows = dict(enumerate(value)) if listed else value
    if not isinstance(rows, Mapping) or not rows:
        return None
    if not all(is_row(row) or isinstance(row, set | frozenset | Mapping) for row in rows.values()):
        return None
    with suppress(TypeError):  # A vertex has to be hashable.
        edges = {vertex: _neighbours(row, rows) for vertex, row in rows.items()}
        ends = [end for around in edges.values() for end in around]
        others = [end for end in ends if end not in edges]
        if not {*map(type, ends)} <= {*map(type, edges)} or (listed and others):
            return None
        if len(others) < len(ends) or not ends or len(edges) == 1:
            return edges | {end: {} for end in others}
    return None


def _neighbours(row: Any, vertices: Mapping[Any, Any]) -> dict[Any, Any]:
    if isinstance(row, Mapping):
        return {end: weight if is_atom(weight) else None for end, weight in row.items()}
    items = sorted(row, key=compact) if isinstance(row, set | frozenset) else row
    weighted = not isinstance(next(iter(vertices)), tuple)
    found: dict[Any, Any] = {}
    for item in items:
        end, weight = item if weighted and is_row(item) and len(item) == 2 else (item, None)
        found[end] = weight if found.get(end) is None else f"{found[end]},{weight}"
    return found


def edges_of_matrix(value: Any) -> Edges | None:
    """A square table of numbers as a graph. Zero and infinity mean that there is no edge."""
    rows = rows_of(value)
    if not rows or len(rows) != len(rows[0]):
        return None
    cells = {cell for row in rows for cell in row}
    if not all(isinstance(cell, int | float) for cell in cells):
        return None
    return {
        source: {
            target: None if cells <= {0, 1} else weight
            for target, weight in enumerate(row)
            if target != source and weight not in (0, float("inf"))
        }
        for source, row in enumerate(rows)
    }


def is_undirected(edges: Edges) -> bool:
    return all(
        edges[end].get(vertex, ...) == weight
        for vertex, around in edges.items()
        for end, weight in around.items()
    )
