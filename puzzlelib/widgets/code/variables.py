"""The panel of a watched function's variables. Each keeps its place from step to step."""

import re
from typing import Any, NamedTuple

from puzzlelib.describe.nodes import is_node
from puzzlelib.describe.text import brief, columns, count, shorten, wrapped
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import LETTER, SMALL, TITLE, Box, panel, rect, text
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.widgets.code.source import LINE

_MOST_LINES = 3  # for one variable


class Slot(NamedTuple):
    row: int
    start: int  # in letters
    letters: int
    lines: int


class VariablesPanel:
    def __init__(self, view: CallTrace, box: Box, drawn: str | None) -> None:
        """`drawn` is the variable whose rows another panel shows."""
        self.view, self.record, self.box, self.drawn = view, view.record, box, drawn
        self._letters = int((box.width - 12) / (SMALL * LETTER))
        self._rows = int((box.height - TITLE - 4) / LINE)
        self._slots: dict[Scope, tuple[dict[str, Slot], int]] = {}

    def _widths(self, scope: Scope) -> dict[str, int]:
        """The room that each variable takes at a sample of moments. Those that change are first."""
        record, seen = self.record, dict[str, set[str]]()
        places = list(range(0, len(record), len(record) // 24 + 1))
        for node in self.view.calls.sample[:40:4]:
            call = self.view.calls.call(node)
            places += [call.first, min(call.last or call.first, len(record) - 1)]
        places = [at for at in places if record.call(at).scope is scope]
        for place in places or [
            next(at for at in range(len(record)) if record.call(at).scope is scope)
        ]:
            for name, thing in record.variables(place).items():
                if name not in scope.holders or is_node(record.then(thing, place)):
                    seen.setdefault(name, set()).add(self._written(name, thing, place, 200))
        order = [*scope.parameters, *scope.assigned, *scope.names, *seen]
        names = sorted({*seen, *scope.assigned}, key=order.index)
        names.sort(key=lambda name: len(seen.get(name, "??")) == 1 and len(names) > self._rows)
        return {
            name: columns(name) + 3 + max(map(columns, seen.get(name, ["000"]))) for name in names
        }

    def _lay_out(self, scope: Scope) -> tuple[dict[str, Slot], int]:
        """Short variables go two to a row if rows are scarce. Long ones share the rows to spare."""
        widths, half = self._widths(scope), self._letters // 2
        long = [name for name in widths if widths[name] > self._letters]
        pairs = len(widths) + len(long) > self._rows
        short = [name for name in widths if pairs and widths[name] < half]
        spare = self._rows - (len(widths) - len(short) // 2)
        slots, row = dict[str, Slot](), 0
        for name in widths:
            if name in short and short.index(name) % 2:
                slots[name] = Slot(slots[short[short.index(name) - 1]].row, half + 1, half - 1, 1)
                continue
            wanted = min(-(-widths[name] // self._letters), _MOST_LINES)
            more = max(min(wanted - 1, -(-spare // len(long))), 0) if name in long else 0
            slots[name] = Slot(row, 0, half if name in short else self._letters, 1 + more)
            row, spare = row + 1 + more, spare - more
        shown = {name: slot for name, slot in slots.items() if slot.row < self._rows}
        return shown, len(slots) - len(shown)

    def _written(self, name: str, thing: Any, place: int, most: int) -> str:
        if name == self.drawn:
            rows = self.record.heap.shallow(thing, place)
            if isinstance(rows, list | tuple):
                return f"({count(len(rows), 'row')})"
        return brief(self.record.then(thing, place), most, shallow=True)

    def draw(self, place: int, before: int) -> str:
        """What differs from the moment `before` is picked out."""
        record, box, scope = self.record, self.box, self.record.call(place).scope
        if scope not in self._slots:
            self._slots[scope] = self._lay_out(scope)
        (slots, left_out), now = self._slots[scope], record.variables(place)
        own = place
        while own > max(before, record.call(place).first):
            own = record.earlier[own]  # This call's own variables, as it last had them.
        old = record.variables(own if own <= before else before)
        parts = [panel(box, "Variables", f"{left_out} more" if left_out else "")]
        for name, slot in slots.items():
            x, y = box.x + 7 + slot.start * SMALL * LETTER, box.y + TITLE + 3 + slot.row * LINE
            if name not in now:
                parts.append(
                    text(x, y + 13, shorten(name, slot.letters), SMALL, palette.GREY, mono=True)
                )
                continue
            room = max(slot.lines * slot.letters - columns(name) - 3 - 8 * (slot.lines - 1), 3)
            value = self._written(name, now[name], place, room)
            was = self._written(name, old.get(name, UNSET), before, 999)
            changed = was != self._written(name, now[name], place, 999)
            words = f"{name} = {value}"
            lines = _wrapped(words, slot) if slot.lines > 1 else [shorten(words, slot.letters)]
            for number, line in enumerate(lines):
                if changed:
                    width = columns(line) * SMALL * LETTER + 6
                    parts.append(
                        rect(
                            Box(x - 3, y + number * LINE, width, LINE),
                            palette.PALE_YELLOW,
                            radius=3,
                        )
                    )
                parts.append(text(x, y + 13 + number * LINE, line, SMALL, mono=True, bold=changed))
        return "".join(parts)


def _wrapped(words: str, slot: Slot) -> list[str]:
    """Lines are broken between items, and not inside a short one."""
    glued = re.sub(r"[(\[][^()\[\]]{,14}[)\]]|: ", lambda item: item[0].replace(" ", "\xa0"), words)
    return wrapped(glued, slot.letters, slot.lines)
