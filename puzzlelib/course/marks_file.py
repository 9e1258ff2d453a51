"""marks.csv: written from nbgrader's gradebook, and read again for marks that were set by hand."""

import csv
import io
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook

from puzzlelib.course import CourseError
from puzzlelib.course.notebooks import write_whole

MARKS = "marks.csv"
_AS_WRITTEN = ".marks-as-written.json"


def as_text(words: str) -> str:
    """Excel would run =1+1, cut 007 to 7, and round a number of twelve digits or more."""
    return f"'{words}" if re.match(r"\s*[=+\-@]|0\d+$|\d{12,}$", words) else words


def write_table(path: Path, rows: Iterable[Sequence[str]]) -> None:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    write_whole(path, table.getvalue().encode("utf-8-sig"))  # The sign tells Excel it is UTF-8.


def name_of(student: Any) -> str:
    return str(student.last_name or student.id)


def write_marks(root: Path, gradebook: Gradebook) -> None:
    cells = [
        cell
        for assignment in gradebook.assignments
        if assignment.submissions
        for notebook in assignment.notebooks
        for cell in notebook.grade_cells
    ]
    uses = Counter(["student", "total", *(cell.name for cell in cells)])
    columns = {
        cell.id: cell.name if uses[cell.name] == 1 else f"{cell.notebook.name}/{cell.name}"
        for cell in cells
    }
    rows, written = [["student", *columns.values(), "total"]], {}
    for student in sorted(gradebook.students, key=name_of):
        grades = {
            columns[grade.cell_id]: grade
            for submission in student.submissions
            for notebook in submission.notebooks
            for grade in notebook.grades
            if grade.cell_id in columns
        }
        name = as_text(name_of(student))
        marks = (f"{grades[each].score:g}" if each in grades else "" for each in columns.values())
        rows.append([name, *marks, f"{sum(each.score for each in grades.values()):g}"])
        written[name] = {column: (each.id, f"{each.score:g}") for column, each in grades.items()}
    write_table(root / MARKS, rows)
    write_whole(root / _AS_WRITTEN, json.dumps(written).encode())


def keep_edits(root: Path, gradebook: Gradebook) -> None:
    """A mark that was changed in marks.csv becomes a manual grade; emptying it undoes that."""
    if not (root / MARKS).exists():
        return
    record = root / _AS_WRITTEN
    written = json.loads(record.read_bytes()) if record.exists() else {}
    for name, column, mark in _read_marks(root / MARKS):
        grade, before = written.get(name, {}).get(column, (None, ""))
        if mark == before or mark and before and _number(mark, name) == float(before):
            continue
        if grade is None:
            raise _refusal(f"has a mark for {name} under {column}, which marking did not put there")
        gradebook.find_grade_by_id(grade).manual_score = _number(mark, name) if mark else None
    gradebook.db.commit()


def _read_marks(path: Path) -> Iterable[tuple[str, str, str]]:
    try:
        text = path.read_bytes().decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text, newline=""), restval=""))
        return [
            (row["student"], column, mark.strip())
            for row in rows
            for column, mark in row.items()
            if column not in ("student", "total")
        ]
    except (UnicodeDecodeError, KeyError, AttributeError, csv.Error) as error:
        raise _refusal("must be saved as CSV UTF-8, with commas and its first row") from error


def _number(mark: str, name: str) -> float:
    try:
        if math.isfinite(float(mark)):
            return float(mark)
    except ValueError:
        pass
    raise _refusal(f"gives {name} the mark {mark!r}, which is not a number")


def _refusal(fault: str) -> CourseError:
    return CourseError(f"{MARKS} {fault}. Mend it, or rename it to get a new one.")
