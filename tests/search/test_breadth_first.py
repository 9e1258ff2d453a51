from puzzlelib import (
    breadth_first,
)
from tests.support import puzzle_with


def test_breadth_first_with_a_key_walks_back_no_farther_than_it_must():
    class Mark(int):
        comparisons = 0
        __hash__ = int.__hash__

        def __eq__(self, other):
            Mark.comparisons += 1
            return int(self) == int(other)

    corridor = puzzle_with(children=lambda n: [abs(n - 1), n + 1], key=Mark)
    assert breadth_first(corridor, budget=2000).nodes == 2000
    assert Mark.comparisons < 10 * 2000
