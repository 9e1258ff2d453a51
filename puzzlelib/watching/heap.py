"""The history of a learner's lists, sets, dicts and objects.

Each has its own list of shallow copies, one for each change. So writing a cell of a grid stores
one row, and one comparison in C tells whether a line changed anything at all.
"""

import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, islice, zip_longest
from operator import ne
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.watching.limits import is_learners

ATOMS = frozenset({int, str, bool, float, type(None)})
MOST_IN_LIST, MOST_IN_SET, _TAIL = 300, 1000, 12
_MADE_IN_PYTHON = 1 << 9  # among the flags of a type
_MOST_LIVE, _MOST_WALKED, _MOST_LEVELS = 1500, 20_000, 60


@dataclass(frozen=True, repr=False)
class Unknown:
    """Stands for a value that was not recorded."""

    words: str = "…"

    def __repr__(self) -> str:
        return self.words


class Tail(list[Any]):
    """The last items of a long list."""

    missing = 0

    def __repr__(self) -> str:
        return f"[… {self.missing:,} more, {brief(list(self))[1:]}"


class _Digest:
    """The copy of something that == cannot compare with a plain copy. It reads it afresh."""

    __slots__ = "read", "value"

    def __init__(self, read: Callable[[Any], Any], thing: Any) -> None:
        self.read, self.value = read, read(thing)

    def __eq__(self, thing: object) -> bool:
        return bool(self.read(thing) == self.value)


def _tail(items: Any) -> list[Any]:
    return [len(items), *islice(reversed(items), _TAIL)]


def _slots(thing: Any) -> dict[str, Any]:
    slots = (name for name, each in vars(type(thing)).items() if type(each) is MemberDescriptorType)
    return {name: getattr(thing, name) for name in slots if hasattr(thing, name)}


def _array(array: Any) -> Any:
    return array.tolist() if array.size <= 10 * MOST_IN_SET else Unknown("<a large array>")


def _network(graph: Any) -> Any:
    if len(graph) > MOST_IN_LIST:
        return Unknown("<a large graph>")
    return {node: list(around) for node, around in graph.adjacency()}


def _copy_list(items: Any) -> Any:
    if len(items) > MOST_IN_LIST:
        return _Digest(_tail, items)
    return list(items) if isinstance(items, list) else items.copy()


def _copy_set(items: Any) -> Any:
    if len(items) > MOST_IN_SET:
        return _Digest(len, items)
    return dict(items) if isinstance(items, dict) else set(items)


def _find_copier(kind: Any) -> Callable[[Any], Any] | None:
    """How to copy one level of a thing of this type; None if its changes are not followed."""
    if issubclass(kind, list | deque | bytearray):
        return _copy_list
    if issubclass(kind, set | dict):
        return _copy_set
    families = {(base.__module__.partition(".")[0], base.__name__) for base in kind.__mro__}
    if ("numpy", "ndarray") in families:
        return lambda array: _Digest(_array, array)
    if ("networkx", "Graph") in families:
        return lambda graph: _Digest(_network, graph)
    home = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    plain = kind.__new__ is object.__new__ and not hasattr(kind, "__del__")
    if kind is SimpleNamespace or (
        plain and is_learners(home) and kind.__flags__ & _MADE_IN_PYTHON
    ):
        return _copy_set if kind.__dictoffset__ else lambda thing: _Digest(_slots, thing)
    return None


_copier: Callable[[Any], Callable[[Any], Any] | None] = lru_cache(maxsize=1000)(_find_copier)


def has_fields(thing: Any) -> bool:
    return _copier(type(thing)) is _copy_set and not isinstance(thing, set | dict)


class History:
    __slots__ = "thing", "live", "latest", "places", "copies"

    def __init__(self, thing: Any) -> None:
        self.thing = thing  # kept alive, so that nothing else gets its id
        self.live = vars(thing) if has_fields(thing) else thing
        self.latest: Any = None
        self.places: list[int] = []
        self.copies: list[Any] = []

    def at(self, place: int) -> Any:
        """Its shallow copy at a moment, or None if it was not being followed then."""
        index = bisect_right(self.places, place)
        return self.copies[index - 1] if index else None


class Heap:
    """`latest != live` as soon as anything that is followed has changed: then call `update`."""

    def __init__(self, roots: Callable[[], Iterable[Any]]) -> None:
        self.histories: dict[int, History] = {}
        self.live: list[Any] = []
        self.latest: list[Any] = []
        self.bytes = 0
        self.changes_when_read = False  # as a defaultdict does
        self._followed: list[History] = []
        self._roots, self._sweep_at = roots, 16

    def follow(self, things: Iterable[Any], place: int) -> None:
        """Follow these things, and all that they hold, from now on."""
        if len(self.live) > self._sweep_at:
            self._sweep(place)
        todo = list(things)
        for thing in islice(todo, _MOST_WALKED):
            kind = type(thing)
            if kind in ATOMS:
                self.bytes += thing.__sizeof__()
            elif isinstance(thing, tuple | frozenset):
                self.bytes += 8 * len(thing)
                todo += _holders(thing)
            elif _copier(kind) and len(self.live) < _MOST_LIVE:
                history = self.histories.get(id(thing))
                if history is None:
                    history = self.histories[id(thing)] = History(thing)
                    self.changes_when_read |= hasattr(kind, "__missing__")
                    self.bytes += 400 + sys.getsizeof(thing)
                if history.latest is None:
                    todo += self._store(history, place)
                    self._add(history)

    def update(self, place: int) -> None:
        try:
            changed = list(compress(count(), map(ne, self.latest, self.live)))
        except Exception:  # Some items, such as arrays, refuse to be compared.
            changed = [at for at, live in enumerate(self.live) if _differ(self.latest[at], live)]
        fresh = []
        for index in changed:
            fresh += self._store(self._followed[index], place)
            self.latest[index] = self._followed[index].latest
        if fresh:
            self.follow(fresh, place)

    def _add(self, history: History) -> None:
        self._followed.append(history)
        self.live.append(history.live)
        self.latest.append(history.latest)

    def _store(self, history: History, place: int) -> list[Any]:
        """Copy a thing as it is now. Returns what is new in it, and may need following."""
        copier = _copier(type(history.thing))
        assert copier is not None
        old, new = history.latest, copier(history.live)
        history.latest = new
        history.places.append(place)
        history.copies.append(tuple(new) if type(new) is set else new)  # A tuple is far smaller.
        self.bytes += sys.getsizeof(history.copies[-1])
        if type(old) is not type(new) or type(new) is _Digest:
            return _holders(_items(new))
        if type(new) is set:
            return _holders(new - old)
        if type(new) is dict:
            return _holders([pair for pair in new.items() if old.get(pair[0], old) is not pair[1]])
        if ATOMS.issuperset(map(type, new)):
            return []
        return _holders([item for item, was in zip_longest(new, old) if item is not was])

    def _sweep(self, place: int) -> None:
        """Stop comparing what the running calls can no longer reach."""
        todo, reached = _holders(self._roots()), {}
        for thing in islice(todo, _MOST_WALKED):
            if isinstance(thing, tuple | frozenset):
                todo += _holders(thing)
            elif id(thing) not in reached and (history := self.histories.get(id(thing))):
                reached[id(thing)] = history
                todo += _holders(_items(history.latest))
        followed, self._followed, self.live, self.latest = self._followed, [], [], []
        for history in followed:
            if id(history.thing) in reached:
                self._add(history)
            else:
                history.latest = None
                history.places.append(place)
                history.copies.append(None)
        self._sweep_at = len(self.live) + len(todo) // 4 + 16

    def shallow(self, thing: Any, place: int) -> Any:
        """A thing's own items or fields at a moment, or None if they were not recorded."""
        history = self.histories.get(id(thing))
        copy = history.at(place) if history else None
        return copy.value if type(copy) is _Digest and copy.read is _slots else copy

    def length(self, thing: Any, place: int) -> int:
        copy = self.shallow(thing, place)
        if type(copy) is not _Digest:
            return len(copy or ())
        return int(copy.value if copy.read is len else copy.value[0] if copy.read is _tail else 0)


def _holders(items: Iterable[Any]) -> list[Any]:
    return [item for item in items if type(item) not in ATOMS]


def _items(copy: Any) -> Iterable[Any]:
    if type(copy) is _Digest:
        copy = copy.value if copy.read in (_tail, _slots) else None
    return [*copy, *copy.values()] if type(copy) is dict else copy or ()


def _differ(copy: Any, live: Any) -> bool:
    with suppress(Exception):
        return bool(copy != live)
    return True


class Snapshot:
    """Rebuilds values as they were at one moment. What was shared then is shared in the copies."""

    def __init__(self, heap: Heap, place: int) -> None:
        self._heap, self._place = heap, place
        self._built: dict[int, Any] = {}

    def __call__(self, thing: Any, levels: int = _MOST_LEVELS) -> Any:
        kind = type(thing)
        if kind in ATOMS:
            is_huge = kind is str and len(thing) > _MOST_WALKED
            return Unknown(f"<{len(thing):,} characters>") if is_huge else thing
        if id(thing) not in self._built:
            try:
                self._built[id(thing)] = self._build(thing, levels - 1) if levels else Unknown()
            except Exception:  # for one, a __hash__ that needs a field that is not yet rebuilt
                self._built[id(thing)] = Unknown(f"<{kind.__name__}>")
        return self._built[id(thing)]

    def _build(self, thing: Any, levels: int) -> Any:
        kind: Any = type(thing)
        if isinstance(thing, tuple | frozenset):
            base: Any = tuple if isinstance(thing, tuple) else frozenset
            return base.__new__(kind, self._each(thing, levels))
        if not _copier(kind):  # What is hashed by its value cannot have changed.
            fixed = kind.__hash__ not in (None, object.__hash__)
            return thing if fixed else Unknown(f"<{kind.__name__}>")
        copy = self._heap.shallow(thing, self._place)
        if copy is None:
            return Unknown()
        if type(copy) is _Digest:
            if copy.read is _tail:
                tail = Tail(self._each(copy.value[:0:-1], levels))
                tail.missing = copy.value[0] - len(tail)
                return tail
            return Unknown(f"<{copy.value:,} items>") if copy.read is len else copy.value
        if isinstance(thing, set):
            return set(self._each(copy, levels))
        built: Any = [] if type(copy) is not dict else {} if isinstance(thing, dict) else None
        self._built[id(thing)] = built = kind.__new__(kind) if built is None else built
        if type(built) is list:
            built += self._each(copy, levels)
        elif type(built) is dict:
            built.update((self(key, levels), self(item, levels)) for key, item in copy.items())
        else:
            fields = vars(built) if kind.__dictoffset__ else None
            for name, item in copy.items():
                if fields is None:
                    object.__setattr__(built, name, self(item, levels))
                else:
                    fields[name] = self(item, levels)
        return built

    def _each(self, items: Iterable[Any], levels: int) -> list[Any]:
        return [item if type(item) in ATOMS else self(item, levels) for item in items]
