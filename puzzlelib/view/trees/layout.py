"""Where the nodes of a tree go: children in order, parents centred, and no edges crossing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple


class Node(NamedTuple):
    step: int  # the step that made it; for a fold, that of the first node inside
    parent: int  # a place in the list of nodes; -1 for the root
    level: int
    is_fold: bool = False
    hidden: int = 0  # how many nodes a fold stands for


def tidy(nodes: Sequence[Node]) -> list[float]:
    """A column, from 0, for each node. Parents come before their children in `nodes`.

    Each subtree is pushed as close to its left neighbour as their outlines allow.
    """
    children: list[list[int]] = [[] for _ in nodes]
    for index, node in enumerate(nodes[1:], 1):
        children[node.parent].append(index)
    offsets = [0.0] * len(nodes)  # from the parent
    outlines: dict[int, list[tuple[float, float]]] = {}  # left and right edge at each level
    for index in reversed(range(len(nodes))):
        joined: list[tuple[float, float]] = []
        for child in children[index]:
            outline = outlines.pop(child)
            levels = list(zip(joined, outline, strict=False))
            shift = offsets[child] = max((old[1] + 1 - new[0] for old, new in levels), default=0)
            shared = [(old[0], new[1] + shift) for old, new in levels]
            deeper = [(left + shift, right + shift) for left, right in outline[len(shared) :]]
            joined = shared + (deeper or joined[len(shared) :])
        middle = offsets[children[index][-1]] / 2 if children[index] else 0
        for child in children[index]:
            offsets[child] -= middle
        outlines[index] = [(0, 0), *((left - middle, right - middle) for left, right in joined)]
    places = [-min(left for left, _ in outlines[0])]
    for index, node in enumerate(nodes[1:], 1):
        places.append(places[node.parent] + offsets[index])
    return places


def widest_level(nodes: Sequence[Node]) -> int:
    return max(Counter(node.level for node in nodes).values())


def squeezed(nodes: Sequence[Node], columns: float) -> list[float]:
    """Like `tidy`, but within `columns`, which must be room enough for the widest level.

    Parents drift from the centre. Each level keeps its order, so still no edges cross.
    """
    roomy, last = tidy(nodes), columns - 1
    if max(roomy) <= last:
        return roomy
    places = [place * last / max(roomy) for place in roomy]
    levels: dict[int, list[int]] = defaultdict(list)
    for index in sorted(range(len(nodes)), key=roomy.__getitem__):
        levels[nodes[index].level].append(index)
    widest = max(levels, key=lambda level: len(levels[level]))
    for level in sorted(levels, key=lambda level: abs(level - widest)):
        wishes = []
        for index in levels[level]:  # Each level follows its neighbour nearer to the widest.
            parent = nodes[index].parent
            below = [
                places[child] for child in levels.get(level + 1, ()) if nodes[child].parent == index
            ]
            if level > widest:
                wishes.append(places[parent] + roomy[index] - roomy[parent])
            else:
                wishes.append(fmean(below) if below and level < widest else places[index])
        mirrored = _parted([last - wish for wish in reversed(wishes)], last)[::-1]
        for index, one, other in zip(levels[level], _parted(wishes, last), mirrored, strict=True):
            places[index] = (one + last - other) / 2
    return [place - min(places) for place in places]


def _parted(wishes: list[float], last: float) -> list[float]:
    """Push places to the right until they are a column apart, keeping them from 0 to `last`."""
    pushed = list(accumulate(wishes, lambda before, wish: max(wish, before + 1), initial=-1.0))[1:]
    return [min(place, last - (len(wishes) - 1 - rank)) for rank, place in enumerate(pushed)]
