"""The figures that networkx and matplotlib draw. matplotlib is loaded only for these."""

from functools import partial
from typing import TYPE_CHECKING

from puzzlelib.language import tr
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.trace.depth_first import recorded
from puzzlelib.trace.trace import Trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_whole_search = partial(recorded, all_solutions=True, budget=100_000)


def draw_tree(trace_or_puzzle: Trace | Puzzle, *, ax: "Axes | None" = None) -> "Axes":
    """Draw a search tree, and return its matplotlib Axes. What does not fit is folded and counted.

    trace_or_puzzle: a recorded search; or a puzzle, for its whole tree, up to 100,000 nodes.
    ax: the Axes to draw on, or None for a new figure.
    """
    from puzzlelib.pictures.plots.tree import tree_figure

    return tree_figure(_whole_search(trace_or_puzzle), ax)


def draw_graph(trace_or_puzzle: Trace | Puzzle) -> "tuple[Axes, Axes]":
    """Draw the state graph beside the search tree that unfolds it, and return the two Axes.

    trace_or_puzzle: a recorded search; or a puzzle, for its whole tree, up to 100,000 nodes.
    """
    from puzzlelib.pictures.plots.graph import graph_figure

    trace = _whole_search(trace_or_puzzle)
    if trace.puzzle is None:
        raise TypeError(tr("draw_graph needs a puzzle, or a trace made by record(puzzle)."))
    return graph_figure(trace, trace.puzzle)
