"""A graph of a few nodes, small enough to take in at a glance."""

import math
from collections.abc import Collection, Mapping, Sequence

from puzzlelib.search.puzzle import State
from puzzlelib.support.words import label
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Picture, circle, stroke, tag, text

_RADIUS, _WIDTH, _HEIGHT = 17, 260, 180


def draw_digraph(
    edges: Mapping[State, Sequence[State]], start: State, goals: Collection[State], here: State
) -> Picture:
    """The nodes round a ring, with the start on the left and `here` filled in."""
    angles = {node: math.pi + 2 * math.pi * index / len(edges) for index, node in enumerate(edges)}
    places = {
        node: complex(_WIDTH / 2 + 84 * math.cos(angle), _HEIGHT / 2 + 54 * math.sin(angle))
        for node, angle in angles.items()
    }
    parts = []
    for node, place in places.items():
        for child in edges[node]:
            parts.append(_arrow(place, places[child], two_way=node in edges[child]))
    for node, place in places.items():
        look = palette.ON_STACK if node == here else palette.GOAL if node in goals else palette.DONE
        role = " and ".join(["start"] * (node == start) + ["goal"] * (node in goals))
        beside = place.imag + (32 if place.imag > _HEIGHT / 2 - 1 else -22)
        parts += [
            circle(place.real, place.imag, _RADIUS, look.fill, look.edge, stroke_width=1.5),
            text(place.real, place.imag + 5, label(node), 15, look.ink, "middle", bold=True),
            text(place.real, beside, role, 12, palette.MUTED, "middle"),
        ]
    return Picture("".join(parts), _WIDTH, _HEIGHT, f"A graph of {len(edges)} states.")


def _arrow(source: complex, target: complex, two_way: bool) -> str:
    def point(place: complex) -> str:
        return f"{place.real:.1f} {place.imag:.1f}"

    if source == target:
        tip, way = source + complex(9, -16), complex(-0.45, 0.9)
        course = f"M{point(source + complex(-9, -15))}c-14-32 32-32 19-4"
    else:
        way = (target - source) / abs(target - source)
        aside = way * 6j * two_way
        tip = target - way * (_RADIUS + 1) + aside
        course = f"M{point(source + aside)}L{point(tip - way * 6)}"
    head = f"M{point(tip)}L{point(tip - way * (11 + 4.5j))}L{point(tip - way * (11 - 4.5j))}Z"
    return stroke(course, palette.MUTED, 1.6) + tag("path", d=head, fill=palette.MUTED)
