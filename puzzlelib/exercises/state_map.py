"""A learner's whole puzzle, in a form that does not depend on how its states are written."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.describe.text import label, shorten
from puzzlelib.language import commas, sentences, tr
from puzzlelib.search.puzzle import Path, Puzzle, State
from puzzlelib.search.validation import children_of

MOST_STATES, MOST_MOVES = 2000, 100
Paths = dict[State, Path]
Moves = dict[State, list[State]]


@dataclass(frozen=True, repr=False)
class StateMap:
    """Two maps are equal when each can answer every move of the other, and reach a goal with it.

    So a state may hold more than it needs, such as the name of each sheep.
    """

    rules: Any  # None if the states go on without end
    puzzle: Puzzle = field(compare=False)
    moves: Moves = field(compare=False)  # a goal has none
    paths: Paths = field(compare=False)  # a shortest one to each state
    goals: list[State] = field(compare=False)
    shortest: Path | None = field(compare=False)

    def sizes(self) -> Counter[int]:
        """How many states there are at each distance from the start."""
        return Counter(len(path) - 1 for path in self.paths.values())

    def __repr__(self) -> str:
        if self.rules is None:
            return tr("States without end.")
        length = len(self.shortest or ()) - 1
        return sentences(
            tr("Moves in a shortest solution: {n}.", n=length)
            if self.shortest
            else tr("No solution."),
            tr("New states after 0, 1, 2… moves: {sizes}.", sizes=commas(self.sizes().values())),
        )


def walk(
    puzzle: Puzzle,
    children: Callable[[Puzzle, State], Iterable[State]],
    enough: Callable[[Paths, Moves], bool],
) -> tuple[Paths, Moves]:
    """A shortest path to each state that is met, and the children of each that is explored.

    To call `breadth_first` for this would count against the answer's `own_work`.
    """
    paths: Paths = {puzzle.start: (puzzle.start,)}
    moves: Moves = {}
    for state in (queue := [puzzle.start]):
        if enough(paths, moves):
            break
        moves[state] = [] if puzzle.is_goal(state) else list(children(puzzle, state))
        for child in moves[state]:
            if child not in paths:
                paths[child] = (*paths[state], child)
                queue.append(child)
    return paths, moves


def map_states(puzzle: Puzzle) -> StateMap:
    def too_many(paths: Paths, _: Moves) -> bool:
        return len(paths) > MOST_STATES or len(next(reversed(paths.values()))) > MOST_MOVES

    paths, moves = walk(puzzle, children_of, too_many)
    if len(moves) < len(paths):
        return StateMap(None, puzzle, moves, {}, [], None)
    goals = [state for state in paths if puzzle.is_goal(state)]
    rules = _rules(moves, set(goals), puzzle.start)
    return StateMap(rules, puzzle, moves, paths, goals, paths[goals[0]] if goals else None)


def _rules(moves: Moves, goals: set[State], start: State) -> Any:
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
    have, want = got.sizes(), expected.sizes()
    if got == expected and have >= want:  # Two moves may have one future, and both must be there.
        return None
    if got.rules is None:
        return tr("Its states seem to go on without end, so a search may never come back.")
    if loops := [state for state, children in got.moves.items() if state in children]:
        return tr("A move leads from {state} to the same state.", state=label(loops[0]))
    for n in sorted(have | want):
        if have[n] != want[n]:
            ends = [label(end) for end, path in got.paths.items() if len(path) == n + 1]
            return _counts(tr("The new states after move {n} differ.", n=n), want[n], ends)
    if len(got.goals) != len(expected.goals):
        return _counts(tr("The goals differ."), len(expected.goals), [*map(label, got.goals)])
    moves = [f"{label(at)} → {label(to)}" for at, children in got.moves.items() for to in children]
    if len(moves) < (needed := sum(map(len, expected.moves.values()))):
        return _counts(tr("A move is missing."), needed, moves)
    return tr("It allows a move or a goal that it should not, or lacks one.")


def _counts(difference: str, ours: int, yours: list[str]) -> str:
    items = shorten(commas(yours), 200)
    has = (
        tr("Yours has {n}: {items}.", n=len(yours), items=items) if yours else tr("Yours has none.")
    )
    return sentences(difference, tr("Our model has {n}.", n=ours), has)
