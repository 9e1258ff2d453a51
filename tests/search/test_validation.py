import pytest

from puzzlelib import (
    Frogs,
    estimate,
    record,
    solutions,
    solve,
)
from tests.support import SEARCHES, puzzle_with
from tools.samples import Chain


def test_states_that_are_never_equal_are_sent_to_check_puzzle():
    class Place:
        pass

    nameless = puzzle_with(start=Place(), children=lambda state: [Place()])
    assert "check_puzzle" in solve(nameless, budget=50).reason
    assert "check_puzzle" not in solve(Chain(-1), budget=50).reason


@pytest.mark.parametrize("search", [*SEARCHES, record, estimate])
@pytest.mark.parametrize(
    ("puzzle", "fix"),
    [
        (puzzle_with(start=[0]), "tuple"),
        (puzzle_with(children=lambda state: [([1],)]), "tuple"),
        (puzzle_with(children=lambda state: [{1}]), "frozenset"),
        (puzzle_with(children=lambda state: None), r"children\(0\)"),
        (puzzle_with(children=...), "def children"),
        (puzzle_with(is_goal=...), "def is_goal"),
        (puzzle_with(start=...), "start ="),
        (puzzle_with(children=lambda: []), "def children"),
        (Frogs, r"Frogs\(\.\.\.\)"),
    ],
)
def test_a_beginners_mistake_is_told_how_to_fix(search, puzzle, fix):
    with pytest.raises(TypeError, match=fix):
        search(puzzle)


@pytest.mark.parametrize("options", [{"avoid": "all"}, {"budget": -1}, {"max_depth": -1}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        solutions(Frogs(1), **options)
