"""The panel that draws a watched function's data: a board or a world, and rows of cells."""

import re
from contextlib import suppress
from typing import Any

from puzzlelib.describe.shapes import is_atom, is_cell, is_row
from puzzlelib.describe.text import compact, label, shorten
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.shapes.cells import CHANGED, draw_row
from puzzlelib.pictures.svg import (
    SMALL,
    TEXT,
    TITLE,
    Box,
    mono_width,
    moved,
    panel,
    paragraph,
    placed,
    text,
)
from puzzlelib.watching.heap import Snapshot, Tail
from puzzlelib.watching.reading import Reading
from puzzlelib.widgets.code.variables import written
from puzzlelib.widgets.code.worlds import view_of

_ROW, _LEAST_BESIDE, _YIELDED, _PRINTED = 34, 170, "yielded", "printed"


class DataPanel:
    def __init__(self, reading: Reading, width: float) -> None:
        self.reading, self.record, self.survey = reading, reading.record, reading.survey
        self._board = board_for(reading.puzzle) if reading.puzzle and not reading.show else None
        self._world = None if self._board else view_of(reading)
        self._rows = [] if self._board else self._choose_rows()
        self._other = reading.show if reading.show and not self._world and not self._rows else None
        world = self._world
        self._beside = bool(world and self._rows and 0 < world.width <= width - _LEAST_BESIDE)
        self._answers = [*reading.outcomes.collectors, _YIELDED, _PRINTED]
        rows = sum(self._lines(name) for name in self._rows) * _ROW
        main = world.height if world else 170 if self._other else self._board_height(width)
        wanted = max(main, len(self._rows) * (_ROW + 18)) if self._beside else main + rows
        self.is_picture = bool(world or self._other or self._board)
        self.can_grow = bool(world or self._other)
        self.height = wanted and wanted + TITLE + 10  # 0 if there is nothing to draw

    def _board_height(self, width: float) -> float:
        if self._board is None:
            return 0
        with suppress(Exception):
            drawn = self._board.draw(
                Scene([self._board.puzzle.start]), Box(0, 0, width - 12, 200).room
            )
            if drawn.width > 1.5 * drawn.height and not drawn.note and not self._board.key:
                return 120  # A single row, such as the frogs', can be drawn smaller.
            return min(drawn.height + (40 if drawn.note else 6), 200)
        return 100

    def _lines(self, name: str) -> int:
        return 2 if name in self._answers and not self._world else 1

    def _choose_rows(self) -> list[str]:
        """What the choices are made from, those made so far, and the answers."""
        reading, survey, world = self.reading, self.survey, self._world
        if reading.show and not world:
            value = next(iter(survey.values(reading.show)), None)
            return [reading.show] if _is_listable(value) and not isinstance(value, dict) else []
        answers = reading.outcomes.collectors[:1] or ([_YIELDED] if reading.outcomes.yields else [])
        if not answers and any(
            reading.story.nodes[at - 1] for at in self.record.printing if at <= len(self.record)
        ):
            answers = [] if world and world.width else [_PRINTED]
        loop, naming = reading.story.loop, reading.naming(survey.scope)
        first = [*([loop.stack] if loop else []), *(() if naming.is_argument else naming.variables)]
        names = [
            name
            for name in dict.fromkeys([*first, *survey.own, *survey.names])
            if name not in answers and not (world and world.has_drawn(name))
            if survey.values(name) and all(map(_is_listable, survey.values(name)))
        ]
        changing = [name for name in names if name in first or self._is_worked_on(name)]
        fixed = [name for name in names if name not in changing and self._is_input(name)]
        most = (3 if world.width else 2) - len(answers) if world else 3
        chosen = [*changing[:1], *fixed[:1], *changing[1:], *fixed[1 : 1 if world else 2]][:most]
        return sorted(chosen, key=lambda name: name not in fixed) + answers

    def _is_input(self, name: str) -> bool:
        first = self.survey.values(name)[0]
        flat = (
            all(map(is_atom, first)) and 1 < len(first) <= 24 and not isinstance(first, dict | set)
        )
        steps = (
            self._world and self._world.width and (name.isupper() or -1 in list(first))
        )  # directions
        return flat and not steps and name in self.survey.indexed and not self.survey.varies(name)

    def _is_worked_on(self, name: str) -> bool:
        """Beside a grid, the sets and flags that only speed up its tests are left out."""
        values = self.survey.values(name)
        lasting = len(values) > len(self.survey.samples) * 0.8
        if not lasting or isinstance(values[0], str | tuple) or not self.survey.varies(name):
            return False
        last = values[-1]
        aids = isinstance(last, set) or any(
            isinstance(each, bool | set | list)
            for each in (last.values() if isinstance(last, dict) else last)
        )
        if self._world and self.survey.keeps_shape(name):  # a second table has no room
            return False
        return not (aids and self._world and self._world.width)

    def draw(self, place: int, before: int, box: Box) -> str:
        inner = box.inset(6, TITLE + 5, 5)
        if self._board:
            return self._draw_board(place, box, inner)
        world = self._world
        parts = [
            panel(
                box,
                shorten(world.title if world else self._other or "Data", 20),
                shorten(world.key, 36) if world else "",
            )
        ]
        main = rest = inner
        if world and self._beside:
            width = min(
                max(world.width, world.width * inner.height / world.height),
                inner.width - _LEAST_BESIDE + 12,
            )
            main, rest = (
                inner._replace(width=width),
                Box(inner.x + width + 8, inner.y, inner.width - width - 8, inner.height),
            )
        elif world:
            main = inner.inset(0, 0, len(self._rows) * _ROW)
            rest = inner.inset(0, main.height + 3, -3)
        if world or self._other:
            name = world.title if world else self._other
            drawn = (
                world.draw(place, before, main.room)
                if world
                else draw_value(
                    self._value(name or "", place), main.room, self._value(name or "", before)
                )
            )
            missing = paragraph(
                main, f"{name} has nothing to draw at this step.", TEXT, palette.MUTED
            )
            parts.append(placed(drawn, main) if drawn else missing)
        shares = [
            3 if self._beside and name in self._answers else self._lines(name)
            for name in self._rows
        ]
        least = _ROW + 18 if self._beside else _ROW
        spare = (rest.height - least * len(shares)) / max(
            sum(shares) - len(shares) or len(shares), 1
        )
        y = rest.y
        for name, share in zip(self._rows, shares, strict=True):
            height = least + spare * (share - 1 if max(shares) > 1 else 1)
            parts.append(self._draw_row(name, place, before, rest._replace(y=y, height=height)))
            y += height
        return "".join(parts)

    def _value(self, name: str, place: int) -> Any:
        record = self.record
        if name == _YIELDED:
            places = [at for at in self.reading.outcomes.results if at <= place]
            tail = Tail(Snapshot(record.heap, at)(record.notes[at]) for at in places[-30:])
            tail.missing = len(places) - len(tail)
            return tail
        if name == _PRINTED:
            said = (words.strip() for at, words in record.printing.items() if at <= place)
            return [shorten(words, 24) for words in said if words]
        return Snapshot(record.heap, place)(record.visible(place).get(name))

    def _draw_row(self, name: str, place: int, before: int, box: Box) -> str:
        value, earlier = self._value(name, place), self._value(name, before)
        items, old = _items(value), _items(earlier)
        missing, missed = (getattr(each, "missing", 0) for each in (value, earlier))
        if name in self._answers and any(len(item) > 24 for item in items):
            items, old = (
                [f"#{at + 1}" for at in range(first, first + len(each))]
                for first, each in ((missing, items), (missed, old))
            )
        if isinstance(value, set | frozenset | dict):
            fills = {at: CHANGED for at, item in enumerate(items) if item not in old}
        else:
            was = dict(enumerate(old, missed))
            fills = {
                at: CHANGED
                for at, item in enumerate(items)
                if was.get(at + missing, item if at + missing < missed else None) != item
            }
        fills |= self._pointed_at(name, place, len(items))
        title = shorten(name, 18 if self._beside else 12)
        if self._beside:
            words, cells = (
                text(box.x, box.y + 13, title, TEXT, palette.MUTED, mono=True),
                box.inset(0, 18, 2),
            )
        else:
            left = max(mono_width(shorten(each, 12)) for each in self._rows) + 12
            words = text(box.x + left - 10, box.y + 20, title, TEXT, palette.MUTED, "end", True)
            cells = Box(box.x + left, box.y, box.width - left, box.height)
        if not _is_listable(value):
            return words + text(
                cells.x, cells.y + 20, "" if value is None else compact(value), TEXT, palette.MUTED
            )
        room = cells.room._replace(
            height=min(cells.height, 38)
            if name not in self._answers and not self._beside
            else cells.height
        )
        drawn = draw_row(
            items,
            room,
            fills,
            largest=TEXT if name in self._answers or self._beside else 16,
            noted=False,
        )
        if drawn.note or missing:  # Only the last items fit.
            total = f"{len(items) + missing:,} in all"
            if self._beside:
                words += text(box.x + box.width, box.y + 13, total, SMALL, palette.MUTED, "end")
            else:
                drawn = draw_row(
                    items, room._replace(width=room.width - 16), fills, largest=TEXT, noted=False
                )
                words += text(cells.x, cells.y + 18, "…", TEXT, palette.MUTED)
                if box.height > 50 and mono_width(total, SMALL) < cells.x - box.x + 8:
                    words += text(cells.x - 10, box.y + 38, total, SMALL, palette.MUTED, "end")
                cells = cells._replace(x=cells.x + 16)
        return words + moved(drawn.body, cells.x, cells.y)

    def _pointed_at(self, name: str, place: int, length: int) -> dict[int, str]:
        """In a sequence that never changes, the item that the code's index is on."""
        if name in self._answers or self.survey.varies(name):
            return {}
        values = self.record.variables(place)
        held = (
            values[index] + offset
            for index, offset in self.survey.indexed.get(name, ())
            if type(values.get(index)) is int
        )
        return next(({at: palette.PALE_BLUE} for at in held if 0 <= at < length), {})

    def _draw_board(self, place: int, box: Box, inner: Box) -> str:
        board, states = self._board, self.reading.states
        assert board is not None and states is not None
        if states.reader is None:
            said = (
                "The board cannot follow this code: no variable goes from the start, "
                f"{label(board.puzzle.start)}, to one of its children."
            )
            return panel(box, "Board") + paragraph(inner, said, TEXT, palette.MUTED)
        path = states.path(place) or [board.puzzle.start]
        name, marks = self._marks(place) if board.key else ("", set())
        frame = panel(box, "Board", name and f"dots: {shorten(name, 20)}")
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            return frame + placed(
                board.draw(Scene(path, marked=marks.__contains__), inner.room), inner
            )
        return frame + paragraph(
            inner, f"{label(path[-1])} is not a state of this puzzle.", TEXT, palette.RED
        )

    def _marks(self, place: int) -> tuple[str, Any]:
        """The variable that looks like the search's marks: a set of (row, col) pairs."""
        for name, thing in self.record.visible(place).items():
            if isinstance(thing, set | frozenset):
                value = Snapshot(self.record.heap, place)(thing)
                if isinstance(value, set | frozenset) and value and all(map(is_cell, value)):
                    return name, value
        return "", set()


def _is_listable(value: Any) -> bool:
    return isinstance(value, str | set | frozenset | dict) or is_row(value)


def _items(value: Any) -> list[str]:
    def word(item: Any) -> str:
        if isinstance(item, bool):
            return "✓" if item else "·"
        words = re.sub(r"<\w+>", "…", written(item))
        is_node = (
            words.startswith(f"{type(item).__name__}(") and "=" not in words and words[-2] != "("
        )
        return (
            words.partition("(")[2][:-1]
            if is_node
            else item
            if type(item) is str and item
            else words.replace(", ", ",").replace("'", "")
        )

    if isinstance(value, dict):
        return [f"{word(key)}:{word(item)}" for key, item in list(value.items())[-100:]]
    if isinstance(value, set | frozenset):
        return sorted(map(word, value), key=lambda words: (len(words), words))
    return [word(item) for item in value] if _is_listable(value) else []
