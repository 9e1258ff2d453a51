"""Exercises on floods, components and walks in a grid."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.topics import searching as said

Rows = list[list[int]]
Neighbours = dict[str, list[str]]

_GRID_MISTAKES = {
    "a negative index wraps round the grid: -1 means the last row, or the last column.": [
        {"0 <= r": "-1 <= r", "0 <= c": "-1 <= c"},
    ],
    "cells that touch only at a corner count as neighbours.": {
        "(row - 1, col)]": "(row - 1, col), *product((row - 1, row + 1), (col - 1, col + 1))]"
    },
    "the search goes only right and down. It must go left and up too.": {
        ", (row, col - 1), (row - 1, col)]": "]"
    },
}


def _grids(values: Sequence[int], shapes: Sequence[tuple[int, int]]) -> Iterator[Rows]:
    """Every tiny grid of 0s and 1s, and then a random one of each shape."""
    for rows, cols in (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2):
        for cells in product((0, 1), repeat=rows * cols):
            yield [list(cells[row * cols : (row + 1) * cols]) for row in range(rows)]
    chooser = random.Random(1)
    for rows, cols in sorted(shapes, key=lambda shape: shape[0] * shape[1]):
        yield [chooser.choices(values, k=cols) for _ in range(rows)]


def _maps() -> Iterator[tuple[Rows]]:
    shapes = [(2, 3), (3, 2), (3, 3), (3, 5), (5, 3), (5, 5), (6, 7)] * 6
    yield from ((grid,) for grid in _grids((0, 0, 1, 1, 1), shapes))
    for strip in [1, 0, 1, 1], [1, 1, 0, 1], [1, 0, 1, 1, 1, 0, 1, 1]:
        yield from [([strip],), ([[cell] for cell in strip],)]
    yield from [([[1] * 55],), ([[1] for _ in range(55)],), ([[1] * 7 for _ in range(7)],)]


def _clicks() -> Iterator[tuple[Rows, int, int, int]]:
    chooser = random.Random(2)
    shapes = [(2, 3), (3, 2), (3, 3), (3, 5), (5, 3), (5, 5), (6, 7)] * 4
    for grid in _grids((0, 1, 1, 1, 1, 2), shapes):
        for colour in 2, 1, 0:
            yield grid, chooser.randrange(len(grid)), chooser.randrange(len(grid[0])), colour
    yield from [([[3] * 55], 0, 0, 7), ([[3] for _ in range(55)], 54, 0, 7)]


def _fields() -> Iterator[tuple[Rows, int, int]]:
    chooser = random.Random(3)
    shapes = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (2, 6), (6, 2)] * 6
    for grid in _grids((0, 0, 1, 1, 2, 3, 5, 9), shapes):
        if starts := [(r, c) for r, row in enumerate(grid) for c, has in enumerate(row) if has]:
            yield grid, *chooser.choice(starts)
    yield from [([[20] * 55], 0, 0), ([[1] for _ in range(55)], 54, 0)]


def joined(size: int, edges: Sequence[tuple[int, int]]) -> Neighbours:
    """An adjacency list of `size` named vertices, with each edge listed from both ends."""
    names = [chr(ord("A") + at) if size <= 26 else f"V{at}" for at in range(size)]
    graph: Neighbours = {name: [] for name in names}
    for one, other in edges:
        graph[names[one]].append(names[other])
        graph[names[other]].append(names[one])
    return graph


def small_graphs() -> Iterator[Neighbours]:
    """Every graph of up to four vertices."""
    for size in 1, 2, 3, 4:
        pairs = list(combinations(range(size), 2))
        for edges in range(len(pairs) + 1):
            yield from (joined(size, chosen) for chosen in combinations(pairs, edges))


def _rivalries() -> Iterator[tuple[Neighbours]]:
    yield from ((graph,) for graph in small_graphs())
    chooser = random.Random(1)
    for size in sorted([5, 6, 7, 8, 10, 12] * 8):
        pairs = list(combinations(range(size), 2))
        yield (joined(size, chooser.sample(pairs, size + chooser.randint(-2, 1))),)
    for size in 5, 6, 13, 14, 53, 54:
        yield (joined(size, [(at, (at + 1) % size) for at in range(size)]),)
    yield (joined(14, [(0, at) for at in range(1, 14)] + [(12, 13)]),)
    for first in 0, 5, 11:  # one triangle, among people with no rivals
        yield (joined(14, list(combinations(range(first, first + 3), 2))),)


def largest_island(grid: Rows) -> int:
    seen = set()

    def size(row: int, col: int) -> int:
        seen.add((row, col))
        total = 1
        for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] == 1 and (r, c) not in seen:
                total += size(r, c)
        return total

    largest = 0
    for row, col in product(range(len(grid)), range(len(grid[0]))):
        if grid[row][col] == 1 and (row, col) not in seen:
            largest = max(largest, size(row, col))
    return largest


def paint(grid: Rows, row: int, col: int, colour: int) -> None:
    old = grid[row][col]

    def visit(row: int, col: int) -> None:
        grid[row][col] = colour
        for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == old:
                visit(r, c)

    if colour != old:
        visit(row, col)


def two_teams(rivals: Neighbours) -> bool:
    team: dict[str, bool] = {}

    def place(person: str, side: bool) -> bool:
        if person in team:
            return team[person] == side
        team[person] = side
        return all(place(rival, not side) for rival in rivals[person])

    return all(place(person, True) for person in rivals if person not in team)


def best_walk(grid: Rows, row: int, col: int) -> int:
    used = set()

    def walk(row: int, col: int) -> int:
        used.add((row, col))
        best = 0
        for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
            inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if inside and grid[r][c] > 0 and (r, c) not in used:
                best = max(best, walk(r, c))
        used.remove((row, col))
        return grid[row][col] + best

    return walk(row, col)


EXERCISES = [
    exercise(
        "largest_island",
        largest_island,
        _maps,
        most_lines=said.LINES,
        mistakes={
            **_GRID_MISTAKES,
            "the size of the last island is returned. Keep the largest so far.": {
                "max(largest, size(row, col))": "size(row, col)"
            },
            "the sizes of all the islands are added up. Begin a new count for each island.": {
                "max(largest, size(row, col))": "largest + size(row, col)"
            },
            "the marks are undone, so a cell is counted once for each path to it.": {
                "return total": "seen.remove((row, col)); return total"
            },
        },
    ),
    exercise(
        "paint",
        paint,
        _clicks,
        in_place=True,
        most_lines=said.LINES,
        mistakes={
            **_GRID_MISTAKES,
            "the new colour is the same as the old one, so painting a cell does not mark it.": {
                "colour != old": "True"
            },
            "the paint spreads over other colours. It may enter only cells of the old colour.": {
                "== old": "!= colour"
            },
        },
    ),
    exercise(
        "two_teams",
        two_teams,
        _rivalries,
        most_lines=said.LINES,
        mistakes={
            "only the first person's component is searched. Begin again at each unmarked person.": {
                "in rivals if": "in list(rivals)[:1] if"
            },
            "no clash ever makes it False. Check that a marked rival is in the other team, "
            "and pass the news on if they are not.": {"team[person] == side": "True"},
            "any two rivals make it False. Meeting someone who already has a team, in either "
            "loop, is no clash in itself. Only two rivals in the same team are.": {
                " if person not in team": ""
            },
            "a clash that a recursive call finds is lost. Return False when a call does.": {
                "place(rival, not side)": "(place(rival, not side) or team[rival] != side)"
            },
        },
    ),
    exercise(
        "best_walk",
        best_walk,
        _fields,
        most_lines=said.LINES,
        mistakes={
            **_GRID_MISTAKES,
            said.NO_UNMARK: {"used.remove((row, col))": "pass"},
            "the walks from all the children are added up. One walk can take only one of them.": [
                {"max(best, walk(r, c))": "best + walk(r, c)"},
                {"max(best, walk(r, c))": "best + walk(r, c)", "used.remove((row, col))": "pass"},
            ],
            "the walk crosses cells that have no berries.": {" and grid[r][c] > 0": ""},
        },
    ),
]
