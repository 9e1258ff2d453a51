import functools

import networkx as nx

from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import (
    WIDTH_CAP,
    nodes,
    state_graph,
    trees,
)


def events(roll):
    found, stack = [], []
    for _ in range(roll.randint(0, 40)):
        if stack and roll.random() < 0.4:
            found.append(("pop", stack.pop()))
        else:
            stack.append(roll.choice("ABCD"))
            found.append(("push", stack[-1]))
    return found


trial(
    "replay",
    right=lambda events: functools.reduce(
        lambda stack, event: [*stack, event[1]] if event[0] == "push" else stack[:-1], events, []
    ),
    inputs=lambda roll: (events(roll),),
    ideas=[
        {"return stack": 'return [s for _, s in events if ("pop", s) not in events]'},
        {
            "stack.append(state)": "state in stack or stack.append(state)",
            "stack.pop()": "stack and stack.pop()",
        },
    ],
)

trial(
    "tallest_stack",
    right=lambda puzzle: nx.dag_longest_path_length(state_graph(puzzle)) + 1,
    inputs=trees,
)

trial(
    "push_order",
    right=lambda puzzle: (state for _, state in nodes(puzzle)),
    inputs=trees,
    ideas=[WIDTH_CAP, {"while todo": "while todo and len(order) < 1000"}],
)
answer(
    "push_order",
    "a queue",
    "failed",
    """
def push_order(puzzle):
    order, todo = [], [puzzle.start]
    while todo:
        order.append(state := todo.pop(0))
        todo += [] if puzzle.is_goal(state) else puzzle.children(state)[::-1]
    return order
""",
    guess="The oldest state is taken first",
)
