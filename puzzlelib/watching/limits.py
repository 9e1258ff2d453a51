"""Running code that may crash or never end, and always getting control back."""

import dis
import inspect
import sys
import sysconfig
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any, Literal

from puzzlelib.language import N_, tr

MOST_DEPTH = 200 if sys.platform == "emscripten" else 800  # A browser's own stack is short.
_MOST_YIELDS = 100_000
_REASONS = {
    "time": N_(
        "it was still running at the time limit. Either it never ends, or it has too much to do"
    ),
    "lines": N_(
        "it ran more lines than the limit allows. Either it never ends, or it does needless work"
    ),
    "depth": N_(
        "it reached the limit on depth. Either the recursion never ends, or it is too deep"
    ),
    "memory": N_("it reached the limit on memory. Something in it keeps growing"),
}
_LIBRARIES = (
    Path(__file__).parents[1],
    Path(inspect.__file__).parent,
    *(Path(sysconfig.get_path(name)) for name in ("purelib", "platlib")),
)
# It is told of each call, and returns True if it wants that call's other events too.
Listener = Callable[[FrameType, str, Any], bool | None]
Limit = Literal["lines", "depth", "memory", "time"]
working_time: Callable[[], float] = getattr(time, "thread_time", time.monotonic)


@lru_cache(maxsize=1000)
def is_learners(filename: str) -> bool:
    path = Path(filename)
    installed = {"site-packages", "dist-packages"} & {*path.parts} or filename[:7] == "<frozen"
    return not (installed or any(map(path.is_relative_to, _LIBRARIES)))


@lru_cache(maxsize=1000)
def _jumps_to_itself(bytecode: bytes) -> bool:
    """Python 3.11 reports no lines for `while True: pass`, when that is written on one line."""
    return (dis.opmap["JUMP_BACKWARD"], 1) in zip(bytecode[::2], bytecode[1::2], strict=True)


def _bytes_in_use() -> int:
    """Exact under tracemalloc. Otherwise what the process holds."""
    if tracemalloc.is_tracing():
        return tracemalloc.get_traced_memory()[0]
    if sys.platform == "emscripten":
        import ctypes

        end_of_heap = ctypes.CDLL(None).sbrk
        end_of_heap.restype = ctypes.c_size_t
        return int(end_of_heap(0))
    return int(_process().memory_info().rss)


def _next_look() -> float:
    """Asking the system for its memory costs far more than a line does."""
    return 0.0 if tracemalloc.is_tracing() else time.monotonic() + 0.01


@cache
def _process() -> Any:
    import psutil

    return psutil.Process()


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in the learner's code lets it through."""


class _Relay:
    """Python turns off a tracer that raises, and drops the frame's own, which is this.

    It turns the tracer on again as it goes, so that a bare `except:` is stopped as well.
    """

    def __init__(self, limits: "Limits", frame: FrameType) -> None:
        self.limits, self.frame = limits, frame

    def __del__(self) -> None:
        if self.limits.running:
            if is_learners(self.frame.f_code.co_filename):
                self.frame.f_trace = self.limits.on_event
            sys.settrace(self.limits.on_call)


class Limits:
    """Limits on lines, depth, memory and time. The time is shared by all its runs.

    After a run, `lines` is how many of the learner's lines it took, `reached` is the limit that
    ended it, if any, and `libraries` holds the other files whose code it called,
    `library_calls` times in all.
    `most_bytes` is exact only while the caller has tracemalloc running.
    """

    def __init__(self, most_lines: int, seconds: float, most_bytes: int | None = None) -> None:
        self.most_lines, self.most_bytes, self.running = most_lines, most_bytes, False
        self.listener: Listener | None = None
        self._deadline = time.monotonic() + seconds
        self._cpu_deadline = working_time() + seconds
        self._last_chance = self._deadline + 1.5

    def run(self, work: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        """What `work` returned, with a generator run out into a list, and what went wrong."""
        frames = sum(1 for _ in _callers(inspect.currentframe()))
        self._room = min(MOST_DEPTH, sys.getrecursionlimit() - frames - 60)
        self.lines = self.library_calls = self._depth = 0
        self.reached: Limit | None = None
        self.libraries: set[str] = set()
        self._bytes_before, self._next_look = _bytes_in_use(), _next_look()
        self._stride = 4 if tracemalloc.is_tracing() else 1  # Its exact count is slow to read.
        previous, error = sys.gettrace(), None
        value: Any = None
        self.running = True
        try:
            sys.settrace(self.on_call)
            value = work()
            if is_generator := isinstance(value, Iterator):
                value = list(islice(value, _MOST_YIELDS + 1))
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            self.running, error = False, raised
        finally:
            self.running = False
            sys.settrace(previous)
        if self.reached:
            kind = {"depth": RecursionError, "memory": MemoryError}.get(self.reached, TimeoutError)
            error = kind(tr(_REASONS[self.reached]))
        elif error is None and is_generator and len(value) > _MOST_YIELDS:
            self.reached, said = "lines", N_("it was still yielding after {most:,} values")
            error = TimeoutError(tr(said, most=_MOST_YIELDS))
        return (value if error is None else None), error

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if not is_learners(code.co_filename):
            self.libraries.add(code.co_filename)
            self.library_calls += 1
            # Stopping inside a library is a last resort: it may be holding a lock.
            is_late = time.monotonic() > self._deadline
            if is_late and self.running and not self.reached and self._out_of_time(grace=0.2):
                self._stop(frame, "time")
            return None
        self._depth += 1
        if self._depth > self._room and not self.reached:
            self._stop(frame, "depth")
        if sys.version_info < (3, 12) and _jumps_to_itself(code.co_code):
            frame.f_trace_opcodes = True
        if self.listener and not self.reached and self.listener(frame, event, arg):
            return self._on_heard_event
        return self.on_event

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" or event == "opcode":
            self.lines = lines = self.lines + 1
            if (self.reached or lines > self.most_lines) and self.running:
                self._stop(frame, "lines")
            if not lines % self._stride and time.monotonic() > self._next_look and self.running:
                self._look_at_limits(frame)
        elif event == "return":
            self._depth -= 1

    def _on_heard_event(self, frame: FrameType, event: str, arg: Any) -> None:
        # Most lines are far from every limit, and a call of `on_event` for each would be slow.
        is_far = self.lines < self.most_lines and time.monotonic() < self._next_look
        if event == "line" and is_far and not self.reached:
            self.lines += 1
        else:
            self.on_event(frame, event, arg)
        if self.listener and self.running and not self.reached:
            self.listener(frame, event, arg)

    def _look_at_limits(self, frame: FrameType) -> None:
        if self.most_bytes is not None and _bytes_in_use() - self._bytes_before > self.most_bytes:
            self._stop(frame, "memory")
        if self._out_of_time():
            self._stop(frame, "time")
        self._next_look = _next_look()

    def _out_of_time(self, grace: float = 0.0) -> bool:
        now = time.monotonic() - grace
        # On a busy machine a right answer is slow through no fault of its own.
        return now > self._deadline and (
            working_time() - grace > self._cpu_deadline or now > self._last_chance
        )

    def _stop(self, frame: FrameType, limit: Limit) -> None:
        self.reached = self.reached or limit
        frame.f_trace = _Relay(self, frame)  # type: ignore[assignment]
        raise _Stop


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def where(error: BaseException) -> tuple[str, int] | None:
    """The learner's innermost function and line in an error's traceback."""
    place, link = None, error.__traceback__
    while link:
        if is_learners(link.tb_frame.f_code.co_filename):
            names = link.tb_frame.f_code.co_qualname.split(".")[::-1]
            own = (x for x in names if not x.endswith(("comp>", "expr>", "locals>")))
            place = next(own, names[0]), link.tb_lineno
        link = link.tb_next
    return place
