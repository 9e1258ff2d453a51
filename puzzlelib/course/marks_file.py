"""marks.csv: written from nbgrader's gradebook, and read again for marks that were set by hand.

Each row carries its version, which names a record of what that row held when it was written.
A cell is an edit if it differs from that record, however much has been marked since.
"""

import hashlib
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from nbgrader.api import Grade

from puzzlelib.course import CourseError
from puzzlelib.course.notebooks import write_whole
from puzzlelib.course.students import folded, name_of
from puzzlelib.course.tables import Table, as_text, number, write_table

MARKS = "marks.csv"
_RECORDS = ".marks-as-written.json"
Record = dict[str, tuple[str, str]]  # for each column, the id of its grade, if any, and its text


def has_mark(grade: Any) -> bool:
    return grade.manual_score is not None or grade.auto_score is not None


def total(submission: Any) -> float:
    """As `nbgrader export` has it."""
    return float(max(0, submission.score - submission.late_submission_penalty))


class MarksFile:
    """The file as it was saved. Reading it changes nothing, and stops at any doubtful cell."""

    def __init__(self, root: Path, gradebook: Any) -> None:
        self.root, self.gradebook = root, gradebook
        file = root / _RECORDS
        self.records: dict[str, Record] = json.loads(file.read_bytes()) if file.exists() else {}
        self.edits: list[tuple[str, str, Any, float | None]] = []
        self.remarks: list[tuple[str, str, str]] = []  # student, column, what happened
        self.saved: dict[str, list[str]] = {}  # the students' rows
        self.others: list[list[str]] = []  # such as a row of averages
        self.own: list[int] = []  # the places of the instructor's own columns
        self.table = None
        if (root / MARKS).exists():
            self.table = Table(root / MARKS, lambda row: "student" in row and row[1:], "student")
            self._read(self.table)

    def _read(self, table: Table) -> None:
        names = {as_text(name_of(each)) for each in self.gradebook.students}
        ours = {"student", "total", "version"}
        # A file from before rows had versions has no total for an assignment, and goes by name.
        totals = {folded(f"{each.name} total") for each in self.gradebook.assignments}
        by = "version" if {"version", *totals} & {*table.titles} else "student"
        for row in filter(any, table.rows):
            name, record = table.cell(row, "student"), self.records.get(table.cell(row, by))
            if record is None and name not in names and not table.cell(row, "version"):
                self.others.append(row)
                self.remarks.append((name, MARKS, "This row is no student's. It is kept as it is."))
                continue
            owner = record.get("student", ("", name))[1] if record else None
            if not record or not owner or owner in self.saved or owner != name and name in names:
                raise CourseError(
                    f"In {MARKS}, the row of {name} is there twice, or has lost its own version. "
                    "Undo that. Or rename the file, mark again, and copy your notes and your "
                    "changes since the last marking into the new one. Earlier ones are safe."
                )
            self.saved[owner] = row
            ours |= {*map(folded, record)}
            self._compare(table, row, owner, record)
        self.own = [at for at, title in enumerate(table.titles) if title not in ours]
        for title in sorted(ours - {"version"}):
            if table.titles.count(title) > 1:
                raise CourseError(f"{MARKS} has two columns called {title}. Rename your own.")
            if title not in table.titles:
                said = f"No edit was read from {title}, as that column is gone. It is put back."
                self.remarks.append(("", MARKS, said))

    def _compare(self, table: Table, row: list[str], name: str, record: Record) -> None:
        marks = {column: it for column, it in record.items() if it[0]}
        sums = {"total": f"{sum(number(text) or 0 for _, text in marks.values()):g}"}
        sums |= {column: text for column, (grade, text) in record.items() if not grade}
        moved = defaultdict[str, float](float)
        for column, (grade_id, before) in marks.items():
            typed, grade = table.cell(row, column), self.gradebook.db.get(Grade, grade_id)
            if folded(column) not in table.titles or grade is None:
                continue
            mark = number(typed)
            if typed == before or mark is not None and mark == number(before):
                if grade.manual_score is not None and f"{grade.score:g}" != before:
                    said = f"This sheet is older than your mark of {grade.score:g}, which is kept."
                    self.remarks.append((name, column, said))
                continue
            if typed and (mark is None or not 0 <= mark <= grade.max_score):
                raise CourseError(
                    f"{MARKS} gives {name} {typed!r} for {column}. Type a number from 0 to "
                    f"{grade.max_score:g}, or empty the cell for the automatic mark."
                )
            self.edits.append((name, column, grade, mark))
            for each in "total", f"{grade.assignment.name} total":
                moved[each] += (mark or 0) - (number(before) or 0)
        for column in sums.keys() - {"student"}:
            typed, was = table.cell(row, column), number(sums[column]) or 0
            off = (number(typed) or 0) - was
            if typed and (number(typed) is None or min(abs(off), abs(off - moved[column])) > 1e-3):
                raise CourseError(
                    f"{MARKS} gives {name} {typed!r} for {column}, which is worked out from the "
                    "other marks. Empty that cell, and change an exercise's mark instead."
                )

    def take_in(self) -> None:
        """Make the edits manual grades. The caller commits them."""
        if self.table:  # Excel locks an open file, and that must stop us before any change.
            open(self.root / MARKS, "ab").close()
        for name, column, grade, mark in self.edits:
            grade.manual_score, grade.extra_credit = mark, None
            said = "the automatic mark" if mark is None else f"{mark:g}"
            self.remarks.append((name, column, f"You set this to {said}."))

    def write(self) -> None:
        records, rows = self._as_marked(), []
        titles = [*dict.fromkeys(title for record in records for title in record), "version"]
        notes = {record["student"][1]: self._notes(record["student"][1]) for record in records}
        columns = self._own_columns()
        columns |= {column: title for each in notes.values() for column, (title, _) in each.items()}
        for record in records:
            name = record["student"][1]
            version = (
                "v" + hashlib.sha256(json.dumps([record, notes[name]]).encode()).hexdigest()[:12]
            )
            self.records[version] = record
            self.records[f"notes in {version}"] = self.records[f"notes on {name}"] = notes[name]
            self.saved.pop(name, None)
            own = [notes[name].get(column, ("", ""))[1] for column in columns]
            rows.append([*(text for _, text in record.values()), version, *own])
        if table := self.table:
            # A student who was removed from the gradebook leaves any notes behind.
            left = [row for row in self.saved.values() if any(row[at] for at in self.own)]
            for row in left + self.others:
                cells = [table.cell(row, title) for title in titles[:-1]]
                rows.append([*cells, "", *(row[at] for at in self.own)])
            write_whole(self.root / f".{MARKS}.as-saved", (self.root / MARKS).read_bytes())
        write_whole(self.root / _RECORDS, json.dumps(self.records).encode())
        heading = [*titles, *columns.values()]
        write_table(self.root / MARKS, [*(table.above if table else ()), heading, *rows])

    def _own_columns(self) -> dict[str, str]:
        """Their titles, by a key that tells equal titles apart."""
        titles = [self.table.heading[at] for at in self.own] if self.table else []
        return {f"{titles[:at].count(title)} {title}": title for at, title in enumerate(titles)}

    def _notes(self, name: str) -> Record:
        """The instructor's own cells. As with a mark, only an edit replaces the latest."""
        notes, row = dict(self.records.get(f"notes on {name}", {})), self.saved.get(name)
        if self.table and row:
            columns = zip(self._own_columns().items(), self.own, strict=True)
            saved = {column: (title, row[at]) for (column, title), at in columns if row[at]}
            opened = self.records.get(f"notes in {self.table.cell(row, 'version')}", {})
            for column in saved.keys() | opened.keys():
                if column not in saved:
                    notes.pop(column, None)
                elif list(saved[column]) != list(opened.get(column, ())):
                    notes[column] = saved[column]
        return dict(sorted(notes.items()))

    def _as_marked(self) -> list[Record]:
        assignments = [each for each in self.gradebook.assignments if each.submissions]
        cells = {it: [c for each in it.notebooks for c in each.grade_cells] for it in assignments}
        uses = Counter(folded(cell.name) for each in cells.values() for cell in each)
        uses.update(["student", "total", "version"])
        late = {it for it in assignments if any(x.late_submission_penalty for x in it.submissions)}
        records = []
        for student in sorted(self.gradebook.students, key=name_of):
            record: Record = {"student": ("", as_text(name_of(student)))}
            submissions = {each.assignment: each for each in student.submissions}
            for assignment in assignments:
                theirs, name = submissions.get(assignment), assignment.name
                notebooks = theirs.notebooks if theirs else ()
                grades = {grade.cell_id: grade for each in notebooks for grade in each.grades}
                for cell in cells[assignment]:
                    title = cell.name if uses[folded(cell.name)] == 1 else f"{name}/{cell.name}"
                    grade = grades.get(cell.id)
                    text = f"{grade.score:g}" if grade and has_mark(grade) else ""
                    record[title] = grade.id if grade else "", text
                if assignment in late:
                    penalty = theirs.late_submission_penalty if theirs else 0
                    record[f"{name} penalty"] = "", f"{penalty:g}"
                record[f"{name} total"] = "", f"{total(theirs) if theirs else 0:g}"
            records.append(record | {"total": ("", f"{sum(map(total, student.submissions)):g}")})
        return records
