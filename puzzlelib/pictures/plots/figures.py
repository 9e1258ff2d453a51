"""What the matplotlib pictures share: labelled nodes, a legend and a text alternative."""

import io
import unicodedata
from collections.abc import Sequence
from typing import Any, cast

import matplotlib.pyplot as plt
import networkx as nx
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from matplotlib.patches import Patch

from puzzlelib.describe.text import columns, shorten, wrapped
from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.plots.fonts import lettering, text_fonts
from puzzlelib.pictures.raster import rasterised
from puzzlelib.pictures.svg import Picture, img, mono_width, text

SMALLEST, LARGEST = 7.0, 10.0  # points
_HINTED_LETTER = 0.65  # matplotlib rounds each small letter to whole pixels, sometimes upwards
Places = dict[Any, tuple[float, float]]


class DescribedFigure(Figure):
    """A figure whose titles are also its text alternative."""

    def __repr__(self) -> str:
        return " ".join(str(axes.get_label() or axes.get_title()) for axes in self.axes)

    def _repr_html_(self) -> str:
        png = io.BytesIO()
        self.savefig(png, format="png", facecolor=palette.PAPER, metadata={"Software": None})
        sizes = [float(each.get_fontsize()) for axes in self.axes for each in axes.texts]
        smallest = min(sizes, default=LARGEST) * self.dpi / 72
        return img(png.getvalue(), "image/png", repr(self), self.bbox.width, smallest)


class QuietAxes(Axes):
    def _ipython_display_(self) -> None:
        """At the end of a cell, show nothing: the notebook shows the figure by itself."""


def new_axes(widths: Sequence[float], height: float) -> list[Axes]:
    """Axes side by side, of these sizes in inches, with room for a title and a legend."""
    total = sum(widths)
    figure = plt.figure(
        FigureClass=DescribedFigure, figsize=(total, height + 0.9), dpi=100, facecolor=palette.PAPER
    )
    bottom, share = 0.5 / (height + 0.9), height / (height + 0.9)
    return [
        figure.add_axes(
            (sum(widths[:index]) / total, bottom, width / total, share), axes_class=QuietAxes
        )
        for index, width in enumerate(widths)
    ]


def box_width(letters: float) -> float:
    """The inches that a node needs, for each point of its text's size."""
    return (letters * _HINTED_LETTER + 0.9) / 72


def half_height(words: str, size: float) -> float:
    """The points from the middle of a node to its foot."""
    return (0.72 + 0.6 * words.count("\n")) * size


def inches(ax: Axes) -> tuple[float, float]:
    box, dpi = ax.get_window_extent(), cast(Figure, ax.figure).dpi
    return box.width / dpi, box.height / dpi


def draw_nodes(
    ax: Axes, places: Places, captions: dict[Any, str], styles: dict[Any, NodeStyle], size: float
) -> None:
    """Draw each node as a box with its caption, and a legend below."""
    used = palette.in_legend_order(styles.values())
    fonts, pictured, stand_ins = lettering("".join(captions.values()))
    captions = {node: words.translate(stand_ins) for node, words in captions.items()}
    key = [
        f"{sign} = {unicodedata.name(chr(code), '?').lower()}" for code, sign in stand_ins.items()
    ]
    for node in [node for node, words in captions.items() if pictured & set(words)]:
        captions[node] = _paste(ax, places[node], captions[node], styles[node], size)
    for style in used:
        labels = {node: captions[node] for node in styles if styles[node] == style}
        drawn = nx.draw_networkx_labels(
            nx.empty_graph(labels),
            places,
            labels,
            ax=ax,
            font_size=cast(int, size),
            font_family=cast(str, fonts),
            font_color=style.ink,
            bbox={"boxstyle": "round,pad=0.25", **_style(style)},
            clip_on=False,
        )
        for written in drawn.values():
            written.set_parse_math(False)  # A state with $ signs is not a formula.
        for node in labels if style.sign else ():  # Only leaves have signs, so there is room below.
            below: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "top"}
            drop = 0, -half_height(captions[node], size) - 0.25 * size
            ax.annotate(style.sign, places[node], drop, color=style.edge, size=size, **below)
    handles = [Patch(label=legend_of(style), **_style(style)) for style in used]
    families = text_fonts("".join(map(legend_of, used)))
    ax.legend(
        handles=handles,
        title=shorten(", ".join(key), 120),
        title_fontsize=8,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=max(2, int(inches(ax)[0] / 1.24)),
        frameon=False,
        prop={"family": families, "size": 9},
        labelcolor=palette.INK,
        borderaxespad=0,
        columnspacing=1.0,
        handlelength=1.4,
    )
    ax.set_axis_off()


def legend_of(style: NodeStyle) -> str:
    return f"{'▴' * (style == palette.FOLDED)} {tr(style.legend)} {style.sign}".strip()


def set_title(ax: Axes, title: str) -> None:
    width = inches(ax)[0]
    lines, size = wrapped(title, int(width * 14), 2), 11 if columns(title) < width * 11 else 9
    ax.set_title("\n".join(lines), size=size, family=text_fonts(title), color=palette.INK)


def _paste(ax: Axes, place: tuple[float, float], words: str, style: NodeStyle, size: float) -> str:
    """Paste a caption with colour emoji as an image. Returns spaces that keep its room."""
    lines, zoom = words.split("\n"), 6
    width, pitch = max(mono_width(line, size) for line in lines), size * 1.15
    body = "".join(
        text(width / 2, (number + 0.78) * pitch, line, size, style.ink, "middle", mono=True)
        for number, line in enumerate(lines)
    )
    svg = Picture(body, width, pitch * len(lines), words).svg(on_paper=False)
    image = plt.imread(io.BytesIO(rasterised(svg, zoom, style.fill)))
    ax.add_artist(AnnotationBbox(OffsetImage(image, zoom=1 / zoom), place, frameon=False, zorder=5))
    return "\n".join("\u00a0" * columns(line) for line in lines)


def _style(style: NodeStyle) -> dict[str, Any]:
    return {
        "facecolor": style.fill,
        "edgecolor": style.edge,
        "linestyle": "--" if style.dashed else "-",
        "linewidth": 1.5 if style.heavy else 0.8,
    }
