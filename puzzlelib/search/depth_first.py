"""Depth-first search: one loop, with a stack of the children that each state has still to try."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain
from typing import Literal, TypeAlias

from puzzlelib.search.budget import DEFAULT_BUDGET, MOST_CHILDREN, Budget, GaveUp, endless_children
from puzzlelib.search.puzzle import (
    Avoid,
    Path,
    Puzzle,
    State,
    not_children,
    own_key,
    require_avoid,
    require_hashable,
    require_puzzle,
    whole_number,
)
from puzzlelib.search.result import Result, Tally

Kind: TypeAlias = Literal["push", "pop", "skip", "goal", "cutoff"]
Report: TypeAlias = Callable[[Kind, State], None]


def solve(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Result:
    """Find one solution by depth-first search.

    `avoid` says which states are skipped: "nothing", those on the "path", or all those "seen".
    `budget` is the most states that may be pushed.

    >>> from puzzlelib import Frogs
    >>> solve(Frogs(1)).path
    ('R_L', 'RL_', '_LR', 'L_R')
    """
    tally = begin(puzzle, avoid, max_depth, one_solution=True)
    return tally.result(first(depth_first(tally, Budget(budget))))


def solutions(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Iterator[Path]:
    """Yield every solution, in search order. Raises GaveUp if the budget ends first.

    >>> from puzzlelib import Queens
    >>> [path[-1] for path in solutions(Queens(4))]
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    tally = begin(puzzle, avoid, max_depth, one_solution=False)
    return depth_first(tally, Budget(budget))


def depth_first(
    tally: Tally,
    budget: Budget,
    report: Report | None = None,
    untried: list[Iterator[State]] | None = None,
) -> Generator[Path, None, None]:
    """Yield each solution. A recorder passes `report` to hear of each step, and its own list as
    `untried` to see what was left to try at the end."""
    puzzle, max_depth = tally.puzzle, tally.max_depth
    children, is_goal, key = puzzle.children, puzzle.is_goal, own_key(puzzle)
    marking, unmarking = tally.avoid != "nothing", tally.avoid == "path"
    nodes = allowed = tally.nodes
    passed_over = 0

    path: list[State] = []
    marks: set[State] = set()
    untried = [] if untried is None else untried
    untried.append(iter([puzzle.start]))  # untried[d] holds the candidates for path[d]
    try:
        while True:
            for state in untried[-1]:
                if marking and is_marked(mark := key(state) if key else state, marks):
                    tally.skipped = True
                    if report:
                        report("skip", state)
                elif max_depth is not None and len(path) > max_depth:
                    tally.cut_off = True
                    if report:
                        report("cutoff", state)
                else:
                    break
                if (passed_over := passed_over + 1) > MOST_CHILDREN:
                    raise endless_children()
            else:  # Nothing is left to try here: pop, and go back.
                if not path:
                    return
                untried.pop()
                state, passed_over = path.pop(), 0
                if unmarking:
                    marks.discard(key(state) if key else state)
                if report:
                    report("pop", state)
                continue

            # The loop above stopped at a state that is worth a visit: push it.
            if nodes == allowed:
                allowed = budget.extend(nodes)
            nodes, passed_over = nodes + 1, 0
            path.append(state)
            if marking:
                marks.add(mark)
            if report:
                report("push", state)
            if is_goal(state):
                if report:
                    report("goal", state)
                untried.append(iter(()))
                yield tuple(path)
            else:
                found = children(state)
                try:
                    untried.append(iter(found))
                except TypeError:
                    raise not_children(state, found) from None
    except GaveUp as reason:
        tally.gave_up = reason
        untried[-1] = chain([state], untried[-1])
        raise
    finally:
        tally.nodes = nodes
        budget.close()


def is_marked(mark: State, marks: set[State]) -> bool:
    try:
        hash(mark)
    except TypeError:
        require_hashable(mark)
    return mark in marks


def begin(puzzle: Puzzle, avoid: Avoid | None, max_depth: int | None, one_solution: bool) -> Tally:
    """Check a search's arguments, and settle which marks it will use."""
    require_puzzle(puzzle)
    if max_depth is not None:
        max_depth = whole_number("max_depth", max_depth, 0)
    if avoid is None:  # Lasting marks would hide other solutions, and shorter ways to a state.
        own: Avoid = getattr(puzzle, "avoid", None) or "path"
        avoid = own if one_solution and max_depth is None else "path"
    require_avoid(avoid)
    return Tally(puzzle, avoid, max_depth)


def first(search: Generator[Path, None, None]) -> Path | None:
    """Run a search as far as its first solution. Its tally tells why there was none."""
    with closing(search):
        try:
            return next(search, None)
        except GaveUp:
            return None
