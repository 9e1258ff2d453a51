"""Lesson 10: choices."""

import random
from collections.abc import Iterator
from itertools import permutations, product

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.comparing import same_groups
from puzzlelib.exercises.judge import MOST_LINES
from puzzlelib.language import N_

lesson = common.Lesson(10)


def lock_codes(wheels: list[str]) -> list[str]:
    found, chosen = [], []  # type: ignore[var-annotated]

    def explore() -> None:
        if len(chosen) == len(wheels):
            found.append("".join(chosen))
            return
        for symbol in wheels[len(chosen)]:
            chosen.append(symbol)
            explore()
            chosen.pop()

    explore()
    return found


def _wheels() -> Iterator[tuple[list[str]]]:
    for wheels in "A", "AB", "A 1", "AB 1", "A 12", "AB 12", "AB AB", "BA C 21", "AB AB AB":
        yield (wheels.split(),)
    chooser = random.Random(1)
    for size in sorted([2, 3, 4, 5] * 3):
        yield (["".join(chooser.sample("ABC123", chooser.randint(1, 3))) for _ in range(size)],)
    yield from [(["0123456789"] * 2,), (list("ABCDEFGHIJKLMNOPQRST"),), (["01"] * 8,)]


mistakes = lesson.add(lock_codes, _wheels, same="any_order")
mistakes[common.NO_POP] = {"chosen.pop()": "pass"}
mistakes[common.NOT_JOINED] = {'"".join': "list"}
mistakes[N_("No symbol is used twice in a code. Two wheels may show the same one.")] = {
    "chosen.append": "if symbol in chosen: continue\n            chosen.append"
}


def ways_to_pay(coins: list[int], amount: int) -> list[list[int]]:
    found, chosen = [], []  # type: ignore[var-annotated]

    def explore(start: int, left: int) -> None:
        if left == 0:
            found.append(list(chosen))
            return
        for index in range(start, len(coins)):
            if coins[index] <= left:
                chosen.append(coins[index])
                explore(index, left - coins[index])
                chosen.pop()

    explore(0, amount)
    return found


def _purses() -> Iterator[tuple[list[int], int]]:
    for size in 1, 2, 3:
        yield from product(map(list, permutations([1, 2, 3], size)), range(1, 5))
    chooser = random.Random(1)
    for amount in range(5, 21):
        yield chooser.sample(range(2, 12), chooser.randint(2, 5)), amount
    yield from [([], 1), ([1], 40), ([50, 20, 100], 200), (list(range(12, 0, -1)), 12)]


mistakes = lesson.add(ways_to_pay, _purses, same=same_groups)
mistakes[N_("Each coin is used only once. The next call may begin at the same coin.")] = {
    "explore(index,": "explore(index + 1,"
}
mistakes[common.EVERY_ORDER] = {"explore(index,": "explore(0,"}
mistakes[common.EARLY_BREAK] = {"chosen.pop()": "chosen.pop()\n            else: break"}


def different_drinks(fruits: list[str]) -> list[list[str]]:
    fruits = sorted(fruits)
    found, chosen = [], []  # type: ignore[var-annotated]

    def explore(start: int) -> None:
        found.append(list(chosen))
        tried = set()
        for index in range(start, len(fruits)):
            if fruits[index] not in tried:
                tried.add(fruits[index])
                chosen.append(fruits[index])
                explore(index + 1)
                chosen.pop()

    explore(0)
    return found


def _bowls() -> Iterator[tuple[list[str]]]:
    for size in 1, 2, 3:
        yield from ((list(fruits),) for fruits in product("ABC"[:size], repeat=size))
    for fruits in "", "ABAB", "CABAC", "BANANA", "DCBAABC", "HGFEDCBA":
        yield (list(fruits),)
    yield from [(["pear", "fig", "pear"],), (["A", "AB", "B"],)]
    # Two more each time, so that an answer that makes every subset is stopped in good time.
    yield from ((list("BA" * pairs),) for pairs in range(4, 13))


_unpruned = common.if_stopped(
    10, N_("Too many subsets are made. Prune the repeats in the search, and not afterwards.")
)
mistakes = lesson.add(different_drinks, _bowls, same=same_groups, guess=_unpruned)
mistakes[N_("The search needs equal fruits to be side by side. Sort them first.")] = [
    {"sorted(fruits)": "fruits"},
    {"sorted(fruits)": "fruits", "not in tried": "not in fruits[start:index][-1:]"},
]
mistakes[N_("Equal fruits count as different ones. A node must not try the same value twice.")] = {
    "not in tried": "not in []"
}
mistakes[N_("Two equal fruits are never in one drink. Skip only what this call has tried.")] = {
    "not in tried": "not in fruits[:index]"
}


def brackets(pairs: int) -> list[str]:
    found = []

    def explore(text: str, opened: int, closed: int) -> None:
        if closed == pairs:
            found.append(text)
        if opened < pairs:
            explore(text + "(", opened + 1, closed)
        if closed < opened:
            explore(text + ")", opened, closed + 1)

    explore("", 0, 0)
    return found


mistakes = lesson.add(brackets, lambda: zip(range(1, 8)), same="any_order", most_lines=MOST_LINES)
mistakes[N_("A bracket may close before it opens. Close one only while closed < opened.")] = {
    "closed == pairs": "opened == closed == pairs",
    "closed < opened": "closed < pairs",
}
mistakes[N_("A node tries only one child. When both brackets are allowed, try both.")] = {
    "if closed <": "elif closed <"
}
