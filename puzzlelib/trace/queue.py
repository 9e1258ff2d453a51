"""Recording a breadth-first search, to set beside a depth-first one."""

from array import array

from puzzlelib.search.breadth_first import begin_breadth_first, level_by_level
from puzzlelib.search.budget import DEFAULT_BUDGET, Budget
from puzzlelib.search.depth_first import Kind, first
from puzzlelib.search.puzzle import Avoid, Path, Puzzle, State
from puzzlelib.search.result import Result
from puzzlelib.words import count


class QueueTrace:
    """A recorded breadth-first search. After a step, the queue is nodes[left:joined]."""

    result: Result

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._kinds: list[Kind] = []
        self._states: list[State] = []
        self._joined, self._left = array("i"), array("i")
        self._nodes: list[State] = []
        self._parents = array("i")

    def _add(self, kind: Kind, state: State) -> None:
        left = self._left[-1] if self._left else 0
        if kind == "push":
            self._nodes.append(state)
            self._parents.append(left - 1)
        self._kinds.append(kind)
        self._states.append(state)
        self._joined.append(len(self._nodes))
        self._left.append(left + (kind == "pop"))

    def _path(self, step: int) -> Path:
        """The way from the start to the state that the search is busy with."""
        newest = self._kinds[step] in ("push", "goal")
        node, path = (self._joined if newest else self._left)[step] - 1, []
        while node >= 0:
            path.append(self._nodes[node])
            node = self._parents[node]
        return tuple(reversed(path))

    def __len__(self) -> int:
        return len(self._kinds)

    def __repr__(self) -> str:
        return f"<Breadth-first trace of {count(len(self), 'step')}. {self.result.reason}>"


def record_breadth_first(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> QueueTrace:
    """Search as `breadth_first` does, and keep every step for `side_by_side` or `stepper`."""
    tally = begin_breadth_first(puzzle, avoid, max_depth)
    trace = QueueTrace(puzzle)
    trace.result = tally.result(first(level_by_level(tally, Budget(budget), trace._add)))
    return trace
