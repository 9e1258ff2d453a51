"""From the files that came back to marks.

Each stage is made from the one before: submitted/, autograded/, the gradebook, and then the rest.
A notebook reaches autograded/ whole, once its run has finished, so a kill loses only that run.
"""

import os
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any
from warnings import catch_warnings

import psutil
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy.exc import SAWarning
from tqdm import tqdm

from puzzlelib.course import CourseError
from puzzlelib.course.exports import Export
from puzzlelib.course.intake import Intake
from puzzlelib.course.marks_file import MarksFile, has_mark
from puzzlelib.course.notebooks import as_bytes, errors, is_check, read, verdicts, write_whole
from puzzlelib.course.results import Job, Marked, fill, sum_up, write_pages
from puzzlelib.course.settings import Course


def mark(
    root: Path, returned: Path, again: bool, export: Export | None, only: Sequence[str]
) -> None:
    """Mark what is new or changed in `returned`; with `again`, all that has ever been returned."""
    course = Course(root)
    if not (course.root / course.folders.release_directory).is_dir():
        raise CourseError(f"{course.root} has no homework. Set some: puzzlelib homework COURSE 03")
    with course.gradebook() as gradebook, catch_warnings(action="ignore", category=SAWarning):
        MarksFile(course.root, gradebook)  # A fault in it is best found before the long wait.
        intake = Intake(course, gradebook, export)
        intake.take(returned, only)
        print("Marking runs the students' code with your rights. It is not a sandbox.", flush=True)
        marked = _run(intake, again)
        submissions = _record(intake, marked)
        write_pages(intake, submissions, marked)
        if export:
            fill(export, intake, submissions, marked)
        sum_up(intake, marked)


def _run(intake: Intake, again: bool) -> Marked:
    """Run what has no finished run, several at a time; and then, alone, what is undecided."""
    course = intake.course
    jobs = [(name, each.id) for name in intake.homework for each in intake.gradebook.students]
    jobs = [job for job in jobs if course.notebook("submitted", *job).exists()]
    for job in jobs if again else ():
        course.unmark(*job)
    intake.gradebook.db.commit()  # The formgrader may be used meanwhile.
    marked = {job: _finished(intake, job) for job in jobs}
    room = psutil.virtual_memory().available // (course.runner.megabytes * 10**6)
    marked |= _run_all(
        intake, [it for it in jobs if not marked[it]], min(room, os.cpu_count() or 1)
    )
    return marked | _run_all(intake, [it for it in jobs if _is_open(intake, it, marked[it])], 1)


def _run_all(intake: Intake, jobs: list[Job], workers: int) -> Marked:
    course, marked = intake.course, Marked()

    def run(job: Job) -> tuple[Job, NotebookNode | None]:
        try:
            submitted = read(course.notebook("submitted", *job))
            return job, course.runner.marked(submitted, intake.homework[job[0]])
        except CourseError as error:
            intake.report.append((job[1], job[0], "not marked", str(error)))
            return job, None

    with ThreadPool(max(workers, 1)) as pool:
        runs = pool.imap_unordered(run, jobs)
        for job, notebook in tqdm(runs, "Marking", len(jobs), disable=not jobs or None):
            if notebook:  # Only this thread writes, so nothing is kept after a Ctrl-C.
                course.unmark(*job)
                write_whole(course.notebook("autograded", *job), as_bytes(notebook))
                marked[job] = notebook
    return marked


def _finished(intake: Intake, job: Job) -> NotebookNode | None:
    """nbgrader's own command leaves an unfinished notebook there, if it is killed."""
    if not (file := intake.course.notebook("autograded", *job)).exists():
        return None
    said = verdicts(notebook := read(file))
    return notebook if said and all(each.status for each in said.values()) else None


def _is_open(intake: Intake, job: Job, marked: NotebookNode | None) -> bool:
    """Whether a check is undecided, and the instructor has not set its mark."""
    undecided = {name for name, said in verdicts(marked).items() if said.status == "undecided"}
    return bool(undecided) and any(
        grade.name in undecided and grade.manual_score is None
        for grade in intake.gradebook.update_or_create_submission(*job).notebooks[0].grades
    )


def _record(intake: Intake, marked: Marked) -> dict[Job, Any]:
    """Put the finished runs and the instructor's edits in the gradebook, and write marks.csv."""
    course, gradebook = intake.course, intake.gradebook
    submissions = {
        (name, student.id): next((it for it in student.submissions if it.name == name), None)
        or gradebook.add_submission(name, student.id)
        for name in sorted({*intake.due, *(name for name, _ in marked)})
        for student in gradebook.students
    }
    sheet = MarksFile(course.root, gradebook)
    sheet.take_in()
    for job, submission in submissions.items():
        if job in marked:
            stamp = course.folders.get_existing_timestamp(course.notebook("submitted", *job).parent)
            submission.timestamp = stamp or submission.timestamp
            _score(intake, submission, marked[job])
        else:
            intake.say(submission.student, job[0], "missing", "No readable file was returned.")
    gradebook.db.commit()
    for job, submission in submissions.items():
        if submission.total_seconds_late or submission.late_submission_penalty:
            penalties = AssignLatePenalties(config=course.config)
            penalties.preprocess(v4.new_notebook(), course.resources(*job))
    gradebook.db.expire_all()
    sheet.write()
    intake.report += [(name, column, "by hand", words) for name, column, words in sheet.remarks]
    return submissions


def _score(intake: Intake, submission: Any, marked: NotebookNode | None) -> None:
    student, name, said = submission.student, submission.name, verdicts(marked)
    for grade in submission.notebooks[0].grades:
        status, text, *_ = said.get(grade.name, ("", ""))
        where, before = f"{name}, {grade.name}", grade.auto_score
        score = None if status in ("", "undecided") else grade.max_score * (status == "passed")
        grade.auto_score = score
        grade.needs_manual_grade = not has_mark(grade)
        if status not in ("", "passed"):
            intake.say(student, where, status, " ".join(text.splitlines()))
        if score not in (None, before) and grade.manual_score not in (None, score):
            intake.say(student, where, "changed", f"It now earns {score:g}. Your mark is kept.")
        elif score not in (None, before) and before is not None:
            intake.say(student, where, "changed", f"It earned {before:g}, and now {score:g}.")
    if marked:
        best, *others = marked.metadata.get("puzzlelib", {}).get("files", [""])
        for other in sorted(others):
            intake.say(student, name, "file", f"Not counted: {other} is no better than {best}.")
        for place, cell in enumerate(marked.cells):
            for error in () if is_check(cell) else errors(cell):
                intake.say(student, f"{name}, cell {place + 1}", "error", error)
