"""Breadth-first search: the same three steps, with a queue in place of the stack."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from puzzlelib.search.budget import DEFAULT_BUDGET
from puzzlelib.search.puzzle import Avoid, Kind, Puzzle, State, own_key
from puzzlelib.search.result import Result
from puzzlelib.search.supervisor import Listener, Supervisor
from puzzlelib.search.validation import children_of, mark_of


class Node(NamedTuple):
    state: State
    mark: State
    depth: int
    parent: "Node | None"


def ancestry(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def steps(puzzle: Puzzle, avoid: Avoid, max_depth: int | None) -> Iterator[tuple[Kind, Node]]:
    """Search breadth first. A node is "pushed" as it joins the queue, and "popped" as it leaves."""
    marked_at: dict[State, int] = {}  # the depth at which each mark was first made

    def is_marked(node: Node) -> bool:
        if avoid == "nothing" or node.mark not in marked_at:
            return False
        deep_enough = takewhile(lambda up: up.depth >= marked_at[node.mark], ancestry(node.parent))
        return avoid == "seen" or any(up.mark == node.mark for up in deep_enough)

    queue: deque[Node] = deque()
    parent: Node | None = None
    while True:
        for state in children_of(puzzle, parent.state) if parent else [puzzle.start]:
            node = Node(state, mark_of(puzzle, state), parent.depth + 1 if parent else 0, parent)
            if is_marked(node):
                yield "skip", node
            elif max_depth is not None and node.depth > max_depth:
                yield "cutoff", node
            else:
                marked_at.setdefault(node.mark, node.depth)
                queue.append(node)
                yield "push", node
                if puzzle.is_goal(state):
                    yield "goal", node
                    return
        if not queue:
            return
        parent = queue.popleft()
        yield "pop", parent


def first(supervisor: Supervisor, listener: Listener | None = None) -> Result:
    search = steps(supervisor.puzzle, supervisor.avoid, supervisor.max_depth)
    goals = supervisor.goals(search, [], listener)
    return supervisor.first(tuple(each.state for each in ancestry(goal))[::-1] for goal in goals)


def safe_marks(puzzle: Puzzle) -> Avoid:
    """Lasting marks lose no shortest path, unless different states share a key."""
    return "path" if own_key(puzzle) else "seen"


def breadth_first(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Result:
    """Find a shortest solution, level by level, and return it in a Result.

    puzzle: anything with start, children and is_goal.
    avoid: skip "nothing", the states on the "path", or all those "seen". By default it is
        "seen", or "path" for a puzzle with a `key`.
    max_depth: the most moves in a path, or None for no limit.
    budget: the most states that may join the queue, or None for no limit.

    >>> from puzzlelib import Jugs
    >>> len(breadth_first(Jugs((3, 5), goal=4)).path) - 1
    6
    """
    return first(Supervisor(puzzle, avoid or safe_marks(puzzle), max_depth, budget))
