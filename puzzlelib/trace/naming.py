"""What the pictures call a state: itself if that is short, and otherwise what changed."""

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from itertools import islice

from puzzlelib.describe.changes import change
from puzzlelib.describe.grids import Move, find_grid
from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import columns, compact, shorten
from puzzlelib.language import tr
from puzzlelib.search.depth_first import steps
from puzzlelib.search.puzzle import Puzzle, State

_SHORT, _SHORT_IF_GROWING, _SHORT_MOVE, _LONGEST = 14, 9, 18, 22
_MOST_STEPS = 150


def describe_move(puzzle: Puzzle | None, state: State, child: State) -> str:
    """The move in the puzzle's own words, or "" if it has none."""
    describe = getattr(puzzle, "describe_move", None)
    return str(describe(state, child)) if describe else ""


def refusals(puzzle: Puzzle | None, state: State, most: int) -> list[str]:
    """The first few moves that the puzzle refuses, each with its reason."""
    refused = islice(getattr(puzzle, "refused_moves", lambda _: ())(state), most)
    # Translators: a move that a puzzle refuses, and why. Either may be in a learner's own words.
    return [tr("{move} {reason}", move=move, reason=reason) for move, reason in refused]


class Namer:
    """Settles on one way of naming for the whole puzzle, so that names can be compared."""

    def __init__(self, puzzle: Puzzle | None) -> None:
        self._puzzle = puzzle
        self.moves = moves = sample_moves(puzzle)
        self._own = getattr(puzzle, "describe_state", None)
        self.grid = find_grid(puzzle.start, moves) if puzzle else None
        states = [state for move in moves for state in move] or [getattr(puzzle, "start", "")]
        on_grid = self.grid is not None and self.grid.names_moves
        self.by_state = bool(self._own) or (not on_grid and _are_short(states))
        self._by_move = False
        with suppress(Exception):
            widths = [columns(describe_move(puzzle, *move)) for move in moves]
            self._by_move = all(0 < width <= _SHORT_MOVE for width in widths or [0])

    def whole(self, state: State, most: int = _LONGEST) -> str:
        return shorten(str(self._own(state)), most) if self._own else compact(state, most)

    def start(self, state: State) -> str:
        return self.whole(state) if self.by_state else tr("start")

    def child(self, parent: State, state: State, most: int = _LONGEST) -> str:
        if self.by_state:
            return self.whole(state, most)
        if self._by_move:
            return shorten(describe_move(self._puzzle, parent, state), most)
        with suppress(Exception):  # The state may be unlike those sampled, or hard to compare.
            read = self.grid.rows if self.grid and self.grid.names_moves else lambda each: each
            return shorten(change(read(parent), read(state)), most) or tr("no change")
        return self.whole(state, most)

    def children(self, parent: State, states: Sequence[State]) -> list[str]:
        """A name for each child, and no two alike."""
        return told_apart([self.child(parent, state) for state in states])

    def move_beside(self, name: str, parent: State, state: State) -> str:
        """The move in the puzzle's own words, if they add something to the child's name."""
        move = describe_move(self._puzzle, parent, state)
        return "" if name.startswith(move) else move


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


def told_apart(names: Sequence[str]) -> list[str]:
    """
    >>> told_apart(["+1", "+2", "+1"])
    ['+1 #1', '+2', '+1 #2']
    """
    in_all, so_far = Counter(names), Counter[str]()
    distinct = []
    for name in names:
        so_far[name] += 1
        distinct.append(f"{name} #{so_far[name]}" if in_all[name] > 1 else name)
    return distinct


def _are_short(states: Sequence[State]) -> bool:
    lengths = [len(state) for state in states if isinstance(state, tuple | frozenset)]
    growing = any(length > lengths[0] for length in lengths)
    few_atoms = all(
        is_atom(state)
        and not isinstance(state, str)
        or (isinstance(state, tuple) and len(state) <= 3 and all(map(is_atom, state)))
        for state in states
    )
    most = _SHORT_IF_GROWING if growing else _LONGEST if few_atoms else _SHORT
    return all(columns(compact(state, 99)) <= most for state in states)
