"""Lesson 8: pruning."""

import random
from collections.abc import Iterator

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import puzzles, without_cycles
from puzzlelib.exercises.comparing import same_groups
from puzzlelib.exercises.lessons.depth_first_search import LASTING_MARKS
from puzzlelib.language import N_
from puzzlelib.search.puzzle import Puzzle, State

lesson = common.Lesson(8)


def count_solutions(puzzle: Puzzle) -> int:
    def count(state: State) -> int:
        if puzzle.is_goal(state):
            return 1
        return sum(count(child) for child in puzzle.children(state))

    return count(puzzle.start)


mistakes = lesson.add(count_solutions, without_cycles)
mistakes[common.FIRST_CHILD] = common.ONLY_FIRST
mistakes[common.PAST_A_GOAL] = {"return 1": "return 1 + sum(map(count, puzzle.children(state)))"}
mistakes[N_("Solutions that share a state count as one, as when states or goals go in a set.")] = [
    LASTING_MARKS,
    LASTING_MARKS | {"not seen.add(child)": "(puzzle.is_goal(child) or not seen.add(child))"},
]
mistakes[N_("Every node is counted, and not only the goals.")] = {"return sum": "return 1 + sum"}
mistakes[N_("A dead end counts as a solution.")] = {
    "is_goal(state)": "is_goal(state) or not puzzle.children(state)"
}


def subsets(numbers: list[int], target: int) -> list[tuple[int, ...]]:
    if target == 0:
        return [()]
    found = []
    for place, number in enumerate(numbers):
        if number <= target:
            for rest in subsets(numbers[place + 1 :], target - number):
                found.append((number,) + rest)
    return found


def _sums() -> Iterator[tuple[list[int], int]]:
    yield from [([1], 1), ([2], 1), ([1, 2], 2), ([2, 1], 1), ([1, 2, 3], 3), ([9, 2, 4], 6)]
    chooser = random.Random(1)
    for size in sorted([3, 4, 5, 6, 7] * 4):
        numbers = chooser.sample(range(1, 12), size)
        yield numbers, chooser.randint(2, sum(numbers))
    yield from [([], 1), ([700, 20, 300, 680], 1000), ([2, 3, 9, 23, 91, 95, 195], 209)]
    yield from ((list(range(1, 11)), total) for total in (27, 55))
    # Two numbers more each time, so that an answer that tries every subset is stopped in good time.
    for size in range(10, 41, 2):
        yield chooser.sample(range(1, size + 1), size), 14 if size == 40 else 7


_unpruned = common.if_stopped(
    12, N_("Too many subsets are tried. Give up a branch as soon as its sum passes the target.")
)
mistakes = lesson.add(subsets, _sums, same=same_groups, guess=_unpruned, most_lines=300_000)
mistakes[N_("A number may be used twice. Go on only to later numbers.")] = {"place + 1 :": "place:"}
mistakes[common.EVERY_ORDER] = {"numbers[place + 1 :]": "numbers[:place] + numbers[place + 1 :]"}
mistakes[common.EARLY_BREAK] = {
    "        if number <=": "        if number > target: break\n        if number <="
}
mistakes[N_("A branch is given up when its sum reaches the target. Wait until it passes it.")] = {
    "<= target": "< target"
}


def useful_states(puzzle: Puzzle) -> set[State]:
    parents: dict[State, list[State]] = {puzzle.start: []}
    goals, todo = [], [puzzle.start]
    while todo:
        state = todo.pop()
        if puzzle.is_goal(state):
            goals.append(state)
            continue
        for child in puzzle.children(state):
            if child not in parents:
                parents[child] = []
                todo.append(child)
            parents[child].append(state)
    useful, todo = set(goals), goals
    while todo:
        for parent in parents[todo.pop()]:
            if parent not in useful:
                useful.add(parent)
                todo.append(parent)
    return useful


# No case is large, since a fresh search from each state is right too.
mistakes = lesson.add(useful_states, puzzles)
mistakes[common.PAST_A_GOAL] = {"continue": "pass"}
mistakes[N_("Only one parent of each state is remembered. A state may have several.")] = [
    {"parents[child].append": "    parents[child].append"},
    {"parents[child].": "    parents[child].", "state = todo.pop()": "state = todo.pop(0)"},
]
mistakes[N_("The backward pass goes only one move back. Follow parents until none is new.")] = {
    "todo.append(parent)": "pass"
}
