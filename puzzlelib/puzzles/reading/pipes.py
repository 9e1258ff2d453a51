"""Reading a pipe board from typed text or from rows of numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, TypeAlias

from puzzlelib.puzzles.reading.text import clean_lines
from puzzlelib.words import count, label

Grid: TypeAlias = tuple[tuple[int, ...], ...]
MOST_TILES = 1000
_TOO_BIG = f"A board may have at most {MOST_TILES:,} rows and {MOST_TILES:,} columns."
_CODES: dict[Any, int] = {form: code for code in range(7) for form in (code, str(code))}
_SEPARATOR = re.compile(r"[,;|\t、]")
_WORD = re.compile(r"\b(?!(?:tree|nan|none|null)\b)\w*?(?:[^\W\d_]{2}|[^\W\x00-\u024f])", re.I)
_SIZE = re.compile(r"\s*(\d+)\s*[x×*]\s*(\d+)\s*")


def check_grid(rows: Iterable[Iterable[Any]]) -> Grid:
    """The rows as a tuple of tuples of codes, or an error that names the place at fault."""
    if isinstance(rows, str):
        raise TypeError("Pipes(...) takes rows of numbers. For text, use Pipes.parse(text).")
    table = [_listed(row) for row in _listed(rows)]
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
    if len(listed) > MOST_TILES:
        raise ValueError(_TOO_BIG)
    return listed


def _code(cell: Any, row: int, col: int) -> int:
    try:
        if not isinstance(cell, bool):
            return _CODES[cell] if cell in _CODES else _CODES[float(cell)]
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    place = f"At row {row}, column {col} (counting from 1)"
    if cell is None or (isinstance(cell, str) and not cell):
        raise ValueError(f"{place} there is an empty cell. Write 0 for a tree.")
    raise ValueError(
        f"{place}, {label(cell)} is not a code from 0 to 6. "
        "Use 0 for a tree, 1 to 4 for a bend, and 5 or 6 for a straight."
    )


def read_grid(text: str, header: bool | None) -> list[list[str]]:
    """The cells of a typed board, without its title, size line, brackets or comments."""
    lines, bracketed = _row_lines(clean_lines(text, "5 3\n0 1"))
    while lines and _is_prose(lines[0], lines[1:2]):
        del lines[0]
    while lines and _is_prose(lines[-1], lines[-2:-1]):
        del lines[-1]
    if not lines:
        raise ValueError("The board is empty: the text has no rows of codes from 0 to 6.")
    if size := _SIZE.fullmatch(lines[0]):
        lines[0], header = " ".join(size.groups()), header is not False
    rows = [_cells(line) for line in lines]
    margin = min(next(col for col, cell in enumerate([*row, "end"]) if cell) for row in rows)
    rows = [row[margin:] for row in rows]
    unpacked = [list(row[0]) if len(row) == 1 and row[0].isalnum() else row for row in rows]
    if header is None:
        header = lines[0] not in bracketed and _starts_with_size(rows[0], unpacked[1:], lines[0])
    if not header:
        return unpacked
    _check_size(rows[0], unpacked[1:])
    return unpacked[1:]


def _row_lines(lines: list[str]) -> tuple[list[str], set[str]]:
    """One line for each row, and those of the lines that stood in brackets."""
    text = re.sub(r"/\*.{0,999}?\*/", "", "\n".join(lines), flags=re.S)
    text = re.sub(r"(?m)(?:(?<!\S)#(?= |$)|^#(?=\w)|//).*", "", text)
    text = re.sub(r"(?m)^[^=\n]{1,80}=[ \t]*(?=$|[\[({]|[\w.]+\()", "", text)  # "int a[5][4] ="
    text = re.sub(r"\b[\w.]{0,9}(?:array|Pipes)\(|,\s{0,99}dtype=[\w.]+", "", text)
    rows: list[str] = []
    bracketed: set[str] = set()
    pieces = re.split(r"[\[({]([^\[\](){}a-df-zA-DF-Z]*)[\])}]", text, maxsplit=2 * MOST_TILES)
    if any(re.search(r"[^\W\d_][^\n]{0,99}\Z", piece[-101:]) for piece in pieces[:-1:2]):
        # Brackets after a word, as in "Board (1)", belong to a title.
        first, _, rest = text.strip().partition("\n")
        if rest and _is_prose(first, []):
            return _row_lines(rest.splitlines())
    for index, piece in enumerate(pieces):
        inside = index % 2 == 1
        if inside and len(pieces) > 3:
            piece = piece.replace("\n", " ")  # a long row that was wrapped
        elif not inside and not _WORD.search(piece[:9999]):
            piece = re.sub(r"[\[\](){}]", "", piece)
        if re.search(r"\d[ ,]+\d+ *; *\d+[ ,]+\d", piece) and not re.search(r";\d+,\d+;", piece):
            piece = piece.replace(";", "\n")  # "[5 3; 0 1]"
        found = [
            line for line in piece.split("\n") if re.search(r"[^\s,;|、\"'\[\](){}+=:`-]", line)
        ]
        rows += found
        bracketed.update(found if inside else ())
        if len(rows) > MOST_TILES + 50:
            raise ValueError(_TOO_BIG)
    return rows, bracketed


def _cells(line: str) -> list[str]:
    if len(line) > 30 * MOST_TILES:
        raise ValueError(_TOO_BIG)
    parts = _SEPARATOR.split(re.sub("[\"']", "", line).rstrip(",;|\t、 "))
    return [cell for part in parts for cell in part.split() or [""]]


def _is_prose(line: str, beside: list[str]) -> bool:
    """Tell a title or a row of column names from a row of codes with a slip in it."""
    cells = [cell for cell in _cells(line) if cell]
    numbers = sum(cell.isdigit() for cell in cells)
    as_wide = any(len(_cells(other)) == len(cells) for other in beside)
    if _WORD.search(line):
        mostly_digits = sum(map(str.isdigit, line)) >= sum(map(str.isalpha, line))
        return not (as_wide and (numbers > len(cells) / 2 or (len(cells) == 1 and mostly_digits)))
    names = all(cell[0].isalpha() and len(cell) < 5 for cell in cells)
    return names and len(set(cells)) == len(cells) > 1


def _is_column_numbers(first: list[str]) -> bool:
    return len(first) > 3 and first == [str(col) for col in range(len(first))]


def _starts_with_size(first: list[str], rest: list[list[str]], line: str) -> bool:
    if rest and "," in line and _is_column_numbers(first):
        raise ValueError(
            "The first line may be column numbers or a row of the board. "
            "Pass header=True if it numbers the columns, or header=False if it is a row."
        )
    if not rest or len(first) != 2 or not all(map(str.isdecimal, first)):
        return False
    if len(rest[0]) != 2 or first[0] not in _CODES:
        return len(rest[0]) != 2 or first[1] == "2"
    if first == [str(len(rest)), "2"]:
        raise ValueError(
            f"The first line, '{first[0]} 2', may be the board's size or its first row. "
            "Pass header=True if it is the size, or header=False if it is a row."
        )
    return False


def _check_size(first: list[str], rest: list[list[str]]) -> None:
    if _is_column_numbers(first):
        return
    if not rest or len(first) != 2 or not all(re.fullmatch(r"\d{1,9}", cell) for cell in first):
        raise ValueError(
            "header=True needs a first line with two numbers: the rows and the columns. "
            "If the first line is a row of the board, pass header=False."
        )
    rows, cols = map(int, first)
    mend = "Correct it, or, if that line is row 1 of the board, make it as long as the others."
    if rows != len(rest):
        raise ValueError(f"The size line says {count(rows, 'row')} and {len(rest)} follow. {mend}")
    if all(len(row) != cols for row in rest):
        raise ValueError(
            f"The size line says {count(cols, 'column')} and the rows have {len(rest[0])}. {mend}"
        )
