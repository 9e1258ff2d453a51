"""From the files that students returned to marks, a report and feedback pages."""

from collections.abc import Iterator
from pathlib import Path

from nbformat.v4 import new_notebook
from nbgrader.converters import Autograde, GenerateFeedback
from tqdm import tqdm

from puzzlelib.course import CourseError
from puzzlelib.course.cells import role
from puzzlelib.course.kernel import errors, status
from puzzlelib.course.marks_file import (
    MARKS,
    as_text,
    keep_edits,
    name_of,
    write_marks,
    write_table,
)
from puzzlelib.course.notebooks import as_bytes, read, write_whole
from puzzlelib.course.restoring import with_checks
from puzzlelib.course.returns import Cells, Returned, sort_out, student_name, top_level
from puzzlelib.course.settings import Course, safe_name
from puzzlelib.course.work import work_by_check

Remark = tuple[str, str, str, str]  # student, where, status, what happened
_ORDINARY = "failed", "not attempted"


def mark(root: Path, returned: Path, again: bool = False) -> None:
    """Mark what is new or changed in `returned`; with `again`, all that has ever been returned."""
    course = Course(root)
    released = _released(course)
    with course.gradebook() as gradebook:
        keep_edits(course.root, gradebook)  # A fault in them is best found before the long wait.
    jobs, report = _collect(course, returned, released)
    print("Marking runs the students' code with your rights. It is not a sandbox.", flush=True)
    for name, assignment in tqdm(jobs, desc="Marking", unit="notebook"):
        try:
            if again or not course.notebook("autograded", assignment, safe_name(name)).exists():
                course.run(Autograde, assignment, safe_name(name))
            report += _remarks(course, assignment, name, released[assignment])
        except CourseError as error:
            report.append((name, assignment, "not marked", str(error)))
    with course.gradebook() as gradebook:
        keep_edits(course.root, gradebook)
        write_marks(course.root, gradebook)
    for name, assignment in tqdm(jobs, desc="Feedback", unit="page"):
        if course.notebook("autograded", assignment, safe_name(name)).exists():
            course.run(GenerateFeedback, assignment, safe_name(name))
    report.sort(key=lambda remark: remark[0])
    rows = [("student", "where", "status", "what happened"), *report]
    write_table(course.root / "report.csv", (list(map(as_text, row)) for row in rows))
    for name, where, kind, words in report:
        if kind not in _ORDINARY:
            print(f"{name}, {where}: {words}")
    print(f"Wrote {MARKS}, report.csv and the pages under feedback/, in {course.root}")


def _released(course: Course) -> dict[str, Cells]:
    pattern = course.notebook("release", "*").parent.relative_to(course.root)
    files = (
        course.notebook("release", each.name) for each in sorted(course.root.glob(str(pattern)))
    )
    if released := {file.stem: read(file).cells for file in files if file.exists()}:
        return released
    raise CourseError(f"{course.root} has no homework. Set some: puzzlelib homework COURSE 03")


def _collect(
    course: Course, returned: Path, released: dict[str, Cells]
) -> tuple[list[tuple[str, str]], list[Remark]]:
    """Put the work under submitted/. Returns each (student, assignment) that is there."""
    students, report = {}, list[Remark]()
    for entry in top_level(returned, released):
        name = student_name(entry)
        if entry.is_dir():
            students[name] = sort_out(entry, released)
            report += [(name, "files", "file", each) for each in students[name].remarks]
        else:
            report.append(
                (name, "files", "file", "It is in no student's folder, and was not marked.")
            )
    due = {assignment for each in students.values() for assignment in each.work}
    if not due:
        raise CourseError(
            f"{returned} needs a folder for each student, with their homework in it. "
            f"None has {' or '.join(released)}."
        )
    with course.gradebook() as gradebook:
        for name in students:
            gradebook.update_or_create_student(safe_name(name), last_name=name)
        everyone = sorted(map(name_of, gradebook.students))
        due |= {each.name for each in gradebook.assignments if each.submissions} & released.keys()
    jobs = [(name, assignment) for name in everyone for assignment in sorted(due)]
    for name, assignment in jobs:
        _submit(course, assignment, name, students.get(name, Returned()), released[assignment])
    return jobs, report


def _submit(course: Course, assignment: str, name: str, theirs: Returned, released: Cells) -> None:
    target = course.notebook("submitted", assignment, safe_name(name))
    if assignment in theirs.work:
        cells, remarks = with_checks(theirs.work[assignment], released), []
    elif target.exists():
        return
    else:
        # The bare stubs are marked in its place, so that there is a mark to change, and a page.
        cells, remarks = list(filter(role, released)), ["No readable file was returned for this."]
    about = {"student": name, "remarks": remarks}
    content = as_bytes(new_notebook(cells=cells, metadata={"puzzlelib": about}))
    if not target.exists() or target.read_bytes() != content:
        course.unmark(assignment, safe_name(name))
        write_whole(target, content)


def _remarks(course: Course, assignment: str, name: str, released: Cells) -> Iterator[Remark]:
    notebook = read(course.notebook("autograded", assignment, safe_name(name)))
    if absent := notebook.metadata.get("puzzlelib", {}).get("remarks"):
        yield name, assignment, "missing", absent[0]
        return
    handed_out = {cell.source for cell in released}
    untouched = {
        role(check)
        for check, work in work_by_check(notebook.cells)
        if work and all(cell.source in handed_out for cell in work)
    }
    for place, cell in enumerate(notebook.cells):
        where = f"{assignment}, {role(cell) or f'cell {place + 1}'}"
        verdicts = [each for each in cell.get("outputs", ()) if status(each)]
        kind = status(verdicts[0]) if verdicts else None
        if kind == "failed" and role(cell) in untouched:  # A stub may hold the start of an answer.
            yield name, where, "not attempted", "The exercise is as it was handed out."
        elif kind and kind != "passed":
            yield name, where, kind, " ".join(verdicts[0].data["text/plain"].splitlines())
        else:
            yield from ((name, where, "error", each) for each in errors(cell))
