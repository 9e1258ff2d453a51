"""Playing the plumber by turning tiles."""

from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace
from typing import Self

from puzzlelib.describe.text import count
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.puzzles.pipes import OPENINGS, OPPOSITE, TREE, Cell, Flow, Pipes, leave, tile_joining
from puzzlelib.search.depth_first import solve
from puzzlelib.search.result import Result
from puzzlelib.widgets.games.game import HINT_BUDGET, Game, Mood

_CLOCKWISE = {1: 2, 2: 3, 3: 4, 4: 1, 5: 6, 6: 5}
_MOST_TILES_PRUNED = 25_000  # Pruning visits every tile, which a player should not wait for.


class PipesGame(Game):
    def __init__(self, puzzle: Pipes) -> None:
        self.puzzle = puzzle
        self.reset()

    def reset(self) -> None:
        self.turned: dict[Cell, int] = {}
        self.history: list[tuple[Cell, int]] = []
        self._report("Click a pipe to turn it.")

    def resume(self, earlier: Self) -> None:
        if earlier.puzzle.grid == self.puzzle.grid and earlier.history:
            self.turned, self.history = dict(earlier.turned), list(earlier.history)
            self._report("Your game is kept.")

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
            return self.say(f"Tile {target} is a bush. It has no pipe to turn.", "refused")
        reached = len(self.water())
        self.history.append((target, tile))
        self.turned[target] = _CLOCKWISE[tile]
        self._report()
        self.fresh = max(len(self.water()) - reached, 0)

    def undo(self) -> None:
        if not self.history:
            return self.say("There is nothing to undo: no tile has been turned.", "refused")
        cell, self.turned[cell] = self.history.pop()
        self._report("Turned it back.")

    def hint(self) -> None:
        """Search for a route that follows the water for as long as it can."""
        wet = set(self.water())
        if self.puzzle.goal in wet:
            return self._report()
        result = self._search(wet)
        if result.status == "unknown" and self._pruned:
            result = self._search(set())
        if result.status == "unsolvable":
            return self.say("This board has no route, however its tiles are turned.", "hint")
        for (row, col, inlet), child in pairwise(result.path or ()):
            if self._tile(row, col) != tile_joining(inlet, outlet := OPPOSITE[child[2]]):
                sides = f"{inlet.name} and {outlet.name}".lower()
                advice = f"Turn tile {(row, col)} until it joins its {sides} sides."
                return self.say(advice, "hint", [(row, col)])
        self.say(f"No hint: a search of {HINT_BUDGET:,} states found no route.", "refused")

    @cached_property
    def _pruned(self) -> Pipes | None:
        small = self.puzzle.rows * self.puzzle.cols <= _MOST_TILES_PRUNED
        return self.puzzle.pruned() if small else None

    def _search(self, wet: set[Flow]) -> Result:
        puzzle, pruned = self.puzzle, self._pruned

        def children(state: Flow) -> list[Flow]:
            allowed = puzzle.children(state)
            if pruned:
                hopeful = [child for child in pruned.children(state) if child in allowed]
            else:
                hopeful = sorted(allowed, key=lambda child: -child[0] - child[1])
            return sorted(hopeful, key=lambda child: child not in wet)

        guided = SimpleNamespace(
            start=puzzle.start, is_goal=puzzle.is_goal, key=puzzle.key, children=children
        )
        return solve(guided, budget=HINT_BUDGET)

    def _report(self, first: str = "") -> None:
        words, mood = self._standing()
        self.say(f"{first} {words}".strip(), mood)

    def _standing(self) -> tuple[str, Mood]:
        *wet, end = self.water()
        cell = self.puzzle.key(end)
        if end == self.puzzle.goal:
            return f"The water runs through {count(len(wet), 'tile')} to the outlet!", "solved"
        if not self.puzzle.has_pipe(end):
            fix = "Turn a tile that it has passed." if wet else "This board has no route."
            return f"The water {self.puzzle.why_not(end)}. {fix}", "stuck"
        if cell in map(self.puzzle.key, wet):
            return f"The water runs back into tile {cell}, which it already uses.", "stuck"
        if self._onward(end):
            return f"This puzzle's rules do not let the water leave tile {cell} that way.", "stuck"
        return f"The water stops at tile {cell}, which is not turned to meet it.", "playing"
