"""Reading a maze from the text formats that courses commonly hand out."""

import re
import textwrap
from itertools import takewhile
from typing import TypeAlias

from puzzlelib.formats.text import clean_lines

Cell: TypeAlias = tuple[int, int]
WALL = "#"
MOST_CELLS = 2000
_FOREIGN = re.compile(r"[^#%. ABSEGPabsegp]")
_ENDS = "Mark the start and the goal as A and B, S and E, S and G, or P and a single dot."


def read_maze(text: str) -> tuple[list[str], Cell, Cell]:
    """The maze's lines, all of one length, then its start and its goal."""
    lines = clean_lines(text, "S.#\n..G")
    if max(len(lines), max(map(len, lines))) > 5 * MOST_CELLS:  # with room for separators
        raise _too_big()
    filled = [index for index, line in enumerate(lines) if line.strip() and not _is_prose(line)]
    if not filled:
        raise ValueError(f"The text has no maze in it. Use # for a wall. {_ENDS}")
    lines = _cells_only(lines, filled[0], filled[-1])
    width = max(map(len, lines))
    if max(width, len(lines)) > MOST_CELLS:
        raise _too_big()
    for row, line in enumerate(lines):
        if foreign := _FOREIGN.search(line):
            raise ValueError(
                f"At {_place((row, foreign.start()))}, {foreign.group()!r} is not a maze symbol. "
                f"Use # or % for a wall, and a space or a dot for floor. {_ENDS}"
            )
    lines = [line.upper().replace("%", WALL) for line in lines]
    start = _the_one(lines, "start", "[ASP]")
    by_dot = lines[start[0]][start[1]] == "P" and any("." in line for line in lines)
    goal = _the_one(lines, "goal", r"[BEG.]" if by_dot else "[BEG]")
    # Editors trim spaces from the end of a line, but never dots.
    padding = WALL if _is_dotted(lines) and not any(" " in line for line in lines) else " "
    return [line.ljust(width, padding) for line in lines], start, goal


def _too_big() -> ValueError:
    return ValueError(f"A maze may have at most {MOST_CELLS:,} rows and {MOST_CELLS:,} columns.")


def _is_prose(line: str) -> bool:
    if re.fullmatch(r"\s*[1-9]\d{0,3}[ ,x]+[1-9]\d{0,3}\s*", line):  # a size line
        return True
    strange = [each for each in _FOREIGN.findall(line[:500]) if each.isalnum()]
    wordy = len(set(strange)) >= 2 and any(map(str.isalpha, strange))
    return wordy and len(strange) > sum(map(line.count, "#%."))


def _is_dotted(lines: list[str]) -> bool:
    return sum(line.count(".") for line in lines) > 1


def _cells_only(text: list[str], top: int, bottom: int) -> list[str]:
    """Drop separators, indentation and blank lines, but keep every space that is floor."""
    lines = text[top : bottom + 1]
    rest = textwrap.dedent("\n".join(lines[1:])).split("\n")
    if all(line.startswith("   ") for line in lines[1:]) and len(lines[0]) == len(rest[0]):
        lines[1:] = rest  # a """string that begins on the line of its quotes
    filled = [line for line in lines if line.strip()]
    if all(re.search(r"[,;\t]", line.strip()) for line in filled):
        rows = [re.split(r"[,;\t]", line.replace('"', "")) for line in lines if line]
        return ["".join(cell.strip() or " " for cell in row) for row in rows]
    trimmed = [line.rstrip() for line in textwrap.dedent("\n".join(filled)).split("\n")]
    spaced = all(not line[1::2].strip() for line in trimmed)
    if spaced and (_is_dotted(lines) or re.fullmatch("[#%]( [#%]){2,}", trimmed[0])):
        return [line[::2] for line in trimmed]
    if _is_dotted(lines):
        return trimmed
    solid_top = " " not in trimmed[0] and sum(map(trimmed[0].count, "#%")) > len(trimmed[0]) / 2
    if solid_top and (len(filled) == len(lines) or all(line[0] != " " for line in trimmed)):
        return trimmed
    if len(lines) > 3 and not any(lines[1::2]):  # double-spaced
        return lines[::2]
    if "" in lines:
        raise ValueError(
            f"The maze's row {lines.index('') + 1} is blank, and may be floor or a stray line. "
            "Delete it, or write the floor as dots."
        )
    if text[0] == "" and all(line.startswith("  ") for line in lines):  # in a """string"""
        return textwrap.dedent("\n".join(lines)).split("\n")
    open_row = " " * max(map(len, lines))
    above = len(list(takewhile(open_row.__eq__, reversed(text[:top]))))
    below = len(list(takewhile(open_row.__eq__, text[bottom + 1 :])))
    return [open_row] * above + lines + [open_row] * below


def _the_one(lines: list[str], name: str, symbols: str) -> Cell:
    cells = (
        (row, match.start())
        for row, line in enumerate(lines)
        for match in re.finditer(symbols, line)
    )
    first, second = next(cells, None), next(cells, None)
    if first is None:
        raise ValueError(f"The maze has no {name}. {_ENDS}")
    if second is not None:
        raise ValueError(
            f"The maze has more than one {name}: at {_place(first)} and at {_place(second)}. "
            f"Keep one. {_ENDS}"
        )
    return first


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
