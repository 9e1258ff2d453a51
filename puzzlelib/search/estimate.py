"""Knuth's estimate of the size of a search tree, from random walks down it."""

import random
from contextlib import closing
from itertools import islice

from puzzlelib.search.budget import DEFAULT_BUDGET, MOST_CHILDREN, Budget, endless_children
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.validation import children_of, mark_of, require_puzzle, whole_number


def estimate(
    puzzle: Puzzle,
    *,
    probes: int = 1000,
    seed: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> float:
    """Return an estimate of how many states `solutions(puzzle)` would push, without searching.

    A probe walks from the start to a leaf, and supposes that every node branches like the one
    that it met at the same depth.

    puzzle: anything with start, children and is_goal.
    probes: how many walks to average.
    seed: a number that makes the estimate the same each time.
    budget: the most states to visit, or None for no limit. Past it, GaveUp is raised.

    >>> from puzzlelib import Queens
    >>> 1900 < estimate(Queens(8), probes=2000, seed=1) < 2200    # the true size is 2,057
    True
    """
    require_puzzle(puzzle)
    probes = whole_number("probes", probes, 1)
    chooser = random.Random(seed)
    total, visited, allowed = 0.0, 0, 0
    with closing(Budget(budget)) as allowance:
        for _ in range(probes):
            state, width, marks = puzzle.start, 1.0, set()
            while True:
                if visited == allowed:
                    allowed = allowance.extend(visited)
                visited += 1
                total += width
                marks.add(mark_of(puzzle, state))
                if puzzle.is_goal(state):
                    break
                children = list(islice(children_of(puzzle, state), MOST_CHILDREN))
                if len(children) == MOST_CHILDREN:
                    raise endless_children()
                fresh = [child for child in children if mark_of(puzzle, child) not in marks]
                if not fresh:
                    break
                state, width = chooser.choice(fresh), width * len(fresh)
    return total / probes
