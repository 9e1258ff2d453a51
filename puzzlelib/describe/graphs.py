"""Telling a graph or a tree from the data that holds it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from puzzlelib.describe.shapes import fields_of, is_atom, is_row, rows_of
from puzzlelib.describe.text import compact

Edges = dict[Any, dict[Any, Any]]  # each vertex's neighbours, with each edge's weight or None
_NAMES = ("val", "value", "key", "name", "data", "label", "id")
_UPWARDS = ("parent", "prev", "previous")


def edges_of(value: Any) -> Edges | None:
    """`value` as a graph, if it is an adjacency dict or list, or a graph of networkx.

    >>> edges_of({"A": ["B"], "B": [("C", 7)]})
    {'A': {'B': None}, 'B': {'C': 7}, 'C': {}}
    """
    if hasattr(value, "adjacency"):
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
    return dict(
        item if weighted and is_row(item) and len(item) == 2 else (item, None) for item in items
    )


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


def _parts(node: Any) -> dict[Any, Any]:
    if slots := getattr(type(node), "__slots__", ()):
        return {name: getattr(node, name, None) for name in slots}
    return fields_of(node) or (dict(enumerate(node)) if is_row(node) else {})


def branches_of(node: Any) -> list[tuple[str, Any]]:
    """The nodes of its own class that a node holds, each with its key if a dict holds it.

    A missing left or right child is None.
    """
    found: list[tuple[str, Any]] = []
    for name, part in _parts(node).items():
        if name in _UPWARDS:
            continue
        if _is_node(node, part) or (part is None and name in ("left", "right", 1, 2)):
            found.append((name if isinstance(node, dict) and len(str(name)) == 1 else "", part))
        elif isinstance(part, Mapping):
            found += [(compact(key), each) for key, each in part.items() if _is_node(node, each)]
        elif is_row(part):
            found += [("", each) for each in part if _is_node(node, each)]
    return found


def _is_node(node: Any, other: Any) -> bool:
    if isinstance(node, list | tuple):  # such as (value, left, right)
        return type(other) is type(node) and bool(other) and is_atom(other[0])
    if isinstance(node, dict) or is_atom(other) or type(other).__module__ == "builtins":
        return type(other) is type(node)
    return type(other).__mro__[-2] is type(node).__mro__[-2]


def node_name(node: Any) -> str:
    """What a node holds: its `val`, `name` or the like, or else its first plain field."""
    plain = {
        name: part
        for name, part in _parts(node).items()
        if is_atom(part) and part is not None and not isinstance(part, bool)
    }
    names = [name for name in _NAMES if name in plain] or list(plain)
    return compact(plain[names[0]], 10) if names else ""


def nodes_under(root: Any, most: int = 300) -> tuple[list[Any], bool]:
    """The nodes that `root` leads to, nearest first, and whether they form a tree."""
    nodes, seen, is_tree = [root], {id(root)}, True
    for node in nodes:
        for _, child in branches_of(node):
            if id(child) in seen:
                is_tree = False
            elif child is not None and len(nodes) < most:
                seen.add(id(child))
                nodes.append(child)
    return nodes, is_tree
