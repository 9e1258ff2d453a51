"""The one reader of pipe boards and mazes, from text to rows of cells.

It finds the lines that hold the board, by their markup or by passing over titles and notes. Then
it takes off labels and lines of numbers, splits the rest into cells, and checks any size line.
"""

import re
from collections import Counter
from collections.abc import Callable

from puzzlelib.describe.text import shorten
from puzzlelib.formats.cells import Rows, split_rows
from puzzlelib.formats.markup import Block, find_array, find_latex, find_markdown, undecorated
from puzzlelib.formats.text import cells_of, count_up, filled, is_empty
from puzzlelib.formats.titles import TypicalRow, are_names, without_labels
from puzzlelib.language import N_, tr

_NUMBERS = re.compile(r"[\s,;\"]*+\d{1,4}+(?:(?:[\s,;\"x×*]|by)++\d{1,4}+){0,5}[\s,;\"]*")
_ASK_HEADER = N_(
    "The first line, {line!r}, may be a row, or may give the board's size or its column numbers. "
    "Delete it if it is no row. For pipes, you can pass header=True, or header=False for a row."
)


def read_table(
    lines: list[str], symbols: str, most: int, *, maze: bool = False, header: bool | None = None
) -> tuple[Rows, list[str]]:
    """The board's rows, and the lines around it other than its size.

    symbols: those that are sure to be cells. In a maze, others may be too, and so may blanks.
    """
    require_size(len(lines) // 5, most)  # with room for blank lines and titles
    lines = undecorated(lines)
    text = "\n".join(lines)
    array = None if "\\begin{" in text else find_array(text)
    marked = array or find_latex(text) or find_markdown(lines)
    block = marked or Block([], lines, [])
    require_size(max(map(len, block.lines), default=0) // 30, most)  # and for separators
    row = TypicalRow(block.lines, symbols, maze)
    block = marked or _peel(block, row.rules_out)
    if block.lines and not array:
        block = _without_heading(block, row, maze, header)
    if block.lines and not marked and header is not False:
        block = _without_numbers(block, TypicalRow(block.lines, symbols, maze), header)
    if all(map(is_empty, block.lines)):
        raise ValueError(tr("The board is empty: the text has no rows."))
    if len(block.lines) == 1 and " / " in block.lines[0]:
        raise ValueError(tr("A / may part two rows here. Put each row on a line of its own."))
    rows = split_rows(Block([], block.lines, []) if marked else block, blank_floor=maze)
    require_size(max(len(rows), *map(len, rows)), most)
    return rows, _checked_notes(block, rows, row, maze)


def require_size(size: int, most: int) -> None:
    if size > most:
        raise ValueError(tr("This board may have at most {n:,} rows and {n:,} columns.", n=most))


def require_even(rows: Rows) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            said = N_(
                "Row {n} has a length of {length}, not {width}. "
                "Make all rows the same length, and delete any line that is not a row."
            )
            raise ValueError(tr(said, n=number, length=len(row), width=width))


def _peel(block: Block, is_outside: Callable[[str], bool]) -> Block:
    """Move lines out at the top and the bottom. None is ever taken from within the board."""
    lines = block.lines
    top = next((at for at, line in enumerate(lines) if not is_outside(line)), len(lines))
    end = next((at for at in range(len(lines), top, -1) if not is_outside(lines[at - 1])), top)
    return Block(block.above + lines[:top], lines[top:end], lines[end:] + block.below)


def _without_heading(block: Block, row: TypicalRow, maze: bool, header: bool | None) -> Block:
    """Drop the names of the columns, and any row numbers that go with them."""
    above, (top, *rest), below, ruled = block
    if rows := without_labels(top, rest):
        return Block(above, rows, below)
    if above and (rows := without_labels(above[-1], block.lines)):  # They passed for a title.
        return Block(above[:-1], rows, below)
    names = filled(cells_of(top))
    if all(map(is_empty, rest)):
        return block
    if are_names(names) and count_up(names):
        if header is None and (len(names) == 2 if ruled else top.startswith("0,1,2")):
            raise ValueError(tr(_ASK_HEADER, line=shorten(top.strip(), 60)))
        heading = header is not False if ruled else bool(header) and len(names) > 2
    else:
        lettered = are_names(names) and len(set(names) - row.symbols) > maze
        heading = (lettered and (ruled or not maze)) or (
            row.rules_out(top) and (ruled or bool(names))
        )
    return Block(above, rest if heading else block.lines, below)


def _without_numbers(block: Block, row: TypicalRow, header: bool | None) -> Block:
    """Move out a size line, and the count of cases or the ends that a judge's input has."""
    top, *rest = block.lines
    height = sum(not is_empty(line) for line in rest)
    if len(_numbers(top)) == 2 and height and header:
        return Block([*block.above, top], rest, block.below)
    if _numbers(top) == [height, 2] and row.matches(top):
        raise ValueError(tr(_ASK_HEADER, line=top.strip()))
    if top.rstrip()[-1:] in ",;" and height not in _numbers(top) and _numbers(top)[1:]:
        return block  # a row whose last cell is empty
    inner = _peel(
        block, lambda line: is_empty(line) or bool(_numbers(line) and not row.matches(line))
    )
    sized = any(0 < len(_numbers(line)) < 3 for line in inner.above)
    return inner if inner.lines and (sized or not re.search(r"\d", inner.lines[0])) else block


def _numbers(line: str) -> list[int]:
    """The numbers on a line that holds a few, and nothing else."""
    return list(map(int, re.findall(r"\d+", line))) if _NUMBERS.fullmatch(line) else []


def _checked_notes(block: Block, rows: Rows, row: TypicalRow, maze: bool) -> list[str]:
    """Hold the board to its size line, and refuse a line outside it that may be a row."""
    notes = block.above + block.below
    height, width = len(rows), max(map(len, rows))
    size = next((line for line in block.above if len(_numbers(line)) == 2), None)
    if size:
        if _numbers(size) != [height, width] and not (maze and _numbers(size) == [width, height]):
            said = N_(
                "The size line, {line!r}, does not fit the board, which is {rows} by "
                "{cols}. Correct it, or, if that line is a row, make it as long as the others."
            )
            raise ValueError(tr(said, line=size.strip(), rows=height, cols=width))
        notes.remove(size)
    for line in notes:
        counts = line in block.above and _numbers(line) in ([1], [height])
        if not (row.rules_out(line) or (maze and _numbers(line) and (size or counts))):
            said = N_(
                "The line {line!r} may be a row, but it is not like the "
                "others. Correct it, or delete it."
            )
            raise ValueError(tr(said, line=shorten(line.strip(), 60)))
    return notes
