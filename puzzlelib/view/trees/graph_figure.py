"""The state graph, with each state drawn once, beside the search tree."""

from collections import Counter
from itertools import islice
from statistics import fmean

import networkx as nx
from matplotlib.axes import Axes

from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.support.checks import children_of
from puzzlelib.support.words import columns, compact, count
from puzzlelib.trace.recording import require_steps
from puzzlelib.trace.trace import Trace
from puzzlelib.view.drawing import palette
from puzzlelib.view.trees.figures import HINTED_LETTER, Places, draw_nodes, inches, new_axes
from puzzlelib.view.trees.tree_figure import choose_nodes, natural_height, paint_tree, whole_search

_MOST_STATES, _MOST_ABREAST, _MOST_LEVELS = 80, 10, 30
_ONCE = palette.DONE._replace(legend="one node of the tree")
_AGAIN = palette.Look("×n: n nodes of the tree", palette.PALE_GREEN, palette.DARK_GREEN, heavy=True)
_UNVISITED = palette.SKIPPED._replace(legend="not visited", sign="")


def draw_graph(trace_or_puzzle: Trace | Puzzle) -> tuple[Axes, Axes]:
    """Draw the state graph on the left, and the search tree that unfolds it on the right."""
    trace = require_steps(whole_search(trace_or_puzzle))
    if trace.puzzle is None:
        raise TypeError("draw_graph needs a puzzle, or a trace made by record(puzzle).")
    line = trace.timeline
    graph, levels, whole = _explore(trace.puzzle)
    nodes = choose_nodes(line, 5.4, 9)
    left, right = new_axes([5.0, 5.4], max(natural_height(nodes), min(0.6 * len(levels), 9)))
    visits = Counter(line.states[step] for step in range(len(line)) if line.kind(step) == "push")
    _paint_graph(left, trace.puzzle, graph, levels, visits)
    sizes = f"{count(len(graph), 'state')}, {count(graph.number_of_edges(), 'move')}"
    title = f"State graph: {sizes}" if whole else f"State graph: a part ({sizes})"
    left.set_title(title, fontsize=11, color=palette.INK)
    paint_tree(right, line, nodes)
    return left, right


def _explore(puzzle: Puzzle) -> tuple["nx.DiGraph[State]", list[list[State]], bool]:
    """The states nearest to the start, by distance, and whether those are all of them."""
    graph: nx.DiGraph[State] = nx.DiGraph()
    graph.add_node(0, state=puzzle.start)  # numbered, since networkx refuses None as a node
    numbers, levels, whole = {puzzle.start: 0}, [[0]], True
    while levels[-1]:
        levels.append([])
        for parent in levels[-2]:
            state = graph.nodes[parent]["state"]
            for child in () if puzzle.is_goal(state) else islice(children_of(puzzle, state), 1000):
                room = len(levels[-1]) < _MOST_ABREAST and len(levels) <= _MOST_LEVELS
                if child not in numbers and room and len(graph) < _MOST_STATES:
                    numbers[child] = len(graph)
                    levels[-1].append(len(graph))
                    graph.add_node(len(graph), state=child)
                if child in numbers:
                    graph.add_edge(parent, numbers[child])
                else:
                    whole = False
    return graph, levels[:-1], whole


def _paint_graph(
    ax: Axes,
    puzzle: Puzzle,
    graph: "nx.DiGraph[State]",
    levels: list[list[State]],
    visits: Counter[State],
) -> None:
    places: Places = {}
    for depth, level in enumerate(levels):  # Put each state under its parents, to uncross edges.
        above = {n: [places[p][0] for p in graph.predecessors(n) if p in places] for n in level}
        for column, node in enumerate(sorted(level, key=lambda n: fmean(above[n] or [0]))):
            places[node] = column - (len(level) - 1) / 2, -depth
    states = dict(graph.nodes(data="state"))
    captions = {node: compact(state) for node, state in states.items()}
    for node, state in states.items():
        captions[node] += f" ×{visits[state]}" * (visits[state] > 1)
    abreast = max(max(map(len, levels)), 3)
    letters = max(map(columns, captions.values())) + 1
    size = min(10, inches(ax)[0] * 72 / abreast / (letters * HINTED_LETTER + 1))
    ax.set(xlim=(-abreast / 2, abreast / 2), ylim=(0.2 - len(levels), 0.5))
    looks = {
        node: palette.GOAL
        if puzzle.is_goal(state)
        else (_UNVISITED, _ONCE, _AGAIN)[min(visits[state], 2)]
        for node, state in states.items()
    }
    draw_nodes(ax, graph, places, captions, looks, size)
    boxes = {
        text.get_position(): text.get_bbox_patch() for text in ax.texts if text.get_bbox_patch()
    }
    for source, target in graph.edges:
        (x, y), (to_x, to_y) = places[source], places[target]
        both_ways = graph.has_edge(target, source)
        if both_ways and source > target:
            continue
        straight = abs(y - to_y) == 1 or (y == to_y and abs(x - to_x) == 1)
        arrow = {
            "arrowstyle": "<|-|>" if both_ways else "-|>",
            "connectionstyle": f"arc3,rad={0 if straight else 0.25}",
            "color": palette.MUTED if straight else palette.RULE,
            "patchA": boxes[x, y],
            "patchB": boxes[to_x, to_y],
            "linewidth": 0.9,
        }
        ax.annotate("", (to_x, to_y), (x, y), arrowprops=arrow, zorder=4 if straight else 1)
