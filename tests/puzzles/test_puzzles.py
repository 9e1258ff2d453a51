import itertools
import random

import networkx as nx
import pytest

from puzzlelib import Frogs, Jugs, Maze, Pipes, Queens, breadth_first, record, solutions, solve
from tests.support import FROGS, PIPES, PUBLISHED
from tools.samples import open_maze


def test_the_classic_frog_moves():
    assert list(solve(Frogs.parse(FROGS["classic"]["text"])).path) == FROGS["classic"]["path"]


@pytest.mark.parametrize("case", FROGS["counts"], ids=lambda case: str(case["frogs"]))
def test_frog_counts(case):
    frogs = Frogs(*case["frogs"])
    tree, paths = record(frogs, all_solutions=True).tree(), list(solutions(frogs))
    assert {len(path) - 1 for path in paths} == {case["moves"]}
    assert len(paths) == case["solutions"]
    assert solve(frogs).nodes == case["nodes_to_first"]
    assert len(tree) == case["tree_nodes"]
    assert len({state for _, state in tree.nodes(data="state")}) == case["states"]


def test_each_frog_either_moves_or_is_refused():
    frogs = Frogs(3)
    for state in map("".join, set(itertools.permutations(frogs.start))):
        assert len(frogs.children(state)) + len(list(frogs.refused_moves(state))) == 6


@pytest.mark.parametrize("case", PIPES["boards"], ids=lambda case: case["name"])
def test_pipe_routes(case):
    board = Pipes(case["grid"])
    assert [[list(cell) for cell in board.route(path)] for path in solutions(board)] == case[
        "routes"
    ]
    assert solve(board).status == ("solved" if case["routes"] else "unsolvable")


def leaks_nowhere(grid):
    """Follow the water through tiles as they lie, by a rule written apart from the library's."""
    ends = {1: (-1j, 1), 2: (1, 1j), 3: (-1, 1j), 4: (-1, -1j), 5: (-1, 1), 6: (-1j, 1j)}
    tiles = {
        complex(c, r): ends.get(code, ())
        for r, row in enumerate(grid)
        for c, code in enumerate(row)
    }
    place, heading = 0j, 1
    while -heading in tiles.get(place, ()):
        heading = sum(tiles[place]) + heading
        place += heading
    return place == complex(len(grid[0]), len(grid) - 1)


@pytest.mark.slow
def test_pipes_against_trying_every_turning():
    turnings = {0: [0], 1: [1, 2, 3, 4], 5: [5, 6]}
    for codes in itertools.product(turnings, repeat=6):
        for cols in 2, 3:
            board = Pipes([codes[at : at + cols] for at in range(0, 6, cols)])
            possible = any(
                leaks_nowhere([turned[at : at + cols] for at in range(0, 6, cols)])
                for turned in itertools.product(*(turnings[code] for code in codes))
            )
            path = solve(board).path
            assert (path is not None) == possible
            assert path is None or leaks_nowhere(board.rotated(path))


def test_pruning_keeps_every_route():
    routes = 0
    for seed in range(300):
        board = Pipes.random(3 + seed % 4, 3 + seed % 5, seed=seed, trees=seed % 3 / 20)
        expected = sorted(solutions(board))
        assert sorted(solutions(board.pruned())) == expected
        routes += len(expected)
    assert routes > 100


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 79, 120, 222, 225, 245, 257, 272])
def test_pruning_decides_large_boards(seed):
    """From 79 on, these are boards that a plain backward pass leaves undecided."""
    board = Pipes.random(100, 100, seed=seed)
    result = solve(board.pruned(), budget=1000)
    assert result.status != "unknown"
    assert result.path is None or leaks_nowhere(board.rotated(result.path))


def test_random_boards_are_repeatable_and_solvable_on_request():
    assert Pipes.random(2, 3, seed=1).grid == ((6, 2, 3), (5, 1, 3))  # boards that were handed out
    assert Pipes.random(5, 5, seed="one").grid != Pipes.random(5, 5, seed="two").grid
    for seed in range(200):
        board = Pipes.random(1 + seed % 7, 1 + seed % 9, seed=seed, trees=0.3, solvable=True)
        assert solve(board).status == "solved"


def test_queens_match_the_published_counts():
    published = zip(
        PUBLISHED["queens_solutions"]["values"],
        PUBLISHED["queens_tree_nodes"]["values"],
        strict=True,
    )
    for n, (count, nodes) in enumerate(published, 1):
        assert len(list(solutions(Queens(n)))) == count
        assert record(Queens(n), all_solutions=True).result.nodes == nodes


def test_open_mazes_match_the_published_counts():
    counts = PUBLISHED["corner_to_corner_paths_on_an_open_n_by_n_grid"]["values"]
    assert [len(list(solutions(open_maze(side)))) for side in range(2, 6)] == counts[1:]


def test_mazes_against_networkx():
    for seed in range(100):
        chooser = random.Random(seed)
        cells = [chooser.choices("#.", (1, 2), k=7) for _ in range(6)]
        cells[0][0], cells[5][6] = "S", "G"
        graph = nx.grid_2d_graph(6, 7)
        graph.remove_nodes_from([(r, c) for r, c in graph if cells[r][c] == "#"])
        maze = Maze.parse("\n".join(map("".join, cells)))
        if nx.has_path(graph, (0, 0), (5, 6)):
            assert nx.is_simple_path(graph, solve(maze).path)
            assert len(breadth_first(maze).path) == len(nx.shortest_path(graph, (0, 0), (5, 6)))
        else:
            assert solve(maze).status == "unsolvable"


@pytest.mark.slow
def test_the_worst_open_maze_of_a_million_cells():
    rows = ["S" + "." * 999, *["." * 1000] * 999]
    rows[1] = "G" + "." * 999
    assert solve(Maze.parse("\n".join(rows))).status == "solved"


def test_jugs_follow_bezouts_rule():
    from math import gcd

    for small, large, goal in itertools.product(range(1, 7), range(1, 8), range(9)):
        possible = goal <= max(small, large) and goal % gcd(small, large) == 0
        assert solve(Jugs((small, large), goal=goal)).status == (
            "solved" if possible else "unsolvable"
        )


@pytest.mark.parametrize(
    ("make", "error", "named"),
    [
        (lambda: Frogs(101), ValueError, "100"),
        (lambda: Frogs(2.5), TypeError, "2.5"),
        (lambda: Frogs("RR_LL"), TypeError, "Frogs.parse"),
        (lambda: Queens(0), ValueError, "100"),
        (lambda: Jugs(3, 5), TypeError, r"Jugs\(\(3, 5\)"),
        (lambda: Pipes("5 5"), TypeError, "Pipes.parse"),
        (lambda: Pipes([5, 5]), TypeError, r"\[\["),
        (lambda: Pipes([[5] * 1001]), ValueError, "1,000"),
        (lambda: Pipes.random(10**6, 2, seed=0), ValueError, "1,000"),
        (lambda: Pipes.example().route(None), TypeError, r"solve\(board\).path"),
    ],
)
def test_bad_arguments(make, error, named):
    with pytest.raises(error, match=named):
        make()
