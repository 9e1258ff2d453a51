"""An nbgrader course, and the settings that puzzlelib gives it."""

import logging
import os
import re
import sysconfig
import warnings
import zlib
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearSolutions, Execute
from nbgrader.utils import rmtree
from sqlalchemy.exc import SAWarning
from traitlets.config.loader import Config, PyFileConfigLoader

from puzzlelib.course import CourseError
from puzzlelib.course.feedback_page import FeedbackPage
from puzzlelib.course.kernel import RunCells
from puzzlelib.course.notebooks import tags

CONFIG = """\
from puzzlelib.course.settings import configure

c = get_config()
configure(c)

c.RunCells.timeout = 60  # seconds for one cell
c.RunCells.megabytes = 2000  # for one student's kernel
"""


class KeepStubs(ClearSolutions):
    """nbgrader empties an answer cell that has no solution region. Ours is a stub already."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if "exercise" in tags(cell) and self.begin_solution_delimeter not in cell.source:
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


def configure(config: Config) -> None:
    config.RunCells.timeout = 60  # A check stops a slow answer by itself, a little before this.
    config.ClearSolutions.code_stub = {"python": "..."}
    # Students add .stepper() to a check. Marking puts the instructor's check back.
    config.LockCells.lock_grade_cells = config.LockCells.lock_readonly_cells = False
    usual = Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [RunCells if it is Execute else it for it in usual]
    usual = GenerateAssignment.preprocessors.default()
    config.GenerateAssignment.preprocessors = [
        KeepStubs if it is ClearSolutions else it for it in usual
    ]
    config.GenerateFeedback.exporter_class = FeedbackPage


def safe_name(name: str) -> str:
    """nbgrader puts the names of students and assignments into paths and patterns."""
    if re.fullmatch(r"\w([\w .-]{0,60}\w)?", name):
        return name
    letters = re.sub(r"\W", "_", name)[:50]
    return f"{letters}-{zlib.crc32(ascii(name).encode()):08x}"


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.config = Config()
        configure(self.config)
        if (file := self.root / "nbgrader_config.py").exists():
            self.config.merge(PyFileConfigLoader(str(file)).load_config())
        self.config.CourseDirectory.root = str(self.root)
        self._folders = CourseDirectory(config=self.config)
        self.log = logging.Logger("nbgrader", logging.ERROR)
        self.log.addHandler(
            logging.FileHandler(self.root / "nbgrader.log", "a", "utf-8", delay=True)
        )

    def notebook(self, stage: str, assignment: str, student: str = ".") -> Path:
        """Where a notebook is at a stage, such as "source", "release" or "submitted"."""
        folder = getattr(self._folders, f"{stage}_directory")
        return Path(self._folders.format_path(folder, student, assignment), f"{assignment}.ipynb")

    def gradebook(self) -> Gradebook:
        # To make a new one, nbgrader runs alembic, which only an active venv has on PATH.
        if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
            os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
        return Gradebook(self._folders.db_url, self._folders.course_id)

    def unmark(self, assignment: str, student: str) -> None:
        """Have this notebook run again at the next marking. Marks set by hand stay."""
        if (marked := self.notebook("autograded", assignment, student)).exists():
            rmtree(marked.parent)

    def run(self, step: Any, assignment: str, student: str = "*") -> None:
        """Run one of nbgrader's converters, replacing whatever it made before."""
        folders = CourseDirectory(config=self.config, assignment_id=assignment, student_id=student)
        try:
            with warnings.catch_warnings(action="ignore", category=SAWarning):  # nbgrader's own
                step(folders, config=self.config, force=True, log=self.log).start()
        except NbGraderException as error:
            log = self.root / "nbgrader.log"
            raise CourseError(
                f"nbgrader failed on {assignment}. The end of {log} says why."
            ) from error
