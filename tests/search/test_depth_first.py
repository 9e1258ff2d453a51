import inspect

import pytest

from puzzlelib import (
    record,
    solutions,
    solve,
)
from puzzlelib.search import depth_first
from tests.support import Graph
from tools.samples import Chain


@pytest.mark.slow
def test_depth_300_000():
    assert solve(Chain(300_000)).path == tuple(range(300_001))
    assert len(record(Chain(300_000))[-1].stack) == 300_001


def test_a_puzzles_own_avoid_serves_only_one_unlimited_solution():
    puzzle = Graph({0: [1, 2], 1: [2], 2: [3]}, [3])
    puzzle.avoid = "seen"
    assert len(list(solutions(puzzle))) == 2
    assert solve(puzzle, max_depth=2).path == (0, 2, 3)
    puzzle.goals = set()
    assert solve(puzzle).nodes == 4


def test_the_search_that_students_read_is_short():
    assert len(inspect.getsourcelines(depth_first.steps)[0]) < 30
