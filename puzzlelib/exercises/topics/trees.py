"""Exercises that walk a whole tree or graph, by recursion or with a stack."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from puzzlelib.exercises.graphs import all_paths, reachable
from puzzlelib.exercises.judge import Case, Exercise, Run, differs_in_any_order
from puzzlelib.exercises.topics.paths import guess_search, search_cases
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.search.depth_first import solve
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.trace.recording import record
from puzzlelib.trace.trace import Trace


def _tree_cases(measure: Callable[[Trace], Any]) -> Iterator[Case]:
    return search_cases(lambda puzzle: measure(record(puzzle, all_solutions=True)), cycles=False)


def _dead_ends(trace: Trace) -> list[State]:
    return [
        step.state for step, after in pairwise(trace) if (step.kind, after.kind) == ("push", "pop")
    ]


def _guessing(otherwise: str) -> Callable[[Run], str | None]:
    return lambda run: guess_search(run) or (None if run.error or run.got is None else otherwise)


def _replay_cases() -> Iterator[Case]:
    trace = record(Frogs(2))
    for length in range(1, len(trace)):
        events = [(step.kind, step.state) for step in trace[:length]]
        yield Case((events,), list(trace[length - 1].stack))


class _Corridor:
    """Each state has one child, for longer than recursion can go."""

    start, length = 0, 5000

    def children(self, state: int) -> list[int]:
        return [state + 1] if state < self.length else []

    def is_goal(self, state: int) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<corridor: 0→1→2→…→{self.length}>"


def _order_cases() -> Iterator[Case]:
    yield from _tree_cases(lambda trace: [step.state for step in trace if step.kind == "push"])
    yield Case((_Corridor(),), list(range(_Corridor.length + 1)))


def _guess_order(run: Run) -> str | None:
    if isinstance(run.error, RecursionError):
        return "it recurses, and this puzzle is too deep for that. Keep a stack of your own."
    if isinstance(run.got, list) and sorted(run.got) == sorted(run.case.expected):
        return "all children are pushed at once, so the last is popped first. Push them reversed."
    return _guessing("a state is listed only once. A tree has a node for each way to it.")(run)


def _useful(puzzle: Puzzle) -> set[State]:
    def from_here(state: State) -> Puzzle:
        return SimpleNamespace(start=state, children=puzzle.children, is_goal=puzzle.is_goal)

    return {state for state in reachable(puzzle) if solve(from_here(state), avoid="seen").path}


def _guess_useful(run: Run) -> str | None:
    if run.error is None and run.got is not None and set(run.got) <= reachable(run.args[0]):
        if set(run.got) - run.case.expected:
            return "every state that can be reached is kept. Work backwards from the goals."
        return (
            "a state is written off because its only way on is marked, or the backward pass "
            "stops early. Follow parents from the goals until no new state turns up."
        )
    return guess_search(run)


EXERCISES = {
    "count_nodes": Exercise(
        lambda: _tree_cases(lambda trace: trace.result.nodes),
        _guessing("a node does not count itself, or a state that is reached twice counts once."),
    ),
    "dead_ends": Exercise(
        lambda: _tree_cases(lambda trace: set(_dead_ends(trace))),
        _guessing("a goal is taken for a dead end, or the children's results are not gathered."),
        differs_in_any_order,
    ),
    "replay": Exercise(
        _replay_cases,
        lambda run: "a pop takes from the wrong end, or is ignored. It removes the newest state.",
    ),
    "tallest_stack": Exercise(
        lambda: _tree_cases(lambda trace: max(len(step.stack) for step in trace)),
        _guessing("moves are counted in place of states, or heights are added. Take the largest."),
    ),
    "push_order": Exercise(_order_cases, _guess_order),
    "reachable": Exercise(
        lambda: search_cases(reachable),
        _guessing("the start or a goal is left out. Add each state as soon as it is met."),
        differs_in_any_order,
    ),
    "count_solutions": Exercise(
        lambda: search_cases(lambda puzzle: len(all_paths(puzzle)), cycles=False),
        _guessing("a goal does not count as 1, or the children's counts are not added up."),
    ),
    "useful_states": Exercise(lambda: search_cases(_useful), _guess_useful, differs_in_any_order),
}
