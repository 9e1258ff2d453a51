"""`watch`, and the trace that it gives."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any, TextIO, cast

from puzzlelib.describe.text import brief, error_text
from puzzlelib.language import N_, commas, sentences, tr, trn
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
        got = brief(value, 70)
        reason = trn(
            "It returned {value} after {n} call.",
            "It returned {value} after {n:,} calls.",
            calls,
            value=got,
        )
        if error:
            reason = tr("It stopped with {error}.", error=error_text(error))
        elif self.filled:
            reason = tr("It returned {value}. Only its first part was recorded.", value=got)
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
                said = N_('Give label= and show= a variable\'s name in quotes, such as "path".')
                raise TypeError(tr(said))
            if name not in known:
                said = N_("{owner} has no variable named {name!r}. Choose among these: {known}.")
                names = commas(sorted(known))
                raise ValueError(tr(said, owner=calls.scope.name, name=name, known=names))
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
        said = N_(
            "watch needs a function and then its arguments: write watch(dfs, start), "
            "not watch(dfs(start))."
        )
        raise TypeError(tr(said))
    inner = unwrapped(function)
    tracer = Tracer(inner.__code__ if inspect.isfunction(inner) else None)
    limits.listener = tracer.hear
    tracer.on_full = lambda: setattr(limits, "listener", None)
    sys._getframe().f_trace_opcodes = True  # Python 3.12 reports none unless asked beforehand.
    out, err = (cast(TextIO, _Capped(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        value, error = limits.run(lambda: function(*args, **kwargs))
    is_own = inspect.isfunction(inner) and is_learners(inner.__code__.co_filename)
    if not len(tracer.record) and is_own and not error:
        given = inspect.signature(function).bind(*args, **kwargs)
        given.apply_defaults()
        tracer.note_warm_cache(inner, given.arguments, value)
    if not len(tracer.record):
        cause = tr("The call did not start ({error}).", error=error_text(error)) if error else ""
        advice = tr(
            "watch needs a function of your own, followed by each of its arguments. "
            "To step through the library's search, use record(puzzle)."
        )
        raise TypeError(sentences(cause, advice))
    tracer.finish(error)
    puzzle = next(filter(is_puzzle, [*args, *kwargs.values()]), None)
    return Watched(tracer, value, error, puzzle, limits.reached is not None)


class _Capped:
    """Passes on the first part of what is written to a stream."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._room = stream, MOST_LETTERS
        self._notice = tr("… watch shows the first {most:,} characters.", most=MOST_LETTERS)

    def write(self, words: str) -> int:
        if self._room >= 0:
            self._stream.write(words[: self._room])
            self._room -= len(words)
            if self._room < 0:
                self._stream.write(f"\n{self._notice}\n")
        return len(words)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
