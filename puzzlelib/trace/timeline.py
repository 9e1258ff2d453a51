"""The steps of a depth-first search, stored compactly.

A node of the tree is named by the step that made it. Each step stores one pointer, to the node on
top of the stack, and the rest of the stack is found by following parents.
"""

from array import array
from collections.abc import Iterator
from itertools import islice
from typing import get_args

from puzzlelib.search.puzzle import Kind, Path, State

KINDS: tuple[Kind, ...] = get_args(Kind)
CODES = {kind: code for code, kind in enumerate(KINDS)}
NOBODY = -1  # the parent of the root, and the top of an empty stack
_MOST_LEFTOVERS = 50


class Timeline:
    def __init__(self) -> None:
        self.states: list[State] = []
        self.tops = array("i")
        self.heights = array("i")
        self.pushes = array("i")  # how many so far
        self.leftovers: dict[int, Iterator[State]] = {}  # what the final stack never came to try
        self.waiting: set[int] = set()  # the nodes that a breadth-first search never finished
        self._kinds = bytearray()
        self._ends = array("i")
        self._drained: dict[int, list[State]] = {}
        self.top, self._height, self._pushes = NOBODY, 0, 0

    def add(self, kind: Kind, state: State) -> None:
        step = len(self.states)
        self._ends.append(NOBODY if kind == "push" else step)
        if kind == "push":
            self.top, self._height, self._pushes = step, self._height + 1, self._pushes + 1
        elif kind == "pop":
            self._ends[self.top] = step
            self.leftovers.pop(self.top, None)
            self.top, self._height = self.parent(self.top), self._height - 1
        self._kinds.append(CODES[kind])
        self.states.append(state)
        self.tops.append(self.top)
        self.heights.append(self._height)
        self.pushes.append(self._pushes)

    def __len__(self) -> int:
        return len(self.states)

    def kind(self, step: int) -> Kind:
        return KINDS[self._kinds[step]]

    def find(self, kind: Kind, start: int = 0, stop: int | None = None) -> int | None:
        """The first step of this kind from `start` on."""
        step = self._kinds.find(CODES[kind], start, stop)
        return step if step >= 0 else None

    def parent(self, node: int) -> int:
        return self.tops[node - 1] if node else NOBODY

    def depth(self, node: int) -> int:
        return self.heights[node - 1] if node else 0

    def end(self, node: int) -> int:
        """The step that popped `node`; past the last step if none did."""
        return len(self) if self._ends[node] == NOBODY else self._ends[node]

    def size(self, node: int) -> int:
        """How many states were pushed in the subtree of `node`, itself included."""
        before = self.pushes[node - 1] if node else 0
        return self.pushes[min(self.end(node), len(self) - 1)] - before

    def subject(self, step: int) -> int:
        """The node that a step is about."""
        return self.tops[step - 1] if self.kind(step) in ("pop", "goal") else step

    def ancestry(self, node: int) -> Iterator[int]:
        """`node`, its parent, and so on up to the root."""
        tops = self.tops
        while node > 0:
            yield node
            node = tops[node - 1]
        if node == 0:
            yield 0

    def path(self, node: int) -> Path:
        states = self.states
        return tuple([states[each] for each in self.ancestry(node)][::-1])

    def tries(self, node: int, start: int | None = None) -> Iterator[int]:
        """The children of `node` that the search met: pushed, skipped or cut off."""
        step, end = node + 1 if start is None else start, self.end(node)
        while step < end:
            if self.kind(step) != "goal":
                yield step
            step = self.end(step) + 1

    def tries_before(self, node: int, step: int) -> Iterator[int]:
        """The children that `node` had met before `step`, latest first."""
        while (step := step - 1) > node and self.kind(step) != "goal":
            yield (step := self.subject(step))

    def never_tried(self, node: int) -> list[State]:
        """The first few children of `node` that the search ended too soon to meet."""
        if node in self.leftovers:
            self._drained[node] = list(islice(self.leftovers.pop(node), _MOST_LEFTOVERS))
        return self._drained.get(node, [])

    def is_goal(self, node: int) -> bool:
        return node + 1 < len(self) and self.kind(node + 1) == "goal"

    def is_dead_end(self, node: int) -> bool:
        """Whether `node` was popped because no move led on from it."""
        if self.kind(node) != "push" or self.end(node) == len(self) or self.is_goal(node):
            return False
        if node in self.waiting:
            return False
        return self.size(node) == 1 and self.find("cutoff", node, self.end(node)) is None

    def next_backtrack(self, step: int) -> int | None:
        """The next pop that turns the search round, passing over a retreat that is under way."""
        start = self.find("push", step + 1) if self.kind(step) == "pop" else step
        return None if start is None else self.find("pop", start + 1)
