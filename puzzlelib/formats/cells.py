"""From a board's lines to its cells. The hard part is a maze, where a blank may be floor."""

import re
from collections.abc import Sequence
from itertools import takewhile
from textwrap import dedent
from typing import TypeAlias

from puzzlelib.formats.markup import Block
from puzzlelib.formats.text import BLANK, QUOTES, SEPARATOR, SEPARATORS, cells_of, is_empty
from puzzlelib.language import N_, tr

Rows: TypeAlias = Sequence[Sequence[str]]
MARKS = "ABSEGPabsegp"
SOLID = re.compile(r"[#%*+Xx■⬛🧱\u2500-\u2590\u2593]")  # with box lines and blocks


def split_rows(block: Block, blank_floor: bool) -> Rows:
    text = "\n".join(block.lines)
    if blank_floor and "+" in text and "-" in text and not re.search("[,;\t]", text):
        return _drawn(block, written=False)  # Its bars are walls.
    written = not blank_floor or _floor_is_written(text)
    cores = [line.strip(SEPARATORS + " ") for line in block.lines if not is_empty(line)]
    packed = max(map(len, cores)) > 1 and not any(map(SEPARATOR.search, cores))  # in one column
    if SEPARATOR.search(text) and not packed:
        return _sheet(block, written)
    if not blank_floor:
        rows = map(cells_of, cores)
        return [row[0] if len(row) == 1 and row[0].isalnum() else row for row in rows]
    lines = [line.strip(SEPARATORS) for line in block.lines]
    lines = [line.strip().strip('"') if '"' in line else line for line in lines]
    return _drawn(block._replace(lines=lines), written)


def _floor_is_written(text: str) -> bool:
    """Whether floor has a symbol of its own. A single dot beside a P is the goal."""
    if text.count(".") == 1 and "P" in text.upper():
        text = text.replace(".", "")
    terrain = set(text) - set(MARKS + "TFDtfd" + SEPARATORS + QUOTES + " \n")
    floors = set(".0") if set(text) & set(MARKS) else set(SOLID.sub("", "".join(terrain)))
    return len(terrain) > 1 or bool(terrain & floors)


def _beside(block: Block, floor: str) -> list[str]:
    """The lines, with the rows of bare floor just above and below, which look like empty lines."""
    above = takewhile(re.compile(floor).fullmatch, reversed(block.above))
    return [*above, *block.lines, *takewhile(re.compile(floor).fullmatch, block.below)]


def _sheet(block: Block, written: bool) -> Rows:
    """Empty rows and outer columns are no floor if floor has a symbol or a wall runs round."""
    lines = [line for line in _beside(block, f"[{SEPARATORS}{QUOTES} ]+") if line.strip(" ")]
    if all(re.fullmatch(r" *\|.*\| *", line) for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
    rows = [cells_of(line) for line in lines]
    used = [row for row in rows if row.count(BLANK) < len(row)]
    left = min(next(at for at, cell in enumerate(row) if cell != BLANK) for row in used)
    right = max(next(at for at in range(len(row), 0, -1) if row[at - 1] != BLANK) for row in used)
    core = [row[left:right] for row in used]
    return core if written or _is_walled(core) else rows


def _is_walled(rows: Rows) -> bool:
    """Whether no floor lies on the edge."""
    edge = [*rows[0], *rows[-1], *(cell for row in rows for cell in (*row[:1], *row[-1:]))]
    return min(len(rows), *map(len, rows)) > 2 and BLANK not in edge


def _drawn(block: Block, written: bool) -> Rows:
    """Drop indentation, blank lines and spaces between cells, but keep each space that is floor."""
    lines = list(block.lines)
    rest = dedent("\n".join(lines[1:])).split("\n")
    if all(line.startswith("    ") for line in lines[1:]) and len(lines[0]) == len(rest[0]):
        lines[1:] = rest  # a """string that begins on the line of its quotes
    bare = " " * max(map(len, lines))  # a row of floor, unless floor has a symbol
    whole = lines if written else _beside(block._replace(lines=lines), bare)
    used = [line.rstrip() for line in whole if line.strip() or (line == bare and not written)]
    trimmed = dedent("\n".join(used)).split("\n")
    if len(bare) > 1 and (step := _spacing(trimmed, written)):
        return [line[::step] for line in trimmed]
    spaced = sum(bool(re.fullmatch(r" *\S(?: +\S)+", line)) for line in trimmed)
    if written and 2 * spaced >= len(trimmed) and "###" not in trimmed[0]:  # but not evenly
        return [cells_of(line) for line in trimmed]
    if written or _is_walled(trimmed):
        return trimmed
    indent = len(max(used, key=len)) - len(max(trimmed, key=len))
    solid_top = re.fullmatch("[#%]{3,}", trimmed[0]) and len(trimmed[0]) == max(map(len, trimmed))
    if solid_top and all(line[:1].strip() for line in trimmed):
        return [line[indent:] for line in lines if line.strip()]
    if len(lines) > 3 and not any(lines[1::2]):  # double-spaced
        return lines[::2]
    if "" in lines:
        said = N_(
            "The maze's row {n} is blank, and may be floor or an extra line. "
            "Delete it, or write the floor as dots."
        )
        raise ValueError(tr(said, n=lines.index("") + 1))
    if block.above[:1] == [""] and all(line.startswith("  ") for line in lines):  # a """string"""
        return [line[indent:] for line in whole]
    return whole


def _spacing(rows: list[str], written: bool) -> int | None:
    """How far apart the cells stand, if spaces part them."""
    parted = False
    for step in 4, 3, 2:
        if not any(row[gap::step].strip() for row in rows for gap in range(1, step)):
            top, bottom = rows[0][::step], rows[-1][::step]
            full = len(rows) > 2 and len(top) == len(bottom) > 2 and " " not in top + bottom
            solid = re.fullmatch("[#%]{3,}", top) and len(rows[0]) == max(map(len, rows))
            if written or full or solid:
                return step
            parted = True
    if parted:
        raise ValueError(
            tr(
                "The maze has a space after every symbol, and these may be floor or may only "
                "part the cells. Write the floor as dots."
            )
        )
    return None
