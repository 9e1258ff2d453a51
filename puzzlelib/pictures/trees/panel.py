"""The search tree as it has grown by a given step."""

from collections.abc import Callable

from puzzlelib.describe.text import columns, label
from puzzlelib.language import tr, trn
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.svg import SANS_LETTER, SMALL, TEXT, TITLE, Box
from puzzlelib.pictures.trees.layout import Node, span, squeezed
from puzzlelib.pictures.trees.paging import DOT, Pager
from puzzlelib.pictures.trees.styles import caption, star_style, style_at
from puzzlelib.trace.trace import Trace

Restyle = Callable[[Node, NodeStyle], NodeStyle]
_LEAST_PITCH, _MOST_PITCH, _MOST_ZOOM, _MOST_SPREAD = 25, 62, 1.25, 1.7
_PADDING, _GAP, _SIGN_GAP, _LEGEND = 7, 4, 3, 38


class TreePanel:
    """Lays out a page of steps at a time, so that nodes stay put while the tree grows."""

    def __init__(self, trace: Trace, box: Box, title: str) -> None:
        self.trace, self.timeline, self.box, self.title = trace, trace.timeline, box, title
        self._room = box.inset(5, TITLE + 17, _LEGEND + 12)
        levels = int(self._room.height / _LEAST_PITCH) + 1
        self._pager = Pager(self.timeline, self._width_of, self._room.width, levels)
        self._page = range(0)

    def _width_of(self, step: int) -> float:
        style = style_at(self.trace, Node(step, -1, 0), len(self.timeline))
        words = self.trace.label(step) + style.result
        return svg.mono_width(words) + _sign_width(style) + _PADDING + _GAP

    def draw(
        self,
        step: int,
        secret_future: bool = False,
        restyle: Restyle = lambda node, style: style,
        ring: int | None = None,
    ) -> str:
        """`ring` is the node to point out, if not the one that the step is about."""
        timeline = self.timeline
        if secret_future:  # Even the empty room for later nodes would give them away.
            self._lay_out(range(self._pager.page_of(step).start, step + 1))
        elif step not in self._page:
            self._lay_out(self._pager.page_of(step))
        ring = timeline.subject(step) if ring is None else ring
        edges, shapes, used = [], [], []
        for index, node in enumerate(self._nodes):
            if node.step > step:
                break
            style = restyle(node, style_at(self.trace, node, step))
            live = not node.is_fold and timeline.end(node.step) > step
            key = index, style, live, node.step == ring and not node.is_fold
            if key not in self._drawn:
                self._drawn[key] = self._edge(index, style, live), self._node(index, style, key[-1])
            edges.append(self._drawn[key][0])
            shapes.append(self._drawn[key][1])
            used += [style, palette.FOLDED] if node.hidden else [style]
            used += [star_style(self.trace)] if style.result == "★" else []
        depth = timeline.depth(self._nodes[0].step)
        aside = tr("a part, from depth {n:,}", n=depth) if depth else ""
        frame = svg.panel(self.box, self.title, aside)
        return frame + "".join(edges + shapes) + self._legend(used)

    def _lay_out(self, page: range) -> None:
        room = self._room
        self._page, (self._nodes, self._widths) = page, self._pager.nodes(page)
        self._drawn: dict[tuple[int, NodeStyle, bool, bool], tuple[str, str]] = {}
        places = squeezed(self._nodes, self._widths, room.width)
        needed = span(places, self._widths)
        levels = max(
            node.level + (0.5 if node.hidden and not node.is_fold else 0) for node in self._nodes
        )
        down = min(room.height / max(levels, 1), _MOST_PITCH)
        across = min(room.width / needed, _MOST_SPREAD)
        self._zoom = max(min(across, down / _LEAST_PITCH / 1.15, _MOST_ZOOM), 1)
        left = room.x + (room.width - needed * across) / 2
        self._points = [
            (left + place * across, room.y + node.level * down)
            for node, place in zip(self._nodes, places, strict=True)
        ]

    def _half_height(self, index: int) -> float:
        return 5 if self._widths[index] == DOT else TEXT * 0.7 * self._zoom

    def _edge(self, index: int, style: NodeStyle, live: bool) -> str:
        if (parent := self._nodes[index].parent) < 0:
            return ""
        (from_x, from_y), (x, y) = self._points[parent], self._points[index]
        top, foot = from_y + self._half_height(parent), y - self._half_height(index)
        colour, width = (palette.BLUE, 3) if live else (palette.GREY, 1)
        course = f"M{from_x:.4g} {top:.4g}L{x:.4g} {foot:.4g}"
        return svg.stroke(course, colour, width, stroke_dasharray="3 2" if style.dashed else None)

    def _node(self, index: int, style: NodeStyle, ringed: bool) -> str:
        node, (x, y), half = self._nodes[index], self._points[index], self._half_height(index)
        words = caption(self.trace, node)
        if node.is_fold and node.hidden > 9999:
            words = f"▴{node.hidden // 1000}k"
        if self._widths[index] == DOT:
            shape = _dot(x, y, 6, style)
        else:
            size, words = TEXT * self._zoom, words + style.result
            sign = _sign_width(style, size)
            width = svg.mono_width(words, size) + sign + _PADDING * self._zoom
            box = Box(x - width / 2, y - half, width, 2 * half)
            shape = svg.rect(
                box, style.fill, style.edge, 3, stroke_dasharray="3 2" if style.dashed else None
            )
            base, right = y + size * 0.32, x + (width - _PADDING * self._zoom) / 2
            shape += svg.text(x - sign / 2, base, words, size, style.ink, "middle", mono=True)
            shape += svg.text(right, base, style.sign, size, style.ink, "end", mono=True)
            if ringed:
                shape += svg.rect(
                    box.inset(-2, -2, -2), "none", palette.ORANGE, 5, stroke_width=2.5
                )
        if node.hidden and not node.is_fold:
            shape += _triangle(x, y + half + 1)
        return svg.tag(
            "g",
            svg.tag("title", svg.escape(self._tooltip(node, words))) + shape,
            data_place=str(self.trace.place_of(node.step)),
        )

    def _tooltip(self, node: Node, words: str) -> str:
        folded = trn("{n} node folded away", "{n:,} nodes folded away", node.hidden)
        if node.is_fold:
            return folded
        whole = label(self.timeline.states[node.step], 200)
        return "\n".join(dict.fromkeys([words, whole, *([folded] if node.hidden else [])]))

    def _legend(self, used: list[NodeStyle]) -> str:
        lines: list[list[tuple[float, NodeStyle]]] = [[]]
        x = left = self.box.x + 14
        for style in palette.in_legend_order(used):
            width = 24 + columns(tr(style.legend)) * SMALL * SANS_LETTER
            if x + width > self.box.x + self.box.width + 14:
                x = left
                lines.append([])
            lines[-1].append((x, style))
            x += width
        parts: list[str] = []
        for up, line in enumerate(reversed(lines)):
            y = self.box.y + self.box.height - 12 - 16 * up
            for x, style in line:
                parts.append(
                    _triangle(x, y - 5) if style == palette.FOLDED else _dot(x, y, 6, style)
                )
                parts.append(svg.text(x + 10, y + 4, tr(style.legend), SMALL, palette.MUTED))
        return "".join(parts)


def _sign_width(style: NodeStyle, size: float = TEXT) -> float:
    return svg.mono_width(style.sign, size) + _SIGN_GAP if style.sign else 0


def _triangle(x: float, y: float) -> str:
    return svg.tag(
        "path", d=f"M{x:.4g} {y:.4g}l5 9h-10Z", fill=palette.FOLDED.fill, stroke=palette.FOLDED.edge
    )


def _dot(x: float, y: float, radius: float, style: NodeStyle) -> str:
    dashes = "2 2" if style.dashed else None
    dot = svg.circle(x, y, radius, style.fill, style.edge, stroke_dasharray=dashes)
    return dot + svg.text(x, y + radius * 0.6, style.sign, radius * 1.7, style.ink, "middle")
