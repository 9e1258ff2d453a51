from puzzlelib import Frogs
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import listed, nodes, row


def hop(roll):
    while not (children := Frogs().children(state := row(roll))):
        pass
    return list(state), roll.choice(children).index("_")


def polite_children(state):
    swaps = [("R_", "_R"), ("_L", "L_"), ("RL_", "_LR"), ("_RL", "LR_")]
    return {state.replace(old, new) for old, new in swaps if old in state}


trial(
    "hop_copy",
    right=lambda row, stone: [
        "_" if at == stone else row[stone] if x == "_" else x for at, x in enumerate(row)
    ],
    inputs=hop,
)
answer(
    "hop_copy",
    "empties the stone before it reads it",
    "failed",
    """
def hop_copy(row, stone):
    child, gap = list(row), row.index("_")
    child[stone] = "_"
    child[gap] = child[stone]
    return child
""",
)
answer(
    "hop_copy",
    "makes no copy",
    "failed",
    """
def hop_copy(row, stone):
    child, gap = row, row.index("_")
    child[gap], child[stone] = child[stone], "_"
    return child
""",
    guess="The parent is edited. `new = old` makes no copy",
)
answer(
    "hop_copy",
    "reuses one default-argument buffer, so the list returned is not new and later "
    "calls overwrite earlier results",
    "failed",
    """
def hop_copy(row, stone, buf=[]):
    buf[:] = row
    gap = buf.index("_")
    buf[gap], buf[stone] = buf[stone], buf[gap]
    return buf
""",
    guess="`buf` remembers earlier calls. A variable outside the function is made only",
)

trial("polite_children", right=polite_children, inputs=lambda roll: (row(roll),))
answer(
    "polite_children",
    "+= of a string",
    "failed",
    """
def polite_children(state):
    found = []
    for old, new in ("R_", "_R"), ("_L", "L_"), ("RL_", "_LR"), ("_RL", "LR_"):
        if old in state:
            found += state.replace(old, new)
    return found
""",
    guess="The results are run together, as by += or extend.",
)

trial(
    "level",
    right=lambda puzzle, depth: [state for at, state in nodes(puzzle) if at == depth][::-1],
    inputs=lambda roll: (listed(roll, cycles=False, goals=False), roll.randint(0, 14)),
)
answer(
    "level",
    "no return",
    "failed",
    """
def level(puzzle, depth):
    states = [puzzle.start]
    for _ in range(depth):
        states = [child for state in states for child in puzzle.children(state)]
""",
    finding="`level` has no `return` with a value",
)
answer(
    "level",
    "loops over a number",
    "failed",
    """
def level(puzzle, depth):
    states = [puzzle.start]
    for _ in depth:
        states = [child for state in states for child in puzzle.children(state)]
    return states
""",
)
