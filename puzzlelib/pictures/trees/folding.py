"""Choosing a part of a big tree that can be read, and counting what is left out."""

from collections import defaultdict, deque
from collections.abc import Callable
from itertools import islice

from puzzlelib.pictures.trees.layout import Node
from puzzlelib.trace.timeline import Timeline

_MOST_NODES, _MOST_SIBLINGS = 400, 60


def folded(timeline: Timeline, fits: Callable[[list[Node]], bool], most_levels: int) -> list[Node]:
    """The whole tree if it fits; if not, the first solution and as much of the top as fits."""
    goal = timeline.find("goal")
    wanted = [0] if goal is None else list(timeline.ancestry(timeline.tops[goal]))[::-1]
    ranked = dict.fromkeys(wanted[:most_levels])
    queue = deque([0])
    while queue and len(ranked) < _MOST_NODES:
        ranked[node := queue.popleft()] = None
        if timeline.depth(node) + 1 < most_levels:
            queue.extend(islice(timeline.tries(node), _MOST_SIBLINGS))
    keep = len(ranked)
    while not fits(nodes := _with_folds(timeline, sorted(islice(ranked, keep)))) and keep > 1:
        keep = keep * 9 // 10
    return nodes


def _with_folds(timeline: Timeline, shown: list[int]) -> list[Node]:
    nodes: list[Node] = []
    children = defaultdict(list)
    for step in shown:
        children[timeline.parent(step)].append(step)

    def add(step: int, parent: int) -> None:
        index, level = len(nodes), timeline.depth(step)
        nodes.append(Node(step, parent, level))
        after = step  # the last step accounted for
        for child in [*children[step], None]:
            until = min(timeline.end(step), len(timeline) - 1) if child is None else child - 1
            if until > after and timeline.kind(after + 1) not in ("pop", "goal"):
                hidden = timeline.pushes[until] - timeline.pushes[after]
                nodes.append(Node(after + 1, index, level + 1, True, hidden))
            if child is not None:
                add(child, index)
                after = timeline.end(child)

    add(0, -1)
    return nodes
