"""Values as short text that is the same on every run."""

import re
import textwrap
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass
from enum import Enum
from itertools import islice
from numbers import Number
from typing import Any

from wcwidth import wcswidth

from puzzlelib.describe.shapes import fields_of, is_cell

_MOST_ITEMS = 30
_ATOMS = {int, str, bool, float, type(None)}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_PAD = "\uffff"  # no character, so it can stand for the second half of a wide one
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(1500, "move")
    ('1 move', '1,500 moves')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def columns(text: str) -> int:
    """The width of a text in letters: a Chinese character or an emoji takes two.

    >>> columns("frog"), columns("青蛙"), columns("⭐")
    (4, 4, 2)
    """
    return len(text) if text.isascii() else wcswidth(_CONTROL.sub("?", text))


def _fitting(letters: str, most: int) -> str:
    kept = letters[: max(most, 0)]
    while columns(kept) > most and kept:
        kept = kept[:-1]
    return kept


def shorten(text: str, most: int) -> str:
    """Cut the middle out of a long text, since paths and states often differ at the end."""
    if len(text) <= 2 * most and columns(text) <= most:
        return text
    head = _fitting(text, max(most // 2, 1))
    return head + "…" + _fitting(text[: -most - 1 : -1], most - columns(head) - 1)[::-1]


def wrapped(text: str, most: int, lines: int) -> list[str]:
    """`text` in at most `lines` lines, each of at most `most` columns."""
    padded = "".join(_PAD * (columns(letter) - 1) + letter for letter in text)
    found = textwrap.wrap(padded, max(most, 4), max_lines=lines, placeholder=" …")
    return [line.replace(_PAD, "") for line in found]


def brief(value: Any, levels: int = 3) -> str:
    """Like repr, but bounded, with sets in order and no memory addresses.

    >>> brief({"b", "a"})
    "{'a', 'b'}"
    """
    kind: Any = type(value)
    if kind in _ATOMS:
        return "a huge number" if kind is int and abs(value) >> 9999 else shorten(repr(value), 240)
    if _is_collection(value):
        return _collection(value, lambda item: brief(item, levels - 1), ", ") if levels else "…"
    try:
        if kind.__repr__ is object.__repr__:
            fields = getattr(value, "__dict__", {}).items() if levels else ()
            inside = ", ".join(f"{name}={brief(field, levels - 1)}" for name, field in fields)
            return f"{kind.__name__}({inside})"
        return shorten(" ".join(_ADDRESS.sub("", repr(value)).split()), 240)
    except Exception:  # a half-built object, or a faulty __repr__
        return f"<{kind.__name__}>"


def excerpt(value: Any, most: int) -> str:
    """`brief` in at most `most` columns. A long list loses whole items, lest a half seem real.

    >>> excerpt([1000, 2000, 3000, 4000, 5000, 6000], 22)
    '[1000, …, 6000]'
    """
    whole = brief(value)
    if columns(whole) <= most:
        return whole
    head, tail = _fitting(whole, most // 2 - 1), _fitting(whole[::-1], most // 2 - 1)[::-1]
    for comma in "], ", "), ", ", ":
        if comma in head and comma in tail:
            return f"{head.rpartition(comma)[0]}{comma}…, {tail.partition(comma)[2]}"
    return shorten(whole, most)


def in_order(items: Iterable[Any]) -> list[Any]:
    """The members of a set, in the same order on every run: numbers by size, and then the rest."""
    return sorted(items, key=lambda item: (0, item) if type(item) is int else (1, brief(item)))


def _is_collection(value: Any) -> bool:
    return type(value) in (list, tuple, deque, set, frozenset) or isinstance(value, dict)


def _collection(value: Any, write: Callable[[Any], str], comma: str) -> str:
    more = [f"… {len(value) - _MOST_ITEMS:,} more"] if len(value) > _MOST_ITEMS else []
    if isinstance(value, dict):
        items = [f"{write(key)}: {write(item)}" for key, item in islice(value.items(), _MOST_ITEMS)]
        return "{" + comma.join(items + more) + "}"
    if isinstance(value, set | frozenset):
        items = [write(item) for item in in_order(islice(value, _MOST_ITEMS))]
        return "{" + comma.join(items + more) + "}" if items else "set()"
    inside = comma.join(more + [write(item) for item in islice(reversed(value), _MOST_ITEMS)][::-1])
    if isinstance(value, tuple):
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return f"[{inside}]"


def label(state: Any, most: int = 40) -> str:
    """A state as it is written in a picture or a sentence: a string needs no quotes."""
    text = state.replace("\n", "/") if isinstance(state, str) and state else brief(state)
    if columns(text) > most and isinstance(state, str):  # A hundred frogs in a row become R¹⁰⁰.
        text = re.sub(r"(.)\1{3,}", lambda run: run[1] + str(len(run[0])).translate(_RAISED), text)
    return shorten(text, most)


def chain_of(path: Sequence[Any]) -> str:
    """A path on one line, with the middle of a long one left out."""
    if len(path) <= 24:
        return " -> ".join(map(label, path))
    return " -> ".join([*map(label, path[:10]), "...", *map(label, path[-10:])])


def compact(state: Any, most: int = 18) -> str:
    """A value in as few letters as will do, for where room is scarce.

    >>> compact(("near", 3)), compact(((3, 2), (), (1,)))
    ('(near,3)', '32|–|1')
    """
    if isinstance(state, str) and state.strip():
        return label(state, most)
    return shorten(_piles(state) or _bare(state, 3), most)


def _bare(value: Any, levels: int) -> str:
    """Like `brief`, without quotes, spaces or the names of classes."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str) and value.strip():
        return label(value, 240)
    if isinstance(value, Number) and type(value) not in _ATOMS:
        return str(value)
    if is_dataclass(value) or (isinstance(value, tuple) and hasattr(value, "_fields")):
        value = tuple((fields_of(value) or {}).values())
    if _is_collection(value):
        return _collection(value, lambda item: _bare(item, levels - 1), ",") if levels else "…"
    return brief(value, levels).replace(", ", ",")


def _piles(state: Any) -> str:
    """Tuples of single letters or digits, without their brackets and commas."""
    if type(state) is not tuple or not 1 < len(state) < _MOST_ITEMS or all(map(is_cell, state)):
        return ""
    for pile in state:
        if type(pile) is not tuple or any(len(_bare(item, 1)) > 1 for item in pile[:_MOST_ITEMS]):
            return ""
    return "|".join("".join(_bare(item, 1) for item in pile[:_MOST_ITEMS]) or "–" for pile in state)


def error_text(error: BaseException) -> str:
    """An exception on one line, with no traceback and no file's path."""
    text = re.sub(r"(?<![\w/])(?:[A-Za-z]:\\|/)(?:[^\s'\"/\\]+[/\\]+)+", "", str(error))
    return shorten(f"{type(error).__name__}: {_ADDRESS.sub('', text)}".removesuffix(": "), 300)
