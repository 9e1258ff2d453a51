"""How far each state is from the goal, found by working backwards."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from types import SimpleNamespace

from puzzlelib.search.depth_first import steps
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
    backwards = SimpleNamespace(start=goal, children=parents, key=key, is_goal=lambda _: False)
    pushes = (state for kind, state in steps(backwards, "path", None) if kind == "push")
    met = list(islice(pushes, _SMALL_SEARCH + 1))
    return set(met) if len(met) <= _SMALL_SEARCH else None
