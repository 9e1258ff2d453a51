import itertools

import pytest

from puzzlelib import (
    Frogs,
    GaveUp,
    record,
    solutions,
    solve,
)
from tests.support import SEARCHES, Graph, puzzle_with, run_python
from tools.samples import Chain


@pytest.mark.parametrize("search", SEARCHES)
def test_giving_up_is_never_unsolvable(search):
    for budget in 0, 1, 10, 100:
        result = search(Chain(-1), budget=budget)
        assert (result.status, result.nodes, result.path) == ("unknown", budget, None)
    assert "budget=None" in result.reason
    assert "max_depth=3" in search(Chain(4), max_depth=3).reason
    assert search(Chain(4), max_depth=3).status == "unknown"
    assert search(Chain(4), max_depth=4, budget=None).status == "solved"
    assert search(Graph({0: [1], 1: [0]}), max_depth=1).status == "unsolvable"


def test_a_budget_that_is_just_enough():
    puzzle = Graph({0: [1, 2]})
    assert [solve(puzzle, budget=budget).status for budget in (2, 3)] == ["unknown", "unsolvable"]
    assert len(list(solutions(Frogs(3), budget=109))) == 2
    with pytest.raises(GaveUp):
        list(solutions(Frogs(3), budget=108))
    reasons = [record(Frogs(3), all_solutions=True, budget=n).result.reason for n in (108, 109)]
    assert ["budget=None" in reason for reason in reasons] == [True, False]


def test_endless_children_do_not_hang():
    with pytest.raises(ValueError, match="1,000,000"):
        solve(puzzle_with(children=lambda state: itertools.repeat(0)))


def test_long_work_shows_a_bar_and_an_interrupt_clears_it():
    ran = run_python("""
import puzzlelib, puzzlelib.search.budget as budget, tqdm
budget._QUIET_SECONDS = 0
class Interrupted(puzzlelib.Queens):
    def is_goal(self, state):
        if len(state) == 8:
            raise KeyboardInterrupt
try:
    puzzlelib.solve(Interrupted())
except KeyboardInterrupt:
    print("open bars:", len(tqdm.tqdm._instances))
""")
    assert "/1000000" in ran.stderr and "open bars: 0" in ran.stdout
