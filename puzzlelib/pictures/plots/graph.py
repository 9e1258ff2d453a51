"""The state graph, with each state drawn once, beside the search tree."""

from collections import Counter
from itertools import islice
from statistics import fmean
from typing import NamedTuple, TypeAlias

import networkx as nx
from matplotlib.axes import Axes

from puzzlelib.describe.grids import OFF_BOARD
from puzzlelib.describe.text import columns, compact, wrapped
from puzzlelib.language import N_, tr, trn
from puzzlelib.pictures import palette
from puzzlelib.pictures.plots import figures
from puzzlelib.pictures.plots.figures import LARGEST, SMALLEST, Places, box_width, inches
from puzzlelib.pictures.plots.fonts import english_if_no_font
from puzzlelib.pictures.plots.tree import choose_nodes, natural_height, paint_tree
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.validation import children_of
from puzzlelib.trace.naming import Namer
from puzzlelib.trace.trace import Trace

_Graph: TypeAlias = "nx.DiGraph[int]"  # numbered, since networkx refuses None as a node
_WIDTH, _TREE_WIDTH, _TALLEST = 4.7, 4.6, 9.0  # inches
_MOST_STATES, _MOST_ABREAST, _LETTERS, _MOST_LINES = 80, 10, 14, 5
_ONCE = palette.DONE._replace(legend=N_("one node of the tree"))
_AGAIN = palette.NodeStyle(
    N_("×n: n nodes of the tree"), palette.PALE_GREEN, palette.DARK_GREEN, heavy=True
)
_UNVISITED = palette.SKIPPED._replace(legend=N_("not visited"), sign="")


class _GraphAndTree(NamedTuple):
    graph: Axes
    tree: Axes

    def _ipython_display_(self) -> None:
        """Like `QuietAxes`."""


@english_if_no_font()
def graph_figure(trace: Trace, puzzle: Puzzle) -> tuple[Axes, Axes]:
    visits = Counter(step.state for step in trace if step.kind == "push")
    for abreast in range(_MOST_ABREAST, 0, -1):  # Show as many as can be read.
        graph, levels, whole = _explore(puzzle, abreast, 30)
        captions = _captions(graph, trace.namer, visits)
        lines = max(words.count("\n") + 1 for words in captions.values())
        widest = box_width(max(map(columns, "\n".join(captions.values()).split("\n"))) + 0.6)
        if max(map(len, levels)) * widest * SMALLEST <= _WIDTH:
            break
    pitch = 0.17 * lines + 0.2
    if len(levels) * pitch > _TALLEST:
        graph, levels, whole = _explore(puzzle, abreast, int(_TALLEST / pitch))
    height = min((pitch + 0.23) * len(levels), _TALLEST)
    nodes = choose_nodes(trace, _TREE_WIDTH, max(height, 6))
    height = max(height, natural_height(nodes))
    left, right = figures.new_axes([_WIDTH, _TREE_WIDTH], height)
    styles = {
        node: palette.GOAL
        if puzzle.is_goal(state)
        else (_UNVISITED, _ONCE, _AGAIN)[min(visits[state], 2)]
        for node, state in nx.get_node_attributes(graph, "state").items()
    }
    places = _places(graph, levels)
    abreast = max(max(map(len, levels)), 2)
    left.set(xlim=(-abreast / 2, abreast / 2), ylim=(0.2 - len(levels), 0.5))
    size = max(min(LARGEST, inches(left)[0] / abreast / widest), SMALLEST)
    figures.draw_nodes(left, places, captions, styles, size)
    level = 72 * height / (len(levels) + 0.3)  # in points
    halves = {node: figures.half_height(words, size) / level for node, words in captions.items()}
    _draw_arrows(left, graph, places, halves)
    states, moves = trn("{n} state", "{n:,} states", len(graph)), len(graph.edges)
    title = trn("{states}, {n} move", "{states}, {n:,} moves", moves, states=states)
    said = N_("State graph: {size}") if whole else N_("State graph: a part ({size})")
    figures.set_title(left, tr(said, size=title))
    paint_tree(right, trace, nodes)
    return _GraphAndTree(left, right)


def _explore(
    puzzle: Puzzle, abreast: int, most_levels: int
) -> tuple[_Graph, list[list[int]], bool]:
    """The states nearest to the start, by distance, and whether those are all of them."""
    graph: _Graph = nx.DiGraph()
    graph.add_node(0, state=puzzle.start)
    numbers, levels = {puzzle.start: 0}, [[0]]
    crowded = 0  # how many levels are not whole
    while levels[-1]:
        levels.append([])
        left_out = False
        for parent in levels[-2]:
            state = graph.nodes[parent]["state"]
            for child in () if puzzle.is_goal(state) else islice(children_of(puzzle, state), 1000):
                room = len(levels[-1]) < abreast and len(levels) <= most_levels and crowded < 2
                if child not in numbers and room and len(graph) < _MOST_STATES:
                    numbers[child] = len(graph)
                    levels[-1].append(len(graph))
                    graph.add_node(len(graph), state=child, first_parent=state)
                if child in numbers:
                    graph.add_edge(parent, numbers[child])
                else:
                    left_out = True
        crowded += left_out
    return graph, levels[:-1], not crowded


def _captions(graph: _Graph, namer: Namer, visits: Counter[State]) -> dict[int, str]:
    """Each state whole, if all are small. Otherwise each is named by the first move to it."""
    states = nx.get_node_attributes(graph, "state")
    captions = {node: _whole(state, namer) for node, state in states.items()}
    if not all(captions.values()):
        captions[0] = namer.start(states[0])
        for node, parent in nx.get_node_attributes(graph, "first_parent").items():
            captions[node] = namer.child(parent, states[node])
    for node, state in states.items():
        if visits[state] > 1:
            gap = "\n" if "\n" in captions[node] or columns(captions[node]) > 5 else " "
            captions[node] += f"{gap}×{visits[state]:,}"
    return captions


def _whole(state: State, namer: Namer) -> str:
    if namer.by_state:
        return namer.whole(state)
    if namer.grid:
        signs = {None: "·", True: "●", OFF_BOARD: " "}
        rows = [
            [signs[cell] if any(cell is each for each in signs) else compact(cell) for cell in row]
            for row in namer.grid.rows(state)
        ]
        widest = max(columns(cell) for row in rows for cell in row)
        lines = [" ".join(cell.rjust(widest) for cell in row) for row in rows]
    else:
        lines = [
            line.replace(" ", "")
            for line in wrapped(compact(state, 99).replace(",", ", "), _LETTERS, 9)
        ]
    small = len(lines) <= _MOST_LINES and max(map(columns, lines)) <= _LETTERS
    return "\n".join(lines) if small else ""


def _places(graph: _Graph, levels: list[list[int]]) -> Places:
    places: Places = {}
    for depth, level in enumerate(levels):  # Put each state under its parents, to uncross edges.
        above = {n: [places[p][0] for p in graph.predecessors(n) if p in places] for n in level}
        for column, node in enumerate(sorted(level, key=lambda n: fmean(above[n] or [0]))):
            places[node] = column - (len(level) - 1) / 2, -depth
    return places


def _draw_arrows(ax: Axes, graph: _Graph, places: Places, halves: dict[int, float]) -> None:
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
        if abs(y - to_y) == 1:  # From foot to head, so that it passes over no neighbour.
            way = to_y - y
            y, to_y = y + way * halves[source], to_y - way * halves[target]
            arrow |= {"patchA": None, "patchB": None, "shrinkA": 0.5, "shrinkB": 0.5}
        ax.annotate("", (to_x, to_y), (x, y), arrowprops=arrow, zorder=4 if straight else 1)
