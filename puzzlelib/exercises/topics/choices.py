"""Exercises on listing every way to choose."""

import random
from collections.abc import Iterator
from itertools import permutations, product

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.comparing import same_groups
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.topics.searching import LINES

_NO_UNDO = "a choice stays in the shared list. Every way out of a call must undo it."
_NO_COPY = "the shared list itself is stored. Store a copy, list(chosen), since the list changes."


def _wheels() -> Iterator[tuple[list[str]]]:
    for wheels in "A", "AB", "A 1", "AB 1", "A 12", "AB 12", "AB AB", "BA C 21", "AB AB AB":
        yield (wheels.split(),)
    chooser = random.Random(1)
    for size in sorted([2, 3, 4, 5] * 3):
        yield (["".join(chooser.sample("ABC123", chooser.randint(1, 3))) for _ in range(size)],)
    yield from [(["0123456789"] * 2,), (list("ABCDEFGHIJKLMNOPQRST"),), (["01"] * 8,)]


def _purses() -> Iterator[tuple[list[int], int]]:
    for size in 1, 2, 3:
        yield from product(map(list, permutations([1, 2, 3], size)), range(1, 5))
    chooser = random.Random(1)
    for amount in range(5, 21):
        yield chooser.sample(range(2, 12), chooser.randint(2, 5)), amount
    yield from [([], 1), ([1], 40), ([50, 20, 100], 200), (list(range(12, 0, -1)), 12)]


def _bowls() -> Iterator[tuple[list[str]]]:
    for size in 1, 2, 3:
        yield from ((list(fruits),) for fruits in product("ABC"[:size], repeat=size))
    for fruits in "", "ABAB", "CABAC", "BANANA", "DCBAABC", "HGFEDCBA":
        yield (list(fruits),)
    # Two more each time, so that an answer that makes every subset is stopped in good time.
    yield from ((list("BA" * pairs),) for pairs in range(4, 13))


def _guess_unpruned(run: Run) -> str | None:
    if run.limit in ("lines", "memory") and len(run.given[0]) >= 10:  # It passed the small cases.
        return "too many subsets are made. Prune the repeats in the search, and not afterwards."
    return None


def lock_codes(wheels: list[str]) -> list[str]:
    found: list[str] = []
    chosen: list[str] = []

    def explore(place: int) -> None:
        if place == len(wheels):
            found.append("".join(chosen))
            return
        for symbol in wheels[place]:
            chosen.append(symbol)
            explore(place + 1)
            chosen.pop()

    explore(0)
    return found


def ways_to_pay(coins: list[int], amount: int) -> list[list[int]]:
    found: list[list[int]] = []
    chosen: list[int] = []

    def explore(start: int, left: int) -> None:
        if left == 0:
            found.append(list(chosen))
        for index in range(start, len(coins)):
            if coins[index] > left:
                continue
            chosen.append(coins[index])
            explore(index, left - coins[index])
            chosen.pop()

    explore(0, amount)
    return found


def different_drinks(fruits: list[str]) -> list[list[str]]:
    fruits = sorted(fruits)
    found: list[list[str]] = []
    chosen: list[str] = []

    def explore(start: int) -> None:
        found.append(list(chosen))
        for index in range(start, len(fruits)):
            if index == start or fruits[index] != fruits[index - 1]:
                chosen.append(fruits[index])
                explore(index + 1)
                chosen.pop()

    explore(0)
    return found


def brackets(pairs: int) -> list[str]:
    found = []

    def explore(text: str, opened: int, closed: int) -> None:
        if len(text) == 2 * pairs:
            found.append(text)
            return
        if opened < pairs:
            explore(text + "(", opened + 1, closed)
        if closed < opened:
            explore(text + ")", opened, closed + 1)

    explore("", 0, 0)
    return found


_SHARED_LIST = {_NO_UNDO: {"chosen.pop()": "pass"}, _NO_COPY: {"list(chosen)": "chosen"}}

EXERCISES = [
    exercise(
        "lock_codes",
        lock_codes,
        _wheels,
        same="any_order",
        most_lines=LINES,
        mistakes={
            _NO_UNDO: {"chosen.pop()": "pass"},
            "each code is left in separate symbols. Make it a string with join.": {
                '"".join': "list"
            },
            "a symbol is refused if it is already in the code. Two wheels may show the same one.": {
                "in wheels[place]": "in [each for each in wheels[place] if each not in chosen]"
            },
            "every symbol is taken from the first wheel.": {"wheels[place]": "wheels[0]"},
        },
    ),
    exercise(
        "ways_to_pay",
        ways_to_pay,
        _purses,
        same=same_groups,
        most_lines=LINES,
        mistakes={
            **_SHARED_LIST,
            "each coin is used only once. The next call may begin at the same coin.": {
                "explore(index,": "explore(index + 1,"
            },
            "coins are taken in every order. Never go back to an earlier coin.": {
                "explore(index,": "explore(0,"
            },
            "one large coin ends the loop. The list is not sorted, so a later one may fit.": {
                "continue": "break"
            },
        },
    ),
    exercise(
        "different_drinks",
        different_drinks,
        _bowls,
        same=same_groups,
        guess=_guess_unpruned,
        most_lines=LINES,
        mistakes={
            **_SHARED_LIST,
            "the search depends on equal fruits being side by side, and they are not. Sort them.": [
                {"sorted(fruits)": "fruits"},
                {"sorted(fruits)": "fruits", "!= fruits[index - 1]": "not in fruits[start:index]"},
            ],
            "equal fruits count as different ones. A node must not try the same value twice.": {
                "index == start or": "True or"
            },
            "two equal fruits are never in one drink. Skip a fruit only if this same call "
            "has already tried an equal one.": {"index == start": "index == 0"},
            "plain water, the empty list, is left out.": {"return found": "return found[1:]"},
        },
    ),
    exercise(
        "brackets",
        brackets,
        lambda: ((pairs,) for pairs in range(1, 8)),
        same="any_order",
        mistakes={
            "a bracket may be closed before it is opened. Close one only while closed < opened.": {
                "closed < opened": "closed < pairs"
            },
            "a node tries only one child. When both brackets are allowed, try both.": {
                "if closed <": "elif closed <"
            },
            "too many brackets may be opened.": {"opened < pairs": "True"},
        },
    ),
]
