"""What `why` and the stepper may and may not say of the programs in traps.txt."""

import re
from pathlib import Path

import pytest

from puzzlelib import stepper, why
from puzzlelib.watching.limits import Limits
from puzzlelib.watching.watch import watch_within
from tests.support import texts
from tests.watching.gallery.mistakes import Program

NODES = """
class N:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right
class L:
    def __init__(self, val, next=None):
        self.val, self.next = val, next
def bst():
    return N(4, N(2, N(1), N(3)), N(6, N(5), N(7)))
"""
TEXT = (Path(__file__).parent / "gallery" / "traps.txt").read_text(encoding="utf-8")
TRAPS = dict(block.split("\n", 1) for block in TEXT.split("\n=== ")[1:])


def all_that_is_said(trace, *expected):
    animation = stepper(trace)._animation
    view, last = animation.view, len(animation) - 1

    def tree(node):
        below = "; ".join(map(tree, view.calls.timeline.tries(node)))
        return view.label(node) + "★" * view.has_star(node) + (below and f" <{below}>")

    said = [repr(why(trace, *expected))]
    for frame in map(animation.draw, {*range(min(last, 30)), last}):
        said.append(" ".join([frame.sentence, *texts(frame.html())]))
    if not trace.error:
        said.append(f"tree: {tree(0)}")
    if edges := getattr(animation.panels.data.overlay, "_plan", None):
        said.append("drawn edges: " + " ".join(f"{a}>{b}" for a in edges for b in edges[a]))
    return "\n".join([*said, ""])


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap(name):
    source, given, expected, claims = re.fullmatch(
        r"(?s)(.*)>>> ([^\n]*?)(?: => ([^\n]*))?\n(.*)", TRAPS[name]
    ).groups()
    source += "" if "class N:" in source else NODES
    (function, *args), *right = Program(source, f"({given},)({expected or ''})").load()
    said = all_that_is_said(watch_within(Limits(5000, 10), function, args, {}), *right)
    for claim in claims.strip().splitlines():
        assert (claim[2:].replace("\\n", "\n") in said) == (claim[0] == "+"), f"{claim}\n{said}"
