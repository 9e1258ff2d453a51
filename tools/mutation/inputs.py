"""Random arguments for each exercise, made with none of the code that makes its cases."""

from dataclasses import dataclass
from itertools import islice

from puzzlelib import Frogs, Inlet, Pipes, solve
from tools.mutation import plain_inputs


@dataclass
class Listed:
    edges: dict
    goals: set
    start = 0

    def children(self, state):
        return list(self.edges[state])

    def is_goal(self, state):
        return state in self.goals


def row(roll):
    frogs = [*"R" * roll.randint(0, 9), *"L" * roll.randint(0, 9)][:: roll.choice([1, -1])]
    if roll.random() < 0.5:
        roll.shuffle(frogs)
    frogs.insert(roll.choice([roll.randint(0, len(frogs)), frogs.count("L")]), "_")
    return "".join(frogs)


def hop(roll):
    while not (children := Frogs().children(state := row(roll))):
        pass
    return list(state), roll.choice(children).index("_")


def graph(roll, cycles=True, goals=True):
    """Narrow and deep, or wide, or dense; with a tree of at most 500 nodes."""
    while True:
        size, widest, reach = roll.choice(
            [(6, 4, 6), (12, 3, 3), (9, 3, 9), (14, 2, 14), (14, 12, 14), (60, 1, 1)]
        )
        edges = {}
        for node in range(size := roll.randint(1, size)):
            onward = list(
                range(0 if cycles and reach > 1 else node + 1, min(node + 1 + reach, size))
            )
            width = roll.randint(0, widest) if widest < 5 or node < 2 else roll.randint(0, 1)
            edges[node] = roll.sample(onward, min(width if reach > 1 else 1, len(onward)))
        ends = {roll.randrange(size) for _ in range(roll.randint(0, 2) * goals)}
        if len(list(islice(_nodes(edges, [0]), 501))) <= 500:
            return Listed(edges, ends)


def _nodes(edges, path):
    yield path
    for child in edges[path[-1]]:
        if child not in path:
            yield from _nodes(edges, [*path, child])


def grid(roll):
    while True:
        rows, cols = roll.choice([(1, 60), (60, 1), *[(7, 7)] * 12])
        rows, cols = roll.randint(1, rows), roll.randint(1, cols)
        bends, trees = roll.choice([0, 1, 2, 5]) * (min(rows, cols) > 1), roll.choice([0, 0, 1])
        weights = [trees, *[bends] * 4, 1, 1]
        codes = [roll.choices(range(7), weights, k=cols) for _ in range(rows)]
        if solve(Pipes(codes), budget=1000).status != "unknown":
            return codes


def tile(roll):
    codes = grid(roll)
    return codes, roll.randrange(len(codes)), roll.randrange(len(codes[0]))


def events(roll):
    found, stack = [], []
    for _ in range(roll.randint(0, 40)):
        if stack and roll.random() < 0.4:
            found.append(("pop", stack.pop()))
        else:
            stack.append(roll.choice("ABCD"))
            found.append(("push", stack[-1]))
    return found


def sums(roll):
    numbers = roll.sample(range(1, 25), roll.randint(0, 12))
    return numbers, roll.randint(1, max(sum(numbers), 1))


def spelling(roll):
    letters = roll.choice(["xy", "wxyz"])
    made = ("".join(roll.choices(letters, k=roll.randint(1, 6))) for _ in range(roll.randint(1, 9)))
    pieces = list(dict.fromkeys(made))
    word = "".join(roll.choices(pieces, k=roll.randint(1, 4)))
    return word[: roll.randint(1, 14)], pieces


def trees(roll):
    return (graph(roll, cycles=False),)


def graphs(roll):
    return (graph(roll),)


def limits(roll):
    """With cycles the limit is low, so that a search without marks, which is right, can finish."""
    cycles = roll.random() < 0.7
    return graph(roll, cycles), roll.randint(0, 7 if cycles else 60)


# Each takes a random.Random, and gives one tuple of arguments.
INPUTS = {
    **plain_inputs.INPUTS,
    "start_state": lambda roll: (roll.randint(0, 40), roll.randint(0, 40)),
    "is_swapped": lambda roll: (row(roll),),
    "freeze": lambda roll: (grid(roll),),
    "count_arrangements": lambda roll: (roll.randint(0, 30), roll.randint(0, 30)),
    "hop_copy": hop,
    "polite_children": lambda roll: (row(roll),),
    "level": lambda roll: (graph(roll, cycles=False, goals=False), roll.randint(0, 14)),
    "count_nodes": trees,
    "dead_ends": trees,
    "find_path": graphs,
    "replay": lambda roll: (events(roll),),
    "tallest_stack": trees,
    "push_order": trees,
    "tile_code": lambda roll: tuple(roll.sample(list(Inlet), 2)),
    "pipe_neighbours": tile,
    "count_routes": lambda roll: (Pipes(grid(roll)),),
    "all_paths": graphs,
    "spell": spelling,
    "climbs": lambda roll: (roll.randint(1, 9), roll.sample(range(1, 11), roll.randint(1, 6))),
    "has_route": lambda roll: (Pipes(grid(roll)),),
    "can_flow": lambda roll: (grid(roll),),
    "reachable": graphs,
    "path_within": limits,
    "shortest_path": graphs,
    "count_solutions": trees,
    "subsets": sums,
    "useful_states": graphs,
    "doubling": lambda roll: (roll.randint(1, 60),),
    "hanoi": lambda roll: (roll.randint(1, 5),),
    "sheep_and_wolves": lambda roll: (roll.randint(1, 7),),
}
