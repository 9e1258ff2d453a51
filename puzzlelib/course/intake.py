"""Taking a download into the course: whose each file is, and its place under submitted/."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4

from puzzlelib.course import CourseError
from puzzlelib.course.downloads import Returned, collect, lateness, sender
from puzzlelib.course.exports import Export
from puzzlelib.course.notebooks import as_bytes, read, write_whole
from puzzlelib.course.settings import Course
from puzzlelib.course.students import identify, name_of, unknown

Remark = tuple[str, str, str, str]  # student, where, status, what happened


class Intake:
    """All that is in doubt is asked before any file is taken in."""

    def __init__(self, course: Course, gradebook: Any, export: Export | None) -> None:
        self.course, self.gradebook, self.export = course, gradebook, export
        names = [each.name for each in gradebook.assignments]
        self.homework = {name: cells for name in names if (cells := course.homework(name))}
        self.due: list[str] = []  # the assignments in this download
        self.students: dict[tuple[str, str], Any] = {}  # for each person, here or in the export
        self.returned: dict[Any, Returned] = {}  # by student
        self.report: list[Remark] = []

    def say(self, student: Any, where: str, status: str, words: str) -> None:
        self.report.append((name_of(student), where, status, words))

    def take(self, returned: Path, only: Sequence[str]) -> None:
        before = {name_of(each): each for each in self.gradebook.students}
        listed = [person.handle for person, _ in self.export.rows] if self.export else []
        download, strays = collect(returned, self.homework, [*before, *listed])
        self.report += [(it, "", "file", "Not marked: it is no student's.") for it in strays]
        self.due = self._due(download, returned, only)
        self._identify(download, returned)
        for name in (name for name in before if sender(name)[0].platform == "Moodle"):
            self.say(before[name], "", "who", "To join Moodle's rows, see the changelog.")
        for student, theirs in self.returned.items():
            if before and name_of(student) not in before:
                self.say(student, "", "who", "This student is new to the course.")
            elif not theirs.person.key and not name_of(student).startswith(theirs.person.name):
                self.say(student, "", "who", f"This row has the work of {theirs.person.name}.")
            for name in theirs.work.keys() - self.due:
                theirs.unmarked += [f"{path} is for {name}." for path in theirs.work.pop(name)]
            for words in theirs.unmarked:
                self.say(student, "", "file", f"Not marked: {words}")
            for name in theirs.work:
                self._submit(name, student, theirs)

    def _due(self, download: list[Returned], returned: Path, only: Sequence[str]) -> list[str]:
        counts = Counter(name for theirs in download for name in theirs.work)
        if (absent := {*only} - counts.keys()) or not counts:
            seen = "".join(f"\n  {words}" for it in download[:5] for words in it.unmarked[:2])
            raise CourseError(
                f"{returned} must be a platform's download, or have a folder for each student. "
                f"No student there has {' or '.join(absent or self.homework)}.{seen}"
            )
        # One file from another week must not bring that week's marks into the column.
        if self.export and not only and 2 * min(counts.values()) <= max(counts.values()):
            seen = "".join(f"\n  {name}: {count}" for name, count in counts.most_common())
            commonest = counts.most_common(1)[0][0]
            raise CourseError(
                f"These files are for several assignments. Say which the column is for, as in "
                f"--only {commonest}. Students returned:{seen}"
            )
        return sorted({*only} or counts)

    def _identify(self, download: list[Returned], returned: Path) -> None:
        listed = {person.who: person for person, _ in self.export.rows} if self.export else {}
        others = [it.person for it in download if it.person.who not in listed]
        if self.export and len(others) == len(download) and any(it.platform for it in others):
            raise CourseError(f"Nobody in {returned} is in {self.export.path}. Export it again.")
        for from_platform in True, False:  # A folder may be for someone in the export.
            people = [
                it for it in [*listed.values(), *others] if bool(it.platform) == from_platform
            ]
            self.students |= identify(self.gradebook, people)
        self.returned = {self.students[it.person.who]: it for it in download}
        if len(self.returned) < len(download):
            raise CourseError(f"{returned} has a student both in a folder and from the platform.")
        for student, theirs in self.returned.items():
            # Within one assignment, Moodle gives a person one number.
            for name in theirs.work if theirs.person.platform == "Moodle" and not listed else ():
                if (file := self.course.notebook("submitted", name, student.id)).exists():
                    earlier, _ = sender(read(file).metadata.get("puzzlelib", {}).get("address", ""))
                    if earlier.platform == "Moodle" and earlier.who != theirs.person.who:
                        raise unknown(theirs.person, [student])

    def _submit(self, assignment: str, who: Any, theirs: Returned) -> None:
        """nbgrader takes one notebook, so it has the cells of all their files."""
        student, cells = who.id, list[NotebookNode]()
        target = self.course.notebook("submitted", assignment, student)
        before = (
            [it.metadata.get("file", "") for it in read(target).cells] if target.exists() else []
        )
        if [] < lateness(theirs.work[assignment]) < lateness(before):
            said = "Not marked: this download is older than their work that is marked already."
            return self.say(who, assignment, "file", said)
        for path, in_file in theirs.work[assignment].items():
            for cell in in_file:
                new = getattr(v4, f"new_{cell.cell_type}_cell")
                cells.append(new(cell.source, id=f"cell-{len(cells)}", metadata={"file": path}))
        about = {"puzzlelib": {"address": theirs.address}}
        content = as_bytes(v4.new_notebook(cells=cells, metadata=about))
        if not target.exists() or target.read_bytes() != content:
            self.course.unmark(assignment, student)
            write_whole(target, content)
        if assignment in theirs.timestamps:
            write_whole(target.with_name("timestamp.txt"), theirs.timestamps[assignment].encode())
