"""Playing the frogs by clicking on them."""

from puzzlelib.formats.frogs import GAP
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.view.games.walk import Walk


class Hopping(Walk):
    puzzle: Frogs

    def __init__(self, puzzle: Frogs) -> None:
        super().__init__(puzzle)
        self.say(self._status("Swap the two groups. Click a frog to make it hop."))

    def click(self, stone: int) -> None:
        state = self.path[-1]
        if self.puzzle.is_goal(state):
            self.say(self._status("") + " Press Reset to play again.")
        elif state[stone] == GAP:
            self.say("That stone is empty. Click the frog that should hop onto it.")
        elif reason := self.puzzle.why_not(state, stone):
            stuck = "" if self.choices() else " " + self._status("")
            self.say(f"The frog on stone {stone} {reason}.{stuck}")
        else:
            self.move(next(child for child in self.choices() if child[stone] == GAP))
