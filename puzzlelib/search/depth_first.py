"""Depth-first search. `steps` is the whole algorithm, and the rest only listens to it."""

from collections.abc import Iterable, Iterator

from puzzlelib.search.budget import DEFAULT_BUDGET
from puzzlelib.search.puzzle import Avoid, Kind, Path, Puzzle, State, own_key
from puzzlelib.search.result import Result
from puzzlelib.search.supervisor import Listener, Supervisor
from puzzlelib.search.validation import faulty_children_explained


def steps(puzzle: Puzzle, avoid: Avoid, max_depth: int | None) -> Iterator[tuple[Kind, State]]:
    """Search depth first, and yield each thing that happens as (kind, state)."""
    key = own_key(puzzle) or (lambda state: state)  # what a mark goes on
    marks: set[State] = set()
    path: list[State] = []
    untried = [iter([puzzle.start])]  # the start, and then the children of each state on the path
    while untried:
        for child in untried[-1]:
            if marks and key(child) in marks:
                yield "skip", child
            elif max_depth is not None and len(path) > max_depth:
                yield "cutoff", child
            else:
                if avoid != "nothing":
                    marks.add(key(child))
                path.append(child)
                yield "push", child
                if puzzle.is_goal(child):
                    yield "goal", child
                    untried.append(iter([]))
                else:
                    untried.append(iter(puzzle.children(child)))
                break  # Go down. The rest of these children wait in `untried`.
        else:  # No child is left, so go back.
            untried.pop()
            if path:
                if avoid == "path":
                    marks.discard(key(path[-1]))
                yield "pop", path.pop()


def paths(
    supervisor: Supervisor, search: Iterable[tuple[Kind, State]], listener: Listener | None = None
) -> Iterator[Path]:
    """Follow the steps of a search, and yield the path each time that it reaches a goal."""
    path: list[State] = []
    with faulty_children_explained(supervisor.puzzle, path):
        for _ in supervisor.goals(search, path, listener):
            yield tuple(path)


def solve(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Result:
    """Find one solution by depth-first search, and return it in a Result.

    puzzle: anything with start, children and is_goal.
    avoid: skip "nothing", the states on the "path", or all those "seen". By default it is the
        puzzle's own `avoid`; with none, or with a max_depth, it is "path".
    max_depth: the most moves in a path, or None for no limit.
    budget: the most states to push, or None for no limit.

    >>> from puzzlelib import Frogs
    >>> solve(Frogs(1)).path
    ('R_L', 'RL_', '_LR', 'L_R')
    """
    supervisor = Supervisor(puzzle, avoid, max_depth, budget)
    search = steps(puzzle, supervisor.avoid, supervisor.max_depth)
    return supervisor.first(paths(supervisor, search))


def solutions(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Iterator[Path]:
    """Return an iterator over every solution, each a tuple of states, in search order.

    puzzle: anything with start, children and is_goal.
    avoid: skip "nothing", the states on the "path" (the default), or all those "seen".
    max_depth: the most moves in a path, or None for no limit.
    budget: the most states to push, or None for no limit. Past it, GaveUp is raised.

    >>> from puzzlelib import Queens
    >>> [path[-1] for path in solutions(Queens(4))]
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    supervisor = Supervisor(puzzle, avoid, max_depth, budget, one_solution=False)
    return paths(supervisor, steps(puzzle, supervisor.avoid, supervisor.max_depth))
