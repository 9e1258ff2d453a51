"""What marking gives back: the pages, what the platform takes, the report and the summary."""

import io
import zipfile
from collections import Counter
from typing import Any

from nbformat import NotebookNode

from puzzlelib.course.exports import Export
from puzzlelib.course.feedback_page import page
from puzzlelib.course.intake import Intake
from puzzlelib.course.marks_file import MARKS, has_mark, total
from puzzlelib.course.notebooks import read, verdicts, write_whole
from puzzlelib.course.tables import as_text, write_table
from puzzlelib.course.translation import language_of

Job = tuple[str, str]  # an assignment's name and a student's id
Marked = dict[Job, NotebookNode | None]  # all that was returned; None if no run has finished
_ORDINARY = "failed", "not attempted"


def write_pages(intake: Intake, submissions: dict[Job, Any], marked: Marked) -> None:
    packed, course = io.BytesIO(), intake.course
    spoken = {name: language_of(read(course.notebook("release", name))) for name in intake.homework}
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for (name, student), submission in submissions.items():
            html = page(submission, marked.get((name, student)), spoken[name]).encode()
            target = course.notebook("feedback", name, student)
            write_whole(target.with_suffix(".html"), html)
            if name in intake.due and (theirs := intake.returned.get(submission.student)):
                start = f"{theirs.address}_" if theirs.address else f"{student}/"
                archive.writestr(f"{start}{name}.html", html)
    write_whole(course.root / "upload" / "feedback.zip", packed.getvalue())


def fill(export: Export, intake: Intake, submissions: dict[Job, Any], marked: Marked) -> None:
    for student in intake.returned.keys() - {intake.students[it.who] for it, _ in export.rows}:
        intake.say(student, export.path.name, "upload", "They are not in it, so get no mark there.")
    for person, row in export.rows:
        student = intake.students[person.who]
        due = [submissions[name, student.id] for name in intake.due]
        grades = [(has_mark(it), each.name) for each in due for it in each.notebooks[0].grades]
        if any(not has and (name, student.id) in marked for has, name in grades):
            words = "A mark is still empty, so their cell is left as it is."
        elif any(has for has, _ in grades):
            words = export.fill(row, sum(map(total, due)) / sum(each.max_score for each in due))
        else:
            words = "They have no mark, so their cell is left as it is."
        if words:
            intake.say(student, export.path.name, "upload", words)
    export.write(intake.course.root / "upload")


def sum_up(intake: Intake, marked: Marked) -> None:
    report = sorted(intake.report, key=lambda remark: remark[0])
    rows = [("student", "where", "status", "what happened"), *report]
    write_table(intake.course.root / "report.csv", (list(map(as_text, row)) for row in rows))
    earlier = intake.homework.keys() - intake.due
    for name, where, kind, words in report:
        was_said = where.partition(",")[0] in earlier and kind in ("missing", "error", "file")
        if kind not in _ORDINARY and not was_said:
            print(f"{', '.join(filter(None, [name, where]))}: {words}")
    print(f"\nWrote {MARKS}, report.csv, feedback/ and upload/ in {intake.course.root}")
    if export := intake.export:
        due = " + ".join(intake.due)
        print(f"Filled {export.title} with {due}, scaled so that full marks are {export.most:g}.")
    for name in intake.due:
        runs = [verdicts(it) for job, it in marked.items() if job[0] == name and it]
        print(f"\n{name}")
        for exercise in runs[0] if runs else ():
            said = [run[exercise] for run in runs if exercise in run]
            print(
                f"  {exercise}: {sum(it.status == 'passed' for it in said)} of {len(said)} passed"
            )
            findings = Counter(it.finding for it in said if it.status == "failed" and it.finding)
            for finding, count in findings.most_common(3):
                print(f"    {count} × {finding}")
