"""The panel of a watched function's call stack."""

from puzzlelib.describe.text import columns, shorten
from puzzlelib.pictures.svg import Box, panel
from puzzlelib.watching.reading import Reading
from puzzlelib.widgets.frames.stack_panel import letters_in, pile, rows_in


def stack_panel(reading: Reading, place: int, box: Box, result: str) -> str:
    """`result` is what the top call is giving back, if it is."""
    story, letters = reading.story, letters_in(box)
    nodes = [node for node, _ in story.trail(place, rows_in(box))[::-1]]
    outer = story.by_turns and nodes[0] > 0  # The function that holds a loop is not on its path.
    nodes = [node for node in nodes if node or not outer]
    names = [reading.title(node) for node in nodes]
    as_calls = reading.naming(reading.survey.scope).is_argument
    if not as_calls or any(
        columns(name) > letters - 5 for node, name in zip(nodes, names, strict=True) if node
    ):
        names = [reading.label(node) for node in nodes]
    elif not nodes[-1] and columns(names[-1]) > letters:
        names[-1] = reading.label(0)
    rows = [(shorten(name, letters), "") for name in names]
    if result:
        beside = "→" + shorten(result, max(letters - columns(names[0]) - 1, 5))
        rows[0] = shorten(names[0], letters - columns(beside)), beside
    height = story.timeline.depth(story.nodes[place]) + 1 - outer
    return panel(box, "Path" if story.by_turns else "Call stack") + pile(rows, height, box)
