"""The panel of a learner's source, with its syntax coloured and the present line marked."""

import ast
import keyword
import re
import textwrap
from functools import lru_cache

from puzzlelib.describe.text import columns, shorten
from puzzlelib.pictures import palette
from puzzlelib.pictures.grid import window
from puzzlelib.pictures.svg import LETTER, SMALL, TEXT, TITLE, Box, panel, rect, text
from puzzlelib.watching.scope import Scope

LINE, _MARGIN = 17, 6
_WORDS = re.compile(r"""#.*|"[^"]*"|'[^']*'|\w+""")
Row = tuple[int, str, bool]  # a line's number, its text, and whether it is a docstring's


@lru_cache(maxsize=20)
def rows_of_source(scope: Scope, letters: int) -> list[Row]:
    """Long lines go on in further rows. A docstring, and each inner function, is folded."""
    source = scope.source
    lines = textwrap.dedent("".join(source.lines).expandtabs(4)).splitlines()
    if not lines:
        return [(0, "# The source of this function is not available.", False)]
    folds = {node.lineno: node for node in source.nodes(ast.FunctionDef) if len(lines) > 14}
    prose = {
        node.lineno: node
        for node in source.nodes(ast.Expr)
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
    }
    rows, resume = [], 0
    for number, line in enumerate(lines, source.first):
        if number < resume or not line.strip():
            continue
        indent = line[: len(line) - len(line.lstrip())]
        if folded := folds.get(number) or prose.get(number):
            resume = (folded.end_lineno or number) + 1
            if number in prose:
                said = ast.literal_eval(prose[number].value).strip().splitlines() or [""]
                room = max(letters - len(indent) - 8, 4)
                more = " …" if len(said) > 1 or len(said[0]) > room else ""
                rows.append((number, f'{indent}"""{said[0][:room]}{more}"""', True))
                continue
            line += " …"
        if columns(line) > letters and (comment := _comment_at(line)):
            line = line[: max(letters - 1, comment + 1)].rstrip() + "…"
        indent = indent[: letters // 2]
        parts = textwrap.wrap(
            line.strip(), letters * len(line) // columns(line) - len(indent), subsequent_indent="  "
        )
        rows += [(number, indent + part, False) for part in parts]
    return rows


def _comment_at(line: str) -> int | None:
    return next((word.start() for word in _WORDS.finditer(line) if word[0][0] == "#"), None)


def fitted(scope: Scope, width: float) -> tuple[list[Row], float, float]:
    """Its rows, the size of their text, and where that begins. Smaller text may save wrapping."""
    left = 20 + len(str(scope.source.first + len(scope.source.lines))) * SMALL * LETTER
    usual, small = (
        rows_of_source(scope, int((width - left - 4) / (size * LETTER))) for size in (TEXT, SMALL)
    )
    return (small, SMALL, left) if len(small) < len(usual) else (usual, TEXT, left)


def height_for(rows: int) -> float:
    return TITLE + _MARGIN + rows * LINE


def source_panel(scope: Scope, line: int, box: Box, wrong: bool) -> str:
    rows, size, left = fitted(scope, box.width)
    present = max((number for number, _, _ in rows if number <= line), default=0)
    at = next((index for index, row in enumerate(rows) if row[0] == present), 0)
    shown = window(len(rows), at, int((box.height - TITLE - _MARGIN) / LINE))
    part = f"lines {rows[shown[0]][0]}–{rows[shown[-1]][0]}" if len(shown) < len(rows) else ""
    parts = [panel(box, f"Your code: {shorten(scope.name, 28)}", part)]
    for place, index in enumerate(shown):
        (number, code, is_prose), y = rows[index], box.y + TITLE + 3 + place * LINE
        first = not index or rows[index - 1][0] != number
        if number == present and number:
            fill = palette.PALE_RED if wrong else palette.PALE_YELLOW
            parts.append(rect(Box(box.x + 1, y, box.width - 2, LINE), fill))
            parts.append(text(box.x + 2, y + 13, "▶" if first else "", SMALL, palette.BROWN))
        if first and number:
            parts.append(
                text(box.x + left - 7, y + 13, str(number), SMALL, palette.MUTED, "end", True)
            )
        for start, words, colour in (
            [(0, code, palette.DARK_GREEN)] if is_prose else _coloured(code)
        ):
            parts.append(
                text(box.x + left + start * size * LETTER, y + 13, words, size, colour, mono=True)
            )
    return "".join(parts)


@lru_cache(maxsize=500)
def _coloured(code: str) -> list[tuple[int, str, str]]:
    """Runs of one colour, each with the column at which it starts."""
    runs, done = [], 0

    def add(end: int, colour: str) -> None:
        if words := code[done:end].strip():
            runs.append((columns(code[: code.index(words, done)]), words, colour))

    for word in _WORDS.finditer(code):
        first = word[0][0]
        colour = {"#": palette.MUTED, '"': palette.DARK_GREEN, "'": palette.DARK_GREEN}.get(first)
        colour = (
            palette.BLUE
            if first.isdigit()
            else palette.PURPLE
            if keyword.iskeyword(word[0])
            else colour
        )
        if colour:
            add(word.start(), palette.INK)
            done = word.start()
            add(word.end(), colour)
            done = word.end()
    add(len(code), palette.INK)
    return runs
