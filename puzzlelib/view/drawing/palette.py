"""The one palette, built on Okabe and Ito's colours for colour-blind readers.

Each picture brings its own paper, so it reads the same in a light theme and a dark one.
"""

from collections.abc import Iterable
from typing import NamedTuple

PAPER, PANEL, RULE = "#ffffff", "#f4f6f8", "#d0d7de"
INK, MUTED, GREY = "#1c2733", "#55626f", "#8793a0"
BLUE, SKY, PALE_BLUE = "#0072b2", "#56b4e9", "#dceefa"
GREEN, DARK_GREEN, PALE_GREEN = "#009e73", "#00593f", "#eef6e9"
ORANGE, BROWN = "#e69f00", "#7a4f00"
RED, PALE_RED = "#b84a00", "#fdeadd"
YELLOW, PALE_YELLOW = "#f0e442", "#fdf8c8"
PURPLE = "#9c4a7b"


class Look(NamedTuple):
    """How one kind of tree node is drawn. Colour is never its only cue."""

    legend: str
    fill: str
    edge: str
    ink: str = INK
    sign: str = ""
    dashed: bool = False
    heavy: bool = False


ON_STACK = Look("on the stack", BLUE, BLUE, PAPER, heavy=True)
SOLUTION = ON_STACK._replace(legend="solution path")
DONE = Look("searched", PANEL, GREY)
GOAL = Look("goal", YELLOW, BROWN, sign="★", heavy=True)
DEAD_END = Look("dead end", PALE_RED, RED, sign="✕")
SKIPPED = Look("skipped", PAPER, GREY, MUTED, sign="↺", dashed=True)
CUT_OFF = Look("cut off", PAPER, PURPLE, PURPLE, sign="✂", dashed=True)
FOLDED = Look("+n folded away", PALE_YELLOW, GREY, dashed=True)
RETURNED = DONE._replace(legend="returned")
ANSWERED = Look("gave a value", PALE_YELLOW, BROWN, sign="✓")
_ORDER = [BLUE, PANEL, PALE_GREEN, YELLOW, PALE_RED, PAPER, PALE_YELLOW]


def in_legend_order(looks: Iterable[Look]) -> list[Look]:
    return sorted(set(looks), key=lambda look: (_ORDER.index(look.fill), look))
