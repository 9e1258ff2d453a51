"""What a user has drawn or written, set on a card."""

import re

from puzzlelib.describe.text import columns, shorten, wrapped
from puzzlelib.language import N_, tr
from puzzlelib.pictures import svg
from puzzlelib.pictures.palette import PANEL, RULE, WHITE
from puzzlelib.pictures.svg import LETTER, NOTE, Box, Picture, Size

_SMALLEST, _LARGEST, _LEADING, _PAD = 10.5, 22, 1.3, 10


def draw_text(written: str, room: Size) -> Picture:
    """Lines stay as they are, since they may be a drawing. A single long line is wrapped."""
    across, down = room.width - 2 * _PAD, room.height - 2 * _PAD
    lines = written.splitlines() or [""]
    if len(lines) == 1 and columns(written) * 14 * LETTER > across:
        lines = wrapped(
            written[:999], int(across / (14 * LETTER)), max(int(down / 14 / _LEADING), 1)
        )
    letters = max(1, *map(columns, lines))
    size = max(min(_LARGEST, across / letters / LETTER, down / len(lines) / _LEADING), _SMALLEST)
    most_letters, note = int(across / size / LETTER + 0.01), ""
    if letters > most_letters or len(lines) * size * _LEADING > down + 0.01:
        shown = lines[: max(int((down - NOTE) / size / _LEADING), 1)]
        said = N_("Showing {shown} of {n} lines, up to {letters} letters wide.")
        note = tr(said, shown=len(shown), n=len(lines), letters=most_letters)
        lines, letters = [shorten(line, most_letters) for line in shown], min(letters, most_letters)
    width, height = letters * size * LETTER + 2 * _PAD, len(lines) * size * _LEADING + 2 * _PAD
    body = svg.rect(Box(1, 1, width - 2, height - 2), PANEL, RULE, 6) + "".join(
        svg.text(_PAD, _PAD + size * (1 + _LEADING * number), line, size, mono=True)
        for number, line in enumerate(lines)
    )
    return Picture(body, width, height, shorten(written, 200), note)


def draw_svg(drawing: str, room: Size, alt: str) -> Picture:
    """Embed the SVG as an image, where it can neither run scripts nor restyle the page."""
    opening = drawing.partition(">")[0]
    if "xmlns=" not in opening:
        drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    sizes = [re.search(rf"\s{side}=[\"']([1-9]\d*)", opening) for side in ("width", "height")]
    width, height = (int(size[1]) if size else 200 for size in sizes)
    scale = min(room.width / width, room.height / height, 1.5)
    source = svg.data_url(drawing.encode(), "image/svg+xml")
    image = svg.rect(Box(0, 0, width, height), WHITE) + svg.tag(
        "image", href=source, width=width, height=height
    )
    return Picture(svg.moved(image, 0, 0, scale), width * scale, height * scale, alt)
