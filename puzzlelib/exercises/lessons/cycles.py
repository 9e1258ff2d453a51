"""Lesson 7: cycles."""

from collections import deque
from collections.abc import Iterator

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import any_graphs, puzzles, visited
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.lessons.depth_first_search import (
    PATH_MISTAKES,
    RECURSION_MISTAKES,
    find_path,
    path_fault,
)
from puzzlelib.exercises.lessons.plumber import MARKS_STAY
from puzzlelib.language import N_
from puzzlelib.search.puzzle import Puzzle, State

lesson = common.Lesson(7)


def reachable(puzzle: Puzzle) -> set[State]:
    visited = set()

    def visit(state: State) -> None:
        visited.add(state)
        if not puzzle.is_goal(state):
            for child in puzzle.children(state):
                if child not in visited:
                    visit(child)

    visit(puzzle.start)
    return visited


mistakes = lesson.add(reachable, any_graphs)
mistakes |= common.TREE_MISTAKES
mistakes[common.NO_MARKS] = {"child not in visited": "True"}


def path_within(puzzle: Puzzle, limit: int) -> list[State] | None:
    def extend(path: list[State]) -> list[State] | None:
        state = path[-1]
        if puzzle.is_goal(state):
            return path
        if len(path) > limit:
            return None
        for child in puzzle.children(state):
            if child not in path:
                found = extend(path + [child])
                if found is not None:
                    return found
        return None

    return extend([puzzle.start])


def _limits() -> Iterator[tuple[Puzzle, int]]:
    """Limits that just suffice, that just do not, and that leave some slack."""
    for number, (puzzle,) in enumerate(puzzles()):
        path = shortest_path(puzzle)
        moves = len(path) - 1 if path else 2
        for limit in [moves, moves - 1, moves + 1 + number % 5][: 3 - number % 2]:
            # The limit alone ends a search, so one with no marks is right, and must have time.
            if limit >= 0 and len(visited(puzzle, 300, "nothing", limit)) < 300:
                yield puzzle, limit
    yield from ((puzzle, 3) for (puzzle,) in any_graphs()[-2:])


mistakes = lesson.add(path_within, _limits, same=common.or_none(path_fault))
mistakes |= PATH_MISTAKES | RECURSION_MISTAKES
mistakes[N_("It stops one move short of the limit. A path of n moves has n + 1 states.")] = [
    {"> limit": ">= limit"},
    {"is_goal(state)": "is_goal(state) and len(path) <= limit"},
]
mistakes[N_("It goes one move past the limit.")] = {"> limit": "> limit + 1"}
mistakes[N_("Only paths of exactly `limit` moves count. A shorter one is a solution too.")] = {
    "is_goal(state)": "is_goal(state) and len(path) > limit"
}
mistakes[N_("A lasting mark shuts a state that a long way got to first. Mark only the path.")] = [
    MARKS_STAY,
    {
        "    def extend": "    seen = set()\n    def extend",
        "for child in": "seen.add(state)\n        for child in",
        "child not in path": "child not in seen",
    },
]


def shortest_path(puzzle: Puzzle) -> list[State] | None:
    visited = {puzzle.start}
    queue = deque([[puzzle.start]])
    while queue:
        path = queue.popleft()
        state = path[-1]
        if puzzle.is_goal(state):
            return path
        for child in puzzle.children(state):
            if child not in visited:
                visited.add(child)
                queue.append(path + [child])
    return None


def _is_shortest(run: Run) -> bool | str:
    return common.or_none(lambda got, puzzle: path_fault(got, puzzle, len(run.expected) - 1))(run)


mistakes = lesson.add(shortest_path, any_graphs, same=_is_shortest)
mistakes |= PATH_MISTAKES
mistakes[common.NO_MARKS] = {"child not in visited": "True"}
mistakes[N_("The search is depth-first, so its first path may not be shortest. Use a queue.")] = [
    {"popleft": "pop"},
    find_path,
]
