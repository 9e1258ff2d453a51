"""Plain data in cells: a grid, a row, and a record's fields."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import replace
from itertools import pairwise
from math import dist
from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.grids import OFF_BOARD
from puzzlelib.describe.shapes import BLANKS, Cell, Rows
from puzzlelib.describe.text import columns, compact, in_order, shorten, titled
from puzzlelib.language import commas, tr, trn
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.grid import Grid
from puzzlelib.pictures.svg import LETTER, NOTE, SMALL, TEXT, Box, Picture, Size

CHANGED, UNDONE = palette.YELLOW, palette.PALE_RED
_EMPTY = ("", " ", "_", "·")
_LONGEST_CELL, _MOST_JUMPS = 9, 3  # More jumps than that would hide the cells.


def draw_grid(
    rows: Rows,
    room: Size,
    *,
    fills: Mapping[Cell, str] | None = None,
    here: Cell | None = None,
    given: Rows | None = None,
    blank: Collection[Any] = (),
    largest: float = 56,
    route: Sequence[Cell] = (),
) -> Picture:
    """A grid, or rows of unequal length.

    `fills` colours some cells, and `here` is framed. What differs from `given` is written in
    blue, and the values in `blank` are left out. A line joins the cells of `route`.
    """
    fills, shape = fills or {}, (len(rows), max(1, *map(len, rows)))
    focus = here or next(iter(fills), (0, 0))
    near = [value for row in rows[max(focus[0] - 20, 0) :][:40] for value in row[:100]]
    sudoku = shape == (9, 9) and _is_sudoku(near)
    blank = [*blank, *BLANKS] if sudoku else [*blank, "."]
    blank += [False] if {*map(type, near)} == {bool} else []
    if " " in near and "." in near:  # They must mean different things, so only one can be blank.
        blank = [value for value in blank if value != "."]
    letters = max((columns(_written(value, blank)) for value in near), default=1)
    stretch = max(1, (letters * SMALL * LETTER + 6) / 21)
    grid = Grid(shape, focus, room, (17 if letters < 2 else 21, largest), stretch=stretch)
    size = max(SMALL, min(grid.size * 0.56, (grid.size * stretch - 6) / (max(letters, 1) * LETTER)))
    outside = [OFF_BOARD, " "] if near[:1] == [" "] and "." in near else [OFF_BOARD]
    added = changed_cells(given or (), rows)
    ground, marks = [], []
    for cell in grid:
        row, col = cell
        if col >= len(rows[row]) or (value := rows[row][col]) in outside:
            continue
        (x, y), words = grid.centre(cell), _written(value, blank)
        fill = fills.get(cell, palette.WALL if words == "#" else palette.PAPER)
        ground.append(svg.rect(grid.box(cell), fill, palette.GREY, stroke_width=0.6))
        new = cell in added
        ink = palette.BLUE if new and fill == palette.PAPER else palette.INK
        if words == "●":
            marks.append(svg.circle(x, y, grid.size * 0.27, palette.MUTED))
        elif fill != palette.WALL:
            bold = sudoku and given is not None and not new
            marks.append(svg.text(x, y + size * 0.36, words, size, ink, "middle", True, bold))
    empty = {cell for cell in route if not _written(rows[cell[0]][cell[1]], blank)}
    moves = [pair for pair in pairwise(route) if pair[0] != pair[1]]
    moves = [pair for pair in moves[:-_MOST_JUMPS] if dist(*pair) < 2] + moves[-_MOST_JUMPS:]
    ground += [_link(grid, *pair, empty) for pair in moves]
    if sudoku:
        thirds = ([at for at in places if at % 3 == 0] for places in (grid.rows, grid.cols))
        marks.append(grid.lines(next(thirds), next(thirds), palette.INK, 2))
        marks.append(svg.rect(grid.area, "none", palette.INK, stroke_width=2))
    if here is not None and here in grid:
        marks.append(
            svg.rect(grid.box(here).inset(1, 1, 1), "none", palette.BLUE, 2, stroke_width=3)
        )
    lines = (" ".join(_written(value, blank) or "." for value in row[:20]) for row in rows[:20])
    cells = " / ".join(lines).replace(OFF_BOARD, " ")
    alt = tr("A grid of {rows}×{cols}: {cells}", rows=shape[0], cols=shape[1], cells=cells)
    return grid.picture("".join(ground + marks), shorten(alt, 300))


def land_of(rows: Rows) -> dict[Cell, str]:
    """A fill for each 1 in a grid of 0 and 1, so that its regions stand out."""
    if {*map(compact, {value for row in rows for value in row})} != {"0", "1"}:
        return {}
    cells = ((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in (1, "1"))
    return dict.fromkeys(cells, palette.SAND)


def _link(grid: Grid, source: Cell, target: Cell, empty: Collection[Cell]) -> str:
    """It stops short of a cell's own text. A jump is drawn more lightly than a step."""
    if source not in grid or target not in grid:
        return ""
    start, end = complex(*grid.centre(source)), complex(*grid.centre(target))
    clear = (end - start) / abs(end - start) * grid.size * 0.3
    ends = start if source in empty else start + clear, end if target in empty else end - clear
    width = 2.5 if dist(source, target) < 2 else 1.5
    return svg.stroke(
        svg.polyline((at.real, at.imag) for at in ends), palette.BLUE, width, stroke_linecap="round"
    )


def _written(value: Any, blank: Collection[Any]) -> str:
    if value is None or value in _EMPTY or value in blank:
        return ""
    if isinstance(value, bool):
        return "✕●"[value]
    return "·" if value == "." else compact(value, _LONGEST_CELL)


def _is_sudoku(values: list[Any]) -> bool:
    written = {_written(value, BLANKS) for value in values} - {""}
    return len(written) > 3 and written <= set("123456789")


def draw_row(
    items: Sequence[Any],
    room: Size,
    fills: Mapping[int, str] | None = None,
    largest: float = 20,
    noted: bool = True,
    absent: Collection[int] = (),
) -> Picture:
    """Items in a row of cells, which goes on in further lines. If it is too long, its end.

    `largest` limits the size of its text. Unless `noted`, no room is kept for its note.
    The items at the places in `absent` are only outlined.
    """
    first = max(len(items) - 400, 0)
    words = [
        compact(item, min(24, int(room.width / (SMALL * LETTER)) - 2))
        for item in list(items)[first:]
    ]
    title = trn("A row of {n} item", "A row of {n:,} items", len(items))
    alt = shorten(titled(title, commas(words)), 300)
    if not words:
        return Picture(svg.text(30, 21, tr("empty"), TEXT, palette.MUTED, "middle"), 60, 32, alt)
    for size in (each for each in (20, 16, TEXT, SMALL) if each <= largest):
        height = size * 2
        width = max(max(svg.mono_width(each, size) for each in words) + size * 0.8, height)
        abreast = max(min(int((room.width - 2) / width), len(words)), 1)
        lines = -(-len(words) // abreast)
        if lines * (height + 4) <= room.height and (lines == 1 or size <= 16):
            break
    else:
        lines = max(int((room.height - NOTE * noted) / (height + 4)), 1)
        first, words = max(len(items) - lines * abreast, first), words[-lines * abreast :]
    parts = []
    for index, written in enumerate(words):
        line, place = divmod(index, abreast)
        box = Box(1 + place * width, 1 + line * (height + 4), width, height)
        fill = (fills or {}).get(first + index, palette.PAPER)
        x, y = box.x + width / 2, box.y + size * 1.36
        if first + index in absent:
            parts.append(svg.rect(box, fill, palette.RULE, stroke_dasharray="3 3"))
            parts.append(svg.text(x, y - 2, written, SMALL, palette.GREY, "middle", mono=True))
        else:
            parts.append(svg.rect(box, fill, palette.GREY))
            parts.append(
                svg.text(x, y, written, size, anchor="middle", mono=True, bold=bool(absent))
            )
    note = (
        tr("Showing the last {shown:,} of {n:,}.", shown=len(words), n=len(items)) if first else ""
    )
    return Picture("".join(parts), abreast * width + 2, lines * (height + 4) - 2, alt, note)


def draw_members(members: Set[Any], known: Set[Any], room: Size, before: Set[Any]) -> Picture:
    """A set, among the items that it might hold, so that each keeps its place."""
    items = in_order({*members, *known})
    fills = {at: CHANGED for at, item in enumerate(items) if (item in members) != (item in before)}
    absent = {at for at, item in enumerate(items) if item not in members}
    title = trn("A set of {n} item", "A set of {n:,} items", len(members))
    alt = shorten(titled(title, compact(members, 300)), 300)
    return replace(draw_row(items, room, fills, absent=absent), alt=alt)


def draw_fields(fields: Mapping[Any, Any], room: Size, changed: Collection[Any] = ()) -> Picture:
    """A line for each field: its name, and its value."""
    size = max(SMALL, min(18, room.height / len(fields) / 1.7, room.width / 13))
    pitch, most = size * 1.7, int(room.height / (size * 1.7) + 0.01)
    shown = list(fields.items())[: most if len(fields) <= most else max(most - 2, 1)]
    names = [compact(name, 14) for name, _ in shown]
    left = max(svg.mono_width(name, size) for name in names) + 14
    letters = max(int((room.width - left - 16) / (size * LETTER)), 6)
    values = [compact(value, letters) for _, value in shown]
    right = max(svg.mono_width(value, size) for value in [*values, "False"]) + 14
    parts = []
    for index, (key, _) in enumerate(shown):
        y, fill = 1 + index * pitch, CHANGED if key in changed else palette.PAPER
        parts += [
            svg.rect(Box(1, y, left, pitch), palette.PANEL, palette.RULE),
            svg.rect(Box(1 + left, y, right, pitch), fill, palette.RULE),
            svg.text(left - 6, y + size * 1.2, names[index], size, palette.MUTED, "end", mono=True),
            svg.text(left + 8, y + size * 1.2, values[index], size, mono=True),
        ]
    alt = ", ".join(f"{name}={value}" for name, value in zip(names, values, strict=True))
    note = ""
    if len(shown) < len(fields):
        note = tr("Showing {shown} of {n:,} fields.", shown=len(shown), n=len(fields))
    return Picture("".join(parts), left + right + 2, len(shown) * pitch + 2, alt, note)
