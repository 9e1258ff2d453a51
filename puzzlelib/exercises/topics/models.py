"""Exercises in which the learner models a whole puzzle, with states of their own choosing."""

from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from puzzlelib.exercises.feedback import Feedback
from puzzlelib.exercises.judge import MOST_LINES, SECONDS, describe_error, in_a_word, quietly
from puzzlelib.exercises.puzzle_check import check_puzzle
from puzzlelib.search.breadth_first import breadth_first
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result
from puzzlelib.support.words import count
from puzzlelib.trace.recording import record
from puzzlelib.view.stills import draw_path
from puzzlelib.watching.leash import Leash

if TYPE_CHECKING:
    from puzzlelib.view.widgets.stepping import Stepper


@dataclass(frozen=True)
class Model:
    """Judges a class by what no choice of states can change: its shortest solutions."""

    fewest_moves: dict[int, int | None]  # by the number given to the class; None if unsolvable
    too_easy: str
    too_hard: str

    def __call__(self, name: str, answer: Any) -> Feedback:
        leash = Leash(MOST_LINES, SECONDS)
        for size, fewest in self.fewest_moves.items():
            case = {"Smallest failing case": f"{getattr(answer, '__name__', name)}({size})"}
            puzzle, error = quietly(leash, partial(answer, size))
            if error is None:
                if not (soundness := check_puzzle(puzzle)).passed:
                    return soundness
                result, error = quietly(leash, partial(_shortest, puzzle))
            if error:
                return Feedback(
                    False,
                    f"{name}: not yet. {in_a_word(error)}",
                    {**case, "Got": describe_error(error)},
                )
            moves = len(result.path) - 1 if result.path else None
            if moves == fewest and result.status != "unknown":
                continue
            easy = moves is not None and (fewest is None or moves < fewest)
            guess = self.too_easy if easy else self.too_hard
            got = _in_words(moves)
            if result.status == "unknown":
                got, guess = (
                    "states without end",
                    "a number in the state can grow or shrink for ever.",
                )
            details = {
                **case,
                "Expected": _in_words(fewest),
                "Got": got,
                "A guess": f"Perhaps {guess}",
            }
            picture, _ = quietly(leash, partial(draw_path, puzzle, result.path))
            return Feedback(
                False,
                f"{name}: not yet. The rules differ.",
                details,
                picture,
                partial(_replay, puzzle),
            )
        return Feedback(True, f"{name}: passed all {count(len(self.fewest_moves), 'case')}.")


def _replay(puzzle: Puzzle) -> "Stepper":
    from puzzlelib.view.widgets.stepping import stepper

    return stepper(record(puzzle, budget=200))


def _shortest(puzzle: Puzzle) -> Result:
    """A shortest solution; or "unknown" if the states go on without end, as they would trap DFS."""
    goalless = SimpleNamespace(
        start=puzzle.start,
        children=lambda state: () if puzzle.is_goal(state) else puzzle.children(state),
        is_goal=lambda state: False,
    )
    everything = breadth_first(goalless, budget=2000)
    return everything if everything.status == "unknown" else breadth_first(puzzle)


def _in_words(moves: int | None) -> str:
    return "no solution" if moves is None else f"a shortest solution of {count(moves, 'move')}"


EXERCISES = {
    "doubling": Model(
        # One doubling for each binary digit after the first, and one addition for each later 1.
        {
            target: target.bit_length() + target.bit_count() - 2
            for target in (1, 2, 3, 4, 7, 10, 23)
        },
        too_easy="the goal test accepts a number above the target, or the start is not 1.",
        too_hard="a move is missing, or a child that is equal to the target is dropped.",
    ),
    "hanoi": Model(
        {discs: 2**discs - 1 for discs in (1, 2, 3, 4)},
        too_easy="a disc may land on a smaller one or leave from under one, or is_goal is too lax.",
        too_hard="some pair of pegs is never tried, or an empty peg refuses a disc.",
    ),
    "sheep_and_wolves": Model(
        {1: 1, 2: 5, 3: 11, 4: None},
        too_easy="only one bank is tested for safety, or the boat may cross empty.",
        too_hard="a bank with wolves and no sheep is taken to be unsafe, or a boatload is missing.",
    ),
}
