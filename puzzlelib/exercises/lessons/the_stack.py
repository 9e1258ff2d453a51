"""Lesson 4: the stack."""

import random
from collections.abc import Iterator

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import corridor, without_cycles
from puzzlelib.exercises.judge import Run
from puzzlelib.language import N_
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.trace.depth_first import record

lesson = common.Lesson(4)


def replay(events: list[tuple[str, State]]) -> list[State]:
    stack = []
    for kind, state in events:
        if kind == "push":
            stack.append(state)
        else:
            stack.pop()
    return stack


def _events() -> Iterator[tuple[list[tuple[str, State]]]]:
    chooser = random.Random(1)
    for length in [*range(1, 9), 0, *[3, 4, 5, 6, 7, 8] * 6, 15, 40, 150]:
        events, stack = list[tuple[str, State]](), list[str]()
        for _ in range(length):
            if stack and chooser.random() < 0.35:
                events.append(("pop", stack.pop()))
            else:
                stack.append(chooser.choice(["R_L", "_RL", "RL_"]))
                events.append(("push", stack[-1]))
        yield (events,)
    search = [(str(step.kind), step.state) for step in record(Frogs(2)) if step.kind != "goal"]
    yield from ((search[:length],) for length in range(1, len(search) + 1))


mistakes = lesson.add(replay, lambda: sorted(_events(), key=lambda case: len(case[0]) or 1.5))
mistakes[N_("A pop takes the oldest state. It should take the newest.")] = {"pop()": "pop(0)"}
mistakes[N_("A pop removes the first copy of its state, as remove() does, and not the top.")] = {
    "pop()": "remove(state)"
}


def tallest_stack(puzzle: Puzzle) -> int:
    def height(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return 1 + max((height(child) for child in puzzle.children(state)), default=0)

    return height(puzzle.start)


mistakes = lesson.add(tallest_stack, without_cycles)
mistakes |= common.TREE_MISTAKES
mistakes[N_("Moves are counted in place of states. A path of n moves has n + 1 states.")] = {
    "height(puzzle.start)": "height(puzzle.start) - 1"
}
mistakes[N_("Every node adds to the height, as if none were ever popped.")] = {
    "max(": "sum(",
    "default=": "",
}
mistakes[common.NO_GOAL_NODE] = {"return 1\n": "return 0\n"}


def push_order(puzzle: Puzzle) -> list[State]:
    order = []
    todo = [puzzle.start]
    while todo:
        state = todo.pop()
        order.append(state)
        if not puzzle.is_goal(state):
            todo.extend(reversed(list(puzzle.children(state))))
    return order


def _guess(run: Run) -> str | None:
    if run.limit == "depth" and len(run.expected) > 1000:
        return N_("It recurses, and this puzzle is too deep for that. Keep a stack of your own.")
    return None


mistakes = lesson.add(push_order, lambda: [*without_cycles(), (corridor(1200),)], guess=_guess)
mistakes[common.PAST_A_GOAL] = common.NO_GOAL_TEST
mistakes[common.ONCE_ONLY] = {
    "        order.a": "        if state in order: continue\n        order.a"
}
mistakes[N_("Children are visited from last to first. A stack gives back the last one pushed.")] = {
    "reversed": "list"
}
mistakes[N_("The oldest state is taken first, as in a queue. A stack gives the newest.")] = [
    {"pop()": "pop(0)"},
    {"pop()": "pop(0)", "reversed": "list"},
]
