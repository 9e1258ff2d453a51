"""Walk from a start to a goal between walls."""

from collections.abc import Iterator
from os import PathLike
from typing import Any, Self

from puzzlelib.describe.shapes import Cell
from puzzlelib.formats.maze import WALL, read_maze
from puzzlelib.formats.text import read_file
from puzzlelib.language import N_, tr
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.validation import is_within, refuse_state

_STEPS = {
    (0, 1): (N_("a step right"), N_("going right")),
    (1, 0): (N_("a step down"), N_("going down")),
    (0, -1): (N_("a step left"), N_("going left")),
    (-1, 0): (N_("a step up"), N_("going up")),
}


class Maze(ShownAsPicture):
    """A state is a cell, `(row, col)`. The children come in the order right, down, left, up.

    text, wall, start, goal: the typed maze and how to read it, as for `Maze.parse`.

    >>> maze = Maze.parse("S.#\\n..G")
    >>> maze.start, maze.goal, maze.children((0, 1))
    ((0, 0), (1, 2), [(1, 1), (0, 0)])
    """

    avoid = "seen"  # It does not matter how a cell was reached, so one visit is enough.

    def __init__(
        self,
        text: str,
        *,
        wall: str | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> None:
        self._lines, self.start, self.goal = read_maze(text, wall, start, goal)
        self.rows, self.cols = len(self._lines), len(self._lines[0])

    def is_goal(self, state: Cell) -> bool:
        return state == self.goal

    def children(self, state: Cell) -> list[Cell]:
        try:
            row, col = state
            beside = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
        except (TypeError, ValueError):
            self.require_state(state)
            raise
        return [cell for cell in beside if self.is_floor(cell)]

    def require_state(self, value: Any) -> None:
        if not (isinstance(value, tuple) and is_within(value, (self.rows, self.cols))):
            said = N_("A state is (row, col), from (0, 0) to {last}.")
            refuse_state(value, tr(said, last=(self.rows - 1, self.cols - 1)))

    def is_floor(self, cell: Cell) -> bool:
        """Whether `cell` is inside the maze, and no wall."""
        row, col = cell
        return 0 <= row < self.rows and 0 <= col < self.cols and self._lines[row][col] != WALL

    def describe_move(self, state: Cell, child: Cell) -> str:
        step = child[0] - state[0], child[1] - state[1]
        return tr(_STEPS[step][0]) if step in _STEPS else ""  # A subclass may have other moves.

    def refused_moves(self, state: Cell) -> Iterator[tuple[str, str]]:
        children = list(self.children(state))
        for (down, across), (_, going) in _STEPS.items():
            row, col = state[0] + down, state[1] + across
            if not self.is_floor((row, col)) and (row, col) not in children:
                inside = 0 <= row < self.rows and 0 <= col < self.cols
                yield tr(going), tr("hits a wall") if inside else tr("leaves the maze")

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        wall: str | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """Read a typed maze, and return it as a Maze.

        text: a row to a line, such as "S.#" over "..G". A maze of two symbols with no marked ends
            runs from corner to corner, and the corners show which symbol is floor.
        wall: the symbols that are walls, such as "1". All others are then floor.
        start, goal: the ends as (row, col), counting from 0, in place of marks or corners.

        >>> Maze.parse("0 0 1\\n1 0 0")
        <Maze: 2 rows, 3 columns, from (0, 0) to (1, 2)>
        """
        given: dict[str, Any] = {"wall": wall, "start": start, "goal": goal}
        # A subclass's __init__ may take the text alone.
        return cls(text, **{name: value for name, value in given.items() if value is not None})

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *,
        wall: str | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """Read a maze from a file, and return it as a Maze.

        path: a UTF-8 text or CSV file.
        wall, start, goal: as for `Maze.parse`.
        """
        return cls.parse(read_file(path), wall=wall, start=start, goal=goal)

    def __repr__(self) -> str:
        return f"<Maze: {self.rows} rows, {self.cols} columns, from {self.start} to {self.goal}>"
