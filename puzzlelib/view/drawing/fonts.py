"""Fonts for matplotlib, whose own have no Chinese and few emoji."""

from itertools import cycle

from matplotlib import font_manager

_CHINESE = ["Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "SimHei"]
_STAND_INS = "●○■□▲△◆◇▼▽◐◑"


def fonts_for(words: str) -> tuple[list[str], dict[int, str]]:
    """Font families that can draw `words`, and a stand-in for each character that none can."""
    families = ["DejaVu Sans Mono"]
    if words.isascii() and words.isprintable():
        return families, {}
    installed = font_manager.get_font_names()
    families += ["DejaVu Sans", *(name for name in _CHINESE if name in installed)]
    fonts = [font_manager.get_font(font_manager.findfont(name)) for name in families]
    codes = dict.fromkeys(map(ord, words))
    missing = [code for code in codes if not any(font.get_char_index(code) for font in fonts)]
    return families, dict(zip(missing, cycle(_STAND_INS)))
