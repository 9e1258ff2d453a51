"""Lesson 13: constraints."""

import random
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.exercises.cases import Neighbours, Rows, digit_rows, joined, small_graphs
from puzzlelib.exercises.comparing import difference_in_any_order
from puzzlelib.exercises.lessons import LINES, Lesson, if_stopped, or_none
from puzzlelib.language import N_, sentences, tr

Hours = dict[str, list[int]]
Move = tuple[int, int, int]

lesson = Lesson(13)
_CELLS = list(product(range(9), range(9)))
_SOLVED = digit_rows(
    "293681745 578234196 416759238 734592861 951863472 682417359 145978623 329146587 867325914"
)
_FORCED_MOVES_CLASH = (
    "293681745 578234196 416759238 734592861 951863472 682417359 145076023 329140507 867325014",
    "290031745 578004196 410759238 734592861 951863472 682417359 145978623 329146587 867305914",
)
# On these, even the best order of choices leads to a dead end, so an answer must go back.
_TRAPPING_BORDERS = "01 04 06 12 13 15 23 25 34 46 56", "01 04 05 06 12 13 23 26 27 36 45 47 57"
_TRAPPING_HOURS = "432 10 01 12 302", "375 463 614 163 026 346 52 746"
_COLOURS = ["red", "green", "blue", "yellow"]
_NO_UNDO = N_("A choice that fails is not undone, so it blocks later choices.")
_NEVER_BACK = N_("The search never recovers from a bad choice. Undo all of it, and try the next.")


def empty_cells(grid: Rows) -> list[tuple[int, int]]:
    return [(row, col) for row in range(9) for col in range(9) if grid[row][col] == 0]


def moves_at(grid: Rows, row: int, col: int) -> list[Move]:
    top, left = row - row % 3, col - col % 3
    box = [digit for line in grid[top : top + 3] for digit in line[left : left + 3]]
    taken = set(grid[row] + [line[col] for line in grid] + box)
    return [(row, col, digit) for digit in range(1, 10) if digit not in taken]


def fewest_choices(grid: Rows) -> list[Move]:
    return min((moves_at(grid, row, col) for row, col in empty_cells(grid)), key=len)


def forced_moves(grid: Rows) -> list[Move]:
    forced = []
    for row, col in empty_cells(grid):
        moves = moves_at(grid, row, col)
        if len(moves) == 1:
            forced.append(moves[0])
    return forced


def _emptied(cells: list[tuple[int, int]]) -> Rows:
    return [[0 if (r, c) in cells else _SOLVED[r][c] for c in range(9)] for r in range(9)]


def _spoiled() -> Iterator[Rows]:
    """Grids with a wrong digit that breaks no rule yet, so that no digit fits in some cell."""
    for row, col in (0, 0), (4, 5), (8, 8):
        digit = _SOLVED[row][col] % 9 + 1
        grid = _emptied([(r, c) for r, c in _CELLS if _SOLVED[r][c] == digit])
        grid[row][col] = digit
        yield grid
    yield from map(digit_rows, _FORCED_MOVES_CLASH)


def _sudokus() -> Iterator[tuple[Rows]]:
    chooser = random.Random(1)
    for empty in 1, 0, 1, 2, 3, 5, 9, 14, 20, 25, *range(30, 66, 2), 81:
        yield (_emptied(chooser.sample(_CELLS, empty)),)
        if empty == 3:
            yield from zip(_spoiled())


mistakes = lesson.add(forced_moves, _sudokus, same="any_order", keep_arguments=True)
mistakes[N_("The boxes are forgotten. A digit must not be in the cell's 3×3 box already.")] = {
    " + box": ""
}
mistakes[N_("The columns are forgotten.")] = {" + [line[col] for line in grid]": ""}
mistakes[N_("The rows are forgotten.")] = {"grid[row] + ": ""}
mistakes[N_("The digit 9 is never tried. range(1, 10) gives 1 to 9.")] = {"(1, 10)": "(1, 9)"}
mistakes[N_("Cells with several digits are listed too.")] = {"len(moves) == 1": "moves"}


def count_sudokus(grid: Rows) -> int:
    if not empty_cells(grid):
        return 1
    total = 0
    for row, col, digit in fewest_choices(grid):
        grid[row][col] = digit
        total += count_sudokus(grid)
        grid[row][col] = 0
    return total


def _sudokus_to_count() -> Iterator[tuple[Rows]]:
    chooser, cells = random.Random(1), _CELLS
    for empty in 1, 0, 2, 3, 6:
        yield (_emptied(chooser.sample(cells, empty)),)
    # Two rows of one band, or all of two digits, can be filled in again in several ways.
    yield (_emptied([cell for cell in cells if cell[0] in (3, 4)]),)
    yield (_emptied([cell for cell in cells if cell[1] in (7, 8)]),)
    for digits in (1, 9), (2, 5), (4, 7):
        yield (_emptied([(r, c) for r, c in cells if _SOLVED[r][c] in digits]),)
    yield from zip(_spoiled())
    # Lines from different bands can swap digits too, unless the boxes are kept to.
    for rows in (0, 7), (1, 6), (2, 4):
        yield (_emptied([(r, c) for r, c in cells if r in rows]),)
    yield (_emptied([(r, c) for r, c in cells if c in (1, 2, 5) and r > 0]),)
    # Any digit fits in a corner whose row, column and box are all empty.
    yield (_emptied([(r, c) for r, c in cells if min(r, c) == 0 or max(r, c) < 3]),)
    yield (_emptied([(8 - r, c) for r, c in cells if min(r, c) == 0 or max(r, c) < 3])[::-1],)
    yield (_emptied(chooser.sample(cells, 25)),)


mistakes = lesson.add(count_sudokus, _sudokus_to_count, keep_arguments=True, most_lines=10 * LINES)
mistakes[N_("The count never gets above 1. Try every child, and add up their counts.")] = {
    "return total": "return min(total, 1)"
}


def colour_map(borders: Neighbours, colours: list[str]) -> dict[str, str] | None:
    chosen: dict[str, str] = {}

    def free_colours(country: str) -> list[str]:
        taken = {chosen.get(neighbour) for neighbour in borders[country]}
        return [colour for colour in colours if colour not in taken]

    def explore() -> bool:
        waiting = [country for country in borders if country not in chosen]
        if not waiting:
            return True
        country = min(waiting, key=lambda each: len(free_colours(each)))
        for colour in free_colours(country):
            chosen[country] = colour
            if explore():
                return True
            del chosen[country]
        return False

    return chosen if explore() else None


def _maps() -> Iterator[tuple[Neighbours, list[str]]]:
    for graph in small_graphs():
        yield from ((graph, _COLOURS[:many]) for many in (1, 2, 3)[len(graph) // 4 :])
    chooser = random.Random(1)
    for size, many in product(sorted([6, 7, 8, 9] * 6), (2, 3, 3, 4)):
        # Borders lie only between hidden colours, so there is a way; but it may need going back.
        hidden = chooser.sample([at % many for at in range(size)], size)
        pairs = [(a, b) for a, b in combinations(range(size), 2) if hidden[a] != hidden[b]]
        yield joined(size, chooser.sample(pairs, len(pairs) * 2 // 3)), _COLOURS[:many]
    for borders in map(digit_rows, _TRAPPING_BORDERS):
        size = max(map(max, borders)) + 1
        for _ in range(4):  # Renamed, so that no way of breaking ties is always lucky.
            name = chooser.sample(range(size), size)
            yield joined(size, [(name[a], name[b]) for a, b in borders]), _COLOURS[:3]
    for rim in 5, 7:  # wheels, which need four colours
        spokes = [(rim, at) for at in range(rim)]
        wheel = joined(rim + 1, spokes + [(at, (at + 1) % rim) for at in range(rim)])
        yield from [(wheel, _COLOURS[:3]), (wheel, _COLOURS)]
    yield joined(5, list(combinations(range(5), 2))), _COLOURS
    yield joined(30, [(at, (at + 1) % 30) for at in range(30)]), _COLOURS[:2]


def _keys_fault(got: Any, given: Mapping[str, Any]) -> str | None:
    if not isinstance(got, Mapping):
        return tr("The result should be a dictionary.")
    said = difference_in_any_order(list(got), list(given))
    return said and sentences(tr("The keys are wrong."), said)


def _colouring_fault(got: Any, borders: Neighbours, colours: list[str]) -> str | None:
    if said := _keys_fault(got, borders):
        return said
    for country, colour in got.items():
        if colour not in colours:
            return tr("{item} is not one of the colours.", item=brief(colour))
        for other in borders[country]:
            if got[other] == colour:
                return tr("The neighbours {a!r} and {b!r} have one colour.", a=country, b=other)
    return None


_IN_ORDER = {"len(free_colours(each))": "0"}
_NO_DEL, _GIVES_UP = {"del chosen[country]": "pass"}, {"del chosen[country]": "return False"}
mistakes = lesson.add(colour_map, _maps, same=or_none(_colouring_fault), most_lines=4 * LINES)
mistakes[_NO_UNDO] = [_NO_DEL, _NO_DEL | _IN_ORDER]
mistakes[_NEVER_BACK] = [_GIVES_UP, _GIVES_UP | _IN_ORDER]


def timetable(free: Hours) -> dict[str, int] | None:
    chosen: dict[str, int] = {}

    def hours_left(club: str) -> list[int]:
        return [hour for hour in free[club] if hour not in chosen.values()]

    def explore() -> bool:
        waiting = [club for club in free if club not in chosen]
        if not waiting:
            return True
        club = min(waiting, key=lambda each: len(hours_left(each)))
        for hour in hours_left(club):
            chosen[club] = hour
            if explore():
                return True
            del chosen[club]
        return False

    return chosen if explore() else None


def _clubs(hours: Any) -> tuple[Hours]:
    return ({chr(ord("A") + at): list(each) for at, each in enumerate(hours)},)


def _weeks() -> Iterator[tuple[Hours]]:
    for size in 1, 2:
        yield from map(_clubs, product([[1], [2], [1, 2], [2, 1], []], repeat=size))
    chooser = random.Random(1)
    for size in sorted([3, 4, 5, 6, 7] * 12):
        sizes = chooser.choices([1, 2, 2, 2, 2, 3, 3], k=size)
        yield _clubs(chooser.sample(range(size), each) for each in sizes)
    # Glued together, these names look like each other, and so do the hours.
    yield from [({"AB": [12], "A": [1], "B": [2]},), ({"A": [1], "B": [2], "AB": [12]},)]
    yield from map(_clubs, map(digit_rows, _TRAPPING_HOURS))
    for hours in range(1, 13), range(12, 0, -1):
        yield _clubs(hours if at == 0 else [at] for at in range(12))
    # Clubs with a free choice stand round a few that are in trouble. A fixed order, in either
    # direction or by the length of each list, tries every free choice before it sees the trouble.
    for size in 4, 10, 20:
        easy = [[10 + 2 * at, 11 + 2 * at] for at in range(size)]
        yield _clubs([[1], [2], *easy, [1, 2, 3], [2, 1, 3]])
        yield _clubs([[2, 1, 3], [1, 2, 3], *easy, [2], [1]])
        yield _clubs([[3, 4], [1], *easy, [1, 2, 3], [2], [5]])


def _timetable_fault(got: Any, free: Hours) -> str | None:
    if said := _keys_fault(got, free):
        return said
    for club, hour in got.items():
        if hour not in free[club]:
            return tr("{club} cannot meet at {hour}.", club=brief(club), hour=brief(hour))
    for one, other in combinations(got, 2):
        if got[one] == got[other]:
            return tr("{a!r} and {b!r} have the same hour.", a=one, b=other)
    return None


_fixed = if_stopped(
    14, N_("Dead ends are met too late. Take the club with the fewest hours that still fit.")
)
mistakes = lesson.add(
    timetable, _weeks, same=or_none(_timetable_fault), guess=_fixed, most_lines=4 * LINES
)
mistakes[_NO_UNDO] = {"del chosen[club]": "pass"}
mistakes[_NEVER_BACK] = {"del chosen[club]": "return False"}
