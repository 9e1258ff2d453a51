"""Random arguments for the exercises on plain data, made apart from their cases."""

from itertools import combinations
from types import SimpleNamespace

import networkx as nx


def wheels(roll):
    longest = roll.choice([1, 2, 4, 9])
    count = roll.randint(1, {1: 18, 2: 7, 4: 4, 9: 2}[longest])
    return (["".join(roll.sample("abcdefghi", roll.randint(1, longest))) for _ in range(count)],)


def purse(roll):
    return roll.sample(range(1, 16), roll.randint(0, 6)), roll.randint(1, 22)


def bowl(roll):
    return (roll.choices("pqrstu"[: roll.randint(1, 6)], k=roll.randint(0, 9)),)


def grid(roll, values, side=7):
    rows, cols = roll.choice([(1, 50), (50, 1), *[(side, side)] * 12])
    rows, cols = roll.randint(1, rows), roll.randint(1, cols)
    weights = [roll.random() for _ in values]
    return [roll.choices(values, weights, k=cols) for _ in range(rows)]


def click(roll):
    rows = grid(roll, range(3))
    return rows, roll.randrange(len(rows)), roll.randrange(len(rows[0])), roll.randrange(4)


def walk(roll):
    rows = grid(roll, [0, 0, 1, 4, 7], side=4)
    row, col = roll.randrange(len(rows)), roll.randrange(len(rows[0]))
    rows[row][col] = roll.randint(1, 9)
    return rows, row, col


def graph(roll, most=12, density=1.3, directed=False):
    size = roll.randint(1, most)
    edges = roll.randint(0, int(size * density))
    return nx.to_dict_of_lists(nx.gnm_random_graph(size, edges, roll.randrange(10**9), directed))


def needs(roll):
    found = graph(roll, directed=True)
    if roll.random() < 0.1:
        found[job := roll.choice(list(found))].append(job)
    return (found,)


def timed_needs(roll):
    jobs = roll.sample(range(20), roll.randint(1, 12))
    pairs = [pair for pair in combinations(jobs, 2) if roll.random() < 0.3]
    found = {job: [other for one, other in pairs if one == job] for job in sorted(jobs)}
    return found, {job: roll.randint(1, 30) for job in jobs}


def tree(roll, chance=0.9):
    left, right = (tree(roll, chance * 0.8) if roll.random() < chance else None for _ in "lr")
    return SimpleNamespace(value=roll.randint(-9, 9), left=left, right=right)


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
        cells[at] = roll.choice([*{*digits} - {cells[peer] for peer in _PEERS[at]}] or [0])
    return ([cells[row * 9 : row * 9 + 9] for row in range(9)],)


def week(roll):
    hours = range(size := roll.randint(1, 8))
    return ({club: roll.sample(hours, roll.randint(1, min(size, 4))) for club in hours},)


_PEERS = nx.sudoku_graph()
INPUTS = {
    "lock_codes": wheels,
    "ways_to_pay": purse,
    "different_drinks": bowl,
    "brackets": lambda roll: (roll.randint(1, 8),),
    "largest_island": lambda roll: (grid(roll, [0, 1]),),
    "paint": click,
    "two_teams": lambda roll: (graph(roll),),
    "best_walk": walk,
    "leaf_sums": lambda roll: (tree(roll),),
    "job_order": needs,
    "total_time": timed_needs,
    "find_cycle": needs,
    "forced_moves": lambda roll: sudoku(roll, 70),
    "count_sudokus": lambda roll: sudoku(roll, 42),
    "colour_map": lambda roll: (graph(roll, 9, 2.5), list("wxyz")[: roll.randint(1, 4)]),
    "timetable": week,
}
