"""Lesson 3: depth-first search."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.text import brief
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import any_graphs, without_cycles
from puzzlelib.language import N_, tr
from puzzlelib.search.puzzle import Puzzle, State

lesson = common.Lesson(3)


def dead_ends(puzzle: Puzzle) -> set[State]:
    found = set()

    def visit(state: State) -> None:
        if puzzle.is_goal(state):
            return
        children = list(puzzle.children(state))
        if not children:
            found.add(state)
        for child in children:
            visit(child)

    visit(puzzle.start)
    return found


mistakes = lesson.add(dead_ends, without_cycles)
mistakes[common.FIRST_CHILD] = common.ONLY_FIRST
mistakes[N_("A goal with no children is taken for a dead end.")] = [
    common.NO_GOAL_TEST,
    {"return\n": "return puzzle.children(state) or found.add(state)\n"},
]
mistakes[common.PAST_A_GOAL] = {"is_goal(state)": "is_goal(state) and not puzzle.children(state)"}


def count_nodes(puzzle: Puzzle) -> int:
    def count(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return 1 + sum(count(child) for child in puzzle.children(state))

    return count(puzzle.start)


LASTING_MARKS = {
    "    def ": "    seen = set()\n    def ",
    "children(state))": "children(state) if child not in seen and not seen.add(child))",
}
mistakes = lesson.add(count_nodes, without_cycles)
mistakes |= common.TREE_MISTAKES
mistakes[common.ONCE_ONLY] = LASTING_MARKS
mistakes[common.NO_GOAL_NODE] = {"return 1\n": "return 0\n"}
mistakes[N_("The count is one too few, as when the root is left out.")] = {
    "count(puzzle.start)": "count(puzzle.start) - 1"
}
mistakes[N_("Only the goals are counted. Every node counts itself, too.")] = {"1 + sum": "sum"}


def find_path(puzzle: Puzzle) -> list[State] | None:
    def extend(path: list[State]) -> list[State] | None:
        state = path[-1]
        if puzzle.is_goal(state):
            return path
        for child in puzzle.children(state):
            if child not in path:
                found = extend(path + [child])
                if found is not None:
                    return found
        return None

    return extend([puzzle.start])


def path_fault(path: Any, puzzle: Puzzle, most_moves: float = float("inf")) -> str | None:
    if not is_collection(path) or not isinstance(path, Sequence):
        return tr("A path is a list of states, and {value} is not.", value=brief(path))
    if not path:
        return tr("A path is empty, but it must at least hold the start.")
    if path[0] != puzzle.start:
        said = N_("The path begins with {first}, and not with the start, {start}.")
        return tr(said, first=brief(path[0]), start=brief(puzzle.start))
    for state, child in pairwise(path):
        if child not in list(puzzle.children(state)):
            return tr("No move leads from {one} to {other}.", one=brief(state), other=brief(child))
    if not puzzle.is_goal(path[-1]):
        return tr("The path ends with {last}, which is not a goal.", last=brief(path[-1]))
    return tr("The path has too many moves.") if len(path) - 1 > most_moves else None


PATH_MISTAKES: dict[str, Any] = {
    common.FIRST_CHILD: common.ONLY_FIRST,
    N_("Only children get the goal test. The start may be a goal itself."): {
        "is_goal(state)": "is_goal(state) and len(path) > 1"
    },
}
RECURSION_MISTAKES: dict[str, Any] = {
    common.FIRST_CHILD: [common.ONLY_FIRST, {"found is not None": "True"}],
    common.LOST_RESULT: {"return found": "pass"},
    common.NO_POP: {"extend(path + [child])": "path.append(child) or extend(path)"},
}
mistakes = lesson.add(find_path, any_graphs, same=common.or_none(path_fault))
mistakes |= PATH_MISTAKES | RECURSION_MISTAKES
mistakes[common.NO_MARKS] = {"child not in path": "True"}
