"""A Picture, and the few SVG shapes that pictures are made of. All text is escaped here."""

import base64
import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from puzzlelib.describe.text import columns, shorten, wrapped
from puzzlelib.language import language
from puzzlelib.pictures.palette import INK, MUTED, PANEL, PAPER, RULE
from puzzlelib.pictures.raster import can_rasterise, rasterised

SANS = "DejaVu Sans,Verdana,sans-serif"
MONO = "DejaVu Sans Mono,Menlo,Consolas,monospace"
LETTER, SANS_LETTER = 0.602, 0.56  # the width of a letter, over its size
TEXT, SMALL = 13, 12  # the usual size of text, and the least
LEGIBLE = 9  # the least size, on the screen, that a still's text shrinks to
NOTE, TITLE = 34, 24  # the height of a picture's note, and of a panel's title
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, side: float, top: float, bottom: float) -> "Box":
        return Box(self.x + side, self.y + top, self.width - 2 * side, self.height - top - bottom)

    @property
    def room(self) -> "Size":
        return Size(self.width, self.height)


class Size(NamedTuple):
    width: float
    height: float


class Hotspot(NamedTuple):
    """A part of a picture that can be clicked."""

    target: Any
    name: str
    box: Box


@dataclass(frozen=True, repr=False)
class Picture:
    body: str
    width: float
    height: float
    alt: str  # the text alternative
    note: str = ""  # says so when only a part is shown
    spots: list[Hotspot] = field(default_factory=list)

    def svg(self, on_paper: bool = True) -> str:
        width, height = round(self.width), round(self.height)
        paper = rect(Box(0.5, 0.5, width - 1, height - 1), PAPER, RULE, radius=6)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" aria-label="{escape(self.alt)}" '
            f'{lang()}font-family="{SANS}" style="display:block;max-width:100%;height:auto">'
            f"{paper * on_paper}{self.body}</svg>"
        )

    def png(self, zoom: float = 1.5) -> bytes:
        return rasterised(self.svg(), zoom)

    def img(self) -> str:
        """An <img>, which keeps its alt text and survives in an untrusted notebook."""
        return img(self.svg().encode(), "image/svg+xml", self.alt, self.width, SMALL)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"text/html": self.img(), "text/plain": self.alt}
        if not can_rasterise():
            return data, {}
        data["image/png"] = base64.b64encode(self.png()).decode()
        return data, {"image/png": {"width": round(self.width), "alt": self.alt}}

    def __repr__(self) -> str:
        return self.alt


def lang() -> str:
    """Without this attribute, a browser may draw Chinese characters in their Japanese forms."""
    return "" if language() == "en" else f'lang="{language()}" '


def escape(words: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", words))


def with_code(words: str) -> str:
    """HTML in which what stood between backticks is set as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(words))


def data_url(content: bytes, mimetype: str) -> str:
    return f"data:{mimetype};base64,{base64.b64encode(content).decode()}"


def img(content: bytes, mimetype: str, alt: str, width: float, smallest_text: float) -> str:
    """An image that shrinks to fit while its text can be read. Past that, its holder scrolls."""
    style = f"max-width:100%;min-width:{width * min(LEGIBLE / smallest_text, 1):.0f}px"
    return f'<img alt="{escape(alt)}" style="{style}" src="{data_url(content, mimetype)}">'


def tag(name: str, content: str = "", **attributes: str | float | None) -> str:
    written = ""
    for key, value in attributes.items():
        if value is not None:
            text = value if isinstance(value, str) else f"{value:z.5g}"
            written += f' {_name(key)}="{text}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


@cache
def _name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def rect(
    box: Box, fill: str, edge: str | None = None, radius: float | None = None, **more: Any
) -> str:
    x, y, width, height = box
    return tag(
        "rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, stroke=edge, **more
    )


def circle(
    x: float, y: float, radius: float, fill: str, edge: str | None = None, **more: Any
) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=edge, **more)


def stroke(path: str, colour: str, width: float, **more: Any) -> str:
    return (
        tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **more) if path else ""
    )


def polyline(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.5g} {y:.5g}" for x, y in points)


def text(
    x: float,
    y: float,
    words: str,
    size: float = TEXT,
    fill: str = INK,
    anchor: str | None = None,
    mono: bool = False,
    bold: bool = False,
) -> str:
    if not words:
        return ""
    if "  " in words or words[:1] == " ":
        words = words.replace(" ", "\u00a0")
    content = escape(words)
    if mono and columns(words) != len(words):
        x -= {"middle": 0.5, "end": 1}.get(anchor or "", 0) * mono_width(words, size)
        content, anchor = _in_columns(words, x, size), None
    return tag(
        "text",
        content,
        x=x,
        y=y,
        font_size=size,
        fill=fill,
        text_anchor=anchor,
        font_family=MONO if mono else None,
        font_weight="bold" if bold else None,
    )


def _in_columns(words: str, x: float, size: float) -> str:
    """Give each wide letter its own place, or its font would set the spacing of the whole line."""
    spans = []
    for run in re.findall(r"[\0-\xff]+|.[\ufe0f\U0001f3fb-\U0001f3ff]?(?:\u200d.\ufe0f?)*", words):
        spans.append(tag("tspan", escape(run), x=x))
        x += mono_width(run, size)
    return "".join(spans)


def mono_width(words: str, size: float = TEXT) -> float:
    return columns(words) * size * LETTER


def wrap(words: str, width: float, size: float, most: int) -> list[str]:
    return wrapped(words, int(width / (size * SANS_LETTER)), most)


def paragraph(box: Box, words: str, size: float = 14, fill: str = INK, centre: bool = False) -> str:
    lines = wrap(words, box.width, size, max(int(box.height / (size * 1.3)), 1))
    x, anchor = (box.x + box.width / 2, "middle") if centre else (box.x, None)
    return "".join(
        text(x, box.y + size + number * size * 1.3, line, size, fill, anchor)
        for number, line in enumerate(lines)
    )


def moved(body: str, x: float, y: float, scale: float = 1) -> str:
    return tag("g", body, transform=f"translate({x:.5g} {y:.5g}) scale({scale:.4g})")


def fit(picture: Picture, box: Box) -> tuple[float, float, float]:
    """The corner and the scale that centre `picture` in `box`, above its note."""
    height = box.height - (NOTE if picture.note else 0)
    scale = min(1, box.width / picture.width, height / picture.height)
    x = box.x + (box.width - picture.width * scale) / 2
    return x, box.y + (height - picture.height * scale) / 2, scale


def placed(picture: Picture, box: Box) -> str:
    x, y, scale = fit(picture, box)
    below = Box(box.x, y + picture.height * scale + 2, box.width, NOTE)
    return moved(picture.body, x, y, scale) + paragraph(below, picture.note, SMALL, MUTED, True)


def captioned(picture: Picture, words: str, most_width: float) -> Picture:
    """`picture` with one line of text under it."""
    if not words:
        return picture
    words = shorten(words, int(most_width / (SMALL * LETTER)))
    width = max(picture.width, mono_width(words, SMALL))
    body = moved(picture.body, (width - picture.width) / 2, 0)
    body += text(width / 2, picture.height + 15, words, SMALL, MUTED, "middle", mono=True)
    return Picture(body, width, picture.height + 20, f"{picture.alt} {words}", picture.note)


def panel(box: Box, title: str, aside: str = "") -> str:
    """A frame with a title, and `aside` at the title's right."""
    return (
        rect(box, PAPER, RULE, 5)
        + rect(Box(box.x + 1, box.y + 1, box.width - 2, TITLE - 1), PANEL, radius=4)
        + text(box.x + 8, box.y + 17, title, TEXT, MUTED, bold=True)
        + text(box.x + box.width - 8, box.y + 17, aside, TEXT, MUTED, "end")
    )
