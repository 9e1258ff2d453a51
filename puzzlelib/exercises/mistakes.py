"""Naming the mistake behind a failure, by comparing its results with those of wrong programs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from puzzlelib.describe.contents import contents, is_collection
from puzzlelib.exercises.guessing import general_guess
from puzzlelib.exercises.inspection import accepts, edited
from puzzlelib.exercises.judge import Case, Exercise, Run, Verdict, attempt, limits_for, runs
from puzzlelib.exercises.sandbox import Flaw, memory_measured, silence

_LINES_A_CASE, _LINES_IN_ALL, _MOST_CASES = 20_000, 80_000, 300  # for gathering evidence


def guess(exercise: Exercise, verdict: Verdict) -> str | None:
    """Words to follow "Perhaps", or None."""
    run = verdict.run
    if run is None or run.error and not accepts(run.answer, run.args):
        return None
    if isinstance(run.error, Flaw) and run.error.guess:
        return run.error.guess
    with silence(), memory_measured():
        own: str | None = None
        if exercise.guess:
            own, _ = limits_for(exercise.most_lines).run(partial(exercise.guess, run))
        if run.limit == "time":  # To run it again would only make the learner wait.
            return own
        return (
            general_guess(exercise, verdict, run) or own or _known_mistake(exercise, verdict, run)
        )


def wrong_programs(exercise: Exercise) -> list[tuple[str, Any]]:
    """Each known mistake's words, with a function that makes it."""
    return [
        (words, edited(exercise.reference, each) if isinstance(each, Mapping) else each)
        for words, programs in exercise.mistakes.items()
        for each in (programs if isinstance(programs, list) else [programs])
    ]


def _known_mistake(exercise: Exercise, verdict: Verdict, run: Run) -> str | None:
    """The one known mistake whose results are the answer's, on this case and on many others."""
    first = _outcome(exercise, run)
    suspects = [
        (words, program)
        for words, program in wrong_programs(exercise)
        if _outcome(exercise, attempt(exercise, program, run.case, exercise.most_lines)) == first
    ]
    if not suspects:
        return None
    stride = len(verdict.cases) // _MOST_CASES + 1
    seen: list[tuple[Case, Any]] = [
        (case, None) for case in verdict.cases[: verdict.passed : stride]
    ]
    later = list(_later_runs(exercise, run, verdict.cases[verdict.passed :: stride]))
    seen += [(each.case, _outcome(exercise, each)) for each in later]
    outcomes = {first, *(outcome for _, outcome in seen)}
    if len(outcomes) < 2 or not verdict.passed and all(each.error for each in [run, *later]):
        return None  # Many mistakes crash every time, or give one result for everything.
    matches = {
        words
        for words, program in suspects
        if all(
            _outcome(exercise, attempt(exercise, program, case, _LINES_A_CASE)) == outcome
            for case, outcome in seen
        )
    }
    return matches.pop() if len(matches) == 1 else None


def _later_runs(exercise: Exercise, failed: Run, cases: Sequence[Case]) -> Iterator[Run]:
    """Runs on the cases after the first, which is the one that failed."""
    if failed.limit == "memory":
        return
    spent = 0
    for run in islice(runs(exercise, failed.answer, cases, _LINES_A_CASE), 1, None):
        if run.limit == "time" or spent > _LINES_IN_ALL:
            return
        spent += _LINES_A_CASE if _is_endless(run) else run.lines
        yield run


def _is_endless(run: Run) -> bool:
    """Recursion through `sum` or `all` meets Python's limit on depth before it meets ours."""
    return bool(run.limit) or isinstance(run.error, RecursionError)


def _outcome(exercise: Exercise, run: Run) -> Any:
    """What two programs with one mistake have in common, whatever their style. None is right."""
    if not run.fault:
        return None
    if run.error:
        return "endless" if _is_endless(run) else type(run.error)
    held, trouble = limits_for(_LINES_A_CASE).run(lambda: contents(run.got))
    if trouble:
        return type(run.got)
    if is_collection(run.got) and _ignores_order(exercise, run):
        return frozenset(Counter(held).items())
    return (held,)


def _ignores_order(exercise: Exercise, run: Run) -> bool:
    if not is_collection(run.expected):
        return False
    backwards = replace(run, got=list(run.expected)[::-1])
    return limits_for(_LINES_A_CASE).run(lambda: exercise.fault(backwards)) == (None, None)
