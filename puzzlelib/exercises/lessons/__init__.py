"""The course's exercises, in a file for each lesson, and what those files share.

Different mistakes can give the very same results, so their words give the effect, not one cause.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from puzzlelib.exercises.authoring import Cases, exercise
from puzzlelib.exercises.judge import Exercise, Run

LINES = 50_000  # The cases are small, so an endless loop can be told early.
NO_MARKS = (
    "the search goes round a cycle for ever: no mark stops it. "
    "Skip a child that the search is already at, or has come through."
)
FIRST_CHILD = (
    "only the first child of each state counts, as when a return inside the loop ends it. "
    "Leave the loop early only when there is nothing more to look for."
)
LAST_CHILD = (
    "only the last child of each state counts. Each child's result replaces the one before."
)
NO_UNMARK = (
    "a place that one path has used is not searched again by another, as when a mark is never "
    "undone. After the search backtracks past a place, nothing about it may be remembered."
)
PAST_A_GOAL = "the search goes on past a goal. Test for the goal before trying the children."
ONCE_ONLY = "a state that is reached twice counts once. A tree has a node for each way to it."
LOST_RESULT = (
    "no solution ever gets from a recursive call to the final result. If the search does reach "
    "the goal, see how each caller tests what it gets back, and whether it passes that on."
)

ONLY_FIRST = {"puzzle.children(state)": "list(puzzle.children(state))[:1]"}
NO_GOAL_TEST = {"puzzle.is_goal(state)": "False"}
TREE_MISTAKES = {FIRST_CHILD: ONLY_FIRST, PAST_A_GOAL: NO_GOAL_TEST}


class Lesson:
    def __init__(self, number: int) -> None:
        self.number = number
        self.exercises: list[Exercise] = []

    def add(self, solution: Any, cases: Callable[[], Cases], **options: Any) -> dict[str, Any]:
        """Add an exercise, with the options of `exercise`. Returns its mistakes, to fill in."""
        mistakes: dict[str, Any] = {}
        made = exercise(solution.__name__, solution, cases, **{"most_lines": LINES, **options})
        self.exercises.append(replace(made, mistakes=mistakes, lesson=self.number))
        return mistakes


def if_stopped(size: int, words: str) -> Callable[[Run], str | None]:
    """A guess for an answer that passes the small cases, and does too much on one of this size."""
    return lambda run: (
        words if run.limit in ("lines", "memory") and len(run.given[0]) >= size else None
    )
