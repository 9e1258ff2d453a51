from puzzlelib import breadth_first
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import WIDTH_CAP, graphs, nodes, state_graph, trees

trial("count_nodes", right=lambda puzzle: len(list(nodes(puzzle))), inputs=trees)
answer(
    "count_nodes",
    "no nonlocal",
    "failed",
    """
def count_nodes(puzzle):
    total = 0
    def visit(state):
        total += 1
    visit(puzzle.start)
    return total
""",
    guess="The helper means the outer function's `total`, but assigning to it makes a new",
)
answer(
    "count_nodes",
    "the global counter is never reset between calls",
    "failed",
    """
counter = 0
def count_nodes(puzzle):
    def walk(s):
        global counter
        counter += 1
        if not puzzle.is_goal(s):
            for c in puzzle.children(s):
                walk(c)
    walk(puzzle.start)
    return counter
""",
    guess="Something outside the function remembers earlier calls: a case that passed",
)

trial(
    "dead_ends",
    right=lambda p: [s for s, out in state_graph(p).out_degree if not out and not p.is_goal(s)],
    inputs=trees,
    ideas=[WIDTH_CAP],
)
answer(
    "dead_ends",
    "{} for a set",
    "failed",
    """
def dead_ends(puzzle):
    found, todo = {}, [puzzle.start]
    for state in todo:
        if not puzzle.is_goal(state):
            todo += puzzle.children(state)
            if not puzzle.children(state):
                found.add(state)
    return found
""",
    guess="{} is meant as an empty set, but it makes a dict. Write set().",
)

trial(
    "find_path",
    right=lambda puzzle: breadth_first(puzzle).path,
    inputs=graphs,
    ideas=[
        {"child not in path": "len(path) <= 8"},
        {"child not in path": "child not in path[-2:]"},
        {"child not in path": "child not in path[-5:]"},
        {"child not in path": "child not in path and len(path) < 50"},
        {"child not in path": "child != path[0]"},
    ],
)
answer(
    "find_path",
    "passes on the result of append",
    "failed",
    """
def find_path(puzzle):
    def visit(state, path):
        if puzzle.is_goal(state):
            return path
        for child in puzzle.children(state):
            if child not in path and (found := visit(child, path.append(child))):
                return found
    return visit(puzzle.start, [puzzle.start])
""",
    finding="uses the result of `path.append(…)`, which is None",
)
answer(
    "find_path",
    "a default that remembers",
    "failed",
    """
def find_path(puzzle, state=..., visited=set()):
    state = puzzle.start if state is ... else state
    visited.add(state)
    if puzzle.is_goal(state):
        return [state]
    for child in puzzle.children(state):
        if child not in visited and (rest := find_path(puzzle, child, visited)):
            return [state, *rest]
""",
    guess="`visited` remembers earlier calls. A variable outside the function is made only",
)
answer(
    "find_path",
    "marks whole paths",
    "failed",
    """
def find_path(puzzle):
    seen = {[puzzle.start]}
""",
    guess="A list, a set or a dict is used as a state or a mark",
)
answer(
    "find_path",
    "avoids only the parent, so a cycle of three or more recurses for ever",
    "failed",
    """
def find_path(puzzle):
    def dfs(state, previous):
        if puzzle.is_goal(state):
            return [state]
        for child in puzzle.children(state):
            if child != previous and child != state:
                rest = dfs(child, state)
                if rest is not None:
                    return [state] + rest
        return None
    return dfs(puzzle.start, None)
""",
)
