"""Turning Python's tracing events into a Record."""

import ast
import dis
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress, repeat
from operator import is_not
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from puzzlelib.watching.cache_hits import arguments_of, call_sites
from puzzlelib.watching.heap import Heap
from puzzlelib.watching.limits import working_time
from puzzlelib.watching.record import EVENTS, UNSET, Call, Record
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import called_name

MOST_MOMENTS, MOST_BYTES, SECONDS = 600_000, 100_000_000, 2.5
_LINE, _CALL, _HIT, _YIELD, _RETURN, _UNWIND, _UNREAD, _ERROR, _FULL = range(len(EVENTS))
_UNSETS, _DEEP = repeat(UNSET), 100


class _Running:
    """A call that has not ended."""

    __slots__ = "frame", "scope", "node", "place", "values", "raising", "just_resumed"

    def __init__(self, frame: FrameType, scope: Scope, node: int, place: int) -> None:
        self.frame, self.scope, self.node = frame, scope, node
        self.place = place  # of its latest moment
        self.values: tuple[Any, ...] = (UNSET,) * len(scope.names)
        self.raising = self.just_resumed = False


class Tracer:
    def __init__(self, root: CodeType | None) -> None:
        self.record = Record(Heap(self._roots))
        self.filled: str | None = None  # the limit that ended the record, in words
        self.hits = 0
        self.on_full: Callable[[], None] = lambda: None
        self._root, self._deadline = root, working_time() + SECONDS
        self._wall_deadline = time.monotonic() + SECONDS
        self._scopes: dict[int, Scope] = {}  # by id, since hashing code is slow
        self._open: dict[FrameType, _Running] = {}  # outermost first, with suspended generators
        self._running: list[_Running] = []
        self._crash: tuple[BaseException, int] | None = None
        self._yielded: Any = None
        self._helper: tuple[int, FrameType] | None = None
        self._may_change = True  # whether what has run since the last moment can change data
        self._may_assign = True  # and whether it can assign to a variable
        self._wrapped: dict[str, Scope] = {}
        self._sites: dict[CodeType, dict[int, ast.Call]] = {}
        self._calling: ast.Call | None = None
        self._results: dict[tuple[Any, ...], Any] = {}

    def _roots(self) -> Iterator[Any]:
        return (value for each in self._open.values() for value in each.values)

    def hear(self, frame: FrameType, event: str, arg: Any) -> bool | None:
        if event == "call":
            followed = self._enter(frame)
            return (bool(self._wrapped) and self._look_for_hits(frame)) or followed
        if self._wrapped:
            self._hear_caches(frame, event)
        if not self._running or (top := self._running[-1]).frame is not frame:
            return None
        if event == "line":
            top.raising = top.just_resumed = False
            if frame.f_lasti not in top.scope.comprehensions:
                self._note(_LINE, top)
        elif event == "return":
            self._leave(top, arg)
        elif event == "exception":
            error = arg[1]
            top.raising |= not isinstance(error, StopIteration)
            known = self._crash and self._crash[0] is error
            if not known and not isinstance(error, StopIteration | GeneratorExit):
                self.record.notes[self._note(_ERROR, top)] = error
                self._crash = error, len(self.record)
        return None

    def _note(self, event: int, top: _Running) -> int:
        """Add a moment, and return its place. This runs for every line, so it is kept lean."""
        record, frame, scope = self.record, top.frame, top.scope
        heap, place = record.heap, len(record.values)
        line = frame.f_lineno or scope.code.co_firstlineno
        if self._helper:
            (asked, helper), self._helper = self._helper, None
            if event == _LINE and asked == top.place:  # Otherwise it may not have returned.
                record.helpers[asked] = helper.f_code.co_name, helper.f_lineno
        if self._may_change or heap.changes_when_read:
            try:
                changed = heap.latest != heap.live
            except Exception:  # A new item, such as an array, refuses to be compared.
                changed = True
            if changed:
                heap.update(place)
        self._may_change = event != _LINE or line not in scope.calm_lines
        if self._may_assign and (event == _LINE or frame.f_lasti not in scope.comprehensions):
            values = tuple(map(frame.f_locals.get, scope.locals, _UNSETS))
            if scope.globals:
                values += tuple(map(frame.f_globals.get, scope.globals, _UNSETS))
            if assigned := [*compress(values, map(is_not, values, top.values))]:
                top.values = values
                if type(only := assigned[0]) is not int or len(assigned) > 1 or only >> 64 > 0:
                    heap.follow(assigned, place)
        self._may_assign = event != _LINE or line not in scope.quiet_lines
        record.values.append(top.values)
        record.events.append(event)
        record.nodes.append(top.node)
        record.steps.append(len(record.timeline.states) - 1)
        record.lines.append(line)
        record.earlier.append(top.place)
        top.place = place
        if not place % 64 or heap.bytes > MOST_BYTES:
            self._look_at_limits()
        return place

    def _look_at_limits(self) -> None:
        if len(self.record) > MOST_MOMENTS:
            self.filled = "lines"
        elif self.record.heap.bytes > MOST_BYTES:
            self.filled = "memory"
        elif (late := time.monotonic() - self._wall_deadline) > 0 and (
            working_time() > self._deadline or late > 1  # A busy machine gets a second more.
        ):
            self.filled = "time"
        if self.filled:
            self.on_full()

    def _enter(self, frame: FrameType) -> bool:
        if resumed := self._open.get(frame):  # A generator is resuming: this is no new call.
            self._running.append(resumed)
            resumed.just_resumed = self._may_change = self._may_assign = True
            return True
        if len(self._running) > _DEEP:  # Python's own limit must not fall halfway through a note.
            _descend(20)
        code, record = frame.f_code, self.record
        scope = self._scopes.get(id(code)) or self._meet(frame)
        if not scope.is_search and (record.values or self._root not in (code, None)):
            self._may_change |= not scope.is_calm
            self._may_assign |= scope.assigns_outside
            is_direct = self._running and frame.f_back is self._running[-1].frame
            if is_direct and not scope.is_generator and scope.name[0] != "<":
                self._helper = self._running[-1].place, frame
            return False
        if record.values and not self._running:  # The outer call returned a generator to run out.
            if len(record.timeline) != 2:
                return False
            record = self.record = Record(Heap(self._roots))  # A tree has only one root.
        if scope not in record.scopes:
            record.scopes.append(scope)
        caller = self._running[-1] if self._running else None
        self._end_calls_above(caller)
        self._helper = None
        if caller and (frame.f_back is not caller.frame or caller.scope.comprehensions):
            self._note_calling_line(frame, caller)
        self._calling, self._may_assign = None, True
        entered = _Running(frame, scope, len(record.timeline), caller.place if caller else 0)
        self._open[frame] = entered
        self._running.append(entered)
        record.timeline.add("push", Call(record, scope, len(record)))
        self._note(_CALL, entered)
        return True

    def _note_calling_line(self, frame: FrameType, caller: _Running) -> None:
        """The lines of a comprehension have no moments, but a call needs the one that made it."""
        source, noted = caller.scope.source, self.record.lines[caller.place]
        for above, line in walk_stack(frame.f_back):
            is_alike = above.f_code.co_filename == caller.scope.code.co_filename
            if is_alike and source.statement_at(line) is source.statement_at(noted):
                if line != noted and source.statement_at(line):
                    self._may_assign = False  # The comprehension's variables may hide the others.
                    self.record.lines[self._note(_LINE, caller)] = line
                return
            if above is caller.frame:
                return

    def _meet(self, frame: FrameType) -> Scope:
        scope = Scope(frame.f_code, frame.f_globals, frame.f_locals)
        self._scopes[id(frame.f_code)] = scope
        if scope.is_wrapped:
            self._wrapped[scope.name] = scope
            self._sites.clear()
        return scope

    def _leave(self, top: _Running, value: Any) -> None:
        record, frame = self.record, top.frame
        opcode = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        # Python 3.13 reports the closing of a generator as a yield of None, with no line run.
        closed = top.raising or (value is None and top.just_resumed)
        top.raising = top.just_resumed = False
        if opcode in ("YIELD_VALUE", "RESUME") and not closed:
            # It is noted once, and not at each `yield from` above.
            is_own = record.nodes[-1] == top.node
            if record.events[-1] != _YIELD or value is not self._yielded or is_own:
                place = self._note(_YIELD, top)
                record.notes[place] = self._yielded = value
                record.heap.follow([value], place)
            if len(self._running) < 2 or not self._running[-2].scope.is_generator:
                record.delivered.add(len(record) - 1)
        else:
            self._end_calls_above(top)
            call = record.timeline.states[top.node]
            record.timeline.add("pop", call)
            if opcode == "RETURN_GENERATOR":  # Python 3.11 reports one that is dropped unstarted.
                self._note(_UNREAD, top)
            elif opcode.startswith("RETURN"):
                call.last, call.result = self._note(_RETURN, top), value
                record.heap.follow([value], call.last)
                if top.scope.is_wrapped:
                    given = zip(top.scope.parameters, record.values[call.first], strict=False)
                    with suppress(TypeError):  # an argument that cannot be hashed
                        self._results[_key(top.scope, dict(given))] = value
            else:
                self._note(_UNWIND, top)
            del self._open[frame]
        self._running.pop()

    def _end_calls_above(self, top: _Running | None) -> None:
        """Pop the generators that were left suspended when their caller moved on."""
        timeline = self.record.timeline
        while self._open and (top is None or timeline.top != top.node):
            timeline.add("pop", timeline.states[self._open.popitem()[1].node])

    def _look_for_hits(self, frame: FrameType) -> bool:
        if frame.f_code not in self._sites:
            self._sites[frame.f_code] = call_sites(frame.f_code, self._wrapped.values())
        if self._sites[frame.f_code]:
            frame.f_trace = self.hear  # Python 3.13 reports opcodes only if one is set already.
            frame.f_trace_opcodes = True
        return bool(self._sites[frame.f_code])

    def _hear_caches(self, frame: FrameType, event: str) -> None:
        site, self._calling = self._calling, None
        if site and event != "exception" and self._running:
            record, top, scope = self.record, self._running[-1], self._wrapped[called_name(site)]
            given, place = arguments_of(site, frame, scope.parameters), len(record)
            call = Call(record, scope, place, place, cached=given)
            with suppress(TypeError):
                call.result = self._results.get(_key(scope, given), UNSET)
            self._end_calls_above(top)
            record.timeline.add("push", call)
            record.timeline.add("pop", call)
            self.hits += 1
            self._note(_HIT, top)
            record.heap.follow([call.result, *given.values()], place)
        if event == "opcode":
            self._calling = self._sites.get(frame.f_code, {}).get(frame.f_lasti)

    def note_warm_cache(self, function: Any, given: dict[str, Any], value: Any) -> None:
        """The very first call was answered by a cache, so no code ran at all."""
        record, scope = self.record, Scope(function.__code__, function.__globals__, {})
        record.scopes.append(scope)
        record.timeline.add("push", call := Call(record, scope, 0, 0, value, given))
        record.timeline.add("pop", call)
        moment = _HIT, 0, 1, scope.source.first, 0, (UNSET,) * len(scope.names)
        for column, entry in zip(record.columns(), moment, strict=True):
            column.append(entry)
        record.heap.follow([value, *given.values()], 0)
        self.hits += 1

    def finish(self, error: BaseException | None) -> None:
        """End the record where it was filled or went wrong, with the stack as it was then."""
        record = self.record
        if error and self._crash and self._crash[0] is error:
            for column in record.columns():
                del column[self._crash[1] :]
            self.filled = None
        elif error or self.filled:
            for column in record.columns():
                column.append(column[-1])
            record.events[-1] = _FULL if self.filled else _ERROR
            record.earlier[-1] = len(record) - 2
        self._open.clear()
        self._running.clear()


def _descend(levels: int) -> None:
    if levels:
        _descend(levels - 1)


def _key(scope: Scope, arguments: dict[str, Any]) -> tuple[Any, ...]:
    given = (arguments.get(name, UNSET) for name in scope.parameters if name != "self")
    return scope, id(arguments.get("self")), *given
