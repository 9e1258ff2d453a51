"""Playing the plumber by turning tiles."""

from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace
from typing import Self

from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.pictures.boards.pipes import SIDES
from puzzlelib.puzzles.pipes import OPENINGS, OPPOSITE, TREE, Cell, Flow, Pipes, leave, tile_joining
from puzzlelib.search.depth_first import solve
from puzzlelib.search.result import Result
from puzzlelib.widgets.games.game import HINT_BUDGET, Game, Mood

_CLOCKWISE = {1: 2, 2: 3, 3: 4, 4: 1, 5: 6, 6: 5}


class PipesGame(Game):
    def __init__(self, puzzle: Pipes) -> None:
        self.puzzle = puzzle
        self.reset()

    def reset(self) -> None:
        self.turned: dict[Cell, int] = {}
        self.history: list[tuple[Cell, int]] = []
        self._report(tr("Click a pipe to turn it."))

    def resume(self, earlier: Self) -> None:
        if earlier.puzzle.grid == self.puzzle.grid and earlier.history:
            self.turned, self.history = dict(earlier.turned), list(earlier.history)
            self._report(tr("Your game is kept."))

    def scene(self) -> Scene:
        return Scene(self.water(), hinted=self.hinted, turned=self.turned, fresh=self.fresh)

    def _tile(self, row: int, col: int) -> int:
        return self.turned.get((row, col), self.puzzle.grid[row][col])

    def _onward(self, state: Flow) -> Flow | None:
        """Where the tile sends the water, if it is turned to meet it."""
        row, col, inlet = state
        sides = OPENINGS[self._tile(row, col)] if self.puzzle.has_pipe(state) else set()
        return leave(row, col, *(sides - {inlet})) if inlet in sides else None

    def water(self) -> list[Flow]:
        """The states that the water reaches. The last is where it stops."""
        puzzle, path = self.puzzle, [self.puzzle.start]
        while onward := self._onward(path[-1]):
            leads_on = puzzle.has_pipe(onward) or onward == puzzle.goal
            if leads_on and onward not in puzzle.children(path[-1]):  # a subclass's own rule
                break
            path.append(onward)
        return path

    def click(self, target: Cell) -> None:
        if (tile := self._tile(*target)) == TREE:
            said = tr("Tile {cell} is a bush. It has no pipe to turn.", cell=target)
            return self.say(said, "refused")
        reached = len(self.water())
        self.history.append((target, tile))
        self.turned[target] = _CLOCKWISE[tile]
        self._report()
        self.fresh = max(len(self.water()) - reached, 0)

    def undo(self) -> None:
        if not self.history:
            return self.say(tr("There is nothing to undo: no tile has been turned."), "refused")
        cell, self.turned[cell] = self.history.pop()
        self._report(tr("Turned it back."))

    def hint(self) -> None:
        """Search for a route that follows the water for as long as it can."""
        wet = set(self.water())
        if self.puzzle.goal in wet:
            return self._report()
        result = self._search(wet)
        if result.status == "unknown":
            result = self._search(set())
        if result.status == "unsolvable":
            return self.say(tr("This board has no route, however its tiles are turned."), "hint")
        for (row, col, inlet), child in pairwise(result.path or ()):
            if self._tile(row, col) != (tile := tile_joining(inlet, OPPOSITE[child[2]])):
                said = N_("Turn tile {cell} until it joins its {sides} sides.")
                return self.say(
                    tr(said, cell=(row, col), sides=tr(SIDES[tile])), "hint", [(row, col)]
                )
        self.say(tr("No hint: a search of {n:,} states found no route.", n=HINT_BUDGET), "refused")

    @cached_property
    def _pruned(self) -> Pipes:
        return self.puzzle.pruned()

    def _search(self, wet: set[Flow]) -> Result:
        puzzle = self.puzzle

        def children(state: Flow) -> list[Flow]:
            allowed = puzzle.children(state)  # A subclass may have rules of its own.
            hopeful = [child for child in self._pruned.children(state) if child in allowed]
            return sorted(hopeful, key=lambda child: child not in wet)

        guided = SimpleNamespace(
            start=puzzle.start, is_goal=puzzle.is_goal, key=puzzle.key, children=children
        )
        return solve(guided, budget=HINT_BUDGET)

    def _report(self, first: str = "") -> None:
        *wet, end = self.water()
        puzzle, cell = self.puzzle, self.puzzle.key(end)
        mood: Mood = "stuck"
        if end == puzzle.goal:
            mood, said = (
                "solved",
                trn(
                    "The water runs through {n} tile to the outlet!",
                    "The water runs through {n:,} tiles to the outlet!",
                    len(wet),
                ),
            )
        elif not puzzle.has_pipe(end):
            fix = tr("Turn a tile that it has passed.") if wet else tr("This board has no route.")
            said = sentences(tr("The water {reason}.", reason=puzzle.why_not(end)), fix)
        elif cell in map(puzzle.key, wet):
            said = tr("The water runs back into tile {cell}, which it already uses.", cell=cell)
        elif self._onward(end):
            said = tr(
                "This puzzle's rules do not let the water leave tile {cell} that way.", cell=cell
            )
        else:
            said = tr("The water stops at tile {cell}, which is not turned to meet it.", cell=cell)
            mood = "playing"
        self.say(sentences(first, said), mood)
