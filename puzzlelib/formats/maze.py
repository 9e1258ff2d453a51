"""Reading a maze from the text formats that courses commonly hand out."""

import re
import textwrap
from itertools import takewhile
from typing import TypeAlias

from puzzlelib.formats.text import SIZE, clean_lines, inside, is_title, require_size, separated

Cell: TypeAlias = tuple[int, int]
WALL = "#"
MOST_CELLS = 2000
_FOREIGN = re.compile(r"[^#%. ABSEGPabsegp]")
_ENDS = "Mark the start and the goal as A and B, S and E, S and G, or P and a single dot."


def read_maze(text: str) -> tuple[list[str], Cell, Cell]:
    """The maze's lines, all of one length, then its start and its goal."""
    lines = clean_lines(text, "S.#\n..G")
    require_size("maze", max(len(lines), *map(len, lines)) // 5, MOST_CELLS)  # room for separators
    width = max((len(line.strip()) for line in lines if not _FOREIGN.search(line)), default=0)
    body = inside(lines, lambda line: not line.strip() or _is_prose(line.strip(), width))
    if not lines[body]:
        raise ValueError(f"The text has no maze in it. Use # for a wall. {_ENDS}")
    dotted = sum(line.count(".") for line in lines[body]) > 1
    lines = _cells_only(lines, body, dotted)
    width = max(map(len, lines))
    require_size("maze", max(width, len(lines)), MOST_CELLS)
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
    padding = WALL if dotted and not any(" " in line for line in lines) else " "
    return [line.ljust(width, padding) for line in lines], start, goal


def _is_prose(line: str, width: int) -> bool:
    strange = _FOREIGN.search("".join(separated(line)))
    return bool(SIZE.fullmatch(line) or (strange and is_title(line, line, set("#%."), width)))


def _cells_only(text: list[str], body: slice, dotted: bool) -> list[str]:
    """Drop separators, indentation and blank lines, but keep every space that is floor."""
    lines = text[body]
    rest = textwrap.dedent("\n".join(lines[1:])).split("\n")
    if all(line.startswith("   ") for line in lines[1:]) and len(lines[0]) == len(rest[0]):
        lines[1:] = rest  # a """string that begins on the line of its quotes
    filled = [line for line in lines if line.strip()]
    if all(len(separated(line.strip())) > 1 for line in filled):
        return ["".join(cell or " " for cell in separated(line)) for line in lines if line]
    trimmed = [line.rstrip() for line in textwrap.dedent("\n".join(filled)).split("\n")]
    spaced = all(not line[1::2].strip() for line in trimmed)
    if spaced and (dotted or re.fullmatch("[#%]( [#%]){2,}", trimmed[0])):
        return [line[::2] for line in trimmed]
    if dotted:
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
    above = len(list(takewhile(open_row.__eq__, reversed(text[: body.start]))))
    below = len(list(takewhile(open_row.__eq__, text[body.stop :])))
    return [open_row] * above + lines + [open_row] * below


def _the_one(lines: list[str], name: str, symbols: str) -> Cell:
    found = (re.finditer(symbols, line) for line in lines)
    cells = ((row, match.start()) for row, matches in enumerate(found) for match in matches)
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
