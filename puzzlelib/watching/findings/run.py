"""What every finding needs: the result, whether it is wrong, and ways through the record."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import chain, compress, count, islice
from operator import not_
from typing import Any, Literal

from puzzlelib.describe.contents import contents, is_collection
from puzzlelib.describe.shapes import rows_of
from puzzlelib.describe.text import brief
from puzzlelib.language import sentences, tr
from puzzlelib.watching.heap import ATOMS, History, Tail, Unknown, items_of
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import heading, is_read
from puzzlelib.watching.tree import CallTree
from puzzlelib.watching.watch import Watched

NOT_GIVEN: Any = Unknown("not given")
_MOST_OWN, _NO_SOURCE = 2000, ast.Pass(lineno=0, end_lineno=0)
Kind = Literal[
    "error", "endless", "shared", "dropped", "not undone", "twice", "extra", "missing",
    "repeated work",
]  # fmt: skip


@dataclass(frozen=True)
class Finding:
    kind: Kind
    line: int
    message: str  # code is between backticks
    place: int  # the moment of the record that shows it
    evidence: tuple[str, ...] = ()  # what the lines that led there did, a sentence to each

    @property
    def in_full(self) -> str:
        return sentences(self.message, *self.evidence)


def key(value: Any) -> Any:
    """Equal for values that hold the same."""
    try:
        return contents(value)
    except RecursionError:  # objects that hold each other
        return brief(value)


def tally(items: Any) -> Counter[Any]:
    return Counter(map(key, items))


def _could_become(start: Any, end: Any) -> bool:
    """Whether a list could be sorted into another, or a grid be filled in to give another."""
    if type(start) is not list or type(end) is not list:
        return False
    old, new = rows_of(start), rows_of(end)
    if old and new:
        return (len(old), len(old[0])) == (len(new), len(new[0]))
    return tally(start) == tally(end)


class Run:
    def __init__(self, trace: Watched, expected: Any) -> None:
        self.trace, self.record, self.expected = trace, trace.record, expected
        if isinstance(expected, Iterator):
            self.expected = expected = list(expected)
        self.view = trace.view()  # with a loop's visits as its nodes
        self.calls, self.results = self.view.calls, self.view.results
        self._flat: dict[int, object] = {}
        self._tokens: dict[Any, object] = {}
        # An array has no truth value, and compares cell by cell.
        pair = self._result(), self.expected
        self.result_name = None if pair[0] is trace.value else self.name_of(pair[0], 0)
        self.got, self.expected = (x.tolist() if hasattr(type(x), "tolist") else x for x in pair)
        differs = expected is not NOT_GIVEN and not trace.error and key(self.got) != key(expected)
        both = differs and is_collection(self.got) and is_collection(expected)
        is_same_items = both and tally(self.got) == tally(expected)
        given = (x for x in trace.calls.call(0).arguments.values() if type(x) is list)
        is_sort = is_same_items and type(expected) is list and tally(expected) in map(tally, given)
        self.is_wrong = differs and (is_sort or not is_same_items)
        self.is_reordered = is_same_items and not any(isinstance(x, Set) for x in pair)

    def _result(self) -> Any:
        """What was returned; or, if that is not of the expected sort, what the function filled."""
        value, histories = self.trace.value, self.record.heap.histories
        if not isinstance(value, bool | None) or type(self.expected) in ATOMS or self.trace.error:
            return value
        given = [x for x in self.record.variables(0).values() if id(x) in histories]
        if self.expected is NOT_GIVEN:
            return value
        within = self.record.heap.within
        changed = [x for x in given if any(any(each.changes()) for each in within(x, 0))]
        is_silent = not self.trace.calls.call(0).scope.source.returns_a_value()
        candidates = given if is_silent and not changed else changed
        filled = [x for x in candidates if key(x) == key(self.expected)]
        collector = self.results.collector[1].thing if self.results.collector else None
        edited = (x for x in changed if _could_become(self.record.then(x, 0), self.expected))
        filled += [x for x in changed if x is collector and value is None]
        filled += edited if is_silent else []
        return filled[0] if filled else value

    @cached_property
    def _moments(self) -> dict[tuple[Scope, int], list[int]]:
        record, found = self.record, defaultdict[Any, list[int]](list)
        for place in compress(count(), map(not_, record.events)):
            found[record.timeline.states[record.nodes[place]].scope, record.lines[place]] += [place]
        return found

    def ran(self, *kinds: type[ast.AST]) -> Iterator[tuple[Any, list[int]]]:
        """Each piece of code of these kinds that ran, with the moments at which its line began."""
        for scope in self.record.scopes:
            for node in (x for kind in kinds for x in scope.source.nodes(kind)):
                if places := self._moments.get((scope, getattr(node, "lineno", 0))):
                    yield node, places

    def never_ran(self, scope: Scope, lines: Iterable[int]) -> bool:
        return not (self.trace.filled or any((scope, line) in self._moments for line in lines))

    @cached_property
    def separator(self) -> str:
        """What the code puts between the pieces of a string."""
        for node in (x for scope in self.record.scopes for x in scope.source.nodes(ast.Attribute)):
            if node.attr == "join" and isinstance(node.value, ast.Constant):
                return str(node.value.value)
        return ""

    @cached_property
    def assignments(self) -> dict[str, History]:
        """The history of each of the search's nonlocal and global variables that is assigned."""
        record, scope, found = self.record, self.calls.scope, {}
        stored = {each.id for each in scope.source.nodes(ast.Name) if type(each.ctx) is ast.Store}
        for name in sorted(scope.shared & stored):
            history, slot = History(None), scope.names.index(name)
            for place in (at for at in range(len(record)) if record.call(at).scope is scope):
                value = record.values[place][slot]
                if not history.copies or value is not history.copies[-1][name]:
                    history.places.append(place)
                    history.copies.append({name: value})
            found[name] = history
        return found

    def frozen(self, thing: Any, place: int, levels: int = 8) -> Any:
        """Equal at two moments only if a thing held the same at both. Quicker than a Snapshot."""
        if isinstance(thing, Enum):
            return thing
        copy = self.record.heap.shallow(thing, place)
        if not levels or copy is None or type(copy) in (Tail, Unknown):
            return object()  # It was not recorded, so it is equal to nothing.
        if id(copy) in self._flat:  # Most rows of a grid are the same from call to call.
            return self._flat[id(copy)]
        items, holder = items_of(copy), frozenset if isinstance(thing, set | frozenset) else tuple
        if not ATOMS.issuperset(map(type, items)):
            inner = (x if type(x) in ATOMS else self.frozen(x, place, levels - 1) for x in items)
            return holder(inner)
        self._flat[id(copy)] = self._tokens.setdefault(holder(items), object())
        return self._flat[id(copy)]

    @cached_property
    def _next(self) -> dict[int, int]:
        return dict(zip(self.record.earlier, count()))

    def onward(self, place: int) -> Iterator[int]:
        """The later moments of the same call."""
        nodes = self.record.nodes
        while (later := self._next.get(place, 0)) > place and nodes[later] == nodes[place]:
            yield (place := later)

    def after(self, place: int) -> int | None:
        """The moment at which a statement had been carried out, unless it raised."""
        for later in self.onward(place):
            event = self.record.event(later)
            if event not in ("line", "hit", "yield", "return"):
                break
            if event == "return" or self.statement(later) is not self.statement(place):
                return later
        return None

    def before(self, place: int) -> list[int]:
        """The moments at which the same call's earlier lines began."""
        places = self.record.moments(place)[-_MOST_OWN:-1]
        return [at for at in places if not self.record.events[at]]

    def own(self, node: int, calls: CallTree | None = None) -> list[int]:
        """The moments at which a node's own first lines began."""
        calls = calls or self.calls
        first = calls.call(node).first
        places = islice(chain([first], self.onward(first)), _MOST_OWN)
        return [at for at in places if calls.nodes[at] == node and not self.record.events[at]]

    def line(self, place: int) -> int:
        return self.record.lines[place]

    def statement(self, place: int) -> ast.stmt:
        return self.record.call(place).scope.source.statement_at(self.line(place)) or _NO_SOURCE

    def those(self, places: Iterable[int], kind: Any) -> list[int]:
        return [place for place in places if isinstance(self.statement(place), kind)]

    def name_of(self, thing: Any, place: int) -> str | None:
        """Of several names for one object, that which the line uses."""
        names = [name for name, x in self.record.variables(place).items() if x is thing]
        used = {*map(ast.unparse, filter(is_read, heading(self.statement(place))))}
        return max(names, key=used.__contains__, default=None)

    def say(self, place: int, message: str, /, **fields: object) -> str:
        """Translate a message in which {line} and {call} are those of a moment."""
        call = self.record.call(place).written(50) if "{call}" in message else ""
        return tr(message, line=self.line(place), call=call, **fields)

    def finding(self, kind: Kind, place: int, *said: str, line: int = 0) -> Finding:
        """The first two things that are said are the message, and the rest are its evidence."""
        told = [*dict.fromkeys(filter(None, said))]
        return Finding(kind, line or self.line(place), sentences(*told[:2]), place, (*told[2:],))
