"""The panel of a learner's source, with its syntax coloured and the present line marked."""

import ast
import textwrap
from functools import lru_cache
from itertools import groupby

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String

from puzzlelib.describe.text import columns, shorten
from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.grid import window
from puzzlelib.pictures.svg import LETTER, SMALL, TITLE, Box, panel, rect, tag, text
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import lines_of

LINE, _MARGIN, _LEFT, _LETTERS = 17, 6, 42, 58
_COLOURS = {
    Comment: palette.MUTED,
    String: palette.DARK_GREEN,
    Number: palette.BLUE,
    Keyword: palette.PURPLE,
    Operator.Word: palette.PURPLE,
}
Letters = list[tuple[str, str]]  # each with its colour


@lru_cache(maxsize=20)
def _rows(scope: Scope) -> list[tuple[int, Letters]]:
    """Long lines go on in further rows. Docstrings and inner functions show their first line."""
    source, lines = scope.source, [Letters()]
    code = textwrap.dedent("".join(source.lines).expandtabs(4))
    for _, token, words in PythonLexer().get_tokens_unprocessed(code or "…"):
        colour = next((x for kind, x in _COLOURS.items() if token in kind), palette.INK)
        for letter in words:
            lines += [[]] if letter == "\n" else []
            lines[-1] += [] if letter == "\n" else [(letter, colour)]
    folds: list[ast.stmt] = [x for x in source.nodes(ast.Expr) if isinstance(x.value, ast.Constant)]
    folds += source.nodes(ast.FunctionDef)
    hidden = {line for each in folds for line in lines_of(each)[1:]}
    rows = []
    for number, letters in enumerate(lines, source.first):
        if number not in hidden and any(letter.strip() for letter, _ in letters):
            more = [(" ", palette.MUTED), ("…", palette.MUTED)] * (number + 1 in hidden)
            rows += [(number, part) for part in _wrapped(letters + more)]
    return rows


def _wrapped(letters: Letters) -> list[Letters]:
    """Code is broken at a space. A comment is only cut short."""
    line = "".join(letter for letter, _ in letters)
    if columns(line) <= _LETTERS:
        return [letters]
    fits = max(at for at in range(_LETTERS + 1) if columns(line[:at]) <= _LETTERS)
    if letters[fits - 1][1] == palette.MUTED:
        return [[*letters[: fits - 1], ("…", palette.MUTED)]]
    indent = min(len(line) - len(line.lstrip()), _LETTERS // 2)
    space = line.rfind(" ", indent + 8, fits + 1)
    end, start = (space, space + 1) if space > 0 else (fits, fits)
    head, rest = letters[:end], letters[start:]
    return [head, *_wrapped([(" ", palette.INK)] * min(indent + 2, _LETTERS // 2) + rest)]


def height_for(scope: Scope) -> float:
    return TITLE + _MARGIN + len(_rows(scope)) * LINE


@lru_cache(maxsize=500)
def source_panel(scope: Scope, line: int, box: Box, wrong: bool, _language: str) -> str:
    rows = _rows(scope)
    present = max((number for number, _ in rows if number <= line), default=0)
    at = next((index for index, row in enumerate(rows) if row[0] == present), 0)
    shown = window(len(rows), at, int((box.height - TITLE - _MARGIN) / LINE))
    part = "" if scope.source.lines else tr("Its source is not available.")
    if len(shown) < len(rows):
        part = tr("lines {first}–{last}", first=rows[shown[0]][0], last=rows[shown[-1]][0])
    parts = [panel(box, tr("Your code: {name}", name=shorten(scope.name, 28)), part)]
    marked = palette.PALE_RED if wrong else palette.PALE_YELLOW
    for place, index in enumerate(shown):
        (number, letters), y = rows[index], box.y + TITLE + 3 + place * LINE
        is_first = not index or rows[index - 1][0] != number
        fill = marked if number == present else palette.PAPER
        row, x = rect(Box(box.x + 1, y, box.width - 2, LINE), fill), box.x + _LEFT
        if is_first:
            row += text(box.x + 2, y + 13, "▶" * (number == present), SMALL, palette.BROWN)
            row += text(x - 7, y + 13, str(number), SMALL, palette.MUTED, "end", True)
        for colour, run in groupby(letters, key=lambda each: each[1]):
            words = "".join(letter for letter, _ in run)
            start = x + (len(words) - len(words.lstrip())) * SMALL * LETTER
            row += text(start, y + 13, words.strip(), SMALL, colour, mono=True)
            x += columns(words) * SMALL * LETTER
        parts.append(tag("g", row, data_line=str(number)))
    return "".join(parts)
