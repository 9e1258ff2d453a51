"""Arrays in code, and tables in LaTeX or Markdown: markup that shows where the rows are."""

import re
from typing import NamedTuple

from puzzlelib.formats.text import QUOTES, cells_of, count_up
from puzzlelib.language import N_, tr

_GROUP = r"[\[({]([^\[\](){}]*+)[\])}]"
# At the start of a line or after a name: groups in brackets, perhaps within an outer pair.
_ARRAY = re.compile(
    r"(?m)(?:^|(?P<named>[=:]|\b(?:array|matrix|Pipes)\())[ \t]{0,99}+(?:new \w+(?:\[\d*\] ?)+)?"
    rf"(?P<outer>[\[({{]\s*+){{0,2}}(?P<rows>{_GROUP}(?:[\s,]++{_GROUP})*+)"
    r"(?(outer)[\s,]*+[\])}])"
)
_COMMENT = re.compile(
    r"(?m)(?:^|(?<=[\[\]{}(),\"']))[ \t]{0,99}+(?://|# [^\W\d]{2}).*|/\*.{0,99}?\*/"
)
_STRING = re.compile(rf"[{QUOTES}]([^{QUOTES}\n]*)[{QUOTES}]")
_DECLARED_WIDTH = re.compile(r"\]\[([1-9]\d{0,3})\]\s*$")  # int a[2][2] = {5, 3, 0, 1}
_POINT = re.compile(r"(?<=\d)(?:\.0*+(?:[eE]\+00)?|[eE]\+00)(?=[\s,;|\"\])}]|$)")
_DECIMALS = re.compile(r"\d(?:\.0*+|[eE]\+00)[\s,;|\"]++\d|\[\d\.0*\]|[\s,;|]\d\.0|\de\+00")
_ROW_NUMBER = re.compile(r"(?i) *+(?:row ?)?(\d{1,4})[.:)]\s(?!.*\d\.)")
_MARKDOWN_RULE = re.compile(r" *\|?(?: *[-:]++ *\|)++(?: *[-:]++)? *")
_BRACES = r"\{(?:[^{}]|\{[^{}]{0,99}\}){0,99}+\}"
_LATEX_TABLE = re.compile(rf"\\begin(?:{_BRACES})++((?:(?!\\begin|\\end).)*+)\\end", re.DOTALL)
_LATEX_STYLE = re.compile(
    r"\\(?:(?:text|math)[a-z]{0,4}\{([^{}]*)\}|hline|(?:top|mid|bottom)rule)|\\(?=[#$%_])"
)
_LATEX_COMMAND = re.compile(rf"\\[a-z]+(?:{_BRACES}|\[\w*!?\w*\])*+|\\\\(?:\[\w+\])?|\\[\[\]]|\$")


class Block(NamedTuple):
    """Lines that hold a board. `heading` is whether the first stood above a Markdown rule."""

    above: list[str]
    lines: list[str]
    below: list[str]
    heading: bool = False


def undecorated(lines: list[str]) -> list[str]:
    """Drop the > of a quotation, row numbers such as "1." or "Row 1:", and the .0 of 1.0."""
    quoted = sum(line.startswith(">") for line in lines)
    if min(2, len(lines)) <= quoted == sum(line.count(">") for line in lines):
        lines = [line.removeprefix("> ").removeprefix(">") for line in lines]
    found = {at: match for at, line in enumerate(lines) if (match := _ROW_NUMBER.match(line))}
    if count_up([match[1] for match in found.values()]):
        lines = [line[found[at].end() :] if at in found else line for at, line in enumerate(lines)]
    return [_POINT.sub("", line) if _DECIMALS.search(line[:99]) else line for line in lines]


def find_array(text: str) -> Block | None:
    """The rows of a list of lists or of strings, each on a line."""
    if not re.search(r"[\[({]", text):
        return None
    text = _COMMENT.sub("", text)
    arrays = [found for found in _ARRAY.finditer(text) if _holds_rows(found)]
    nested = [found for found in arrays if found["outer"] or _STRING.search(found["rows"])]
    if len(nested or arrays) > 1 and (nested or not any(found["named"] for found in arrays)):
        raise ValueError(tr("The text has more than one array. Keep only the board."))
    if not arrays:
        return None
    found = (nested or arrays)[0]
    above, below = text[: found.start()], text[found.end() :]
    bare = re.findall(r"(?m)^(?!.*[^\W\d]{2}).*[\w#.].*\n", above)
    beside = len(bare) > 1 or (not nested and re.search(r"[\d#]", below))
    if beside and found["named"] and not (nested and found["named"] == "="):
        return None  # a note beside a plain board, such as "Route: [(0, 0), (0, 1)]"
    rows = [_items(group) for group in re.findall(_GROUP, found["rows"])]
    if len(rows) == 1 and not found["outer"]:
        rows = _flat_rows(re.findall(_GROUP, found["rows"])[0], _DECLARED_WIDTH.search(above))
    return Block(above.split("\n")[:-1], rows, below.splitlines())


def _holds_rows(found: re.Match[str]) -> bool:
    """Brackets may also hold words, a pair such as start=(0, 1), or one cell each."""
    rows = found["rows"]
    if found["outer"] or _STRING.match(rows[1:].lstrip()):
        return True
    if found.string[found.end() :][:200].partition("\n")[0].strip(" ,;)"):
        return False
    pair = found["named"] and rows.startswith("(")
    return not (pair or re.search(r"[^\W\d]{2}|[\[({].?[\])}]", rows))


def _items(group: str) -> str:
    """A row as one line. numpy puts no commas between its strings."""
    items = re.findall(rf"{_STRING.pattern}|([^\s,]+)", group) if _STRING.search(group) else []
    return ",".join(map("".join, items)) or " ".join(group.split())


def _flat_rows(group: str, declared: re.Match[str] | None) -> list[str]:
    strings = _STRING.findall(group)
    if any(len(string) > 1 for string in strings):
        if re.search(r"[^\s,]", _STRING.sub("", group)):
            raise ValueError(tr("A row in the list has no quotes. Put each row in quotes."))
        return strings
    if declared:
        cells, width = cells_of(_items(group)), int(declared[1])
        return [",".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return [_items(row) for row in re.split("[;\n]", group) if row.strip()]


def find_latex(text: str) -> Block | None:
    tables = list(_LATEX_TABLE.finditer(text))
    if not tables:
        return None
    found = next((table for table in tables if "&" in table[1]), tables[0])
    body = _LATEX_STYLE.sub(r"\1", found[1])
    rows = body.replace("\n", " ").split("\\\\") if "\\\\" in body else body.splitlines()
    if command := re.search(r"\\[a-zA-Z]{1,20}", "\n".join(rows)):
        said = N_(
            "The LaTeX table uses {command}, which cannot be read. "
            "Leave only a plain symbol or number in each cell, and put any title above the table."
        )
        raise ValueError(tr(said, command=command[0]))
    around = text[: found.start()], text[found.end() - len("\\end") :]
    above, below = (_LATEX_COMMAND.sub("", part).splitlines() for part in around)
    return Block(above, [row.replace("&", ",") for row in rows if row.strip()], below)


def find_markdown(lines: list[str]) -> Block | None:
    rule = next((at for at, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line)), 0)
    if not rule or lines[rule].count("|") > lines[rule - 1].count("|"):
        return None
    if "--" not in lines[rule] and sum("-" in line for line in lines) > 1:
        return None  # It may be a row of a maze.
    end = next((at for at in range(rule, len(lines)) if "|" not in lines[at]), len(lines))
    rows = [lines[rule - 1], *lines[rule + 1 : end]]
    rows = [row.strip().removeprefix("|").removesuffix("|").replace("|", ",") for row in rows]
    return Block(lines[: rule - 1], rows, lines[end:], heading=True)
