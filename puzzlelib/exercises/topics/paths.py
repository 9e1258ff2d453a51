"""Exercises that search for paths."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from puzzlelib.describe.text import brief, count
from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.comparing import is_collection
from puzzlelib.exercises.graphs import and_large, puzzles
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.topics import searching as said
from puzzlelib.search.puzzle import Puzzle, State

_exercise = partial(exercise, most_lines=said.LINES)
_NO_POP = "a state from a branch that was given up is still in the path, as when a pop is missed."
_NO_COPY = (
    "the path is stored without a copy, so later pops empty the stored path too. "
    "Store list(path) or tuple(path)."
)
_NO_START_TEST = "only children get the goal test. The start may be a goal itself."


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


def all_paths(puzzle: Puzzle) -> list[list[State]]:
    found, path = [], []

    def visit(state: State) -> None:
        path.append(state)
        if puzzle.is_goal(state):
            found.append(list(path))
        else:
            for child in puzzle.children(state):
                if child not in path:
                    visit(child)
        path.pop()

    visit(puzzle.start)
    return found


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


def shortest_path(puzzle: Puzzle) -> list[State] | None:
    seen = {puzzle.start}
    queue = deque([[puzzle.start]])
    while queue:
        path = queue.popleft()
        state = path[-1]
        if puzzle.is_goal(state):
            return path
        for child in puzzle.children(state):
            if child not in seen:
                seen.add(child)
                queue.append(path + [child])
    return None


def _limits() -> Iterator[tuple[Puzzle, int]]:
    """Limits that just suffice, that just do not, and that leave some slack."""
    for number, (puzzle,) in enumerate(puzzles()):
        path = shortest_path(puzzle)
        moves = len(path) - 1 if path else 2
        for limit in [moves, moves - 1, moves + 1 + number % 5][: 3 - number % 2]:
            # The limit alone ends a search, so one with no marks is right, and must have time.
            if limit >= 0 and _tree_size(puzzle, limit) < 300:
                yield puzzle, limit
    yield from ((puzzle, 3) for (puzzle,) in and_large()[-2:])


def _tree_size(puzzle: Puzzle, depth: int) -> int:
    level, size = [puzzle.start], 1
    for _ in range(depth):
        if size < 300:
            level = [child for state in level for child in puzzle.children(state)]
            size += len(level)
    return size


def _path_fault(puzzle: Puzzle, path: Any) -> str | None:
    if not is_collection(path) or not isinstance(path, Sequence) or not path:
        return f"A path is a list of states, from the start to a goal; {brief(path)} is not."
    if path[0] != puzzle.start:
        return "The path does not begin at the start."
    for state, child in pairwise(path):
        if child not in list(puzzle.children(state)):
            return f"No move leads from {brief(state)} to {brief(child)}."
    return None if puzzle.is_goal(path[-1]) else "The path does not end at a goal."


def _is_a_path(run: Run, most_moves: float = float("inf")) -> bool | str:
    if run.got is None:
        return run.expected is None or "There is a path, and it was not found."
    fault = _path_fault(run.given[0], run.got)
    if not fault and len(run.got) - 1 > most_moves:
        return f"This path has {count(len(run.got) - 1, 'move')}, which is too many."
    if run.expected is None:
        return "There is no path to find, so the answer is None."
    return fault or True


def _is_every_path(run: Run) -> bool | str:
    if not is_collection(run.got):
        return "The answer is a list of paths, and an empty list when there are none."
    for path in run.got:
        if fault := _path_fault(run.given[0], path):
            return fault
    got = {tuple(path) for path in run.got}
    if missing := [path for path in run.expected if tuple(path) not in got]:
        return f"The path {brief(missing[0])} is missing."
    if any(len(set(path)) < len(path) for path in got):
        return "A path repeats a state."
    # A path that goes on through one goal to another is allowed, but not required.
    return len(got) == len(run.got) or "A path is listed twice."


_ONE_PATH: dict[str, Any] = {
    **said.ONE_CHILD,
    _NO_START_TEST: {"is_goal(state)": "is_goal(state) and len(path) > 1"},
    "the path is built backwards. Reverse it, or put each state in front.": {
        "return path": "return path[::-1]"
    },
    "the start is left out of the path.": {"return path": "return path[1:]"},
    "the goal is left out of the path.": {"return path": "return path[:-1]"},
}
_RECURSIVE: dict[str, Any] = {
    **_ONE_PATH,
    said.FIRST_CHILD: [said.ONE_CHILD[said.FIRST_CHILD], {"found is not None": "True"}],
    said.LOST_RESULT: {"return found": "pass"},
    _NO_POP: {"extend(path + [child])": "path.append(child) or extend(path)"},
}
_LASTING_MARKS = {
    "    def ": "    seen = {puzzle.start}\n    def ",
    "child not in path": "child not in seen and not seen.add(child)",
}

EXERCISES = [
    _exercise(
        "find_path",
        find_path,
        and_large,
        same=_is_a_path,
        mistakes={**_RECURSIVE, said.NO_MARKS: {"child not in path": "True"}},
    ),
    _exercise(
        "all_paths",
        all_paths,
        and_large,
        same=_is_every_path,
        mistakes={
            said.FIRST_CHILD: [said.ONE_CHILD[said.FIRST_CHILD], {"t(child)": "t(child); break"}],
            said.NO_MARKS: {"child not in path": "True"},
            said.NO_UNMARK: [
                _LASTING_MARKS,
                {
                    **_LASTING_MARKS,
                    "not seen.add(child)": "(puzzle.is_goal(child) or not seen.add(child))",
                },
            ],
            _NO_COPY: {"list(path)": "path"},
            _NO_POP: [{"path.pop()": "pass"}, {"list(path))": "list(path)); return"}],
            _NO_START_TEST: _ONE_PATH[_NO_START_TEST],
            "the start is left out of each path.": {"list(path)": "path[1:]"},
            "the goal is left out of each path.": {"list(path)": "path[:-1]"},
            "the paths are run together. Add each as one item, with append.": {
                "found.append": "found.extend"
            },
        },
    ),
    _exercise(
        "path_within",
        path_within,
        _limits,
        same=lambda run: _is_a_path(run, run.given[1]),
        mistakes={
            **_RECURSIVE,
            "it stops one move short of the limit. A path of n moves has n + 1 states.": [
                {"> limit": ">= limit"},
                {"is_goal(state)": "is_goal(state) and len(path) <= limit"},
            ],
            "it goes one move past the limit.": {"> limit": "> limit + 1"},
            "the limit never stops the search.": {"len(path) > limit": "False"},
            "only paths of exactly `limit` moves count. A shorter one is a solution too.": {
                "is_goal(state)": "is_goal(state) and len(path) > limit"
            },
            "a lasting mark closes a state that was first reached by a long way. "
            "Mark only the current path.": [
                _LASTING_MARKS,
                {
                    "    def extend": "    seen = set()\n    def extend",
                    "for child in": "seen.add(state)\n        for child in",
                    "child not in path": "child not in seen",
                },
            ],
        },
    ),
    _exercise(
        "shortest_path",
        shortest_path,
        and_large,
        same=lambda run: _is_a_path(run, len(run.expected) - 1 if run.expected else float("inf")),
        mistakes={
            **_ONE_PATH,
            said.NO_MARKS: {"child not in seen": "True"},
            "the search is depth-first, so the first path that it finds need not be shortest. "
            "Take the oldest state from a queue.": [{"popleft": "pop"}, find_path],
        },
    ),
]
