"""What stands over a search: it checks the arguments, keeps the budget and words the outcome."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from typing import Any

from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.search.budget import MOST_CHILDREN, Budget, GaveUp, endless_children
from puzzlelib.search.puzzle import Avoid, Kind, Path, Puzzle, own_key
from puzzlelib.search.result import Result
from puzzlelib.search.validation import (
    equals_only_itself,
    require_avoid,
    require_puzzle,
    whole_number,
)

Listener = Callable[[Kind, Any], None]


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

    def goals(
        self, steps: Iterable[tuple[Kind, Any]], stack: list[Any], listener: Listener | None
    ) -> Iterator[Any]:
        """Follow a search, and yield each goal. Raises GaveUp in place of a push too many.

        `stack` grows with each push and shrinks with each pop. The `listener` hears every step.
        """
        self.passed_over = set()
        allowed = nodes = self.nodes
        stuck_at = in_a_row = 0
        with closing(self._budget):
            for kind, state in steps:
                if nodes == allowed and kind == "push":
                    if allowed == self._budget.limit:
                        self.unaffordable = [state]
                    allowed = self._budget.extend(allowed)
                if listener:
                    listener(kind, state)
                if kind == "push":
                    self.nodes = nodes = nodes + 1
                    stack.append(state)
                elif kind == "pop":
                    stack.pop()
                elif kind == "goal":
                    yield state
                else:
                    self.passed_over.add(kind)
                    moves = 2 * nodes - len(stack)  # pushes and pops
                    stuck_at, in_a_row = moves, in_a_row + 1 if moves == stuck_at else 1
                    if in_a_row > MOST_CHILDREN:
                        raise endless_children()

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
        reason = trn(
            "Found {n} solution, after {visits}.",
            "Found {n:,} solutions, after {visits}.",
            found,
            visits=self._visits(),
        )
        if doubt := self._doubt():
            reason = sentences(reason, tr("There may be more solutions."), doubt)
        return Result(first, self.nodes, "solved", reason, self.puzzle)

    def _result(self, path: Path | None) -> Result:
        visits = self._visits()
        if path is not None:
            moves = trn("{n} move", "{n:,} moves", len(path) - 1)
            reason = tr("Found a solution of {moves}, after {visits}.", moves=moves, visits=visits)
            return Result(path, self.nodes, "solved", reason, self.puzzle)
        if doubt := self._doubt():
            return Result(None, self.nodes, "unknown", doubt, self.puzzle)
        said = N_("There is no solution: the search tried every possibility, in {visits}.")
        return Result(None, self.nodes, "unsolvable", tr(said, visits=visits), self.puzzle)

    def _visits(self) -> str:
        return trn("{n} visit", "{n:,} visits", self.nodes)

    def _doubt(self) -> str | None:
        if self.unaffordable:
            return sentences(self._budget.spent(), self._advice())
        if "cutoff" in self.passed_over:
            return tr(
                "max_depth={n} cut the search short. Try a larger max_depth.", n=self.max_depth
            )
        if "skip" in self.passed_over and self.avoid == "seen" and own_key(self.puzzle):
            return tr('Lasting marks on this puzzle\'s key may hide a solution. Try avoid="path".')
        return None

    def _advice(self) -> str:
        if self.avoid == "nothing":
            return tr('Try avoid="path" if it may be going in circles, or more budget.')
        if not own_key(self.puzzle) and equals_only_itself(self.puzzle.start):
            return tr(
                "Two states that look the same are not equal, so marks cannot work. "
                "check_puzzle(puzzle) says how to fix that."
            )
        return tr("Try a larger budget, or budget=None.")
