"""The part of a growing tree that a panel shows.

A page is a run of steps whose nodes all fit with their labels, so nothing moves within it. Earlier
work fills the room that is left: with labels near the path, as dots farther off, and then folded.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from itertools import islice

from puzzlelib.pictures.trees.layout import Node
from puzzlelib.trace.timeline import NOBODY, Timeline

DOT, FOLD = 15, 58  # their widths
_BLOCK, _MOST_EARLIER = 400, 120
_PAGE_SHARE, _LEVELS_ABOVE, _FAR_SHARE = 0.8, 5, 0.3  # what is kept for earlier work, and for air


class Pager:
    def __init__(
        self, timeline: Timeline, width_of: Callable[[int], float], room: float, levels: int
    ) -> None:
        self.timeline, self.width_of, self.room, self.levels = timeline, width_of, room, levels

    def page_of(self, step: int) -> range:
        """Pages begin afresh at each block of steps, so that a long trace costs no more."""
        first = step - step % _BLOCK
        limit = min(first + _BLOCK, len(self.timeline))
        while (stop := self._page_end(first, limit)) <= step:
            first = stop
        return range(first, stop)

    def _page_end(self, first: int, limit: int) -> int:
        timeline = self.timeline
        room = self.room * _PAGE_SHARE if first else self.room
        levels = self.levels - _LEVELS_ABOVE if first else self.levels
        used: dict[int, float] = defaultdict(lambda: FOLD if first else 0)
        for node in islice(timeline.ancestry(self._top_before(first)), levels):
            used[timeline.depth(node)] += self.width_of(node)
        low = high = timeline.depth(first)
        for step in range(first, limit):
            depth = timeline.depth(node := timeline.subject(step))
            low, high = min(low, depth), max(high, depth)
            used[depth] += self.width_of(step) if node == step else 0
            if step > first and (high - low >= levels or (node == step and used[depth] > room)):
                return step
        return limit

    def _top_before(self, step: int) -> int:
        return self.timeline.tops[step - 1] if step else NOBODY

    def nodes(self, page: range) -> tuple[list[Node], list[float]]:
        """The nodes of a page, parents first, and their widths. A width of DOT is a dot."""
        timeline = self.timeline
        new = [step for step in page if timeline.subject(step) == step]
        deepest = max(map(timeline.depth, [page.start, *new]))
        root = max(deepest - self.levels + 1, 0)
        above = timeline.ancestry(self._top_before(page.start))
        spine = list(islice(above, timeline.depth(page.start) - root))
        earlier = _Earlier(self, {node: self.width_of(node) for node in [*spine, *new]}, root)
        earlier.fill(spine, page.start)
        steps = sorted([*earlier.widths, *earlier.folds])
        place = {step: index for index, step in enumerate(steps)}
        nodes = [
            Node(
                step,
                place.get(timeline.parent(step), -1),
                timeline.depth(step) - root,
                step in earlier.folds,
                earlier.folds.get(step) or earlier.under.get(step, 0),
            )
            for step in steps
        ]
        return nodes, [earlier.widths.get(step, FOLD) for step in steps]


class _Earlier:
    """Shares out the room that a page leaves on each level."""

    def __init__(self, pager: Pager, widths: dict[int, float], root: int) -> None:
        self.timeline, self.width_of, self.widths = pager.timeline, pager.width_of, widths
        self.folds: dict[int, int] = {}
        self.under: dict[int, int] = {}  # how many nodes are hidden under one that is shown
        self.air = pager.room * _FAR_SHARE
        self.free = dict.fromkeys(range(root, root + pager.levels), pager.room)
        for node, width in widths.items():
            self.free[self.timeline.depth(node)] -= width

    def fill(self, spine: list[int], start: int) -> None:
        near = [
            sibling
            for node, following in zip(spine, [start, *spine], strict=False)
            for sibling in self._beside(node, following)
        ]
        queue, families = deque(near), []
        while queue:
            node = queue.popleft()
            level, children = (
                self.timeline.depth(node) + 1,
                list(islice(self.timeline.tries(node), 30)),
            )
            if len(children) * DOT < self.free.get(level, 0) and len(self.widths) < _MOST_EARLIER:
                self._give(children, lambda _: DOT)
                families.append((node, children))
                queue.extend(reversed(children))
            elif self.timeline.kind(node) == "push":
                self.under[node] = self.timeline.size(node) - 1
        for parent, children in families:
            if self.widths[parent] > DOT:
                self._give(children, self.width_of, leaving=self.air)

    def _beside(self, node: int, following: int) -> list[int]:
        """The children of a node on the path that came before `following`, nearest first."""
        timeline = self.timeline
        free = self.free[timeline.depth(node) + 1]
        siblings = list(islice(timeline.tries_before(node, following), int(free / DOT) + 1))
        labelled = sum(map(self.width_of, siblings[:1]))
        if siblings and (len(siblings) - 1) * DOT + min(labelled, free - FOLD) > free - DOT:
            siblings = siblings[: max(int((free - FOLD - labelled) / DOT), 0)]
            until = siblings[-1] if siblings else following
            self.folds[node + 1] = timeline.pushes[until - 1] - timeline.pushes[node]
            self.free[timeline.depth(node) + 1] -= FOLD
        self._give(siblings, lambda _: DOT)
        for sibling in siblings:
            if not self._give([sibling], self.width_of):
                break
        return siblings

    def _give(
        self, siblings: list[int], width_of: Callable[[int], float], leaving: float = 0
    ) -> bool:
        """Widen `siblings`, if their level has the room."""
        if not siblings:
            return True
        level = self.timeline.depth(siblings[0])
        more = sum(width_of(node) - self.widths.get(node, 0) for node in siblings)
        if more > self.free[level] - leaving:
            return False
        self.free[level] -= more
        self.widths.update({node: width_of(node) for node in siblings})
        return True
