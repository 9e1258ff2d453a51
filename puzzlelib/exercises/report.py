"""Turning a verdict into words, a picture and a replay."""

from copy import deepcopy
from functools import partial
from inspect import signature
from itertools import takewhile, zip_longest
from typing import TYPE_CHECKING, Any

from puzzlelib.describe.text import brief, error_text, label
from puzzlelib.exercises.feedback import FINDING, Feedback, not_attempted
from puzzlelib.exercises.inspection import accepts
from puzzlelib.exercises.judge import (
    MOST_BYTES,
    MOST_LINES,
    Exercise,
    Run,
    call,
    fresh,
    judge,
    limits_for,
)
from puzzlelib.exercises.mistakes import guess
from puzzlelib.exercises.sandbox import Flaw, silence
from puzzlelib.exercises.state_map import StateMap
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.stills import draw_path, draw_state, gallery
from puzzlelib.pictures.svg import Picture
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.validation import is_puzzle
from puzzlelib.trace.depth_first import record
from puzzlelib.watching.findings import find
from puzzlelib.watching.findings.run import Finding
from puzzlelib.watching.limits import Limits, where
from puzzlelib.watching.watch import SECONDS, watch, watch_within

if TYPE_CHECKING:
    from puzzlelib.widgets.stepper import Stepper

UNDECIDED = N_("{name}: undecided. The clock stopped it before it was shown to be right or wrong.")
_MOST_WATCHED = 100_000  # lines


def report(exercise: Exercise, answer: Any, own_work: bool = False) -> Feedback:
    name, not_yet = exercise.name, tr("{name}: not yet.", name=exercise.name)
    if not callable(answer) and answer is not None and answer is not ...:
        said = tr("{name}: {value} cannot be called.", name=name, value=label(answer))
        fix = tr("Give the function or class itself, with no brackets after its name.")
        return Feedback(False, sentences(said, fix))
    verdict = judge(exercise, answer, own_work)
    if verdict.status == "not attempted":
        return not_attempted(name)
    if (run := verdict.run) is None:
        said = trn(
            "{name}: passed {n} case.", "{name}: passed all {n:,} cases.", verdict.passed, name=name
        )
        return Feedback(True, said)
    failed = verdict.status == "failed"
    headline = sentences(not_yet, run.fault or "") if failed else tr(UNDECIDED, name=name)
    if own_work and run.borrowed:
        return Feedback(False, headline)
    given = ", ".join(brief(each, 300 if len(run.given) == 1 else 200) for each in run.given)
    called = f"{getattr(answer, '__name__', name)}({given})"
    words = guess(exercise, verdict)
    finding = _finding(exercise, run) if failed and not words else None
    details = {
        N_("Smallest failing case") if failed else N_("Last case tried"): called,
        N_("Expected"): brief(run.expected, 300),
        N_("Got"): describe_error(run.error) if run.error else brief(run.got, 300),
        N_("A guess"): words or "",
        FINDING: finding.in_full if finding else "",
    }
    if isinstance(run.error, Flaw) or details["Expected"] == details["Got"]:
        del details["Expected"], details["Got"]
    if isinstance(run.error, Flaw):
        details[N_("Where")] = _place(run.error)
    if exercise.lesson and run.error and not accepts(answer, run.args):
        names = ", ".join(signature(exercise.reference).parameters)
        asked = f"{exercise.reference.__name__}({names})"
        said = tr("It is {call}, from lesson {n}.", call=asked, n=exercise.lesson)
        details = {N_("This exercise"): said, **details}
    with silence():  # A picture is an extra, and may run the learner's own drawing code.
        picture, _ = limits_for(MOST_LINES).run(partial(_picture, exercise, run))
    replay = partial(_replay, exercise, run) if failed and _can_replay(run) else None
    return Feedback(
        False, headline, details, picture, replay, status=verdict.status, finding=finding
    )


def _finding(exercise: Exercise, run: Run) -> Finding | None:
    """Watch the failing case, within the limits that it was judged by."""
    if isinstance(run.expected, StateMap) or isinstance(run.error, Flaw) or not _can_replay(run):
        return None
    limits = Limits(min(exercise.most_lines, _MOST_WATCHED), SECONDS, MOST_BYTES)
    try:
        with silence():
            trace = watch_within(limits, _afresh(run), deepcopy(run.given), {})
    except TypeError:  # It is no function that can be watched.
        return None
    if bool(trace.error) != bool(run.error):
        return None
    # Comparing values may run the learner's own __eq__, which may fail or never end.
    found, _ = limits_for(MOST_LINES).run(lambda: find(trace, run.expected)[0])
    found = found or []
    if run.limit:  # Needless work explains a limit better than the limit does.
        found.sort(key=lambda each: each.kind != "repeated work")
    elif exercise.result is not call or not isinstance(exercise.same, str):
        # Other results may be right too, so an item is not at fault for differing from this one.
        unsure = {"twice", "extra", *["missing"] * bool(run.got or exercise.result is not call)}
        found = [*takewhile(lambda each: each.kind not in unsure, found)]  # The rest are weaker.
    return next((each for each in found if run.limit or each.kind != "repeated work"), None)


def _afresh(run: Run) -> Any:
    getattr(run.answer, "cache_clear", lambda: None)()
    return fresh(run.answer)


def _place(error: BaseException) -> str:
    place = where(error)
    return tr("in {function}, line {line}", function=place[0], line=place[1]) if place else ""


def describe_error(error: BaseException) -> str:
    said, place = error_text(error), _place(error)
    return tr("{error} ({place})", error=said, place=place) if place else said


def _board(exercise: Exercise, run: Run) -> tuple[Puzzle | None, State]:
    """The puzzle to draw a case on, and the state to draw if that is not its start."""
    if exercise.board:
        return exercise.board(*run.given)
    return next(filter(is_puzzle, run.given), None), None


def _picture(exercise: Exercise, run: Run) -> Picture | None:
    if isinstance(run.got, StateMap):
        return draw_path(run.got.puzzle, run.got.shortest) if run.got.shortest else None
    puzzle, state = _board(exercise, run)
    if puzzle is not None:
        return draw_state(puzzle, puzzle.start if state is None else state)
    names = signature(run.answer).parameters if _can_replay(run) else ()
    for name, value in zip_longest(names, run.given, fillvalue=""):
        if picture := draw_value(value):
            return gallery([(picture, name)], 1)  # With no name, it could pass for a result.
    return None


def _can_replay(run: Run) -> bool:
    if isinstance(run.expected, StateMap):
        return isinstance(run.got, StateMap)
    return run.lines > 0 and accepts(run.answer, run.args) and not isinstance(run.answer, type)


def _replay(exercise: Exercise, run: Run) -> "Stepper":
    from puzzlelib.widgets.stepper import stepper

    if isinstance(run.got, StateMap):
        return stepper(record(run.got.puzzle, budget=200))
    puzzle, state = _board(exercise, run)
    with silence():
        trace = watch(_afresh(run), *deepcopy(run.given))
    return stepper(trace, puzzle=puzzle if state is None else None)
