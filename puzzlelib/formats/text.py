"""The first steps that every reader of typed boards shares."""

import unicodedata
from os import PathLike
from pathlib import Path

MOST_BYTES = 10_000_000
_TOO_BIG = "The text is over 10 MB, which is more than any board needs. Is it the right file?"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0f\x1a"))


def read_file(path: str | PathLike[str]) -> str:
    file = Path(path)
    if file.stat().st_size > MOST_BYTES:
        raise ValueError(_TOO_BIG)
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file.name} is not UTF-8 text. Save it again as UTF-8.") from None


def clean_lines(text: str, example: str) -> list[str]:
    """The lines of `text`, with full-width characters made plain and invisible ones dropped."""
    if not isinstance(text, str):
        raise TypeError(f"parse needs text, such as {example!r}, not a {type(text).__name__}.")
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise ValueError(_TOO_BIG)
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    if not text.strip():
        raise ValueError(f"The text is empty. Type a board, such as {example!r}.")
    return text.splitlines()
