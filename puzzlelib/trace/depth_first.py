"""Recording a depth-first search."""

from collections.abc import Iterator
from itertools import chain
from types import SimpleNamespace
from typing import Any

from puzzlelib.language import tr
from puzzlelib.search.budget import DEFAULT_BUDGET
from puzzlelib.search.depth_first import paths, steps
from puzzlelib.search.puzzle import Avoid, Puzzle, State, own_key
from puzzlelib.search.supervisor import Supervisor
from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace


def record(
    puzzle: Puzzle,
    *,
    all_solutions: bool = False,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Trace:
    """Search as `solve` does, and return a Trace that holds every step.

    puzzle: anything with start, children and is_goal.
    all_solutions: go on after the first solution, as `solutions` does.
    avoid: skip "nothing", the states on the "path", or all those "seen".
    max_depth: the most moves in a path, or None for no limit.
    budget: the most states to push, or None for no limit.

    >>> from puzzlelib import Frogs
    >>> record(Frogs(1))[-2:]
    [<push 'L_R'>, <goal 'L_R'>]
    """
    supervisor = Supervisor(puzzle, avoid, max_depth, budget, one_solution=not all_solutions)
    timeline = Timeline()
    leftovers = timeline.leftovers

    def children(state: State) -> Iterator[State]:
        leftovers[timeline.top] = iter(puzzle.children(state))  # to show what was never tried
        return leftovers[timeline.top]

    observed = SimpleNamespace(
        start=puzzle.start, children=children, is_goal=puzzle.is_goal, key=own_key(puzzle)
    )
    search = steps(observed, supervisor.avoid, supervisor.max_depth)
    finish = supervisor.all if all_solutions else supervisor.first
    result = finish(paths(supervisor, search, timeline.add))
    leftovers[timeline.top] = chain(supervisor.unaffordable, leftovers.get(timeline.top, ()))
    return Trace(timeline, result, supervisor.avoid)


def recorded(search: Trace | Puzzle, **options: Any) -> Trace:
    """A trace with something to show: the one that is given, or a new one of a puzzle."""
    trace = search if isinstance(search, Trace) else record(search, **options)
    if not len(trace):
        raise ValueError(
            tr("This trace has no steps to show. Record it with a budget of 1 or more.")
        )
    return trace
