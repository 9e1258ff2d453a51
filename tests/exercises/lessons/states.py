import math

from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import pipe_grid, row

trial(
    "start_state",
    right=lambda left, right: "_".join(["R" * left, "L" * right]),
    inputs=lambda roll: (roll.randint(0, 40), roll.randint(0, 40)),
)
answer(
    "start_state",
    "s is never started",
    "failed",
    """
def start_state(left, right):
    for _ in range(left):
        s += "R"
    return s + "_" + "L" * right
""",
    guess="`s` is used before it has been given a value.",
)

trial(
    "is_swapped",
    right=lambda state: list(state) == sorted(state, key="L_R".index),
    inputs=lambda roll: (row(roll),),
    ideas=[
        {"return state": 'return [*map(set, state.split("_"))] == [{"L"}, {"R"}]  #'},
        {"return state": 'return "R" not in state.split("_")[0]  #'},
        {"return state": 'return "L" not in state.split("_")[1]  #'},
        {"return state": 'return "RL" not in state and "R_" not in state  #'},
    ],
)
answer(
    "is_swapped",
    "forgets the gap",
    "failed",
    """
def is_swapped(state):
    return state == "L" * state.count("L") + "R" * state.count("R")
""",
)

trial("freeze", right=lambda rows: tuple(map(tuple, rows)), inputs=lambda roll: (pipe_grid(roll),))

trial(
    "count_arrangements",
    right=lambda a, b: math.factorial(a + b + 1) // math.factorial(a) // math.factorial(b),
    inputs=lambda roll: (roll.randint(0, 30), roll.randint(0, 30)),
)
answer(
    "count_arrangements",
    "a stone too few",
    "failed",
    """
from math import comb
def count_arrangements(left, right):
    stones = left + right
    return stones * comb(left + right, left)
""",
    guess="The gap's places are one too few. There is a stone more than there are frogs.",
)
answer(
    "count_arrangements",
    "no import",
    "failed",
    """
def count_arrangements(left, right):
    return (left + right + 1) * math.comb(left + right, left)
""",
    guess="`import math` is missing, or its cell has not been run.",
)
answer(
    "count_arrangements",
    "float division loses the last digits once the count passes 2**53",
    "failed",
    """
from math import factorial
def count_arrangements(left, right):
    return int(factorial(left + right + 1) / factorial(left) / factorial(right) + 0.5)
""",
    guess="A float has lost the last digits. Divide with //",
)
answer(
    "freeze",
    "overwrites the caller's rows",
    "failed",
    """
def freeze(rows):
    for at, row in enumerate(rows):
        rows[at] = tuple(row)
    return tuple(rows)
""",
)
