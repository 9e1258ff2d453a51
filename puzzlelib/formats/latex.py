"""A board that is typed as a table in LaTeX."""

import re

_BRACES = r"\{(?:[^{}]|\{[^{}]{0,99}\}){0,99}+\}"
_RULES = re.compile(rf"\\begin(?:{_BRACES})++|\\hline|\\(?:top|mid|bottom)rule")
_STYLED = re.compile(r"\\(?:text|math)[a-z]{0,4}\{([^{}]{0,99})\}")
_AROUND = re.compile(r"\\[a-z]{1,20}(?:\{[^{}]{0,99}\}|\[[!a-zA-Z]{1,9}\])*+|\\[\[\]]|\$")


def latex_rows(text: str) -> list[str]:
    """The table's rows, and the lines around it without their commands."""
    begins = [found.start() for found in re.finditer(r"\\begin\{", text)]
    tables = (at for at in reversed(begins) if at < text.find("&", begins[0]))
    start = next(tables, begins[-1])
    body, end, below = text[start:].partition("\\end{")
    body = _RULES.sub("", body)
    rows = body.replace("\n", " ").split("\\\\") if "\\\\" in body else body.splitlines()
    if "&" in body:
        rows = list(map(_cells, rows))
    return [*_beside(text[:start]), *rows, *_beside(end + below)]


def _beside(text: str) -> list[str]:
    """A title's line break goes. A second table keeps its own, lest it pass for more rows."""
    lines = text.splitlines()
    return [_AROUND.sub("", line if "&" in line else line.partition("\\\\")[0]) for line in lines]


def _cells(row: str) -> str:
    row = re.sub(r"\\([#$%_])", r"\1", _STYLED.sub(r"\1", row))
    if command := re.search(r"\\[a-zA-Z]{1,20}", row):
        raise ValueError(
            f"The LaTeX table uses {command[0]}, which cannot be read. "
            "Leave only a plain symbol or number in each cell, and put any title above the table."
        )
    return row.replace("&", ",")
