"""A graph, with where a search is in it and what it has marked."""

import cmath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, compress, islice, pairwise
from typing import Any

from puzzlelib.describe.graphs import Edges, is_undirected
from puzzlelib.describe.shapes import is_cell
from puzzlelib.describe.text import compact, shorten
from puzzlelib.language import commas, tr
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.shapes.placing import best_shape, fitted, tiers
from puzzlelib.pictures.svg import NOTE, SMALL, TEXT, Box, Picture, Size

_DARK_FILLS = {
    palette.BLUE: palette.PAPER,
    palette.BLACK: palette.WHITE,
    palette.WHITE: palette.BLACK,
}


@dataclass(frozen=True)
class Marks:
    """What is laid over a graph or a tree."""

    here: Any = None
    stack: Sequence[Any] = ()
    fills: Mapping[Any, str] = field(default_factory=dict)
    tags: Mapping[Any, str] = field(default_factory=dict)  # a few letters beside a vertex
    names: Mapping[Any, str] = field(default_factory=dict)  # where a vertex is not its own name


def draw_network(
    edges: Edges,
    room: Size,
    marks: Marks | None = None,
    plan: Edges | None = None,
    directed: bool = False,
    most: int = 40,
) -> Picture:
    """`plan` is a fuller graph whose layout is used, so that vertices stay put as edges change."""
    import networkx as nx  # It is slow to import, and most pictures have no graph.

    marks = marks or Marks()
    plan = plan if plan and edges.keys() <= plan.keys() else edges
    shown, note = list(plan), ""
    most = min(most, int(room.width * room.height / 2000))
    if len(shown) > most:
        centre = shown.index(marks.here) if marks.here in plan else 0
        whole: nx.Graph[int] = nx.Graph(_numbered(plan, shown))
        nearest = nx.single_source_shortest_path_length(whole, centre)
        shown = [shown[at] for at in sorted(islice(nearest, most // 2))]
        note = tr("Showing {shown} of {n:,} vertices.", shown=len(shown), n=len(plan))
        room = room._replace(height=room.height - NOTE)
    number = {vertex: at for at, vertex in enumerate(shown)}
    branches = _numbered(plan, shown)
    graph: nx.DiGraph[int] = nx.DiGraph(branches)
    forks = max(map(len, branches.values())) > 1
    directed = directed or not is_undirected(plan)
    if all(map(is_cell, shown)) and not note:
        top, left = (min(cell[axis] for cell in shown) for axis in (0, 1))
        points = [complex(col - left, row - top) for row, col in shown]
    elif directed and forks and nx.is_arborescence(graph) and not graph.in_degree[0]:
        points = [point for _, point in sorted(tiers(branches, 0, len(shown)).items())]
    else:
        points = []
    radius = 15 if len(shown) <= 14 else 12
    half = max(_half_width(name_of(vertex, marks), radius) for vertex in shown)
    places = scaled(points, room, half, radius) if points else None
    if places is None:
        side, top = (half + 48, radius + 19) if marks.tags else (half + 8, radius + 10)
        top += 8 * any(vertex in plan[vertex] for vertex in shown)  # for a loop above its vertex
        width = min(room.width - 2 * side, (2 * half + 70) * max(len(shown) - 1, 0))
        height = min(room.height - 2 * top, 60 * len(shown))
        inner = fitted(best_shape(len(shown), tuple(graph.edges)), width, height)
        places = [each + complex(*room) / 2 for each in inner]
        is_crowded = any(abs(a - b) < 2 * radius for a, b in combinations(places, 2))
        if is_crowded and len(shown) > 20 and not note:  # Vertices that touch hide their edges.
            return draw_network(edges, room, marks, plan, directed, len(shown) - 1)
    drawn = {vertex: place for vertex, place in zip(shown, places, strict=True) if vertex in edges}
    arrow = "→" if directed else "–"
    links = [
        f"{name_of(a, marks)}{arrow}{name_of(b, marks)}"
        for a in drawn
        for b in edges[a]
        if b in drawn and (directed or number[a] <= number[b])
    ]
    alt = shorten(tr("A graph: {edges}.", edges=commas(links) or tr("no edges")), 300)
    return Picture(draw_at(drawn, edges, marks, radius, directed), *room, alt, note)


def draw_states(
    children: Mapping[Any, Sequence[Any]], start: Any, goals: Collection[Any], here: Any
) -> Picture:
    """A puzzle that is given as a graph."""
    edges: Edges = {state: dict.fromkeys(onward) for state, onward in children.items()}
    edges |= {end: {} for around in edges.values() for end in around if end not in edges}
    roles = {
        state: commas(compress((tr("start"), tr("goal")), (state == start, state in goals)))
        for state in edges
    }
    fills = {goal: palette.YELLOW for goal in goals if goal != here}
    return draw_network(edges, Size(320, 180), Marks(here, fills=fills, tags=roles), directed=True)


def scaled(
    points: Sequence[complex], room: Size, half: float, radius: float
) -> list[complex] | None:
    """Columns and levels as points in `room`, or None if vertices would overlap."""
    wide, high = max(each.real for each in points), max(each.imag for each in points)
    across = min((room.width - 2 * half - 50) / (wide or 1), 2 * half + 56)
    down = min((room.height - 2 * radius - 12) / (high or 1), 64)
    if (wide and across < 2 * half + 2) or (high and down < 2 * radius + 3):
        return None
    corner = complex(room.width - wide * across, room.height - high * down) / 2
    return [corner + complex(each.real * across, each.imag * down) for each in points]


def _numbered(edges: Edges, shown: list[Any]) -> dict[int, Any]:
    """The edges among `shown`, by their places in it. networkx refuses None as a vertex."""
    number = {vertex: at for at, vertex in enumerate(shown)}
    return {number[each]: [number[end] for end in edges[each] if end in number] for each in shown}


def name_of(vertex: Any, marks: Marks) -> str:
    return marks.names.get(vertex, compact(vertex, 10))


def _half_width(name: str, radius: float) -> float:
    return max(radius, svg.mono_width(name, TEXT) / 2 + 5)


def draw_at(
    places: Mapping[Any, complex], edges: Edges, marks: Marks, radius: float, directed: bool
) -> str:
    """The edges, the vertices and their tags."""
    halves = {vertex: _half_width(name_of(vertex, marks), radius) for vertex in places}
    walked = set(pairwise(marks.stack))
    order = {vertex: at for at, vertex in enumerate(places)}
    lines, words = [], []
    around: dict[Any, list[complex]] = {vertex: [] for vertex in places}

    def rim(vertex: Any, way: complex) -> complex:
        flat = halves[vertex] - radius
        reach = min(radius + flat * abs(way.real), radius / (abs(way.imag) or 1e-9))
        return places[vertex] + way * (reach + 1)

    for source, target in ((a, b) for a in places for b in edges[a] if b in places):
        if not directed and order[source] > order[target]:
            continue
        live = (source, target) in walked or (not directed and (target, source) in walked)
        colour, width = (palette.BLUE, 3.5) if live else (palette.GREY, 1.5)
        if source == target:
            start, tip = (places[source] + cmath.rect(radius, angle) for angle in (-2.2, -0.9))
            bend, way = places[source] - 1j * (radius + 24), complex(-0.3, 0.95)
            around[source].append(-1j)
        else:
            way = (places[target] - places[source]) / (abs(places[target] - places[source]) or 1)
            two_way = directed and source in edges[target]
            bend = (places[source] + places[target]) / 2 + way * 18j * two_way
            leaving, way = (
                each / (abs(each) or 1) for each in (bend - places[source], places[target] - bend)
            )
            start, tip = rim(source, leaving), rim(target, -way)
            around[source].append(leaving)
            around[target].append(-way)
        end = tip - way * 7 * directed
        lines.append(svg.stroke(f"M{_point(start)}Q{_point(bend)} {_point(end)}", colour, width))
        if directed:
            head = "L".join(_point(tip - way * back) for back in (0, 11 + 4.5j, 11 - 4.5j))
            lines.append(
                svg.tag("path", d=f"M{head}Z", fill=palette.BLUE if live else palette.MUTED)
            )
        if (weight := edges[source][target]) is not None:
            at, written = start * 0.46 + bend * 0.435 + tip * 0.105, compact(weight, 6)
            half = svg.mono_width(written, SMALL) / 2 + 1
            words.append(
                svg.rect(Box(at.real - half, at.imag - 7, 2 * half, 14), palette.PAPER, radius=4)
            )
            words.append(
                svg.text(at.real, at.imag + 4, written, SMALL, palette.MUTED, "middle", True)
            )
    for vertex, place in places.items():
        words.append(_vertex(vertex, place, halves[vertex], radius, marks))
        if written := marks.tags.get(vertex, ""):
            way = max(
                _COMPASS,
                key=lambda way: min((abs(way - used) for used in around[vertex]), default=2),
            )
            at = rim(vertex, way) + complex(
                way.real * (svg.mono_width(written, SMALL) / 2 + 6), way.imag * 11
            )
            words.append(
                svg.text(at.real, at.imag + 4, written, SMALL, palette.BROWN, "middle", True, True)
            )
    return "".join(lines + words)


_COMPASS = [cmath.rect(1, cmath.pi * eighth / 4) for eighth in (0, 4, 6, 2, 7, 5, 1, 3)]


def _vertex(vertex: Any, at: complex, half: float, radius: float, marks: Marks) -> str:
    here, on_stack = bool(vertex == marks.here), vertex in marks.stack
    plain = palette.BLUE if here else palette.PALE_BLUE if on_stack else palette.PAPER
    fill = marks.fills.get(vertex, plain)
    edge, width = (palette.BLUE, 2.5) if on_stack or here else (palette.MUTED, 1.2)
    box = Box(at.real - half, at.imag - radius, 2 * half, 2 * radius)
    ring = svg.rect(
        box.inset(-3.5, -3.5, -3.5), "none", palette.ORANGE, radius + 3.5, stroke_width=3
    )
    ink = _DARK_FILLS.get(fill, palette.INK)
    name = svg.text(at.real, at.imag + 4.7, name_of(vertex, marks), TEXT, ink, "middle", True, here)
    return svg.rect(box, fill, edge, radius, stroke_width=width) + ring * here + name


def _point(place: complex) -> str:
    return f"{place.real:.1f} {place.imag:.1f}"
