"""What holds of all the searches."""

import networkx as nx
import pytest

from puzzlelib import (
    Pipes,
    record,
    solutions,
    solve,
)
from tests.support import PIPES, SEARCHES, Graph, random_graph, run_python


def test_searches_agree_with_networkx():
    for seed in range(300):
        puzzle = random_graph(seed)
        graph, (goal,) = nx.DiGraph(puzzle.edges), puzzle.goals
        paths = [tuple(path) for path in nx.all_simple_paths(graph, 0, goal)]
        assert list(solutions(puzzle)) == paths
        for search in SEARCHES:
            result = search(puzzle)
            assert result.status == ("solved" if paths else "unsolvable")
            assert result.path in (paths or [None])
            if paths and search is not solve:
                assert len(result.path) - 1 == nx.shortest_path_length(graph, 0, goal)
        pushed = [
            step.state for step in record(Graph(puzzle.edges), avoid="seen") if step.kind == "push"
        ]
        assert pushed == list(nx.dfs_preorder_nodes(graph, 0))


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("state", [0, (), "", None])
def test_false_values_are_states(search, state):
    assert search(Graph({}, [state], start=state)).path == (state,)
    assert search(Graph({"a": [state], state: ["z"]}, "z", "a")).path == ("a", state, "z")


def test_lasting_marks_on_a_key_prove_nothing():
    board = Pipes(PIPES["boards"][1]["grid"])
    assert solve(board, avoid="seen").status == "unknown"
    assert 'avoid="path"' in solve(board, avoid="seen").reason
    assert {search(board).status for search in SEARCHES} == {"solved"}


def test_importing_loads_no_plotting_or_widgets():
    loaded = run_python(
        "import sys, puzzlelib as p; print(p.solve(p.Frogs(2))); print(*sys.modules)"
    )
    assert not {"matplotlib", "ipywidgets", "networkx", "tqdm", "IPython"} & set(
        loaded.stdout.split()
    )
