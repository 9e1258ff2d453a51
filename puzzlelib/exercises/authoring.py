"""Making an exercise from a right answer and some cases."""

import inspect
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cache, partial
from typing import Any, Literal

from puzzlelib.describe.contents import contents
from puzzlelib.describe.text import brief
from puzzlelib.exercises.comparing import difference, difference_in_any_order, is_unchanged
from puzzlelib.exercises.inspection import accepts
from puzzlelib.exercises.judge import MOST_LINES, Case, Exercise, Run, call, fresh
from puzzlelib.exercises.mistakes import wrong_programs
from puzzlelib.exercises.sandbox import silence
from puzzlelib.language import tr
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.validation import whole_number

Cases = Iterable[tuple[Any, ...] | Case]


def exercise(
    name: str,
    reference: Callable[..., Any] | None,
    cases: Cases | Callable[[], Cases],
    *,
    same: Literal["equal", "any_order"] | Callable[..., bool | str] = "equal",
    guess: Callable[[Run], str | None] | None = None,
    mistakes: Mapping[str, Any] | None = None,
    in_place: bool = False,
    keep_arguments: bool = False,
    most_lines: int = MOST_LINES,
    board: Callable[..., tuple[Puzzle, State]] | None = None,
) -> Exercise:
    """Make an exercise of your own, and return it to be given to `check`.

    name: what the feedback calls it.
    reference: a right answer. Every call, of it or of a learner's, gets a copy of the arguments.
    cases: tuples of arguments, smallest first; or a function that gives them when first needed.
    same: "equal", "any_order", or a function of (got, expected) or of (run). It returns True for
        a right result, and otherwise False or a sentence. A run has `.got`, `.expected`,
        `.given` (the arguments) and `.args` (the arguments as the answer left them).
    guess: a function of the failing run. It returns words to follow "Perhaps", or None.
    mistakes: such words, each with a wrong function, or with {old: new} edits to the reference's
        source, or with a list of those. They are said when an answer's results match.
    in_place: judge the first argument, as the answer leaves it, and not what is returned.
    keep_arguments: an answer that changes an argument fails.
    most_lines: the lines that an answer may run on one case; more if the reference needs many.
    board: a function of the arguments that gives a (puzzle, state) to draw for a failing case.

    >>> from puzzlelib import check
    >>> total = exercise("total", sum, [([],), ([4],), ([4, 5],)])
    >>> check(total, lambda numbers: 4 * len(numbers)).details["Expected"]
    '9'
    """
    if not isinstance(name, str) or not (reference is None or callable(reference)):
        raise TypeError('Give a name, a function and its cases: exercise("total", total, cases).')
    if in_place and keep_arguments:
        raise ValueError("Work that is done in_place cannot also keep_arguments.")
    made: Exercise = Exercise(
        cache(lambda: _worked_out(made, cases() if callable(cases) else cases, callable(same))),
        guess,
        partial(_fault, _of_a_run(same), in_place),
        name,
        reference,
        mistakes or {},
        keep_arguments,
        whole_number("most_lines", most_lines, 1),
        board,
        _first_argument if in_place else call,
        same,
    )
    if not callable(cases):  # Show the author any error now, and not the learner later.
        made.cases()
        wrong_programs(made)
    return made


def _first_argument(answer: Any, args: tuple[Any, ...]) -> Any:
    if isinstance(result := answer(*args), Iterator):
        list(result)  # A generator does its work only when it is run out.
    return args[0]


def _of_a_run(same: str | Callable[..., Any]) -> Callable[[Run], Any]:
    """Any form of `same`, as a function of a run."""
    if same == "equal":
        return lambda run: difference(run.got, run.expected) or True
    if same == "any_order":
        return lambda run: difference_in_any_order(run.got, run.expected) or True
    if not callable(same):
        raise ValueError(f'same is "equal", "any_order" or a function, not {brief(same)}.')
    if accepts(same, (None,)):
        return same
    if accepts(same, (None, None)):
        return lambda run: same(run.got, run.expected)
    raise TypeError(f"same takes (got, expected) or (run), not {inspect.signature(same)}.")


def _fault(same: Callable[[Run], Any], in_place: bool, run: Run) -> str | None:
    said = same(run)
    if said and not isinstance(said, str):
        return None
    if in_place and contents(run.got) == contents(run.given[0]):
        return tr("It should change its first argument itself, and it left that as it was.")
    return said or tr("The result is wrong.")


def _worked_out(made: Exercise, cases: Cases, own_same: bool) -> list[Case]:
    """Each case with the reference's result. A Case has its result already."""
    with silence():
        worked = [each if isinstance(each, Case) else _case(made, each) for each in cases]
    if not worked:
        raise ValueError("An exercise needs at least one case.")
    if not own_same and all(case.expected is None for case in worked):
        raise ValueError(
            "The reference returns None for every case. "
            "If it works by changing its first argument, add in_place=True."
        )
    return worked


def _case(made: Exercise, given: Any) -> Case:
    if not isinstance(given, tuple):
        raise TypeError(
            f"A case is a tuple of arguments. For one argument, write ({brief(given)},)."
        )
    args, began = deepcopy(given), time.process_time()
    try:
        got = made.result(fresh(made.reference), args)
        got = list(got) if isinstance(got, Iterator) else got
        case = Case(deepcopy(given), got, seconds=time.process_time() - began)
        fault = made.fault(Run(made.reference, case, args, got))
    except Exception as error:
        error.add_note(f"This was while the reference was tried on the case {brief(given)}.")
        raise
    if made.keep_arguments and not is_unchanged(given, args):
        fault = "It changes an argument, in spite of keep_arguments."
    if fault:
        raise ValueError(f"The reference itself fails the case {brief(given)}. {fault}")
    return case
