"""Telling the shape of a value: a grid, a cell, or a record with named parts."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from numbers import Number
from types import MemberDescriptorType
from typing import Any, TypeGuard

Cell = tuple[int, int]
Rows = Sequence[Sequence[Any]]
BLANKS = (None, "", ".", "_", "-", "·", " ", 0, "0", -1)  # how people write an empty cell
_ATOM = str, int, type(None), Number, Enum


def is_atom(value: Any) -> bool:
    return isinstance(value, _ATOM)


def is_row(value: Any) -> bool:
    return isinstance(value, list | tuple | deque)


def is_cell(value: Any) -> TypeGuard[Cell]:
    return isinstance(value, tuple) and len(value) == 2 and all(type(x) is int for x in value)


def ragged_rows_of(value: Any) -> Rows | None:
    """`value` as rows of plain cells, if it is that. A row may be a string."""
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        value = value.splitlines() if "\n" in value.strip() else None
    if not is_row(value) or not value or hasattr(value, "_fields") or all(map(is_cell, value)):
        return None
    if all(isinstance(row, str) for row in value):
        return value if len(value) > 1 else None
    if not all(map(is_row, value)):
        return None
    kinds = set().union(*(map(type, row) for row in value))  # A large grid has few of them.
    return value if all(issubclass(kind, _ATOM) for kind in kinds) else None


def rows_of(value: Any) -> Rows | None:
    """`value` as a grid, if it is rows of equal length. A list of (row, col) pairs is no grid.

    >>> rows_of([[1, 2], [3, 0]]), rows_of([(1, 2), (3, 0)]), rows_of(["near", "far"])
    ([[1, 2], [3, 0]], None, None)
    """
    rows = ragged_rows_of(value)
    if not rows or {len(row) for row in rows} != {len(rows[0])}:
        return None
    return rows if len(rows[0]) > isinstance(rows[0], str) else None


def fields_of(value: Any) -> dict[Any, Any] | None:
    """The named parts of a dataclass, a named tuple, a dict or a plain object."""
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if isinstance(value, Mapping):
        return dict(value)
    if is_atom(value) or callable(value):
        return None
    return {name: part for name, part in attributes(value).items() if name[0] != "_"} or None


def attributes(thing: Any) -> dict[str, Any]:
    """An object's fields, read without running any of its class's code."""
    if type(thing).__dictoffset__:
        return dict(object.__getattribute__(thing, "__dict__"))
    found = {}
    for name, slot in vars(type(thing)).items() if hasattr(type(thing), "__slots__") else ():
        if type(slot) is MemberDescriptorType:
            with suppress(AttributeError):  # It has no value yet.
                found[name] = slot.__get__(thing)
    return found
