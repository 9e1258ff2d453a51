"""Tables as code, spreadsheets and chats wrap them: brackets, quoted rows, labels and rules."""

import re

from puzzlelib.formats.latex import latex_rows
from puzzlelib.formats.text import QUOTES, SEPARATORS, separated

INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_STRING = rf"[{QUOTES}]([^{QUOTES}\n]{{2,}})[{QUOTES}]"
_STRINGS = re.compile(rf"(?:\s*+{_STRING}\s*+,?)++\s*+")
_ROW_NUMBER = re.compile(r"(?i)\s*+(?:row ?)?(\d{1,4})[.:)]\s(?!.*\d\.)")
_RULE = re.compile(r"\s*\|(?: ?:?-++:? ?\|)++\s*")  # under the head of a Markdown table


def cells_of(line: str) -> list[str]:
    """A row's cells, whether separators or spaces part them. An empty cell is ""."""
    parts = separated(re.sub(f"[{QUOTES}]", "", line).rstrip(SEPARATORS + " "))
    return [cell for part in parts for cell in part.split() or [""]]


def without_markup(lines: list[str]) -> list[str]:
    """Drop the > of a quotation, and the rules and bars of a table in Markdown or LaTeX."""
    if len(lines) == 1 and " / " in lines[0] and not re.search("[a-z]{2}", lines[0]):
        return lines[0].split(" / ")
    if any("\\begin{" in line for line in lines[:9]):
        return latex_rows("\n".join(lines))
    if all(line.startswith(">") for line in lines if line):
        lines = [line[1:].removeprefix(" ") for line in lines]
    rule = next((at for at, line in enumerate(lines[:9]) if "--" in line), 0)
    if rule and _RULE.fullmatch(lines[rule]):
        head = lines[: rule if lines[rule - 1].strip("| ") else rule - 1]
        rows = head + lines[rule + 1 :]
        return [line.strip().removeprefix("|").removesuffix("|") for line in rows]
    return lines


def quoted_rows(listed: str) -> list[str]:
    """The rows of a list such as '5 3', '0 1'; none if its items are single cells, such as '5'."""
    rows = re.findall(_STRING, listed) if _STRINGS.fullmatch(listed) else []
    return [] if all(re.fullmatch(r"\s*(\d\.0+|\S)\s*", row) for row in rows) else rows


def count_up(cells: list[str], firsts: str = "01") -> bool:
    return any(cells == [str(int(first) + at) for at in range(len(cells) or 1)] for first in firsts)


def are_letters(cells: list[str]) -> bool:
    """Whether the cells run A, B, C, as a spreadsheet's columns do."""
    return len(cells) > 1 and "abcdefghijklmnopqrstuvwxyz".startswith("".join(cells[:26]).lower())


def are_names(cells: list[str]) -> bool:
    return len({cell for cell in cells if cell[:1].isalpha()}) == len(cells)


def without_labels(lines: list[str]) -> list[str]:
    """Drop a line of column names, if there is a column of row numbers under its corner."""
    if len(lines) < 2:
        return lines
    top, first = cells_of(lines[0]), cells_of(lines[1])
    if len(top) >= max(len(first), 2):  # The corner is empty, or holds a name such as "row".
        names = top[1:]
        named = top[0][1:].isalpha() and (are_letters(names) or (count_up(names) and names[1:]))
        headed = named or (not top[0] and (are_names(names) or count_up(names)))
    else:
        indented = len(lines[0]) - len(lines[0].lstrip()) > len(lines[1]) - len(lines[1].lstrip())
        headed = are_letters(top) or (indented and count_up([re.sub(r"\D", "", n) for n in top]))
        headed = headed and len(top) + 1 == len(first)
    rows = [cells_of(line) for line in lines[1:]] if headed else []
    width = max(len(top), len(first))
    spaced = not set("".join(lines[1:2])) & set(SEPARATORS)  # Then an empty cell would not show.
    if spaced and any(len(row) < width for row in rows):
        return lines
    if count_up([row[0] if row else "" for row in rows]):
        return [",".join(row[1:] + [""] * (width - len(row))) for row in rows]
    return lines


def without_row_numbers(lines: list[str]) -> list[str]:
    """Drop "1.", "2." and so on, or "Row 1:", from the lines that they count."""
    found = {at: match for at, line in enumerate(lines) if (match := _ROW_NUMBER.match(line))}
    if len(found) < 2 or not count_up([match[1] for match in found.values()]):
        return lines
    return [line[found[at].end() :] if at in found else line for at, line in enumerate(lines)]
