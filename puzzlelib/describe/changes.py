"""What changed between two values, in a few letters."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import permutations
from math import dist
from statistics import fmean
from typing import Any, Literal, NamedTuple

from puzzlelib.describe.shapes import (
    BLANKS,
    Cell,
    Rows,
    fields_of,
    is_atom,
    is_cell,
    is_row,
    rows_of,
)
from puzzlelib.describe.text import compact, in_order
from puzzlelib.language import N_, tr

_Parts = Mapping[Any, Any]
_ARROWS = {(0, 1): "→", (1, 0): "↓", (0, -1): "←", (-1, 0): "↑"}
# All but the last are single edits, and their text tells the whole of the change.
Kind = Literal["append", "add", "remove", "cell", "slot", "swap", "other"]


class Change(NamedTuple):
    kind: Kind
    text: str


def change(before: Any, after: Any) -> str:
    """How `after` differs from `before`, or "" if it does not.

    >>> change([1], [1, 3]), change([[0, 0]], [[0, "Q"]]), change({"wolves": 3}, {"wolves": 2})
    ('+3', '(0,1)=Q', 'wolves=2')
    """
    return difference(before, after).text


def difference(before: Any, after: Any) -> Change:
    """`change`, with its kind."""
    try:
        return _difference(before, after)
    except RecursionError:  # objects that hold each other
        return Change("other", compact(after))


def _difference(before: Any, after: Any) -> Change:
    old, new = rows_of(before), rows_of(after)
    if old and new and (len(old), len(old[0])) == (len(new), len(new[0])):
        changed = changed_cells(old, new)
        return Change("cell" if len(changed) == 1 else "other", _in_grid(changed, new))
    if before == after:
        return Change("other", "")
    found = _inside(before, after)
    return found if found.text else Change("other", compact(after))


def _inside(before: Any, after: Any) -> Change:
    if (old_parts := fields_of(before)) is not None and (new_parts := fields_of(after)) is not None:
        return _in_fields(old_parts, new_parts)
    if not (_is_collection(before) and _is_collection(after)):
        return Change("other", "")
    if isinstance(after, str) and isinstance(before, str):
        if after.startswith(before):
            return Change("append", f"+{compact(after[len(before) :])}")
        if after and before.endswith(after):
            return Change("remove", f"−{compact(before.removesuffix(after))}")
    if len(before) == len(after) and not isinstance(after, set | frozenset):
        return _in_places(dict(enumerate(before)), dict(enumerate(after)))
    if is_row(after) and len(after) > len(before) and list(after)[: len(before)] == list(before):
        more = list(after)[len(before) :]
        return Change("append" if len(more) <= 2 else "other", f"+{_listed(more)}")
    lost, gained = _lost_and_gained(before, after)
    kind: Kind = "other" if len(lost + gained) != 1 else "remove" if lost else "add"
    return Change(kind, _in_members(lost, gained))


def changed_cells(old: Rows, new: Rows) -> dict[Cell, tuple[Any, Any]]:
    """What each cell that differs held, and what it holds."""
    return {
        (row, col): pair
        for row, rows in enumerate(zip(old, new, strict=False))
        if rows[0] != rows[1]
        for col, pair in enumerate(zip(*rows, strict=False))
        if pair[0] != pair[1]
    }


def _is_collection(value: Any) -> bool:
    return is_row(value) or isinstance(value, set | frozenset | str)


def _listed(items: Iterable[Any]) -> str:
    return ",".join(compact(item) for item in items)


def _lost_and_gained(
    before: Collection[Any], after: Collection[Any]
) -> tuple[list[Any], list[Any]]:
    def missing(these: Collection[Any], those: Collection[Any]) -> list[Any]:
        spare, found = Counter(map(repr, those)), []
        for item in these:
            spare[repr(item)] -= 1
            if spare[repr(item)] < 0:
                found.append(item)
        return in_order(found) if isinstance(these, set | frozenset) else found

    return missing(before, after), missing(after, before)


def _in_members(lost: list[Any], gained: list[Any]) -> str:
    if len(gained) == 1 and lost and all(map(is_cell, lost + gained)):
        source = max(lost, key=lambda cell: dist(cell, gained[0]))  # The nearer was jumped over.
        return f"{compact(source)}→{compact(gained[0])}"
    return " ".join(sign + _listed(items) for sign, items in (("+", gained), ("−", lost)) if items)


def _in_grid(changed: Mapping[Cell, tuple[Any, Any]], rows: Rows) -> str:
    if not changed:
        return ""
    values = [value for pair in changed.values() for value in pair]
    blank = next((blank for blank in BLANKS if blank in values), None)
    filled = [cell for cell, (old, _) in changed.items() if old == blank]
    emptied = [cell for cell, (_, new) in changed.items() if new == blank]
    if len(changed) == 1 or (len(filled) == 1 and not emptied):
        cell = (filled or list(changed))[0]
        return f"{compact(cell)}={compact(changed[cell][1])}"
    kinds = {value for row in rows for value in row}
    if len(filled) == len(emptied) == 1 and len(kinds) > 3:  # a piece with a name of its own
        down, across = (new - old for old, new in zip(emptied[0], filled[0], strict=True))
        if arrow := _ARROWS.get(((down > 0) - (down < 0), (across > 0) - (across < 0))):
            return compact(changed[filled[0]][1]) + arrow
    in_line = any(len({cell[axis] for cell in changed}) == 1 for axis in (0, 1))
    if len(filled) == 1 and emptied and (in_line or len(changed) == 2):
        return _in_members(emptied, filled)
    if len(changed) == 2 and values[:2] == values[:1:-1]:
        return f"{compact(values[0])}↔{compact(values[1])}"
    middle = [fmean(cell[axis] for cell in changed) for axis in (0, 1)]
    centre = compact(min(changed, key=lambda cell: dist(cell, middle)))
    return tr(N_("flip {cell}") if len(set(values)) == 2 else N_("near {cell}"), cell=centre)


def _in_fields(old: _Parts, new: _Parts) -> Change:
    keys = [key for key in new if key not in old or old[key] != new[key]]
    if passed := _passed_on(old, new, keys):
        return Change("other", f"{passed[0]}→{compact(passed[2])}")
    gone = [key for key in old if key not in new]
    if inner := _within(old, new, keys):
        return Change("other", inner)
    kind: Kind = "slot" if len(keys) == 1 and not gone else "other"
    return Change(kind, _settings(new, keys, "{}") or _in_members(gone, []))


def _in_places(old: _Parts, new: _Parts) -> Change:
    keys = [key for key in new if old[key] != new[key]]
    if passed := _passed_on(old, new, keys):
        return Change("other", "{}: {}→{}".format(*passed))
    if inner := _within(old, new, keys):
        return (
            Change("slot", f"[{keys[0]}]{inner}")
            if len(keys) == 1 and inner[0] == "+"
            else Change("other", inner)
        )
    if keys and keys == [key for key in new if is_cell(new[key])]:
        return Change("other", f"→{_listed(new[key] for key in keys)}")
    if len(keys) == 2 and [old[key] for key in keys] == [new[key] for key in keys[::-1]]:
        for source, target in keys, keys[::-1]:
            if new[source] in BLANKS and new[source] != 0:
                return Change("swap", f"{source}→{target}")
        return Change("swap", "↔".join(compact(old[key]) for key in keys))
    is_choice = len(keys) == 1 and not isinstance(new[keys[0]], bool)  # A flag only follows one.
    return Change("slot" if is_choice else "other", _settings(new, keys, "[{}]"))


def _passed_on(old: _Parts, new: _Parts, keys: list[Any]) -> tuple[str, Any, Any] | None:
    """The items that went from one part to another, and those two parts."""
    piles = [key for key in keys if _is_collection(old.get(key)) and _is_collection(new[key])]
    for source, target in permutations(piles, 2) if len(piles) <= 3 else ():
        lost, gained = _lost_and_gained(old[source], new[source])
        if lost and not gained and _lost_and_gained(old[target], new[target]) == ([], lost):
            return _listed(lost), source, target
    return None


def _within(old: _Parts, new: _Parts, keys: list[Any]) -> str:
    """The change inside a part. Plain parts, such as a count or a position, mostly follow it."""
    holders = (key for key in keys if key in old and not (is_atom(new[key]) or is_cell(new[key])))
    return next((_difference(old[key], new[key]).text for key in holders), "")


def _settings(new: _Parts, keys: list[Any], form: str) -> str:
    names_for: dict[str, list[str]] = {}
    for key in keys:
        names_for.setdefault(compact(new[key]), []).append(compact(key))
    return " ".join(f"{form.format(','.join(names))}={value}" for value, names in names_for.items())
