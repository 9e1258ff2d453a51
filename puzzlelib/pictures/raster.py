"""Turning SVG into PNG."""

import io
import re
from functools import cache
from importlib.resources import files
from importlib.util import find_spec

from puzzlelib.language import tr
from puzzlelib.pictures.palette import PAPER

# Reading the system's fonts is slow, and needless for the letters and signs that we use ourselves.
_NEEDS_OTHER_FONTS = re.compile("[^\0-\xff–−…“”←-↓↔↺★✕✓✂▶▴●○]|<image")


def can_rasterise() -> bool:
    """False in the browser edition, which has no resvg, and where no font has our language."""
    return find_spec("resvg_py") is not None and all(map(_has_font, tr("Search tree")))


@cache
def _has_font(letter: str) -> bool:
    """A letter that no font has comes out as the same box as one that does not exist."""
    alone = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">%s</text></svg>'
    )
    return letter.isascii() or _png(alone % letter) != _png(alone % "\U0010fffd")


def rasterised(svg: str, zoom: float, background: str = PAPER) -> bytes:
    if not can_rasterise():
        raise RuntimeError(
            tr(
                "PNG and GIF need the package resvg-py, and a font for the language. "
                "Save as .svg or .html here."
            )
        )
    return _png(svg, zoom, background)


def _png(svg: str, zoom: float = 1, background: str = PAPER) -> bytes:
    import resvg_py
    from PIL import Image

    fonts = map(str, files("matplotlib").joinpath("mpl-data/fonts/ttf").iterdir())
    drawn = resvg_py.svg_to_bytes(
        # resvg loads no fonts unless the outer picture has text, though an embedded one may.
        svg_string=svg.removesuffix("</svg>") + "<text/></svg>",
        zoom=zoom,
        background=background,
        font_files=sorted(font for font in fonts if re.search(r"DejaVu\w+(-Bold)?.ttf", font)),
        skip_system_fonts=not _NEEDS_OTHER_FONTS.search(svg),
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
        serif_family="DejaVu Serif",
        monospace_family="DejaVu Sans Mono",
    )
    smaller = io.BytesIO()
    image = Image.open(io.BytesIO(bytes(drawn))).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(smaller, "PNG")
    return smaller.getvalue()
