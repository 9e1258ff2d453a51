"""A few letters for how a variable differs between a call and its parent, a function to a kind."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from puzzlelib.describe.changes import change, changed_cells
from puzzlelib.describe.nodes import node_value
from puzzlelib.describe.shapes import is_atom, is_cell, is_row
from puzzlelib.describe.text import columns, compact
from puzzlelib.watching.heap import Tail, Unknown
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.survey import as_grid

SHORT = 14
Difference = Callable[[Any, Any], str | None]  # "" for no change; None if it is not of this kind


def grown(old: Any, new: Any) -> str | None:
    if isinstance(new, Tail):
        return f"+{item_name(new[-1])}"
    if type(old) is not type(new) or not (is_row(new) or isinstance(new, str)):
        return None
    if isinstance(new, str):
        added = new.removeprefix(old) if new.startswith(old) else new.removesuffix(old)
        return None if len(added) != len(new) - len(old) else added and f"+{compact(added)}"
    items = list(new)[len(old) :]
    if not len(old) <= len(new) <= len(old) + 2 or compact(list(new)[: len(old)], 999) != compact(
        list(old), 999
    ):
        return None
    return "+" + ",".join(map(item_name, items)) if items else ""


def item_name(value: Any) -> str:
    is_object = not (is_atom(value) or is_row(value) or isinstance(value, set | frozenset | dict))
    return (
        is_object and ("" if node_value(value) is None else compact(node_value(value), 10))
    ) or compact(value)


def gained(old: Any, new: Any) -> str | None:
    if not all(isinstance(each, set | frozenset) for each in (old, new)):
        return None
    return change(old, new) if old <= new and len(new - old) < 2 else None


def lost(old: Any, new: Any) -> str | None:
    if isinstance(old, str) and isinstance(new, str) and new != old and old.endswith(new):
        return f"take {compact(old.removesuffix(new))}"
    if type(old) is not type(new) or not (is_row(old) or isinstance(old, str | set | frozenset)):
        return None
    words = change(list(old), list(new)) if len(old) == len(new) + 1 else ""
    return f"take {words[1:]}" if words.startswith("−") and "+" not in words else None


def changed_slots(old: Any, new: Any) -> dict[Any, Any] | None:
    """What is new in each cell of a grid, place of a list or entry of a dict that differs."""
    if (before := as_grid(old)) and (after := as_grid(new)) and len(before) == len(after):
        return {cell: pair[1] for cell, pair in changed_cells(before, after).items()}
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: item for key, item in new.items() if old.get(key, UNSET) != item}
    if is_row(old) and is_row(new) and len(old) == len(new):
        return {
            at: item for at, (was, item) in enumerate(zip(old, new, strict=True)) if was != item
        }
    return None


def setting(holder: Any, key: Any, value: Any) -> str:
    plain = isinstance(holder, dict) and not isinstance(key, int) or is_cell(key)
    return f"{compact(key) if plain else f'[{key}]'}={item_name(value)}"


def swapped(old: Any, new: Any) -> str | None:
    slots = changed_slots(old, new) if is_row(new) and not as_grid(new) else None
    if slots is None or len(slots) not in (0, 2):
        return None
    if [old[at] for at in slots][::-1] != list(slots.values()):
        return None
    return "↔".join(compact(old[at]) for at in slots)


def moved(old: Any, new: Any) -> str | None:
    """Anything else that lists or objects do, such as an item that goes into one of some bins."""
    if is_atom(new) or isinstance(new, Unknown):
        return None
    slots = changed_slots(old, new)
    if slots and len(slots) == 1 and not as_grid(new):
        ((key, item),) = slots.items()
        with suppress(KeyError):
            if added := grown(old[key], item):
                return f"{added[1:]}→[{compact(key)}]"
    return words if columns(words := change(old, new)) <= SHORT else None


def flipped_bit(old: Any, new: Any) -> str | None:
    if type(old) is not int or type(new) is not int or (old ^ new).bit_count() > 1:
        return None
    return f"bit {(old ^ new).bit_length() - 1}" if old != new else ""


def amount(old: Any, new: Any) -> str | None:
    if type(old) not in (int, float) or type(new) not in (int, float):
        return None
    return f"{new - old:+g}".replace("-", "−") if old != new else ""
