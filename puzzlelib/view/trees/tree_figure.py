"""The whole search tree, drawn with networkx and matplotlib."""

from collections import Counter

import networkx as nx
from matplotlib.axes import Axes

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.words import columns, count
from puzzlelib.trace.recording import record, require_steps
from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.palette import Look
from puzzlelib.view.trees.figures import HINTED_LETTER, draw_nodes, inches, new_axes
from puzzlelib.view.trees.folding import folded
from puzzlelib.view.trees.layout import Node, squeezed, tidy, widest_level
from puzzlelib.view.trees.looks import caption, look_at

_BUDGET = 100_000
_WIDEST, _TALLEST, _LEVEL = 10.5, 11.0, 0.44  # inches
_SMALLEST, _COMFORTABLE, _LARGEST = 7.0, 8.4, 10.0  # points


def draw_tree(trace_or_puzzle: Trace | Puzzle, *, ax: Axes | None = None) -> Axes:
    """Draw a trace's tree, or a puzzle's whole tree. What does not fit is folded and counted."""
    line = require_steps(whole_search(trace_or_puzzle)).timeline
    nodes = choose_nodes(line, *(inches(ax) if ax else (_WIDEST, _TALLEST)))
    ax = ax or new_axes([natural_width(line, nodes)], natural_height(nodes))[0]
    paint_tree(ax, line, nodes)
    return ax


def whole_search(trace_or_puzzle: Trace | Puzzle) -> Trace:
    if isinstance(trace_or_puzzle, Trace):
        return trace_or_puzzle
    return record(trace_or_puzzle, all_solutions=True, budget=_BUDGET)


def _column(line: Timeline, nodes: list[Node], size: float) -> float:
    """The inches that the widest node needs."""
    letters = max(columns(caption(line, node)) for node in nodes)
    return (letters * HINTED_LETTER + 0.9) * size / 72


def choose_nodes(line: Timeline, width: float, height: float) -> list[Node]:
    levels = max(int(height / 0.33) - 1, 2)
    most = 60
    while True:  # The captions decide how many columns fit, and the columns which captions show.
        nodes = folded(line, most, levels)
        fitting = max(int(width / _column(line, nodes, _SMALLEST)), 1)
        if widest_level(nodes) <= fitting or most <= fitting:
            return nodes
        most = fitting


def natural_width(line: Timeline, nodes: list[Node]) -> float:
    return min(max((max(tidy(nodes)) + 1) * _column(line, nodes, _LARGEST) * 1.1, 5), _WIDEST)


def natural_height(nodes: list[Node]) -> float:
    return min((max(node.level for node in nodes) + 1.3) * _LEVEL, _TALLEST)


def _look(line: Timeline, node: Node) -> Look:
    look = look_at(line, node, len(line) - 1)
    leads_to_goal = line.find("goal", node.step, line.end(node.step)) is not None
    return palette.SOLUTION if leads_to_goal and look in (palette.ON_STACK, palette.DONE) else look


def paint_tree(ax: Axes, line: Timeline, nodes: list[Node]) -> None:
    levels = max(node.level for node in nodes) + 1
    width, height = inches(ax)
    across = squeezed(nodes, max(width / _column(line, nodes, _COMFORTABLE), widest_level(nodes)))
    size = min(_LARGEST, width / (max(across) + 1) / _column(line, nodes, 1))
    places = {index: (across[index], -float(node.level)) for index, node in enumerate(nodes)}
    looks = {index: _look(line, node) for index, node in enumerate(nodes)}

    # An edge runs from the foot of one box to the head of the next, so it passes behind no box.
    half_box = 0.72 * size / 72 / (height / (levels + 0.3))
    ends = {("foot", index): (x, y - half_box) for index, (x, y) in places.items()}
    ends |= {("head", index): (x, y + half_box) for index, (x, y) in places.items()}
    edges: nx.Graph[tuple[str, int]] = nx.Graph()
    edges.add_edges_from(
        (("foot", nodes[index].parent), ("head", index)) for index in list(places)[1:]
    )
    for look in dict.fromkeys(looks[index] for index in list(places)[1:]):
        nx.draw_networkx_edges(
            edges,
            ends,
            [
                (("foot", nodes[i].parent), ("head", i))
                for i in list(places)[1:]
                if looks[i] == look
            ],
            ax=ax,
            width=2.5 if look.heavy else 0.9,
            edge_color=palette.BLUE if look.heavy else palette.GREY,
            style="dashed" if look.dashed else "solid",
        )
    captions = {index: caption(line, node) for index, node in enumerate(nodes)}
    draw_nodes(ax, nx.empty_graph(places), places, captions, looks, size)
    ax.set(xlim=(-0.58, max(across) + 0.58), ylim=(0.2 - levels, 0.5))

    title = f"Search tree: {count(line.pushes[-1], 'node')}"
    if line.heights[-1] and line.kind(len(line) - 1) != "goal":
        title += " so far (unfinished)"
    if hidden := sum(node.hidden for node in nodes):
        title += f", {hidden:,} folded away"
    if palette.SKIPPED in looks.values() or palette.CUT_OFF in looks.values():
        title += " (dashed boxes were not visited)"
    ax.set_title(title, fontsize=11 if len(title) < width * 11 else 8.5, color=palette.INK)
    drawn = Counter(looks.values())
    tally = [f"{look.legend} {drawn[look]}" for look in palette.in_legend_order(drawn)]
    ax.set_label(f"{title}. Drawn: {', '.join(tally)}.")
