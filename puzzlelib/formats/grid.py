"""Checking a pipe board's rows of codes, wherever they came from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, TypeAlias

from puzzlelib.describe.text import count, label
from puzzlelib.formats.text import require_size

Grid: TypeAlias = tuple[tuple[int, ...], ...]
MOST_TILES = 1000
CODES: dict[Any, int] = {form: code for code in range(7) for form in (code, str(code))}


def check_grid(rows: Iterable[Iterable[Any]]) -> Grid:
    """The rows as a tuple of tuples of codes, or an error that names the place at fault."""
    if isinstance(rows, str):
        raise TypeError("Pipes(...) takes rows of numbers. For text, use Pipes.parse(text).")
    table = [
        _listed(row.split() if isinstance(row, str) and " " in row else row)
        for row in _listed(rows)
    ]
    if not any(table):
        raise ValueError("The board is empty. Give it rows of codes, such as [[5, 3], [0, 1]].")
    width = Counter(map(len, table)).most_common(1)[0][0]
    grid = []
    for number, row in enumerate(table, 1):
        grid.append(tuple(_code(cell, number, col) for col, cell in enumerate(row, 1)))
        if len(row) != width:
            raise ValueError(
                f"The board's row {number} is {'short' if len(row) < width else 'long'}: it has "
                f"{count(len(row), 'tile')}, not {width}. Make all rows the same length."
            )
    return tuple(grid)


def _listed(items: Any) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, Set | Mapping):
        raise TypeError(f"A board is a list of rows, such as [[5, 3], [0, 1]]; got {label(items)}.")
    listed = list(islice(items, MOST_TILES + 1))
    require_size("board", len(listed), MOST_TILES)
    return listed


def _code(cell: Any, row: int, col: int) -> int:
    try:
        if not isinstance(cell, bool):
            return CODES[cell] if cell in CODES else CODES[float(cell)]
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    place = f"At row {row}, column {col} (counting from 1)"
    if cell is None or (isinstance(cell, str) and not cell):
        raise ValueError(f"{place} there is an empty cell. Write 0 for a shrub.")
    raise ValueError(
        f"{place}, {label(cell)} is not a code from 0 to 6. "
        "Use 0 for a shrub, 1 to 4 for a bend, and 5 or 6 for a straight."
    )
