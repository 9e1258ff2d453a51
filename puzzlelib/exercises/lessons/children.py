"""Lesson 2: children."""

from collections.abc import Iterator
from typing import Any

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import corridor, puzzles, visited
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.lessons.states import on_stones, rows
from puzzlelib.language import N_, tr
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.search.puzzle import Puzzle, State

lesson = common.Lesson(2)


def hop_copy(row: list[str], stone: int) -> list[str]:
    gap = row.index("_")
    child = list(row)
    child[gap], child[stone] = child[stone], child[gap]
    return child


def _hops() -> Iterator[tuple[list[str], int]]:
    for (state,) in rows():
        for child in on_stones(state)[0].children(state):
            yield list(state), child.index("_")


def _is_that_list(got: Any, expected: Any) -> bool | str:
    return got == expected if isinstance(got, list) else tr("The result should be a list.")


def _guess_alias(run: Run) -> str | None:
    if run.got is run.args[0] and run.args != run.given:
        return N_("The parent is edited. `new = old` makes no copy; `new = list(old)` does.")
    return None


lesson.add(
    hop_copy, _hops, same=_is_that_list, keep_arguments=True, guess=_guess_alias, board=on_stones
)


def hop(state: str, stone: int) -> str:
    return "".join(hop_copy(list(state), stone))


def polite_children(state: str) -> list[str]:
    gap = state.index("_")
    found = []
    for stone, frog in [(gap + 1, "L"), (gap + 2, "L"), (gap - 1, "R"), (gap - 2, "R")]:
        if 0 <= stone < len(state) and state[stone] == frog:
            is_step = abs(stone - gap) == 1
            if is_step or state[(stone + gap) // 2] != frog:
                found.append(hop(state, stone))
    return found


mistakes = lesson.add(polite_children, rows, same="any_order", board=on_stones)
mistakes[N_("A stone past the end of the row is looked at. Test that it exists first.")] = [
    {" < len(state)": ""},
    {" < len(state)": " <= len(state)"},
    {"0 <= stone < len(state) and ": ""},
]
mistakes[N_("A negative index wraps round: state[-1] is the last stone, not an error.")] = [
    {"0 <= ": "-len(state) <= "},
    {"0 <= ": ""},
]
mistakes[N_("The frog on stone 0 never moves. That stone is on the row.")] = {"0 <= ": "0 < "}
mistakes[N_("A frog may still jump over a frog of its own kind.")] = {"is_step or": "True or"}
mistakes[N_("The steps are lost, and only jumps are left.")] = {"is_step or": "not is_step and"}
mistakes[N_("A frog may move backwards.")] = {"state[stone] == frog": "(frog := state[stone])"}
mistakes[common.NOT_JOINED] = {'"".join': ""}
mistakes[common.RUN_TOGETHER] = {"append": "extend"}


def level(puzzle: Puzzle, depth: int) -> list[State]:
    states = [puzzle.start]
    for _ in range(depth):
        below: list[State] = []
        for state in states:
            below += puzzle.children(state)
        states = below
    return states


def _levels() -> Iterator[tuple[Puzzle, int]]:
    for frogs in Frogs(1), Frogs(2), Frogs(1, 3), Frogs(3):
        yield from ((frogs, depth) for depth in (1, 0, 2, 3, 4, 5, 9, 16))
    for (puzzle,) in puzzles(cycles=False):
        # The lesson has not yet said whether a tree goes on below a goal.
        if not any(puzzle.is_goal(state) and puzzle.children(state) for state in visited(puzzle)):
            yield from ((puzzle, depth) for depth in (1, 2, 3))
    yield corridor(50), 50


mistakes = lesson.add(level, _levels, same="any_order")
mistakes[N_("The depth is off by one. Depth 0 is the start alone, and 1 is its children.")] = [
    {"(depth)": "(depth - 1)"},
    {"(depth)": "(depth + 1)"},
]
mistakes[common.ONCE_ONLY] = {"= below": "= list(set(below))"}
mistakes[N_("The levels are run together. Begin a new list for each.")] = [
    {"= below": "= states + below"},
    lambda puzzle, depth: [s for d in range(depth + 1) for s in level(puzzle, d)],
]
mistakes[N_("`append` puts a whole list of children in as one item. Use extend, or +=.")] = {
    "+= puzzle.children(state)": "+= [puzzle.children(state)]"
}
mistakes[N_("The first level is not a list. Begin with [puzzle.start], in square brackets.")] = {
    "[puzzle.start]": "puzzle.start"
}
