"""Lesson 6: the bug clinic."""

import random
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import Rows
from puzzlelib.exercises.lessons import plumber
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.pipes import Flow, Pipes

lesson = common.Lesson(6)


def spell(word: str, pieces: list[str]) -> list[str] | None:
    def extend(rest: str, chosen: list[str]) -> list[str] | None:
        if rest == "":
            return chosen
        for piece in pieces:
            if rest.startswith(piece):
                found = extend(rest[len(piece) :], chosen + [piece])
                if found is not None:
                    return found
        return None

    return extend(word, [])


def _words() -> Iterator[tuple[str, list[str]]]:
    """Tiny words; then words cut into pieces, among others that fit and may lead nowhere."""
    short = ["a", "b", "ab", "ba"]
    for word in "a", "ab", "aa", "aba", "abb", "bab":
        for size in 1, 2:
            yield from ((word, list(pieces)) for pieces in permutations(short, size))
    chooser = random.Random(1)
    for number, _ in product(range(2, 9), range(20)):
        pieces = ["".join(chooser.choices("abc", k=chooser.randint(1, 4))) for _ in range(number)]
        word = "".join(chooser.choices(pieces, k=chooser.randint(2, 5)))
        pieces = list(dict.fromkeys([*pieces, word[:2], word[:3]]))
        chooser.shuffle(pieces)
        yield word, pieces[: chooser.choice([-1, None])]
    yield "abcdefghijkl", ["abcdefghijkl"[:size] for size in range(2, 12)] + ["l"]
    yield "ab" * 30, ["b", "a"]


def _spelling_fault(got: Any, word: str, pieces: list[str]) -> str | None:
    if not isinstance(got, list | tuple):
        return tr("The result should be a list.")
    if strange := [each for each in got if each not in pieces]:
        return tr("{item} is not one of the pieces.", item=brief(strange[0]))
    spelled = "".join(got)
    return None if spelled == word else tr("These pieces spell {word}.", word=brief(spelled))


mistakes = lesson.add(spell, _words, same=common.or_none(_spelling_fault))
mistakes[common.LOST_RESULT] = {"return found": "pass"}
mistakes[common.FIRST_CHILD] = {"found is not None": "True"}
mistakes[common.NO_POP] = {"chosen + [piece]": "chosen.append(piece) or chosen"}
mistakes[N_("Each piece is used at most once. It may be used again.")] = {
    "startswith(piece)": "startswith(piece) and piece not in chosen"
}


def climbs(height: int, steps: list[int]) -> list[list[int]]:
    found, taken = [], []  # type: ignore[var-annotated]

    def climb(left: int) -> None:
        if left == 0:
            found.append(list(taken))
        for step in steps:
            if step <= left:
                taken.append(step)
                climb(left - step)
                taken.pop()

    climb(height)
    return found


def _staircases() -> Iterator[tuple[int, list[int]]]:
    for height, size in product(range(1, 7), (1, 2, 3)):
        yield from ((height, list(steps)) for steps in permutations((1, 2, 3), size))
    chooser = random.Random(1)
    for height in range(7, 21):
        yield height, chooser.sample(range(2 + height // 8, 14), chooser.randint(2, 8))
    yield from [(7, [7, 6, 5, 4, 3, 2, 1]), (12, [1, 11]), (60, [1]), (100, [50, 25])]


mistakes = lesson.add(climbs, _staircases, same="any_order")
mistakes[common.RUN_TOGETHER] = {"found.append": "found.extend"}
mistakes[common.EARLY_BREAK] = {"if step <= left:": "if step > left: break\n            else:"}
mistakes[N_("A step that ends exactly at the top is refused.")] = {"<= left": "< left"}


def has_route(board: Pipes) -> bool:
    used = set()

    def flows(state: Flow) -> bool:
        if board.is_goal(state):
            return True
        used.add(board.key(state))
        for child in board.children(state):
            if board.key(child) not in used and flows(child):
                return True
        used.remove(board.key(state))
        return False

    return flows(board.start)


mistakes = lesson.add(has_route, plumber.boards)
mistakes |= plumber.ROUTE_MISTAKES
mistakes[common.FIRST_CHILD] = [
    plumber.ONLY_FIRST,
    {" and flows(child):\n                return True": ": return flows(child)"},
]


def can_flow(grid: Rows) -> bool:
    rows, cols, used = len(grid), len(grid[0]), set()

    def flows(row: int, col: int, down: int, across: int) -> bool:
        if (row, col) == (rows - 1, cols):
            return True
        if row < 0 or row >= rows or col < 0 or col >= cols:
            return False
        if grid[row][col] == 0 or (row, col) in used:
            return False
        used.add((row, col))
        bend = [(across, down), (-across, -down)]
        ways = bend if grid[row][col] < 5 else [(down, across)]
        for d, a in ways:
            if flows(row + d, col + a, d, a):
                return True
        used.remove((row, col))
        return False

    return flows(0, 0, 0, 1)


mistakes = lesson.add(can_flow, lambda: zip(plumber.pipe_grids()), board=plumber.as_pipes)
mistakes[plumber.OFF_BY_ONE] = [{">= cols": "> cols"}, {">= rows": "> rows"}]
mistakes[common.WRAPS] = [{"row < 0": "False"}, {"col < 0": "False"}, {"< 0": "is None"}]
mistakes[common.NO_UNMARK] = {"used.remove((row, col))": "pass"}
mistakes[plumber.BUSH] = {"grid[row][col] == 0 or ": ""}
