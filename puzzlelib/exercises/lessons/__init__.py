"""The course's exercises, in a file for each lesson, and what those files share.

Different mistakes can give the very same results, so their words give the effect, not one cause.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from puzzlelib.exercises.authoring import Cases, exercise
from puzzlelib.exercises.judge import Exercise, Run
from puzzlelib.language import N_, tr

LINES = 50_000  # The cases are small, so an endless loop can be told early.
NO_MARKS = N_(
    "The search goes round a cycle for ever: no mark stops it. "
    "Mark each place on the path, and skip a child whose place has that very same mark."
)
FIRST_CHILD = N_(
    "Only the first child of each state counts, as when a return inside the loop ends it. "
    "Leave the loop early only when there is nothing more to look for."
)
NO_UNMARK = N_(
    "A place that one path has used is not searched again by another, as when a mark is never "
    "undone. When the search leaves a place, take off the very mark that it put there."
)
LOST_RESULT = N_(
    "No solution ever gets from a recursive call to the final result. If the search does reach "
    "the goal, see how each caller tests what it gets back, and whether it passes that on."
)
PAST_A_GOAL = N_("The search goes on past a goal. Test for the goal before trying the children.")
ONCE_ONLY = N_("A state that is reached twice counts once. A tree has a node for each way to it.")
NO_GOAL_NODE = N_("A goal is not counted. It is a node too.")
LAST_ONLY = N_("Only the last result counts. Compare each with those before, or add it to them.")
NO_POP = N_("A choice from a branch that was given up is still in the list. Undo every choice.")
NOT_JOINED = N_('The letters are left in a list. Make them one string with "".join(letters).')
RUN_TOGETHER = N_("The results are run together, as by += or extend. Add each with append.")
EARLY_BREAK = N_("One large number ends the loop. The list is not sorted, so a later one may fit.")
EVERY_ORDER = N_("The same numbers are taken in every order. Never go back to an earlier one.")
ONE_START = N_("The search begins only at the first key. Begin again at each that is not marked.")
WRAPS = N_("A negative index wraps round the grid: -1 means the last row, or the last column.")
GREEDY = N_("It takes what looks best now. That can miss the best answer, so try every choice.")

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


def or_none(fault: Callable[..., str | None]) -> Callable[[Run], bool | str]:
    """A `same` for a result that is None if there is no solution, and else may be any of several.

    fault: a function of the result and the arguments, which says why that is no solution.
    """

    def same(run: Run) -> bool | str:
        if run.expected is None:
            return run.got is None or tr("There is no solution, so the result should be None.")
        if run.got is None:
            return tr("There is a solution, and it was not found.")
        return fault(run.got, *run.given) or True

    return same


def if_stopped(size: int, words: str) -> Callable[[Run], str | None]:
    """A guess for an answer that passes the small cases, and does too much on one of this size."""
    return lambda run: (
        words if run.limit in ("lines", "memory") and len(run.given[0]) >= size else None
    )
