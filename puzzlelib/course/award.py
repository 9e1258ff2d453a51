"""What the hidden part of a check calls."""

import random
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import display

from puzzlelib.exercises.catalogue import check
from puzzlelib.exercises.feedback import REPLAY, Feedback

_FINDINGS = {
    "error": "It raised an error.",
    "endless": "It never ended.",
    "shared": "One object was stored or used in place of several.",
    "dropped": "A call's result was not used.",
    "not undone": "A change was not undone.",
    "twice": "A result came too often.",
    "extra": "A result came that should not have.",
    "missing": "A result never came.",
    "repeated work": "The same calls were made again and again.",
}


def award(exercise: Any, answer: Any) -> None:
    """Show the verdict, and raise unless it is a pass, which is how nbgrader is told."""
    display(feedback := full_check(exercise, answer))
    if not feedback.passed:
        raise AssertionError(feedback.message.partition("\n")[0])


def full_check(exercise: Any, answer: Any) -> Feedback:
    random.seed(0)
    feedback = check(exercise, answer, own_work=True)
    feedback.details.pop(REPLAY, None)  # The students' file may lack the case.
    return feedback


def finding_of(feedback: Feedback) -> str:
    """What a failure is counted under, among the commonest findings."""
    kind = feedback.finding and _FINDINGS[feedback.finding.kind]
    return feedback.details.get("A guess") or kind or feedback.message.partition("\n")[0]


def instructors(cells: list[str], shared: dict[str, type]) -> dict[str, Any]:
    """Run the instructor's cells apart from the student's names, but for the `shared` classes."""
    names: dict[str, Any] = {"__name__": "__main__"}
    random.seed(0)
    for cell in cells:
        code = TransformerManager().transform_cell(cell)
        # An exercise reads its reference's source, so that has to be in the cache.
        exec(compile(code, CachingCompiler().cache(code), "exec"), names)
        names |= shared
    return names
