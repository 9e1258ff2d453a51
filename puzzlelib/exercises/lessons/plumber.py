"""Lesson 5: the plumber."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.text import brief
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import Rows, any_graphs, digit_rows, every_grid
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.lessons.depth_first_search import PATH_MISTAKES, path_fault
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.pipes import BOTTOM, LEFT, RIGHT, TOP, Cell, Flow, Inlet, Pipes
from puzzlelib.search.depth_first import solve
from puzzlelib.search.puzzle import Puzzle, State

lesson = common.Lesson(5)
OFF_BY_ONE = N_("A bounds test is missing or off by one. An index must be less than the length.")
BUSH = N_("A bush is taken for a pipe. A bush has the code 0.")
# Few random boards tell a mistake in the marks from right code. These do.
_TELLING = "111 115 011", "111 151 015", "610 133 255", "1111 1511 1111", "2123 4432 1445 1623 1455"


@cache
def pipe_grids() -> list[Rows]:
    """Every board of up to four tiles; then larger ones, rich in bends, where routes cross."""
    tiny = list(every_grid((5, 1, 0), [(1, 1), (1, 2), (2, 1), (2, 2)]))
    grids = list(map(digit_rows, _TELLING))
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
    # This route has (1, 10) and (11, 0), which a glued mark cannot tell apart.
    down = [[6] + [0] * 10 for _ in range(9)]
    grids.append([[5] * 10 + [3], [2] + [5] * 9 + [4], *down, [1] + [5] * 10])
    return tiny + sorted(grids, key=lambda grid: len(grid) * len(grid[0]))


def boards() -> Iterator[tuple[Pipes]]:
    return ((Pipes(grid),) for grid in pipe_grids())


def as_pipes(grid: Rows, *_: Any) -> tuple[Pipes, None]:
    return Pipes(grid), None


def tile_code(side: Inlet, other: Inlet) -> int:
    bends = [{TOP, RIGHT}, {RIGHT, BOTTOM}, {LEFT, BOTTOM}, {LEFT, TOP}]
    joins = bends + [{LEFT, RIGHT}, {TOP, BOTTOM}]
    return joins.index({side, other}) + 1


mistakes = lesson.add(tile_code, lambda: permutations(Inlet, 2))
mistakes[N_("The codes are counted from 0. They begin at 1.")] = {" + 1": ""}


def pipe_neighbours(grid: Rows, row: int, col: int) -> list[Cell]:
    rows, cols = len(grid), len(grid[0])
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols and grid[r][c] != 0]


def _tiles() -> Iterator[tuple[Rows, int, int]]:
    for grid in [*pipe_grids()[::7], *pipe_grids()[-3:-1]]:
        yield from ((grid, *cell) for cell in product(range(len(grid)), range(len(grid[0]))))


mistakes = lesson.add(pipe_neighbours, _tiles, same="any_order", board=as_pipes)
mistakes[common.WRAPS] = [{"0 <= ": ""}, {"0 <= r": "r"}, {"0 <= c": "c"}]
mistakes[OFF_BY_ONE] = [
    {"< rows": "<= rows"},
    {"< cols": "<= cols"},
    {" < ": " <= "},
    {"0 <= r < rows and 0 <= c < cols and ": ""},
]
mistakes[N_("Row 0 or column 0 is refused. Both are on the board.")] = [
    {"0 <= ": "0 < "},
    {"0 <= r": "0 < r"},
    {"0 <= c": "0 < c"},
]
mistakes[N_("A bounds test mixes up the number of rows and the number of columns.")] = [
    {"c < cols": "c < rows"},
    {"r < rows": "r < cols"},
    {"rows, cols =": "cols, rows ="},
]
mistakes[BUSH] = {" and grid[r][c] != 0": ""}


def count_routes(board: Pipes) -> int:
    used = set()

    def count(state: Flow) -> int:
        if board.is_goal(state):
            return 1
        used.add(board.key(state))
        total = sum(count(child) for child in board.children(state) if board.key(child) not in used)
        used.remove(board.key(state))
        return total

    return count(board.start)


_TILE_TWICE = N_(
    "Water may use one tile twice. Mark the tile, (row, col), and not the whole state, "
    "and keep the mark for as long as the route uses the tile."
)
ROUTE_MISTAKES: dict[str, Any] = {
    common.NO_UNMARK: {"used.remove(board.key(state))": "pass"},
    common.NO_MARKS: {"board.key(child) not in used": "True", "remove": "discard"},
    _TILE_TWICE: {"board.key": ""},
}
ONLY_FIRST = {"board.children(state)": "board.children(state)[:1]"}
mistakes = lesson.add(count_routes, boards)
mistakes |= ROUTE_MISTAKES
mistakes[common.FIRST_CHILD] = [ONLY_FIRST, {"sum(": "next((", "in used)": "in used), 0)"}]
mistakes[common.LAST_ONLY] = {"sum(": "[0, *(", "in used)": "in used)][-1]"}


def all_paths(puzzle: Puzzle) -> list[list[State]]:
    found, path = [], []

    def visit(state: State) -> None:
        path.append(state)
        if puzzle.is_goal(state):
            found.append(list(path))
        else:
            for child in puzzle.children(state):
                if child not in path:
                    visit(child)
        path.pop()

    visit(puzzle.start)
    return found


def _is_every_path(run: Run) -> bool | str:
    if not is_collection(run.got):
        return tr("The answer is a list of paths, and an empty list when there are none.")
    for path in run.got:
        if fault := path_fault(path, *run.given):
            return fault
    got = {tuple(path) for path in run.got}
    if missing := [path for path in run.expected if tuple(path) not in got]:
        return tr("{item} is missing from the result.", item=brief(missing[0]))
    if any(len(set(path)) < len(path) for path in got):
        return tr("A path repeats a state.")
    # A path that goes on through one goal to another is allowed, but not required.
    return len(got) == len(run.got) or tr("A path is listed twice.")


MARKS_STAY = {
    "    def ": "    seen = {puzzle.start}\n    def ",
    "child not in path": "child not in seen and not seen.add(child)",
}
mistakes = lesson.add(all_paths, any_graphs, same=_is_every_path)
mistakes |= PATH_MISTAKES
mistakes[common.FIRST_CHILD] = [common.ONLY_FIRST, {"t(child)": "t(child); break"}]
mistakes[common.NO_MARKS] = {"child not in path": "True"}
mistakes[common.NO_UNMARK] = [
    MARKS_STAY,
    MARKS_STAY | {"not seen.add(child)": "(puzzle.is_goal(child) or not seen.add(child))"},
]
mistakes[common.RUN_TOGETHER] = {"found.append": "found.extend"}
