"""A frame's variables as they were at one moment, safe from later changes."""

from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from puzzlelib.support.checks import is_puzzle
from puzzlelib.support.words import brief

_FIXED = (int, str, float, type(None), frozenset, Enum, range)
_MOST_COPIED = 300


class Variable(NamedTuple):
    name: str
    text: str
    value: Any  # a frozen copy, or None where there is no cheap one


class Camera:
    """Takes snapshots of frames, reusing the last one for each value that has not changed."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Any, Any, Variable]] = {}

    def variables(self, frame: FrameType) -> tuple[Variable, ...]:
        # The code's own order of names, since that of f_locals differs between Python versions.
        code, own = frame.f_code, frame.f_locals
        names = dict.fromkeys(code.co_varnames + code.co_cellvars + code.co_freevars)
        named = [(name, own[name]) for name in names if name in own]
        named += [
            (name, frame.f_globals.get(name, ...)) for name in code.co_names if name not in names
        ]
        shown = [(name, value) for name, value in named if name == "self" or _is_data(value)]
        return tuple(self._snapshot(name, value) for name, value in shown)

    def _snapshot(self, name: str, value: Any) -> Variable:
        if name in self._last:
            original, copy, variable = self._last[name]
            with suppress(Exception):  # an array, for one, refuses to be compared
                if original is value and (copy is value or copy == value):
                    return variable
        copy = _copy(value)
        frozen: Any = value if isinstance(value, (*_FIXED, tuple)) else None
        if isinstance(value, list):
            frozen = tuple(value[-_MOST_COPIED:])
        elif type(copy) is set:
            frozen = frozenset(copy)
        elif is_dataclass(value) and isinstance(value, Hashable):
            frozen = value
        variable = Variable(name, _marked_cells(value) or brief(value), frozen)
        self._last[name] = value, copy, variable
        return variable


def _is_data(value: Any) -> bool:
    if isinstance(value, (*_FIXED, tuple, list, set, dict)):
        return True
    return not (
        value is ... or callable(value) or isinstance(value, ModuleType) or is_puzzle(value)
    )


def _copy(value: Any, levels: int = 3) -> Any:
    """Something that stays equal to `value` only for as long as `value` is unchanged."""
    if isinstance(value, _FIXED):
        return value
    kind = type(value)
    if levels and kind in (list, tuple, deque, set, dict) and len(value) <= _MOST_COPIED:
        if kind is set:
            return set(value)
        if kind is dict:
            return {key: _copy(item, levels - 1) for key, item in value.items()}
        return kind(
            [item if isinstance(item, _FIXED) else _copy(item, levels - 1) for item in value]
        )
    return object()


def _marked_cells(value: Any) -> str | None:
    """A grid of marks that is too big to print, as the cells that are set."""
    if type(value) is not list or not value or any(type(row) is not list for row in value[:3]):
        return None
    if not 30 < len(value) * len(value[0]) <= 12_000:
        return None
    with suppress(TypeError):
        if all(set(row) <= {0, 1} for row in value):
            rows = [(number, row) for number, row in enumerate(value) if any(row)]
            cells = [(number, col) for number, row in rows for col, mark in enumerate(row) if mark]
            return f"a {len(value)}×{len(value[0])} grid, set at {brief(cells)}"
    return None
