"""Checks on what a learner passes in. Each refusal says how to fix it."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import islice
from typing import Any, NoReturn, get_args

from puzzlelib.describe.text import brief
from puzzlelib.language import N_, sentences, tr
from puzzlelib.search.puzzle import Avoid, Puzzle, State, own_key

_MOST_EXAMINED = 1000
_MEMBERS = {
    "start": N_("start = ...  (the first state)"),
    "children": N_("def children(self, state): ...  (returns the states one move away)"),
    "is_goal": N_("def is_goal(self, state): ...  (returns True or False)"),
}


def is_puzzle(thing: object) -> bool:
    return not isinstance(thing, type) and all(hasattr(thing, name) for name in _MEMBERS)


def require_puzzle(puzzle: Any) -> None:
    """Raise a TypeError that says how to fix `puzzle`, unless it can be searched."""
    if isinstance(puzzle, type):
        said = N_("{name} is a class. Make a puzzle from it with brackets: {name}(...).")
        raise TypeError(tr(said, name=puzzle.__name__))
    if inspect.isroutine(puzzle):
        said = N_("{name} is a function, and not a puzzle. To see it run, use watch({name}, ...).")
        raise TypeError(tr(said, name=puzzle.__name__))
    for member, fix in _MEMBERS.items():
        if not hasattr(puzzle, member):
            said = N_(
                "A puzzle needs start, children and is_goal, and this {name} "
                "has no {member}. Give the puzzle's class this line: {fix}"
            )
            raise TypeError(tr(said, name=type(puzzle).__name__, member=member, fix=tr(fix)))
    for member in ("children", "is_goal"):
        try:
            inspect.signature(getattr(puzzle, member)).bind(puzzle.start)
        except TypeError:
            said = N_("{member} must take one state. Write: {fix}")
            raise TypeError(tr(said, member=member, fix=tr(_MEMBERS[member]))) from None
        except ValueError:
            pass  # a built-in, such as dict.get, may have no signature to inspect
    if inspect.ismethod(puzzle.start):
        raise TypeError(
            tr("start must be a state, not a method. In __init__, write self.start = ...")
        )
    require_hashable(puzzle.start)


def require_hashable(state: State) -> None:
    try:
        hash(state)
    except TypeError:
        if isinstance(state, list | set | dict | tuple):
            fix = tr(
                "Use a tuple in place of each list or dict, and a frozenset in place of a set."
            )
        else:
            fix = tr(
                "Use a tuple, or put @dataclass(frozen=True) on its class to give it __hash__."
            )
        said = N_(
            "The state {state} is not hashable, so a search cannot mark it. "
            "A state must be a value that never changes."
        )
        raise TypeError(sentences(tr(said, state=brief(state, 60)), fix)) from None


def refuse_state(value: Any, form: str) -> NoReturn:
    """For a built-in puzzle, whose `form` says what its states are."""
    said = tr("{value} is not one of this puzzle's states.", value=brief(value, 60))
    raise ValueError(sentences(said, form)) from None


def is_within(value: Any, sizes: Sequence[int]) -> bool:
    """Whether it is a number for each size, from 0 up to less than that size."""
    is_alike = isinstance(value, Sequence) and len(value) == len(sizes)
    return is_alike and all(each in range(size) for each, size in zip(value, sizes, strict=True))


def children_of(puzzle: Puzzle, state: State) -> Iterable[State]:
    return _require_children(state, puzzle.children(state))


def _require_children(state: State, returned: object) -> Iterable[State]:
    if not isinstance(returned, Iterable):
        said = N_(
            "children({state}) returned {value}. It must return a "
            "list of states, and [] at a dead end. Check that every branch ends in a return."
        )
        raise TypeError(tr(said, state=brief(state, 60), value=brief(returned))) from None
    return returned


@contextmanager
def faulty_children_explained(puzzle: Puzzle, path: Sequence[State]) -> Iterator[None]:
    """Look into a TypeError afterwards, so that the search itself needs no checks."""
    try:
        yield
    except TypeError:
        returned: Any = []
        with suppress(Exception):  # Then the error is in the puzzle's code, and says so itself.
            returned = puzzle.children(path[-1])
            returned = list(islice(returned, _MOST_EXAMINED))
        for child in _require_children(path[-1], returned) if path else [puzzle.start]:
            mark_of(puzzle, child)
        raise


def equals_only_itself(state: State) -> bool:
    """Whether an exact copy of `state` would count as another state."""
    with suppress(Exception):
        return bool(deepcopy(state) != state)
    return False


def mark_of(puzzle: Puzzle, state: State) -> State:
    key = own_key(puzzle)
    mark = key(state) if key else state
    require_hashable(mark)
    return mark


def require_avoid(avoid: Any) -> None:
    if avoid not in get_args(Avoid):
        raise ValueError(
            tr('avoid must be "nothing", "path" or "seen", not {avoid!r}.', avoid=avoid)
        )


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """`value` as an int, or an error that names the argument and its range."""
    if isinstance(value, float) and value.is_integer():  # such as 1e6
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        said = N_("{name} must be a whole number, not {value}.")
        raise TypeError(tr(said, name=name, value=brief(value, 60)))
    if value < least or (most is not None and value > most):
        said = N_("{name} must be from {least} to {most:,}, not {value}.")
        if most is None:
            said = N_("{name} must be {least} or more, not {value}.")
        raise ValueError(tr(said, name=name, least=least, most=most, value=brief(value)))
    return int(value)
