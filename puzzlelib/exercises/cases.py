"""What the cases of several lessons are made of: graphs as puzzles, adjacency lists and grids."""

import random
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, islice, pairwise, product
from typing import Any

from puzzlelib.language import tr
from puzzlelib.pictures.shapes.graph import draw_states
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.jugs import Jugs
from puzzlelib.search.depth_first import solutions, steps
from puzzlelib.search.puzzle import Avoid, Puzzle, State

Rows = list[list[int]]
Neighbours = dict[str, list[str]]

DEEP = 60 if sys.platform == "emscripten" else 120  # A browser has less room for recursion.
_LETTERS = "ABCDEFHIJKLMNOP"  # G is kept for the goal


class Graph:
    """A puzzle whose moves are listed. It starts at the first state."""

    def __init__(self, edges: Mapping[Any, Sequence[State]], goals: Sequence[State] = "G") -> None:
        self._edges, self._goals = edges, list(goals)
        self.start = next(iter(edges))

    def children(self, state: State) -> list[State]:
        return list(self._edges[state])

    def is_goal(self, state: State) -> bool:
        return state in self._goals

    def picture(self, state: State) -> str:
        return draw_states(self._edges, self.start, self._goals, state).svg(on_paper=False)

    def size(self) -> tuple[int, int]:
        return sum(map(len, self._edges.values())), len(self._goals)

    def __deepcopy__(self, _: Any) -> "Graph":
        return copy(self)  # The edges are never handed out.

    def __repr__(self) -> str:
        moves = [f"{node}→{child}" for node, children in self._edges.items() for child in children]
        if len(moves) > 30:
            moves[12:-6] = ["…"]
        goals, listed = (", ".join(map(str, each)) or tr("none") for each in (self._goals, moves))
        return tr("<start: {a}; goal: {b}; moves: {moves}>", a=self.start, b=goals, moves=listed)


def corridor(length: int, goals: Sequence[int] = ()) -> Graph:
    return Graph({place: [place + 1] for place in range(length)} | {length: []}, goals)


@cache
def puzzles(cycles: bool = True) -> list[tuple[Puzzle]]:
    """Cases for a search. Most mistakes show on three states, and the rest on a dozen."""
    found: list[Puzzle] = [*_tiny(), *_strange(), *_detours(), *_seeded(cycles), *_stretched()]
    found += [Frogs(1), Frogs(2), Jugs((2, 3), 1), Jugs((2, 4), 3), _room(3, 3), _room(3, 4)]
    found += [corridor(length, [length]) for length in (12, 25, DEEP)] + [corridor(DEEP)]
    # Joined into one string, these names look like each other, and so do the two paths.
    found.append(Graph({"AB": ["A"], "A": ["B"], "B": "G", "G": ""}))
    found.append(Graph({"S": ["A", "AB"], "A": ["BC"], "AB": "C", "BC": "G", "C": "G", "G": ""}))
    return [(puzzle,) for puzzle in found if cycles or not _has_cycle(puzzle)]


def any_graphs(cycles: bool = True) -> list[tuple[Puzzle]]:
    """Those, and then a shallow tree of over a thousand states with its goal at either end."""
    edges = {
        node: range(11 * node + 1, 11 * node + 12) if node < 133 else () for node in range(1464)
    }
    return [*puzzles(cycles), (Graph(edges, [1463]),), (Graph(edges, [133]),)]


def without_cycles() -> list[tuple[Puzzle]]:
    return any_graphs(cycles=False)


def _has_cycle(puzzle: Puzzle) -> bool:
    return any(kind == "skip" for kind, _ in steps(puzzle, "path", None))


def visited(
    puzzle: Puzzle, most: int | None = None, avoid: Avoid = "path", depth: int | None = None
) -> list[State]:
    """The state at each node of a puzzle's tree."""
    return list(islice((to for kind, to in steps(puzzle, avoid, depth) if kind == "push"), most))


def _tiny() -> Iterator[Graph]:
    """Every graph of up to four states, in two child orders."""
    yield from map(Graph, [{"A": "G", "G": ""}, {"G": ""}, {"A": "", "G": ""}])
    for nodes in "ABG", "ABCG":
        moves = [(node, child) for node, child in product(nodes[:-1], nodes) if node != child]
        for size in range(1, len(moves) + 1):
            for chosen in combinations(moves, size):
                edges = {node: [to for at, to in chosen if at == node] for node in nodes}
                met = set(visited(Graph(edges)))
                if met | {"G"} == set(nodes) and edges["A"] != ["C"]:  # C first is B first again.
                    yield Graph(edges)
                    if any(len(children) > 1 for children in edges.values()):
                        yield Graph({node: children[::-1] for node, children in edges.items()})


def _strange() -> Iterator[Graph]:
    yield Graph({1: [0], 0: [2], 2: []}, [2])  # 0 is a state, although it is false
    yield Graph({2: [1], 1: [0], 0: []}, [0])
    yield Graph({1: [0], 0: []}, [])
    yield Graph({0: []}, [0])
    yield Graph({"A": "BG", "B": "H", "G": "", "H": ""}, "GH")
    yield Graph({"A": "G", "G": "B", "B": ""})  # A search stops at a goal, even one with children.
    yield Graph({"G": "B", "B": ""})
    yield Graph({"A": "G", "G": "H", "H": ""}, "GH")
    yield Graph({"A": "AG", "G": ""})
    yield Graph({"A": "BC", "B": "C", "C": "D", "D": "G", "G": ""})


def _detours() -> Iterator[Graph]:
    """A short way and a long way to F, in either order. Each is one-way, and then two-way."""
    for short, long in ("AF", "ABCF"), ("AEF", "ABCF"), ("AEF", "ABCDF"):
        for ways, two_way in product([(short, long), (long, short)], [False, True]):
            moves = [move for way in (*ways, "FG") for move in pairwise(way)]
            moves += [(child, node) for node, child in moves if two_way and child != "G"]
            for order in [moves, moves[::-1]][: 1 + two_way]:
                nodes = sorted({*short, *long, "G"})
                yield Graph({node: [to for at, to in order if at == node] for node in nodes})


def _seeded(cycles: bool) -> list[Graph]:
    """Sparse and dense graphs, whose trees are small enough for the plainest right answer."""
    chooser, found = random.Random(1), list[Graph]()
    for number, size in enumerate([5] * 20 + [6] * 20 + [7] * 20 + [8, 9, 10, 12] * 8):
        while True:
            nodes = [*_LETTERS[: size - 1], "G"]
            most = chooser.choice([2, 3, 4])
            edges = {}
            for place, node in enumerate(nodes):
                onward = nodes if cycles else nodes[place + 1 :]
                edges[node] = chooser.sample(onward, min(chooser.randint(0, most), len(onward)))
            graph = Graph(edges, chooser.choice(["G", "G", "G", "G" + nodes[-2]]))
            tree = visited(graph, 81)
            if len(tree) > 80 or len(set(tree)) < size - 1:
                continue
            lengths = set(map(len, solutions(graph)))
            # In every other large one the goal is far off, by ways of different lengths.
            if size < 7 or number % 2 or len(lengths) > 1 and min(lengths) > 3:
                found.append(graph)
                break
    return sorted(found, key=Graph.size)


def _stretched() -> Iterator[Graph]:
    """Wide fans, and lopsided combs, with the goal at either end and in the middle."""
    for size in 4, 6, 13:
        fan = _LETTERS[1 : size + 1]
        for key in fan[-1], fan[0], fan[size // 2]:
            yield Graph({"A": fan, **dict.fromkeys(fan, ""), key: "G", "G": ""})
        yield Graph({"A": fan, **dict.fromkeys(fan, "G"), "G": ""})
        for way in 1, -1:
            spine = {place: [place + 1, -place][::way] for place in range(1, size)}
            yield Graph({**spine, **{-place: [] for place in spine}, size: []}, [size])


def _room(rows: int, cols: int) -> Graph:
    """An open floor, where many paths of one length cross."""
    cells = list(product(range(rows), range(cols)))
    edges = {(r, c): [(y, x) for y, x in cells if abs(y - r) + abs(x - c) == 1] for r, c in cells}
    return Graph(edges, cells[-1:])


def directed(size: int, arrows: Sequence[tuple[int, ...]]) -> Neighbours:
    """An adjacency list of `size` named vertices."""
    names = [chr(ord("A") + at) if size <= 26 else f"V{at}" for at in range(size)]
    return {name: [names[to] for of, to in arrows if of == at] for at, name in enumerate(names)}


def joined(size: int, edges: Iterable[tuple[int, int]]) -> Neighbours:
    """The same, with each edge listed from both ends."""
    return directed(size, [arrow for one, other in edges for arrow in [(one, other), (other, one)]])


def small_graphs() -> Iterator[Neighbours]:
    """Every graph of up to four vertices, and then the smaller ones again with long names."""
    graphs = [
        joined(size, edges)
        for size in (1, 2, 3, 4)
        for many in range(7)
        for edges in combinations(combinations(range(size), 2), many)
    ]
    return chain(graphs, (with_long_names(graph) for graph in graphs if len(graph) < 4))


def with_long_names(graph: Neighbours) -> Neighbours:
    """A graph of up to three vertices, under names that look alike when they are glued together."""
    name = {"A": "AB", "B": "A", "C": "B"}
    return {name[vertex]: [name[other] for other in graph[vertex]] for vertex in graph}


def long_corner() -> Rows:
    """A line of 1s through (1, 10), (2, 0) and (11, 0), which a glued mark cannot tell apart."""
    return [[int(row == 1 or col == 0) for col in range(11)] for row in range(12)]


def every_grid(values: Sequence[int], shapes: Iterable[tuple[int, int]]) -> Iterator[Rows]:
    for rows, cols in shapes:
        for cells in product(values, repeat=rows * cols):
            yield [list(cells[row * cols : (row + 1) * cols]) for row in range(rows)]


def digit_rows(text: str) -> Rows:
    return [[int(digit) for digit in row] for row in text.split()]


# An answer may print a node, and one that runs any code in lessons/ is not its author's own work.
@dataclass(repr=False)
class Node:
    value: int
    left: "Node | None" = None
    right: "Node | None" = None

    def __repr__(self) -> str:
        parts = [self.value, self.left, self.right]
        while parts[-1] is None:
            parts.pop()
        return f"Node({', '.join(map(repr, parts))})"
