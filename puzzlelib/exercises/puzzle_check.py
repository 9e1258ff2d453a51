"""Checking that a learner's own puzzle keeps the rules that a search relies on."""

import itertools
from collections.abc import Callable
from typing import Any

from puzzlelib.describe.text import brief, shorten
from puzzlelib.exercises.feedback import Feedback, not_attempted
from puzzlelib.exercises.inspection import is_stub
from puzzlelib.exercises.judge import in_a_word, limits_for
from puzzlelib.exercises.report import UNDECIDED, describe_error
from puzzlelib.exercises.sandbox import Flaw, memory_measured, silence
from puzzlelib.exercises.state_map import Moves, Paths, StateMap, map_states, walk
from puzzlelib.language import sentences, tr, trn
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
    limits, not_yet = limits_for(_MOST_LINES), tr("{name}: not yet.", name=name)
    with silence(), memory_measured():
        summary, error = limits.run(
            lambda: _explore(puzzle, lambda: limits.lines > _MOST_LINES // 8)
        )
    if error is None:
        return Feedback(True, sentences(tr("{name}: no problem found.", name=name), summary))
    if isinstance(error, NotImplementedError):
        return not_attempted(name)
    if limits.reached == "time":
        return Feedback(False, tr(UNDECIDED, name=name), status="undecided")
    if isinstance(error, TypeError) and where(error) is None:  # one of the search's own messages
        error = Flaw(str(error))
    details = (
        {"A guess": error.guess or ""}
        if isinstance(error, Flaw)
        else {"Got": describe_error(error)}
    )
    return Feedback(False, sentences(not_yet, in_a_word(error)), details)


def build_and_map(answer: Any, args: tuple[Any, ...]) -> StateMap:
    """Make a learner's puzzle, look for flaws near its start, and map all its states."""
    puzzle, asked = answer(*args), itertools.count()
    _explore(puzzle, lambda: next(asked) >= 12)
    return map_states(puzzle)


def _explore(puzzle: Puzzle, enough: Callable[[], bool]) -> str:
    """Raise the first Flaw, or say what was explored."""

    def is_done(paths: Paths, moves: Moves) -> bool:
        return len(moves) >= _MOST_STATES or len(paths) >= _MOST_CHILDREN or enough()

    require_puzzle(puzzle)
    paths, moves = walk(
        puzzle, lambda _, state: _again(puzzle, state, _children(puzzle, state)), is_done
    )
    for state in moves:
        mark_of(puzzle, state)
    others = [state for state in moves if not puzzle.is_goal(state)]
    for state in others[: 1 if enough() else 10]:  # Have other visits changed the children?
        _again(puzzle, state, moves[state])
    states = trn("{n} state", "{n:,} states", len(moves))
    if len(moves) < len(paths):
        return tr("Checked the {states} nearest to the start; there are more.", states=states)
    if all(puzzle.is_goal(state) is None for state in moves):
        raise Flaw(tr("is_goal() gives None for every state."), tr("Its return is missing."))
    goals = trn("{n} goal", "{n:,} goals", len(moves) - len(others))
    said = tr("Explored it all: {states}, with {goals} among them.", states=states, goals=goals)
    doubt = tr("If it should have a solution, look at is_goal and at the moves.")
    return said if len(others) < len(moves) else sentences(said, doubt)


def _children(puzzle: Puzzle, state: State) -> list[State]:
    before, hashed, children = brief(state, 10_000), hash(state), []
    for child in itertools.islice(children_of(puzzle, state), _MOST_CHILDREN):
        children.append(child)
        if brief(state, 10_000) != before:  # A generator may put the parent back afterwards.
            break
    if brief(state, 10_000) != before or hash(state) != hashed:
        old, new = shorten(before, 80), brief(state, 80)
        raise Flaw(
            tr("children() changed its parent from {old} to {new}.", old=old, new=new),
            tr("The parent is edited in place. Copy it first, and change only the copy."),
        )
    for child in children:
        require_hashable(child)
    return children


def _again(puzzle: Puzzle, state: State, first: list[State]) -> list[State]:
    """Ask for the children again, and raise a Flaw unless they are as they were."""
    second = _children(puzzle, state)
    if first != second and [*map(brief, first)] == [*map(brief, second)]:
        raise Flaw(
            tr("Two copies of the state {state} are not equal.", state=brief(first[0], 80)),
            tr(
                "The state's class has no __eq__ and __hash__, so Python compares states by "
                "identity, and not by their contents. A search then never recognises a state. "
                "The simplest fix is to use a tuple or a frozenset as the state."
            ),
        )
    if first != second:
        parent, old, new = (brief(each, 80) for each in (state, first, second))
        raise Flaw(
            tr("children({state}) gave {old}, and then {new}.", state=parent, old=old, new=new),
            tr(
                "children() uses chance, or something outside the state that changes. "
                "Whatever the moves depend on belongs in the state."
            ),
        )
    if [*map(hash, first)] != [*map(hash, second)]:
        raise Flaw(
            tr("Equal copies of a child of {state} have different hashes.", state=brief(state, 80)),
            tr("__hash__ and __eq__ look at different things. Make both use the same fields."),
        )
    return first
