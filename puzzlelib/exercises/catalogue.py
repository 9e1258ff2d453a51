"""Every exercise, by name."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from puzzlelib.exercises.feedback import Feedback, not_attempted
from puzzlelib.exercises.inspection import is_stub
from puzzlelib.exercises.topics import children, models, paths, plumbing, pruning, states, trees
from puzzlelib.support.words import label

EXERCISES: dict[str, Callable[[str, Any], Feedback]] = {
    **states.EXERCISES,
    **children.EXERCISES,
    **paths.EXERCISES,
    **trees.EXERCISES,
    **plumbing.EXERCISES,
    **pruning.EXERCISES,
    **models.EXERCISES,
}


def check(name: str, answer: Any) -> Feedback:
    """Try `answer` on the exercise called `name`, and explain the smallest case that fails.

    >>> check("start_state", lambda left, right: "R" * left + "_" + "L" * right)
    start_state: passed all 16 cases.
    """
    if not isinstance(name, str) or name not in EXERCISES:
        alike = get_close_matches(label(name), EXERCISES, 1) or ["find_path"]
        mend = f'Give its name first, in quotes, as in check("{alike[0]}", answer).'
        return Feedback(False, f"There is no exercise called {label(name)}. {mend}")
    if is_stub(answer):
        return not_attempted(name)
    if not callable(answer):
        mend = "Give the function or class itself, with no brackets after its name."
        return Feedback(False, f"{name}: {label(answer)} cannot be called. {mend}")
    return EXERCISES[name](name, answer)
