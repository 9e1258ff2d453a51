"""The search tree as it has grown by a given step."""

from collections.abc import Callable

from puzzlelib.support.words import columns
from puzzlelib.trace.timeline import Timeline
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.palette import Look
from puzzlelib.view.drawing.svg import LETTER, Box, circle, panel, rect, stroke, text
from puzzlelib.view.trees.folding import page_nodes, page_of
from puzzlelib.view.trees.layout import Node, squeezed, tidy, widest_level
from puzzlelib.view.trees.looks import caption, look_at

Restyle = Callable[[Node, Look], Look]
_SMALLEST_TEXT, _LARGEST_TEXT = 9.0, 12.0


class TreePanel:
    """Lays out a page of steps at a time, so that nodes stay put while the tree grows."""

    def __init__(self, line: Timeline, box: Box, title: str) -> None:
        self.line, self.box, self.title = line, box, title
        self._page = range(0)

    def draw(
        self,
        step: int,
        secret_future: bool = False,
        restyle: Restyle = lambda node, look: look,
        ring: int | None = None,
    ) -> str:
        """`ring` is the node to point out, if not the one that the step is about."""
        line = self.line
        if secret_future:  # Even the empty room for later nodes would give them away.
            self._lay_out(range(page_of(line, step).start, step + 1))
        elif step not in self._page:
            self._lay_out(page_of(line, step))
        edges, shapes, used = [], [], []
        for node, (x, y), words in zip(self._nodes, self._points, self._captions, strict=True):
            if node.step > step:
                continue
            look = restyle(node, look_at(line, node, step))
            used.append(look)
            if node.parent >= 0:
                from_x, from_y = self._points[node.parent]
                gap = self._size * 0.75
                course = f"M{from_x:.4g} {from_y + gap:.4g}L{x:.4g} {y - gap:.4g}"
                live = not node.is_fold and line.end(node.step) > step
                dashes = "3 2" if look.dashed else None
                colour, width = (palette.BLUE, 3) if live else (palette.GREY, 1)
                edges.append(stroke(course, colour, width, stroke_dasharray=dashes))
            ringed = (
                node.step == (line.subject(step) if ring is None else ring) and not node.is_fold
            )
            shapes.append(self._node(x, y, words, look, ringed, node.is_fold))
        title = self.title
        if self._page.start or (self._page.stop < len(line) and not secret_future):
            title += f": a part, from depth {line.depth(self._nodes[0].step):,}"
        return panel(self.box, title) + "".join(edges + shapes) + self._legend(used)

    def _lay_out(self, page: range) -> None:
        self._page, self._nodes = page, page_nodes(self.line, page)
        room = self.box.inset(6, 34, 50 if self.box.width < 400 else 35)
        if any(node.is_fold for node in self._nodes):  # Leave room for a fold's count on the left.
            room = room._replace(x=room.x + 40, width=room.width - 40)
        self._captions = [caption(self.line, node) for node in self._nodes]
        letters = max(map(columns, self._captions)) + 2.6
        fitting = room.width / (letters * (_SMALLEST_TEXT + 0.5) * LETTER + 2)
        labelled = widest_level(self._nodes) <= fitting
        places = squeezed(self._nodes, fitting) if labelled else tidy(self._nodes)
        across = min(room.width / (max(places) + 1), letters * _LARGEST_TEXT * LETTER + 14)
        down = min(room.height / max(max(node.level for node in self._nodes), 1), 46)
        self._size = min(_LARGEST_TEXT, (across - 2) / (letters * LETTER), down / 2.1)
        if self._size < _SMALLEST_TEXT:  # Dots, since no label would be legible.
            self._size = 0
        self._radius = max(min(across * 0.42, down * 0.36, 7), 2.5)
        left = room.x + (room.width - max(places) * across) / 2
        self._points = [
            (left + place * across, room.y + 2 + node.level * down)
            for node, place in zip(self._nodes, places, strict=True)
        ]

    def _node(self, x: float, y: float, words: str, look: Look, ringed: bool, fold: bool) -> str:
        if not self._size and not fold:
            ring = circle(x, y, self._radius + 3, "none", palette.ORANGE, stroke_width=2.5)
            return _dot(x, y, self._radius, look) + ring * ringed
        size = self._size or _SMALLEST_TEXT
        words += look.sign
        width = (columns(words) + 1.2) * size * LETTER
        if not self._size:  # Among dots, a fold's count reaches out to the left.
            x -= width / 2 - self._radius
        box = Box(x - width / 2, y - size * 0.75, width, size * 1.5)
        ring = rect(box.inset(-2.5, -2.5, -2.5), "none", palette.ORANGE, 5, stroke_width=2.5)
        return (
            rect(box, look.fill, look.edge, 3, stroke_dasharray="3 2" if look.dashed else None)
            + text(x, y + size * 0.27, words, size, look.ink, "middle", mono=True)
            + ring * ringed
        )

    def _legend(self, used: list[Look]) -> str:
        left, bottom = self.box.x + 14, self.box.y + self.box.height
        x, y = left, bottom - (24 if self.box.width < 400 else 11)
        parts: list[str] = []
        for look in palette.in_legend_order(used):
            width = 22 + len(look.legend) * 5.6
            if x + width > self.box.x + self.box.width + 12:
                x, y = left, y + (14 if self.box.width < 400 else -14)
            parts += _dot(x, y, 5.5, look), text(x + 9, y + 3.5, look.legend, 10, palette.MUTED)
            x += width
        return "".join(parts)


def _dot(x: float, y: float, radius: float, look: Look) -> str:
    dot = circle(
        x, y, radius, look.fill, look.edge, stroke_dasharray="2 2" if look.dashed else None
    )
    if not look.sign:
        return dot
    return dot + text(x, y + radius * 0.55, look.sign, radius * 1.55, look.ink, "middle")
