"""What a watched function did: its calls, and a moment for each line. It holds no text."""

from array import array
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from puzzlelib.describe.text import brief
from puzzlelib.search.validation import is_puzzle
from puzzlelib.trace.timeline import Timeline
from puzzlelib.watching.heap import ATOMS, Heap, Snapshot, Unknown
from puzzlelib.watching.scope import Scope, is_data

Event = Literal["line", "call", "hit", "yield", "return", "unwind", "unread", "error", "full"]
EVENTS: tuple[Event, ...] = get_args(Event)
UNSET = Unknown("?")
Values = dict[str, Any]


class Moment(NamedTuple):
    event: Event
    node: int  # the call that is running
    step: int  # the latest push or pop
    line: int


@dataclass(eq=False, repr=False, slots=True)
class Call:
    """One call of a watched function. It stands where a recorded search has a state."""

    record: "Record"
    scope: Scope
    first: int  # the place of its first moment
    caller_line: int | None
    last: int | None = None  # that of its return, if it returned
    result: Any = UNSET
    cached: Values | None = None  # its arguments, if a cache answered it

    @property
    def name(self) -> str:
        return self.scope.name

    @property
    def arguments(self) -> Values:
        given = self.record.variables(self.first) if self.cached is None else self.cached
        names = [name for name in self.scope.parameters if name in given and name != "self"]
        past = Snapshot(self.record.heap, self.first)
        return {name: past(given[name]) for name in names}

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(brief, self.arguments.values()))})"


class Record:
    """A moment is named by its place in the run. A value is the learner's own object, which may
    have changed since: `Past(record.heap, place)` gives it as it was."""

    def __init__(self, heap: Heap) -> None:
        self.heap, self.timeline = heap, Timeline()
        self.events = bytearray()
        self.nodes, self.steps, self.lines = array("i"), array("i"), array("i")
        self.values: list[tuple[Any, ...]] = []  # shared for as long as no variable is assigned
        self.notes: dict[int, Any] = {}  # what was yielded or raised
        self.printing: dict[int, str] = {}  # the start of what was printed just before a place
        self.scopes: list[Scope] = []

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> Moment:
        event = EVENTS[self.events[place]]
        return Moment(event, self.nodes[place], self.steps[place], self.lines[place])

    def call(self, place: int) -> Call:
        running: Call = self.timeline.states[self.nodes[place]]
        return running

    def cut(self, length: int) -> None:
        for column in self.events, self.nodes, self.steps, self.lines, self.values:
            del column[length:]

    def variables(self, place: int) -> Values:
        """The running call's data, with `self.x` for each field of `self` that its code uses."""
        scope = self.call(place).scope
        found = dict(zip(scope.names, self.values[place], strict=True))
        for holder in scope.holders:
            if type(fields := self.heap.shallow(found.get(holder), place)) is dict:
                used = [name for name in fields if f".{name}" in scope.used]
                found |= {f"{holder}.{name}": fields[name] for name in used}
        return {name: value for name, value in found.items() if _is_shown(value)}

    def visible(self, place: int) -> Values:
        """The same, and also the collections and objects of the outermost call."""
        outer = self.variables(self._last_outer_place(place)) if self.nodes[place] else {}
        shared = {name: each for name, each in outer.items() if id(each) in self.heap.histories}
        hidden = self.call(place).scope.names
        return self.variables(place) | {n: each for n, each in shared.items() if n not in hidden}

    def _last_outer_place(self, place: int) -> int:
        *_, branch, _ = self.timeline.ancestry(self.nodes[place])
        before: int = self.timeline.states[branch].first - 1
        return 0 if self.nodes[before] else before

    def rebuilt(self, values: Values, place: int) -> Values:
        past = Snapshot(self.heap, place)
        return {name: past(value) for name, value in values.items()}


def _is_shown(value: Any) -> bool:
    return type(value) in ATOMS or (value is not UNSET and is_data(value) and not is_puzzle(value))
