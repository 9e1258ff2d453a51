"""Finding the grid in a puzzle's states, however its author has stored it."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from math import dist, isqrt
from typing import Any, NamedTuple

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.shapes import (
    BLANKS,
    Cell,
    Rows,
    fields_of,
    is_atom,
    is_cell,
    is_row,
    ragged_rows_of,
    rows_of,
)

OFF_BOARD = "\0"  # a cell that is no part of the board
_WIDEST = 60
Move = tuple[Any, Any]  # a state and one of its children
_Reader = Callable[[Any, list[Cell]], Rows]  # a part of a state, and the cells in its other parts


class GridReader(NamedTuple):
    part: Any  # which part of a state holds the grid; None for the whole
    read: _Reader
    names_moves: bool  # whether a move is better told on the grid than on the value itself

    def rows(self, state: Any) -> Rows:
        return self.read(_part(state, self.part), _other_cells(state, self.part))

    def rest(self, state: Any) -> dict[Any, Any]:
        parts = {} if self.part is None else _parts(state)
        return {key: value for key, value in parts.items() if key != self.part}


def find_grid(start: Any, moves: Sequence[Move]) -> GridReader | None:
    """A grid is rows, a flat square, a collection of (row, col) pairs, or piles of items."""
    states = [start, *(child for _, child in moves)]
    shared = [key for key in _parts(start) if all(key in _parts(state) for state in states)]
    for part in [None, *shared]:
        values = [_part(state, part) for state in states]
        pairs = [(_part(parent, part), _part(child, part)) for parent, child in moves]
        if pairs and all(before == after for before, after in pairs):
            continue
        if all(map(rows_of, values)) and not _are_words(values):
            return GridReader(part, lambda value, _: rows_of(value) or [[value]], True)
        if _are_folded(values, pairs):
            return GridReader(part, lambda value, _: _folded(value), True)
        others = {cell for state in states for cell in _other_cells(state, part)}
        if read := _plotter(values, others) or _piler(values):
            return GridReader(part, read, False)
    return None


def _parts(state: Any) -> dict[Any, Any]:
    return fields_of(state) or (dict(enumerate(state)) if isinstance(state, tuple) else {})


def _part(state: Any, key: Any) -> Any:
    return state if key is None else _parts(state)[key]


def _other_cells(state: Any, key: Any) -> list[Cell]:
    return [] if key is None else [part for part in _parts(state).values() if is_cell(part)]


def _are_words(values: list[Any]) -> bool:
    return all(
        is_row(value) and all(str(row).isalpha() and str(row).islower() for row in value)
        for value in values
    )


def _folded(flat: Sequence[Any]) -> Rows:
    side = isqrt(len(flat))
    return [flat[row * side : (row + 1) * side] for row in range(side)]


def _are_folded(values: list[Any], pairs: list[Move]) -> bool:
    """A flat square is a grid if its moves only fill cells, or change cells that touch."""
    if not all(
        (is_row(each) or isinstance(each, str)) and all(map(is_atom, each)) for each in values
    ):
        return False
    length = len(values[0])
    if length < 9 or isqrt(length) ** 2 != length or {len(each) for each in values} != {length}:
        return False
    moves = [changed_cells(_folded(before), _folded(after)) for before, after in pairs]
    if all(len({old for old, _ in move.values()}) == 1 for move in moves):
        overwritten = {old for move in moves for old, _ in move.values()}
        if len(overwritten) == 1 and overwritten <= set(BLANKS):
            return True
    return all(map(_touch, moves)) and any(len({row for row, _ in move}) > 1 for move in moves)


def _touch(cells: Collection[Cell]) -> bool:
    def beside(one: Cell, other: Cell) -> bool:
        return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1

    return len(cells) < 2 or all(any(beside(one, other) for other in cells) for one in cells)


def _are_squares(sequences: list[Sequence[Cell]]) -> bool:
    """Whether pairs in order make a king's or a knight's walk, or fill the rows one by one."""
    if all(row == at for each in sequences for at, (row, _) in enumerate(each)):
        return True
    steps = [step for each in sequences for step in pairwise(each)]
    chained = all(one[1] == other[0] for one, other in steps)  # as dominoes and edges are
    return not chained and all(dist(*step) < 2.3 for step in steps)


def _plotter(values: list[Any], others: set[Cell]) -> _Reader | None:
    """A set of cells is drawn as pegs, and a walk is numbered. The board also covers `others`."""
    if not all(isinstance(each, tuple | frozenset) and all(map(is_cell, each)) for each in values):
        return None
    if isinstance(values[0], tuple) and not _are_squares(values):
        return None
    met = {cell for value in values for cell in value}
    if not met or not all(0 <= place < _WIDEST for cell in met | others for place in cell):
        return None
    # Only a board that starts full shows its outline.
    has_holes = not others and len(values[0]) > len(met) / 2

    def read(cells: Collection[Cell], more: list[Cell]) -> Rows:
        ordered = isinstance(cells, tuple)
        held = {cell: turn if ordered else True for turn, cell in enumerate(cells, 1)}
        covered = {*met, *others, *cells, *more}
        rows, cols = (min(max(cell[axis] for cell in covered) + 1, _WIDEST) for axis in (0, 1))
        return [
            [
                held.get((row, col), OFF_BOARD if has_holes and (row, col) not in met else None)
                for col in range(cols)
            ]
            for row in range(rows)
        ]

    return read


def _piler(values: list[Any]) -> _Reader | None:
    """Piles that pass items among them, such as the pegs of Hanoi: a row for each."""
    if not all(is_row(each) and ragged_rows_of(each) for each in values):
        return None
    if len({tuple(sorted(repr(item) for pile in each for item in pile)) for each in values}) > 1:
        return None
    if (
        len({len(each) for each in values}) > 1
        or len({frozenset(map(repr, each)) for each in values}) == 1
    ):
        return None
    longest = max(len(pile) for value in values for pile in value)

    def read(piles: Rows, _: list[Cell]) -> Rows:
        width = max(longest, *map(len, piles))
        return [[*pile, *[None] * (width - len(pile))] for pile in piles]

    return read
