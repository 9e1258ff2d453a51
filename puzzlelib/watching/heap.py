"""The history of a learner's lists, sets, dicts and objects.

Each has its own list of shallow copies, one for each change. So writing a cell of a grid stores
one row, and one comparison in C tells whether a line changed anything at all. Nothing here runs
the learner's own methods on the learner's own objects, since that could change the run.
"""

import sys
from bisect import bisect_right
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, islice, pairwise, zip_longest
from operator import ne
from types import SimpleNamespace
from typing import Any

from puzzlelib.describe.shapes import attributes
from puzzlelib.describe.text import brief
from puzzlelib.language import tr
from puzzlelib.watching.limits import is_learners

ATOMS = frozenset({int, str, bool, float, type(None)})
MOST_IN_LIST, MOST_IN_SET, _TAIL = 300, 1000, 12
_MADE_IN_PYTHON = 1 << 9  # among the flags of a type
_MOST_LIVE, _MOST_WALKED, _MOST_LEVELS = 1500, 20_000, 60
_COMPARED_IN_C = {list, set, dict, defaultdict}


@dataclass(frozen=True, repr=False)
class Unknown:
    """Stands for a value that was not recorded."""

    words: str = "…"

    def __repr__(self) -> str:
        return self.words


@dataclass(repr=False)
class Tail:
    """The length of a large collection and, if it has an order, its last items."""

    length: int
    items: list[Any]

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __getitem__(self, index: int) -> Any:
        return self.items[index if index < 0 else index - self.length]

    def __repr__(self) -> str:
        more = self.length - len(self.items)
        if not self.items:
            return tr("<{size:,} items>", size=more)
        return f"[{tr('… {n:,} more', n=more)}, {brief(self.items)[1:]}"


def _copier_of(base: Any) -> Callable[[Any], Any]:
    def copy(items: Any) -> Any:
        length = base.__len__(items)
        if base in (list, deque, bytearray):
            if length <= MOST_IN_LIST:
                return list(base.__iter__(items))
            return Tail(length, [base.__getitem__(items, at) for at in range(-_TAIL, 0)])
        if length > MOST_IN_SET:
            return Tail(length, [])
        return set.copy(items) if base is set else dict(base.items(items))

    return copy


def _array(array: Any) -> Any:
    return array.tolist() if array.size <= 10 * MOST_IN_SET else Unknown()


def _network(graph: Any) -> Any:
    if len(graph) > MOST_IN_LIST:
        return Unknown()
    return {node: tuple(around) for node, around in graph.adjacency()}


def _find_copier(kind: Any) -> Callable[[Any], Any] | None:
    """How to copy one level of a thing of this type; None if its changes are not followed."""
    for base in list, set, OrderedDict, dict, deque, bytearray:
        if issubclass(kind, base):
            return _copier_of(base)
    families = {(base.__module__.partition(".")[0], base.__name__) for base in kind.__mro__}
    if ("numpy", "ndarray") in families:
        return _array
    if ("networkx", "Graph") in families:
        return _network
    home = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    plain = kind.__new__ is object.__new__ and not hasattr(kind, "__del__")
    is_case = kind.__module__.startswith("puzzlelib.exercises.")  # such as an exercise's Node
    own = plain and (is_case or is_learners(home)) and kind.__flags__ & _MADE_IN_PYTHON
    return attributes if own or kind is SimpleNamespace else None


_copier: Callable[[Any], Callable[[Any], Any] | None] = lru_cache(maxsize=1000)(_find_copier)


def has_fields(thing: Any) -> bool:
    return _copier(type(thing)) is attributes


class History:
    """`latest != live` as soon as the thing has changed."""

    __slots__ = "thing", "live", "latest", "places", "copies"

    def __init__(self, thing: Any) -> None:
        self.thing = self.live = thing  # kept alive, so that nothing else gets its id
        if has_fields(thing) and type(thing).__dictoffset__:
            self.live = object.__getattribute__(thing, "__dict__")
        self.latest: Any = None
        self.places: list[int] = []
        self.copies: list[Any] = []

    def at(self, place: int) -> Any:
        """Its shallow copy at a moment, or None if it was not being followed then."""
        index = bisect_right(self.places, place)
        return self.copies[index - 1] if index else None

    def changes(self) -> Iterator[tuple[int, Any, Any]]:
        """Each moment at which it was seen to have changed, with its copies before and after."""
        for place, (old, new) in zip(self.places[1:], pairwise(self.copies), strict=True):
            if old is not None and new is not None:
                yield place, old, new


class _Careful:
    """A copy that is compared by reading the thing afresh, where `!=` would be wrong or unsafe."""

    __slots__ = "copier", "mark"

    def __init__(self, copier: Callable[[Any], Any], copy: Any) -> None:
        self.copier, self.mark = copier, self._mark(copier, copy)

    @staticmethod
    def _mark(copier: Callable[[Any], Any], copy: Any) -> Any:
        if copier in (_array, _network) or type(copy) is set:
            return copy
        return len(copy), [item if type(item) in ATOMS else (id(item),) for item in items_of(copy)]

    def __eq__(self, thing: object) -> bool:
        return bool(self._mark(self.copier, self.copier(thing)) == self.mark)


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
            elif issubclass(kind, tuple | frozenset):
                self.bytes += 8 * len(thing)
                todo += _holders(thing)
            elif _copier(kind) and len(self.live) < _MOST_LIVE:
                history = self.histories.get(id(thing))
                if history is None:
                    history = self.histories[id(thing)] = History(thing)
                    self.changes_when_read |= hasattr(kind, "__missing__")
                    self.bytes += 400
                if history.latest is None:
                    todo += self._store(history, place)
                    self._add(history)

    def update(self, place: int) -> None:
        try:
            changed = list(compress(count(), map(ne, self.latest, self.live)))
        except Exception:
            changed = list(compress(count(), map(_differ, self.latest, self.live)))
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
        kind, live = type(history.live), history.live
        if kind is list and len(live) <= MOST_IN_LIST and ATOMS.issuperset(map(type, live)):
            history.latest = live[:]  # By far the commonest case is also the simplest.
            history.places.append(place)
            history.copies.append(history.latest)
            self.bytes += 56 + 8 * len(live)
            return []
        copier = _copier(kind)
        assert copier is not None
        old, new = history.copies[-1] if history.copies else None, copier(history.live)
        history.places.append(place)
        history.copies.append(tuple(new) if type(new) is set else new)  # A tuple is far smaller.
        self.bytes += sys.getsizeof(history.copies[-1])
        if type(new) is set:  # Its members cannot change without breaking it.
            fresh = _holders(new - history.latest if type(history.latest) is set else new)
        elif ATOMS.issuperset(map(type, items := items_of(new))):
            fresh = []
        else:
            was = items_of(old)
            fresh = _holders([item for item, each in zip_longest(items, was) if item is not each])
        is_safe = kind in _COMPARED_IN_C and type(new) is not Tail
        is_safe = is_safe and type(history.latest) is not _Careful and all(map(_is_plain, fresh))
        history.latest = new if is_safe else _Careful(copier, new)
        return fresh

    def _sweep(self, place: int) -> None:
        """Stop comparing what the running calls can no longer reach."""
        todo, reached = _holders(self._roots()), {}
        for thing in islice(todo, _MOST_WALKED):
            if issubclass(type(thing), tuple | frozenset):
                todo += _holders(thing)
            elif id(thing) not in reached and (history := self.histories.get(id(thing))):
                reached[id(thing)] = history
                todo += _holders(items_of(history.copies[-1]))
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
        if history := self.histories.get(id(thing)):
            return history.at(place)
        return thing if isinstance(thing, tuple | frozenset) else None

    def within(self, thing: Any, place: int) -> Iterator[History]:
        """The histories of a thing, and of all that it held at a moment, nearest first."""
        todo, met = [thing], set()
        for each in islice(todo, _MOST_WALKED):
            if id(each) not in met:
                met.add(id(each))
                todo += _holders(items_of(self.shallow(each, place)))
                if history := self.histories.get(id(each)):
                    yield history


def _differ(copy: Any, live: Any) -> bool:
    with suppress(Exception):
        return bool(copy != live)
    return True


def _is_plain(thing: Any) -> bool:
    """Whether `==` on it is Python's own. What a list holds is judged as that list is copied."""
    kind: Any = type(thing)
    if kind in (tuple, frozenset):
        return all(map(_is_plain, _holders(thing)))
    return kind in _COMPARED_IN_C or kind.__eq__ is object.__eq__


def _holders(items: Iterable[Any]) -> list[Any]:
    return [item for item in items if type(item) not in ATOMS]


def items_of(copy: Any) -> Any:
    """All that a shallow copy holds: for a dict, each key and then its value."""
    if type(copy) is dict:
        return [each for pair in copy.items() for each in pair]
    return () if copy is None or type(copy) is Unknown else copy


class Snapshot:
    """Rebuilds values as they were at one moment. What was shared then is shared in the copies."""

    def __init__(self, heap: Heap, place: int) -> None:
        self._heap, self._place = heap, place
        self._built: dict[int, Any] = {}

    def __call__(self, thing: Any, levels: int = _MOST_LEVELS) -> Any:
        kind = type(thing)
        if kind in ATOMS or kind is Unknown:
            is_huge = kind is str and len(thing) > _MOST_WALKED
            return Unknown(tr("<{size:,} characters>", size=len(thing))) if is_huge else thing
        if id(thing) not in self._built:
            try:
                self._built[id(thing)] = self._build(thing, levels - 1) if levels else Unknown()
            except Exception:  # for one, a __hash__ that needs a field that is not yet rebuilt
                self._built[id(thing)] = Unknown(f"<{kind.__name__}>")
        return self._built[id(thing)]

    def _build(self, thing: Any, levels: int) -> Any:
        kind: Any = type(thing)
        copy = self._heap.shallow(thing, self._place)
        if type(copy) is list and ATOMS.issuperset(map(type, copy)) and kind is list:
            return copy[:]  # by far the commonest case
        if isinstance(thing, tuple | frozenset):
            base: Any = tuple if isinstance(thing, tuple) else frozenset
            return base.__new__(kind, self._each(thing, levels))
        if not _copier(kind):  # What is hashed by its value cannot have changed.
            fixed = kind.__hash__ not in (None, object.__hash__)
            return thing if fixed else Unknown(f"<{kind.__name__}>")
        if copy is None or _copier(kind) in (_array, _network):
            return Unknown() if copy is None else copy
        if type(copy) is Tail:
            return Tail(len(copy), self._each(copy, levels))
        if isinstance(thing, set):
            return set(self._each(copy, levels))
        built: Any = kind.__new__(kind) if has_fields(thing) else type(copy)()
        self._built[id(thing)] = built
        if type(built) is list:
            built += self._each(copy, levels)
        elif type(built) is dict:
            built.update((self(key, levels), self(item, levels)) for key, item in copy.items())
        else:
            for name, item in copy.items():
                object.__setattr__(built, name, self(item, levels))
        return built

    def _each(self, items: Any, levels: int) -> list[Any]:
        if ATOMS.issuperset(map(type, items)):
            return list(items)
        return [self(item, levels) for item in items]
