"""The whole search tree, drawn with networkx and matplotlib."""

from collections import Counter

import networkx as nx
from matplotlib.axes import Axes

from puzzlelib.describe.text import columns
from puzzlelib.language import commas, tr, trn
from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.plots import figures
from puzzlelib.pictures.plots.figures import LARGEST, SMALLEST, box_width, inches
from puzzlelib.pictures.plots.fonts import english_if_no_font
from puzzlelib.pictures.trees.folding import folded
from puzzlelib.pictures.trees.layout import Node, span, squeezed, tidy, widest_level
from puzzlelib.pictures.trees.styles import caption, style_at
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.calls import CallTrace

_WIDEST, _TALLEST, _LEVEL = 9.3, 11.0, 0.44  # inches
_COMFORTABLE, _MARGIN = 8.4, 0.98  # points; the share of the width that is used


@english_if_no_font()
def tree_figure(trace: Trace, ax: Axes | None) -> Axes:
    nodes = choose_nodes(trace, *(inches(ax) if ax else (_WIDEST, _TALLEST)))
    widths = _widths(trace, nodes)
    natural = span(tidy([node.parent for node in nodes], widths), widths) * LARGEST * 1.15
    ax = ax or figures.new_axes([min(max(natural, 5), _WIDEST)], natural_height(nodes))[0]
    paint_tree(ax, trace, nodes)
    return ax


def _widths(trace: Trace, nodes: list[Node]) -> list[float]:
    return [box_width(columns(_words(trace, node))) for node in nodes]


def _words(trace: Trace, node: Node) -> str:
    style = style_at(trace, node, len(trace.timeline) - 1)
    is_call = isinstance(trace, CallTrace)  # It may have children, so its sign goes in its box.
    return caption(trace, node) + style.result + style.sign * is_call


def choose_nodes(trace: Trace, width: float, height: float) -> list[Node]:
    def fits(nodes: list[Node]) -> bool:
        return widest_level(nodes, _widths(trace, nodes)) * SMALLEST <= width * _MARGIN

    return folded(trace.timeline, fits, max(int(height / 0.33) - 1, 2))


def natural_height(nodes: list[Node]) -> float:
    return min((max(node.level for node in nodes) + 1.3) * _LEVEL, _TALLEST)


def _style_of(trace: Trace, node: Node) -> NodeStyle:
    timeline = trace.timeline
    style = style_at(trace, node, len(timeline) - 1)._replace(result="")
    if isinstance(trace, CallTrace):
        return (
            style._replace(legend=f"{tr(style.legend)} {style.sign}".strip(), sign="")
            if style.sign
            else style
        )
    leads_to_goal = timeline.find("goal", node.step, timeline.end(node.step)) is not None
    on_the_way = style in (palette.ON_STACK, palette.DONE, palette.WAITING)
    return palette.SOLUTION if leads_to_goal and on_the_way else style


def paint_tree(ax: Axes, trace: Trace, nodes: list[Node]) -> None:
    timeline, levels = trace.timeline, max(node.level for node in nodes) + 1
    (width, height), widths = inches(ax), _widths(trace, nodes)
    across = squeezed(nodes, widths, max(width / _COMFORTABLE, widest_level(nodes, widths)))
    needed = span(across, widths)
    size = max(min(LARGEST, width * _MARGIN / needed), SMALLEST)
    places = {index: (across[index], -float(node.level)) for index, node in enumerate(nodes)}
    styles = {index: _style_of(trace, node) for index, node in enumerate(nodes)}

    # An edge runs from the foot of one box to the head of the next, so it passes behind no box.
    half_box = figures.half_height("", size) / 72 / (height / (levels + 0.3))
    ends = {("foot", index): (x, y - half_box) for index, (x, y) in places.items()}
    ends |= {("head", index): (x, y + half_box) for index, (x, y) in places.items()}
    edges = {index: (("foot", nodes[index].parent), ("head", index)) for index in list(places)[1:]}
    for style in dict.fromkeys(styles[index] for index in edges):
        nx.draw_networkx_edges(
            nx.Graph(list(edges.values())),
            ends,
            [edge for index, edge in edges.items() if styles[index] == style],
            ax=ax,
            width=2.5 if style.heavy else 0.9,
            edge_color=palette.BLUE if style.heavy else palette.GREY,
            style="dashed" if style.dashed else "solid",
        )
    captions = {index: _words(trace, node) for index, node in enumerate(nodes)}
    figures.draw_nodes(ax, places, captions, styles, size)
    ax.set(
        xlim=(needed * (1 - 1 / _MARGIN) / 2, needed * (1 + 1 / _MARGIN) / 2),
        ylim=(0.2 - levels, 0.5),
    )

    title = trn("Search tree: {n} node", "Search tree: {n:,} nodes", timeline.pushes[-1])
    if timeline.heights[-1] and timeline.kind(len(timeline) - 1) != "goal":
        title = tr("{title} so far (unfinished)", title=title)
    if hidden := sum(node.hidden for node in nodes):
        title = tr("{title}, {n:,} folded away", title=title, n=hidden)
    if palette.SKIPPED in styles.values() or palette.CUT_OFF in styles.values():
        title = tr("{title} (dashed boxes were not visited)", title=title)
    figures.set_title(ax, title)
    drawn = Counter(styles.values())
    tally = commas(f"{tr(style.legend)} {drawn[style]}" for style in palette.in_legend_order(drawn))
    ax.set_label(tr("{title}. Drawn: {tally}.", title=title, tally=tally))
