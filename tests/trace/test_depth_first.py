import networkx as nx
import pytest

from puzzlelib import (
    Frogs,
    Jugs,
    record,
    solve,
)
from tests.support import random_graph


def recursive_steps(puzzle, avoid, max_depth):
    steps, marks = [], set()

    def visit(path):
        state = path[-1]
        if avoid != "nothing" and state in marks:
            return steps.append(("skip", state, path[:-1]))
        if max_depth is not None and len(path) - 1 > max_depth:
            return steps.append(("cutoff", state, path[:-1]))
        marks.add(state)
        steps.append(("push", state, path))
        if puzzle.is_goal(state):
            steps.append(("goal", state, path))
        else:
            for child in puzzle.children(state):
                visit((*path, child))
        if avoid == "path":
            marks.remove(state)
        steps.append(("pop", state, path[:-1]))

    visit((puzzle.start,))
    return steps


@pytest.mark.parametrize(
    ("avoid", "max_depth"),
    [("path", None), ("seen", None), ("nothing", 4), ("path", 2), ("seen", 0)],
)
def test_every_step_matches_a_plain_recursion(avoid, max_depth):
    for seed in range(150):
        puzzle = random_graph(seed)
        expected = recursive_steps(puzzle, avoid, max_depth)
        trace = record(puzzle, all_solutions=True, avoid=avoid, max_depth=max_depth)
        assert [(step.kind, step.state, step.stack) for step in trace] == expected
        kinds = [kind for kind, _, _ in expected]
        first = record(puzzle, avoid=avoid, max_depth=max_depth)
        assert len(first) == (kinds.index("goal") + 1 if "goal" in kinds else len(kinds))
        assert first.result == solve(puzzle, avoid=avoid, max_depth=max_depth)
        assert first.result.nodes == kinds[: len(first)].count("push")


def test_the_tree_has_a_node_for_each_push():
    trace = record(Frogs(2), all_solutions=True)
    tree, pushes = trace.tree(), [step for step in trace if step.kind == "push"]
    assert list(tree) == list(range(33)) and nx.is_arborescence(tree)
    for node, step in enumerate(pushes):
        assert (
            tuple(tree.nodes[each]["state"] for each in nx.shortest_path(tree, 0, node))
            == step.stack
        )
        assert tree.nodes[node]["depth"] == len(step.stack) - 1
    with pytest.raises(IndexError):
        trace[len(trace)]


def test_a_count_that_was_cut_short_says_so():
    assert "max_depth" in record(Jugs(), all_solutions=True, max_depth=6).result.reason
