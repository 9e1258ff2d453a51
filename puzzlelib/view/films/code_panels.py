"""The panels that show a learner's code at one moment: source, variables and call stack."""

import re
import textwrap
from itertools import islice

from puzzlelib.support.words import shorten
from puzzlelib.trace.timeline import Timeline
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.grid import window
from puzzlelib.view.drawing.svg import Box, panel, rect, text, wrap
from puzzlelib.view.films.stack_panel import letters_in, pile, rows_in
from puzzlelib.watching.recorder import Moment, Watched

_LINE, _LETTERS = 15.2, 62


def source_panel(trace: Watched, moment: Moment, box: Box) -> str:
    call = trace.timeline.states[moment.node]
    source, first = trace.sources[call.code]
    lines = textwrap.dedent("".join(source).expandtabs(4)).splitlines()
    parts = [panel(box, f"Your code: {shorten(call.name, 40)}")]
    size = max(9.5, min(11.5, 650 / max(map(len, lines))))
    for row, index in enumerate(window(len(lines), moment.line - first, 15)):
        y = box.y + 25 + row * _LINE
        if first + index == moment.line:
            fill = palette.PALE_RED if moment.event == "error" else palette.PALE_YELLOW
            parts.append(rect(Box(box.x + 2, y, box.width - 4, _LINE), fill, palette.ORANGE))
            parts.append(text(box.x + 4, y + 11, "▶", 8, palette.BROWN))
        code = lines[index] if len(lines[index]) <= 68 else lines[index][:67] + "…"
        parts.append(text(box.x + 29, y + 11.5, str(first + index), 10, palette.MUTED, "end"))
        parts.append(text(box.x + 36, y + 11.5, code, size, mono=True))
    return "".join(parts)


def variables_panel(moment: Moment, box: Box) -> str:
    most, width = 7, box.width - 16
    written = [_unbreakable_tuples(f"{each.name} = {each.text}") for each in moment.variables]
    long = [each for each in written if len(each) > _LETTERS]
    short = [each for each in written if len(each) <= _LETTERS]
    if len(written) + len(long) > most:  # Share lines, to leave room for the lists.
        joined = ";  ".join(each.replace(" ", "\u00a0") for each in short)
        short = wrap(joined, width, 11, most, mono=True)
    each_gets = max((most - len(short)) // max(len(long), 1), 1)
    rows = short
    for each in long:
        each = shorten(each, _LETTERS * each_gets - 4)
        lines = textwrap.wrap(each, _LETTERS, subsequent_indent="  ")
        rows += lines if len(lines) <= each_gets else re.findall(f".{{1,{_LETTERS}}}", each)
    if len(rows) > most:
        rows[most - 1 :] = ["… and more"]
    return panel(box, "Variables") + "".join(
        text(box.x + 8, box.y + 37 + number * _LINE, row, 11, mono=True)
        for number, row in enumerate(rows)
    )


def call_stack_panel(line: Timeline, moment: Moment, box: Box) -> str:
    rows = []
    for node in islice(line.ancestry(moment.node), rows_in(box)):
        ending = node == moment.node and moment.event in ("return", "yield")
        result = f"→ {shorten(moment.value, 11)}" if ending else ""
        room = letters_in(box) - len(result) - 1
        rows.append((shorten(repr(line.states[node]).replace(", ", ","), room), result))
    height = line.depth(moment.node) + 1
    return panel(box, "Call stack") + pile(rows, height, box)


def _unbreakable_tuples(words: str) -> str:
    return re.sub(r"\([^()]{1,30}\)", lambda found: found[0].replace(" ", "\u00a0"), words)
