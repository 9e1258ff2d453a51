"""Telling titles, notes and labels from rows. A line that could be a row is kept as one."""

import re
from collections.abc import Sequence, Set

from puzzlelib.formats.text import BLANK, SEPARATOR, cells_of, count_up, filled, is_empty

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_CAPTION = re.compile(r"[^\W\d_]{1,2}\.? ?\d\d?[^\W\d_]?\W?")  # "Q1", "No. 2", "第1关"
_CODE = re.compile(r"[\s\[\](){};,]*|.{1,80}=[\s('\"\\]*|[\s,]*dtype=.*|\s*['\"]{3}\)?\s*")
_CELL_WORD = re.compile(  # a word that stands for a cell, and so makes no title
    r"(?i)\b(?:[xo]+|tree|bush|shrub|bend|straight|wall|nan|none|null"
    r"|(?:start|end|goal)(?! ?[(\d]))\b"
)


class TypicalRow:
    """A row from the middle of the board, against which the lines at its edges are held."""

    def __init__(self, lines: list[str], symbols: str, any_symbol: bool) -> None:
        self.symbols: Set[str] = set(symbols)
        lines = [line for line in lines if not is_empty(line)] or [""]
        lines = [line for line in lines if not self._has_word(line[:99], 3)] or lines
        drawn = [line for line in lines if not re.search(r"\d", line)]
        lines = drawn if 2 * len(drawn) >= len(lines) else lines
        row = lines[len(lines) // 2]
        if any_symbol:
            self.symbols = self.symbols | set(row).union(*lines[2:-2])
        cells = filled(cells_of(row))
        self.packed, self.spread = len(cells) == 1, len(cells_of(row))
        self.width = len(cells[0] if self.packed else cells)

    def matches(self, line: str) -> bool:
        """Whether a line has the length and the symbols of a row."""
        cells = filled(cells_of(line))
        cells = list(cells[0]) if len(cells) == 1 else cells
        return len(cells) == self.width and self.symbols >= set(cells)

    def rules_out(self, line: str) -> bool:
        """Whether a line is surely no row: not even one with a mistake or a note in it."""
        if is_empty(line) or _CODE.fullmatch(line):
            return True
        spread = cells_of(line[:500])
        text = " ".join(filled(spread))
        if all(self.symbols & {char, char.upper()} for char in text.replace(" ", "")):
            return False
        cells = re.findall(r"[^\W\d_]{2,}|\S", text) if self.packed else text.split()
        known = bytes(cell in self.symbols for cell in cells)
        as_long = (
            self.width == len(text if self.packed else cells) or len(spread) == self.spread > 1
        )
        if not self._has_word(text, 2):
            return bool(_CAPTION.fullmatch(text)) and not known[0] and not as_long
        if b"\1" * max(self.width, 2) in known:  # a whole row, with a note beside it
            return False
        few = 2 * sum(known) <= len(cells)
        opens = bool(re.match(r"[\s\"]*[^\W\d_]{2,}\.?[ :]", line))  # as "Board 1" does
        return opens and few if as_long and any(known) else opens or few

    def _has_word(self, text: str, letters: int) -> bool:
        """Whether it has a word with so many letters that are not symbols of the board."""
        words = _LETTERS.findall(text if re.search("[:=]", text) else _CELL_WORD.sub("", text))
        return any(len(set(word) - self.symbols) >= letters for word in words)


def are_names(cells: Sequence[str]) -> bool:
    """Whether cells are plainly names of columns: 0 1 2, or P Q R, or c1 c2 c3."""
    letters = {cell for cell in cells if len(cell) == 1 and cell.isalpha()}
    numbers = [re.sub(r"^\D+", "", cell) for cell in cells]
    return len(cells) > 1 and (len(letters) == len(cells) or count_up(numbers))


def without_labels(top: str, lines: list[str]) -> list[str]:
    """The lines without their row numbers, if they have them and `top` names their columns."""
    lines = [line for line in lines if not is_empty(line)]
    if is_empty(top) or not lines:
        return []
    head, first = cells_of(top), cells_of(lines[0])
    margin = next(at for at, cell in enumerate(first) if cell != BLANK)
    if not SEPARATOR.search(top + lines[0]) and len(head) + 1 == len(first):  # no corner to see
        ends = [[cell.end() for cell in re.finditer(r"\S+", line)] for line in (top, lines[0])]
        aligned = ends[0] == ends[1][1:] and not head[0].isdigit()
        named = aligned or (are_names(head) and not top[0].isdigit())
        named = named and all(len(line.split()) == len(first) for line in lines)
    else:
        corner, *names = head[margin:] or [""]
        worded = corner == BLANK and all(name[:2].isalpha() for name in filled(names) or [""])
        named = worded or (are_names(filled(names)) and (corner == BLANK or corner[1:].isalpha()))
    rows = [cells_of(line)[margin:] or [""] for line in lines] if named else []
    return [",".join(row[1:]) for row in rows] if count_up([row[0] for row in rows]) else []
