"""What a search found, and no more than it has shown."""

from dataclasses import dataclass, field
from typing import Literal

from puzzlelib.search.budget import GaveUp
from puzzlelib.search.puzzle import Avoid, Path, Puzzle, own_key
from puzzlelib.words import count, label


@dataclass(frozen=True, repr=False)
class Result:
    """`path` runs from start to goal, or is None. `nodes` counts the states pushed."""

    path: Path | None
    nodes: int
    status: Literal["solved", "unsolvable", "unknown"]
    reason: str
    _puzzle: Puzzle | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        headline = f"{self.status}: {self.reason}"
        if self.path is None:
            return headline
        if len(self.path) <= 24:
            return headline + "\n" + " -> ".join(map(label, self.path))
        ends = [*map(label, self.path[:10]), "...", *map(label, self.path[-10:])]
        return headline + "\n" + " -> ".join(ends)


@dataclass
class Tally:
    """What a search has done so far: enough to tell "no solution" from "none found"."""

    puzzle: Puzzle
    avoid: Avoid
    max_depth: int | None
    nodes: int = 0
    skipped: bool = False
    cut_off: bool = False
    gave_up: GaveUp | None = None

    def result(self, path: Path | None, among: int | None = None) -> Result:
        """`among` is how many solutions were found, if all were sought."""
        visits = count(self.nodes, "visit")
        if path is not None:
            reason = f"Found a solution of {count(len(path) - 1, 'move')}, after {visits}."
            if among is not None:
                reason = f"Found {count(among, 'solution')}, after {visits}."
                if doubt := self._doubt():
                    reason += f" There may be more solutions. {doubt}"
            return Result(path, self.nodes, "solved", reason, self.puzzle)
        if doubt := self._doubt():
            return Result(None, self.nodes, "unknown", doubt, self.puzzle)
        reason = f"There is no solution: the search tried every possibility, in {visits}."
        return Result(None, self.nodes, "unsolvable", reason, self.puzzle)

    def _doubt(self) -> str | None:
        if self.gave_up:
            if self.avoid == "nothing":
                spent = f"The search gave up when its budget of {self.nodes:,} visits ran out."
                return f'{spent} Try avoid="path" if it may be going in circles, or more budget.'
            return str(self.gave_up)
        if self.cut_off:
            return f"max_depth={self.max_depth} cut the search short. Try a larger max_depth."
        if self.skipped and self.avoid == "seen" and own_key(self.puzzle):
            return 'Lasting marks on this puzzle\'s key may hide a solution. Try avoid="path".'
        return None
