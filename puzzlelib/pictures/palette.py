"""The one palette, built on Okabe and Ito's colours for colour-blind readers.

Pictures are drawn in the light colours. In a live widget, a style sheet swaps in the dark ones.
"""

from collections.abc import Iterable
from typing import NamedTuple

from puzzlelib.language import N_

PAPER, PANEL, RULE = "#ffffff", "#f4f6f8", "#d0d7de"
INK, MUTED, GREY = "#1c2733", "#55626f", "#8793a0"
BLUE, SKY, PALE_BLUE = "#0072b2", "#56b4e9", "#dceefa"
GREEN, DARK_GREEN, PALE_GREEN = "#009e73", "#00593f", "#eef6e9"
ORANGE, BROWN = "#e69f00", "#7a4f00"
RED, PALE_RED = "#b84a00", "#fdeadd"
YELLOW, PALE_YELLOW = "#f0e442", "#fdf8c8"
PURPLE = "#9c4a7b"
WALL, STONE, METAL, SAND, CREAM, AMBER = (
    "#44505c", "#c9ced4", "#e4e8ec", "#e2d5b8", "#faf5e9", "#f5cf7a",
)  # fmt: skip
MINT, LILAC = "#a5dfc4", "#dcc0e8"
WHITE, BLACK = "#fffffe", "#101010"  # the same in both themes

IN_THE_DARK = {
    PAPER: "#171c22", PANEL: "#252c35", RULE: "#414b57",
    INK: "#e8edf2", MUTED: "#a9b4c0", GREY: "#7d8996",
    BLUE: "#62b8f0", SKY: "#2f7fb5", PALE_BLUE: "#1d3a50",
    DARK_GREEN: "#6fdcb4", PALE_GREEN: "#1f3328", BROWN: "#e8c26a",
    RED: "#ff9a5c", PALE_RED: "#47291a", YELLOW: "#6b5d00", PALE_YELLOW: "#423c14",
    PURPLE: "#e39ac4", WALL: "#8793a0", STONE: "#4a535e", METAL: "#39424d",
    SAND: "#4a4331", CREAM: "#2b2922", AMBER: "#6a5018", MINT: "#1e5c43", LILAC: "#5a3c68",
}  # fmt: skip


class NodeStyle(NamedTuple):
    """How one kind of tree node is drawn. Colour is never its only cue."""

    legend: str  # a message, which is translated where it is drawn
    fill: str
    edge: str
    ink: str = INK
    sign: str = ""
    dashed: bool = False
    heavy: bool = False
    result: str = ""  # what a call returned, to be written after its name


ON_STACK = NodeStyle(N_("on the stack"), BLUE, BLUE, PAPER, heavy=True)
SOLUTION = ON_STACK._replace(legend=N_("solution path"))
DONE = NodeStyle(N_("searched"), PANEL, GREY)
GOAL = NodeStyle(N_("goal"), YELLOW, BROWN, sign="★", heavy=True)
DEAD_END = NodeStyle(N_("dead end"), PALE_RED, RED, sign="✕")
SKIPPED = NodeStyle(N_("skipped"), PAPER, GREY, MUTED, sign="↺", dashed=True)
CUT_OFF = NodeStyle(N_("cut off"), PAPER, PURPLE, PURPLE, sign="✂", dashed=True)
FOLDED = NodeStyle(N_("folded away"), PALE_YELLOW, GREY, dashed=True)
WAITING = NodeStyle(N_("still in the queue"), PAPER, ORANGE)
VISITED = DONE._replace(legend=N_("visited"))
RETURNED = NodeStyle(N_("→ what it returned"), PALE_GREEN, DARK_GREEN)
RETURNED_NONE = NodeStyle(N_("returned None"), PAPER, GREY)
RETURNED_TRUE = NodeStyle(N_("returned True"), MINT, DARK_GREEN, sign="✓")
RETURNED_FALSE = NodeStyle(N_("returned False"), PALE_RED, RED, sign="✕")
ENDED = NodeStyle(N_("ended"), PAPER, GREY)
STARRED = NodeStyle("", YELLOW, BROWN, sign="★")  # Its legend says what the star is for.
CACHED = NodeStyle(N_("cache hit"), LILAC, PURPLE, sign="↺")
_ORDER = [BLUE, PANEL, PALE_GREEN, MINT, YELLOW, PALE_RED, LILAC, PAPER, PALE_YELLOW]


def in_legend_order(styles: Iterable[NodeStyle]) -> list[NodeStyle]:
    kinds = {style._replace(result="") for style in styles}
    return sorted(kinds, key=lambda style: (_ORDER.index(style.fill), style))
