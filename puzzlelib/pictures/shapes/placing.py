"""Where the vertices of a small graph go. Points are complex numbers."""

import cmath
import random
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

from puzzlelib.pictures.trees.layout import tidy

Links = tuple[tuple[int, int], ...]


@lru_cache(maxsize=50)
def best_shape(size: int, links: Links) -> list[complex]:
    """The least tangled of several tries. They are judged in one room, so that a graph has the
    same shape wherever it is drawn."""
    import networkx as nx  # It is slow to import, and most pictures have no graph.

    graph = nx.empty_graph(size)
    graph.add_edges_from(links)
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    unlinked = max(max(row.values()) for row in steps.values()) * 0.6 + 1.2
    apart = [[steps[one].get(other, unlinked) for other in graph] for one in graph]
    ring = [cmath.rect(1, cmath.pi * (1 + 2 * vertex / size)) for vertex in graph]
    chooser, tries = random.Random(0), [ring]
    for _ in range(max(2, min(10, 1200 // size**2))):
        points = _relaxed([complex(chooser.random(), chooser.random()) for _ in graph], apart)
        flow = cmath.phase(sum(points[b] - points[a] for a, b in links if (b, a) not in links))
        middle = sum(points) / size
        long_way = cmath.phase(sum((each - middle) ** 2 for each in points)) / 2
        for angle in long_way, long_way - 0.3, long_way + 0.3, flow:
            tries.append([each * cmath.rect(1, -angle) for each in points])
    return min((_facing_right(each, links) for each in tries), key=partial(_tangle, links))


def _facing_right(points: list[complex], links: Links) -> list[complex]:
    """Arrows point to the right as far as they can. Failing that, the first vertex is leftmost."""
    flow = sum((points[b] - points[a]).real for a, b in links)
    flow += (sum(points) / len(points) - points[0]).real / 10
    return points if flow >= 0 else [-each.conjugate() for each in points]


def _relaxed(points: list[complex], apart: Sequence[Sequence[float]]) -> list[complex]:
    """Move each point in turn to where its distances best match those in the graph."""
    for _ in range(40 if len(points) > 1 else 0):
        for at, row in enumerate(apart):
            pulls = [
                (other + wanted * (points[at] - other) / (abs(points[at] - other) or 1), wanted**-2)
                for other, wanted in zip(points, row, strict=True)
                if wanted
            ]
            points[at] = sum(to * weight for to, weight in pulls) / sum(w for _, w in pulls)
    return points


def fitted(points: Sequence[complex], width: float, height: float) -> list[complex]:
    """The same shape, stretched about the origin to fill `width` and `height`."""
    xs, ys = [each.real for each in points], [each.imag for each in points]
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    across = width / wide if wide > 0.01 else 0
    down = min(height / high, across * 1.6 or 70) if high > 0.01 else 0
    across = min(across, down * 4) if down and high > 0.5 else across
    middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
    moved = [each - middle for each in points]
    return [complex(at.real * across, at.imag * down) for at in moved]


def _tangle(links: Links, shape: Sequence[complex]) -> float:
    points, gap = fitted(shape, 340, 100 if len(shape) < 6 else 150), 44  # as low as a panel is
    pairs = sorted({(min(link), max(link)) for link in links if link[0] != link[1]})
    backwards = sum(points[b].real < points[a].real + 5 for a, b in links if (b, a) not in links)
    crowded = sum(max(0, 1.3 - abs(a - b) / gap) for a, b in combinations(points, 2))
    grazed = sum(
        _off_line(point, points[a], points[b]) < gap * 0.6
        for a, b in pairs
        for at, point in enumerate(points)
        if at not in (a, b)
    )
    crossings = sum(
        _splits(points[a], points[b], points[c], points[d])
        and _splits(points[c], points[d], points[a], points[b])
        for (a, b), (c, d) in combinations(pairs[:80], 2)
        if len({a, b, c, d}) == 4
    )
    shortest = min((abs(points[a] - points[b]) for a, b in pairs), default=gap)
    return 10 * crowded + 3 * grazed + crossings + backwards / 2 + gap / (shortest or 1)


def _off_line(point: complex, start: complex, end: complex) -> float:
    along = min(max(((point - start) / ((end - start) or 1)).real, 0), 1)
    return abs(start + along * (end - start) - point)


def _splits(start: complex, end: complex, one: complex, other: complex) -> bool:
    way = (end - start).conjugate()
    return ((one - start) * way).imag * ((other - start) * way).imag < 0


def tiers(branches: Mapping[Any, Sequence[Any]], root: Any, levels: int) -> dict[Any, complex]:
    """The top of a tree, as column + level * 1j. A child that is None keeps its side empty."""
    nodes = [(root, -1, 0)]
    for index, (vertex, _, level) in enumerate(nodes):
        below = branches.get(vertex, ()) if level + 1 < levels else ()
        if any(child is not None for child in below):
            nodes += [(child, index, level + 1) for child in below]
    across = tidy([parent for _, parent, _ in nodes], [1] * len(nodes))
    placed = [(x, node) for x, node in zip(across, nodes, strict=True) if node[0] is not None]
    left = min(x for x, _ in placed)
    return {vertex: complex(x - left, level) for x, (vertex, _, level) in placed}
