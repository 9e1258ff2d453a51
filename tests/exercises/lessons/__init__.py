"""What each exercise's check is tested with, in a file for each lesson."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple


class Trial(NamedTuple):
    right: Callable  # a right answer, in another style than the solution's
    inputs: Callable  # from a random.Random to arguments, with none of the code of the cases
    ideas: list  # wrong ideas that no one small change makes, as edits to the solution


class Answer(NamedTuple):
    """A model-written answer that is easy to misjudge."""

    exercise: str
    about: str
    status: str
    source: str
    guess: str | None  # how the guess begins; with None, there must be none
    finding: str | None  # some of its words


TRIALS, ANSWERS = {}, []


def trial(name, right, inputs, ideas=()):
    TRIALS[name] = Trial(right, inputs, ideas)


def answer(exercise, about, status, source, guess=None, finding=None):
    ANSWERS.append(Answer(exercise, about, status, source, guess, finding))


for file in iter_modules(__path__):
    import_module(f"{__name__}.{file.name}")
