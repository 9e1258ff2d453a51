from puzzlelib import breadth_first, solutions
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import graphs, listed, state_graph


def limits(roll):
    """With cycles the limit is low, so that a search without marks, which is right, can finish."""
    cycles = roll.random() < 0.7
    return listed(roll, cycles), roll.randint(0, 7 if cycles else 60)


_MEMORY = {"    def extend": "    failed = set()\n    def extend"}


def _failures_remembered(key):
    return {
        **_MEMORY,
        "        for child": f"        if {key} in failed: return None\n        for child",
        "        return None\n\n": f"        failed.add({key})\n\n",
    }


trial(
    "reachable",
    right=lambda puzzle: list(state_graph(puzzle)),
    inputs=graphs,
    ideas=[{"child not in visited": "child not in visited and len(visited) < 1000"}],
)
answer(
    "reachable",
    "returns a dict's keys",
    "passed",
    """
def reachable(puzzle):
    parents, todo = {puzzle.start: None}, [puzzle.start]
    for state in todo:
        for child in [] if puzzle.is_goal(state) else puzzle.children(state):
            if child not in parents:
                parents[child] = state
                todo.append(child)
    return parents.keys()
""",
)
answer(
    "reachable",
    "a global that remembers",
    "failed",
    """
seen = set()
def reachable(puzzle):
    todo = [puzzle.start]
    for state in todo:
        if state not in seen:
            seen.add(state)
            todo += [] if puzzle.is_goal(state) else puzzle.children(state)
    return seen
""",
    guess="`seen` remembers earlier calls. A variable outside the function is made only",
)
answer(
    "reachable",
    "an iteration guard of 1,000 silently truncates the result on larger puzzles",
    "failed",
    """
def reachable(puzzle):
    seen, stack, fuel = {puzzle.start}, [puzzle.start], 1000
    while stack and fuel:
        fuel -= 1
        s = stack.pop()
        if not puzzle.is_goal(s):
            new = set(puzzle.children(s)) - seen
            seen |= new
            stack += new
    return seen
""",
)

trial(
    "path_within",
    right=lambda puzzle, limit: breadth_first(puzzle, max_depth=limit).path,
    inputs=limits,
    ideas=[
        _failures_remembered("state"),
        _failures_remembered("(state, len(path))"),
        {"is_goal(state)": "is_goal(state) and len(path) >= limit"},
        {"len(path) > limit": "len(path) > min(limit, 10)"},
    ],
)
answer(
    "path_within",
    "deepens step by step, with no marks",
    "passed",
    """
def path_within(puzzle, limit):
    def search(state, left):
        if puzzle.is_goal(state):
            return [state]
        for child in puzzle.children(state) if left else []:
            if rest := search(child, left - 1):
                return [state] + rest
    for most in range(limit + 1):
        if path := search(puzzle.start, most):
            return path
""",
)
answer(
    "path_within",
    "uses lasting marks on push with a stack, so a state first met by a long way is "
    "closed to a shorter one",
    "failed",
    """
def path_within(puzzle, limit):
    stack, seen = [[puzzle.start]], {puzzle.start}
    while stack:
        p = stack.pop()
        if puzzle.is_goal(p[-1]):
            return p
        if len(p) - 1 < limit:
            for c in puzzle.children(p[-1]):
                if c not in seen:
                    seen.add(c)
                    stack.append(p + [c])
    return None
""",
)

trial(
    "shortest_path",
    right=lambda puzzle: min(list(solutions(puzzle))[::-1], key=len, default=None),
    inputs=graphs,
    ideas=[
        {"queue.append": "queue.appendleft"},
        {"queue.popleft()": "queue.popleft() if len(queue) < 4 else queue.pop()"},
        {"child not in visited": "child not in visited and len(path) < 50"},
    ],
)
answer(
    "shortest_path",
    "memoises the best path from each state while in-progress states count as "
    "failures, which is unsound on cycles",
    "failed",
    """
def shortest_path(puzzle):
    memo = {}
    def best(s):
        if puzzle.is_goal(s):
            return [s]
        if s not in memo:
            memo[s] = None  # cycle guard
            options = [p for p in map(best, puzzle.children(s)) if p]
            if options:
                memo[s] = [s] + min(options, key=len)
        return memo[s]
    return best(puzzle.start)
""",
)
answer(
    "shortest_path",
    "returns the result of list.reverse(), which is None",
    "failed",
    """
from collections import deque
def shortest_path(puzzle):
    parent = {puzzle.start: None}
    waiting = deque([puzzle.start])
    while waiting:
        state = waiting.popleft()
        if puzzle.is_goal(state):
            path = []
            while state is not None:
                path.append(state)
                state = parent[state]
            return path.reverse()
        for child in puzzle.children(state):
            if child not in parent:
                parent[child] = state
                waiting.append(child)
    return None
""",
    finding="uses the result of `path.reverse(…)`, which is None",
)
