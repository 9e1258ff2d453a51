"""Letting a watched function print, but not without end."""

from collections.abc import Callable
from typing import Any, TextIO

MOST_LETTERS = 20_000


class Capped:
    """Passes on the first part of what is written to a stream, and reports each write."""

    def __init__(
        self, stream: TextIO, on_write: Callable[[str], None] = lambda words: None
    ) -> None:
        self._stream, self._on_write, self._room = stream, on_write, MOST_LETTERS

    def write(self, words: str) -> int:
        self._on_write(words[: min(max(self._room, 0), 100)])
        if self._room >= 0:
            self._stream.write(words[: self._room])
            self._room -= len(words)
            if self._room < 0:
                self._stream.write(f"\n… watch shows the first {MOST_LETTERS:,} characters.\n")
        return len(words)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
