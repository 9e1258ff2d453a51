from itertools import combinations

import networkx as nx

from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import graph


def sudoku(roll, most_empty):
    """A shuffled pattern with cells emptied, and perhaps a digit that fits but may be wrong."""
    digits = roll.sample(range(1, 10), 9)
    rows, cols = (
        [3 * band + at for band in roll.sample(range(3), 3) for at in roll.sample(range(3), 3)]
        for _ in "rc"
    )
    cells = [digits[(3 * row + row // 3 + col) % 9] for row in rows for col in cols]
    for at in (empty := roll.sample(range(81), roll.randint(0, most_empty))):
        cells[at] = 0
    for at in empty[: roll.randint(0, 2)]:
        cells[at] = roll.choice([*{*digits} - {cells[peer] for peer in PEERS[at]}] or [0])
    return ([cells[row * 9 : row * 9 + 9] for row in range(9)],)


def week(roll):
    hours = range(size := roll.randint(1, 8))
    return ({club: roll.sample(hours, roll.randint(1, min(size, 4))) for club in hours},)


PEERS = nx.sudoku_graph()


def digits_by_cell(grid):
    cells = sum(grid, [])
    empty = [at for at in PEERS if not cells[at]]
    return {at: set(range(1, 10)) - {cells[peer] for peer in PEERS[at]} for at in empty}


def assignments(options, clash):
    """Every way to give each thing an option: the largest cliques among choices that agree."""
    choices = [(thing, option) for thing in options for option in options[thing]]
    graph = nx.empty_graph(choices)
    graph.add_edges_from(
        (one, other)
        for one, other in combinations(choices, 2)
        if one[0] != other[0] and not (one[1] == other[1] and other[0] in clash[one[0]])
    )
    cliques = nx.find_cliques(graph) if options else [[]]
    return (dict(clique) for clique in cliques if len(clique) == len(options))


def colour_map(borders, colours):
    if len(colours) == 2:
        graph = nx.Graph(borders)
        sides = nx.is_bipartite(graph) and nx.bipartite.color(graph)
        return {country: colours[side] for country, side in sides.items()} if sides else None
    return next(assignments(dict.fromkeys(borders, colours), borders), None)


def timetable(free):
    graph = nx.Graph(free)
    matched = nx.bipartite.maximum_matching(graph, top_nodes=free)
    return {club: matched[club] for club in free} if set(free) <= set(matched) else None


trial(
    "forced_moves",
    right=lambda grid: [
        (*divmod(at, 9), *digits) for at, digits in digits_by_cell(grid).items() if len(digits) == 1
    ],
    inputs=lambda roll: sudoku(roll, 70),
    ideas=[
        {"row - row % 3, col - col % 3": "col - col % 3, row - row % 3"},
        {"len(moves) == 1": "len(moves) < 2"},
    ],
)

trial(
    "count_sudokus",
    right=lambda grid: len(list(assignments(digits_by_cell(grid), PEERS))),
    inputs=lambda roll: sudoku(roll, 42),
    ideas=[
        {" + box": ""},
        {" + [line[col] for line in grid]": ""},
        {"return total": "return total or 1"},
    ],
)
answer(
    "count_sudokus",
    "makes forced moves that clash",
    "failed",
    """
def moves_at(grid, r, c):
    box = [x for line in grid[r - r % 3 :][:3] for x in line[c - c % 3 :][:3]]
    return [(r, c, d) for d in range(1, 10) if d not in grid[r] + [line[c] for line in grid] + box]
def count_sudokus(grid):
    grid = [line[:] for line in grid]
    while True:
        options = [moves_at(grid, r, c) for r in range(9) for c in range(9) if not grid[r][c]]
        if not options:
            return 1
        if [] in options:
            return 0
        forced = [m[0] for m in options if len(m) == 1]
        if not forced:
            break
        for r, c, d in forced:
            grid[r][c] = d
    total = 0
    for r, c, d in min(options, key=len):
        grid[r][c] = d
        total += count_sudokus(grid)
    return total
""",
)


def countries(roll):
    return {str(each): [*map(str, others)] for each, others in graph(roll, 9, 2.5).items()}


trial(
    "colour_map",
    right=colour_map,
    inputs=lambda roll: (countries(roll), list("wxyz")[: roll.randint(1, 4)]),
    ideas=[{"in colours": "in colours[:3]"}],
)

trial(
    "timetable",
    right=timetable,
    inputs=week,
    ideas=[{"hour in hours_left(club)": "hour in hours_left(club)[:2]"}],
)
