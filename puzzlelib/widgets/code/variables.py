"""The panel of a watched function's variables."""

from contextlib import suppress
from typing import Any

from puzzlelib.describe.changes import change
from puzzlelib.describe.nodes import is_node
from puzzlelib.describe.text import brief, columns, shorten, wrapped
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import LETTER, TEXT, TITLE, Box, panel, rect, text
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import UNSET, Values
from puzzlelib.watching.survey import as_grid
from puzzlelib.widgets.code.source import LINE


def written(value: Any) -> str:
    return brief(value, shallow=True)


def _earlier(reading: Reading, place: int, before: int) -> Values:
    """The variables as the step before showed them; this call's own, as it last had them."""
    record = reading.record
    node, scope = record.nodes[place], record.call(place).scope
    values = record.visible(before)
    if record.nodes[before] > node:
        while record.nodes[before] > node:
            before = record.call(before).first - 1
        own = {
            name: x
            for name, x in record.variables(before).items()
            if name not in scope.shared and "." not in name
        }
        values = {
            name: x
            for name, x in values.items()
            if name not in scope.locals or name in scope.shared
        } | own
    return values


def _differs(old: Any, new: Any) -> bool:
    if written(old) != written(new):
        return True
    with suppress(Exception):
        return isinstance(new, list | set | dict) and bool(as_grid(new)) and bool(old != new)
    return False


def variables_panel(reading: Reading, place: int, before: int, box: Box) -> str:
    """What has changed since the moment `before` comes first, and is picked out."""
    record = reading.record
    now = record.rebuilt(record.variables(place), place)
    old = record.rebuilt(_earlier(reading, place, before), before)
    for holder in record.call(place).scope.holders:
        opened = any(name.startswith(f"{holder}.") for name in now)
        if (opened or holder == "self") and not is_node(now.get(holder)):
            now.pop(holder, None)
    letters, most = int((box.width - 14) / (TEXT * LETTER)), int((box.height - TITLE - 5) / LINE)
    entries = []
    for name, value in now.items():
        changed, words = _differs(old.get(name, UNSET), value), written(value)
        rows = as_grid(value) if columns(words) + len(name) + 3 > letters else None
        if rows and name not in reading.outcomes.collectors and reading.survey.keeps_shape(name):
            words = f"{len(rows)}×{len(rows[0])} grid"
            if changed and (earlier := as_grid(old.get(name))):
                words += f", {change(earlier, rows)}"
        entries.append((changed, f"{name} = {words}"))
    entries.sort(key=lambda entry: (not entry[0], columns(entry[1]) > letters))
    lines = _set_out(entries, letters, most)
    left_out = len(entries) - sum(map(len, lines[:most])) if len(lines) > most else 0
    parts = [panel(box, "Variables", f"{left_out} more" if left_out else "")]
    for row, line in enumerate(lines[:most]):
        x, y = box.x + 7, box.y + TITLE + 3 + row * LINE
        for changed, words in line:
            width = columns(words) * TEXT * LETTER
            if changed:
                parts.append(rect(Box(x - 3, y, width + 6, LINE), palette.PALE_YELLOW, radius=3))
            parts.append(text(x, y + 13, words, TEXT, mono=True, bold=changed))
            x += width + 3 * TEXT * LETTER
    return "".join(parts)


def _set_out(
    entries: list[tuple[bool, str]], letters: int, most: int
) -> list[list[tuple[bool, str]]]:
    """Short entries share a line if lines are scarce, and long ones share the lines to spare."""
    long = sum(columns(words) > letters for _, words in entries)
    lines: list[list[tuple[bool, str]]] = []
    for changed, words in entries:
        open_lines = lines if len(entries) + long > most else []
        fitting = (
            each
            for each in open_lines
            if sum(columns(w) + 3 for _, w in each) + columns(words) <= letters
        )
        if line := next(fitting, None):
            line.append((changed, words))
        else:
            lines.append([(changed, words)])
    spare, result = max(most - len(lines), 0), []
    for line in lines:
        changed, words = line[0]
        if columns(words) <= letters:
            result.append(line)
            continue
        share = min(1 + -(-spare // long), 5)
        rows = _broken(words, letters, share)
        spare, long = spare - len(rows) + 1, long - 1
        result += [[(changed, row)] for row in rows]
    return result


def _broken(words: str, letters: int, most: int) -> list[str]:
    """In at most `most` rows, with the middle left out if need be."""
    if most > 1:
        for room in range(letters * most, letters, -4):
            rows = wrapped(shorten(words, room), letters - 1, most + 1)
            if len(rows) <= most:
                return [rows[0], *(f" {row}" for row in rows[1:])]
    return [shorten(words, letters)]
