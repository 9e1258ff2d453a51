"""What every reader shares: lines, the separators between cells, and titles."""

import re
import unicodedata
from collections.abc import Callable, Sequence, Set
from os import PathLike
from pathlib import Path

MOST_BYTES = 10_000_000
SEPARATORS = ",;|\t、"
QUOTES = "'\"‘’“”"
SIZE = re.compile(r"\s*([1-9]\d{0,3})(?:\s*(?:[x×*]|by)\s*|[\s,]+)([1-9]\d{0,3})\s*")
WORD = re.compile(r"[^\W\d_]{2,}|第\d+\w|[^\W\x00-\u024f]")  # one Chinese character is a word
_LONG_WORD = re.compile("[a-z]{4}")
_CAPTION = re.compile(
    r"\W*(?![Oo]+ ?\d)(?:[A-Z][A-Za-z]\.? ?|[A-Za-z]|[图例题] ?)\d\d?\W*"
)  # No. 1
_WRAPPING = re.compile(r"```(?:(?:python|py|te?xt|csv|json|java|cpp|c)\r?\n)?|\Asep=.(?=[\r\n])")
_CELL_WORDS = {"tree", "shrub", "bend", "straight", "nan", "none", "null"}
_TOO_BIG = "The text is over 10 MB, which is more than any board needs. Is it the right file?"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a"))


def read_file(path: str | PathLike[str]) -> str:
    file = Path(path)
    if file.stat().st_size > MOST_BYTES:
        raise ValueError(_TOO_BIG)
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file.name} is not UTF-8 text. Save it again as UTF-8.") from None


def plain(text: str) -> str:
    """`text` with full-width characters made plain and invisible ones dropped."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def clean_lines(text: str, example: str) -> list[str]:
    """The lines of `text`, made plain, without a chat's backticks or Excel's sep= line."""
    if not isinstance(text, str):
        raise TypeError(f"parse needs text, such as {example!r}, not a {type(text).__name__}.")
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise ValueError(_TOO_BIG)
    text = _WRAPPING.sub("", plain(text))
    if not text.strip():
        raise ValueError(f"The text is empty. Type a board, such as {example!r}.")
    return text.splitlines()


def separated(line: str) -> list[str]:
    """The parts of a line between its separators, without their quotes and padding."""
    return [part.strip().strip(QUOTES).strip() for part in re.split(f"[{SEPARATORS}]", line)]


def inside(lines: Sequence[str], is_margin: Callable[[str], bool]) -> slice:
    """Where the board is. Only lines above and below it are passed over, never one within it."""
    top = next((at for at, line in enumerate(lines) if not is_margin(line)), len(lines))
    below = (at + 1 for at in reversed(range(top, len(lines))) if not is_margin(lines[at]))
    return slice(top, next(below, top))


def is_title(line: str, cells: Sequence[str], symbols: Set[str], width: int) -> bool:
    """Tell prose from a row with a slip or a note in it. A true row is `width` of the `symbols`."""
    line = line.strip(SEPARATORS + QUOTES + " ")[:500]
    words = [word.casefold() for word in WORD.findall(line) if not set(word) <= symbols]
    words = [word for word in words if word not in _CELL_WORDS and word != word[0] * len(word)]
    known = bytes(cell in symbols for cell in cells)
    if bytes([True] * max(width, 2)) in known:  # a whole row, with a note beside it
        return False
    if len(set("".join(words))) < 3 and "".join(words).isascii():
        return bool(_CAPTION.fullmatch(line) or (words and not any(known) and len(cells) != width))
    if sum(known) == 1 and re.fullmatch(rf"[^\d{SEPARATORS}]*+", line) and _LONG_WORD.search(line):
        return True  # "A maze", "# done" and "maze.txt" hold one symbol by chance.
    opens = line.casefold().startswith(words[0])
    if len(cells) != width or ": " in line:
        return opens or 2 * sum(known) <= len(cells)
    glued = " " not in line and any(cell in symbols and not cell.isalpha() for cell in cells[:-1])
    return not glued and 2 * sum(known) < len(cells) + (opens or len(words) > 1)


def require_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise ValueError(f"A {what} may have at most {most:,} rows and {most:,} columns.")
