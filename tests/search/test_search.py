import inspect
import itertools
import os
import subprocess
import sys
from types import SimpleNamespace

import networkx as nx
import pytest

from puzzlelib import (
    Frogs,
    GaveUp,
    Jugs,
    Pipes,
    Queens,
    breadth_first,
    estimate,
    iterative_deepening,
    record,
    record_breadth_first,
    solutions,
    solve,
)
from puzzlelib.search import depth_first
from tests.support import PIPES, Graph, random_graph
from tools.samples import Chain

SEARCHES = [solve, breadth_first, iterative_deepening]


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


def test_depth_300_000():
    assert solve(Chain(300_000)).path == tuple(range(300_001))
    assert len(record(Chain(300_000))[-1].stack) == 300_001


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


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("state", [0, (), "", None])
def test_false_values_are_states(search, state):
    assert search(Graph({}, [state], start=state)).path == (state,)
    assert search(Graph({"a": [state], state: ["z"]}, "z", "a")).path == ("a", state, "z")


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


def test_a_count_that_was_cut_short_says_so():
    assert "max_depth" in record(Jugs(), all_solutions=True, max_depth=6).result.reason


def test_lasting_marks_on_a_key_prove_nothing():
    board = Pipes(PIPES["boards"][1]["grid"])
    assert solve(board, avoid="seen").status == "unknown"
    assert 'avoid="path"' in solve(board, avoid="seen").reason
    assert {search(board).status for search in SEARCHES} == {"solved"}


def test_a_puzzles_own_avoid_serves_only_one_unlimited_solution():
    puzzle = Graph({0: [1, 2], 1: [2], 2: [3]}, [3])
    puzzle.avoid = "seen"
    assert len(list(solutions(puzzle))) == 2
    assert solve(puzzle, max_depth=2).path == (0, 2, 3)
    puzzle.goals = set()
    assert solve(puzzle).nodes == 4


def test_recorded_breadth_first_has_the_same_result():
    assert record_breadth_first(Jugs()).result == breadth_first(Jugs())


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


def test_breadth_first_with_marks_on_the_path_meets_every_simple_path():
    for seed in range(100):
        puzzle = Graph(random_graph(seed).edges)
        stacks = [
            sorted(step.stack for step in recorder(puzzle, avoid="path") if step.kind == "push")
            for recorder in (record, record_breadth_first)
        ]
        assert stacks[0] == stacks[1]


def test_states_that_are_never_equal_are_sent_to_check_puzzle():
    class Place:
        pass

    nameless = puzzle_with(start=Place(), children=lambda state: [Place()])
    assert "check_puzzle" in solve(nameless, budget=50).reason
    assert "check_puzzle" not in solve(Chain(-1), budget=50).reason


def test_the_search_that_students_read_is_short():
    assert len(inspect.getsourcelines(depth_first.steps)[0]) < 30


def test_estimate():
    assert estimate(Graph({0: [1, 2], 1: [3, 4], 2: [3, 4]}), probes=1, seed=0) == 7
    assert estimate(Queens(8), probes=3000, seed=0) == pytest.approx(2057, rel=0.05)
    nodes = record(Jugs(), all_solutions=True).result.nodes
    assert estimate(Jugs(), probes=3000, seed=0) == pytest.approx(nodes, rel=0.1)
    with pytest.raises(GaveUp):
        estimate(Chain(-1), probes=1, seed=0, budget=500)


def puzzle_with(**changes):
    members = {"start": 0, "children": lambda state: [], "is_goal": lambda state: False, **changes}
    return SimpleNamespace(**{name: value for name, value in members.items() if value is not ...})


@pytest.mark.parametrize("search", [*SEARCHES, record, estimate])
@pytest.mark.parametrize(
    ("puzzle", "mend"),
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
def test_a_beginners_mistake_is_told_how_to_mend(search, puzzle, mend):
    with pytest.raises(TypeError, match=mend):
        search(puzzle)


@pytest.mark.parametrize("options", [{"avoid": "all"}, {"budget": -1}, {"max_depth": -1}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        solutions(Frogs(1), **options)


def test_endless_children_do_not_hang():
    with pytest.raises(ValueError, match="1,000,000"):
        solve(puzzle_with(children=lambda state: itertools.repeat(0)))


def run_python(code):
    environment = {key: value for key, value in os.environ.items() if key != "TQDM_DISABLE"}
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, env=environment
    )


def test_importing_loads_no_plotting_or_widgets():
    loaded = run_python(
        "import sys, puzzlelib as p; print(p.solve(p.Frogs(2))); print(*sys.modules)"
    )
    assert not {"matplotlib", "ipywidgets", "networkx", "tqdm", "IPython"} & set(
        loaded.stdout.split()
    )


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
