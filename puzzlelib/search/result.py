"""What a search found, and no more than it has shown."""

from dataclasses import dataclass, field
from typing import Literal

from puzzlelib.describe.text import chain_of
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.puzzle import Path, Puzzle


@dataclass(frozen=True, repr=False)
class Result(ShownAsPicture):
    """The outcome of a search.

    path: the states from the start to a goal, or None.
    nodes: how many states were pushed.
    status: "solved", "unsolvable", or "unknown" if the search did not try everything.
    reason: the same, in a sentence.
    puzzle: the puzzle that was searched.
    """

    path: Path | None
    nodes: int
    status: Literal["solved", "unsolvable", "unknown"]
    reason: str
    puzzle: Puzzle | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        headline = f"{self.status}: {self.reason}"
        return headline if self.path is None else f"{headline}\n{chain_of(self.path)}"
