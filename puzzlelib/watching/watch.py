"""`watch`, and the trace that it gives."""

import inspect
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from puzzlelib.describe.text import brief, count, error_text
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result
from puzzlelib.search.validation import is_puzzle
from puzzlelib.watching.limits import Limits
from puzzlelib.watching.printing import Capped
from puzzlelib.watching.reading import Reading, Told
from puzzlelib.watching.tracer import Tracer

SECONDS, MOST_BYTES = 3.0, 500_000_000


class Watched(Told):
    """The trace of a learner's function.

    value: what it returned; a generator is run out into a list.
    error: what ended it, if it did not return.
    ran_away: whether that was a limit on time, depth or memory.
    filled: None if the whole run was recorded, or else the limit that ended the record:
        "lines", "memory" or "time".
    """

    def __init__(
        self,
        tracer: Tracer,
        value: Any,
        error: BaseException | None,
        puzzle: Puzzle | None,
        limited: bool,
    ) -> None:
        self.value, self.error = value, error
        self.ran_away = limited or isinstance(error, RecursionError)
        self.record, self.filled = tracer.record, tracer.filled
        calls = self.record.timeline.pushes[-1] - tracer.hits
        if error:
            reason = f"It stopped with {error_text(error)}."
        elif self.filled:
            reason = f"It returned {brief(value, 70)}. Only its first part was recorded."
        else:
            reason = f"It returned {brief(value, 70)} after {count(calls, 'call')}."
        reading = Reading(self.record, puzzle, loops=False)
        super().__init__(reading, Result(None, calls, "unknown", reason, puzzle))

    def __repr__(self) -> str:
        return f"<Trace of {self.timeline.states[0].name}. {self.result.reason}>"


def watch(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Watched:
    """Run your function, and return a Trace of its calls, lines and variables for `stepper`.

    function: a function or a method of your own, as it is. Its helpers are followed if they
        recurse or loop over a stack; the others run as part of a single line.
    args, kwargs: what to call it with.

    The trace has the function's `.value`. A crash, endless recursion or an endless loop ends the
    run within about three seconds, and is kept as `.error`.
    """
    if not callable(function) or inspect.isclass(function):
        raise TypeError(
            "watch needs a function and then its arguments: write watch(dfs, start), "
            "not watch(dfs(start))."
        )
    tracer = Tracer(getattr(inspect.unwrap(function), "__code__", None))
    limits = Limits(sys.maxsize, SECONDS, tracer.hear, MOST_BYTES)
    tracer.on_full = lambda: setattr(limits, "listener", None)
    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless asked beforehand.
    with (
        redirect_stdout(cast(TextIO, Capped(sys.stdout, tracer.hear_printing))),
        redirect_stderr(cast(TextIO, Capped(sys.stderr))),
    ):
        value, error = limits.run(lambda: function(*args, **kwargs))
    if not len(tracer.record):
        cause = f"The call did not start ({error_text(error)}). " if error else ""
        if hasattr(function, "cache_clear") and not error:
            cause = "The answer came from the function's cache: call its cache_clear() first. "
        raise TypeError(
            f"{cause}watch needs a function of your own, followed by each of its arguments. "
            "To step through the library's search, use record(puzzle)."
        )
    tracer.finish(error)
    puzzle = next(filter(is_puzzle, [*args, *kwargs.values()]), None)
    return Watched(tracer, value, error, puzzle, limits.reached is not None)
