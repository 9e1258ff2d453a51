"""The stack, bottom at the bottom, with what each frame has still to try."""

from collections.abc import Iterator
from itertools import islice

from puzzlelib.search.puzzle import State
from puzzlelib.support.words import columns, compact, count
from puzzlelib.trace.timeline import Timeline
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import LETTER, Box, panel, rect, text

_ROW, _SIZE, _MOST_COUNTED = 21, 11, 50


def stack_panel(line: Timeline, step: int, box: Box, secret: bool = False) -> str:
    """With `secret`, what is still to try is left out."""
    rows, above = [], step + 1
    for node in islice(line.ancestry(line.tops[step]), rows_in(box)):
        name = compact(line.states[node], 22)
        room = letters_in(box) - columns(name) - 2
        rows.append((name, "?" if secret else _to_try(line.untried(node, above), room)))
        above = line.end(node) + 1
    title = panel(box, "Stack") + text(
        box.x + box.width - 8, box.y + 15.5, "still to try", 11, palette.MUTED, "end"
    )
    return title + pile(rows, line.heights[step], box)


def rows_in(box: Box) -> int:
    return int((box.height - 28) / _ROW)


def letters_in(box: Box) -> int:
    return int((box.width - 20) / (_SIZE * LETTER))


def pile(rows: list[tuple[str, str]], height: int, box: Box) -> str:
    """Draw `rows`, given top first, as the top of a pile of `height` rows."""
    floor = box.y + box.height - 4
    parts = []
    if height > len(rows):
        rows = rows[:-1]
        below = f"… {count(height - len(rows), 'more frame')} below"
        parts.append(text(box.x + 10, floor - 6, below, _SIZE, palette.MUTED))
        floor -= _ROW
    if not height:
        parts.append(text(box.x + 10, floor - 6, "empty", _SIZE, palette.MUTED))
    for index, (left, right) in enumerate(rows):
        y = floor - (len(rows) - index) * _ROW
        fill, ink = (palette.PALE_BLUE, palette.INK) if index else (palette.BLUE, palette.PAPER)
        parts += [
            rect(Box(box.x + 5, y + 1, box.width - 10, _ROW - 2), fill, radius=3),
            text(box.x + 10, y + 14.5, left, _SIZE, ink, mono=True, bold=not index),
            text(box.x + box.width - 10, y + 14.5, right, _SIZE, ink, "end", mono=True),
        ]
    return "".join(parts)


def _to_try(untried: Iterator[State], room: int) -> str:
    states = list(islice(untried, _MOST_COUNTED))
    names = [compact(state, 22) for state in states[:6]]
    for shown in range(len(names), 0, -1):
        rest = "many" if len(states) == _MOST_COUNTED else len(states) - shown
        written = " ".join(names[:shown]) + (f" +{rest}" if rest else "")
        if columns(written) <= room:
            return written
    return f"{'many' if len(states) == _MOST_COUNTED else len(states)} more" if states else "–"
