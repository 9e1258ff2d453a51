"""Measure out an amount of water with jugs that have no scale."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any, TypeAlias

from puzzlelib.language import N_, tr
from puzzlelib.search.display import ShownAsPicture
from puzzlelib.search.validation import is_within, refuse_state, whole_number

Amounts: TypeAlias = tuple[int, ...]
MOST_JUGS = 8


class Jugs(ShownAsPicture):
    """Fill a jug, empty one, or pour one into another, until some jug holds `goal` litres.

    sizes: the litres that each jug holds, for up to 8 jugs. They all start empty.
    goal: the litres to measure out.

    >>> Jugs((3, 5), goal=4).children((3, 0))
    [(3, 5), (0, 0), (0, 3)]
    """

    avoid = "seen"

    def __init__(self, sizes: Iterable[int] = (3, 5), goal: int = 4) -> None:
        if not isinstance(sizes, Iterable):
            raise TypeError(
                tr("Put the jugs' sizes in brackets of their own: Jugs((3, 5), goal=4).")
            )
        self.sizes = tuple(whole_number(tr("A jug's size"), size, 1) for size in sizes)
        whole_number(tr("The number of jugs"), len(self.sizes), 1, MOST_JUGS)
        self.goal = whole_number("goal", goal, 0)
        self.start: Amounts = (0,) * len(self.sizes)

    def is_goal(self, state: Amounts) -> bool:
        return self.goal in state

    def children(self, state: Amounts) -> list[Amounts]:
        self.require_state(state)
        return [child for child, _, _ in self._moves(state) if child != state]

    def require_state(self, value: Any) -> None:
        if not is_within(value, [size + 1 for size in self.sizes]):
            said = N_("A state gives the litres in each jug, from {empty} to {full}.")
            refuse_state(value, tr(said, empty=self.start, full=self.sizes))

    def _moves(self, state: Amounts) -> Iterator[tuple[Amounts, str, tuple[int, int]]]:
        """Each child, the words for its move, and the jugs that it is from and to."""

        def holding(changes: dict[int, int]) -> Amounts:
            return tuple(changes.get(jug, amount) for jug, amount in enumerate(state))

        for jug, size in enumerate(self.sizes):
            yield holding({jug: size}), N_("fill the {target}-litre jug"), (jug, jug)
        for jug in range(len(state)):
            yield holding({jug: 0}), N_("empty the {source}-litre jug"), (jug, jug)
        for source, target in permutations(range(len(state)), 2):
            poured = min(state[source], self.sizes[target] - state[target])
            child = holding({source: state[source] - poured, target: state[target] + poured})
            yield child, N_("pour the {source} into the {target}"), (source, target)

    def describe_move(self, state: Amounts, child: Amounts) -> str:
        words, (source, target) = {move[0]: move[1:] for move in self._moves(state)}[child]
        return tr(words, source=self.sizes[source], target=self.sizes[target])

    def __repr__(self) -> str:
        return f"Jugs({self.sizes}, goal={self.goal})"
