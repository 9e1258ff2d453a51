"""What `try/` asks of Python: a run with its findings, one frame of it, or a notebook."""

import __future__

import builtins
import inspect
import io
import linecache
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from traceback import walk_tb
from types import FrameType
from typing import Any, NoReturn

from puzzlelib.describe.text import brief, error_text
from puzzlelib.language import language, tr
from puzzlelib.pictures.svg import with_code
from puzzlelib.watching.findings import find
from puzzlelib.watching.findings.run import NOT_GIVEN, Run
from puzzlelib.watching.limits import Limits
from puzzlelib.watching.watch import MOST_BYTES, MOST_LETTERS, SECONDS, Watched, watch
from puzzlelib.widgets.code.animation import CodeAnimation, animations
from puzzlelib.widgets.code.finding import finding_html
from puzzlelib.widgets.frames.export import outline
from tools.site.inside.program import Program, Refusal, read

_TYPED, _NOT_THE_LEARNERS = "<your code", "<frozen given>"
_runs = count(1)
latest: dict[str, CodeAnimation] = {}  # the paces of the latest run


class _Printed(io.StringIO):
    """Keeps only the start, since a loop may print without end."""

    def write(self, words: str) -> int:
        super().write(words[: max(MOST_LETTERS + 200 - self.tell(), 0)])
        return len(words)


def run(code: str, call: str, expected: str) -> dict[str, Any]:
    """Returns what to show. Its `summary` and each `message` are HTML; all else is text."""
    latest.clear()
    printed = _Printed()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            shown = _report(*_watched(read(code, call, expected)))
    except Refusal as refusal:
        shown = _refused(refusal)
    return {**shown, "printed": printed.getvalue()}


def _refused(refusal: Refusal) -> dict[str, Any]:
    return {"refusal": {**vars(refusal), "message": with_code(refusal.message)}}


def _no_input(prompt: str = "") -> NoReturn:
    raise OSError(tr("input() does not work on this page. Give the value in the call"))


def _watched(program: Program) -> tuple[Watched, Any]:
    file = f"{_TYPED} {next(_runs)}>"
    linecache.cache[file] = len(program.code), None, f"{program.code}\n".splitlines(True), file
    names = {"__name__": "__main__", "__builtins__": {**vars(builtins), "input": _no_input}}
    exec(compile(program.given, _NOT_THE_LEARNERS, "exec"), names)
    # Annotations are not worked out, so they may name types that this page does not have.
    code = compile(program.code, file, "exec", __future__.annotations.compiler_flag)
    _evaluate(code, names, "code")
    names = {**names, "_parts": lambda *args, **kwargs: (args, kwargs)}
    args, kwargs = _evaluate(f"_parts({program.arguments})", names, "call")
    try:
        names["trace"] = trace = watch(*args, **kwargs)
    except TypeError:
        raise Refusal(_cannot_start(*args, **kwargs), "call") from None
    return trace, _evaluate(program.expected, names, "expected") if program.expected else NOT_GIVEN


def _cannot_start(function: Any, /, *args: Any, **kwargs: Any) -> str:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError) as mismatch:
        return tr("The call does not fit the function: {reason}.", reason=mismatch)
    return tr("The call must be to a function in your code, with nothing around it.")


def _evaluate(code: Any, names: dict[str, Any], field: str) -> Any:
    """Run what comes before or after the watched call, within the same limits."""
    if isinstance(code, str):
        code = compile(code, _NOT_THE_LEARNERS, "eval")
    limits, running = Limits(sys.maxsize, SECONDS, MOST_BYTES), deque[int](maxlen=1)

    def note_line(frame: FrameType, *_: object) -> bool:
        running.extend(_own_lines([(frame, frame.f_lineno)]))
        return True

    limits.listener = note_line  # The error from a limit has no traceback.
    values, error = limits.run(lambda: [eval(code, names)])  # A bare generator would be run out.
    if not error:
        return values[0]
    said = error_text(error)
    if lines := running if limits.reached else _own_lines(walk_tb(error.__traceback__)):
        said = tr("Line {line} raised {error}, outside the call.", line=lines[-1], error=said)
        raise Refusal(said, "code", lines[-1])
    if field == "expected":
        raise Refusal(tr("The expected result raised {error}.", error=said), field)
    raise Refusal(tr("The call could not start, because of {error}.", error=said), field)


def _own_lines(frames: Iterable[tuple[FrameType, int]]) -> list[int]:
    return [line for frame, line in frames if frame.f_code.co_filename.startswith(_TYPED)]


def _report(trace: Watched, expected: Any) -> dict[str, Any]:
    found, summary = find(trace, expected)
    if not found and expected is NOT_GIVEN:  # `why` would speak of its own arguments here.
        got = brief(Run(trace, expected).got, 200)
        summary = tr(
            "The result is {got}. If that is wrong, fill in the expected result, and run again.",
            got=got,
        )
    latest.update(animations(trace, trace.view()))
    paces = [outline(name, each, range(len(each))) for name, each in latest.items()]
    pace = (
        0 if trace.result.nodes > 1 and (not found or found[0].place in paces[0]["places"]) else 1
    )
    index = [*latest.values()][pace].step_at(found[0].place if found else 0)
    return {
        "summary": with_code(summary),
        "findings": [{**vars(each), "message": finding_html(each)} for each in found],
        "film": {"paces": paces, "opening": {"pace": pace, "index": index}},
    }


def frame(pace: int, step: int) -> dict[str, Any]:
    animation = [*latest.values()][pace]
    return {
        "html": animation.frame(step).html(),
        "backtrack": animation.next_backtrack(step),
        "solution": animation.next_solution(step),
    }


def cells(code: str, call: str, expected: str) -> dict[str, Any]:
    """The code cells of a notebook that does what this page does."""
    try:
        program = read(code, call, expected)
    except Refusal as refusal:
        return _refused(refusal)
    first = f"from puzzlelib import stepper, watch, why\n{program.given}"
    if language() != "en":
        first = f'from puzzlelib import set_language\nset_language("{language()}")\n{first}'
    why = f"why(trace, {program.expected})" if program.expected else "why(trace)"
    watching = f"trace = watch({program.arguments})\n{why}"
    return {"cells": [first.strip(), program.code.strip(), watching, "stepper(trace)"]}
