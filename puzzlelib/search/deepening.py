"""Iterative deepening: depth-first search again and again, one move deeper each time."""

from collections.abc import Iterator
from itertools import count

from puzzlelib.search.budget import DEFAULT_BUDGET
from puzzlelib.search.depth_first import paths, steps
from puzzlelib.search.puzzle import Path, Puzzle
from puzzlelib.search.result import Result
from puzzlelib.search.supervisor import Supervisor


def iterative_deepening(
    puzzle: Puzzle, *, max_depth: int | None = None, budget: int | None = DEFAULT_BUDGET
) -> Result:
    """Find a shortest solution with little memory, and return it in a Result.

    puzzle: anything with start, children and is_goal.
    max_depth: the limit of the last round, or None to go on for as long as it helps.
    budget: the most states to push in all rounds together, or None for no limit.

    >>> from puzzlelib import Jugs
    >>> len(iterative_deepening(Jugs((3, 5), goal=4)).path) - 1
    6
    """
    supervisor = Supervisor(puzzle, "path", max_depth, budget)

    def rounds() -> Iterator[Path]:
        for limit in count():
            yield from paths(supervisor, steps(puzzle, "path", limit))
            if "cutoff" not in supervisor.passed_over or limit == max_depth:
                return

    return supervisor.first(rounds())
