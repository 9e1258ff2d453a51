"""What a search needs from a puzzle."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol, TypeAlias

State: TypeAlias = Any  # any hashable value
Path: TypeAlias = tuple[State, ...]
Avoid: TypeAlias = Literal["nothing", "path", "seen"]
Kind: TypeAlias = Literal["push", "pop", "skip", "goal", "cutoff"]  # what a step of a search does


class Puzzle(Protocol):
    """Any object with these three members is a puzzle: there is nothing to inherit.

    start: the first state. A state is any hashable value.
    children(state): the states one move away, in the order to try them.
    is_goal(state): whether the puzzle is solved there.

    It may also have `key(state)`, `avoid`, `picture(state)`, `describe_state(state)`,
    `describe_move(state, child)` and `refused_moves(state)`.
    """

    @property
    def start(self) -> State: ...

    def children(self, state: State, /) -> Iterable[State]: ...

    def is_goal(self, state: State, /) -> bool: ...


def own_key(puzzle: Puzzle | None) -> Callable[[State], State] | None:
    """The puzzle's `key` method, or None if marks go on the states themselves."""
    key = getattr(puzzle, "key", None)
    return key if callable(key) else None
