"""A clever order of choices often needs no going back. Such answers are still wrong."""

from itertools import product

import pytest

from puzzlelib import check

pytestmark = pytest.mark.usefixtures("memory_measured_roughly")

TIES = {
    "first": lambda rivals, waiting: 0,
    "most rivals": lambda rivals, waiting: -len(rivals),
    "most rivals waiting": lambda rivals, waiting: -len(set(rivals) & set(waiting)),
}
VALUES = {
    "first": lambda options, wanted: options[0],
    "last": lambda options, wanted: options[-1],
    "least wanted": lambda options, wanted: min(options, key=wanted.count),
}
STYLES = list(product(TIES, VALUES, [list, reversed]))


def greedy(options, rivals, tie, value, order):
    chosen = {}
    while waiting := {
        thing: [each for each in options[thing] if each not in map(chosen.get, rivals[thing])]
        for thing in order(options)
        if thing not in chosen
    }:
        thing = min(waiting, key=lambda it: (len(waiting[it]), TIES[tie](rivals[it], waiting)))
        if not waiting[thing]:
            return None
        wanted = [each for rival in rivals[thing] for each in waiting.get(rival, [])]
        chosen[thing] = VALUES[value](waiting[thing], wanted)
    return chosen


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_colouring_that_never_goes_back_fails(style):
    def colour_map(borders, colours):
        return greedy(dict.fromkeys(borders, colours), borders, *style)

    assert "There is a solution" in str(check("colour_map", colour_map))


@pytest.mark.parametrize("style", STYLES)
def test_a_timetable_that_never_goes_back_fails(style):
    def timetable(free):
        rivals = {
            club: [other for other in free if other != club and set(free[club]) & set(free[other])]
            for club in free
        }
        return greedy(free, rivals, *style)

    assert "There is a solution" in str(check("timetable", timetable))
