"""Lesson 6: the bug clinic."""

import random
from collections.abc import Iterator
from itertools import permutations, product

from puzzlelib.describe.text import brief
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import Rows
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.lessons import plumber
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


def _is_a_spelling(run: Run) -> bool | str:
    word, pieces = run.given
    if run.expected is None:
        return run.got is None or "The word cannot be spelled, so the answer is None."
    if run.got is None:
        return "The word can be spelled, and no way was found."
    if not isinstance(run.got, list | tuple):
        return f"The answer is a list of pieces; {brief(run.got)} is not."
    if strange := [each for each in run.got if each not in pieces]:
        return f"{brief(strange[0])} is not one of the pieces."
    return "".join(run.got) == word or f"These pieces spell {brief(''.join(run.got))}."


mistakes = lesson.add(spell, _words, same=_is_a_spelling)
mistakes[common.LOST_RESULT] = {"return found": "pass"}
mistakes[common.FIRST_CHILD] = {"found is not None": "True"}
mistakes["the pieces are listed backwards."] = {"chosen + [piece]": "[piece] + chosen"}
mistakes["a piece from a branch that was given up is still in the list."] = {
    "chosen + [piece]": "chosen.append(piece) or chosen"
}
mistakes["each piece is used at most once. A piece may be used again."] = {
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
mistakes["the ways are run together. Add each as one item, with append."] = {
    "found.append": "found.extend"
}
mistakes["one long step ends the loop. The list is not sorted, so a later one may fit."] = {
    "if step <= left:": "if step > left: break\n            else:"
}
mistakes["a step that ends exactly at the top is refused."] = {"<= left": "< left"}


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
mistakes[plumber.WRAPS] = [{"row < 0": "False"}, {"col < 0": "False"}, {"< 0": "is None"}]
mistakes[common.NO_UNMARK] = {"used.remove((row, col))": "pass"}
mistakes["a bush is treated as a bend. A bush has the code 0, and no pipe."] = {
    "grid[row][col] == 0 or ": ""
}
