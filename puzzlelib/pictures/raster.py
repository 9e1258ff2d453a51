"""Turning SVG into PNG."""

import io
import re
from importlib.resources import files
from importlib.util import find_spec

from puzzlelib.pictures.palette import PAPER

# Reading the system's fonts is slow, and needless for the letters and signs that we use ourselves.
_NEEDS_OTHER_FONTS = re.compile("[^\0-\xff–−…“”←-↓↔↺★✕✓✂▶▴●○]|<image")


def can_rasterise() -> bool:
    """False in the browser edition, for which resvg is not built."""
    return find_spec("resvg_py") is not None


def rasterised(svg: str, zoom: float, background: str = PAPER) -> bytes:
    if not can_rasterise():
        raise RuntimeError("PNG and GIF need the package resvg-py. Save as .svg or .html here.")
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
