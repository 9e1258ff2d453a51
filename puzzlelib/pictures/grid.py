"""Where the cells of a grid go, for every board that is one."""

from collections.abc import Iterable, Iterator, Sequence

from puzzlelib.describe.shapes import Cell
from puzzlelib.language import N_, tr
from puzzlelib.pictures.palette import MUTED
from puzzlelib.pictures.svg import NOTE, SMALL, Box, Hotspot, Picture, Size, moved, stroke, text

_TOP, _DIGIT = 18, 7.7


def window(length: int, centre: int, span: int) -> range:
    """At most `span` places round `centre`. It moves in jumps, so that the eye can follow."""
    stride = max(span // 2, 1)
    first = max(0, min(centre // stride * stride - stride // 2, length - span))
    return range(first, min(first + span, length))


class Grid:
    """Cells as large as `room` allows. If they would be too small, only those round `focus`."""

    def __init__(
        self,
        shape: Cell,
        focus: Sequence[int],
        room: Size,
        sizes: tuple[float, float],  # the least height of a cell, and the most
        *,
        stretch: float = 1,  # a cell's width over its height
        flank: float = 0,  # room to keep free on each side
    ) -> None:
        self.shape, (least, most) = shape, sizes
        self._left, self._right = max(flank, 8 + _DIGIT * len(str(shape[0] - 1))), max(flank, 4)
        across, down = (room.width - self._left - self._right) / stretch, room.height - _TOP - 3
        if shape[0] * least > down or shape[1] * least > across:
            down -= NOTE
        self.rows = window(shape[0], focus[0], max(int(down / least), 1))
        self.cols = window(shape[1], focus[1], max(int(across / least), 1))
        self.size = int(max(min(most, down / len(self.rows), across / len(self.cols)), least))
        self._width = self.size * stretch
        self.area = Box(self._left, _TOP, len(self.cols) * self._width, len(self.rows) * self.size)

    def __iter__(self) -> Iterator[Cell]:
        return ((row, col) for row in self.rows for col in self.cols)

    def __contains__(self, cell: Sequence[int]) -> bool:
        return cell[0] in self.rows and cell[1] in self.cols

    def box(self, cell: Sequence[int]) -> Box:
        x = self._left + (cell[1] - self.cols[0]) * self._width
        return Box(x, _TOP + (cell[0] - self.rows[0]) * self.size, self._width, self.size)

    def centre(self, cell: Sequence[int]) -> tuple[float, float]:
        x, y, width, height = self.box(cell)
        return x + width / 2, y + height / 2

    def put(self, cell: Sequence[int], body: str, drawn_for: float) -> str:
        """Centre on a cell what was drawn round the origin for cells of size `drawn_for`."""
        return moved(body, *self.centre(cell), self.size / drawn_for)

    def dots(self, cells: Iterable[Cell], colour: str, share: float, shape: str = "square") -> str:
        """A mark on each cell, that takes this share of it. As one path, thousands are cheap."""
        course = "".join("M{:g} {:g}h.1".format(*self.centre(cell)) for cell in cells)
        return stroke(course, colour, self.size * share, stroke_linecap=shape)

    def lines(self, rows: Iterable[int], cols: Iterable[int], colour: str, weight: float) -> str:
        """A line above each of these rows, and to the left of each of these columns."""
        x, y, width, height = self.area
        across = (f"M{x:g} {self.box((row, 0)).y:g}h{width:g}" for row in rows)
        down = (f"M{self.box((0, col)).x:g} {y:g}v{height:g}" for col in cols)
        return stroke("".join([*across, *down]), colour, weight)

    def picture(
        self, body: str, alt: str, spots: Sequence[Hotspot] = (), skip: int = -1
    ) -> Picture:
        """`body`, with the rows (except `skip`) and the columns numbered."""
        size = min(max(SMALL, self.size / 4), 18) if max(self.shape) <= 10 else SMALL
        for row in _spaced(self.rows, self.size, SMALL + 2):
            y = self.centre((row, 0))[1] + 4
            body += "" if row == skip else text(self._left - 4, y, str(row), size, MUTED, "end")
        for col in _spaced(self.cols, self._width, _DIGIT * len(str(self.cols[-1])) + 5):
            body += text(self.centre((0, col))[0], _TOP - 4, str(col), size, MUTED, "middle")
        note = ""
        if (len(self.rows), len(self.cols)) != self.shape:
            rows, cols = (f"{each[0]}–{each[-1]}" for each in (self.rows, self.cols))
            said = N_("Showing rows {rows} and columns {cols} of {size}.")
            note = tr(said, rows=rows, cols=cols, size="{}×{}".format(*self.shape))
        width, height = self._left + self.area.width + self._right, _TOP + self.area.height + 3
        return Picture(body, width, height, alt, note, list(spots))


def _spaced(places: range, pitch: float, needed: float) -> list[int]:
    every = next(every for every in (1, 2, 5, 10, 50) if every * pitch >= needed)
    return [place for place in places if place % every == 0]
