"""Exercises that walk a whole tree or graph, by recursion or with a stack."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.graphs import and_large, corridor, puzzles
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.topics import searching as said
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.trace.depth_first import record

_exercise = partial(exercise, most_lines=said.LINES)
_trees = partial(and_large, cycles=False)
_NO_GOAL_TEST = {"puzzle.is_goal(state)": "False"}


def count_nodes(puzzle: Puzzle) -> int:
    def count(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return 1 + sum(count(child) for child in puzzle.children(state))

    return count(puzzle.start)


def dead_ends(puzzle: Puzzle) -> set[State]:
    def below(state: State) -> set[State]:
        if puzzle.is_goal(state):
            return set()
        children = list(puzzle.children(state))
        return {end for child in children for end in below(child)} if children else {state}

    return below(puzzle.start)


def replay(events: list[tuple[str, State]]) -> list[State]:
    stack = []
    for kind, state in events:
        if kind == "push":
            stack.append(state)
        else:
            stack.pop()
    return stack


def _events() -> Iterator[tuple[list[tuple[str, State]]]]:
    chooser = random.Random(1)
    for length in [*range(1, 9), 0, *[3, 4, 5, 6, 7, 8] * 6, 15, 40, 150]:
        events, stack = list[tuple[str, State]](), list[str]()
        for _ in range(length):
            if stack and chooser.random() < 0.35:
                events.append(("pop", stack.pop()))
            else:
                stack.append(chooser.choice(["R_L", "_RL", "RL_"]))
                events.append(("push", stack[-1]))
        yield (events,)
    search = [(str(step.kind), step.state) for step in record(Frogs(2)) if step.kind != "goal"]
    yield from ((search[:length],) for length in range(1, len(search) + 1))


def tallest_stack(puzzle: Puzzle) -> int:
    def height(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return 1 + max([0, *(height(child) for child in puzzle.children(state))])

    return height(puzzle.start)


def push_order(puzzle: Puzzle) -> list[State]:
    order, todo = [], [puzzle.start]
    while todo:
        state = todo.pop()
        order.append(state)
        if not puzzle.is_goal(state):
            todo.extend(reversed(list(puzzle.children(state))))
    return order


def _guess_recursion(run: Run) -> str | None:
    if run.limit == "depth" and len(run.expected) > 1000:
        return "it recurses, and this puzzle is too deep for that. Keep a stack of your own."
    return None


def reachable(puzzle: Puzzle) -> set[State]:
    seen = set()

    def visit(state: State) -> None:
        seen.add(state)
        if not puzzle.is_goal(state):
            for child in puzzle.children(state):
                if child not in seen:
                    visit(child)

    visit(puzzle.start)
    return seen


def count_solutions(puzzle: Puzzle) -> int:
    def count(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return sum(count(child) for child in puzzle.children(state))

    return count(puzzle.start)


def useful_states(puzzle: Puzzle) -> set[State]:
    parents: dict[State, list[State]] = {puzzle.start: []}
    goals, todo = [], [puzzle.start]
    while todo:
        state = todo.pop()
        if puzzle.is_goal(state):
            goals.append(state)
            continue
        for child in puzzle.children(state):
            if child not in parents:
                parents[child] = []
                todo.append(child)
            parents[child].append(state)
    useful, todo = set(goals), goals
    while todo:
        for parent in parents[todo.pop()]:
            if parent not in useful:
                useful.add(parent)
                todo.append(parent)
    return useful


_ONCE: dict[str, Any] = {
    "    def count": "    seen = set()\n    def count",
    "children(state))": "children(state) if child not in seen and not seen.add(child))",
}

EXERCISES = [
    _exercise(
        "count_nodes",
        count_nodes,
        _trees,
        mistakes={
            **said.ONE_CHILD,
            said.PAST_A_GOAL: _NO_GOAL_TEST,
            said.ONCE_ONLY: lambda puzzle: len(reachable(puzzle)),
            "a goal is not counted. It is a node too.": {"return 1\n": "return 0\n"},
            "the count is one too few, as when the root is left out.": {
                "count(puzzle.start)": "count(puzzle.start) - 1"
            },
            "only the goals are counted. Every node counts itself, too.": {"1 + sum": "sum"},
        },
    ),
    _exercise(
        "dead_ends",
        dead_ends,
        _trees,
        mistakes={
            **said.ONE_CHILD,
            "a goal with no children is taken for a dead end.": [
                _NO_GOAL_TEST,
                {"return set()": "return set() if puzzle.children(state) else {state}"},
            ],
            said.PAST_A_GOAL: {"is_goal(state)": "is_goal(state) and not puzzle.children(state)"},
        },
    ),
    _exercise(
        "replay",
        replay,
        lambda: sorted(_events(), key=lambda case: len(case[0]) or 1.5),
        mistakes={
            "a pop takes the oldest state. It should take the newest.": {"pop()": "pop(0)"},
            "the pops are ignored. Each removes the newest state.": {"stack.pop()": "pass"},
            "a pop removes the first copy of its state, as remove() does, and not the top.": {
                "pop()": "remove(state)"
            },
            "the stack is given with its top first.": {"return stack": "return stack[::-1]"},
            "whole events are pushed. Push only the state.": {"(state)": "((kind, state))"},
        },
    ),
    _exercise(
        "tallest_stack",
        tallest_stack,
        _trees,
        mistakes={
            **said.ONE_CHILD,
            said.PAST_A_GOAL: _NO_GOAL_TEST,
            "moves are counted in place of states. A path of n moves has n + 1 states.": {
                "height(puzzle.start)": "height(puzzle.start) - 1"
            },
            "every node adds to the height, as if none were ever popped.": {"max(": "sum("},
            "a goal is not counted. It is on the stack too.": {"return 1\n": "return 0\n"},
        },
    ),
    _exercise(
        "push_order",
        push_order,
        lambda: [*_trees(), (corridor(1200),)],
        guess=_guess_recursion,
        mistakes={
            said.PAST_A_GOAL: _NO_GOAL_TEST,
            said.ONCE_ONLY: {
                "        order.a": "        if state in order: continue\n        order.a"
            },
            "children are visited from last to first. A stack gives back the last one pushed.": {
                "reversed": "list"
            },
            "the oldest state is taken first, as from a queue. A stack gives the newest: pop().": [
                {"pop()": "pop(0)"},
                {"pop()": "pop(0)", "reversed": "list"},
            ],
            "the goals are left out. They are nodes too.": {
                "return order": "return [state for state in order if not puzzle.is_goal(state)]"
            },
        },
    ),
    _exercise(
        "reachable",
        reachable,
        and_large,
        mistakes={
            **said.ONE_CHILD,
            said.PAST_A_GOAL: _NO_GOAL_TEST,
            said.NO_MARKS: {"child not in seen": "True"},
            "the start is left out.": [
                {"return seen": "return seen - {puzzle.start}"},
                {"seen.add(state)": "pass", "visit(child)": "seen.add(child); visit(child)"},
            ],
            "the goals are left out. They can be reached too.": {
                "return seen": "return {state for state in seen if not puzzle.is_goal(state)}"
            },
        },
    ),
    _exercise(
        "count_solutions",
        count_solutions,
        _trees,
        mistakes={
            **said.ONE_CHILD,
            said.PAST_A_GOAL: {"return 1": "return 1 + sum(map(count, puzzle.children(state)))"},
            "solutions that share a state count as one, as when states or goals go in a set.": [
                _ONCE,
                {
                    **_ONCE,
                    " and not seen": " and (puzzle.is_goal(child) or not seen",
                    "add(child)": "add(child))",
                },
            ],
            "every node is counted, and not only the goals.": {"return sum": "return 1 + sum"},
            "a dead end counts as a solution.": {
                "is_goal(state)": "is_goal(state) or not puzzle.children(state)"
            },
        },
    ),
    _exercise(
        "useful_states",
        useful_states,
        puzzles,  # none large, since a fresh search from each state is right too
        mistakes={
            said.PAST_A_GOAL: {"continue": "pass"},
            "every state that can be reached is kept. Work backwards from the goals.": reachable,
            "the goals are left out. A goal is useful too.": {"set(goals)": "set()"},
            "only one parent of each state is remembered. A state may have several.": [
                {"            parents[child].append": "                parents[child].append"},
                {
                    "            parents[child].append": "                parents[child].append",
                    "state = todo.pop()": "state = todo.pop(0)",
                },
            ],
            "the backward pass goes only one move back. Follow parents until none is new.": {
                "todo.append(parent)": "pass"
            },
        },
    ),
]
