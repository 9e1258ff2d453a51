"""`watch`: turning the tracer's events into calls and moments."""

import dis
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result
from puzzlelib.support.checks import is_puzzle
from puzzlelib.support.words import brief, count, error_text, shorten
from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.following import is_search
from puzzlelib.watching.leash import Leash
from puzzlelib.watching.variables import Camera, Variable

MOST_LINES = 100_000
SECONDS = 1.2

Event = Literal["call", "line", "yield", "return", "unwind", "unread", "error"]


@dataclass(eq=False, repr=False)
class Call:
    """One call of a watched function. It stands where a recorded search has a state."""

    name: str
    arguments: tuple[Variable, ...]
    code: CodeType
    caller_line: int | None
    gave_value: bool = field(default=False, init=False)

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(argument.text for argument in self.arguments)})"


class Moment(NamedTuple):
    event: Event
    node: int  # the call that is running
    step: int  # the latest push or pop
    line: int
    variables: tuple[Variable, ...]
    value: str = ""  # what was returned or yielded


class Watched(Trace):
    """The trace of a learner's function, with its `value`, or else its `error`."""

    def __init__(
        self, recorder: "_Recorder", value: Any, error: BaseException | None, puzzle: Puzzle | None
    ) -> None:
        self.value, self.error = value, error
        self.moments, self.sources = recorder.moments, recorder.sources
        calls = recorder.timeline.pushes[-1]
        if error:
            reason = f"It stopped with {error_text(error)}."
        else:
            reason = f"It returned {shorten(brief(value), 70)} after {count(calls, 'call')}."
        super().__init__(recorder.timeline, Result(None, calls, "unknown", reason, puzzle))

    def label(self, node: int) -> str:
        return shorten(repr(self.timeline.states[node]).replace(", ", ","), 22)

    def __repr__(self) -> str:
        return f"<Trace of {self.timeline.states[0].name}. {self.result.reason}>"


def watch(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Watched:
    """Run `function(*args, **kwargs)` and record its calls, lines and variables.

    A crash, endless recursion or an endless loop ends the run and is kept as `.error`.
    Helpers are followed if they recurse or pop a stack; others run as part of a single line.
    """
    if not callable(function) or inspect.isclass(function):
        raise TypeError(
            "watch needs a function and then its arguments: write watch(dfs, start), "
            "not watch(dfs(start))."
        )
    recorder = _Recorder(getattr(inspect.unwrap(function), "__code__", None))
    value, error = Leash(MOST_LINES, SECONDS, recorder.hear).run(lambda: function(*args, **kwargs))
    if not recorder.moments:
        cause = f"The call did not start ({error_text(error)}). " if error else ""
        if hasattr(function, "cache_clear") and not error:
            cause = "The answer came from the function's cache: call its cache_clear() first. "
        raise TypeError(
            f"{cause}watch needs a function of your own, followed by each of its arguments. "
            "To step through the library's search, use record(puzzle)."
        )
    recorder.finish(error)
    puzzle = next(filter(is_puzzle, [*args, *kwargs.values()]), None)
    return Watched(recorder, value, error, puzzle)


class _Recorder:
    def __init__(self, root: CodeType | None) -> None:
        self.timeline = Timeline()
        self.moments: list[Moment] = []
        self.sources: dict[CodeType, tuple[list[str], int]] = {}
        self._root = root
        self._camera = Camera()
        self._followed: dict[CodeType, bool] = {}
        self._nodes: dict[FrameType, int] = {}  # calls that have not ended, outermost first
        self._running: list[FrameType] = []
        self._raising: dict[FrameType, BaseException] = {}
        self._crash: tuple[BaseException, int] | None = None
        self._just_resumed: set[FrameType] = set()
        self._yielded: Any = None

    def hear(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            self._enter(frame)
        elif not self._running or frame is not self._running[-1]:
            return
        elif event == "line":
            self._raising.pop(frame, None)
            self._just_resumed.discard(frame)
            self._note("line", frame)
        elif event == "exception":
            if not isinstance(arg[1], StopIteration):
                self._raising[frame] = arg[1]
            if not isinstance(arg[1], StopIteration | GeneratorExit) and (
                not self._crash or self._crash[0] is not arg[1]
            ):
                self._note("error", frame, error_text(arg[1]))
                self._crash = arg[1], len(self.moments)
        elif event == "return":
            self._leave(frame, arg)

    def _enter(self, frame: FrameType) -> None:
        if frame in self._nodes:  # A generator is resuming: this is no new call.
            self._running.append(frame)
            self._just_resumed.add(frame)
        elif self._follows(frame) and (self._running or not self.moments):
            code, caller = frame.f_code, self._running[-1] if self._running else None
            self._end_calls_above(caller)
            flags = inspect.CO_VARARGS, inspect.CO_VARKEYWORDS
            starred = sum(bool(code.co_flags & flag) for flag in flags)
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
            given = {each.name: each for each in self._camera.variables(frame)}
            arguments = tuple(given[name] for name in names if name in given and name != "self")
            self._nodes[frame] = len(self.timeline)
            self._running.append(frame)
            line = caller.f_lineno if caller else None
            self.timeline.add("push", Call(code.co_name, arguments, code, line))
            self._note("call", frame)
        elif self._follows(frame):  # The outer function has returned a generator to run out.
            self._adopt(frame)

    def _adopt(self, frame: FrameType) -> None:
        """Start the tree afresh at `frame`, since a tree has only one root."""
        if len(self.timeline) == 2:
            self.timeline, self.moments = Timeline(), []
            self._enter(frame)

    def _leave(self, frame: FrameType, value: Any) -> None:
        opcode = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        call = self.timeline.states[self._nodes[frame]]
        raised = self._raising.pop(frame, None)
        # Python 3.13 reports the closing of a generator as a yield of None, with no line run.
        closed = value is None and frame in self._just_resumed
        self._just_resumed.discard(frame)
        if opcode in ("YIELD_VALUE", "RESUME") and raised is None and not closed:
            call.gave_value = True
            if self.moments[-1].event != "yield" or value is not self._yielded:
                self._note("yield", frame, brief(value))  # once, not at each `yield from` above
            self._yielded = value
        else:
            self._end_calls_above(frame)
            self.timeline.add("pop", call)
            if opcode == "RETURN_GENERATOR":  # Python 3.11 reports one that is dropped unstarted.
                self._note("unread", frame)
            elif opcode.startswith("RETURN"):
                call.gave_value |= value is not None and value is not False
                self._note("return", frame, brief(value))
            else:
                self._note("unwind", frame)
            del self._nodes[frame]
        self._running.pop()

    def _end_calls_above(self, frame: FrameType | None) -> None:
        """Pop the generators that were left suspended when their caller moved on."""
        while self._nodes and next(reversed(self._nodes)) is not frame:
            self.timeline.add("pop", self.timeline.states[self._nodes.popitem()[1]])

    def _note(self, event: Event, frame: FrameType, value: str = "") -> None:
        step, line = len(self.timeline) - 1, frame.f_lineno or frame.f_code.co_firstlineno
        variables = self._camera.variables(frame)
        self.moments.append(Moment(event, self._nodes[frame], step, line, variables, value))

    def _follows(self, frame: FrameType) -> bool:
        code = frame.f_code
        if code not in self._followed:
            self._root = self._root or code
            self._followed[code] = code is self._root or is_search(frame)
            if self._followed[code]:
                self.sources[code] = ["# The source of this function is not available."], 0
                with suppress(OSError):
                    self.sources[code] = inspect.getsourcelines(code)
        return self._followed[code]

    def finish(self, error: BaseException | None) -> None:
        """End the record where it went wrong, with the stack as it was then."""
        if error and self._crash and self._crash[0] is error:
            del self.moments[self._crash[1] :]
        elif error:
            self.moments.append(self.moments[-1]._replace(event="error", value=error_text(error)))
