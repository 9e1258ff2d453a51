"""The course's exercises by name, and `check`."""

from difflib import get_close_matches
from typing import Any

from puzzlelib.describe.text import label
from puzzlelib.exercises.feedback import Feedback
from puzzlelib.exercises.judge import Exercise
from puzzlelib.exercises.report import report
from puzzlelib.exercises.topics import (
    children,
    choices,
    clinic,
    constraints,
    models,
    ordering,
    paths,
    plumbing,
    pruning,
    regions,
    states,
    sudoku,
    trees,
)

_TOPICS = [states, children, trees, paths, plumbing, clinic, pruning, models]
_TOPICS += [choices, regions, ordering, sudoku, constraints]
EXERCISES: dict[str, Exercise] = {each.name: each for topic in _TOPICS for each in topic.EXERCISES}


def check(name: str | Exercise, answer: Any, *, own_work: bool = False) -> Feedback:
    """Try an answer on an exercise's cases, and return a Feedback on the smallest that fails.

    name: the name of one of the course's exercises, or what `exercise(...)` returned.
    answer: the function or class to try, with no brackets after it.
    own_work: if true, an answer that calls one of the library's searches fails.

    >>> check("start_state", lambda left, right: "R" * left + "_" + "L" * right).status
    'passed'
    """
    if isinstance(name, Exercise):
        return report(name, answer, own_work)
    if isinstance(name, str) and name in EXERCISES:
        return report(EXERCISES[name], answer, own_work)
    alike = get_close_matches(label(name), EXERCISES, 1) or ["find_path"]
    return Feedback(
        False,
        f"There is no exercise called {label(name)}. Give its name first, in quotes, as in "
        f'check("{alike[0]}", answer), or give what exercise(...) returned.',
    )
