"""The course's exercises by name, and `check`."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from puzzlelib.describe.text import label
from puzzlelib.exercises import lessons
from puzzlelib.exercises.feedback import Feedback
from puzzlelib.exercises.judge import Exercise
from puzzlelib.exercises.report import report
from puzzlelib.language import commas, tr

_FILES = [f"{lessons.__name__}.{file.name}" for file in iter_modules(lessons.__path__)]
LESSONS = sorted((import_module(name).lesson for name in _FILES), key=lambda lesson: lesson.number)
EXERCISES: dict[str, Exercise] = {each.name: each for at in LESSONS for each in at.exercises}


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
    said = tr(
        "There is no exercise called {name}. Give one of these names first, in quotes, "
        'as in check("{alike}", answer), or give what exercise(...) returned.',
        name=label(name),
        alike=alike[0],
    )
    names = {tr("Lesson {n}", n=at.number): commas(x.name for x in at.exercises) for at in LESSONS}
    return Feedback(False, said, names)
