"""An nbgrader course, and the settings that puzzlelib gives it."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearSolutions, Execute, SaveAutoGrades
from nbgrader.utils import remove
from traitlets import Integer
from traitlets.config.loader import Config, PyFileConfigLoader

from puzzlelib.course.feedback_page import FeedbackPage
from puzzlelib.course.notebooks import Cells, is_check, read, role, tags, verdict
from puzzlelib.course.running import Runner

CONFIG = """\
from puzzlelib.course.settings import configure

c = get_config()
configure(c)

c.RunCells.timeout = 60  # seconds for one statement
c.RunCells.megabytes = 2000  # for one student's Python
"""


class KeepStubs(ClearSolutions):
    """nbgrader empties an answer cell that has no solution region. Ours is a stub already."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if "exercise" in tags(cell) and self.begin_solution_delimeter not in cell.source:
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class RunCells(Execute):
    """With this, `nbgrader autograde` judges our homework as `puzzlelib mark` does."""

    megabytes = Integer(2000, help="The memory that a student's code may hold.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any = None) -> Any:
        # nbgrader works in the course's folder.
        if homework := Course(Path.cwd()).homework(resources["nbgrader"]["assignment"]):
            return Runner(self.timeout, self.megabytes).marked(nb, homework), resources
        return super().preprocess(nb, resources)


class SaveMarks(SaveAutoGrades):
    """nbgrader would give 0 for an undecided check."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if not is_check(cell) or verdict(cell).status != "undecided":
            return super().preprocess_cell(cell, resources, index)
        where = self.notebook_id, self.assignment_id, self.student_id
        self.gradebook.find_grade(role(cell), *where).auto_score = None
        self.gradebook.db.commit()
        return cell, resources


def configure(config: Config) -> None:
    config.RunCells.timeout = 60  # A check stops a slow answer by itself, a little before this.
    config.ClearSolutions.code_stub = {"python": "..."}
    # Students add .stepper() to a check. Marking puts the instructor's check back.
    config.LockCells.lock_grade_cells = config.LockCells.lock_readonly_cells = False
    ours = {Execute: RunCells, SaveAutoGrades: SaveMarks, ClearSolutions: KeepStubs}
    usual = Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [ours.get(it, it) for it in usual]
    usual = GenerateAssignment.preprocessors.default()
    config.GenerateAssignment.preprocessors = [ours.get(it, it) for it in usual]
    config.GenerateFeedback.exporter_class = FeedbackPage


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.config = Config()
        configure(self.config)
        if (file := self.root / "nbgrader_config.py").exists():
            self.config.merge(PyFileConfigLoader(str(file)).load_config())
        self.config.CourseDirectory.root = str(self.root)
        self.folders = CourseDirectory(config=self.config)
        limits = RunCells(config=self.config)
        self.runner = Runner(limits.timeout, limits.megabytes)

    def notebook(self, stage: str, assignment: str, student: str = ".") -> Path:
        """Where a notebook is at a stage, such as "source", "release" or "submitted"."""
        folder = getattr(self.folders, f"{stage}_directory")
        return Path(self.folders.format_path(folder, student, assignment), f"{assignment}.ipynb")

    def gradebook(self) -> Gradebook:
        # To make a new one, nbgrader runs alembic, which only an active venv has on PATH.
        if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
            os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
        return Gradebook(self.folders.db_url, self.folders.course_id)

    def homework(self, assignment: str) -> Cells:
        """The students' cells with the hidden checks put back; none if others wrote its tests."""
        files = [self.notebook(stage, assignment) for stage in ("release", "source")]
        if not all(file.exists() for file in files):
            return []
        checks = {role(cell): cell for cell in read(files[1]).cells if is_check(cell)}
        cells = [checks.get(role(cell), cell) for cell in read(files[0]).cells]
        graded = {role(it) for it in cells if it.metadata.get("nbgrader", {}).get("grade")}
        return cells if checks and graded == checks.keys() else []

    def resources(self, assignment: str, student: str = ".") -> dict[str, Any]:
        """What nbgrader's preprocessors need to be told."""
        names = {"assignment": assignment, "notebook": assignment, "student": student}
        return {"nbgrader": names | {"db_url": self.folders.db_url}}

    def unmark(self, assignment: str, student: str) -> None:
        """Have this notebook run again at the next marking. Marks set by hand stay."""
        if (marked := self.notebook("autograded", assignment, student)).exists():
            remove(marked)
