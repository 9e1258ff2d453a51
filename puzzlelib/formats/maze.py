"""What a maze's cells mean: which symbols are walls, and where its ends are."""

import re
from typing import Any

from puzzlelib.describe.shapes import Cell
from puzzlelib.describe.text import brief, shorten
from puzzlelib.formats.cells import MARKS, SOLID, Rows
from puzzlelib.formats.table import read_table, require_even
from puzzlelib.formats.text import clean_lines, place, plain
from puzzlelib.language import N_, sentences, tr
from puzzlelib.search.validation import whole_number

WALL = "#"
MOST_CELLS = 2000
_OUTSIDE = "\n"  # fills out a short row with wall; no cell can hold it
_MARK_ENDS = N_(
    "Mark the start and the goal as A and B, S and E, S and G, or P and a single dot; "
    "or pass start=(row, col) and goal=(row, col), counting from 0."
)


def read_maze(text: str, wall: str | None, start: Any, goal: Any) -> tuple[list[str], Cell, Cell]:
    """The maze's rows, all of one length and with WALL for walls, then its start and its goal."""
    named = _wall_argument(wall)
    lines = clean_lines(text, "S.#\n..G")
    table, notes = read_table(lines, "#%.01ABSEGP" + named, MOST_CELLS, maze=True)
    rows = _joined(table)
    cells = "".join(rows)
    symbols = set(cells)
    # x and X are both walls, unless they are the only two symbols.
    walls = set(named if len(symbols) < 3 and symbols & set(named) else named + named.swapcase())
    marked = bool((symbols - walls) & set(MARKS))
    goals = _goal_marks(cells, symbols - walls) if marked else ""
    terrain = symbols - set(MARKS + goals.replace(".", "")) - walls
    if named and len(terrain) > 1 and not symbols & walls:
        said = N_("wall={wall!r} is not in the maze, which has {symbols}.")
        raise ValueError(tr(said, wall=named, symbols=sorted(terrain)[:9]))
    walls = walls or _drawn_walls(cells, terrain, marked)
    if not terrain - walls <= set(". "):
        require_even(rows)
    # Editors trim spaces from the end of a line, but never dots.
    padding = _OUTSIDE if " " not in symbols and cells.count(".") > ("." in goals) else " "
    width = max(map(len, rows))
    rows = [row.ljust(width, padding) for row in rows]

    first, last = _cell_argument("start", start, rows), _cell_argument("goal", goal, rows)
    told = bool(first and last)
    if marked:
        first = first or _the_one(rows, "start", set("ASPasp") - walls)
        last = last or _the_one(rows, "goal", set(goals) - walls)
    else:
        _require_no_ends([] if told else notes, max(len(rows), width))
        first, last = first or (0, 0), last or (len(rows) - 1, width - 1)
        if not walls and len(terrain) == 2:
            walls = _wall_by_ends(rows, terrain, first, last, by_corner=start is None)
    if not (named and (marked or told)):
        if named and len(terrain - walls) > 1:
            said = tr("More than one symbol is floor, so the ends are unclear.")
            raise ValueError(sentences(said, tr(_MARK_ENDS)))
        _require_one_floor(rows, terrain - walls, drawn=marked or (WALL in walls and not named))
    return _with_walls(rows, walls, first, last), first, last


def _with_walls(rows: list[str], walls: set[str], start: Cell, goal: Cell) -> list[str]:
    change = str.maketrans({WALL: "."} | dict.fromkeys([*walls, _OUTSIDE], WALL))
    rows = [row.translate(change) for row in rows]
    for row, col in start, goal:
        if rows[row][col] == WALL:
            said = N_(
                "One end would be at {cell}, which is a wall. If that symbol is floor, name the "
                "other with wall=."
            )
            raise ValueError(sentences(tr(said, cell=(row, col)), tr(_MARK_ENDS)))
    return rows


def _wall_argument(wall: str | None) -> str:
    if wall is not None and not isinstance(wall, str):
        said = N_('wall must be symbols in quotes, such as wall="1", not {value}.')
        raise TypeError(tr(said, value=brief(wall)))
    symbols = re.sub(r"[\s,]", "", plain(wall or ""))
    if wall is not None and not symbols:
        raise ValueError(
            tr('wall must hold a symbol other than a space or a comma, as in wall="1".')
        )
    return symbols


def _cell_argument(name: str, cell: Any, rows: list[str]) -> Cell | None:
    if cell is None:
        return None
    if isinstance(cell, str | set | dict) or not hasattr(cell, "__len__") or len(cell) != 2:
        said = N_("{name} is a row and a column, such as {name}=(0, 0), not {value}.")
        raise TypeError(tr(said, name=name, value=brief(cell)))
    row = whole_number(
        tr("Counting from 0, the row in {name}=", name=name), cell[0], 0, len(rows) - 1
    )
    col = whole_number(
        tr("Counting from 0, the column in {name}=", name=name), cell[1], 0, len(rows[0]) - 1
    )
    return row, col


def _joined(table: Rows) -> list[str]:
    rows = [row if isinstance(row, str) else "".join(row) for row in table]
    for at, row in enumerate(table):
        if len(row) != len(rows[at]):
            col = next(col for col, cell in enumerate(row) if len(cell) != 1)
            said = N_(
                "At {place}, the cell {cell!r} is not one symbol. "
                "Write one symbol in each cell, such as . for floor and # for a wall."
            )
            raise ValueError(tr(said, place=place(at, col), cell=row[col][:20]))
    return rows


def _goal_marks(cells: str, symbols: set[str]) -> str:
    if symbols & set("Pp") and "." in symbols:
        return "BEGbeg."
    if symbols & set("BEGbeg"):
        return "BEGbeg"
    return "".join(mark + mark.lower() for mark in "TFD" if cells.upper().count(mark) == 1)


def _drawn_walls(cells: str, terrain: set[str], marked: bool) -> set[str]:
    """The symbols that are plainly walls: # and %, or else others among dots or blanks."""
    others = terrain - set(". ")
    if set("+-|") <= others:
        return set("+-|#%")
    if others & set("#%") or others == terrain:
        return others & set("#%")
    if marked and sum(map(cells.count, others)) < 2:  # One such symbol may be a mistake.
        return set()
    on_blanks = "." not in terrain and len(others) == 1 and others != {"0"}
    return others if on_blanks or all(map(SOLID.match, others)) else set()


def _require_no_ends(notes: list[str], size: int) -> None:
    """An unmarked maze runs from corner to corner, unless a note may say otherwise."""
    for line in notes:
        pairs = re.findall(r"\b(\d{1,4})(?: ?[,;\t] ?| +)(\d{1,4})\b", line[:500])
        if any(max(map(int, pair)) <= size for pair in pairs):
            said = N_(
                "The line {line!r} may give the maze's ends, counted from 0 "
                "or from 1. Pass start=(row, col) and goal=(row, col), counting from 0."
            )
            raise ValueError(tr(said, line=shorten(line.strip(), 60)))


def _wall_by_ends(
    rows: list[str], two: set[str], start: Cell, goal: Cell, by_corner: bool
) -> set[str]:
    """Of two symbols, the one that is under neither end."""
    floor, other = rows[start[0]][start[1]], rows[goal[0]][goal[1]]
    if floor != other:
        said = N_(
            "The start, {start}, is on {floor!r} and the goal, {goal}, is on {other!r}, so it is "
            'unclear which is floor. Pass wall="{other}" or wall="{floor}", and give two floor '
            "cells as start=(row, col) and goal=(row, col), counting from 0."
        )
        raise ValueError(tr(said, start=start, goal=goal, floor=floor, other=other))
    wall = min(two - {floor})
    within = "".join(row[1:-1] for row in rows[1:-1])
    passages = within.count(wall)
    doors = "".join(rows).count(wall) - passages
    framed = doors == 0 or (doors <= 2 and floor != "0" and 2 * passages >= len(within))
    if by_corner and floor not in ". " and passages > 1 and framed:
        said = N_(
            "{floor!r} runs round the maze, and may be floor or an outer wall. If it is floor, "
            'pass wall="{wall}". If not, pass start=(row, col) and goal=(row, col), from 0.'
        )
        raise ValueError(tr(said, floor=floor, wall=wall))
    return {wall} - {" "}


def _require_one_floor(rows: list[str], floors: set[str], drawn: bool) -> None:
    """Floor is dots and blanks, or one other symbol. drawn: whether no corner vouches for it."""
    if floors <= set(". "):
        return
    cells = "".join(rows)
    suspects = floors if len(floors - set(". ")) > 1 else floors - set(". ")
    rarest = min(sorted(suspects - {"."}, key=cells.index), key=cells.count)
    unsure = cells.count(rarest) == 1 or not ("#" in cells or "%" in cells)
    if len(floors) > 1 or (drawn and unsure):
        said = N_(
            "At {place}, it is unclear whether {symbol!r} is a wall or floor. Correct it, or name "
            'every symbol that is a wall, as in wall="#". Ends that no letter marks are given with '
            "start= and goal=."
        )
        where = place(*divmod(cells.index(rarest), len(rows[0])))
        raise ValueError(tr(said, place=where, symbol=rarest))


def _the_one(rows: list[str], name: str, marks: set[str]) -> Cell:
    found = re.finditer("|".join(map(re.escape, marks)) or "(?!)", "".join(rows))
    cells = (divmod(match.start(), len(rows[0])) for match in found)
    first, second = next(cells, None), next(cells, None)
    if first is None:
        said = tr("The maze has no start.") if name == "start" else tr("The maze has no goal.")
        raise ValueError(sentences(said, tr(_MARK_ENDS)))
    if second is not None:
        said = N_(
            "The maze has more than one mark for {name}: at {first} and at {second}. "
            "Keep one, or choose with {name}=(row, col), counting from 0. If that letter is a "
            "wall, name it with wall=."
        )
        raise ValueError(tr(said, name=name, first=place(*first), second=place(*second)))
    return first
