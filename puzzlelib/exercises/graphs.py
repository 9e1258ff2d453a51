"""Tiny graphs as puzzles. Most mistakes in a search already show on three states."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from puzzlelib.search.depth_first import solutions
from puzzlelib.search.puzzle import Path, Puzzle, State
from puzzlelib.trace.recording import record
from puzzlelib.view.boards.digraph import draw_digraph


class Graph:
    """A puzzle that notes which states it is asked about, as a clue to what a search did."""

    def __init__(
        self, edges: Mapping[State, Sequence[State]], goals: Sequence[State] = "G"
    ) -> None:
        self._edges, self._goals = edges, list(goals)
        self.start = next(iter(edges))
        self._asked: list[State] = []
        self._arrivals = 0

    def children(self, state: State) -> list[State]:
        if state not in self._edges:
            raise ValueError(f"children() was given {state!r}, which is not a state of this puzzle")
        self._asked.append(state)
        return list(self._edges[state])

    def is_goal(self, state: State) -> bool:
        self._asked.append(state)
        self._arrivals += state in self._goals
        return state in self._goals

    def forget(self) -> None:
        self._asked, self._arrivals = [], 0

    def picture(self, state: State) -> str:
        return draw_digraph(self._edges, self.start, self._goals, state).svg(on_paper=False)

    def __repr__(self) -> str:
        moves = [f"{node}→{child}" for node, children in self._edges.items() for child in children]
        return f"<graph: {', '.join(moves) or f'{self.start}, with no moves'}>"


def small_graphs(cycles: bool = True) -> Iterator[Graph]:
    """Every graph of up to four states, in two child orders, and then some stranger ones."""
    for edges in _all_edges():
        if _all_reachable(edges) and (cycles or not has_cycle(Graph(edges))):
            yield Graph(edges)
            if any(len(children) > 1 for children in edges.values()):
                yield Graph({node: children[::-1] for node, children in edges.items()})
    yield Graph({1: [0], 0: [2], 2: []}, [2])  # 0 is a state, although it is false
    yield Graph({2: [1], 1: [0], 0: []}, [0])
    yield Graph({0: []}, [0])
    yield Graph({"A": "BG", "B": "H", "G": "", "H": ""}, "GH")
    yield Graph({"A": "G", "G": "B", "B": ""})  # A search stops at a goal, even one with children.
    yield Graph({"A": "G", "G": "H", "H": ""}, "GH")
    if cycles:
        yield Graph({"A": "AG", "G": ""})
        yield Graph({"A": "BC", "B": "C", "C": "D", "D": "G", "G": ""})
        chooser = random.Random(1)
        for _ in range(25):
            onward = {node: chooser.sample("ABCDEG".replace(node, ""), 2) for node in "ABCDE"}
            yield Graph({**onward, "G": ""})


def _all_edges() -> Iterator[dict[str, str]]:
    yield from [{"A": "G", "G": ""}, {"G": ""}, {"A": "", "G": ""}]
    for nodes in "ABG", "ABCG":
        moves = [(node, child) for node, child in product(nodes[:-1], nodes) if node != child]
        for size in range(1, len(moves) + 1):
            for chosen in combinations(moves, size):
                yield {node: "".join(to for at, to in chosen if at == node) for node in nodes}


def _all_reachable(edges: dict[str, str]) -> bool:
    return reachable(Graph(edges)) | {"G"} == set(edges)


def reachable(puzzle: Puzzle) -> set[State]:
    return {step.state for step in record(puzzle, all_solutions=True, avoid="seen")}


def has_cycle(puzzle: Puzzle) -> bool:
    return any(step.kind == "skip" for step in record(puzzle, all_solutions=True, budget=200))


def all_paths(puzzle: Puzzle) -> list[Path]:
    return list(solutions(puzzle))
