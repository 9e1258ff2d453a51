"""An exercise that only a pruned search can finish."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from puzzlelib.exercises.judge import Case, Exercise, Run, differs_in_any_order


def _subset_cases() -> Iterator[Case]:
    small = [([1], 1), ([2], 1), ([1, 2], 2), ([1, 2, 3], 3), ([5, 1, 4, 2, 3], 7), ([9, 2, 4], 6)]
    for numbers, target in [*small, (list(range(40, 0, -1)), 14)]:
        usable = sorted(number for number in numbers if number <= target)
        subsets = (each for size in range(5) for each in combinations(usable, size))
        yield Case((numbers, target), [each for each in subsets if sum(each) == target])


def _fault(run: Run) -> str | None:
    return differs_in_any_order(replace(run, got=[tuple(sorted(each)) for each in run.got]))


def _guess(run: Run) -> str | None:
    if isinstance(run.error, TimeoutError):
        return "every subset is tried. Give up a branch as soon as its sum passes the target."
    if run.error or run.got is None:
        return None
    if any(len(each) == 0 for each in run.got):
        return "a subset is stored without a copy. Store tuple(chosen)."
    if len(run.got) > len(run.case.expected):
        return "numbers are taken in every order, or twice. Go on only to later numbers."
    return "`yield from` is missing, or one large number ends the loop. The list is not sorted."


EXERCISES = {"subsets": Exercise(_subset_cases, _guess, _fault)}
