from puzzlelib import (
    Jugs,
    breadth_first,
    record,
    record_breadth_first,
)
from tests.support import Graph, random_graph


def test_recorded_breadth_first_has_the_same_result():
    assert record_breadth_first(Jugs()).result == breadth_first(Jugs())


def test_breadth_first_with_marks_on_the_path_meets_every_simple_path():
    for seed in range(100):
        puzzle = Graph(random_graph(seed).edges)
        stacks = [
            sorted(step.stack for step in recorder(puzzle, avoid="path") if step.kind == "push")
            for recorder in (record, record_breadth_first)
        ]
        assert stacks[0] == stacks[1]
