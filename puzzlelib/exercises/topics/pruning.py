"""An exercise that only a pruned search can finish."""

import random
from collections.abc import Iterator

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.comparing import same_groups
from puzzlelib.exercises.judge import Run


def subsets(numbers: list[int], target: int) -> Iterator[tuple[int, ...]]:
    if target == 0:
        yield ()
    for place, number in enumerate(numbers):
        if number <= target:
            for rest in subsets(numbers[place + 1 :], target - number):
                yield (number, *rest)


def _sums() -> Iterator[tuple[list[int], int]]:
    yield from [([1], 1), ([2], 1), ([1, 2], 2), ([2, 1], 1), ([1, 2, 3], 3), ([9, 2, 4], 6)]
    chooser = random.Random(1)
    for size in sorted([3, 4, 5, 6, 7] * 4):
        numbers = chooser.sample(range(1, 12), size)
        yield numbers, chooser.randint(2, sum(numbers))
    yield from [
        ([], 1),
        ([700, 20, 300, 680], 1000),
        *[(list(range(1, 11)), total) for total in (27, 55)],
    ]
    # Two numbers more each time, so that an answer that tries every subset is stopped in good time.
    for size in range(10, 41, 2):
        yield chooser.sample(range(1, size + 1), size), 14 if size == 40 else 7


def _guess_unpruned(run: Run) -> str | None:
    if run.limit in ("lines", "memory") and len(run.given[0]) >= 12:  # It passed the small cases.
        return "too many subsets are tried. Give up a branch as soon as its sum passes the target."
    return None


EXERCISES = [
    exercise(
        "subsets",
        subsets,
        _sums,
        same=same_groups,
        guess=_guess_unpruned,
        most_lines=300_000,
        mistakes={
            "a number may be used twice. Go on only to later numbers.": {"place + 1 :": "place:"},
            "numbers are taken in every order. Go on only to later numbers.": {
                "numbers[place + 1 :]": "numbers[:place] + numbers[place + 1 :]"
            },
            "one large number ends the loop. The list is not sorted, so a later one may fit.": {
                "        if number <=": "        if number > target: break\n        if number <="
            },
            "a branch is given up when its sum reaches the target, and not when it passes it.": {
                "<= target": "< target"
            },
        },
    )
]
