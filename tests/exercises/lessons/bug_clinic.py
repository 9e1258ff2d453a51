from puzzlelib import Pipes, breadth_first, solve
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import WRONG_MARKS, pipe_grid


def spelling(roll):
    letters = roll.choice(["xy", "wxyz"])
    made = ("".join(roll.choices(letters, k=roll.randint(1, 6))) for _ in range(roll.randint(1, 9)))
    pieces = list(dict.fromkeys(made))
    word = "".join(roll.choices(pieces, k=roll.randint(1, 4)))
    return word[: roll.randint(1, 14)], pieces


def spell_from_the_end(word, pieces):
    ways = {len(word): ()}
    for at in reversed(range(len(word))):
        for piece in pieces:
            if word.startswith(piece, at) and at + len(piece) in ways:
                ways[at] = (piece, *ways[at + len(piece)])
    return ways.get(0)


def climbs_by_table(height, steps):
    ways = [[()]]
    for top in range(1, height + 1):
        ways.append([(*way, last) for last in steps if last <= top for way in ways[top - last]])
    return ways[height]


trial(
    "spell",
    right=spell_from_the_end,
    inputs=spelling,
    ideas=[
        {"in pieces": "in pieces[:3]"},
        {"in pieces": "in sorted(pieces, key=len)[::-1]", "found is not None": "True"},
        {"in pieces": "in sorted(pieces, key=len)", "found is not None": "True"},
        {"rest.startswith(piece)": "piece in rest"},
        {"rest.startswith(piece)": "rest[0] == piece[0]"},
        {"rest[len(piece) :]": 'rest.replace(piece, "")'},
        {"rest[len(piece) :]": "rest.lstrip(piece)"},
    ],
)
answer(
    "spell",
    "takes an empty list for failure",
    "failed",
    """
def spell(word, pieces):
    if word == "":
        return []
    for piece in pieces:
        if word.startswith(piece):
            rest = spell(word[len(piece):], pieces)
            if rest:
                return [piece] + rest
    return None
""",
    guess="No solution ever gets from a recursive call to the final result. If the search",
)

trial(
    "climbs",
    right=climbs_by_table,
    inputs=lambda roll: (roll.randint(1, 9), roll.sample(range(1, 11), roll.randint(1, 6))),
    ideas=[
        {"in steps": "in steps[:3]"},
        {"in steps": "in (1, 2)"},
        {"list(taken)": "sorted(taken)"},
        {"taken.pop()": "taken.remove(step)"},
        {"taken.pop()": "taken.clear()"},
        {"taken.pop()": "taken.pop()\n            else: break"},
    ],
)

trial(
    "has_route",
    right=lambda board: breadth_first(board).path is not None,
    inputs=lambda roll: (Pipes(pipe_grid(roll)),),
    ideas=WRONG_MARKS,
)
answer(
    "has_route",
    "returns inside its loop",
    "failed",
    """
def has_route(board):
    def flows(state, used):
        if board.is_goal(state):
            return True
        for child in board.children(state):
            if board.key(child) not in used:
                return flows(child, used | {board.key(child)})
        return False
    return flows(board.start, {(0, 0)})
""",
    guess="Only the first child of each state counts, as when a return inside the loop",
)

trial(
    "can_flow",
    right=lambda grid: solve(Pipes(grid)).path is not None,
    inputs=lambda roll: (pipe_grid(roll),),
    ideas=[
        {"row >= rows": "row >= cols"},
        {"(row, col) in used": "(row, col) in used or len(used) >= 2 * (rows + cols)"},
        {"col >= cols": "col >= rows"},
        {"(row, col) == (rows - 1, cols)": "(row, col) == (rows - 1, cols - 1)"},
        {"(row, col) == (rows - 1, cols)": "col == cols"},
        {"(row, col) == (rows - 1, cols)": "(row, col) in ((rows - 1, cols), (rows, cols - 1))"},
        {
            "(row, col) in": "(row, col, down, across) in",
            "((row, col))": "((row, col, down, across))",
        },
        {"used.remove((row, col))": "used.discard((row + d, col + a))"},
        {"used.remove((row, col))": "grid[row][col] >= 5 or used.remove((row, col))"},
        {"used.remove((row, col))": "grid[row][col] < 5 or used.remove((row, col))"},
    ],
)
answer(
    "can_flow",
    "caps the route at 2 * (rows + cols) tiles, which cuts off long winding routes",
    "failed",
    """
def can_flow(grid):
    rows, cols, used = len(grid), len(grid[0]), set()
    def flows(row, col, down, across):
        if (row, col) == (rows - 1, cols):
            return True
        if not (0 <= row < rows and 0 <= col < cols):
            return False
        if len(used) >= 2 * (rows + cols):  # longer than the perimeter: going in circles
            return False
        if grid[row][col] == 0 or (row, col) in used:
            return False
        used.add((row, col))
        turns = [(across, down), (-across, -down)]
        for d, a in [(down, across)] if grid[row][col] >= 5 else turns:
            if flows(row + d, col + a, d, a):
                return True
        used.remove((row, col))
        return False
    return flows(0, 0, 0, 1)
""",
)
