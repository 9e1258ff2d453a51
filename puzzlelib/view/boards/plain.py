"""A board for any puzzle: its own `picture(state)`, or else the state as text."""

import re

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.words import brief, columns, label, shorten
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing.palette import PANEL, RULE
from puzzlelib.view.drawing.svg import LETTER, Box, Picture, data_url, rect, tag, text, wrap

_SIZE, _MOST_LINES = 15, 30


def draw_plain(puzzle: Puzzle | None, scene: Scene) -> Picture:
    state = scene.path[-1]
    hook = getattr(puzzle, "picture", None)
    if not callable(hook):
        written = state if isinstance(state, str) and "\n" in state else label(state, 200)
        lines = written.splitlines() if "\n" in written else wrap(written, 220, _SIZE, 9, True)
        return _text_card(lines, label(state, 200))
    drawing = hook(state)
    if not isinstance(drawing, str):
        raise TypeError(f"picture(state) returned {brief(drawing)}. Make it return a string.")
    if drawing.lstrip().startswith("<svg"):
        return _svg_card(drawing, label(state, 200))
    return _text_card(drawing.splitlines(), shorten(drawing, 200))


def _text_card(lines: list[str], alt: str) -> Picture:
    note = f"Showing {_MOST_LINES} of {len(lines)} lines." if len(lines) > _MOST_LINES else ""
    lines = [shorten(line, 80) for line in lines[:_MOST_LINES]]
    width = max(map(columns, lines), default=0) * _SIZE * LETTER + 24
    height = len(lines) * 20 + 16
    body = rect(Box(1, 1, width - 2, height - 2), PANEL, RULE, 6) + "".join(
        text(12, 23 + 20 * number, line, _SIZE, mono=True) for number, line in enumerate(lines)
    )
    return Picture(body, width, height, alt, note)


def _svg_card(drawing: str, alt: str) -> Picture:
    """Embed the SVG as an image, where it can neither run scripts nor restyle the page."""
    opening = drawing.partition(">")[0]
    if "xmlns=" not in opening:
        drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    sizes = [re.search(rf"\s{side}=[\"']([1-9]\d*)", opening) for side in ("width", "height")]
    width, height = (int(size[1]) if size else 200 for size in sizes)
    source = data_url(drawing.encode(), "image/svg+xml")
    return Picture(tag("image", href=source, width=width, height=height), width, height, alt)
