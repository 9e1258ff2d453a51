"""Lesson 1: states."""

from collections.abc import Iterator
from itertools import combinations, product
from math import factorial
from typing import Any

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.judge import MOST_LINES, Run
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.frogs import Frogs

lesson = common.Lesson(1)
_SIDES = [*sorted(product(range(1, 5), repeat=2), key=sum), (0, 1), (2, 0), (0, 0)]


def rows() -> Iterator[tuple[str]]:
    """Every row of a few frogs, and then some long ones."""
    sides = [*product((1, 2), repeat=2), (0, 1), (1, 0), (0, 2), (2, 0), (0, 0), (3, 3)]
    for left, right in sides:
        stones = range(left + right)
        for places in combinations(stones, left):
            frogs = "".join("R" if stone in places else "L" for stone in stones)
            yield from ((frogs[:gap] + "_" + frogs[gap:],) for gap in range(len(frogs) + 1))
    for before, after in product(["LLLLL", "RLLLL", "LLRLLLLLLLLL", "L" * 11 + "R"], repeat=2):
        yield (before + "_" + after[::-1].translate(str.maketrans("LR", "RL")),)


def on_stones(row: Any, *_: Any) -> tuple[Frogs, str]:
    return Frogs(row.count("R"), row.count("L")), "".join(row)


def _at_start(left: int, right: int) -> tuple[Frogs, None]:
    return Frogs(left, right), None


def start_state(left: int, right: int) -> str:
    return "R" * left + "_" + "L" * right


mistakes = lesson.add(
    start_state, lambda: [*_SIDES, (7, 12), (30, 20)], board=_at_start, most_lines=MOST_LINES
)
mistakes[N_('The letters are swapped. A frog on the left hops right, so it is an "R".')] = {
    '"R" * left': '"L" * left',
    '"L" * right': '"R" * right',
}
mistakes[common.NOT_JOINED] = lambda left, right: list(start_state(left, right))


def is_swapped(state: str) -> bool:
    return state == "L" * state.count("L") + "_" + "R" * state.count("R")


mistakes = lesson.add(is_swapped, rows, board=on_stones, most_lines=MOST_LINES)
mistakes[N_("Only the frogs' order is tested. The gap must lie between the two groups.")] = (
    lambda state: "RL" not in state.replace("_", "")
)
mistakes[N_("The two groups are taken to be of one size. Count each kind of frog.")] = [
    {'state.count("R")': 'state.count("L")'},
    {'state.count("L")': 'state.count("R")'},
    lambda state: state == Frogs(len(state) // 2).goal,
]
mistakes[N_("A side with no frogs is refused, but a row such as LL_ is a goal too.")] = {
    "return ": 'return "L" in state and "R" in state and '
}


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
        return tr("The result is a list or a generator. Only tuple(...) makes it a tuple.")
    if not isinstance(got, tuple):
        return tr("It returned None.") if got is None else tr("The result is not a tuple.")
    if any(isinstance(row, list) for row in got):
        return tr("The rows are still lists, so the result cannot be put in a set.")
    return bool(got == expected)


lesson.add(freeze, _boards, same=_is_frozen, keep_arguments=True, most_lines=MOST_LINES)


def count_arrangements(left: int, right: int) -> int:
    stones = left + right + 1
    return factorial(stones) // (factorial(left) * factorial(right))


def _crowds() -> Iterator[tuple[int, ...]]:
    yield from (sides for sides in _SIDES if sum(sides) < 6)
    # One frog more each time, so that an answer that lists them is stopped in good time.
    yield from ((frogs * 2 // 5, frogs - frogs * 2 // 5) for frogs in range(6, 71))


def _guess(run: Run) -> str | None:
    if isinstance(run.got, int | float) and abs(run.got - run.expected) < run.expected / 1e9:
        return N_("A float has lost the last digits. Divide with //, which keeps them exact.")
    if run.limit and sum(run.given) >= 6:  # It passed the small cases.
        return N_("The rows are counted one by one, and there are too many. Use math.factorial.")
    return None


mistakes = lesson.add(
    count_arrangements, _crowds, board=_at_start, guess=_guess, most_lines=4 * common.LINES
)
mistakes[N_("The gap is forgotten. It may be on any of the stones.")] = {"(stones)": "(stones - 1)"}
mistakes[N_("The gap's places are one too few. There is a stone more than there are frogs.")] = {
    "factorial(stones)": "(stones - 1) * factorial(stones - 1)"
}
mistakes[N_("Frogs of one kind are counted as if they could be told apart.")] = {
    " // (factorial(left) * factorial(right))": ""
}
