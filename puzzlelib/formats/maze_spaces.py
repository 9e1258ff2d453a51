"""Telling a maze's floor from the spaces that only indent its rows or part its cells."""

import re
import textwrap
from itertools import takewhile

from puzzlelib.formats.maze_rows import MARKS, NO_CELLS, require_single
from puzzlelib.formats.text import separated

_NO_FLOOR = dict.fromkeys(map(ord, [*"#TFD", *MARKS, *MARKS.lower(), *NO_CELLS]))


def floor_is_written(lines: list[str]) -> bool:
    """Whether floor has a symbol of its own. A single dot may be the goal."""
    return len("".join(lines).translate(_NO_FLOOR)) > 1


def cells_only(text: list[str], body: slice) -> list[str]:
    """Drop separators, indentation and blank lines, but keep every space that is floor."""
    lines = text[body]
    filled = [line for line in lines if line.strip()]
    tabs = filled[0].count("\t")
    tabbed = all(line.count("\t") == tabs > 0 for line in filled)
    indented = all(line.startswith("\t") and "\t" not in line.strip() for line in filled)
    trailing = all("\t" not in line.rstrip() for line in filled)
    if (tabbed and not indented and not trailing) or all(
        len(separated(line.strip())) > 1 for line in filled
    ):
        bare = [line.replace(" ", "") for line in text]
        above, below = _rows_beside(bare, body, "\t" * tabs if tabbed else None)
        return _sheet_rows([line for line in above + lines + below if line.strip(" ")])
    lines = [line.strip().rstrip(",").strip("'\"") if '"' in line else line for line in lines]
    rest = textwrap.dedent("\n".join(lines[1:])).split("\n")
    if all(line.startswith("   ") for line in lines[1:]) and len(lines[0]) == len(rest[0]):
        lines[1:] = rest  # a """string that begins on the line of its quotes
    filled = [line for line in lines if line.strip()]
    trimmed = [line.rstrip() for line in textwrap.dedent("\n".join(filled)).split("\n")]
    written = floor_is_written(lines)
    if step := _spacing(trimmed, written):
        return [line[::step] for line in trimmed]
    if written:
        return trimmed
    solid_top = " " not in trimmed[0] and trimmed[0].count("#") > len(trimmed[0]) / 2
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
    above, below = _rows_beside(text, body, " " * max(map(len, lines)))
    return above + lines + below


def _sheet_rows(lines: list[str]) -> list[str]:
    """Rows with separators. An empty cell is floor, unless it is the sheet around the maze."""
    if all(line.lstrip()[:1] == line[-1:] == "|" for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
    cells = [separated(line) for line in lines]
    require_single(cells, lambda cell: len(cell) < 2 or not cell.translate(_NO_FLOOR).strip("."))
    rows = ["".join(cell or " " for cell in row) for row in cells]
    filled = [row for row in rows if row.strip()]
    margin = min(len(row) - len(row.lstrip()) for row in filled)
    core = [row[margin:].rstrip() for row in filled]
    if len(set(map(len, core))) > 1 or any(row[0] == " " for row in core):
        return rows
    written = floor_is_written(core) and not any(" " in row for row in core)
    edges = core[0], core[-1]
    walled = all(re.fullmatch(r"#++(?:\w#++)?", edge) for edge in edges) and len(core) > 2
    return core if written or walled else rows


def _rows_beside(text: list[str], body: slice, floor: str | None) -> tuple[list[str], list[str]]:
    """The rows of bare floor just above and just below the rest, which look like blank lines."""
    above = takewhile(lambda line: line == floor, reversed(text[: body.start]))
    return list(above), list(takewhile(lambda line: line == floor, text[body.stop :]))


def _spacing(rows: list[str], written: bool) -> int | None:
    """How far apart the cells stand, if spaces part them."""
    for step in 4, 3, 2:
        if any(row[gap::step].strip() for row in rows for gap in range(1, step)):
            continue
        top, bottom = rows[0][::step], rows[-1][::step]
        if written and (step == 2 or not any(" " in row[::step] for row in rows)):
            return step
        solid = len(rows) > 2 and len(top) == len(bottom) > 2 and " " not in top + bottom
        if solid or re.fullmatch("#{3,}", top):
            return step
        if step < 4 and len(rows) > 2 and len("".join(rows).replace(" ", "")) > 9 and rows[0][1:]:
            raise ValueError(
                "The maze has a space after every symbol, and these may be floor or may only "
                "part the cells. Write the floor as dots."
            )
    return None
