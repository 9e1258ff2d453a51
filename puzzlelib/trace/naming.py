"""What the pictures call a state and a move."""

from puzzlelib.search.puzzle import Puzzle, State


def describe_move(puzzle: Puzzle | None, state: State, child: State) -> str:
    """The move in the puzzle's own words, or "" if it has none."""
    describe = getattr(puzzle, "describe_move", None)
    return str(describe(state, child)) if describe else ""
