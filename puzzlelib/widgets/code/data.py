"""The panel of a watched function's data: a puzzle's board, a grid, a graph, a tree, or lists."""

from contextlib import suppress
from typing import Any

from puzzlelib.describe.shapes import is_row
from puzzlelib.describe.text import columns, compact, in_order, label, shorten
from puzzlelib.language import N_, tr
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.shapes.cells import CHANGED, draw_row
from puzzlelib.pictures.svg import TEXT, TITLE, Box
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.heap import Tail
from puzzlelib.watching.record import UNSET
from puzzlelib.widgets.code.overlays import overlay_for

_ROW, _FRAME, _YIELDED = 32, TITLE + 10, N_("(yielded)")


class DataPanel:
    """`height` is what it needs, which is 0 if there is nothing to draw."""

    def __init__(self, view: CallTrace) -> None:
        self.view, self.record, self.calls = view, view.record, view.calls
        self.board = board_for(view.puzzle) if view.puzzle and not view.show else None
        space = None if self.board else view.spaces.best(view.show) if view.show else view.space
        self.overlay = overlay_for(view, space) if space else None
        self.grid = space.name if space and space.kind in ("grid", "matrix") else None
        self.rows = [] if self.board or self.overlay or view.show else self._choose_rows()
        self.height: float = _FRAME + len(self.rows) * _ROW if self.rows else 0
        if self.overlay:
            self.height = _FRAME + self.overlay.height
        elif self.board or view.show:
            self.height = _FRAME + self._board_height()

    def _board_height(self) -> float:
        if self.board:
            with suppress(Exception):  # The step that cannot be drawn will say so itself.
                drawn = self.board.draw(Scene([self.board.puzzle.start]), Box(0, 0, 454, 200).room)
                is_strip = drawn.width > 1.5 * drawn.height and not self.board.key
                return 120 if is_strip else min(drawn.height + (40 if drawn.note else 6), 200)
        return 150

    def _choose_rows(self) -> list[str]:
        """The list that names the calls, or the loop's; and what has been found."""
        view, calls = self.view, self.calls
        naming, results = view.naming(calls.scope), view.results
        last = (calls.runners(calls.scope) or [0])[-1]
        named = [x for x in naming.variables if naming.edit or is_row(calls.value(last, x))]
        if len(calls.sample) == 1:  # With no tree, the lists that the code works on tell the story.
            histories = self.record.heap.histories
            named = [name for name, x in calls.shared.items() if any(histories[id(x)].changes())]
        memos = [name for name in calls.shared if name in results.memos]
        found = [_YIELDED] if results.yielded else [*(results.collector or ())][:1]
        return list(dict.fromkeys([*named[:2], *memos[:1], *map(str, found)]))

    def draw(self, place: int, before: int, box: Box) -> str:
        inner, show, key = box.inset(6, TITLE + 5, 5), self.view.show, ""
        if self.board:
            return self._draw_board(place, box, inner)
        if self.overlay:
            title, (drawn, key) = self.overlay.title, self.overlay.draw(place, before, inner.room)
        elif show:
            now, old = (self._value(show, at) for at in (place, before))
            title, drawn = show, draw_value(now, inner.room, old)
        else:
            rows = (self._draw_row(at, place, before, inner) for at in range(len(self.rows)))
            return svg.panel(box, tr("Data")) + "".join(rows)
        title = shorten(title, 24)
        frame = svg.panel(box, title, shorten(key, 56 - columns(title) * 9 // 8))
        if drawn:
            return frame + svg.placed(drawn, inner)
        nothing = tr("There is nothing to draw at this step.")
        return frame + svg.paragraph(inner, nothing, TEXT, palette.MUTED)

    def _value(self, name: str, place: int) -> Any:
        record, results = self.record, self.view.results
        if name == _YIELDED:
            so_far = [each for each in results.yielded if each.place <= place]
            return Tail(len(so_far), [record.then(item, at) for at, _, item in so_far[-20:]])
        return record.then(self._held(name, place), place)

    def _held(self, name: str, place: int) -> Any:
        thing, found = self.calls.held(name, place), self.view.results.collector
        is_outside = thing is UNSET and name not in self.record.call(place).scope.names
        return found[1].thing if is_outside and found and name == found[0] else thing

    def _draw_row(self, row: int, place: int, before: int, box: Box) -> str:
        name, box = self.rows[row], box._replace(y=box.y + _ROW * row, height=_ROW)
        value, earlier = self._value(name, place), self._value(name, before)
        items, old = _items(value) or [], _items(earlier) or []
        names = [shorten(tr(x) if x == _YIELDED else x, 12) for x in self.rows]
        left = max(map(svg.mono_width, names)) + 10
        title = svg.text(box.x + left - 8, box.y + 19, names[row], TEXT, palette.MUTED, "end", True)
        if _items(value) is None:
            return title
        if is_row(value):
            fills = {at: CHANGED for at, item in enumerate(items) if old[at : at + 1] != [item]}
        else:
            fills = {at: CHANGED for at, item in enumerate(items) if item not in old}
        is_other = self._held(name, place) is not self._held(name, before)
        if is_other and self.calls.nodes[place] != self.calls.nodes[before]:
            fills = {}  # The step before showed another call's value.
        room = box.room._replace(width=box.width - left - 16, height=_ROW - 1)
        drawn = draw_row(items, room, fills, largest=TEXT, noted=False)
        if drawn.note or len(items) < len(value):  # Only the last items fit.
            title += svg.text(box.x + left, box.y + 18, "…", TEXT, palette.MUTED)
            left += 16
        return title + svg.moved(drawn.body, box.x + left, box.y + 1)

    def _draw_board(self, place: int, box: Box, inner: Box) -> str:
        board, states = self.board, self.view.states
        assert board is not None
        if states is None:
            said = tr(
                "The board cannot follow this code: no variable goes from the start, {start}, "
                "to one of its children.",
                start=label(board.puzzle.start),
            )
            return svg.panel(box, tr("Board")) + svg.paragraph(inner, said, TEXT, palette.MUTED)
        path = states.path(place) or [board.puzzle.start]
        name = states.marks if board.key else None
        marks = self._value(name, place) if name else ()
        marks = marks if isinstance(marks, set | frozenset) else ()
        scene = Scene(path, marked=marks.__contains__)
        key = tr("dots: in {name}", name=shorten(name, 20)) if name else ""
        frame = svg.panel(box, tr("Board"), key)
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            return frame + svg.placed(board.draw(scene, inner.room), inner)
        said = tr("{state} is not a state of this puzzle.", state=label(path[-1]))
        return frame + svg.paragraph(inner, said, TEXT, palette.RED)


def _items(value: Any) -> list[str] | None:
    """The text of each cell, if a value can be drawn as a row."""
    if isinstance(value, dict):
        return [compact({key: item}, 26)[1:-1] for key, item in list(value.items())[-40:]]
    if isinstance(value, set | frozenset):
        return [compact(item, 24) for item in in_order(value)]
    if is_row(value) or isinstance(value, Tail | str):
        return [compact(item, 24) for item in value]
    return None
