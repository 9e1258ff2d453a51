"""Checking that a learner's own puzzle keeps the rules that a search relies on."""

import itertools
from collections import deque
from collections.abc import Callable
from typing import Any

from puzzlelib.describe.text import brief, count, shorten
from puzzlelib.exercises.feedback import Feedback, not_attempted
from puzzlelib.exercises.inspection import is_stub
from puzzlelib.exercises.judge import in_a_word, limits_for
from puzzlelib.exercises.report import UNDECIDED, describe_error, perhaps
from puzzlelib.exercises.sandbox import Flaw, memory_measured, silence
from puzzlelib.exercises.state_map import StateMap, map_states
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.validation import children_of, mark_of, require_hashable, require_puzzle
from puzzlelib.watching.limits import where

_MOST_STATES, _MOST_CHILDREN, _MOST_LINES = 300, 2000, 600_000


def check_puzzle(puzzle: Any) -> Feedback:
    """Explore a puzzle's first few hundred states, looking for mistakes that mislead a search.

    puzzle: anything with start, children and is_goal.

    Returns a Feedback, which names the first mistake or says how much was explored.
    """
    name = puzzle.__name__ if isinstance(puzzle, type) else type(puzzle).__name__
    if is_stub(puzzle):
        return not_attempted(name)
    limits = limits_for(_MOST_LINES)
    with silence(), memory_measured():
        summary, error = limits.run(
            lambda: _explore(puzzle, lambda: limits.lines > _MOST_LINES // 8)
        )
    if error is None:
        return Feedback(True, f"{name}: no problem found. {summary}")
    if isinstance(error, NotImplementedError):
        return not_attempted(name)
    if limits.reached == "time":
        return Feedback(False, f"{name}: {UNDECIDED}", status="undecided")
    if isinstance(error, Flaw):
        return Feedback(False, f"{name}: {error}", {"A guess": perhaps(error.guess)})
    if isinstance(error, TypeError) and where(error) is None:  # one of the search's own messages
        return Feedback(False, f"{name}: {error}")
    return Feedback(False, f"{name}: not yet. {in_a_word(error)}", {"Got": describe_error(error)})


def build_and_map(answer: Any, args: tuple[Any, ...]) -> StateMap:
    """Make a learner's puzzle, look for flaws near its start, and map all its states."""
    puzzle, asked = answer(*args), itertools.count()
    _explore(puzzle, lambda: next(asked) >= 12)
    return map_states(puzzle)


def _explore(puzzle: Puzzle, enough: Callable[[], bool]) -> str:
    """Raise the first Flaw, or say what was explored."""
    require_puzzle(puzzle)
    queue, seen, goals = deque([puzzle.start]), {puzzle.start}, 0
    answers: dict[State, list[State]] = {}
    while queue and len(answers) + goals < _MOST_STATES and len(seen) < _MOST_CHILDREN:
        if enough():
            break
        state = queue.popleft()
        mark_of(puzzle, state)
        if puzzle.is_goal(state):
            goals += 1
            continue
        answers[state] = _children(puzzle, state)
        _compare(state, answers[state], _children(puzzle, state))
        queue.extend(child for child in dict.fromkeys(answers[state]) if child not in seen)
        seen.update(answers[state])
    # Have visits to other states changed the answers?
    for state in list(answers)[: 1 if enough() else 10]:
        _compare(state, answers[state], _children(puzzle, state))
    explored = count(len(answers) + goals, "state")
    if queue:
        return f"Checked the {explored} nearest to the start; there are more."
    if not goals and all(puzzle.is_goal(state) is None for state in seen):
        raise Flaw("is_goal() gives None for every state.", "its return is missing.")
    doubt = "" if goals else " If it should have a solution, look at is_goal and at the moves."
    return f"Explored it all: {explored}, with {count(goals, 'goal')} among them.{doubt}"


def _children(puzzle: Puzzle, state: State) -> list[State]:
    before, hashed, children = brief(state, 10_000), hash(state), []
    for child in itertools.islice(children_of(puzzle, state), _MOST_CHILDREN):
        children.append(child)
        if brief(state, 10_000) != before:  # A generator may put the parent back afterwards.
            break
    if brief(state, 10_000) != before or hash(state) != hashed:
        raise Flaw(
            f"children() changed its parent from {shorten(before, 80)} to {_short(state)}.",
            "the parent is edited in place. Copy it first, and change only the copy.",
        )
    for child in children:
        require_hashable(child)
    return children


def _compare(state: State, first: list[State], second: list[State]) -> None:
    if first != second and [*map(brief, first)] == [*map(brief, second)]:
        raise Flaw(
            f"two copies of the state {_short(first[0])} are not equal: "
            "Python compares them by identity, and not by their contents.",
            "the state's class has no __eq__ and __hash__, so a search never recognises a state. "
            "The simplest fix is to use a tuple or a frozenset as the state.",
        )
    if first != second:
        raise Flaw(
            f"the children of {_short(state)} differ between calls: {_short(first)}, "
            f"then {_short(second)}.",
            "children() uses chance, or something outside the state that changes. "
            "Whatever the moves depend on belongs in the state.",
        )
    if [*map(hash, first)] != [*map(hash, second)]:
        raise Flaw(
            f"equal copies of a child of {_short(state)} have different hashes.",
            "__hash__ and __eq__ look at different things. Make both use the same fields.",
        )


def _short(value: Any) -> str:
    return brief(value, 80)
