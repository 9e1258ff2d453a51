"""What stands over a search: it checks the arguments, keeps the budget and words the outcome."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import Any, TypeVar

from puzzlelib.describe.text import count
from puzzlelib.search.budget import MOST_CHILDREN, Budget, GaveUp, endless_children
from puzzlelib.search.puzzle import Avoid, Kind, Path, Puzzle, own_key
from puzzlelib.search.result import Result
from puzzlelib.search.validation import (
    equals_only_itself,
    require_avoid,
    require_puzzle,
    whole_number,
)

_Step = TypeVar("_Step", bound=tuple[Kind, Any])


class Supervisor:
    """Counts what a search does: enough to tell "no solution" from "none found"."""

    def __init__(
        self,
        puzzle: Puzzle,
        avoid: Avoid | None,
        max_depth: int | None,
        budget: int | None,
        one_solution: bool = True,
    ) -> None:
        require_puzzle(puzzle)
        if max_depth is not None:
            max_depth = whole_number("max_depth", max_depth, 0)
        if avoid is None:  # Lasting marks would hide other solutions, and shorter ways to a state.
            own: Avoid = getattr(puzzle, "avoid", None) or "path"
            avoid = own if one_solution and max_depth is None else "path"
        require_avoid(avoid)
        self.puzzle, self.avoid, self.max_depth = puzzle, avoid, max_depth
        self.nodes = 0
        self.passed_over: set[Kind] = set()  # "skip" and "cutoff", if the latest search had any
        self.unaffordable: list[Any] = []  # the state that the budget had no room for
        self._budget = Budget(budget)

    def over(self, steps: Iterable[_Step]) -> Iterator[_Step]:
        """Pass on each step. Raises GaveUp in place of a push that the budget does not allow."""
        self.passed_over = set()
        allowed, in_a_row = self.nodes, 0
        with closing(self._budget):
            for step in steps:
                kind = step[0]
                if kind == "push":
                    if self.nodes == allowed:
                        if allowed == self._budget.limit:
                            self.unaffordable = [step[1]]
                        allowed = self._budget.extend(allowed)
                    self.nodes += 1
                    in_a_row = 0
                elif kind == "pop":
                    in_a_row = 0
                elif kind != "goal":
                    self.passed_over.add(kind)
                    in_a_row += 1
                    if in_a_row > MOST_CHILDREN:
                        raise endless_children()
                yield step

    def first(self, solutions: Iterator[Path]) -> Result:
        """Search as far as the first solution."""
        with closing(self._budget), suppress(GaveUp):
            return self._result(next(solutions, None))
        return self._result(None)

    def all(self, solutions: Iterator[Path]) -> Result:
        """Search to the end. The result holds the first solution, and says how many there were."""
        first, found = None, 0
        with suppress(GaveUp):
            for path in solutions:
                first, found = first or path, found + 1
        if first is None:
            return self._result(None)
        reason = f"Found {count(found, 'solution')}, after {count(self.nodes, 'visit')}."
        if doubt := self._doubt():
            reason += f" There may be more solutions. {doubt}"
        return Result(first, self.nodes, "solved", reason, self.puzzle)

    def _result(self, path: Path | None) -> Result:
        visits = count(self.nodes, "visit")
        if path is not None:
            reason = f"Found a solution of {count(len(path) - 1, 'move')}, after {visits}."
            return Result(path, self.nodes, "solved", reason, self.puzzle)
        if doubt := self._doubt():
            return Result(None, self.nodes, "unknown", doubt, self.puzzle)
        reason = f"There is no solution: the search tried every possibility, in {visits}."
        return Result(None, self.nodes, "unsolvable", reason, self.puzzle)

    def _doubt(self) -> str | None:
        if self.unaffordable:
            spent = f"The search gave up when its budget of {self.nodes:,} visits ran out."
            if self.avoid == "nothing":
                return f'{spent} Try avoid="path" if it may be going in circles, or more budget.'
            if not own_key(self.puzzle) and equals_only_itself(self.puzzle.start):
                return (
                    f"{spent} Two states that look the same are not equal, so marks cannot work. "
                    "check_puzzle(puzzle) says how to fix that."
                )
            return f"{spent} Try a larger budget, or budget=None."
        if "cutoff" in self.passed_over:
            return f"max_depth={self.max_depth} cut the search short. Try a larger max_depth."
        if "skip" in self.passed_over and self.avoid == "seen" and own_key(self.puzzle):
            return 'Lasting marks on this puzzle\'s key may hide a solution. Try avoid="path".'
        return None
