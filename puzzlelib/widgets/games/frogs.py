"""Playing the frogs by clicking on them."""

from puzzlelib.formats.frogs import GAP
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.widgets.games.moves import MovesGame


class FrogsGame(MovesGame):
    puzzle: Frogs
    invitation = N_("Swap the two groups. Click a frog to make it hop.")

    def offers(self) -> None:
        return None

    def click(self, target: int) -> None:
        state = self.path[-1]
        if self.puzzle.is_goal(state):
            self.say(tr("The frogs have swapped. Press Reset to play again."), "solved")
        elif state[target] == GAP:
            self.say(tr("That stone is empty. Click the frog that should hop onto it."), "refused")
        elif hops := [child for child in self.choices() if child[target] == GAP]:
            self.move(hops[0])
        else:
            why = self.puzzle.why_not(state, target) or tr("may not move, by this puzzle's rules")
            self.report(tr("The frog on stone {n} {reason}.", n=target, reason=why), "refused")
