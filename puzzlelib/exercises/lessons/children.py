"""Lesson 2: children."""

from collections.abc import Iterator
from typing import Any

from puzzlelib.exercises.cases import corridor, puzzles, visited
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.lessons import Lesson
from puzzlelib.exercises.lessons.states import on_stones, rows
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.search.puzzle import Puzzle, State

lesson = Lesson(2)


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
    if not isinstance(got, list):
        return "It returned None." if got is None else "The result should be a list."
    return bool(got == expected)


def _guess_alias(run: Run) -> str | None:
    if run.got is run.args[0] and run.args != run.given:
        return "the parent is edited in place. `new = old` makes no copy; `new = list(old)` does."
    return None


mistakes = lesson.add(
    hop_copy, _hops, same=_is_that_list, keep_arguments=True, guess=_guess_alias, board=on_stones
)
mistakes["the frog lands, but it is still on its old stone too."] = {", child[gap]": ", row[stone]"}
mistakes["the frog is lost: its stone is emptied, but it never reaches the gap."] = {
    "= child[stone],": '= "_",'
}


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
mistakes["a stone past the end of the row is looked at. Test that it exists first."] = [
    {" < len(state)": ""},
    {" < len(state)": " <= len(state)"},
    {"0 <= stone < len(state) and ": ""},
]
mistakes["a negative index wraps round the row: state[-1] is the last stone, not an error."] = [
    {"0 <= ": "-len(state) <= "},
    {"0 <= ": ""},
]
mistakes["the frog on stone 0 never moves. That stone is on the row."] = {"0 <= ": "0 < "}
mistakes["a frog may still jump over a frog of its own kind."] = {"is_step or": "True or"}
mistakes["a frog jumps only over its own kind. The rule is the other way round."] = {
    "!= frog": "== frog"
}
mistakes["the steps are lost, and only jumps are left."] = {"is_step or": "not is_step and"}
mistakes["a frog may move backwards."] = {"state[stone] == frog": "(frog := state[stone])"}
mistakes['each child is left as a list, which cannot be a state. Use "".join(row).'] = {
    '"".join': ""
}
mistakes["+= or extend adds a child's letters one by one. Use append."] = {"append": "extend"}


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
mistakes["it goes down one level too few. Depth 1 is the start's children."] = {
    "(depth)": "(depth - 1)"
}
mistakes["it goes down one level too many. Depth 0 is the start alone."] = {
    "(depth)": "(depth + 1)"
}
mistakes["repeats are dropped. A tree has a node for each way to reach a state."] = {
    "= below": "= list(set(below))"
}
mistakes["the levels are run together. Begin a new list for each."] = [
    {"= below": "= states + below"},
    lambda puzzle, depth: [s for d in range(depth + 1) for s in level(puzzle, d)],
]
mistakes["append puts a whole list of children in as one item. Use extend, or +=."] = {
    "+= puzzle.children(state)": "+= [puzzle.children(state)]"
}
mistakes["the first level is not a list. Begin with [puzzle.start], in square brackets."] = {
    "[puzzle.start]": "puzzle.start"
}
