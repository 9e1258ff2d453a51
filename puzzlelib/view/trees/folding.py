"""Choosing a part of a big tree that can be read, and counting what is left out."""

from collections import deque
from itertools import islice

from puzzlelib.trace.timeline import NOBODY, Timeline
from puzzlelib.view.trees.layout import Node, widest_level

_MOST_NODES = 400
_BLOCK, _PAGE_LEVELS, _PAGE_LEAVES = 600, 26, 44


def folded(line: Timeline, most_columns: int, most_levels: int) -> list[Node]:
    """The whole tree if it fits; if not, the first solution and as much of the top as fits."""
    goal = line.find("goal")
    wanted = [0] if goal is None else list(line.ancestry(line.tops[goal]))[::-1]
    ranked = dict.fromkeys(wanted[:most_levels])
    queue = deque([0])
    while queue and len(ranked) < _MOST_NODES:
        ranked[node := queue.popleft()] = None
        if line.depth(node) + 1 < most_levels:
            queue.extend(islice(line.tries(node), most_columns))
    keep = len(ranked)
    while True:
        nodes = _with_folds(line, set(islice(ranked, keep)))
        if keep == 1 or widest_level(nodes) <= most_columns:
            return nodes
        keep = keep * 9 // 10


def _with_folds(line: Timeline, shown: set[int]) -> list[Node]:
    nodes: list[Node] = []

    def add(step: int, parent: int) -> None:
        index, level = len(nodes), line.depth(step)
        nodes.append(Node(step, parent, level))
        after = step  # the last step accounted for
        for child in [*sorted(each for each in shown if line.parent(each) == step), None]:
            until = min(line.end(step), len(line) - 1) if child is None else child - 1
            if until > after and line.kind(after + 1) not in ("pop", "goal"):
                hidden = line.pushes[until] - line.pushes[after]
                nodes.append(Node(after + 1, index, level + 1, True, hidden))
            if child is not None:
                add(child, index)
                after = line.end(child)

    add(0, -1)
    return nodes


def page_of(line: Timeline, step: int) -> range:
    """The run of steps round `step` that share one layout. A long trace costs no more."""
    first = step - step % _BLOCK
    stop = min(first + _BLOCK, len(line))
    low = high = line.heights[first]
    leaves = 0
    for each in range(first + 1, stop):
        height = line.heights[each]
        low, high = min(low, height), max(high, height)
        leaves += line.kind(each) not in ("pop", "goal") and line.kind(each - 1) != "push"
        if high - low > _PAGE_LEVELS or leaves > _PAGE_LEAVES:
            if each > step:
                return range(first, each)
            first, low, high, leaves = each, height, height, 0
    return range(first, stop)


def page_nodes(line: Timeline, page: range) -> list[Node]:
    """The nodes made during `page`, under the top of the stack as it was when the page began."""
    top = line.tops[page.start - 1] if page.start else NOBODY
    heights = line.heights[page.start : page.stop]
    root_depth = max(0, min(min(heights) - 2, max(heights) - _PAGE_LEVELS))
    spine = list(islice(line.ancestry(top), line.depth(top) - root_depth + 1 if top >= 0 else 0))
    nodes: list[Node] = []
    index_of = {}

    def add(step: int) -> None:
        index_of[step] = len(nodes)
        nodes.append(Node(step, index_of.get(line.parent(step), -1), line.depth(step) - root_depth))

    for step, following in zip(spine[::-1], [*spine[-2::-1], page.start], strict=False):
        add(step)
        if hidden := line.pushes[following - 1] - line.pushes[step]:
            nodes.append(Node(step, index_of[step], nodes[-1].level + 1, True, hidden))
    for step in page:
        if line.kind(step) not in ("pop", "goal"):
            add(step)
    return nodes
