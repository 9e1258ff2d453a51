"""Reading a pipe board from typed text: finding the rows among titles, labels and brackets."""

import re

from puzzlelib.describe.text import count
from puzzlelib.formats import table
from puzzlelib.formats import text as typed
from puzzlelib.formats.grid import CODES, MOST_TILES

_BRACKET = re.compile(r"[\[\](){}]")
_SHEET_ERROR = r"#N/A|#[A-Z/0]{1,9}[!?]"  # such as #DIV/0!, which is a cell and no comment
_COMMENT = re.compile(rf"(?s:/\*.{{0,999}}?\*/)|//.*|(?<!\S)(?!{_SHEET_ERROR})#{{1,9}} ?[^\W\d].*")
_ASSIGNMENT = re.compile(
    r"(?m)^[^=:\n]{1,80}(?:=[ \t]*$|[=:][ \t]*(?:new \w{1,9}[\[\] ]{2,9})?(?=[\[({]|[\w.]{1,20}\())"
)
_ROW_NUMBER = re.compile(r"(?i)^\s*+(?:row ?\d+[.:]?|\d+[.:])\s++(?=[\"']?\d[^.]*$)")
_CONSTRUCTOR = re.compile(r"\b[\w.]{0,9}(?:array|Pipes)\(|,\s{0,99}dtype=[\w.]+")


def read_grid(text: str, header: bool | None) -> list[list[str]]:
    """The cells of a typed board, without its title, size line, brackets or comments."""
    lines, bracketed = _row_lines(table.without_markup(typed.clean_lines(text, "5 3\n0 1")))
    lines = _rows_only(lines)
    if (size := typed.SIZE.fullmatch(lines[0])) and re.search("[x×*y]", lines[0]):
        lines[0], header = " ".join(size.groups()), header is not False
    rows = [_cells(line) for line in lines]
    margin = min(next(col for col, cell in enumerate([*row, "end"]) if cell) for row in rows)
    rows = [row[margin:] for row in rows]
    unpacked = [list(row[0]) if len(row) == 1 and row[0].isalnum() else row for row in rows]
    if len(rows) == 1 and (declared := re.search(r"\[\d{1,4}\]\[([1-9]\d{0,3})\]\s*=", text)):
        width = int(declared[1])  # int a[2][2] = {5, 3, 0, 1}
        return [rows[0][start : start + width] for start in range(0, len(rows[0]), width)]
    if header is None:
        header = lines[0] not in bracketed and _has_header(rows[0], unpacked[1:], lines[0])
    if header:
        _check_header(rows[0], unpacked[1:])
    return unpacked[1:] if header else unpacked


def _row_lines(lines: list[str]) -> tuple[list[str], set[str]]:
    """One line for each row, and those of the lines that stood in brackets."""
    lines = [line for line in lines if line.strip()]
    typed.require_size("board", len(lines) // 50, MOST_TILES)  # with room for comments
    text = _CONSTRUCTOR.sub("", _ASSIGNMENT.sub("", _COMMENT.sub("", "\n".join(lines))))
    text = "\n".join(  # The brackets in "Board (1)" hold no row.
        _BRACKET.sub(" ", line) if typed.WORD.match(line.lstrip()) else line
        for line in text.split("\n")
    )
    pieces = table.INNERMOST.split(text, maxsplit=2 * MOST_TILES)
    rows: list[str] = []
    bracketed: set[str] = set()
    for index, piece in enumerate(pieces):
        inside = index % 2 == 1
        if inside and (quoted := table.quoted_rows(piece)):
            piece = "\n".join(quoted)
        elif inside and len(pieces) > 3:
            piece = piece.replace("\n", " ")  # a long row that was wrapped
        if re.search(r"\d[ ,]\d *; *\d[ ,]+\d|\d, \d *;.*\d", piece[:9999]):
            piece = piece.replace(";", "\n")  # "[5 3; 0 1]"
        piece = re.sub(r"(?m)^( {0,9}\d{1,4})\)(?= )", r"\1.", piece)  # a row label, "1) 5 3"
        found = _BRACKET.sub("", piece).split("\n")
        found = [line for line in found if re.search(r"[^\s,;|、\"'+=:`-]", line)]
        rows += found
        bracketed.update(found if inside else ())
        typed.require_size("board", len(rows) - 50, MOST_TILES)  # with room for titles
    return rows, bracketed


def _cells(line: str) -> list[str]:
    typed.require_size("board", len(line) // 30, MOST_TILES)
    return table.cells_of(line)


def _rows_only(lines: list[str]) -> list[str]:
    """Drop titles, column names and row numbers."""
    bare = [_ROW_NUMBER.sub("", line) for line in lines]
    plain = (line for line in reversed(bare) if not typed.WORD.search(line))
    model = [cell for cell in _cells(next(plain, "")) if cell]
    body = typed.inside(bare, lambda line: _is_prose(line, model))
    if not bare[body]:
        raise ValueError("The board is empty: the text has no rows of codes from 0 to 6.")
    for top in body.start, max(body.start - 1, 0):  # Column names may have passed for a title.
        if (rows := table.without_labels(lines[top : body.stop])) != lines[top : body.stop]:
            return rows
    return bare[body]


def _is_prose(line: str, model: list[str]) -> bool:
    cells = [cell for cell in _cells(line) if cell]
    if len(cells) > 1 and table.are_names(cells):
        return True
    if len(model) == 1 and len(model[0]) > 1:  # rows such as "5353"
        cells, model = [each for cell in cells for each in _unpacked(cell)], list(model[0])
    return typed.is_title(line, cells, set("0123456"), len(model))


def _unpacked(cell: str) -> list[str]:
    return list(cell) if cell.isalnum() and not cell.isalpha() else [cell]


def _has_header(first: list[str], rest: list[list[str]], line: str) -> bool:
    if rest and re.search(r",\S", line) and len(first) > 2 and table.count_up(first, "0"):
        raise ValueError(
            "The first line may be column numbers or a row of the board. "
            "Pass header=True if it numbers the columns, or header=False if it is a row."
        )
    if not rest or len(first) != 2 or not all(map(str.isdecimal, first)):
        return False
    if len(rest[0]) != 2 or first[0] not in CODES:
        return len(rest[0]) != 2 or first[1] == "2"
    if first == [str(len(rest)), "2"]:
        raise ValueError(
            f"The first line, '{first[0]} 2', may be the board's size or its first row. "
            "Pass header=True if it is the size, or header=False if it is a row."
        )
    return False


def _check_header(first: list[str], rest: list[list[str]]) -> None:
    if len(first) > 2 and table.count_up(first, "0"):  # column numbers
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
