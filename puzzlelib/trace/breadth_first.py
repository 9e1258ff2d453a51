"""Recording a breadth-first search."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable

from puzzlelib.language import N_
from puzzlelib.search.breadth_first import Node, first, safe_marks
from puzzlelib.search.budget import DEFAULT_BUDGET
from puzzlelib.search.puzzle import Avoid, Kind, Path, Puzzle, State
from puzzlelib.search.supervisor import Supervisor
from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace


class QueueTrace(Trace):
    """A recorded breadth-first search. A push joins the queue, and a pop leaves it."""

    _title = N_("Breadth-first trace of {steps}.")

    def __init__(self, supervisor: Supervisor) -> None:
        self._kinds: list[Kind] = []
        self._states: list[State] = []
        self._joins, self._leaves = array("i"), array("i")  # the steps at which each node did so
        self._nodes: dict[int, int] = {}  # the timeline's node for each step that tried a child
        result = first(supervisor, self._note)
        super().__init__(self._in_depth_first_order(result.status), result, supervisor.avoid)

    def _note(self, kind: Kind, node: Node) -> None:
        if kind in ("push", "pop"):
            (self._joins if kind == "push" else self._leaves).append(len(self))
        self._kinds.append(kind)
        self._states.append(node.state)

    def _in_depth_first_order(self, status: str) -> Timeline:
        timeline = Timeline()
        ends = [*self._leaves[1:], len(self)]
        untried = [iter(self._joins[:1])]
        while untried:
            if (step := next(untried[-1], None)) is None:
                untried.pop()
                if untried:
                    timeline.add("pop", timeline.states[timeline.top])
            elif self._kinds[step] != "goal":
                self._nodes[step] = len(timeline)
                timeline.add(*self._event(step))
                if self._kinds[step] != "push":
                    continue
                if self._kinds[step + 1 : step + 2] == ["goal"]:
                    timeline.add("goal", self._states[step])
                turn = self.joined_by(step) - 1
                opened = turn < len(self._leaves)
                if not opened or (ends[turn] == len(self) and status != "unsolvable"):
                    timeline.waiting.add(timeline.top)
                untried.append(iter(range(self._leaves[turn] + 1, ends[turn]) if opened else ()))
        return timeline

    def __len__(self) -> int:
        return len(self._kinds)

    def _event(self, step: int) -> tuple[Kind, State]:
        return self._kinds[step], self._states[step]

    def _visits(self) -> Iterable[int]:
        return (self._nodes[step] for step in self._joins)

    def joined_by(self, step: int) -> int:
        """How many states have joined the queue, up to and including `step`."""
        return bisect_right(self._joins, step)

    def queue_at(self, step: int, most: int) -> tuple[list[int], int]:
        """The first `most` nodes in the queue after `step`, and how many it holds."""
        left, joined = bisect_right(self._leaves, step), self.joined_by(step)
        front = self._joins[left : min(joined, left + most)]
        return [self._nodes[each] for each in front], joined - left

    def node_at(self, step: int) -> int:
        """The node of the timeline that a step is about."""
        if self._kinds[step] == "pop":
            step = self._joins[bisect_right(self._leaves, step) - 1]
        return self._nodes[step - 1 if self._kinds[step] == "goal" else step]

    def path_at(self, step: int) -> Path:
        return self.timeline.path(self.timeline.tops[self.node_at(step)])


def record_breadth_first(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> QueueTrace:
    """Search as `breadth_first` does, and return a Trace that holds every step.

    puzzle: anything with start, children and is_goal.
    avoid: skip "nothing", the states on the "path", or all those "seen".
    max_depth: the most moves in a path, or None for no limit.
    budget: the most states that may join the queue, or None for no limit.
    """
    return QueueTrace(Supervisor(puzzle, avoid or safe_marks(puzzle), max_depth, budget))
