"""What a value holds, whatever collections it comes in."""

from collections.abc import Collection, Hashable, Mapping, Set
from dataclasses import fields, is_dataclass
from typing import Any

from puzzlelib.describe.shapes import attributes


def is_collection(value: Any) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def contents(value: Any) -> Any:
    """A hashable stand-in that keeps what a value holds, and forgets what holds it.

    >>> contents([[1, 2], {3}])
    ((1, 2), frozenset({3}))
    """
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float):  # Sums that are taken in another order round differently.
        return value if value.is_integer() else float(f"{value:.10g}")
    if isinstance(value, Mapping):
        return Mapping, frozenset([(contents(key), contents(item)) for key, item in value.items()])
    if hasattr(value, "adj"):  # a networkx graph, which would pass for a list of its nodes
        return contents(value.adj)
    if is_collection(value):
        items = [contents(item) for item in value]
        return frozenset(items) if isinstance(value, Set) else tuple(items)
    if is_dataclass(value):
        return contents({f.name: getattr(value, f.name) for f in fields(value) if f.compare})
    kind: Any = type(value)
    if kind.__eq__ is object.__eq__ and (held := attributes(value)):
        return contents({name: item for name, item in held.items() if name[:2] != "__"})
    return value if isinstance(value, Hashable) else repr(value)
