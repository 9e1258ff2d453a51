"""Iterative deepening: depth-first search again and again, one move deeper each time."""

from puzzlelib.search.budget import DEFAULT_BUDGET, Budget
from puzzlelib.search.depth_first import begin, depth_first, first
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result


def iterative_deepening(
    puzzle: Puzzle, *, max_depth: int | None = None, budget: int | None = DEFAULT_BUDGET
) -> Result:
    """Find a shortest solution. `budget` and `Result.nodes` count the pushes of all rounds.

    >>> from puzzlelib import Jugs
    >>> len(iterative_deepening(Jugs((3, 5), goal=4)).path) - 1
    6
    """
    tally = begin(puzzle, "path", max_depth, one_solution=True)
    shared_budget = Budget(budget)
    tally.max_depth = 0
    while True:
        tally.cut_off = False
        path = first(depth_first(tally, shared_budget))
        if path is not None or tally.gave_up or not tally.cut_off or tally.max_depth == max_depth:
            return tally.result(path)
        tally.max_depth += 1
