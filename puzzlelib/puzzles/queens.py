"""Place n queens on an n by n board so that no two attack each other."""

from collections.abc import Iterator, Sized
from typing import Any, TypeAlias

from puzzlelib.language import N_, tr
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.validation import is_within, refuse_state, whole_number

Columns: TypeAlias = tuple[int, ...]
MOST_QUEENS = 100


class Queens(ShownAsPicture):
    """A state gives the column of each queen so far, row by row. Only safe squares are tried.

    n: the number of queens, and of rows and columns, from 1 to 100.

    >>> Queens(4).children((0,))
    [(0, 2), (0, 3)]
    """

    avoid = "nothing"  # Each move adds a queen, so no state can come round again.

    def __init__(self, n: int = 8) -> None:
        self.n = whole_number(tr("The number of queens"), n, 1, MOST_QUEENS)
        self.start: Columns = ()

    def is_goal(self, state: Columns) -> bool:
        return len(state) == self.n

    def children(self, state: Columns) -> list[Columns]:
        try:
            attacked = set(state)
            for row, col in enumerate(state):
                distance = len(state) - row
                attacked.update((col - distance, col + distance))
        except TypeError:
            self.require_state(state)
            raise
        return [(*state, col) for col in range(self.n) if col not in attacked]

    def require_state(self, value: Any) -> None:
        if not (isinstance(value, Sized) and is_within(value, [self.n] * min(len(value), self.n))):
            said = N_("A state is a tuple with the column of each queen so far, from 0 to {last}.")
            refuse_state(value, tr(said, last=self.n - 1))

    def describe_move(self, state: Columns, child: Columns) -> str:
        return tr("a queen on row {row}, column {col}", row=len(state), col=child[-1])

    def refused_moves(self, state: Columns) -> Iterator[tuple[str, str]]:
        safe = {child[-1] for child in self.children(state)}
        for col in range(self.n):
            if col not in safe:
                reason = tr("is taken") if col in state else tr("is on a queen's diagonal")
                yield tr("column {col}", col=col), reason

    def __repr__(self) -> str:
        return f"Queens({self.n})"
