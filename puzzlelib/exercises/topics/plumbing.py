"""Exercises on the plumber's boards."""

import random
from collections.abc import Iterator
from functools import cache, partial
from itertools import permutations, product
from typing import Any

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.topics import searching as said
from puzzlelib.puzzles.pipes import BOTTOM, LEFT, RIGHT, TOP, Cell, Flow, Inlet, Pipes
from puzzlelib.search.depth_first import solve

Rows = list[list[int]]
_exercise = partial(exercise, most_lines=said.LINES)
_WRAPS = "a negative index wraps round the board: -1 means the last row, or the last column."
_OFF_BY_ONE = "a bounds test is missing or off by one. An index must be less than the length."
_TILE_TWICE = (
    "water may use one tile twice. Mark the tile, (row, col), and not the whole state, "
    "and keep the mark for as long as the route uses the tile."
)
# Few random boards tell a mistake in the marks from right code. These do.
_TELLING = [
    "111 115 011",
    "111 151 015",
    "610 133 255",
    "1111 1511 1111",
    "2123 4432 1445 1623 1455",
]


@cache
def _grids() -> list[Rows]:
    """Every board of up to four tiles; then larger ones, rich in bends, where routes cross."""
    tiny = [
        [list(codes[row * cols : (row + 1) * cols]) for row in range(rows)]
        for rows, cols in [(1, 1), (1, 2), (2, 1), (2, 2)]
        for codes in product((5, 1, 0), repeat=rows * cols)
    ]
    grids = [[list(map(int, row)) for row in board.split()] for board in _TELLING]
    chooser = random.Random(1)
    for rows, cols in [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4), (3, 6), (6, 3), (5, 5)] * 20:
        grid = [chooser.choices(range(7), (1, 4, 4, 4, 4, 2, 2), k=cols) for _ in range(rows)]
        if solve(Pipes(grid), budget=150).status != "unknown":
            grids.append(grid)
    grids += [[list(row) for row in Pipes.example().grid]]
    grids += [[[5] * 55], [[3], *[[6] for _ in range(53)], [1]]]
    for size in 5, 7:  # The only route winds through every tile, by rows or by columns.
        turns = [[1, *[5] * (size - 2), 1] for _ in range(size)]
        grids.append([[5] * (size - 1) + [1], *turns[2:], [1] + [5] * (size - 1)])
        grids.append([list(column) for column in zip(*turns, strict=True)])
    return tiny + sorted(grids, key=lambda grid: len(grid) * len(grid[0]))


def _boards() -> Iterator[tuple[Pipes]]:
    return ((Pipes(grid),) for grid in _grids())


def _tiles() -> Iterator[tuple[Rows, int, int]]:
    for grid in [*_grids()[::7], *_grids()[-2:]]:
        yield from ((grid, *cell) for cell in product(range(len(grid)), range(len(grid[0]))))


def _as_pipes(grid: Rows, *_: Any) -> tuple[Pipes, None]:
    return Pipes(grid), None


def tile_code(side: Inlet, other: Inlet) -> int:
    bends = [{TOP, RIGHT}, {RIGHT, BOTTOM}, {LEFT, BOTTOM}, {LEFT, TOP}]
    return [*bends, {LEFT, RIGHT}, {TOP, BOTTOM}].index({side, other}) + 1


def pipe_neighbours(grid: Rows, row: int, col: int) -> list[Cell]:
    rows, cols = len(grid), len(grid[0])
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols and grid[r][c] != 0]


def count_routes(board: Pipes) -> int:
    used = set()

    def count(state: Flow) -> int:
        if board.is_goal(state):
            return 1
        used.add(board.key(state))
        total = 0
        for child in board.children(state):
            if board.key(child) not in used:
                total += count(child)
        used.remove(board.key(state))
        return total

    return count(board.start)


def has_route(board: Pipes) -> bool:
    used = set()

    def flows(state: Flow) -> bool:
        if board.is_goal(state):
            return True
        used.add(board.key(state))
        for child in board.children(state):
            if board.key(child) not in used and flows(child):
                return True
        used.remove(board.key(state))
        return False

    return flows(board.start)


def can_flow(grid: Rows) -> bool:
    rows, cols, used = len(grid), len(grid[0]), set()

    def flows(row: int, col: int, down: int, across: int) -> bool:
        if (row, col) == (rows - 1, cols):
            return True
        if row < 0 or row >= rows or col < 0 or col >= cols:
            return False
        if grid[row][col] == 0 or (row, col) in used:
            return False
        used.add((row, col))
        turns = [(across, down), (-across, -down)]
        for d, a in [(down, across)] if grid[row][col] >= 5 else turns:
            if flows(row + d, col + a, d, a):
                return True
        used.remove((row, col))
        return False

    return flows(0, 0, 0, 1)


_ROUTES: dict[str, Any] = {
    said.NO_UNMARK: {"used.remove(board.key(state))": "pass"},
    said.NO_MARKS: {"board.key(child) not in used": "True", "remove": "discard"},
    _TILE_TWICE: {"board.key": ""},
}
_FIRST = {"board.children(state)": "board.children(state)[:1]"}

EXERCISES = [
    _exercise(
        "tile_code",
        tile_code,
        lambda: permutations(Inlet, 2),
        mistakes={"the codes are counted from 0. They begin at 1.": {" + 1": ""}},
    ),
    _exercise(
        "pipe_neighbours",
        pipe_neighbours,
        _tiles,
        same="any_order",
        board=_as_pipes,
        mistakes={
            _WRAPS: [{"0 <= ": ""}, {"0 <= r": "r"}, {"0 <= c": "c"}],
            _OFF_BY_ONE: [
                {"< rows": "<= rows"},
                {"< cols": "<= cols"},
                {" < ": " <= "},
                {"0 <= r < rows and 0 <= c < cols and ": ""},
            ],
            "row 0 or column 0 is refused. Both are on the board.": [
                {"0 <= ": "0 < "},
                {"0 <= r": "0 < r"},
                {"0 <= c": "0 < c"},
            ],
            "a bounds test takes the number of rows for the number of columns, or the reverse.": [
                {"c < cols": "c < rows"},
                {"r < rows": "r < cols"},
                {"rows, cols =": "cols, rows ="},
            ],
            "shrubs are counted as pipes. A shrub has the code 0.": {" and grid[r][c] != 0": ""},
            "each tile is given as (col, row).": {"[(r, c) for": "[(c, r) for"},
        },
    ),
    _exercise(
        "count_routes",
        count_routes,
        _boards,
        mistakes={
            **_ROUTES,
            said.FIRST_CHILD: [_FIRST, {"count(child)": "count(child); break"}],
            said.LAST_CHILD: {"total +=": "total ="},
        },
    ),
    _exercise(
        "has_route",
        has_route,
        _boards,
        mistakes={
            **_ROUTES,
            said.FIRST_CHILD: [
                _FIRST,
                {
                    " and flows(child)": "",
                    "  return True\n        used.r": "  return flows(child)\n        used.r",
                },
            ],
        },
    ),
    _exercise(
        "can_flow",
        can_flow,
        lambda: ((grid,) for grid in _grids()),
        board=_as_pipes,
        mistakes={
            _OFF_BY_ONE: [{">= cols": "> cols"}, {">= rows": "> rows"}],
            _WRAPS: [
                {"row < 0 or ": ""},
                {"col < 0 or ": ""},
                {"row < 0 or ": "", "col < 0 or ": ""},
            ],
            said.NO_UNMARK: {"used.remove((row, col))": "pass"},
            "a shrub is treated as a bend. A shrub has the code 0, and no pipe.": {
                "grid[row][col] == 0 or ": ""
            },
        },
    ),
]
