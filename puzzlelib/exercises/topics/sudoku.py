"""Exercises on Sudoku."""

import random
from collections.abc import Iterator
from itertools import product

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.topics.regions import Rows
from puzzlelib.exercises.topics.searching import LINES

_SOLVED = (
    "293681745 578234196 416759238 734592861 951863472 682417359 145978623 329146587 867325914"
)
_FORCED_MOVES_CLASH = (
    "293681745 578234196 416759238 734592861 951863472 682417359 145076023 329140507 867325014",
    "290031745 578004196 410759238 734592861 951863472 682417359 145978623 329146587 867305914",
)
_RULES = {
    "the boxes are forgotten. A digit must not be in the cell's 3×3 box already.": {" + box": ""},
    "the columns are forgotten.": {" + column": ""},
    "the rows are forgotten.": {"grid[row] + ": ""},
    "the digit 9 is never tried. range(1, 10) gives 1 to 9.": {"range(1, 10)": "range(1, 9)"},
}


def digit_rows(text: str) -> Rows:
    return [[int(digit) for digit in row] for row in text.split()]


def _emptied(cells: list[tuple[int, int]]) -> Rows:
    grid = digit_rows(_SOLVED)
    for row, col in cells:
        grid[row][col] = 0
    return grid


def _sudokus() -> Iterator[tuple[Rows]]:
    chooser, cells = random.Random(1), list(product(range(9), range(9)))
    for empty in 1, 0, 1, 2, 3, 5, 9, 14, 20, 25, *range(30, 66, 2), 81:
        yield (_emptied(chooser.sample(cells, empty)),)
        if empty == 3:
            yield from ((grid,) for grid in _spoiled())


def _spoiled() -> Iterator[Rows]:
    """Grids with a wrong digit that breaks no rule yet, so that no digit fits in some cell."""
    for row, col in (0, 0), (4, 5), (8, 8):
        digit, cells = digit_rows(_SOLVED)[row][col] % 9 + 1, product(range(9), range(9))
        grid = _emptied([(r, c) for r, c in cells if _SOLVED.split()[r][c] == str(digit)])
        grid[row][col] = digit
        yield grid
    yield from map(digit_rows, _FORCED_MOVES_CLASH)


def _sudokus_to_count() -> Iterator[tuple[Rows]]:
    chooser, cells = random.Random(1), list(product(range(9), range(9)))
    for empty in 1, 0, 2, 3, 6:
        yield (_emptied(chooser.sample(cells, empty)),)
    # Two rows of one band, or all of two digits, can be filled in again in several ways.
    yield (_emptied([cell for cell in cells if cell[0] in (3, 4)]),)
    yield (_emptied([cell for cell in cells if cell[1] in (7, 8)]),)
    for digits in "19", "25", "47":
        yield (_emptied([(r, c) for r, c in cells if _SOLVED.split()[r][c] in digits]),)
    yield from ((grid,) for grid in _spoiled())
    # Lines from different bands can swap digits too, unless the boxes are kept to.
    for rows in (0, 7), (1, 6), (2, 4):
        yield (_emptied([(r, c) for r, c in cells if r in rows]),)
    yield (_emptied([(r, c) for r, c in cells if c in (1, 2, 5) and r > 0]),)
    # Any digit fits in a corner whose row, column and box are all empty.
    yield (_emptied([(r, c) for r, c in cells if min(r, c) == 0 or max(r, c) < 3]),)
    yield (_emptied([(8 - r, c) for r, c in cells if min(r, c) == 0 or max(r, c) < 3])[::-1],)
    yield (_emptied(chooser.sample(cells, 25)),)


def forced_moves(grid: Rows) -> list[tuple[int, int, int]]:
    forced = []
    for row, col in product(range(9), range(9)):
        if grid[row][col] == 0:
            top, left = row - row % 3, col - col % 3
            box = [digit for line in grid[top : top + 3] for digit in line[left : left + 3]]
            column = [line[col] for line in grid]
            digits = set(range(1, 10)).difference(grid[row] + column + box)
            if len(digits) == 1:
                forced.append((row, col, min(digits)))
    return forced


def count_sudokus(grid: Rows) -> int:
    row = next((row for row in range(9) if 0 in grid[row]), None)
    if row is None:
        return 1
    col = grid[row].index(0)
    top, left = row - row % 3, col - col % 3
    box = [digit for line in grid[top : top + 3] for digit in line[left : left + 3]]
    column = [line[col] for line in grid]
    total = 0
    for digit in set(range(1, 10)).difference(grid[row] + column + box):
        grid[row][col] = digit
        total += count_sudokus(grid)
        grid[row][col] = 0
    return total


EXERCISES = [
    exercise(
        "forced_moves",
        forced_moves,
        _sudokus,
        same="any_order",
        keep_arguments=True,
        most_lines=LINES,
        mistakes={
            **_RULES,
            "cells with several digits are listed too.": {"len(digits) == 1": "digits"},
            "each move is inside a list of its own. Take it out with [0].": {
                "(row, col, min(digits))": "[(row, col, min(digits))]"
            },
            "cells that are already filled are looked at too.": {"grid[row][col] == 0": "True"},
        },
    ),
    exercise(
        "count_sudokus",
        count_sudokus,
        _sudokus_to_count,
        keep_arguments=True,
        most_lines=10 * LINES,
        mistakes={
            "the count never gets above 1. Try every child, and add up their counts.": {
                "return total": "return min(total, 1)"
            },
        },
    ),
]
