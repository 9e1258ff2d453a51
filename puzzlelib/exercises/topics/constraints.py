"""Exercises in which each thing must be given a value: a colour, or an hour."""

import random
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.comparing import difference_in_any_order
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.topics.regions import Neighbours, joined, small_graphs
from puzzlelib.exercises.topics.searching import LINES
from puzzlelib.exercises.topics.sudoku import digit_rows

Hours = dict[str, list[int]]

# On these, even the best order of choices leads to a dead end, so an answer must go back.
_TRAPPING_BORDERS = (
    "01 04 06 12 13 15 23 25 34 46 56",
    "01 04 05 06 12 13 23 26 27 36 45 47 57",
)
_TRAPPING_HOURS = "432 10 01 12 302", "375 463 614 163 026 346 52 746"
_COLOURS = ["red", "green", "blue", "yellow"]
_NO_UNDO = "a choice that fails is not undone, so it blocks later choices."
_NEVER_BACK = (
    "the search never recovers from a choice that fails later. Undo every part of that choice, "
    "and then try the next one."
)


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


def _clubs(hours: Any) -> tuple[Hours]:
    return ({chr(ord("A") + at): list(each) for at, each in enumerate(hours)},)


def _weeks() -> Iterator[tuple[Hours]]:
    for size in 1, 2:
        yield from map(_clubs, product([[1], [2], [1, 2], [2, 1], []], repeat=size))
    chooser = random.Random(1)
    for size in sorted([3, 4, 5, 6, 7] * 12):
        sizes = chooser.choices([1, 2, 2, 2, 2, 3, 3], k=size)
        yield _clubs(chooser.sample(range(size), each) for each in sizes)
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


def _is_given_to_each(run: Run) -> bool | str:
    """Whether the result is None where it must be, or else has the first argument's keys."""
    if run.expected is None:
        return run.got is None or "That is impossible here, so the result should be None."
    if not isinstance(run.got, Mapping):
        return "It can be done here, so the result should be a dictionary."
    said = difference_in_any_order(list(run.got), list(run.given[0]))
    return f"The keys are wrong: {said}" if said else True


def _is_a_colouring(run: Run) -> bool | str:
    if (said := _is_given_to_each(run)) is not True or run.got is None:
        return said
    borders, colours = run.given
    for country, colour in run.got.items():
        if colour not in colours:
            return f"{brief(colour)} is not one of the colours."
        for other in borders[country]:
            if run.got[other] == colour:
                return f"The neighbours {brief(country)} and {brief(other)} have the same colour."
    return True


def _is_a_timetable(run: Run) -> bool | str:
    if (said := _is_given_to_each(run)) is not True or run.got is None:
        return said
    for club, hour in run.got.items():
        if hour not in run.given[0][club]:
            return f"{brief(club)} cannot meet at {brief(hour)}."
    for one, other in combinations(run.got, 2):
        if run.got[one] == run.got[other]:
            return f"{brief(one)} and {brief(other)} have the same hour."
    return True


def _guess_fixed_order(run: Run) -> str | None:
    if run.limit == "lines" and len(run.given[0]) >= 14:  # It passed the small cases.
        return (
            "the search meets its dead ends too late. "
            "In each call, take the club with the fewest hours that still fit."
        )
    return None


def colour_map(borders: Neighbours, colours: list[str]) -> dict[str, str] | None:
    chosen: dict[str, str] = {}

    def explore(waiting: list[str]) -> bool:
        if not waiting:
            return True
        country = waiting[0]
        for colour in colours:
            if colour not in [chosen.get(other) for other in borders[country]]:
                chosen[country] = colour
                if explore(waiting[1:]):
                    return True
                del chosen[country]
        return False

    return chosen if explore(list(borders)) else None


def timetable(free: Hours) -> dict[str, int] | None:
    chosen: dict[str, int] = {}

    def hours_left(club: str) -> list[int]:
        return [hour for hour in free[club] if hour not in chosen.values()]

    def explore(waiting: list[str]) -> bool:
        if not waiting:
            return True
        club = min(waiting, key=lambda each: len(hours_left(each)))
        for hour in hours_left(club):
            chosen[club] = hour
            if explore([each for each in waiting if each != club]):
                return True
            del chosen[club]
        return False

    return chosen if explore(list(free)) else None


EXERCISES = [
    exercise(
        "colour_map",
        colour_map,
        _maps,
        same=_is_a_colouring,
        most_lines=4 * LINES,
        mistakes={
            _NO_UNDO: {"del chosen[country]": "pass"},
            _NEVER_BACK: {"del chosen[country]": "return False"},
            "a colour may be used only once. Only neighbours must differ.": {
                "in borders[country]": "in borders"
            },
        },
    ),
    exercise(
        "timetable",
        timetable,
        _weeks,
        same=_is_a_timetable,
        guess=_guess_fixed_order,
        most_lines=4 * LINES,
        mistakes={
            _NO_UNDO: {"del chosen[club]": "pass"},
            _NEVER_BACK: {"del chosen[club]": "return False"},
            "an hour is given to a club although another club has it.": {
                " if hour not in chosen.values()": ""
            },
        },
    ),
]
