"""The one way in which the tools reach a puzzle's drawing."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.shapes import BLANKS, Rows, is_cell, ragged_rows_of
from puzzlelib.describe.text import brief, compact, label
from puzzlelib.language import N_, tr, trn
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.shapes.cards import draw_svg, draw_text
from puzzlelib.pictures.shapes.cells import CHANGED, UNDONE, draw_grid, draw_members
from puzzlelib.pictures.svg import Picture, Size, captioned
from puzzlelib.search.puzzle import State
from puzzlelib.trace.naming import Namer

Captioned = list[tuple[Picture, str]]
PAGE, HALF_PAGE = Size(876, 560), Size(430, 480)


@dataclass(frozen=True)
class Scene:
    path: Sequence[State]  # from the start to the current state; never empty
    marked: Callable[[State], bool] = lambda mark: False
    queued: Collection[State] = ()
    refused: Sequence[State] = ()  # a child that has just been skipped
    undone: Sequence[State] = ()  # a child that has just been popped
    hinted: Sequence[Any] = ()
    turned: Mapping[Any, Any] = field(default_factory=dict)  # the pieces that a player has changed
    fresh: int = 0  # how many of the last moves have just been made, and so are seen to move
    alone: bool = False  # whether it is shown for itself, and not as a moment of a search


class Board:
    """The board of any puzzle: its own `picture`, or else its state, drawn by its shape.

    A built-in puzzle has a subclass, which names the class that it `draws`.
    """

    draws: ClassVar[type]
    shows_path = False  # whether the last state's picture shows the whole way to it
    key = queue_key = ""  # how the board shows marks, and marks with a queue, if it does
    on_path = ""  # in the puzzle's own words, why a {mark} on the path rules out the child {name}
    stuck = N_("it has no children")

    def __init__(self, puzzle: Any) -> None:
        self.puzzle = puzzle

    @cached_property
    def namer(self) -> Namer:
        return Namer(self.puzzle)

    def draw(self, scene: Scene, room: Size) -> Picture:
        """A picture that fits in `room`, so that its text needs no scaling."""
        state, before = scene.path[-1], (scene.undone or scene.path[-2:])[0]
        if (rows := self._rows(state)) is not None:
            return self._draw_grid(rows, before, scene, room)
        if isinstance(drawing := self._own_picture(state), str):
            is_svg = drawing.lstrip().startswith("<svg")
            return (
                draw_svg(drawing, room, label(state, 200)) if is_svg else draw_text(drawing, room)
            )
        if isinstance(state, frozenset) and isinstance(before, frozenset):
            return draw_members(state, self._members, room, before)
        shaped = draw_value(state, room, before) if self.puzzle else None
        return shaped or draw_text(
            state if isinstance(state, str) and state else brief(state), room
        )

    def sum_up(self, path: Sequence[State]) -> Captioned:
        """A path in a picture or two; or in none, if it is better shown move by move."""
        if self.shows_path:
            return [(self.draw(Scene(path, alone=True), PAGE), "")]
        if (rows := self._rows(path[0])) is None:
            return []
        most = 5 if self._only_fills else 23 if sum(map(len, rows)) < 50 else 11
        if len(path) - 1 <= most:
            return []
        before, after = (self.draw(Scene([path[end]], alone=True), HALF_PAGE) for end in (0, -1))
        return [
            (before, tr("before")),
            (after, trn("after {n} move", "after {n:,} moves", len(path) - 1)),
        ]

    def _own_picture(self, state: State) -> str | Rows | None:
        if not callable(hook := getattr(self.puzzle, "picture", None)):
            return None
        drawing = hook(state)
        if isinstance(drawing, str):
            return drawing
        listed = drawing
        if isinstance(drawing, list | tuple):  # As a tuple, a row of two would pass for a cell.
            listed = [list(row) if isinstance(row, tuple | str) else row for row in drawing]
        if not (rows := ragged_rows_of(listed)):
            said = N_(
                "picture(state) returned {value}. Make it return a string, or a list of "
                "rows of cells."
            )
            raise TypeError(tr(said, value=brief(drawing)))
        return rows

    def _rows(self, state: State) -> Rows | None:
        if (drawing := self._own_picture(state)) is not None:
            return None if isinstance(drawing, str) else drawing
        with suppress(LookupError, TypeError):  # A state unlike those sampled is drawn as it is.
            return self.namer.grid.rows(state) if self.namer.grid else None
        return None

    def _draw_grid(self, rows: Rows, before: State, scene: Scene, room: Size) -> Picture:
        changed = changed_cells(self._rows(before) or rows, rows)
        fills = dict.fromkeys(changed, UNDONE if scene.undone else CHANGED)
        own = hasattr(self.puzzle, "picture")
        rest = self.namer.grid.rest(scene.path[-1]) if self.namer.grid and not own else {}
        here = next(filter(is_cell, rest.values()), None)
        named = [
            f"{key}={compact(value)}" if isinstance(key, str) else f"state[{key}]={compact(value)}"
            for key, value in rest.items()
        ]
        grid = draw_grid(
            rows,
            room._replace(height=room.height - 20) if named else room,
            fills=fills,
            here=here,
            given=self._rows(self.puzzle.start) if self._only_fills else None,
            blank=self._blank,
            largest=40 if scene.alone else 64,
        )
        return captioned(grid, "  ".join(named), room.width)

    @cached_property
    def _members(self) -> set[Any]:
        """What the puzzle's sets have been seen to hold, if that is little enough to lay out."""
        states = (state for move in self.namer.moves for state in move)
        met = {item for state in states if isinstance(state, frozenset) for item in state}
        return met if len(met) <= 40 else set()

    @cached_property
    def _changes(self) -> list[list[tuple[Any, Any]]]:
        """For each of a few moves, what its cells held before and after."""
        grids = ([self._rows(state) or () for state in move] for move in self.namer.moves)
        return [list(changed_cells(*pair).values()) for pair in grids]

    @cached_property
    def _blank(self) -> list[Any]:
        """The value that stands for an empty cell, if every move of the puzzle involves one."""
        values = [[value for pair in move for value in pair] for move in self._changes]
        always = [blank for blank in BLANKS if all(blank in move for move in values)]
        return always[:1] if len({value for move in values for value in move}) > 2 else []

    @cached_property
    def _only_fills(self) -> bool:
        return all(old in self._blank for move in self._changes for old, _ in move)
