"""Reading a maze: which symbols are walls, and where its ends are."""

import re
from collections import Counter
from typing import Any, TypeAlias

from puzzlelib.describe.text import brief, count, shorten
from puzzlelib.formats.maze_rows import (
    MARKS,
    NO_CELLS,
    digit_rows,
    find_rows,
    unwrapped,
    wrong_size,
)
from puzzlelib.formats.maze_spaces import cells_only, floor_is_written
from puzzlelib.formats.table import without_labels
from puzzlelib.formats.text import SIZE, clean_lines, plain, require_size
from puzzlelib.search.validation import whole_number

Cell: TypeAlias = tuple[int, int]
WALL = "#"
MOST_CELLS = 2000
_LOOKS_SOLID = re.compile(r"[*+Xx■⬛🧱\u2500-\u2590\u2593]")  # with box lines and blocks
_MARK_ENDS = (
    "Mark the start and the goal as A and B, S and E, S and G, or P and a single dot; "
    "or pass start=(row, col) and goal=(row, col), counting from 0."
)


def read_maze(text: str, wall: str | None, start: Any, goal: Any) -> tuple[list[str], Cell, Cell]:
    """The maze's rows, all of one length and with WALL for walls, then its start and its goal."""
    walls = _wall_argument(wall)
    rows, notes = _rows_and_notes(clean_lines(text, "S.#\n..G"), walls)
    first, last = _cell_argument("start", start, rows), _cell_argument("goal", goal, rows)
    if re.search(f"[{MARKS}{MARKS.lower()}]", "".join(rows)):
        goals = _goal_marks("".join(rows))
        if not walls:
            _require_known(rows, (MARKS + goals + (MARKS + goals).lower()).replace(".", ""))
        first, last = first or _the_one(rows, "start", "ASP"), last or _the_one(rows, "goal", goals)
    else:
        if not (first and last):
            _require_corners(rows, notes, walls)
        first, last = first or (0, 0), last or (len(rows) - 1, len(rows[0]) - 1)
        if not walls:
            rows = _walled(rows, _wall_by_ends(rows, first, last, by_corner=start is None))
    for name, (row, col) in ("start", first), ("goal", last):
        if rows[row][col] == WALL:
            raise ValueError(
                f"The {name} would be at {(row, col)}, which is a wall. {_MARK_ENDS} "
                "If that symbol is floor, name the other with wall=."
            )
    return rows, first, last


def _wall_argument(wall: str | None) -> str:
    if wall is not None and not isinstance(wall, str):
        raise TypeError(f'wall must be symbols in quotes, such as wall="1", not {brief(wall)}.')
    symbols = re.sub(r"[\s,]", "", plain(wall or ""))
    if wall is not None and not symbols:
        raise ValueError('wall must hold a symbol other than a space or a comma, as in wall="1".')
    return symbols


def _cell_argument(name: str, cell: Any, rows: list[str]) -> Cell | None:
    if cell is None:
        return None
    if isinstance(cell, str | set | dict) or not hasattr(cell, "__len__") or len(cell) != 2:
        raise TypeError(f"{name} is a row and a column, such as {name}=(0, 0), not {brief(cell)}.")
    row = whole_number(f"Counting from 0, the row in {name}=", cell[0], 0, len(rows) - 1)
    return row, whole_number(
        f"Counting from 0, the column in {name}=", cell[1], 0, len(rows[0]) - 1
    )


def _rows_and_notes(lines: list[str], walls: str) -> tuple[list[str], list[str]]:
    """Rows of one length, with the walls that are known so far; and the lines around them."""
    require_size("maze", len(lines) // 5, MOST_CELLS)  # with room for blank lines
    lines = unwrapped(lines)
    filled = sum(bool(line.strip(" ,;\t")) for line in lines)
    require_size("maze", filled - 100, MOST_CELLS)  # with room for titles
    require_size("maze", max(map(len, lines), default=0) // 5, MOST_CELLS)  # and for separators
    body, digits = find_rows(lines, walls)
    _require_cells(lines[body])
    notes = lines[: body.start] + lines[body.stop :]
    if digits:
        rows, numbers = digit_rows(lines[body])
        rows, notes = _walled(rows, walls or "#%"), numbers + notes
    else:
        drawn = without_labels(lines[body])
        drawn = _walled(drawn, walls or _drawn_walls("".join(drawn)))
        above, below = lines[: body.start], lines[body.stop :]
        rows = cells_only(above + drawn + below, slice(len(above), len(above + drawn)))
    _require_cells(rows)
    width, cells = max(map(len, rows)), "".join(rows)
    require_size("maze", max(width, len(rows)), MOST_CELLS)
    symbols = set(cells.upper()) - set(MARKS)
    if walls and WALL not in symbols and len(symbols) > 1:
        raise ValueError(f"wall={walls!r} is not in the maze, which has {sorted(symbols)[:9]}.")
    if digits or (len(symbols) < 3 and not symbols <= set("#. ") and " " not in symbols):
        _require_even(rows)
    # Editors trim spaces from the end of a line, but never dots.
    padding = WALL if floor_is_written(rows) and " " not in cells else " "
    return [row.ljust(width, padding) for row in rows], notes


def _drawn_walls(text: str) -> str:
    """The symbols that are plainly walls: # and %, or else solid ones among dots or spaces."""
    symbols = set(text) - NO_CELLS - set(MARKS + MARKS.lower() + ".")
    if {"+", "-"} <= symbols and "|" in text:
        return "+-|#%"
    solid = "".join(filter(_LOOKS_SOLID.match, symbols))
    rare = {symbol for symbol in symbols if symbol in "TFD" and text.count(symbol) == 1}
    alone = symbols - rare == set(solid) and sum(map(text.count, solid)) > 1
    return solid if solid and alone and set(text) & set(". ,;\t") else "#%"


def _walled(rows: list[str], walls: str) -> list[str]:
    symbols = set("".join(rows))
    if len(symbols - NO_CELLS) > 2 or not symbols & set(walls):  # x and X may be the only two
        walls += walls.swapcase()
    change = str.maketrans(dict.fromkeys("#%", ".") | dict.fromkeys(walls, WALL))
    return [row.translate(change) for row in rows]


def _require_cells(rows: list[str]) -> None:
    if not set("".join(rows)) - NO_CELLS:
        raise ValueError(f"The text has no maze in it. Use # for a wall. {_MARK_ENDS}")


def _require_even(rows: list[str]) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(
                f"The maze's row {number} has {count(len(row), 'cell')}, not {width}. Make all "
                "rows the same length. If it gives the ends, delete it, and pass start= and goal=."
            )


def _require_corners(rows: list[str], notes: list[str], walls: str) -> None:
    """An unmarked maze runs from corner to corner, unless its symbols or notes say otherwise."""
    floors = sorted(set("".join(rows)) - set("#. "))
    if walls and len(floors) > 1:
        raise ValueError(f"Some of the symbols {floors[:9]} may be slips or ends. {_MARK_ENDS}")
    size = sorted([len(rows), len(rows[0])])
    pairs = [
        (line, sorted(map(int, pair)))
        for line in notes
        for pair in re.findall(r"\b(\d{1,4})(?: ?[,;\t] ?| +)(\d{1,4})\b", line[:500])
    ]
    if sized := next((pair for pair in pairs if pair[1] == size), None):
        pairs.remove(sized)
    elif pairs and SIZE.fullmatch(pairs[0][0]):
        raise wrong_size(pairs[0][0], len(rows), len(rows[0]))
    for line, pair in pairs:
        if max(pair) <= max(size):
            raise ValueError(
                f"The line {shorten(line.strip(), 60)!r} may give the maze's ends, counted from 0 "
                "or from 1. Pass start=(row, col) and goal=(row, col), counting from 0."
            )


def _wall_by_ends(rows: list[str], start: Cell, goal: Cell, by_corner: bool) -> str:
    """Of two symbols, the one that is under neither end."""
    floor, other = rows[start[0]][start[1]], rows[goal[0]][goal[1]]
    terrain = set("".join(rows))
    if WALL in terrain or len(terrain) > 2 or terrain <= set(". "):
        _require_known(rows, "")
        return WALL
    wall = "".join(set(terrain) - {floor})
    if floor != other:
        raise ValueError(
            f"The start, {start}, is on {floor!r} and the goal, {goal}, is on {other!r}, so it is "
            f'unclear which is floor. Pass wall="{other}" or wall="{floor}", and give two floor '
            "cells as start=(row, col) and goal=(row, col), counting from 0."
        )
    if by_corner and wall and floor not in ". " and _is_framed(rows, floor, wall):
        raise ValueError(
            f"{floor!r} runs round the maze, and may be floor or an outer wall. If it is floor, "
            f'pass wall="{wall}". If not, pass start=(row, col) and goal=(row, col), from 0.'
        )
    return wall or WALL


def _is_framed(rows: list[str], outer: str, inner: str) -> bool:
    within = "".join(row[1:-1] for row in rows[1:-1])
    passages = within.count(inner)
    doors = "".join(rows).count(inner) - passages
    roomy = doors <= 2 and outer != "0" and 2 * passages >= len(within)
    return passages > 1 and (doors == 0 or roomy)


def _require_known(rows: list[str], marks: str) -> None:
    """With no wall=, there must be walls and at most one symbol for floor, or dots and spaces."""
    terrain = Counter("".join(rows).translate(dict.fromkeys(map(ord, marks))))
    strange = [symbol for symbol in terrain if symbol not in "#. "]
    floors = [symbol for symbol in terrain if symbol != WALL]
    if not strange or (WALL in terrain and len(floors) == 1 and terrain[floors[0]] > 1):
        return
    if len(strange) > 2 and not set(terrain) & set("#. "):
        strange = [symbol for symbol, _ in terrain.most_common()[2:]]
    row = next(at for at, line in enumerate(rows) if strange[0] in line)
    raise ValueError(
        f"At {_place((row, rows[row].index(strange[0])))}, it is unclear whether {strange[0]!r} "
        'is a wall or floor. Correct it, or name every symbol that is a wall, as in wall="#". '
        "Ends that no letter marks are given with start= and goal=."
    )


def _goal_marks(cells: str) -> str:
    if re.search("[Pp]", cells) and "." in cells:
        return "BEG."
    if re.search("[BEGbeg]", cells):
        return "BEG"
    return "BEG" + "".join(mark for mark in "TFD" if cells.upper().count(mark) == 1)


def _the_one(rows: list[str], name: str, marks: str) -> Cell:
    found = (re.finditer(f"[{marks}{marks.lower()}]", line) for line in rows)
    cells = ((row, match.start()) for row, matches in enumerate(found) for match in matches)
    first, second = next(cells, None), next(cells, None)
    if first is None:
        raise ValueError(f"The maze has no {name}. {_MARK_ENDS}")
    if second is not None:
        raise ValueError(
            f"The maze has more than one {name}: at {_place(first)} and at {_place(second)}. "
            f"Keep one, or choose with {name}=(row, col), counting from 0. If that letter is a "
            "wall, name it with wall=."
        )
    return first


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
