"""A few moves of a puzzle, from which its states are named and drawn all in one way."""

import io
from contextlib import redirect_stdout, suppress
from itertools import islice

from puzzlelib.describe.grids import Move
from puzzlelib.search.depth_first import steps
from puzzlelib.search.puzzle import Puzzle, State

_MOST_STEPS = 150


def sample_moves(puzzle: Puzzle | None) -> list[Move]:
    moves: list[Move] = []
    path: list[State] = []
    # A fault in the puzzle is reported by the tool that meets it in earnest.
    with suppress(Exception), redirect_stdout(io.StringIO()):
        for kind, state in islice(steps(puzzle, "path", None), _MOST_STEPS) if puzzle else ():
            if kind == "pop":
                path.pop()
            elif kind != "goal":
                moves += [(parent, state) for parent in path[-1:]]
                path += [state] if kind == "push" else []
    return moves
