"""Playing the plumber by turning tiles."""

from itertools import pairwise
from types import SimpleNamespace

from puzzlelib.puzzles.pipes import OPENINGS, OPPOSITE, TREE, Cell, Flow, Pipes, leave, tile_joining
from puzzlelib.search.depth_first import solve
from puzzlelib.support.words import count
from puzzlelib.view.games.walk import HINT_BUDGET

_CLOCKWISE = {1: 2, 2: 3, 3: 4, 4: 1, 5: 6, 6: 5}


class Plumbing:
    def __init__(self, puzzle: Pipes) -> None:
        self.puzzle = puzzle
        self._pruned: Pipes | None = None
        self.hinted: list[Cell] = []
        self.reset()

    def reset(self) -> None:
        self.grid = [list(row) for row in self.puzzle.grid]
        self._turned: list[tuple[Cell, int]] = []
        self._report("Click a pipe to turn it. ")

    def water(self) -> list[Flow]:
        """The states that the water reaches. The last is where it stops."""
        path = [self.puzzle.start]
        while self.puzzle.has_pipe(path[-1]):
            row, col, inlet = path[-1]
            sides = OPENINGS[self.grid[row][col]]
            if inlet not in sides:
                break
            path.append(leave(row, col, *(sides - {inlet})))
        return path

    def click(self, cell: Cell) -> None:
        row, col = cell
        if self.grid[row][col] == TREE:
            return self.say(f"Tile {cell} is a tree. It has no pipe to turn.")
        self._turned.append((cell, self.grid[row][col]))
        self.grid[row][col] = _CLOCKWISE[self.grid[row][col]]
        self._report()

    def undo(self) -> None:
        if not self._turned:
            return self.say("There is nothing to undo: no tile has been turned.")
        (row, col), self.grid[row][col] = self._turned.pop()
        self._report("Turned it back. ")

    def hint(self) -> None:
        """Search for a route that follows the water for as long as it can."""
        wet = set(self.water())
        if self.puzzle.goal in wet:
            return self._report()
        board = self._pruned = self._pruned or self.puzzle.pruned()
        water_first = SimpleNamespace(
            start=board.start,
            is_goal=board.is_goal,
            key=board.key,
            children=lambda state: sorted(board.children(state), key=lambda new: new not in wet),
        )
        result = solve(water_first, budget=HINT_BUDGET)
        if result.status == "unknown":
            result = solve(board, budget=HINT_BUDGET)
        if result.path is None:
            certain = result.status == "unsolvable"
            return self.say(
                "Hint: this board has no route, however its tiles are turned."
                if certain
                else f"No hint: a search of {HINT_BUDGET:,} states found no route."
            )
        for (row, col, inlet), child in pairwise(result.path):
            if self.grid[row][col] != tile_joining(inlet, outlet := OPPOSITE[child[2]]):
                sides = f"{inlet.name} and {outlet.name}".lower()
                self.say(f"Hint: turn tile {(row, col)} until it joins its {sides} sides.")
                self.hinted = [(row, col)]
                return

    def say(self, message: str) -> None:
        self.message = message
        self.hinted = []

    def _report(self, said: str = "") -> None:
        *wet, end = self.water()
        cell = self.puzzle.key(end)
        if end == self.puzzle.goal:
            self.say(f"Solved! The water runs through {count(len(wet), 'tile')} to the outlet.")
        elif not self.puzzle.has_pipe(end):
            mend = "Turn a tile that it has passed." if wet else "This board has no route."
            self.say(f"{said}Stuck: the water {self.puzzle.why_not(end)}. {mend}")
        elif cell in map(self.puzzle.key, wet):
            self.say(f"{said}Stuck: the water runs back into tile {cell}, which it already uses.")
        else:
            self.say(f"{said}The water stops at tile {cell}, which is not turned to meet it.")
