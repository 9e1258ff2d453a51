"""Exercises on states."""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb, factorial
from typing import Any

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.inspection import functions_of, with_inner
from puzzlelib.exercises.judge import Run
from puzzlelib.puzzles.frogs import Frogs

_SIDES = [*sorted(product(range(1, 5), repeat=2), key=sum), (0, 1), (2, 0), (0, 0)]


def rows() -> Iterator[tuple[str]]:
    """Every row of a few frogs, and then some long ones."""
    for left, right in (
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
        (0, 1),
        (1, 0),
        (0, 2),
        (2, 0),
        (0, 0),
        (3, 3),
    ):
        stones = range(left + right)
        for places in combinations(stones, left):
            frogs = "".join("R" if stone in places else "L" for stone in stones)
            yield from ((frogs[:gap] + "_" + frogs[gap:],) for gap in range(len(frogs) + 1))
    for before, after in product(["LLLLL", "RLLLL", "LLRLLLLLLLLL", "L" * 11 + "R"], repeat=2):
        yield (before + "_" + after[::-1].translate(str.maketrans("LR", "RL")),)


def on_stones(row: Any, *_: Any) -> tuple[Frogs, str]:
    return Frogs(row.count("R"), row.count("L")), "".join(row)


def start_state(left: int, right: int) -> str:
    return "R" * left + "_" + "L" * right


def is_swapped(state: str) -> bool:
    return state == "L" * state.count("L") + "_" + "R" * state.count("R")


def freeze(rows: list[list[Any]]) -> Any:
    return tuple(tuple(row) for row in rows)


def _boards() -> Iterator[tuple[list[list[Any]]]]:
    yield from [([[1, 2], [3, 0]],), ([[1, 2, 3], [4, 0, 5]],), ([[2, 1]],), ([[2], [1]],)]
    yield ([[1]],)
    yield ([["a", "b"], ["c", "_"]],)
    yield ([[0, 0], [0, 0]],)
    for height, width in (3, 3), (4, 2), (2, 5), (4, 4), (12, 13):
        yield ([[(row * 5 + col * 7) % 16 for col in range(width)] for row in range(height)],)


def _is_frozen(got: Any, expected: Any) -> bool | str:
    if isinstance(got, list):  # The judge runs a generator out into one.
        return "The result is a list or a generator. Only tuple(...) makes it a tuple."
    if not isinstance(got, tuple):
        return "It returned None." if got is None else "The result is not a tuple."
    if any(isinstance(row, list) for row in got):
        return "The rows are still lists, so the result cannot be put in a set."
    return bool(got == expected)


def count_arrangements(left: int, right: int) -> int:
    stones = left + right + 1
    return stones * comb(left + right, left)


def _guess_count(run: Run) -> str | None:
    codes = [code for each in functions_of(run.answer) for code in with_inner(each.__code__)]
    names = {name for code in codes for name in code.co_names}
    if isinstance(run.got, int | float) and abs(run.got - run.expected) < run.expected / 1e9:
        return "a float has lost the last digits. Divide with //, which keeps whole numbers exact."
    if run.limit and names & {"permutations", "combinations", "product"}:
        return "every arrangement is listed, and there are too many. Count with math.factorial."
    return None


EXERCISES = [
    exercise(
        "start_state",
        start_state,
        lambda: [*_SIDES, (7, 12), (30, 20)],
        board=lambda left, right: (Frogs(left, right), None),
        mistakes={
            'the letters are swapped. A frog on the left hops right, so it is an "R".': {
                '"R" * left': '"L" * left',
                '"L" * right': '"R" * right',
            },
            "the two numbers are swapped.": lambda left, right: start_state(right, left),
            "the gap is left out.": {' + "_"': ""},
            'the symbols are not joined. The state is one string: "R" * 2 is "RR".': (
                lambda left, right: list(start_state(left, right))
            ),
        },
    ),
    exercise(
        "is_swapped",
        is_swapped,
        rows,
        board=on_stones,
        mistakes={
            "only the frogs' order is tested. The gap must lie between the two groups.": (
                lambda state: "RL" not in state.replace("_", "")
            ),
            "the two groups are taken to be of one size. Count each kind of frog.": [
                {'state.count("R")': 'state.count("L")'},
                {'state.count("L")': 'state.count("R")'},
                lambda state: state == Frogs(len(state) // 2).goal,
            ],
            "a side with no frogs is refused, but a row such as LL_ is a goal too.": {
                "return ": 'return "L" in state and "R" in state and '
            },
            "it tests for the start, and not for the goal.": lambda state: is_swapped(state[::-1]),
        },
    ),
    exercise("freeze", freeze, _boards, same=_is_frozen),
    exercise(
        "count_arrangements",
        count_arrangements,
        # One frog more each time, so that an answer that lists them is stopped in good time.
        lambda: (
            [sides for sides in _SIDES if sum(sides) < 6]
            + [(frogs * 2 // 5, frogs - frogs * 2 // 5) for frogs in range(6, 71)]
        ),
        board=lambda left, right: (Frogs(left, right), None),
        guess=_guess_count,
        most_lines=200_000,
        mistakes={
            "the gap is forgotten. It may be on any of the stones.": {"stones * ": ""},
            "the gap's places are one too few. There is a stone more than there are frogs.": {
                " + 1": ""
            },
            "frogs of one kind are counted as if they could be told apart.": (
                lambda left, right: factorial(left + right + 1)
            ),
        },
    ),
]
