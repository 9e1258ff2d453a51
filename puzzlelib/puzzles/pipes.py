"""A plumber turns pipes until water runs from the top-left tile to the bottom-right one."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from os import PathLike
from typing import Any, Self, TypeAlias

from puzzlelib.formats.pipes import MOST_TILES, Grid, check_grid, read_grid
from puzzlelib.formats.text import read_file
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.pruning import ranks
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.validation import refuse_state, whole_number


class Inlet(IntEnum):
    """The side of a tile by which the water comes in.

    Inlet(value), for a value from 1 to 4, gives LEFT, TOP, RIGHT or BOTTOM.
    """

    LEFT = 1
    TOP = 2
    RIGHT = 3
    BOTTOM = 4

    def __repr__(self) -> str:
        return self.name


Cell: TypeAlias = tuple[int, int]
Flow: TypeAlias = tuple[int, int, Inlet]  # the state: water about to enter (row, col)

LEFT, TOP, RIGHT, BOTTOM = Inlet
TREE = 0
OPENINGS = {
    1: {TOP, RIGHT},
    2: {RIGHT, BOTTOM},
    3: {LEFT, BOTTOM},
    4: {LEFT, TOP},
    5: {LEFT, RIGHT},
    6: {TOP, BOTTOM},
}
OPPOSITE = {LEFT: RIGHT, TOP: BOTTOM, RIGHT: LEFT, BOTTOM: TOP}
STEP = {LEFT: (0, -1), TOP: (-1, 0), RIGHT: (0, 1), BOTTOM: (1, 0)}
_LEAVING = {
    LEFT: (N_("going left"), N_("the water leaves tile {cell} going left")),
    TOP: (N_("going up"), N_("the water leaves tile {cell} going up")),
    RIGHT: (N_("going right"), N_("the water leaves tile {cell} going right")),
    BOTTOM: (N_("going down"), N_("the water leaves tile {cell} going down")),
}
_BEND_EXITS = {LEFT: (BOTTOM, TOP), TOP: (RIGHT, LEFT), RIGHT: (TOP, BOTTOM), BOTTOM: (RIGHT, LEFT)}


def leave(row: int, col: int, side: Inlet) -> Flow:
    """Where water goes when it leaves a tile by `side`."""
    down, across = STEP[side]
    return row + down, col + across, OPPOSITE[side]


class Pipes(ShownAsPicture):
    """A grid of tiles that turn on the spot: 0 a bush, 1 to 4 bends, 5 and 6 straights.

    rows: the codes, as rows of equal length, such as [[5, 3], [0, 1]] or a numpy array.

    >>> board = Pipes.example()
    >>> board.children((0, 1, Inlet.LEFT))
    [(1, 1, TOP)]
    """

    avoid = "path"  # A tile that fails one route may still serve another.

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        self.grid: Grid = check_grid(rows)
        self.rows, self.cols = len(self.grid), len(self.grid[0])
        self.start: Flow = (0, 0, LEFT)
        self.goal: Flow = (self.rows - 1, self.cols, LEFT)

    def is_goal(self, state: Flow) -> bool:
        return state == self.goal

    def key(self, state: Flow) -> Cell:
        """The mark goes on the cell, because a tile can carry the water only once."""
        return state[0], state[1]

    def children(self, state: Flow) -> list[Flow]:
        try:
            onward = (leave(state[0], state[1], side) for side in self._exits(state))
        except (TypeError, ValueError, KeyError):
            self.require_state(state)
            raise
        return [child for child in onward if self.has_pipe(child) or child == self.goal]

    def require_state(self, value: Any) -> None:
        # Any row and column will do, since the water may have run off the board.
        if not (isinstance(value, tuple) and len(value) == 3 and value[2] in list(Inlet)):
            refuse_state(value, tr("A state is (row, col, inlet), such as (0, 0, 1)."))

    def has_pipe(self, state: Flow) -> bool:
        row, col, _ = state
        return 0 <= row < self.rows and 0 <= col < self.cols and self.grid[row][col] != TREE

    def _exits(self, state: Flow) -> tuple[Inlet, ...]:
        row, col, inlet = state
        if not self.has_pipe(state):
            return ()
        return (OPPOSITE[inlet],) if self.grid[row][col] >= 5 else _BEND_EXITS[inlet]

    def describe_move(self, state: Flow, child: Flow) -> str:
        return tr(_LEAVING[OPPOSITE[child[2]]][1], cell=self.key(state))

    def refused_moves(self, state: Flow) -> Iterator[tuple[str, str]]:
        if state == self.start and not self.has_pipe(state):
            yield tr("the water"), tr("meets a bush on the very first tile")
        children = self.children(state)
        for side in self._exits(state):
            if (child := leave(state[0], state[1], side)) not in children:
                yield tr(_LEAVING[side][0]), self.why_not(child)

    def why_not(self, child: Flow) -> str:
        if not (0 <= child[0] < self.rows and 0 <= child[1] < self.cols):
            return tr("runs off the board")
        return tr("cannot lead to the outlet") if self.has_pipe(child) else tr("runs into a bush")

    def route(self, path: Sequence[Flow]) -> list[Cell]:
        """The cells that a solution runs through."""
        return [self.key(state) for state in self._checked(path) if state != self.goal]

    def rotated(self, path: Sequence[Flow]) -> Grid:
        """The grid, with the tiles along `path` turned to fit."""
        if len(set(route := self.route(path))) < len(route):
            raise ValueError(tr("This path uses a tile twice, so no turning of the tiles fits it."))
        grid = [list(row) for row in self.grid]
        for (row, col, inlet), child in pairwise(path):
            grid[row][col] = tile_joining(inlet, OPPOSITE[child[2]])
        return tuple(map(tuple, grid))

    def _checked(self, path: Sequence[Flow]) -> Sequence[Flow]:
        if not isinstance(path, Sequence):
            raise TypeError(
                tr(
                    "This needs a path, such as solve(board).path. "
                    "If that is None, the search found no route to show."
                )
            )
        for state, child in pairwise(path):
            if child not in Pipes.children(self, state):
                said = N_("On this board, water cannot go from {state} to {child}.")
                raise ValueError(tr(said, state=state, child=child))
        return path

    def pruned(self) -> "Pipes":
        """The same board with the same routes, searched with far less work.

        Children that cannot lead to the outlet are dropped, and the nearest is tried first.
        """
        return _PrunedPipes(self.grid)

    @classmethod
    def example(cls) -> Self:
        """Return the classic board, of 5 rows and 4 columns."""
        return cls([[5, 3, 5, 3], [1, 5, 3, 0], [2, 3, 5, 1], [6, 1, 1, 5], [1, 5, 5, 4]])

    @classmethod
    def parse(cls, text: str, *, header: bool | None = None) -> Self:
        """Read a typed board, and return it as Pipes.

        text: the codes, a row to a line, or as an array in Python or C.
        header: whether the first line of numbers is the board's size or its column numbers, and
            no row. It is needed only where that line could be either.

        >>> Pipes.parse("5, 3 \\n 0, 1").grid
        ((5, 3), (0, 1))
        """
        return cls(check_grid(read_grid(text, header)))

    @classmethod
    def read(cls, path: str | PathLike[str], *, header: bool | None = None) -> Self:
        """Read a board from a file, and return it as Pipes.

        path: a UTF-8 text or CSV file.
        header: as for `Pipes.parse`.
        """
        return cls.parse(read_file(path), header=header)

    @classmethod
    def random(
        cls, rows: int, cols: int, *, seed: int | str, trees: float = 0.05, solvable: bool = False
    ) -> Self:
        """Return a random board.

        rows, cols: its size, each from 1 to 1,000.
        seed: a whole number or a string. The same seed gives the same board; 17 and "17" differ.
        trees: each tile's chance to be a bush, from 0 to 1.
        solvable: whether to lay a route, so that the board surely has one.
        """
        rows = whole_number("rows", rows, 1, MOST_TILES)
        cols = whole_number("cols", cols, 1, MOST_TILES)
        if not 0 <= trees <= 1:
            raise ValueError(tr("trees is a chance, from 0 to 1, not {value}.", value=trees))
        # Only random() is promised to give the same numbers in every version of Python.
        roll = random.Random(
            seed if isinstance(seed, str) else whole_number("seed", seed, 0)
        ).random
        grid = [
            [TREE if roll() < trees else 1 + int(roll() * 6) for _ in range(cols)]
            for _ in range(rows)
        ]
        if solvable:  # Lay a wandering route over the random tiles, and leave it turned anyhow.
            for (row, col, inlet), child in pairwise(_random_route(rows, cols, roll)):
                straight = inlet == child[2]
                grid[row][col] = 5 + int(roll() * 2) if straight else 1 + int(roll() * 4)
        return cls(grid)

    def __repr__(self) -> str:
        if self.rows * self.cols > 400:
            return f"<Pipes: {self.rows} rows, {self.cols} columns>"
        return f"Pipes({[list(row) for row in self.grid]})"


def tile_joining(one: Inlet, other: Inlet) -> int:
    return next(code for code, sides in OPENINGS.items() if sides == {one, other})


def _random_route(rows: int, cols: int, roll: Callable[[], float]) -> list[Flow]:
    """Cross the columns one by one, going up or down in each, so that no cell is used twice."""
    route: list[Flow] = [(0, 0, LEFT)]
    for col in range(cols):
        drift = (col + 1) * rows / cols + (roll() - 0.6) * min(rows, 8)
        target = rows - 1 if col == cols - 1 else min(max(int(drift), 0), rows - 1)
        while (row := route[-1][0]) != target:
            route.append(leave(row, col, BOTTOM if row < target else TOP))
        route.append(leave(target, col, RIGHT))
    return route


class _PrunedPipes(Pipes):
    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        super().__init__(rows)
        self._rank = ranks(self.goal, self._parents, self.key)

    def _parents(self, state: Flow) -> list[Flow]:
        row, col, outlet = leave(*state)  # A pipe carries water equally well in both directions.
        return [(row, col, inlet) for inlet in self._exits((row, col, outlet))]

    def children(self, state: Flow) -> list[Flow]:
        hopeful = [child for child in super().children(state) if child in self._rank]
        return sorted(hopeful, key=self._rank.__getitem__)

    def __repr__(self) -> str:
        return super().__repr__() + ".pruned()"
