"""Fonts for matplotlib, whose own have no Chinese and few emoji."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import cycle
from typing import NamedTuple

from fontTools.ttLib import TTFont
from matplotlib import font_manager

from puzzlelib.language import language, speaking, tr
from puzzlelib.pictures.raster import can_rasterise

_OWN = ["DejaVu Sans Mono", "DejaVu Sans"]
_STAND_INS = "●○■□▲△◆◇▼▽◐◑"


class Lettering(NamedTuple):
    families: list[str]
    pictured: set[str]  # letters that only a font of pictures has, which matplotlib cannot read
    stand_ins: dict[int, str]  # for letters that no font has


def lettering(words: str) -> Lettering:
    found = Lettering(list(_OWN), set(), {})
    own = [font_manager.get_font(font_manager.findfont(name)) for name in _OWN]
    stand_ins = cycle(_STAND_INS)
    for letter in dict.fromkeys(words.replace("\n", "")):
        if any(font.get_char_index(ord(letter)) for font in own):
            continue
        paths = _fonts_with(ord(letter)) if letter.isprintable() else []
        if family := next(filter(None, map(_family, paths)), None):
            found.families.extend({family} - set(found.families))
        elif paths and can_rasterise():
            found.pictured.add(letter)
        else:
            found.stand_ins[ord(letter)] = next(stand_ins)
    return found


def text_fonts(words: str) -> list[str]:
    """The families for a title or a legend, which are not monospaced."""
    return lettering(words).families[1:]


@contextmanager
def english_if_no_font() -> Iterator[None]:
    found = lettering(tr("Search tree"))
    with speaking("en" if found.stand_ins or found.pictured else language()):
        yield


def _fonts_with(code: int) -> list[str]:
    return [path for path, (codes, _) in _installed().items() if code in codes]


@cache
def _installed() -> dict[str, tuple[frozenset[int], bool]]:
    """Each font's letters, and whether they are coloured. Sans-serif fonts come first."""
    fonts = {}
    for path in sorted(font_manager.findSystemFonts(), key=lambda path: ("Serif" in path, path)):
        with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:
            coloured = any(table in font for table in ("CBDT", "COLR", "sbix"))
            if "lastresort" not in path.lower():
                fonts[path] = frozenset(font.getBestCmap()), coloured
    return fonts


@cache
def _family(path: str) -> str | None:
    """Add a font to matplotlib, whose list of them may be older than the font."""
    if _installed()[path][1]:
        return None
    font_manager.fontManager.addfont(path)
    return font_manager.get_font(path).family_name
