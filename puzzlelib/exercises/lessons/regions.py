"""Lesson 11: regions."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import (
    Neighbours,
    Rows,
    digit_rows,
    every_grid,
    joined,
    long_corner,
    small_graphs,
)
from puzzlelib.language import N_

lesson = common.Lesson(11)
_SHAPES = [(2, 3), (3, 2), (3, 3), (3, 5), (5, 3), (5, 5), (6, 7)]
_GRID_MISTAKES = {
    common.WRAPS: {"0 <= ": "-1 <= "},
    N_("Cells that touch only at a corner count as neighbours."): {
        "cells = ": "cells = [(row + r, col + c) for r in (-1, 1) for c in (-1, 1)] + "
    },
    N_("The search goes only right and down, and not left or up."): {"in cells": "in cells[:2]"},
}


def beside(grid: Rows, row: int, col: int) -> list[tuple[int, int]]:
    cells = [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]
    return [(r, c) for r, c in cells if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def _grids(values: Sequence[int], shapes: Sequence[tuple[int, int]]) -> Iterator[Rows]:
    """Every tiny grid of 0s and 1s, and then a random one of each shape."""
    yield from every_grid((0, 1), [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)])
    chooser = random.Random(1)
    for rows, cols in sorted(shapes, key=lambda shape: shape[0] * shape[1]):
        yield [chooser.choices(values, k=cols) for _ in range(rows)]


def largest_island(grid: Rows) -> int:
    visited = set()

    def size(row: int, col: int) -> int:
        visited.add((row, col))
        total = 1
        for r, c in beside(grid, row, col):
            if grid[r][c] == 1 and (r, c) not in visited:
                total += size(r, c)
        return total

    largest = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 1 and (row, col) not in visited:
                largest = max(largest, size(row, col))
    return largest


def _maps() -> Iterator[tuple[Rows]]:
    yield from zip(_grids((0, 0, 1, 1, 1), _SHAPES * 6))
    for strip in digit_rows("1011 1101 10111011 0000000000001 1000000000000"):
        yield from [([strip],), ([[cell] for cell in strip],)]
    yield from [([[1] * 55],), ([[1] for _ in range(55)],), ([[1] * 7 for _ in range(7)],)]
    yield (long_corner(),)


mistakes = lesson.add(largest_island, _maps)
mistakes |= _GRID_MISTAKES
mistakes[common.LAST_ONLY] = {"max(largest, size(row, col))": "size(row, col)"}
mistakes[N_("The sizes of all the islands are added up. Begin a new count for each island.")] = {
    "max(largest, size(row, col))": "largest + size(row, col)"
}
mistakes[N_("The marks are undone, so a cell is counted once for each path to it.")] = {
    "return total": "visited.remove((row, col)); return total"
}


def paint(picture: Rows, row: int, col: int, colour: int) -> None:
    old = picture[row][col]

    def visit(row: int, col: int) -> None:
        picture[row][col] = colour
        for r, c in beside(picture, row, col):
            if picture[r][c] == old:
                visit(r, c)

    if colour != old:
        visit(row, col)


def _clicks() -> Iterator[tuple[Rows, int, int, int]]:
    chooser = random.Random(2)
    for grid in _grids((0, 1, 1, 1, 1, 2), _SHAPES * 4):
        for colour in 2, 1, 0:
            yield grid, chooser.randrange(len(grid)), chooser.randrange(len(grid[0])), colour
    yield from [([[3] * 55], 0, 0, 7), ([[3] for _ in range(55)], 54, 0, 7)]
    yield long_corner(), 1, 10, 7


mistakes = lesson.add(paint, _clicks, in_place=True)
mistakes |= _GRID_MISTAKES
mistakes[N_("The new colour is the same as the old one, so painting a cell does not mark it.")] = {
    "colour != old": "True"
}


def two_teams(rivals: Neighbours) -> bool:
    team = {}

    def place(person: str, side: int) -> bool:
        team[person] = side
        for rival in rivals[person]:
            if rival not in team and not place(rival, 1 - side):
                return False
            if team[rival] == side:
                return False
        return True

    for person in rivals:  # noqa: SIM110
        if person not in team and not place(person, 0):
            return False
    return True


def _rivalries() -> Iterator[tuple[Neighbours]]:
    yield from zip(small_graphs())
    chooser = random.Random(1)
    for size in sorted([5, 6, 7, 8, 10, 12] * 8):
        pairs = list(combinations(range(size), 2))
        yield (joined(size, chooser.sample(pairs, size + chooser.randint(-2, 1))),)
    for size in 5, 6, 13, 14, 53, 54:
        yield (joined(size, [(at, (at + 1) % size) for at in range(size)]),)
    yield (joined(14, [(0, at) for at in range(1, 14)] + [(12, 13)]),)
    for first in 0, 5, 11:  # one triangle, among people with no rivals
        yield (joined(14, list(combinations(range(first, first + 3), 2))),)


mistakes = lesson.add(two_teams, _rivalries)
mistakes[common.ONE_START] = {"in rivals:": "in list(rivals)[:1]:"}
mistakes[N_("Two rivals in one team never give False. See which team each rival gets.")] = {
    "team[rival] == side": "False"
}
mistakes[N_("Any two rivals give False. See which team each gets, step by step.")] = [
    {"person not in team and": "person in team or"},
    {"1 - side": "side"},
]
mistakes[N_("The False from a recursive call is lost. Return False when a call does.")] = {
    "not place(rival, 1 - side)": "place(rival, 1 - side) is None"
}


def best_walk(field: Rows, row: int, col: int) -> int:
    used = set()

    def walk(row: int, col: int) -> int:
        used.add((row, col))
        best = 0
        for r, c in beside(field, row, col):
            if field[r][c] > 0 and (r, c) not in used:
                best = max(best, walk(r, c))
        used.remove((row, col))
        return field[row][col] + best

    return walk(row, col)


def _fields() -> Iterator[tuple[Rows, int, int]]:
    chooser = random.Random(3)
    shapes = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (2, 6), (6, 2)] * 6
    for grid in _grids((0, 0, 1, 1, 2, 3, 5, 9), shapes):
        if starts := [(r, c) for r, row in enumerate(grid) for c, has in enumerate(row) if has]:
            yield grid, *chooser.choice(starts)
    yield from [([[20] * 55], 0, 0), ([[1] for _ in range(55)], 54, 0), (long_corner(), 1, 10)]


mistakes = lesson.add(best_walk, _fields)
mistakes |= _GRID_MISTAKES
mistakes[common.NO_UNMARK] = {"used.remove((row, col))": "pass"}
mistakes[N_("The walks from all the children are added up. One walk can take only one.")] = [
    {"max(best, walk(r, c))": "best + walk(r, c)"},
    {"max(best, walk(r, c))": "best + walk(r, c)", "used.remove((row, col))": "pass"},
]
mistakes[N_("The walk crosses cells that have no berries.")] = {"field[r][c] > 0 and ": ""}
