"""Exercises on the plumber's boards."""

import random
from collections.abc import Callable, Iterator
from itertools import permutations, product
from types import SimpleNamespace
from typing import Any

from puzzlelib.exercises.graphs import all_paths
from puzzlelib.exercises.judge import Case, Exercise, Run, differs_in_any_order
from puzzlelib.exercises.topics.paths import EARLY_RETURN, NO_MARKS, NO_UNMARK
from puzzlelib.puzzles.pipes import STEP, TREE, Inlet, Pipes, tile_joining
from puzzlelib.search.depth_first import solutions

_WRAPS = "a negative index wraps round the board: grid[-1] is the last row, not an error."
_OFF_BY_ONE = "a bounds test is missing or off by one. An index must be less than the length."


def _boards() -> Iterator[Pipes]:
    """Every board of up to four tiles; then larger ones, rich in bends, where routes cross."""
    for rows, cols in (1, 1), (1, 2), (2, 1), (2, 2):
        for codes in product((5, 1, 0), repeat=rows * cols):
            yield Pipes([codes[row * cols : (row + 1) * cols] for row in range(rows)])
    yield Pipes([[1, 1, 1], [1, 1, 5], [0, 1, 1]])
    yield Pipes([[1, 1, 1], [1, 5, 1], [0, 1, 5]])
    yield Pipes([[6, 1, 0], [1, 3, 3], [2, 5, 5]])  # A tile with no children must be unmarked too.
    chooser = random.Random(1)
    for rows, cols in (2, 3), (3, 2), (3, 3), (3, 4), (4, 4):
        for _ in range(25):
            yield Pipes(
                [chooser.choices(range(7), (1, 2, 2, 2, 2, 1, 1), k=cols) for _ in range(rows)]
            )
    yield Pipes.example()


def _lists(board: Pipes) -> list[list[int]]:
    return [list(row) for row in board.grid]


def _neighbour_cases() -> Iterator[Case]:
    for board in list(_boards())[::3]:
        for row, col in product(range(board.rows), range(board.cols)):
            beside = [(row + down, col + across) for down, across in STEP.values()]
            pipes = [cell for cell in beside if board.has_pipe((*cell, Inlet.LEFT))]
            yield Case((_lists(board), row, col), pipes, board, board.start)


def _guess_neighbours(run: Run) -> str | None:
    if run.error:
        return _OFF_BY_ONE if isinstance(run.error, IndexError) else None
    if any(min(cell) < 0 for cell in run.got):
        return _WRAPS
    if any(run.args[0][row][col] == TREE for row, col in run.got):
        return "trees are counted as pipes. A tree has the code 0."
    return "rows and columns are mixed up, or the bounds test is too strict. Row 0 is on the board."


def _route_cases(argument: Callable[[Pipes], Any], answer: Callable[[int], Any]) -> Iterator[Case]:
    return (Case((argument(board),), answer(len(all_paths(board))), board) for board in _boards())


def _guess_routes(run: Run) -> str | None:
    board = run.case.puzzle
    assert isinstance(board, Pipes)
    if isinstance(run.error, RecursionError | TimeoutError):
        return NO_MARKS
    if run.error or run.got is None:
        return _OFF_BY_ONE if isinstance(run.error, IndexError) else None
    if run.got < run.case.expected:
        if len(list(solutions(board, avoid="seen"))) < run.case.expected:
            return NO_UNMARK
        if board.rows * board.cols <= 2:
            return "a bounds test or the goal test is too strict. The last column is on the board."
        return f"the recursive result is dropped, or {EARLY_RETURN}"
    keyless = SimpleNamespace(start=board.start, children=board.children, is_goal=board.is_goal)
    if len(all_paths(keyless)) > run.case.expected:
        return (
            "water uses one tile twice. Mark the tile, (row, col), and not the whole state, "
            "and keep the mark for as long as the route uses the tile."
        )
    felled = Pipes([[code or 1 for code in row] for row in board.grid])
    if len(all_paths(felled)) > run.case.expected:
        return "a tree is treated as a bend. A tree has the code 0, and no pipe."
    return f"{_WRAPS} Or else the water may leave the board elsewhere than at the outlet."


EXERCISES = {
    "tile_code": Exercise(
        lambda: (Case(sides, tile_joining(*sides)) for sides in permutations(Inlet, 2)),
        lambda run: (
            "the codes are counted from 0, or only one order of the sides is handled, "
            "or the sides are taken for strings."
        ),
    ),
    "pipe_neighbours": Exercise(_neighbour_cases, _guess_neighbours, differs_in_any_order),
    "count_routes": Exercise(lambda: _route_cases(lambda board: board, int), _guess_routes),
    "has_route": Exercise(lambda: _route_cases(lambda board: board, bool), _guess_routes),
    "can_flow": Exercise(lambda: _route_cases(_lists, bool), _guess_routes),
}
