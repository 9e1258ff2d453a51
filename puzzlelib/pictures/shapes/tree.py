"""Objects that hold others of their class: a tree, a trie or a linked list."""

from dataclasses import replace
from typing import Any

from puzzlelib.describe.graphs import Edges
from puzzlelib.describe.nodes import branches_of, node_value, nodes_under
from puzzlelib.describe.text import compact, shorten, titled
from puzzlelib.language import commas, tr, trn
from puzzlelib.pictures.shapes.graph import Marks, draw_at, draw_network, scaled
from puzzlelib.pictures.shapes.placing import tiers
from puzzlelib.pictures.svg import NOTE, TEXT, Picture, Size, mono_width


def draw_nodes(root: Any, room: Size, marks: Marks | None = None) -> Picture:
    """In `marks`, a node is known by its id. Of a large tree, the part above the present node."""
    nodes = nodes_under(root)
    names = {
        id(node): "" if (it := node_value(node)) is None else compact(it, 10) for node in nodes
    }
    branches = {id(node): branches_of(node) for node in nodes}
    if isinstance(root, dict) and any(key for key, _ in branches[id(root)]):
        names[id(root)] = ""  # The others are named by their keys, and it has none.
    names |= {
        id(child): shorten(key, 10) for each in branches.values() for key, child in each if key
    }
    marks = replace(marks or Marks(), names=names)
    below = {
        vertex: [id(child) if id(child) in branches else None for _, child in each]
        for vertex, each in branches.items()
    }
    edges: Edges = {vertex: dict.fromkeys(filter(None, each)) for vertex, each in below.items()}
    if sum(child is not None for each in below.values() for child in each) >= len(nodes):
        return draw_network(edges, room, marks)
    half = max(mono_width(name, TEXT) / 2 + 5 for name in names.values())
    is_chain = all(len(each) <= 1 for each in branches.values())
    stack = [vertex for vertex in marks.stack if vertex in branches]
    for top, levels in _parts(id(root), stack):
        shown = tiers(below, top, levels)
        points = [complex(each.imag, 0) if is_chain else each for each in shown.values()]
        whole = len(shown) == len(nodes)
        inner = room if whole else room._replace(height=room.height - NOTE)
        fitting = ((r, scaled(points, inner, max(half, r), r)) for r in (15, 13, 11))
        radius, places = next((each for each in fitting if each[1]), (0, None))
        if places:
            break
    assert places is not None  # One node alone always fits.
    body = draw_at(dict(zip(shown, places, strict=True)), edges, marks, radius, is_chain)
    title = trn(
        "A tree of {n} node, level by level", "A tree of {n:,} nodes, level by level", len(shown)
    )
    note = "" if whole else tr("Showing {n} nodes of a larger tree.", n=len(shown))
    return Picture(body, *inner, shorten(titled(title, commas(map(names.get, shown))), 300), note)


def _parts(root: int, stack: list[int]) -> list[tuple[int, int]]:
    """Ever smaller parts that hold the top of the stack: each is a node, and how many levels."""
    stack = stack or [root]
    return [(root, 12)] + [
        (stack[max(len(stack) - max(levels - 1, 1), 0)], levels) for levels in range(8, 0, -1)
    ]
