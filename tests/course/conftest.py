import re
import shutil

import pytest

from puzzlelib import cli
from tests.course.classroom import QUIZ, set_weeks, work, write


def pretend(runner, job, folder):
    """Stand in for running a notebook: `classroom.work` ends each answer with its verdict."""
    events = []
    for check in job["checks"]:
        said = re.search(rf"def {check['name']}\(.*\n.*# (.)", "\n".join(job["cells"]))
        status = {"1": "passed", "0": "failed", "?": "undecided"}[said[1] if said else "0"]
        events.append({"verdict": check["name"], "cells": [], "status": status, "text": status})
    return [each | {"language": "en"} for each in [*events, {"finished": True}]], SystemExit


@pytest.fixture(scope="session")
def weeks(tmp_path_factory):
    pytest.importorskip("nbgrader")
    course = tmp_path_factory.mktemp("weeks") / "course"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("puzzlelib.course.running.Runner._once", pretend)
        set_weeks(course)
    return course


@pytest.fixture(scope="session")
def quiz(tmp_path_factory):
    home = tmp_path_factory.mktemp("quiz")
    assert cli.main(["homework", str(home / "course"), write(home / "quiz.ipynb", QUIZ)]) == 0
    return home / "course"


@pytest.fixture
def real_course(weeks, tmp_path):
    return shutil.copytree(weeks, tmp_path / "CS101 [Fall]" / "课程")


@pytest.fixture
def course(real_course, monkeypatch):
    """A course in which no notebook is really run, for tests of the bookkeeping."""
    monkeypatch.setattr("puzzlelib.course.running.Runner._once", pretend)
    return real_course


@pytest.fixture(scope="session")
def file(weeks):
    kinds = "00", "01", "10", "11", "1?", "0", "1"
    return {digits: work(weeks, digits) for digits in kinds}
