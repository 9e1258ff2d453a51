"""Random arguments, right answers and wrong ideas that several lessons share."""

from dataclasses import dataclass
from itertools import islice

import networkx as nx

from puzzlelib import Pipes, solve
from puzzlelib.search.depth_first import steps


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


def listed(roll, cycles=True, goals=True):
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


def pipe_grid(roll):
    while True:
        rows, cols = roll.choice([(1, 60), (60, 1), *[(7, 7)] * 12])
        rows, cols = roll.randint(1, rows), roll.randint(1, cols)
        bends, trees = roll.choice([0, 1, 2, 5]) * (min(rows, cols) > 1), roll.choice([0, 0, 1])
        weights = [trees, *[bends] * 4, 1, 1]
        codes = [roll.choices(range(7), weights, k=cols) for _ in range(rows)]
        if solve(Pipes(codes), budget=1000).status != "unknown":
            return codes


def trees(roll):
    return (listed(roll, cycles=False),)


def graphs(roll):
    return (listed(roll),)


def graph(roll, most=12, density=1.3, directed=False):
    size = roll.randint(1, most)
    edges = roll.randint(0, int(size * density))
    return nx.to_dict_of_lists(nx.gnm_random_graph(size, edges, roll.randrange(10**9), directed))


WIDTH_CAP = {"puzzle.children(state)": "list(puzzle.children(state))[:3]"}


def _unmarking(how):
    return {"used.remove(board.key(state))": how}


WRONG_MARKS = [
    _unmarking("used.difference_update(map(board.key, board.children(state)))"),
    _unmarking("used.clear()"),
    _unmarking("used.discard(state)"),
    _unmarking("board.children(state) and used.remove(board.key(state))"),
    _unmarking("board.children(state) or used.remove(board.key(state))"),
    _unmarking("len(board.children(state)) == 2 and used.remove(board.key(state))"),
    {"board.key(state)": "state[0]", "board.key(child)": "child[0]"},
    {
        "board.key(state)": "(*state[:2], state[2] % 2)",
        "board.key(child)": "(*child[:2], child[2] % 2)",
    },
    {
        "used = set()": "used = set(); first = board.key(board.start)",
        "not in used": "not in used - {first}",
    },
]


def state_graph(puzzle):
    graph, todo = nx.DiGraph(), [puzzle.start]
    graph.add_node(puzzle.start)
    for state in todo:
        for child in [] if puzzle.is_goal(state) else puzzle.children(state):
            todo += [child] * (child not in graph)
            graph.add_edge(state, child)
    return graph


def nodes(puzzle):
    """The depth and state of each node, in the order of the library's own search."""
    depth = -1
    for kind, state in steps(puzzle, "nothing", None):
        depth += (kind == "push") - (kind == "pop")
        if kind == "push":
            yield depth, state
