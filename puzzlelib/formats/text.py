"""Plain lines from a file or a string, and the cells of one line."""

import re
import unicodedata
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from puzzlelib.language import N_, tr

MOST_BYTES = 10_000_000
SEPARATORS = ",;|\t、"
QUOTES = "'\"‘’“”"
BLANK = " "  # an empty cell
SEPARATOR = re.compile(f"[{SEPARATORS}]")
_QUOTE = re.compile(f"[{QUOTES}]")
_WRAPPING = re.compile(r"```(?:(?:python|py|te?xt|csv|json|java|cpp|c)\r?\n)?|\Asep=.(?=[\r\n])")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a]")
_TOO_BIG = N_("The text is over 10 MB, which is more than any board needs. Is it the right file?")


def read_file(path: str | PathLike[str]) -> str:
    file = Path(path)
    if file.stat().st_size > MOST_BYTES:
        raise ValueError(tr(_TOO_BIG))
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        said = tr("{name} is not UTF-8 text. Save it again as UTF-8.", name=file.name)
        raise ValueError(said) from None


def plain(text: str) -> str:
    """`text` with full-width characters made plain and invisible ones dropped."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def clean_lines(text: str, example: str) -> list[str]:
    """The lines of `text`, made plain, without a chat's backticks or Excel's sep= line."""
    if not isinstance(text, str):
        said = N_("parse needs text, such as {example!r}, not a {kind}.")
        raise TypeError(tr(said, example=example, kind=type(text).__name__))
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise ValueError(tr(_TOO_BIG))
    text = _WRAPPING.sub("", plain(text))
    if not text.strip():
        raise ValueError(
            tr("The text is empty. Type a board, such as {example!r}.", example=example)
        )
    return text.splitlines()


def cells_of(line: str) -> list[str]:
    """A line's cells, whether separators or spaces part them, without their quotes."""
    parts = SEPARATOR.split(_QUOTE.sub("", line))
    return [cell for part in parts for cell in part.split() or [BLANK]]


def place(row: int, col: int) -> str:
    """A cell's place in typed text, which counts from 1."""
    return tr("row {row}, column {col}", row=row + 1, col=col + 1)


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell != BLANK]


def is_empty(line: str) -> bool:
    return not line.strip(SEPARATORS + QUOTES + " ")


def count_up(cells: Sequence[str]) -> bool:
    """Whether the cells run 0, 1, 2 or 1, 2, 3."""
    return any(all(cell == str(n) for n, cell in enumerate(cells, first)) for first in (0, 1))
