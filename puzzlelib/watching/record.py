"""What a watched function did: its calls, and a moment for each line. It holds no text."""

import ast
import inspect
from array import array
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any, Literal, get_args

from puzzlelib.describe.text import brief, columns
from puzzlelib.trace.timeline import Timeline
from puzzlelib.watching.heap import Heap, Snapshot, Unknown
from puzzlelib.watching.scope import Scope, is_data

Event = Literal["line", "call", "hit", "yield", "return", "unwind", "unread", "error", "full"]
EVENTS: tuple[Event, ...] = get_args(Event)
UNSET = Unknown("?")
Values = dict[str, Any]
_PLAIN_FUNCTIONS = {"abs": abs, "int": int, "len": len, "range": range}


@dataclass(eq=False, repr=False, slots=True)
class Call:
    """One call of a watched function. It stands where a recorded search has a state."""

    record: "Record"
    scope: Scope
    first: int  # the place of its first moment
    last: int | None = None  # that of its return, if it returned
    result: Any = UNSET
    cached: Values | None = None  # its arguments, if a cache answered it

    @property
    def name(self) -> str:
        return self.scope.name

    @property
    def arguments(self) -> Values:
        """As they were when it began, in their order. One that was not recorded is `…`."""
        record, then = self.record, Snapshot(self.record.heap, self.first)
        given = self.cached
        if given is None:
            given = dict(zip(self.scope.parameters, record.values[self.first], strict=False))
        names = (name for name in self.scope.parameters if name != "self")
        return {
            name: then(given[name]) if name in given and is_data(given[name]) else Unknown()
            for name in names
        }

    def written(self, most: int = 60, now: int = 0) -> str:
        return f"{self.name}({', '.join(self.written_arguments(most, now))})"

    def written_arguments(self, most: int, now: int) -> list[str]:
        """Until the call fits in `most` columns, arguments give way to `…`: first those that its
        caller had too, and then the longest. So does one that has changed by the moment `now`."""
        record, prefixes = self.record, self.scope.prefixes
        parts = {
            name: prefixes[name] + brief(value, 999, shallow=True)
            for name, value in self.arguments.items()
            if "*" not in prefixes[name] or value
        }
        for name, thing in zip(self.scope.parameters, record.values[self.first], strict=False):
            histories = record.heap.within(thing, self.first) if now > self.first else ()
            if name in parts and any(x.at(now) is not x.at(self.first) for x in histories):
                parts[name] = "…"
        caller = record.call(record.earlier[self.first])
        is_recursive = self.first and self.cached is None and caller.scope is self.scope
        pairs = zip(record.values[self.first], record.values[caller.first], strict=False)
        kept = {name for name, (a, b) in zip(self.scope.parameters, pairs, strict=False) if a is b}
        whole, room = dict(parts), most - columns(f"{self.name}()")
        order = sorted(parts, key=lambda x: (not (is_recursive and x in kept), -len(parts[x])))
        for name in order:
            if columns(", ".join(parts.values())) > room and len(parts[name]) > 1:
                parts[name] = "…"
        for name in order[::-1]:  # A short one may have given way for nothing.
            if columns(", ".join((parts | {name: whole[name]}).values())) <= room:
                parts[name] = whole[name]
        return [*parts.values()]

    def __repr__(self) -> str:
        return self.written()


class Record:
    """A moment is named by its place in the run, and has an entry in each column.

    events, lines: what happened, and where.
    nodes, steps: the call that was running, and the latest push or pop of `timeline`.
    earlier: that call's moment before this one; for its first, its caller's. So a change that
        is first seen at a moment was made by the line at `earlier[place]`.
    values: the learner's own objects, which may have changed since. See `Snapshot`.
    """

    def __init__(self, heap: Heap) -> None:
        self.heap, self.timeline = heap, Timeline()
        self.events = bytearray()
        self.nodes, self.steps, self.lines, self.earlier = (array("i") for _ in range(4))
        self.values: list[tuple[Any, ...]] = []  # shared for as long as no variable is assigned
        self.notes: dict[int, Any] = {}  # what was yielded or raised
        self.delivered: set[int] = set()  # the yields that went to something other than a generator
        self.helpers: dict[int, tuple[str, int]] = {}  # a line's last helper, and its last line
        self.scopes: list[Scope] = []

    def __len__(self) -> int:
        return len(self.values)

    def columns(self) -> list[Any]:
        return [self.events, self.nodes, self.steps, self.lines, self.earlier, self.values]

    def event(self, place: int) -> Event:
        return EVENTS[self.events[place]]

    def call(self, place: int) -> Call:
        running: Call = self.timeline.states[self.nodes[place]]
        return running

    def moments(self, last: int) -> list[int]:
        """The moments of one call, as far as `last`, without those of the calls that it made."""
        places = [last]
        while places[-1] > self.call(last).first:
            places.append(self.earlier[places[-1]])
        return places[::-1]

    def variables(self, place: int) -> Values:
        """The running call's data, with `self.x` for each field of `self` that its code uses."""
        scope = self.call(place).scope
        found = dict(zip(scope.names, self.values[place], strict=True))
        for holder in scope.holders:
            if type(fields := self.heap.shallow(found.get(holder), place)) is dict:
                used = [name for name in fields if f".{name}" in scope.used]
                found |= {f"{holder}.{name}": fields[name] for name in used}
        return {name: each for name, each in found.items() if each is not UNSET and is_data(each)}

    def then(self, thing: Any, place: int) -> Any:
        return Snapshot(self.heap, place)(thing)

    def evaluate(self, expression: str, place: int, variables: Values | None = None) -> Any:
        """A variable, or a plain expression, worked out on copies. UNSET if it has no value."""
        variables = self.variables(place) if variables is None else variables
        then = Snapshot(self.heap, place)
        if expression in variables:
            return then(variables[expression])
        try:
            code = _compiled(expression)
            used = {name: then(variables[name]) for name in code.co_names if name in variables}
            return eval(code, {"__builtins__": _PLAIN_FUNCTIONS, "<field>": _field}, used)
        except Exception:  # The learner's line may not have got as far as this expression.
            return UNSET


@lru_cache(maxsize=500)
def _compiled(expression: str) -> CodeType:
    tree = _Fields().visit(ast.parse(expression.strip(), mode="eval"))
    return compile(ast.fix_missing_locations(tree), "<expression>", "eval")


class _Fields(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.Call:
        read = ast.Name("<field>", ast.Load())
        return ast.Call(read, [self.visit(node.value), ast.Constant(node.attr)], [])


def _field(thing: Any, name: str) -> Any:
    """Like `getattr`, but a learner's method or property is never run again."""
    code = FunctionType, property, cached_property, classmethod, staticmethod
    if isinstance(inspect.getattr_static(thing, name), code):
        raise AttributeError(name)
    return getattr(thing, name)
