"""A learner's whole puzzle, in a form that does not depend on how its states are written."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.describe.text import count, label, shorten
from puzzlelib.search.puzzle import Path, Puzzle, State
from puzzlelib.search.validation import children_of

MOST_STATES, MOST_MOVES = 2000, 100


@dataclass(frozen=True, repr=False)
class StateMap:
    """Two maps are equal when each can answer every move of the other, and reach a goal with it.

    So a state may hold more than it needs, such as the name of each sheep.
    """

    rules: Any  # None if the states go on without end
    puzzle: Puzzle = field(compare=False)
    moves: dict[State, list[State]] = field(compare=False)  # a goal has none
    paths: dict[State, Path] = field(compare=False)  # a shortest one to each state
    shortest: Path | None = field(compare=False)

    @property
    def goals(self) -> list[State]:
        return [state for state in self.paths if self.puzzle.is_goal(state)]

    def sizes(self) -> Counter[int]:
        """How many states there are at each distance from the start."""
        return Counter(len(path) - 1 for path in self.paths.values())

    def __repr__(self) -> str:
        if self.rules is None:
            return "states without end"
        sizes = map(str, self.sizes().values())
        solution = "no solution"
        if self.shortest:
            solution = f"a shortest solution of {count(len(self.shortest) - 1, 'move')}"
        return f"{solution}; number of new states after 0, 1, 2… moves: {', '.join(sizes)}"


def map_states(puzzle: Puzzle) -> StateMap:
    paths: dict[State, Path] = {puzzle.start: (puzzle.start,)}
    moves: dict[State, list[State]] = {}
    queue, goals = [puzzle.start], []
    for state in queue:
        if len(queue) > MOST_STATES or len(paths[state]) > MOST_MOVES:
            return StateMap(None, puzzle, moves, {}, None)
        if is_goal := puzzle.is_goal(state):
            goals.append(state)
        moves[state] = [] if is_goal else list(children_of(puzzle, state))
        for child in moves[state]:
            if child not in paths:
                paths[child] = (*paths[state], child)
                queue.append(child)
    rules = _rules(moves, set(goals), puzzle.start)
    return StateMap(rules, puzzle, moves, paths, paths[goals[0]] if goals else None)


def _rules(moves: dict[State, list[State]], goals: set[State], start: State) -> Any:
    """Sort the states into kinds, and split each kind by the kinds that it leads to."""
    kinds = {state: int(state in goals) for state in moves}
    while True:
        marks = {
            state: (kinds[state], state in goals, *sorted({kinds[child] for child in children}))
            for state, children in moves.items()
        }
        numbers = {mark: number for number, mark in enumerate(sorted(set(marks.values())))}
        if len(numbers) == len(set(kinds.values())):
            return kinds[start], tuple(numbers)
        kinds = {state: numbers[mark] for state, mark in marks.items()}


def map_difference(got: StateMap, expected: StateMap) -> str | None:
    if got == expected:  # Two moves may have the same future, and both must still be there.
        enough = got.sizes() >= expected.sizes()
        return None if enough else f"The rules differ. {_first_difference(got, expected)}"
    for state, children in got.moves.items() if got.rules else ():
        if state in children:
            return f"The rules differ: a move leads from {label(state)} to the same state."
    if got.rules is None:
        return "Its states seem to go on without end, so a search may never come back."
    if said := _first_difference(got, expected):
        return f"The rules differ. {said}"
    if len(got.goals) != len(expected.goals):
        ours, listed = count(len(expected.goals), "goal"), _listed(got.goals)
        return f"The rules differ. Our model reaches {ours}. Yours reaches {listed}."
    if len(got.shortest or ()) != len(expected.shortest or ()):
        return "The rules differ: the shortest solution is not the known one."
    moves = [f"{label(at)} → {label(to)}" for at, children in got.moves.items() for to in children]
    if len(moves) < (needed := sum(map(len, expected.moves.values()))):
        ours, listed = count(needed, "move"), shorten(", ".join(moves), 200)
        return f"A move is missing. Our model has {ours} in all. Yours has {len(moves)}: {listed}."
    return "The rules differ: it allows a move or a goal that it should not, or lacks one."


def _first_difference(got: StateMap, expected: StateMap) -> str:
    """The learner's states, at the first distance that has another number of them."""
    have, want = got.sizes(), expected.sizes()
    for moves in sorted(have | want):
        if have[moves] != want[moves]:
            listed = _listed([end for end, path in got.paths.items() if len(path) == moves + 1])
            return (
                f"After {count(moves, 'move')}, our model reaches {count(want[moves], 'new state')}"
                f". Yours reaches {listed}."
            )
    return ""


def _listed(states: list[State]) -> str:
    return shorten(f"{len(states)}: {', '.join(map(label, states))}", 200) if states else "none"
