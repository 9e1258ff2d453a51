"""How far each state is from the goal, found by working backwards."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import SimpleNamespace

from puzzlelib.search.budget import Budget, GaveUp
from puzzlelib.search.depth_first import Kind, begin, depth_first
from puzzlelib.search.puzzle import State

Parents = Callable[[State], Iterable[State]]
Key = Callable[[State], State]

_MEMORY = 24  # how many tiles back a way is checked for running into itself
_SMALL_SEARCH = 2000


def ranks(goal: State, parents: Parents, key: Key) -> dict[State, int]:
    """A rank for each state that may lead to the goal: the lower, the nearer.

    A breadth-first pass goes backwards from the goal. It is hopeful, since it lets a way use a
    tile twice, so it never drops a state that a real route needs. But it ranks such ways last:
    a search that trusts them walls itself in beside the outlet.
    """
    rank: dict[State, int] = {}
    sound: deque[tuple[State, tuple[State, ...]]] = deque([(goal, ())])
    doubtful: deque[tuple[State, tuple[State, ...]]] = deque()
    while sound or doubtful:
        state, recent = (sound or doubtful).popleft()
        if state not in rank:
            rank[state] = len(rank)
            recent = (key(state), *recent[:_MEMORY])
            for parent in parents(state):
                if parent not in rank:
                    (doubtful if key(parent) in recent else sound).append((parent, recent))
    exact = _all_that_reach(goal, parents, key)
    return rank if exact is None else {state: rank[state] for state in exact}


def _all_that_reach(goal: State, parents: Parents, key: Key) -> set[State] | None:
    """The exact answer, if the goal is so hemmed in that a small backward search finishes."""
    met = set()

    def note(kind: Kind, state: State) -> None:
        if kind == "push":
            met.add(state)

    backwards = SimpleNamespace(start=goal, children=parents, key=key, is_goal=lambda _: False)
    with suppress(GaveUp):
        list(depth_first(begin(backwards, "path", None, False), Budget(_SMALL_SEARCH), note))
        return met
    return None
