"""Exercises that search for paths, and the mistakes that such searches commonly make."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from puzzlelib.exercises.graphs import Graph, all_paths, has_cycle, reachable, small_graphs
from puzzlelib.exercises.inspection import has_recursive_generator
from puzzlelib.exercises.judge import Case, Exercise, Run
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.jugs import Jugs
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.words import brief, count

NO_MARKS = (
    "the search goes round a cycle for ever, with no record of where it has been. "
    "Skip a child that is already on the path."
)
EARLY_RETURN = (
    "a return inside the loop ends it after the first child, so the others are never tried. "
    "Leave the loop early only when there is nothing more to look for."
)
NO_UNMARK = (
    "a mark is never undone, so what one path has used is closed to all others. "
    "Remove each mark when the search backtracks past it."
)
_LOST_RESULT = (
    "the result of the recursive call is not returned. The search did reach the goal, "
    "but the call above it threw the answer away."
)
_NO_COPY = (
    "the path is stored without a copy, so later pops empty the stored path too. "
    "Store list(path) or tuple(path)."
)
_NO_POP = "a pop is missing: a state from a branch that was given up is still in the path."
_NO_YIELD_FROM = (
    "a recursive generator is called without `yield from`. "
    "Calling a generator does nothing until something loops over it."
)


def search_cases(expect: Callable[[Puzzle], Any], cycles: bool = True) -> Iterator[Case]:
    """A case for each small graph, and then for a few real puzzles."""
    real: list[Puzzle] = [Frogs(1), Frogs(2), *[Jugs((2, 3), 1), Jugs((2, 4), 3)] * cycles]
    for puzzle in [*small_graphs(cycles), *real]:
        expected = expect(puzzle)
        if isinstance(puzzle, Graph):
            puzzle.forget()
        yield Case((puzzle,), expected, puzzle)


def _shortest(puzzle: Puzzle) -> list[Any] | None:
    return min(map(list, all_paths(puzzle)), key=len, default=None)


def _path_fault(puzzle: Puzzle, path: Any) -> str | None:
    if not isinstance(path, list | tuple | deque) or not path:
        return f"A path is a list of states, from the start to a goal; {brief(path)} is not."
    if path[0] != puzzle.start:
        return "The path does not begin at the start."
    for state, child in pairwise(path):
        if child not in list(puzzle.children(state)):
            return f"No move leads from {brief(state)} to {brief(child)}."
    return None if puzzle.is_goal(path[-1]) else "The path does not end at a goal."


def _one_path_fault(run: Run) -> str | None:
    if run.case.expected is None:
        return None if run.got is None else "There is no path to find, so the answer is None."
    if run.got is None:
        return "There is a path, and it was not found."
    return _path_fault(run.args[0], run.got)


def _all_paths_fault(run: Run) -> str | None:
    if not isinstance(run.got, list | tuple | set | frozenset | deque):
        return "The answer is a list of paths, and an empty list when there are none."
    for path in run.got:
        if fault := _path_fault(run.args[0], path):
            return fault
    got = [tuple(path) for path in run.got]
    if missing := [path for path in run.case.expected if tuple(path) not in got]:
        return f"The path {brief(missing[0])} is missing."
    if any(len(set(path)) < len(path) for path in got):
        return "A path repeats a state."
    # A path that goes on through one goal to another is allowed, but not required.
    return "A path is listed twice." if len(set(got)) < len(got) else None


def guess_search(run: Run) -> str | None:
    """Mistakes that any search can make, told from the states that it asked about."""
    puzzle = run.args[0]
    asked = set(puzzle._asked) if isinstance(puzzle, Graph) else None
    if isinstance(run.error, RecursionError | TimeoutError):
        return NO_MARKS if has_cycle(puzzle) else None
    if run.error or asked is None:
        return None
    if has_recursive_generator(run.answer) and asked <= {puzzle.start}:
        return _NO_YIELD_FROM
    if any(puzzle._edges[goal] for goal in puzzle._goals if goal in asked):
        return "the search goes on past a goal. Test for the goal before trying the children."
    if 0 in puzzle._edges:
        return "the state 0 is taken for a failure, because 0 is false. Test with `is None`."
    return EARLY_RETURN if len(asked) > 1 and reachable(puzzle) - asked else None


def _guess_shape(puzzle: Puzzle, path: Any) -> str | None:
    if isinstance(path, bool):
        return "it tells whether there is a path. Return the path itself, or None."
    if not isinstance(path, list | tuple | deque) or not _path_fault(puzzle, path):
        return None
    states = list(path)
    if states and not _path_fault(puzzle, states[::-1]):
        return "the path is built backwards. Reverse it, or put each state in front."
    if not _path_fault(puzzle, [puzzle.start, *states]):
        return "the start is left out of the path."
    if len(states) > 1 and states[0] == puzzle.start and puzzle.is_goal(states[-1]):
        twice = any(state == child for state, child in pairwise(states))
        return "a state is added twice, by its parent and by itself." if twice else _NO_POP
    # Either a shared path was popped after it was found, or its end was never added.
    return f"{_NO_COPY} Or else the goal is left out." if states == [puzzle.start] else None


def _guess_one_path(run: Run) -> str | None:
    puzzle = run.args[0]
    if run.error:
        return guess_search(run)
    if run.case.expected is None:
        return "failure gives something other than None, or the goal test is missing."
    if (
        run.got is None
        and isinstance(puzzle, Graph)
        and puzzle._arrivals
        and 0 not in puzzle._edges
    ):
        return _LOST_RESULT
    if run.got is None and run.case.expected == [puzzle.start]:
        return "only children get the goal test. The start may be a goal itself."
    if run.got is None or has_recursive_generator(run.answer):
        return guess_search(run)
    return _NO_COPY if run.got == [] else _guess_shape(puzzle, run.got)


def _guess_all_paths(run: Run) -> str | None:
    puzzle = run.args[0]
    arrivals = getattr(puzzle, "_arrivals", 0)
    if run.error or run.got is None:
        return guess_search(run)
    paths = list(run.got)
    if any(isinstance(path, Iterator) for path in paths):
        return _NO_YIELD_FROM
    if paths and paths[0] == puzzle.start:
        return "one path is returned, or paths are run together. Return a list of paths."
    if any(len(path) == 0 for path in paths) or len(set(map(id, paths))) < len(paths):
        return _NO_COPY
    if any(isinstance(next(iter(path)), list) for path in paths):
        return "append puts a whole list of paths in as one item. Use extend, or +=."
    if not paths and arrivals:
        return _LOST_RESULT
    if not paths and run.case.expected == [[puzzle.start]]:
        return "only children get the goal test. The start may be a goal itself."
    guess = guess_search(run)
    shapes = (_guess_shape(puzzle, path) for path in paths)
    guess = next(filter(None, shapes), guess)
    return guess or (NO_UNMARK if len(paths) < len(run.case.expected) else None)


def _within_cases() -> Iterator[Case]:
    for case in search_cases(_shortest):
        moves = len(case.expected) - 1 if case.expected else 2
        yield Case((*case.args, moves), case.expected, case.puzzle)
        if case.expected and moves:
            yield Case((*case.args, moves - 1), None, case.puzzle)


def _length_fault(run: Run) -> str | None:
    fault = _one_path_fault(run)
    if fault is None and run.got and len(run.got) > len(run.case.expected):
        return f"This path has {count(len(run.got) - 1, 'move')}, which is too many."
    return fault


def _guess_within(run: Run) -> str | None:
    if run.error is None and run.got and not _path_fault(run.args[0], run.got):
        return "the limit is off by one, or is not passed down. A path of n moves has n + 1 states."
    if run.error is None and run.got is None and not getattr(run.args[0], "_arrivals", 0):
        if len(run.case.expected) <= 2 and repr(run.args[0]).count("→") <= 1:
            return "the limit is off by one (n moves make n + 1 states), or precedes the goal test."
        return (
            "lasting marks close a state that was first reached by a long way, or the loop "
            "ends after its first child. Mark only the current path, and try every child."
        )
    return _guess_one_path(run)


def _guess_shortest(run: Run) -> str | None:
    if run.error is None and run.got and not _path_fault(run.args[0], run.got):
        return "the search is depth-first. Take states from the front of the queue, not the back."
    return _guess_one_path(run)


EXERCISES = {
    "find_path": Exercise(lambda: search_cases(_shortest), _guess_one_path, _one_path_fault),
    "all_paths": Exercise(
        lambda: search_cases(lambda puzzle: [list(path) for path in all_paths(puzzle)]),
        _guess_all_paths,
        _all_paths_fault,
    ),
    "path_within": Exercise(_within_cases, _guess_within, _length_fault),
    "shortest_path": Exercise(lambda: search_cases(_shortest), _guess_shortest, _length_fault),
}
