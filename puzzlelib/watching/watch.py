"""`watch`, and the trace that it gives."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any, TextIO, cast

from puzzlelib.describe.text import brief, count, error_text
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.limits import Limits, is_learners
from puzzlelib.watching.scope import is_puzzle, unwrapped
from puzzlelib.watching.tracer import Tracer
from puzzlelib.watching.tree import CallTree

SECONDS, MOST_BYTES, MOST_LETTERS = 3.0, 500_000_000, 20_000


class Watched(CallTrace):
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
        self.error, self.filled = error, tracer.filled
        self.ran_away = limited or isinstance(error, RecursionError)
        calls = tracer.record.timeline.pushes[-1] - tracer.hits
        if error:
            reason = f"It stopped with {error_text(error)}."
        elif self.filled:
            reason = f"It returned {brief(value, 70)}. Only its first part was recorded."
        else:
            reason = f"It returned {brief(value, 70)} after {count(calls, 'call')}."
        result = Result(None, calls, "unknown", reason, puzzle)
        super().__init__(CallTree(tracer.record), result, value)

    def view(
        self, puzzle: Puzzle | None = None, label: Sequence[str] = (), show: str | None = None
    ) -> CallTrace:
        """The tree that a stepper shows, in which a loop over a stack has nodes too."""
        calls = CallTree(self.record, loops=True)
        known = {name for node in calls.sample for name in calls.given(node)}
        known |= {*calls.scope.names, *self.record.variables(len(self.record) - 1)}
        for name in [*label, *([] if show is None else [show])]:
            if not isinstance(name, str):
                raise TypeError(
                    'Give label= and show= a variable\'s name in quotes, such as "path".'
                )
            if name not in known:
                raise ValueError(
                    f"{calls.scope.name} has no variable named {name!r}. "
                    f"Choose among these: {', '.join(sorted(known))}."
                )
        result = self.result if puzzle is None else replace(self.result, puzzle=puzzle)
        return CallTrace(calls, result, self.value, label, show)

    def __repr__(self) -> str:
        return f"<Trace of {self.calls.call(0).name}. {self.result.reason}>"


def watch(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Watched:
    """Run your function, and return a Trace of its calls, lines and variables for `stepper`.

    function: a function or a method of your own, as it is. Its helpers are followed if they
        recurse or loop over a stack; the others run as part of a single line.
    args, kwargs: what to call it with.

    The trace has the function's `.value`. A crash, endless recursion or an endless loop ends the
    run within about three seconds, and is kept as `.error`.
    """
    return watch_within(Limits(sys.maxsize, SECONDS, MOST_BYTES), function, args, kwargs)


def watch_within(limits: Limits, function: Any, args: Any, kwargs: dict[str, Any]) -> Watched:
    if not callable(function) or inspect.isclass(function):
        raise TypeError(
            "watch needs a function and then its arguments: write watch(dfs, start), "
            "not watch(dfs(start))."
        )
    inner = unwrapped(function)
    tracer = Tracer(inner.__code__ if inspect.isfunction(inner) else None)
    limits.listener = tracer.hear
    tracer.on_full = lambda: setattr(limits, "listener", None)
    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless asked beforehand.
    with (
        redirect_stdout(cast(TextIO, _Capped(sys.stdout, tracer.hear_printing))),
        redirect_stderr(cast(TextIO, _Capped(sys.stderr, lambda words: None))),
    ):
        value, error = limits.run(lambda: function(*args, **kwargs))
    is_own = inspect.isfunction(inner) and is_learners(inner.__code__.co_filename)
    if not len(tracer.record) and is_own and not error:
        given = inspect.signature(function).bind(*args, **kwargs)
        given.apply_defaults()
        tracer.note_warm_cache(inner, given.arguments, value)
    if not len(tracer.record):
        cause = f"The call did not start ({error_text(error)}). " if error else ""
        raise TypeError(
            f"{cause}watch needs a function of your own, followed by each of its arguments. "
            "To step through the library's search, use record(puzzle)."
        )
    tracer.finish(error)
    puzzle = next(filter(is_puzzle, [*args, *kwargs.values()]), None)
    return Watched(tracer, value, error, puzzle, limits.reached is not None)


class _Capped:
    """Passes on the first part of what is written to a stream, and reports each write."""

    def __init__(self, stream: TextIO, on_write: Callable[[str], None]) -> None:
        self._stream, self._on_write, self._room = stream, on_write, MOST_LETTERS

    def write(self, words: str) -> int:
        self._on_write(words[: min(max(self._room, 0), 100)])
        if self._room >= 0:
            self._stream.write(words[: self._room])
            self._room -= len(words)
            if self._room < 0:
                self._stream.write(f"\n… watch shows the first {MOST_LETTERS:,} characters.\n")
        return len(words)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
