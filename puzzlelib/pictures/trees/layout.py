"""Where the nodes of a tree go: children in order, parents centred, and no edges crossing."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple


class Node(NamedTuple):
    step: int  # the step that made it; for a fold, that of the first node inside
    parent: int  # a place in the list of nodes; -1 for the root
    level: int
    is_fold: bool = False
    hidden: int = 0  # how many nodes are folded into it, or under it


def tidy(parents: Sequence[int], widths: Sequence[float]) -> list[float]:
    """The centre of each node, with the tree's left edge at 0. A parent comes before its children.

    Each subtree is pushed as close to its left neighbour as their outlines allow.
    """
    children = _children(parents)
    offsets = [0.0] * len(parents)  # from the parent
    outlines: dict[int, list[tuple[float, float]]] = {}  # left and right edge at each level
    for index in reversed(range(len(parents))):
        joined: list[tuple[float, float]] = []
        for child in children[index]:
            outline = outlines.pop(child)
            levels = list(zip(joined, outline, strict=False))
            shift = offsets[child] = max((old[1] - new[0] for old, new in levels), default=0)
            shared = [(old[0], new[1] + shift) for old, new in levels]
            deeper = [(left + shift, right + shift) for left, right in outline[len(shared) :]]
            joined = shared + (deeper or joined[len(shared) :])
        middle = offsets[children[index][-1]] / 2 if children[index] else 0
        for child in children[index]:
            offsets[child] -= middle
        own = -widths[index] / 2, widths[index] / 2
        outlines[index] = [own, *((left - middle, right - middle) for left, right in joined)]
    places = [-min(left for left, _ in outlines[0])]
    for index, parent in enumerate(parents[1:], 1):
        places.append(places[parent] + offsets[index])
    return places


def _children(parents: Sequence[int]) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in parents]
    for index, parent in enumerate(parents[1:], 1):
        children[parent].append(index)
    return children


def span(places: Sequence[float], widths: Sequence[float]) -> float:
    return max(place + width / 2 for place, width in zip(places, widths, strict=True))


def widest_level(nodes: Sequence[Node], widths: Sequence[float]) -> float:
    levels: dict[int, float] = defaultdict(float)
    for node, width in zip(nodes, widths, strict=True):
        levels[node.level] += width
    return max(levels.values())


def squeezed(nodes: Sequence[Node], widths: Sequence[float], room: float) -> list[float]:
    """Like `tidy`, but within `room`, which must be enough for the widest level.

    Parents drift from the centre. Each level keeps its order, so still no edges cross.
    """
    parents = [node.parent for node in nodes]
    natural = tidy(parents, widths)
    if (share := room / span(natural, widths)) >= 1:
        return natural
    places, children = [place * share for place in natural], _children(parents)
    levels: dict[int, list[int]] = defaultdict(list)
    for index in sorted(range(len(nodes)), key=natural.__getitem__):
        levels[nodes[index].level].append(index)
    widest = max(levels, key=lambda level: sum(widths[index] for index in levels[level]))
    for level in sorted(levels, key=lambda level: abs(level - widest)):
        wishes, own_widths = [], [widths[index] for index in levels[level]]
        for index in levels[level]:  # Each level follows its neighbour nearer to the widest.
            parent, below = nodes[index].parent, [places[child] for child in children[index]]
            if level > widest:
                wishes.append(places[parent] + (natural[index] - natural[parent]) * share)
            else:
                wishes.append(fmean(below) if below and level < widest else places[index])
        mirrored = _parted([room - wish for wish in wishes][::-1], own_widths[::-1], room)[::-1]
        parted = _parted(wishes, own_widths, room)
        for index, one, other in zip(levels[level], parted, mirrored, strict=True):
            places[index] = (one + room - other) / 2
    left = min(place - width / 2 for place, width in zip(places, widths, strict=True))
    return [place - left for place in places]


def _parted(wishes: list[float], widths: list[float], room: float) -> list[float]:
    """Push places to the right until none overlap, keeping all within `room`."""
    places, edge, to_come = [], 0.0, sum(widths)
    for wish, width in zip(wishes, widths, strict=True):
        left = min(max(wish - width / 2, edge), room - to_come)
        places.append(left + width / 2)
        edge, to_come = left + width, to_come - width
    return places
