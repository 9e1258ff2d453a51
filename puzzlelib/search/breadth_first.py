"""Breadth-first search: the same three steps, with a queue in place of the stack."""

from collections import deque
from collections.abc import Generator
from typing import NamedTuple

from puzzlelib.search.budget import DEFAULT_BUDGET, MOST_CHILDREN, Budget, GaveUp, endless_children
from puzzlelib.search.depth_first import Report, begin, first
from puzzlelib.search.puzzle import Avoid, Path, Puzzle, State, children_of, mark_of, own_key
from puzzlelib.search.result import Result, Tally


class _Node(NamedTuple):
    state: State
    mark: State
    depth: int
    parent: int  # its place in the list of nodes; -1 above the start


def breadth_first(
    puzzle: Puzzle,
    *,
    avoid: Avoid | None = None,
    max_depth: int | None = None,
    budget: int | None = DEFAULT_BUDGET,
) -> Result:
    """Find a shortest solution. `budget` is the most states that may join the queue.

    >>> from puzzlelib import Jugs
    >>> len(breadth_first(Jugs((3, 5), goal=4)).path) - 1
    6
    """
    tally = begin_breadth_first(puzzle, avoid, max_depth)
    return tally.result(first(level_by_level(tally, Budget(budget))))


def begin_breadth_first(puzzle: Puzzle, avoid: Avoid | None, max_depth: int | None) -> Tally:
    # Lasting marks lose no shortest path, unless different states share a key.
    return begin(puzzle, avoid or ("path" if own_key(puzzle) else "seen"), max_depth, True)


def level_by_level(
    tally: Tally, budget: Budget, report: Report = lambda kind, state: None
) -> Generator[Path, None, None]:
    """Yield the first solution. A state is "pushed" when it joins the queue."""
    puzzle = tally.puzzle
    nodes: list[_Node] = []
    queue: deque[int] = deque()
    marks: set[State] = set()
    parent, depth, allowed = -1, 0, 0

    def ancestry(index: int) -> Generator[_Node, None, None]:
        while index >= 0:
            yield nodes[index]
            index = nodes[index].parent

    try:
        while True:
            passed_over = 0
            for state in children_of(puzzle, nodes[parent].state) if nodes else [puzzle.start]:
                if (passed_over := passed_over + 1) > MOST_CHILDREN:
                    raise endless_children()
                if (mark := mark_of(puzzle, state)) in marks:
                    tally.skipped = True
                    report("skip", state)
                    continue
                if tally.max_depth is not None and depth > tally.max_depth:
                    tally.cut_off = True
                    report("cutoff", state)
                    continue
                if len(nodes) == allowed:
                    allowed = budget.extend(len(nodes))
                if tally.avoid == "seen":
                    marks.add(mark)
                queue.append(len(nodes))
                nodes.append(_Node(state, mark, depth, parent))
                passed_over = 0
                report("push", state)
                if puzzle.is_goal(state):
                    report("goal", state)
                    yield tuple(node.state for node in ancestry(len(nodes) - 1))[::-1]
                    return
            if not queue:
                return
            parent = queue.popleft()
            depth = nodes[parent].depth + 1
            report("pop", nodes[parent].state)
            if tally.avoid == "path":
                marks = {node.mark for node in ancestry(parent)}
    except GaveUp as reason:
        tally.gave_up = reason
        raise
    finally:
        tally.nodes = len(nodes)
        budget.close()
