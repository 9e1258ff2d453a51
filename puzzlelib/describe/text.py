"""Values as short text that is the same on every run."""

import re
import textwrap
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, Literal

from wcwidth import wcswidth

from puzzlelib.describe.nodes import branches_of, has_own_name, is_node, node_value
from puzzlelib.describe.shapes import fields_of, is_atom, is_cell
from puzzlelib.language import tr

_Style = Literal["whole", "shallow", "tight"]
_MOST_ITEMS, _MOST_SORTED = 50, 5000  # from each end of a collection; of a set
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_PAD = "\uffff"  # no character, so it can stand for the second half of a wide one
_TIE = "\ufffe"  # nor is this one, which stands for a space at which no line may break
_CHINESE = "[\u2e80-\u9fff\uff00-\uffef]"
# A line may break beside a Chinese character, but not so as to strand a bracket, a stop, a number,
# or one last character.
_BREAK = re.compile(
    rf"(?<![（“‘(\[{_TIE}])(?:(?={_PAD}{_CHINESE})|(?<={_CHINESE}))"
    rf"(?!{_PAD}?[，。、：；？！）”’…,.:;?!)\]]|{_PAD}.(?:{_PAD}。)?$)"
)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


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


class _Wrapper(textwrap.TextWrapper):
    def _split(self, text: str) -> list[str]:
        return [piece for word in super()._split(text) for piece in _BREAK.split(word) if piece]


def wrapped(text: str, most: int, lines: int) -> list[str]:
    """`text` in at most `lines` lines, each of at most `most` columns.

    >>> wrapped("跳过 B 这个状态，再回溯。", 15, 3)
    ['跳过 B 这个状', '态，再回溯。']
    """
    text = re.sub(rf"(?<=\d) (?={_CHINESE})", _TIE, text)
    padded = "".join(_PAD * (columns(letter) - 1) + letter for letter in text)
    found = _Wrapper(max(most, 4), max_lines=lines, placeholder=" …").wrap(padded)
    return [line.replace(_PAD, "").replace(_TIE, " ") for line in found]


def titled(title: object, words: str) -> str:
    return tr("{title}: {words}", title=title, words=words) if words else str(title)


def brief(value: Any, most: int = 1000, *, shallow: bool = False) -> str:
    """Like repr, in at most `most` columns, with sets in order and no memory addresses.

    A long collection loses whole items, lest half of one seem real. With `shallow`, a node of a
    tree stands for itself, and not for all that is under it.

    >>> brief({"b", "a"}), brief([1000, 2000, 3000, 4000, 5000, 6000], 18)
    ("{'a', 'b'}", '[1000, …, 6000]')
    """
    return _write(value, most, "shallow" if shallow else "whole")


def compact(value: Any, most: int = 18) -> str:
    """`brief` without quotes, spaces or the names of classes, for where room is scarce.

    >>> compact(("near", 3)), compact(((3, 2), (), (1,)))
    ('(near,3)', '32|–|1')
    """
    piles = _piles(value)
    return shorten(piles, most) if piles else _write(value, most, "tight")


def label(state: Any, most: int = 40) -> str:
    """`brief` for a state in a picture or a sentence, where a string needs no quotes."""
    return _write(state, most, "tight" if isinstance(state, str) else "whole")


def chain_of(path: Sequence[Any]) -> str:
    """A path on one line, with the middle of a long one left out."""
    if len(path) <= 24:
        return " -> ".join(map(label, path))
    return " -> ".join([*map(label, path[:10]), "...", *map(label, path[-10:])])


def in_order(items: Iterable[Any]) -> list[Any]:
    """The members of a set, in the same order on every run: numbers by size, and then the rest."""
    return sorted(items, key=lambda item: (0, item) if type(item) is int else (1, brief(item)))


def _write(value: Any, most: int, style: _Style, levels: int = 6) -> str:
    if is_atom(value):
        return shorten(_atom(value, most, style), most)
    kind: Any = type(value)
    is_named = style == "tight" and kind.__repr__ is object.__repr__ and has_own_name(value)
    if is_named or (style != "whole" and is_node(value)):
        name = _write(node_value(value), most, style)
        more = ", …" * any(child is not None for _, child in branches_of(value))
        fields = name[1:-1] if type(node_value(value)) is tuple else name
        return name if style == "tight" else shorten(f"{kind.__name__}({fields}{more})", most)
    if (parts := _parts(value, style, levels)) is None:
        try:
            return shorten(" ".join(_ADDRESS.sub("", repr(value)).split()), most)
        except Exception:  # a half-built object, or a faulty __repr__
            return shorten(f"<{type(value).__name__}>", most)
    opening, items, closing = parts
    comma = "," if style == "tight" else ", "

    def write(at: int, room: int) -> str:
        key, item = items[at] if type(items) is _Named else ("", items[at])
        return key + _write(item, max(room - columns(key), 1), style, levels - 1)

    room = most - columns(opening + closing)
    inside = _both_ends(write, len(items), room, comma) if levels and room > 0 else "…"
    return shorten(opening + inside + closing, most)


def _atom(value: Any, most: int, style: _Style) -> str:
    if type(value) is int and abs(value) >> 9999:
        return tr("a huge number")
    if style != "tight" or (isinstance(value, str) and not value.strip()):
        return repr(value)
    text = value.name if isinstance(value, Enum) else str(value).replace("\n", "/")
    if isinstance(value, str) and columns(text) > most:  # A hundred frogs in a row become R¹⁰⁰.
        text = re.sub(r"(.)\1{3,}", lambda run: run[1] + str(len(run[0])).translate(_RAISED), text)
    return text


class _Named(list[tuple[str, Any]]):
    """Items, each with the key or the name that is written before it."""


def _parts(value: Any, style: _Style, levels: int) -> tuple[str, Sequence[Any], str] | None:
    """The items of a collection or an object, between what opens it and what closes it."""
    if isinstance(value, dict):
        colon = ":" if style == "tight" else ": "
        pairs = [*dict.items(value)]
        pairs[_MOST_ITEMS:-_MOST_ITEMS] = [("", None)] * (len(pairs) - 2 * _MOST_ITEMS)
        inner = min(levels - 1, 2)  # A key may hold the dict that holds it.
        keyed = ((_write(key, 60, style, inner) + colon, item) for key, item in pairs)
        return "{", _Named(keyed if levels else ()), "}"
    if isinstance(value, set | frozenset):
        members = in_order(value) if len(value) <= _MOST_SORTED else list(value)
        return (
            ("{", members, "}")
            if value or style == "tight"
            else (f"{type(value).__name__}(", [], ")")
        )
    if type(value) in (list, deque):
        return "[", value, "]"
    if type(value) is tuple:
        return "(", value, ",)" if len(value) == 1 else ")"
    is_record = is_dataclass(value) or (isinstance(value, tuple) and hasattr(value, "_fields"))
    fields = fields_of(value) or {}
    kind: Any = type(value)
    is_plain = kind.__repr__ is object.__repr__
    if style == "tight" and (is_record or (is_plain and fields)):
        return ("(", [*fields.values()], ")") if len(fields) != 1 else ("", [*fields.values()], "")
    if is_plain:
        named = _Named((f"{name}=", field) for name, field in fields.items())
        return f"{kind.__name__}(", named, ")"
    return None


def _both_ends(write: Callable[[int, int], str], size: int, room: int, comma: str) -> str:
    """All the items if they fit; if not, whole items from each end in turn."""
    written: dict[int, str] = {}
    used = -len(comma)
    for turn in range(min(size, 2 * _MOST_ITEMS)):
        at = turn // 2 if turn % 2 == 0 else size - 1 - turn // 2
        written[at] = write(at, room + 1)
        used += columns(written[at]) + len(comma)
        if used > room:
            break
    while len(written) < size or used > room:
        gap = tr("… {n:,} more", n=size - len(written)) if room > 100 else "…"
        if used + len(comma + gap) <= room:
            written[(len(written) + 1) // 2] = gap
            break
        if len(written) == 1:  # Not even the first is whole.
            rest = f"{comma}…" * (size > 1)
            return write(0, room - len(rest)) + rest if room > len(rest) + 4 else "…"
        used -= columns(written.popitem()[1]) + len(comma)
    return comma.join(written[at] for at in sorted(written))


def _piles(state: Any) -> str:
    """Tuples of single letters or digits, without their brackets and commas."""
    if type(state) is not tuple or not 1 < len(state) < _MOST_ITEMS or all(map(is_cell, state)):
        return ""
    if not all(type(pile) is tuple and len(pile) < _MOST_ITEMS for pile in state):
        return ""
    piles = [[_write(item, 4, "tight") for item in pile] for pile in state]
    if any(len(item) > 1 for pile in piles for item in pile):
        return ""
    return "|".join("".join(pile) or "–" for pile in piles)


def error_text(error: BaseException) -> str:
    """An exception on one line, with no traceback and no file's path."""
    text = re.sub(r"(?<![\w/])(?:[A-Za-z]:\\|/)(?:[^\s'\"/\\]+[/\\]+)+", "", str(error))
    return shorten(f"{type(error).__name__}: {_ADDRESS.sub('', text)}".removesuffix(": "), 300)
