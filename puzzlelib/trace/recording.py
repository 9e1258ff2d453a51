"""Recording a depth-first search."""

from collections.abc import Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, overload

from puzzlelib.search.budget import DEFAULT_BUDGET, Budget, GaveUp
from puzzlelib.search.depth_first import Kind, begin, depth_first, first
from puzzlelib.search.puzzle import Avoid, Path, Puzzle, State
from puzzlelib.search.result import Result
from puzzlelib.trace.timeline import Timeline
from puzzlelib.words import brief, count

if TYPE_CHECKING:
    import networkx as nx

SomeTrace = TypeVar("SomeTrace", bound=Sized)


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One thing that the search did: its `kind`, and the `state` that it did it to."""

    kind: Kind
    state: State
    _timeline: Timeline
    _top: int

    @property
    def stack(self) -> Path:
        """The states on the stack after this step, bottom first."""
        return self._timeline.path(self._top)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return (self.kind, self.state, self.stack) == (other.kind, other.state, other.stack)

    def __hash__(self) -> int:
        return hash((self.kind, self.state))

    def __repr__(self) -> str:
        return f"<{self.kind} {brief(self.state)}>"


class Trace:
    """A recorded search: `trace[i]` is a step, and `trace.result` is the outcome."""

    def __init__(self, timeline: Timeline, result: Result, avoid: Avoid = "nothing") -> None:
        self.result = result
        self._timeline, self._puzzle, self._avoid = timeline, result._puzzle, avoid

    def __len__(self) -> int:
        return len(self._timeline)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[step] for step in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"This trace has {count(len(self), 'step')}, counted from 0.")
        line = self._timeline
        return Step(line.kind(index), line.states[index], line, line.tops[index])

    def __iter__(self) -> Iterator[Step]:
        return (self[step] for step in range(len(self)))

    def tree(self) -> "nx.DiGraph[int]":
        """The search tree: a node for each push, numbered in order, with `state` and `depth`."""
        import networkx as nx

        line = self._timeline
        tree: nx.DiGraph[int] = nx.DiGraph()
        for step in range(len(line)):
            if line.kind(step) == "push":
                number = line.pushes[step] - 1
                tree.add_node(number, state=line.states[step], depth=line.depth(step))
                if step:
                    tree.add_edge(line.pushes[line.parent(step)] - 1, number)
        return tree

    def __repr__(self) -> str:
        return f"<Trace of {count(len(self), 'step')}. {self.result.reason}>"


def record(
    puzzle: Puzzle,
    *,
    all_solutions: bool = False,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Trace:
    """Search as `solve` does (or as `solutions` does), and keep every step.

    >>> from puzzlelib import Frogs
    >>> record(Frogs(1))[-2:]
    [<push 'L_R'>, <goal 'L_R'>]
    """
    tally = begin(puzzle, avoid, max_depth, one_solution=not all_solutions)
    timeline = Timeline()
    search = depth_first(tally, Budget(budget), timeline.add, timeline.leftovers)
    if not all_solutions:
        return Trace(timeline, tally.result(first(search)), tally.avoid)
    path, found = None, 0
    with suppress(GaveUp):  # The tally keeps the reason.
        for solution in search:
            path, found = path or solution, found + 1
    return Trace(timeline, tally.result(path, found), tally.avoid)


def require_steps(trace: SomeTrace) -> SomeTrace:
    if not len(trace):
        raise ValueError("This trace has no steps to show. Record it with a budget of 1 or more.")
    return trace
