"""Running code that may crash or never end, and always getting control back."""

import dis
import inspect
import sys
import sysconfig
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Literal

MOST_DEPTH = 800
_MOST_YIELDS = 100_000
_TOO_LONG = "it was still running at the time limit. Either it never ends, or it has too much to do"
_TOO_DEEP = "it reached the limit on depth. Either the recursion never ends, or it is too deep"
_TOO_BIG = "it reached the limit on memory. Something in it keeps growing"
_LIBRARIES = (
    "<frozen",
    str(Path(__file__).parents[1]) + "/",
    str(Path(__file__).parents[1]) + "\\",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
Listener = Callable[[FrameType, str, Any], None]
Limit = Literal["lines", "depth", "memory", "time"]


@lru_cache(maxsize=1000)
def is_learners(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES)


@lru_cache(maxsize=1000)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 reports no lines for `while True: pass`, when that is written on one line."""
    jumps = (step for step in dis.get_instructions(code) if step.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in the learner's code lets it through."""

    def __init__(self, leash: "Leash") -> None:
        self.leash = leash

    def __del__(self) -> None:
        # Python turns a tracer off when it raises. If a bare `except:` has swallowed this
        # exception, the code is still running, so turn the tracer on again.
        if self.leash.running:
            sys._getframe(1).f_trace = self.leash.on_event
            sys.settrace(self.leash.on_call)


class Leash:
    """Limits on lines, depth, memory and time. The time is shared by all runs on one leash.

    After a run, `lines` is how many of the learner's lines it took, `reached` is the limit that
    ended it, if any, and `libraries` holds the other files whose code it called.
    `most_bytes` counts only while the caller has tracemalloc running.
    """

    def __init__(
        self,
        most_lines: int,
        seconds: float,
        listener: Listener | None = None,
        most_bytes: int | None = None,
    ) -> None:
        self.most_lines, self.listener, self.running = most_lines, listener, False
        self.most_bytes = most_bytes
        self._deadline = time.monotonic() + seconds
        self._cpu_deadline = time.thread_time() + seconds
        self._last_chance = self._deadline + 1.5

    def run(self, work: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        """What `work` returned, with a generator run out into a list, and what went wrong."""
        frames = sum(1 for _ in _callers(inspect.currentframe()))
        self._room = min(MOST_DEPTH, sys.getrecursionlimit() - frames - 60)
        self.lines = self._depth = 0
        self.reached: Limit | None = None
        self.libraries: set[str] = set()
        self._bytes_before = tracemalloc.get_traced_memory()[0]
        self._stopped: Exception | None = None
        previous = sys.gettrace()
        self.running = True
        try:
            sys.settrace(self.on_call)
            value = work()
            if isinstance(value, Iterator):
                value = list(islice(value, _MOST_YIELDS + 1))
                if len(value) > _MOST_YIELDS:
                    self.reached = "lines"
                    raise TimeoutError(f"it was still yielding after {_MOST_YIELDS:,} values")
            return (None, self._stopped) if self._stopped else (value, None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.running = False
            return None, self._stopped or error
        finally:
            self.running = False
            sys.settrace(previous)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not is_learners(frame.f_code.co_filename):
            self.libraries.add(frame.f_code.co_filename)
            # Stopping inside a library is a last resort: it may be holding a lock.
            if self.running and not self._stopped and self._out_of_time(grace=0.2):
                self._stop("time", TimeoutError(_TOO_LONG))
            return None
        self._depth += 1
        if self._depth > self._room:
            self._stop("depth", RecursionError(_TOO_DEEP))
        if sys.version_info < (3, 12) and _jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        return self.on_event(frame, event, arg)

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not self.running:
            return None
        if event in ("line", "opcode"):
            self.lines += 1
            if self._stopped or self.lines > self.most_lines:
                self._stop("lines", TimeoutError(_TOO_LONG))
            if self.lines % 4 == 0:  # These two cost more than the line itself.
                if self._out_of_memory():
                    self._stop("memory", MemoryError(_TOO_BIG))
                if self._out_of_time():
                    self._stop("time", TimeoutError(_TOO_LONG))
        elif event == "return":
            self._depth -= 1
        if self.listener and not self._stopped:
            self.listener(frame, event, arg)
        return self.on_event

    def _out_of_memory(self) -> bool:
        if self.most_bytes is None:
            return False
        return tracemalloc.get_traced_memory()[0] - self._bytes_before > self.most_bytes

    def _out_of_time(self, grace: float = 0.0) -> bool:
        now = time.monotonic() - grace
        # On a busy machine a right answer is slow through no fault of its own.
        return now > self._deadline and (
            time.thread_time() - grace > self._cpu_deadline or now > self._last_chance
        )

    def _stop(self, limit: Limit, reason: Exception) -> None:
        if not self._stopped:
            self.reached, self._stopped = limit, reason
        raise _Stop(self)


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def where(error: BaseException) -> tuple[str, int] | None:
    """The learner's innermost function and line in an error's traceback."""
    place, link = None, error.__traceback__
    while link:
        if is_learners(link.tb_frame.f_code.co_filename):
            place = link.tb_frame.f_code.co_name, link.tb_lineno
        link = link.tb_next
    return place
