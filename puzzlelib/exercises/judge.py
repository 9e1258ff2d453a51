"""Trying an answer on cases, smallest first, until one fails. The verdict is plain data."""

import inspect
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from traceback import walk_tb
from typing import Any, Literal

from puzzlelib.describe.changes import change
from puzzlelib.describe.contents import contents
from puzzlelib.describe.text import brief
from puzzlelib.exercises.comparing import difference, is_unchanged
from puzzlelib.exercises.inspection import accepts, edited, is_stub
from puzzlelib.exercises.sandbox import Flaw, memory_measured, silence
from puzzlelib.language import N_, sentences, tr
from puzzlelib.search.breadth_first import breadth_first
from puzzlelib.search.depth_first import solve
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.trace.breadth_first import record_breadth_first
from puzzlelib.watching.limits import Limit, Limits

MOST_LINES, MOST_BYTES = 1_500_000, 32_000_000
# The clock is only a backstop, so both of these are several times what a slow machine needs.
SECONDS, SECONDS_A_LINE = 10.0, 15e-6
_LONGEST_PAUSE = 1.0  # A shorter delay may be the garbage collector's, so the case is timed again.
_NOT_OWN_WORK = (
    *map(inspect.getfile, (solve, breadth_first, record_breadth_first)),
    str(Path(__file__).with_name("lessons")),
)
_BORROWED = N_("It calls one of the library's searches. Here the search must be your own.")
_OUR_PUZZLES = "puzzlelib.puzzles.", "puzzlelib.exercises.cases"

Status = Literal["passed", "failed", "not attempted", "undecided"]


@dataclass(frozen=True)
class Case:
    args: tuple[Any, ...]
    expected: Any  # a right answer; `Exercise.fault` may accept others
    seconds: float = field(default=0.0, compare=False)  # what the reference took


@dataclass(frozen=True)
class Run:
    """One call of an answer."""

    answer: Any
    case: Case
    args: tuple[Any, ...]  # as the answer left them
    got: Any
    error: BaseException | None = None
    fault: str | None = None  # what is certainly wrong
    limit: Limit | None = None  # the limit that ended it
    lines: int = 0
    borrowed: bool = False  # whether it called one of the library's searches
    seconds: float = 0.0  # of the processor's time
    library_calls: int = 0  # of Python functions that are not the learner's

    @property
    def given(self) -> tuple[Any, ...]:
        return self.case.args

    @property
    def expected(self) -> Any:
        return self.case.expected


def call(answer: Any, args: tuple[Any, ...]) -> Any:
    return answer(*args)


@dataclass(frozen=True, repr=False)
class Exercise:
    """What `exercise(...)` makes. Its docstring explains the fields."""

    cases: Callable[[], Iterable[Case]]  # smallest first
    guess: Callable[[Run], str | None] | None = None
    fault: Callable[[Run], str | None] = lambda run: difference(run.got, run.expected)
    name: str = "exercise"
    reference: Any = None
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    keep_arguments: bool = False
    most_lines: int = MOST_LINES
    board: Callable[..., tuple[Puzzle, State]] | None = None
    result: Callable[[Any, tuple[Any, ...]], Any] = call  # makes a call, and gives what is judged
    same: Any = "equal"  # as it was given; `fault` is made from it
    lesson: int | None = None  # the number of the lesson that sets it

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"


@dataclass(frozen=True)
class Verdict:
    status: Status
    cases: Sequence[Case] = ()
    passed: int = 0  # how many of the cases
    run: Run | None = None  # the one that did not pass


def judge(exercise: Exercise, answer: Any, own_work: bool = False) -> Verdict:
    if is_stub(answer):
        return Verdict("not attempted")
    cases = list(exercise.cases())
    before = None
    with silence(), memory_measured():
        for number, run in enumerate(runs(exercise, answer, cases)):
            if isinstance(run.error, NotImplementedError):
                return Verdict("not attempted")
            if own_work and run.borrowed:
                return Verdict("failed", cases, number, replace(run, fault=tr(_BORROWED)))
            if not run.fault and before and _reuses(run, before):
                run = replace(
                    run, fault=tr("It changed the result of an earlier call, and reused it.")
                )
            before = run
            if run.fault:
                return Verdict("undecided" if run.limit == "time" else "failed", cases, number, run)
    return Verdict("passed", cases, len(cases))


def _reuses(run: Run, before: Run) -> bool:
    same_object = isinstance(run.got, list | set | dict) and run.got is before.got
    return same_object and contents(run.expected) != contents(before.expected)


def runs(
    exercise: Exercise, answer: Any, cases: Sequence[Case], most_lines: int | None = None
) -> Iterator[Run]:
    """A run for each case, for as long as it is safe to go on to a larger one."""
    deadline = time.monotonic() + 3 * SECONDS + exercise.most_lines * SECONDS_A_LINE
    slowest = 0.0  # in seconds a line
    for case in cases:
        lines = most_lines or exercise.most_lines
        run = attempt(exercise, answer, case, lines)
        if run.limit == "lines" and not most_lines and (more := _room(exercise, case)):
            run = attempt(exercise, answer, case, lines := more)
        yield run
        if _soars(run, slowest) and run.seconds < _LONGEST_PAUSE:
            run = attempt(exercise, answer, case, lines)
        soars, slowest = _soars(run, slowest), max(slowest, run.seconds / (run.lines + 1))
        if case is cases[-1] or run.limit in ("time", "memory"):
            return
        if soars or time.monotonic() > deadline:
            error = TimeoutError(tr("it was so slow that no larger case was tried"))
            yield replace(run, got=None, error=error, fault=in_a_word(error), limit="time")
            return


def _soars(run: Run, slowest: float) -> bool:
    """Nothing can stop work inside C, so its growth has to be seen coming."""
    in_python = (run.lines + run.library_calls) * 20 * SECONDS_A_LINE
    in_c = run.seconds - in_python - 20 * run.case.seconds
    pace = run.seconds / (run.lines + 1)
    return in_c > 0.2 and slowest > 0 and in_c * pace / slowest > 2 and pace > 2 * slowest


def _room(exercise: Exercise, case: Case) -> int | None:
    """A higher limit on lines, if the reference too has much to do on this case."""
    if exercise.reference is None:
        return None
    needed = attempt(exercise, edited(exercise.reference), case, 20 * MOST_LINES).lines
    room = max(5 * needed, min(200 * needed, MOST_LINES // 2))
    return room if room > exercise.most_lines else None


def attempt(exercise: Exercise, answer: Any, case: Case, most_lines: int) -> Run:
    function, args = fresh(answer), deepcopy(case.args)
    limits = limits_for(most_lines, 20 * case.seconds)
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    began = time.process_time()
    got, error = limits.run(lambda: exercise.result(function, args))
    limit, seconds = limits.reached, time.process_time() - began
    if isinstance(error, LookupError | TypeError | ValueError | AttributeError):
        error = _not_a_state(error) or error
    if not error and tracemalloc.get_traced_memory()[1] - before > MOST_BYTES:
        said = tr("it took over {size} MB", size=MOST_BYTES // 10**6)
        got, error, limit = None, MemoryError(said), "memory"
    borrowed = any(file.startswith(_NOT_OWN_WORK) for file in limits.libraries)
    run = Run(answer, case, args, got, error, None, limit, limits.lines, borrowed, seconds)
    return replace(run, fault=_fault(exercise, run), library_calls=limits.library_calls)


def _not_a_state(error: BaseException) -> Flaw | None:
    """One of our own puzzles raises only when it is given something that is not its state."""
    for frame, _ in walk_tb(error.__traceback__):
        rule, names = frame.f_code.co_name, frame.f_locals
        is_ours = frame.f_globals.get("__name__", "").startswith(_OUR_PUZZLES)
        if is_ours and rule in ("children", "is_goal", "key") and "state" in names:
            given = f"{rule}({brief(names['state'])})"
            said = tr("It called {call}, but that is not a state of this puzzle.", call=given)
            return Flaw(said).with_traceback(error.__traceback__)
    return None


def fresh(answer: Any) -> Any:
    """A method is bound to a copy of its object, so that no call sees what another left there."""
    with suppress(Exception):  # An object that holds a file or a lock cannot be copied.
        return deepcopy(answer) if inspect.ismethod(answer) else answer
    return answer


def limits_for(most_lines: int, more_seconds: float = 0.0) -> Limits:
    seconds = SECONDS + most_lines * SECONDS_A_LINE + more_seconds
    return Limits(most_lines, seconds, most_bytes=MOST_BYTES)


def _fault(exercise: Exercise, run: Run) -> str | None:
    if run.error and not accepts(run.answer, run.args):
        return tr("Its parameters do not fit. The number of arguments is {n}.", n=len(run.args))
    if run.error:
        return in_a_word(run.error)
    if exercise.keep_arguments:
        for before, after in zip(run.given, run.args, strict=True):
            if not is_unchanged(before, after):
                now = brief(after) if len(brief(after)) <= 60 else change(before, after)
                fix = tr("Undo each change, or work on a copy, with any inner lists copied too.")
                return sentences(tr("It left its argument changed: {now}.", now=now), fix)
    fault, trouble = limits_for(MOST_LINES).run(lambda: exercise.fault(run))
    return tr("The result is not of the kind that was asked for.") if trouble else fault


def in_a_word(error: BaseException) -> str:
    if isinstance(error, Flaw):
        return str(error)
    if isinstance(error, RecursionError | TimeoutError):
        return tr("It did not finish.")
    if isinstance(error, MemoryError):
        return tr("It took too much memory.")
    return tr("It raised {error}.", error=type(error).__name__)
