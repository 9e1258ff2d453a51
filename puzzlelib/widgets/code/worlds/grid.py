"""A grid, with the present cell, the route and the marks."""

from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.shapes import BLANKS, Cell, Rows, is_atom, is_cell, is_row
from puzzlelib.pictures import palette
from puzzlelib.pictures.shapes.cells import CHANGED, UNDONE, draw_grid, land_of
from puzzlelib.pictures.svg import Picture, Size
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.places import World
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import Values
from puzzlelib.watching.survey import as_grid
from puzzlelib.widgets.code.worlds.world import MARKED, WorldView


class GridView(WorldView):
    def __init__(self, reading: Reading, world: World) -> None:
        super().__init__(reading, world)
        self.title = world.name or ", ".join(world.here)
        self._first = self._rows(next((v for v in self.survey.samples if world.name in v), {})) or [
            []
        ]
        if world.name in self.record.variables(0):
            self._first = self._rows(self._values(0)) or self._first
        self.marks = [
            name for name in self._changing() if any(map(self._marked, self.survey.values(name)))
        ]
        self.marks = sorted(self.marks, key=self._is_path)[:1]
        if self.marks and not (world.walks and self._is_path(self.marks[0])):
            self.key = f"shaded: {self.marks[0]}"
        later = [as_grid(each) or () for each in self.survey.values(world.name)]
        overwritten = {
            old for rows in later for old, _ in changed_cells(self._first, rows).values()
        }
        self._land = land_of(self._first)
        self._blank = [b for b in BLANKS if {b} == overwritten][:1] if not self._land else []
        rows, cols = world.shape
        side = max(21, min(38, 190 // rows))
        self.height, self.width = rows * side + 24, cols * side + 34

    def _is_path(self, name: str) -> bool:
        listed = is_row(self.survey.values(name)[-1]) and not self.survey.keeps_shape(name)
        return listed and not self.survey.only_grows(name)

    def _rows(self, values: Values) -> Rows | None:
        rows, cols = self.world.shape
        return as_grid(values.get(self.world.name)) if self.world.name else [[""] * cols] * rows

    def _marked(self, value: Any) -> dict[Cell, Any]:
        """The cells that a set, a list, a dict or a second grid marks."""
        if (rows := as_grid(value)) and (len(rows), len(rows[0])) == self.world.shape:
            cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
            return {cell: mark for cell, mark in cells.items() if mark not in BLANKS}
        if isinstance(value, set | frozenset | list | dict) and all(map(is_cell, value)):
            marks = value if isinstance(value, dict) else dict.fromkeys(value, True)
            return {cell: mark for cell, mark in marks.items() if not isinstance(mark, set | list)}
        return {}

    def draw(self, place: int, before: int, room: Size) -> Picture | None:
        now, old = self._values(place), self._values(before)
        if not (rows := self._rows(now)):
            return None
        places = self._places(place, Snapshot(self.record.heap, place))
        inside = [
            c for c in places if is_cell(c) and 0 <= c[0] < len(rows) and 0 <= c[1] < len(rows[0])
        ]
        here = places[-1] if inside[-1:] == places[-1:] else None
        fills = dict(self._land)
        if not self._blank:  # The marks are made in the grid itself.
            fills |= dict.fromkeys(changed_cells(self._first, rows), MARKED)
        marked, were = (
            {} if not self.marks else self._marked(v.get(self.marks[0])) for v in (now, old)
        )
        fills |= dict.fromkeys(marked, MARKED)
        fills |= dict.fromkeys(inside if self.world.walks else inside[:-1], palette.PALE_BLUE)
        fills |= dict.fromkeys(were.keys() - marked.keys(), UNDONE)
        fills |= dict.fromkeys(marked.keys() - were.keys(), CHANGED)
        for (r, c), (_, new) in changed_cells(self._rows(old) or rows, rows).items():
            undone = r < len(self._first) and list(self._first[r][c : c + 1]) == [new]
            fills[r, c] = UNDONE if undone else CHANGED
        if not self.world.name:
            shown = {
                cell: mark for cell, mark in marked.items() if mark is not True and is_atom(mark)
            }
            if not self.world.walks:
                shown |= dict.fromkeys(places[:-1], True)
            elif not shown:
                shown = {cell: number for number, cell in enumerate(inside, 1)}
            rows = [[shown.get((r, c), "") for c in range(len(row))] for r, row in enumerate(rows)]
        return draw_grid(
            rows,
            room,
            fills=fills,
            here=here,
            given=self._first if self._blank else None,
            blank=self._blank,
            largest=56,
            route=inside if self.world.walks else (),
        )
