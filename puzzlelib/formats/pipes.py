"""A pipe board's codes, from typed text or from rows of numbers."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, TypeAlias

from puzzlelib.describe.text import label
from puzzlelib.formats.cells import Rows
from puzzlelib.formats.table import read_table, require_even, require_size
from puzzlelib.formats.text import clean_lines, place
from puzzlelib.language import N_, tr

Grid: TypeAlias = tuple[tuple[int, ...], ...]
MOST_TILES = 1000
_CODES: dict[Any, int] = {form: code for code in range(7) for form in (code, str(code))}
# A spreadsheet's #N/A or #DIV/0! is a cell. A ruled line holds no code, so it is no row.
_COMMENT = re.compile(
    r"(?ms:/\*.{0,999}?\*/|^[ +|]*[-=]{3}[ +=-]*$)|//.*"
    r"|(?<!\S)(?!#N/A|#[A-Z/0]{1,9}[!?])#{1,9} ?[^\W\d].*"
)


def read_grid(text: str, header: bool | None) -> Rows:
    lines = _COMMENT.sub("", "\n".join(clean_lines(text, "5 3\n0 1"))).split("\n")
    return read_table(lines, "0123456", MOST_TILES, header=header)[0]


def check_grid(rows: Iterable[Iterable[Any]]) -> Grid:
    """The rows as a tuple of tuples of codes, or an error that names the place at fault."""
    if isinstance(rows, str):
        raise TypeError(tr("Pipes(...) takes rows of numbers. For text, use Pipes.parse(text)."))
    table = [
        _listed(row.split() if isinstance(row, str) and " " in row else row)
        for row in _listed(rows)
    ]
    if not any(table):
        raise ValueError(tr("The board is empty. Give it rows of codes, such as [[5, 3], [0, 1]]."))
    grid = tuple(
        tuple(_code(cell, number, col) for col, cell in enumerate(row))
        for number, row in enumerate(table)
    )
    require_even(table)
    return grid


def _listed(items: Any) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, Set | Mapping):
        said = N_("A board is a list of rows, such as [[5, 3], [0, 1]]; got {value}.")
        raise TypeError(tr(said, value=label(items)))
    listed = list(islice(items, MOST_TILES + 1))
    require_size(len(listed), MOST_TILES)
    return listed


def _code(cell: Any, row: int, col: int) -> int:
    try:
        if not isinstance(cell, bool):
            return _CODES[cell] if cell in _CODES else _CODES[float(cell)]
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    said = N_(
        "At {place} (counting from 1), {value} is not a code from 0 to 6. "
        "Use 0 for a bush, 1 to 4 for a bend, and 5 or 6 for a straight."
    )
    if cell is None or (isinstance(cell, str) and not cell.strip()):
        said = N_("At {place} (counting from 1) there is an empty cell. Write 0 for a bush.")
    raise ValueError(tr(said, place=place(row, col), value=label(cell)))
