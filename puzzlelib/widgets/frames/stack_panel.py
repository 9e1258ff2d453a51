"""The stack, top first, with what each frame has still to try."""

from collections.abc import Iterable
from itertools import islice

from puzzlelib.describe.text import columns
from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import LETTER, TEXT, TITLE, Box, panel, rect, text
from puzzlelib.trace.trace import Trace

_ROW, _MOST_COUNTED = 22, 50


def stack_panel(trace: Trace, step: int, box: Box, secret: bool = False) -> str:
    """With `secret`, what is still to try is left out."""
    timeline = trace.timeline
    rows, above = [], step + 1
    for node in islice(timeline.ancestry(timeline.tops[step]), rows_in(box)):
        name = trace.label(node)
        untried = (each for _, each in trace.still_to_try(node, above))
        rows.append((name, "?" if secret else listed(untried, letters_in(box) - columns(name) - 3)))
        above = timeline.end(node) + 1
    frame = panel(box, tr("Stack, top first"), tr("still to try"))
    return frame + pile(rows, timeline.heights[step], box)


def rows_in(box: Box) -> int:
    return int((box.height - TITLE - 6) / _ROW)


def letters_in(box: Box) -> int:
    return int((box.width - 20) / (TEXT * LETTER))


def pile(rows: list[tuple[str, str]], height: int, box: Box) -> str:
    """Draw `rows`, given top first, as the top of a pile of `height` rows."""
    rows = rows[:-1] if height > len(rows) else rows
    parts, y = [], box.y + TITLE + 3
    for index, (left, right) in enumerate(rows):
        fill, ink = (palette.PALE_BLUE, palette.INK) if index else (palette.BLUE, palette.PAPER)
        parts += [
            rect(Box(box.x + 5, y + 1, box.width - 10, _ROW - 2), fill, radius=3),
            text(box.x + 10, y + 15.5, left, TEXT, ink, mono=True, bold=not index),
            text(box.x + box.width - 10, y + 15.5, right, TEXT, ink, "end", mono=True),
        ]
        y += _ROW
    if height > len(rows) or not height:
        below = tr("… {n:,} more below", n=height - len(rows)) if height else tr("empty")
        parts.append(text(box.x + 10, y + 15.5, below, TEXT, palette.MUTED))
    return "".join(parts)


def listed(names: Iterable[str], room: int) -> str:
    """As many of `names` as fit in `room` letters, and a count of the rest."""
    known = list(islice(names, _MOST_COUNTED))
    gap = " · " if any(" " in name for name in known) else "  "
    for shown in range(min(len(known), 12), -1, -1):
        rest = len(known) - shown
        more = tr("(many more)") if len(known) == _MOST_COUNTED else tr("({n} more)", n=rest)
        written = gap.join([*known[:shown], more] if rest else known)
        if columns(written) <= room:
            break
    return written or "–"
