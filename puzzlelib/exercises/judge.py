"""Trying an answer on cases, smallest first, until one fails."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from puzzlelib.exercises.feedback import Feedback, not_attempted
from puzzlelib.exercises.inspection import has_used_default
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.support.words import brief, count, error_text, shorten
from puzzlelib.view.stills import draw_state
from puzzlelib.watching.leash import Leash, where
from puzzlelib.watching.recorder import watch

if TYPE_CHECKING:
    from puzzlelib.view.widgets.stepping import Stepper

SECONDS, MOST_LINES = 1.0, 300_000


@dataclass(frozen=True)
class Case:
    args: tuple[Any, ...]
    expected: Any  # a right answer; `Exercise.fault` may accept others
    puzzle: Puzzle | None = None  # what to draw
    state: State = None  # where to draw it, if not at the start

    def fresh_args(self) -> tuple[Any, ...]:
        return tuple(deepcopy(arg) if isinstance(arg, list) else arg for arg in self.args)


@dataclass(frozen=True)
class Run:
    answer: Any
    case: Case
    args: tuple[Any, ...]  # as the answer left them
    got: Any
    error: BaseException | None


def differs(run: Run) -> str | None:
    return None if run.got == run.case.expected else "The result is wrong."


def differs_in_any_order(run: Run) -> str | None:
    if not isinstance(run.got, list | tuple | set | frozenset):
        return "The result should be a collection, such as a list."
    got, expected = list(run.got), list(run.case.expected)
    if extra := [item for item in got if item not in expected]:
        return f"{brief(extra[0])} should not be in the result."
    if missing := [item for item in expected if item not in got]:
        return f"{brief(missing[0])} is missing from the result."
    return "Something is in the result twice." if len(got) > len(expected) else None


@dataclass(frozen=True)
class Exercise:
    cases: Callable[[], Iterable[Case]]  # smallest first
    guess: Callable[[Run], str | None]  # the likely mistake, worded to follow "Perhaps"
    fault: Callable[[Run], str | None] = differs

    def __call__(self, name: str, answer: Any) -> Feedback:
        cases = list(self.cases())
        leash = Leash(MOST_LINES, SECONDS)
        for number, case in enumerate(cases):
            run, fault = self._try(leash, answer, case)
            if isinstance(run.error, NotImplementedError):
                return not_attempted(name)
            if fault:
                # An answer that now fails a case that it passed has kept something between calls.
                again = cases[: min(number, 20)] if run.error is None else []
                remembers = any(self._try(leash, answer, each)[1] for each in again)
                return self._explain(name, run, fault, remembers)
        return Feedback(True, f"{name}: passed all {count(len(cases), 'case')}.")

    def _try(self, leash: Leash, answer: Any, case: Case) -> tuple[Run, str | None]:
        args = case.fresh_args()
        got, error = quietly(leash, partial(answer, *args))
        run = Run(answer, case, args, got, error)
        if error:
            return run, in_a_word(error)
        if args != case.args:
            return run, f"It changed its argument, to {brief(args[0])}."
        fault, trouble = quietly(Leash(MOST_LINES, SECONDS), partial(self.fault, run))
        return run, "The result is not of the kind that was asked for." if trouble else fault

    def _explain(self, name: str, run: Run, fault: str, remembers: bool) -> Feedback:
        case = run.case
        own_guess, _ = quietly(Leash(MOST_LINES, SECONDS), partial(self.guess, run))
        guess = _certain_guess(run, remembers) or own_guess or _vague_guess(run)
        call = f"{getattr(run.answer, '__name__', name)}({', '.join(map(brief, case.args))})"
        details = {
            "Smallest failing case": shorten(call, 300),
            "Expected": shorten(brief(case.expected), 300),
            "Got": describe_error(run.error) if run.error else shorten(brief(run.got), 300),
            "A guess": guess and f"Perhaps {guess}",
        }
        picture = None
        if case.puzzle:
            picture = draw_state(
                case.puzzle, case.puzzle.start if case.state is None else case.state
            )
        return Feedback(False, f"{name}: not yet. {fault}", details, picture, partial(_replay, run))


def quietly(leash: Leash, work: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    """Run `work` with its prints dropped: hundreds of cases would bury the feedback."""
    with redirect_stdout(io.StringIO()):
        return leash.run(work)


def in_a_word(error: BaseException) -> str:
    if isinstance(error, RecursionError | TimeoutError):
        return "It did not finish."
    return f"It raised {type(error).__name__}."


def describe_error(error: BaseException) -> str:
    place = where(error)
    return error_text(error) + (f" (in {place[0]}, line {place[1]})" if place else "")


def _replay(run: Run) -> "Stepper":
    from puzzlelib.view.widgets.stepping import stepper

    puzzle = run.case.puzzle if run.case.state is None else None
    with redirect_stdout(io.StringIO()):
        trace = watch(run.answer, *run.case.fresh_args())
    return stepper(trace, puzzle=puzzle)


def _certain_guess(run: Run, remembers: bool) -> str | None:
    if has_used_default(run.answer):
        return (
            "a default argument, such as visited=set() or path=[], remembers earlier calls. Python "
            "makes a default only once. Use None as the default, and make a new one inside."
        )
    if remembers:
        return "a variable outside the function remembers earlier calls. Start afresh in each call."
    if run.args != run.case.args:
        return "the parent is edited in place. `new = old` makes no copy; `new = list(old)` does."
    if isinstance(run.error, TypeError) and "unhashable" in str(run.error):
        return "a list is used as a state or as a mark. A set can hold a tuple, but not a list."
    if isinstance(run.error, UnboundLocalError):
        return (
            "a helper assigns to a variable of the outer function, as in count += 1. "
            "Begin the helper with `nonlocal count`, or have it return its result."
        )
    if isinstance(run.error, AttributeError) and run.error.name in ("start", "children", "is_goal"):
        return (
            "a state is passed where the puzzle is expected. "
            "To recurse on states, write a helper function that takes one."
        )
    if isinstance(run.error, TypeError) and where(run.error) is None:
        return f"the function has other parameters: it is given {count(len(run.args), 'argument')}."
    return None


def _vague_guess(run: Run) -> str:
    if isinstance(run.error, RecursionError | TimeoutError):
        return "a loop or a recursion has no way to stop."
    if isinstance(run.error, TypeError) and "NoneType" in str(run.error):
        return "a call gave None, and its result was used without a test for that."
    if run.error:
        return "the line that the error names meets a case that it was not written for."
    if run.got is None:
        return "a return is missing. A function that reaches its end gives None."
    return "this case is one that the code overlooks. Work it out by hand, then compare."
