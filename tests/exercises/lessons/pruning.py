import networkx as nx

from puzzlelib import solutions
from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import graphs, state_graph, trees


def sums(roll):
    numbers = roll.sample(range(1, 25), roll.randint(0, 12))
    return numbers, roll.randint(1, max(sum(numbers), 1))


def useful_states(puzzle):
    graph = state_graph(puzzle)
    return [s for s in graph if any(map(puzzle.is_goal, {s} | nx.descendants(graph, s)))]


def subsets(numbers, target):
    partial = [()]
    for number in numbers:
        partial += [(*each, number) for each in partial if sum(each) + number <= target]
    return [each for each in partial if sum(each) == target]


trial("count_solutions", right=lambda puzzle: len(list(solutions(puzzle))), inputs=trees)
answer(
    "count_solutions",
    "lasting marks",
    "failed",
    """
def count_solutions(puzzle):
    seen = set()
    def count(state):
        if state in seen:
            return 0
        seen.add(state)
        return 1 if puzzle.is_goal(state) else sum(map(count, puzzle.children(state)))
    return count(puzzle.start)
""",
    guess="Solutions that share a state count as one, as when states or goals go in a set.",
)

trial(
    "subsets",
    right=subsets,
    inputs=sums,
    ideas=[{"if number <= target": "if number <= target and place < 12"}],
)
answer(
    "subsets",
    "sorts its argument",
    "passed",
    """
def subsets(numbers, target):
    numbers.sort()
    def pick(first, chosen, left):
        if left == 0:
            yield tuple(chosen)
        for place in range(first, len(numbers)):
            if numbers[place] > left:
                break
            yield from pick(place + 1, chosen + [numbers[place]], left - numbers[place])
    yield from pick(0, [], target)
""",
)

trial(
    "useful_states",
    right=useful_states,
    inputs=graphs,
    ideas=[
        {"goals.append(state)": "goals = goals or [state]"},
        {"goals.append(state)": "goals = [state]"},
    ],
)
answer(
    "useful_states",
    "searches afresh from every state, by paths",
    "passed",
    """
def useful_states(puzzle):
    def ends(path):
        yield path[-1]
        if not puzzle.is_goal(path[-1]):
            for child in puzzle.children(path[-1]):
                if child not in path:
                    yield from ends(path + [child])
    return {s for s in set(ends([puzzle.start])) if any(map(puzzle.is_goal, ends([s])))}
""",
)
answer(
    "useful_states",
    "collects only states on repeat-free solutions, missing those that reach a goal "
    "by going back through the path",
    "failed",
    """
def useful_states(puzzle):
    useful = set()
    def go(path):
        if puzzle.is_goal(path[-1]):
            useful.update(path)
            return
        for child in puzzle.children(path[-1]):
            if child not in path:
                go(path + [child])
    go([puzzle.start])
    return useful
""",
)
