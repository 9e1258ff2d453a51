"""Two groups of frogs swap sides on a row of stones."""

from collections.abc import Iterator
from typing import Any, Self

from puzzlelib.formats.frogs import GAP, MOST_FROGS, read_frogs
from puzzlelib.language import N_, tr
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.validation import refuse_state, whole_number

_HOPS = {
    1: N_("the frog on stone {n} steps right"),
    2: N_("the frog on stone {n} jumps right"),
    -1: N_("the frog on stone {n} steps left"),
    -2: N_("the frog on stone {n} jumps left"),
}


class Frogs(ShownAsPicture):
    """A frog moves only forwards: one stone into the gap, or over exactly one frog.

    left: how many frogs start on the left, from 0 to 100.
    right: how many start on the right; by default, as many as on the left.

    >>> frogs = Frogs(2)
    >>> frogs.start, frogs.goal
    ('RR_LL', 'LL_RR')
    >>> frogs.children("RR_LL")
    ['RRL_L', 'RRLL_', 'R_RLL', '_RRLL']
    """

    def __init__(self, left: int = 3, right: int | None = None) -> None:
        if isinstance(left, str):
            said = N_("Frogs(...) takes a number. For a row, use Frogs.parse({row!r}).")
            raise TypeError(tr(said, row=left))
        name = tr("The number of frogs on a side")
        left = whole_number(name, left, 0, MOST_FROGS)
        right = left if right is None else whole_number(name, right, 0, MOST_FROGS)
        self._place("R" * left + GAP + "L" * right, "R", "L")

    def _place(self, start: str, rightward: str, leftward: str) -> None:
        self.start, self.rightward, self.leftward = start, rightward, leftward
        self.goal = leftward * start.count(leftward) + GAP + rightward * start.count(rightward)

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def children(self, state: str) -> list[str]:
        try:
            gap = state.index(GAP)
        except (AttributeError, ValueError):
            self.require_state(state)
            raise
        found = []
        for stone in (gap + 1, gap + 2, gap - 1, gap - 2):
            facing_gap = self.leftward if stone > gap else self.rightward
            if 0 <= stone < len(state) and state[stone] == facing_gap:
                row = list(state)
                row[gap], row[stone] = row[stone], GAP
                found.append("".join(row))
        return found

    def require_state(self, value: Any) -> None:
        right, left = self.rightward, self.leftward
        if not isinstance(value, str) or value.count(GAP) != 1 or {*value} - {right, left, GAP}:
            said = N_("A state is a string of {right}, {left} and one _, such as {start!r}.")
            refuse_state(value, tr(said, right=right, left=left, start=self.start))

    def describe_move(self, state: str, child: str) -> str:
        stone, gap = child.index(GAP), state.index(GAP)
        return tr(_HOPS[max(-2, min(gap - stone, 2))], n=stone)  # A subclass may jump farther.

    def refused_moves(self, state: str) -> Iterator[tuple[str, str]]:
        """The frogs that cannot move, nearest to the gap first, each with the reason."""
        gap = state.index(GAP)
        free = {each.index(GAP) for each in (state, *self.children(state))}
        for stone in sorted(range(len(state)), key=lambda stone: abs(stone - gap)):
            if stone not in free and (reason := self.why_not(state, stone)):
                yield tr("the frog on stone {n}", n=stone), reason

    def why_not(self, state: str, stone: int) -> str | None:
        gap = state.index(GAP)
        if (state[stone] == self.rightward) != (stone < gap):
            return tr("faces away from the gap, and frogs never go backwards")
        if abs(stone - gap) > 2:
            return tr("would have to jump {n} frogs, and can jump only one", n=abs(stone - gap) - 1)
        return None

    @classmethod
    def parse(cls, text: str, *, rightward: str | None = None) -> Self:
        """Read a typed row, and return the Frogs that start from it.

        text: two symbols for frogs and one for the gap, such as "RRR_LLL".
        rightward: the symbol of the frogs that hop right, if the row does not show it.

        >>> Frogs.parse("T T - F F").start
        'TT_FF'
        """
        frogs = cls(0)
        frogs._place(*read_frogs(text, rightward))
        return frogs

    def __repr__(self) -> str:
        left, right = self.start.count(self.rightward), self.start.count(self.leftward)
        if self.start == "R" * left + GAP + "L" * right:
            return f"Frogs({left})" if left == right else f"Frogs({left}, {right})"
        return f"Frogs.parse({self.start!r}, rightward={self.rightward!r})"
