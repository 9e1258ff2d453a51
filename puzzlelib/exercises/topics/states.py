"""Exercises on states."""

from collections.abc import Iterator
from itertools import permutations, product
from math import comb

from puzzlelib.exercises.judge import Case, Exercise, Run
from puzzlelib.puzzles.frogs import Frogs

_SIDES = sorted(product(range(1, 5), repeat=2), key=sum)


def arrangements() -> Iterator[tuple[Frogs, str]]:
    for left, right in (1, 1), (1, 2), (2, 1), (2, 2), (3, 3):
        frogs = Frogs(left, right)
        for state in sorted({"".join(order) for order in permutations(frogs.start)}):
            yield frogs, state


def _guess_start(run: Run) -> str | None:
    if isinstance(run.got, list | tuple):
        return 'the symbols are not joined. The state is one string: "R" * 2 is "RR".'
    if isinstance(run.got, str):
        return 'a group is on the wrong side or has the wrong size, or the gap is not "_".'
    return None


def _guess_swapped(run: Run) -> str | None:
    if run.got is True:
        return "only the frogs' order is tested. The gap must lie between the two groups."
    if run.got is False:
        return "the goal is written for one size of row. Count each kind of frog in the state."
    return None


def _frozen_cases() -> Iterator[Case]:
    for rows in [[1]], [[1, 2]], [[1], [2]], [[1, 2, 3], [4, 0, 5]], [["a", "b"], ["c", "_"]]:
        yield Case((rows,), tuple(map(tuple, rows)))


def _guess_frozen(run: Run) -> str | None:
    if isinstance(run.got, tuple) and any(isinstance(row, list) for row in run.got):
        return "only the outer list became a tuple. A list inside it still makes it unhashable."
    if isinstance(run.got, list):
        return "the result is a list or a generator, and not a tuple. Wrap it in tuple(...)."
    return None


def _count_cases() -> Iterator[Case]:
    for left, right in [*_SIDES[:10], (12, 12), (20, 30)]:
        yield Case((left, right), (left + right + 1) * comb(left + right, left), Frogs(left, right))


def _guess_count(run: Run) -> str | None:
    if isinstance(run.error, TimeoutError):
        return "every arrangement is listed, and there are too many. Count them with math.comb."
    if run.got == comb(sum(run.args), run.args[0]):
        return "the gap is forgotten. It may be on any of the stones."
    return "frogs of one kind are counted as if they could be told apart." if run.got else None


EXERCISES = {
    "start_state": Exercise(
        lambda: (Case(sides, Frogs(*sides).start, Frogs(*sides)) for sides in _SIDES), _guess_start
    ),
    "is_swapped": Exercise(
        lambda: (
            Case((state,), frogs.is_goal(state), frogs, state) for frogs, state in arrangements()
        ),
        _guess_swapped,
    ),
    "freeze": Exercise(_frozen_cases, _guess_frozen),
    "count_arrangements": Exercise(_count_cases, _guess_count),
}
