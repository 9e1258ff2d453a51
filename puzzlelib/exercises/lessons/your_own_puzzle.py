"""Lesson 9: your own puzzle. The learner models all of it, with states of their own choosing."""

from collections.abc import Callable, Iterable
from dataclasses import astuple, is_dataclass
from functools import cache
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.judge import Case, Exercise, Run
from puzzlelib.exercises.puzzle_check import build_and_map
from puzzlelib.exercises.state_map import map_difference, map_states
from puzzlelib.language import N_, tr

lesson = common.Lesson(9)


def _rules_fault(run: Run) -> str | None:
    return map_difference(run.got, run.expected)


def _add(
    name: str, model: type, sizes: Iterable[int], fault: Callable[[Run], str | None] = _rules_fault
) -> dict[str, Any]:
    mistakes: dict[str, Any] = {}
    exercise = Exercise(
        cache(lambda: [Case((size,), map_states(model(size))) for size in sizes]),
        fault=fault,
        name=name,
        reference=model,
        mistakes=mistakes,
        most_lines=500_000,
        lesson=lesson.number,
        result=build_and_map,
    )
    lesson.exercises.append(exercise)
    return mistakes


class Doubling:
    def __init__(self, target: int) -> None:
        self.start, self.target = 1, target

    def children(self, state: int) -> list[int]:
        return [child for child in (state * 2, state + 1) if child <= self.target]

    def is_goal(self, state: int) -> bool:
        return state == self.target


mistakes = _add("doubling", Doubling, [*range(1, 11), 16, 23])
mistakes[N_("No child above the target is pruned, so the numbers grow for ever.")] = {
    " if child <= self.target": ""
}
mistakes[N_("A child that is equal to the target is dropped.")] = {"<= self": "< self"}
mistakes[N_("A child above the target is kept. Test each child, and not its parent.")] = [
    {"if child <=": "if state <="},
    {"if child <=": "if state <"},
]


class Hanoi:
    """A state gives the peg of each disc, smallest first."""

    def __init__(self, discs: int) -> None:
        self.start = (0,) * discs

    def children(self, state: tuple[int, ...]) -> list[tuple[int, ...]]:
        found = []
        for disc, peg in enumerate(state):
            smaller = state[:disc]
            for other in range(3):
                if other != peg and peg not in smaller and other not in smaller:
                    found.append(smaller + (other,) + state[disc + 1 :])
        return found

    def is_goal(self, state: tuple[int, ...]) -> bool:
        return all(peg == 2 for peg in state)


def _hanoi_fault(run: Run) -> str | None:
    """The second and third pegs have the same moves, so only the states can tell them apart."""
    if (fault := _rules_fault(run)) or run.given != (1,):
        return fault
    start, goal = map(_peg_of_one_disc, run.got.shortest)
    pegs = {_peg_of_one_disc(state) for state in run.got.paths}
    if start is not None and goal == start + 1 and pegs == {start, start + 1, start + 2}:
        return tr("The goal has the discs on the second peg. They should end on the third.")
    return None


def _peg_of_one_disc(state: Any) -> int | None:
    """Read three pegs, or a peg's number or letter. Any other way to write it gives None."""
    if is_dataclass(state) and not isinstance(state, type):
        state = astuple(state)
    if isinstance(state, str | int):
        return state if isinstance(state, int) else ord(state) if len(state) == 1 else None
    items = list(state) if is_collection(state) else []
    if len(items) == 3 and sum(map(bool, items)) == 1:
        return [*map(bool, items)].index(True)
    return _peg_of_one_disc(items[0]) if len(items) == 1 else None


mistakes = _add("hanoi", Hanoi, range(1, 5), _hanoi_fault)
mistakes[N_("A disc may land on a smaller one.")] = {" and other not in smaller": ""}
mistakes[N_("A disc may leave from under a smaller one.")] = {" and peg not in smaller": ""}


class SheepAndWolves:
    def __init__(self, n: int) -> None:
        self.n, self.start = n, (n, n, "near")

    def children(self, state: tuple[int, int, str]) -> list[tuple[int, int, str]]:
        sheep, wolves, boat = state
        sign, other = (-1, "far") if boat == "near" else (1, "near")
        found = []
        for more_sheep, more_wolves in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]:
            s, w = sheep + sign * more_sheep, wolves + sign * more_wolves
            if self.is_safe(s, w) and self.is_safe(self.n - s, self.n - w):
                found.append((s, w, other))
        return found

    def is_safe(self, sheep: int, wolves: int) -> bool:
        return sheep >= 0 and wolves >= 0 and (sheep == 0 or sheep >= wolves)

    def is_goal(self, state: tuple[int, int, str]) -> bool:
        return state == (0, 0, "far")


mistakes = _add("sheep_and_wolves", SheepAndWolves, range(1, 5))
mistakes[N_("Only one bank is tested for safety.")] = [
    {"self.is_safe(self.n - s, self.n - w)": "max(s, w) <= self.n"},
    {"self.is_safe(s, w)": "min(s, w) >= 0"},
]
mistakes[N_("The boat may cross empty.")] = {"[(1, 0),": "[(0, 0), (1, 0),"}
mistakes[N_("A bank with wolves and no sheep is taken to be unsafe.")] = {"sheep == 0 or ": ""}
mistakes[N_("As many wolves as sheep are taken to be unsafe.")] = {
    "sheep >= wolves": "sheep > wolves"
}
