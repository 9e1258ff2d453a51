"""Puzzles and reference values that several test files use."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import ipywidgets
import pytest

from puzzlelib import breadth_first, iterative_deepening, solve

SEARCHES = [solve, breadth_first, iterative_deepening]
FROGS, PIPES, PUBLISHED = (
    json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("frogs", "pipes", "published")
)


class Graph:
    def __init__(self, edges, goals=(), start=0):
        self.edges, self.goals, self.start = edges, set(goals), start

    def children(self, state):
        return self.edges.get(state, [])

    def is_goal(self, state):
        return state in self.goals


def random_graph(seed, most=7):
    chooser = random.Random(seed)
    size = chooser.randint(2, most)
    edges = {
        node: chooser.sample(range(size), chooser.randint(0, min(3, size))) for node in range(size)
    }
    return Graph(edges, [size - 1])


def puzzle_with(**changes):
    members = {"start": 0, "children": lambda state: [], "is_goal": lambda state: False, **changes}
    return SimpleNamespace(**{name: value for name, value in members.items() if value is not ...})


def need(found, what):
    """Skip a test that cannot run on this machine. In CI, fail it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {what}.")


def run_python(code):
    environment = {key: value for key, value in os.environ.items() if key != "TQDM_DISABLE"}
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, env=environment
    )


def texts(markup):
    """The words in an SVG, or in a frame's HTML. Raises if it is not well formed."""
    found = ElementTree.fromstring(markup).iter()
    worded = (each for each in found if each.tag.rpartition("}")[2] in ("text", "b", "span"))
    return ["".join(each.itertext()).replace("\u00a0", " ") for each in worded]


def on_screen(widget):
    """The markup of all that a widget shows."""
    if getattr(widget.layout, "display", None) == "none":
        return ""
    own = widget.value if isinstance(widget, ipywidgets.HTML) else ""
    return f"<div>{own}{''.join(map(on_screen, getattr(widget, 'children', ())))}</div>"


def shown(widget):
    return " ".join(texts(on_screen(widget)))


def buttons(widget):
    for child in getattr(widget, "children", ()):
        if hasattr(child, "click") and child.layout.display != "none":
            yield child
        yield from buttons(child)


def press(widget, words):
    next(button for button in buttons(widget) if button.description.startswith(words)).click()


def smallest_text(svg):
    """The size, in pixels, at which the smallest text of an SVG is seen."""

    def sizes(element, scale):
        scaled = re.search(r"scale\(([\d.]+)\)", element.get("transform", ""))
        scale *= float(scaled[1]) if scaled else 1
        if element.get("font-size"):
            yield scale * float(element.get("font-size"))
        for child in element:
            yield from sizes(child, scale)

    return min(sizes(ElementTree.fromstring(svg), 1))
