"""Finding a maze's rows in typed text, among titles, brackets and lines of numbers."""

import re
from collections.abc import Callable
from itertools import product

from puzzlelib.describe.text import count
from puzzlelib.formats import table
from puzzlelib.formats.text import QUOTES, SEPARATORS, SIZE, inside, is_title

MARKS = "ABSEGP"
NO_CELLS = set(SEPARATORS + QUOTES + " ")
_CODE = re.compile(r"[\s\[\](){};,]*[\[\](){}][\s;,]*|.{1,80}=[\s\[({'\"]*|\s*['\"]{3}\)?\s*")
_ROW_IN_BRACKETS = re.compile(r"(?m)(?:^|(?<=[\[({,]))[ \t]{0,99}+[\[({]([^\[\](){}]{3,}+)[\])}]")
_DECIMALS = re.compile(r"\d(?:\.0{1,30}|[eE]\+00)[\s,;\"]{1,9}\d|\d\.[\s,]{1,9}\d\.")
_POINT = re.compile(r"(?<=\d)(?:\.0*+)?(?:[eE]\+00)?(?=[\s,;\"\]]|$)")  # 1.0 is 1
_NUMBERS = re.compile(r"\s*\d{1,4}(?:[\s,;x×*]+\d{1,4}){0,5}[\s,;]*")


def unwrapped(lines: list[str]) -> list[str]:
    """Put each row of a list of lists, or of a list of strings, on a line of its own."""

    def strings(found: re.Match[str]) -> str:
        rows = table.quoted_rows(found[1])
        return "[\n" + "\n".join(rows) + "\n]" if rows else found[0]

    def row(found: re.Match[str]) -> str:
        return found[0] if re.search("[a-z]{2}", found[1]) else f"\n{' '.join(found[1].split())}\n"

    lines = table.without_row_numbers(table.without_markup(lines))
    text = "\n".join(_POINT.sub("", line) if _DECIMALS.search(line) else line for line in lines)
    if table.INNERMOST.search(text):
        text = re.sub(r"(?<=[\]}\"'])(,?) {1,99}+(?://|# [^\W\d]{2}).*", r"\1", text)  # comments
        if (listed := table.INNERMOST.sub(strings, text)) != text:
            return listed.split("\n")
        listed, rows = _ROW_IN_BRACKETS.subn(row, text)
        if rows > 1 or "[[" in text:
            return [line for line in listed.split("\n") if line.strip(" ,;[]{}")]
    return text.split("\n")


def find_rows(lines: list[str], wall: str) -> tuple[slice, bool]:
    """Where the rows are, and whether they are digits: then lines of numbers are left in."""
    letters = set(MARKS + "XO" + wall.upper())
    letters |= {letter.lower() for letter in letters}
    filled = [line.strip() for line in lines if set(line) - NO_CELLS and not _CODE.fullmatch(line)]
    plain = [line for line in filled if not is_title(line, "", letters, 1)] or filled or [""]
    unsized = plain[1:] if plain[1:] and SIZE.fullmatch(plain[0]) else plain
    unmarked = [line for line in unsized if not set(line) - NO_CELLS <= set(MARKS + MARKS.lower())]
    digits = bool(unmarked) and all(re.search(r"\d", line) for line in unmarked)
    if not digits:
        plain = [line for line in plain if not _NUMBERS.fullmatch(line)] or plain
    symbols = set("#%." + MARKS + wall).union(*plain) - NO_CELLS
    symbols -= set(MARKS.lower()) - set(wall)  # Titles are full of these.
    allowed = symbols | NO_CELLS | set(MARKS.lower())
    model = [cell for cell in table.cells_of(plain[len(plain) // 2]) if cell]
    parted = len(model) > 1 and all(len(cell) == 1 for cell in model)
    width = len(model) if parted else max(map(len, plain))

    def is_margin(line: str) -> bool:
        if not line.strip() or _CODE.fullmatch(line):
            return True
        cells = table.cells_of(line) if parted else list(line.strip())
        if not digits and _NUMBERS.fullmatch(line):
            numbers = re.findall(r"\d+", line)
            one = len(numbers) == 1 and (len(cells) != width and line.strip()[0] != "0")
            return bool(SIZE.fullmatch(line)) or one or 1 < len(numbers) != width
        return not set(line) <= allowed and is_title(line, cells, symbols, width)

    return inside(lines, is_margin), digits


def digit_rows(lines: list[str]) -> tuple[list[str], list[str]]:
    """The rows of a maze of digits, and the lines of numbers that its size shows to be no rows."""
    lines = table.without_labels([line for line in lines if set(line) - NO_CELLS])
    parts = [table.cells_of(line) for line in lines]
    margin = min(next(at for at, cell in enumerate([*row, "end"]) if cell) for row in parts)
    rows = [row[margin:] if len(row) > margin + 1 else list("".join(row)) for row in parts]
    body = _sized(lines, rows)
    require_single(rows[body], lambda cell: len(cell) == 1)
    return ["".join(row) for row in rows[body]], lines[: body.start] + lines[body.stop :]


def require_single(rows: list[list[str]], is_single: Callable[[str], bool]) -> None:
    for number, row in enumerate(rows, 1):
        if not all(map(is_single, set(row))):
            col, cell = next(each for each in enumerate(row, 1) if not is_single(each[1]))
            raise ValueError(
                f"At row {number}, column {col}, the cell {cell[:20]!r} is not one symbol. "
                "Write one symbol in each cell, such as 0 for floor and 1 for a wall."
            )


def _sized(lines: list[str], rows: list[list[str]]) -> slice:
    """A judge's input may have a count of cases, then the size, and the ends above or below."""
    for at, skipped in product(range(min(2, len(lines))), range(3)):
        if not _NUMBERS.fullmatch(lines[at]) or lines[at].lstrip().startswith("0"):
            break
        size = [*map(int, re.findall(r"\d+", lines[at])), 0]
        for height, width in (size[0], size[1] or size[0]), (size[1] or size[0], size[0]):
            body = slice(at + 1 + skipped, at + 1 + skipped + height)
            around = lines[: body.start] + lines[body.stop :]
            fits = len(rows[body]) == height and all(len(row) == width for row in rows[body])
            if fits and max(size) > 1 and len(around) < 6 and all(map(_NUMBERS.fullmatch, around)):
                return body
    declared = SIZE.fullmatch(lines[0])
    if declared and set(declared[1] + declared[2]) - set("".join(lines[1:])) - {"1"}:
        raise wrong_size(lines[0], len(rows) - 1, len(rows[-1]))
    return slice(0, len(lines))


def wrong_size(line: str, rows: int, cols: int) -> ValueError:
    return ValueError(
        f"The size line, {line.strip()!r}, does not fit what follows: {count(rows, 'line')}, "
        f"of which the last has {count(cols, 'cell')}. Correct the size or the rows."
    )
