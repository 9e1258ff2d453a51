"""CSV files, as spreadsheets and learning platforms save them."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from puzzlelib.course import CourseError
from puzzlelib.course.notebooks import write_whole
from puzzlelib.course.students import folded

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]


class Table:
    """The first row that `is_heading` accepts, the rows above and below it, and their format."""

    def __init__(self, path: Path, is_heading: Callable[[list[str]], object], needs: str) -> None:
        decoded = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS).best()
        if decoded is None:
            raise CourseError(f"{path.name} cannot be read as text. Save it as CSV UTF-8.")
        text, signed = str(decoded), decoded.bom and decoded.encoding == "utf_8"
        self.encoding = "utf-8-sig" if signed else decoded.encoding
        self.quoting = csv.QUOTE_ALL if text.startswith('"') else csv.QUOTE_MINIMAL
        for self.delimiter in ",;\t":
            try:
                rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.delimiter))
            except csv.Error:
                continue
            for at, row in enumerate(rows):
                if is_heading([*map(folded, row)]):
                    width = max(map(len, rows[at:]))
                    self.heading, *self.rows = (it + [""] * (width - len(it)) for it in rows[at:])
                    self.above, self.titles = rows[:at], [*map(folded, self.heading)]
                    return
        raise CourseError(f"{path.name} has no row of headings with {needs}.")

    def cell(self, row: list[str], title: str) -> str:
        title = folded(title)
        return row[self.titles.index(title)].strip() if title in self.titles else ""


def number(text: str) -> float | None:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):  # It may be in thousands.
        return None
    try:
        value = float(folded(text).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_text(words: str) -> str:
    """Excel would run =1+1, cut 007 to 7, and round a number of twelve digits or more."""
    return f"'{words}" if re.match(r"\s*[=+\-@]|0\d+$|\d{12,}$", words) else words


def write_table(path: Path, rows: Iterable[Sequence[str]], like: Table | None = None) -> None:
    text = io.StringIO()
    dialect: dict[str, Any] = {"delimiter": like.delimiter, "quoting": like.quoting} if like else {}
    csv.writer(text, **dialect).writerows(rows)
    # The signature tells Excel that it is UTF-8.
    write_whole(path, text.getvalue().encode(like.encoding if like else "utf-8-sig"))
