"""What the hidden part of a check calls, in the kernel that runs a student's notebook."""

import random
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import display

from puzzlelib.exercises.catalogue import check
from puzzlelib.exercises.feedback import REPLAY


def award(exercise: Any, answer: Any) -> None:
    """Show the verdict, and raise unless it is a pass, which is how nbgrader is told."""
    random.seed(0)
    feedback = check(exercise, answer, own_work=True)
    feedback.details.pop(REPLAY, None)  # The students' file may lack the case.
    display(feedback, metadata={"puzzlelib": {"status": feedback.status}})
    if not feedback.passed:
        raise AssertionError(feedback.message.partition("\n")[0])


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
