"""The panel of a watched function's variables. Each keeps its place from step to step."""

import re
from typing import Any, NamedTuple

from puzzlelib.describe.nodes import is_node
from puzzlelib.describe.text import brief, columns, shorten, wrapped
from puzzlelib.language import tr, trn
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import LETTER, SMALL, TITLE, Box, panel, rect, text
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.widgets.code.source import LINE


class Slot(NamedTuple):
    row: int
    start: int  # in letters
    letters: int
    lines: int = 1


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
        first = next(at for at in range(len(record)) if record.call(at).scope is scope)
        for place in [at for at in places if record.call(at).scope is scope] or [first]:
            for name, thing in record.variables(place).items():
                if name not in scope.holders or is_node(record.then(thing, place)):
                    seen.setdefault(name, set()).add(self._written(name, thing, place, 200))
        order = [*scope.parameters, *scope.assigned, *scope.names, *seen]
        names = sorted({*seen, *scope.assigned}, key=order.index)
        names.sort(key=lambda name: len(seen.get(name, "??")) == 1 and len(names) > self._rows)
        return {x: columns(x) + 3 + max(map(columns, seen.get(x, ["000"]))) for x in names}

    def _lay_out(self, scope: Scope) -> tuple[dict[str, Slot], int]:
        """Short variables go two to a row if rows are scarce. Long ones take the rows to spare."""
        widths, half = self._widths(scope), self._letters // 2
        short = [name for name in widths if len(widths) > self._rows and widths[name] < half]
        slots, row, spare = dict[str, Slot](), 0, max(self._rows - len(widths) + len(short) // 2, 0)
        for name in widths:
            if name in short[1::2]:
                slots[name] = Slot(slots[short[short.index(name) - 1]].row, half + 1, half - 1)
            else:
                more = min(widths[name] // (self._letters + 1), 2, spare)
                slots[name] = Slot(row, 0, half if name in short else self._letters, 1 + more)
                row, spare = row + 1 + more, spare - more
        shown = {name: slot for name, slot in slots.items() if slot.row < self._rows}
        return shown, len(slots) - len(shown)

    def _written(self, name: str, thing: Any, place: int, most: int) -> str:
        if name == self.drawn:
            rows = self.record.heap.shallow(thing, place)
            if isinstance(rows, list | tuple):
                return trn("({n} row)", "({n:,} rows)", len(rows))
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
        parts = [panel(box, tr("Variables"), tr("{more} more", more=left_out) if left_out else "")]
        for name, slot in slots.items():
            x, y = box.x + 7 + slot.start * SMALL * LETTER, box.y + TITLE + 3 + slot.row * LINE
            if name not in now:
                faded = shorten(name, slot.letters)
                parts.append(text(x, y + 13, faded, SMALL, palette.GREY, mono=True))
                continue
            room = max(slot.lines * (slot.letters - 8) + 5 - columns(name), 3)
            words = f"{name} = {self._written(name, now[name], place, room)}"
            if slot.lines > 1:  # A line is not broken inside a short item.
                words = re.sub(r"\([^()]{,14}\)|: ", lambda x: x[0].replace(" ", "\xa0"), words)
            was = self._written(name, old.get(name, UNSET), before, 999)
            changed = was != self._written(name, now[name], place, 999)
            for number, line in enumerate(wrapped(words, slot.letters, slot.lines)):
                around = Box(x - 3, y + number * LINE, columns(line) * SMALL * LETTER + 6, LINE)
                parts.append(rect(around, palette.PALE_YELLOW, radius=3) if changed else "")
                parts.append(text(x, around.y + 13, line, SMALL, mono=True, bold=changed))
        return "".join(parts)
