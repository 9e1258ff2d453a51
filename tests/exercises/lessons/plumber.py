import itertools

from puzzlelib import Inlet, Pipes, solutions
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import WRONG_MARKS, graphs, pipe_grid


def tile(roll):
    codes = pipe_grid(roll)
    return codes, roll.randrange(len(codes)), roll.randrange(len(codes[0]))


def neighbours(grid, row, col):
    cells = itertools.product(range(len(grid)), range(len(grid[0])))
    return {(r, c) for r, c in cells if grid[r][c] and abs(r - row) + abs(c - col) == 1}


trial(
    "tile_code",
    right=lambda a, b: {6: 1, 12: 2, 4: 3, 2: 4, 3: 5, 8: 6}[a * b],
    inputs=lambda roll: tuple(roll.sample(list(Inlet), 2)),
)

trial("pipe_neighbours", right=neighbours, inputs=tile)

trial(
    "count_routes",
    right=lambda board: len(list(solutions(board))),
    inputs=lambda roll: (Pipes(pipe_grid(roll)),),
    ideas=WRONG_MARKS,
)

trial(
    "all_paths",
    right=lambda puzzle: reversed(list(solutions(puzzle))),
    inputs=graphs,
    ideas=[
        {
            "    def visit": "    failed = set()\n    def visit",
            "        path.append(state)": "        if (state, len(path)) in failed: return\n"
            "        before = len(found); path.append(state)",
            "path.pop()": "path.pop(); before == len(found) and failed.add((state, len(path)))",
        },
        {
            "    def visit": "    failed = set()\n    def visit",
            "        path.append(state)": "        if state in failed: return\n"
            "        before = len(found); path.append(state)",
            "path.pop()": "path.pop(); before == len(found) and failed.add(state)",
        },
        {"child not in path": "child not in path and len(found) < 20"},
    ],
)
answer(
    "all_paths",
    "no yield from",
    "failed",
    """
def all_paths(puzzle):
    def walk(path):
        if puzzle.is_goal(path[-1]):
            yield path
        for child in puzzle.children(path[-1]):
            if child not in path:
                walk(path + [child])
    return walk([puzzle.start])
""",
    finding="Nothing read that generator",
)
answer(
    "count_routes",
    "has no marks, and a plain loop where the solution has sum",
    "failed",
    """
def count_routes(board):
    def count(state):
        total = int(board.is_goal(state))
        for child in [] if total else board.children(state):
            total += count(child)
        return total
    return count(board.start)
""",
    guess="The search goes round a cycle for ever",
)
