"""A mark comes from a finished run or from the instructor, and from nothing else."""

import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytest.importorskip("nbgrader")

from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import CsvExportPlugin
from sqlalchemy.orm import Session

from puzzlelib import cli
from puzzlelib.course.settings import Course
from puzzlelib.course.tables import as_text
from tests.course.classroom import (
    answered,
    download,
    edit,
    edited,
    hand_in,
    mark,
    marks,
    page,
    released,
    save,
    table,
    write,
)

pytestmark = pytest.mark.slow
COLUMNS = "start_state", "is_swapped"


def exported(course):
    """Each student's score for week 1, by `nbgrader export`."""
    with Course(course).gradebook() as gradebook:
        CsvExportPlugin(to=str(course / "export.csv"), assignment=["week1"]).export(gradebook)
    return {row[3]: float(row[9]) for row in table(course / "export.csv")[1:]}


class Model:
    """What the marks should be."""

    def __init__(self):
        self.earned, self.by_hand = {}, {}

    def mark(self, returned, edits):
        for student, files in returned.items():
            best = max(files, key=lambda digits: digits.count("1"))
            self.earned |= {(student, it): best[at] for at, it in enumerate(COLUMNS)}
        self.by_hand |= edits
        return {cell: self.by_hand.get(cell) or earned for cell, earned in self.earned.items()}


class Killed(BaseException):
    pass


def mark_until_killed(course, returned, writes, monkeypatch):
    """Die in place of the nth thing that lasts: a file put in place, or a commit."""
    left = iter(range(writes))

    def mortal(lasting):
        def guarded(*arguments):
            if next(left, None) is None:
                raise Killed
            return lasting(*arguments)

        return guarded

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", mortal(Path.replace))
        patch.setattr(Session, "commit", mortal(Session.commit))
        try:
            assert mark(course, returned) == 0
        except Killed:
            return True
    return False


@pytest.mark.parametrize("seed", range(9))
def test_random_histories_agree_with_the_model(seed, course, file, tmp_path, monkeypatch):
    chance, model, sheet = random.Random(seed), Model(), course / "marks.csv"
    opened = []  # every version of the sheet: any of them may have been left open
    for turn in range(10 if seed else 5):
        # Return, or return again.
        students = chance.sample(["ann", "bob", "张伟"], chance.randint(1, 2))
        returned = {
            name: chance.sample(
                ["00", "01", "11"] if chance.random() < 0.5 else ["00", "10"], chance.randint(1, 2)
            )
            for name in students
        }
        files = {
            f"{name}/hw{'x' * chance.randrange(3)}{at}.ipynb": file[digits]
            for name in students
            for at, digits in enumerate(returned[name])
        }
        back = download(tmp_path / f"turn{turn}", files)
        # Edit or undo, in the newest sheet or in a stale one.
        edits = {}
        if opened and chance.random() < 0.8:
            rows = [*map(list, opened[-1] if chance.random() < 0.5 else chance.choice(opened))]
            for row in chance.sample(rows[1:], chance.randint(0, len(rows) - 1)):
                column, text = chance.choice(COLUMNS), chance.choice(["0", "0.5", "1", "", ""])
                if row[rows[0].index(column)] != text:
                    edits[row[0], column] = row[rows[0].index(column)] = text
            save(sheet, rows)
        # Be killed, perhaps more than once; and mark again.
        while chance.random() < 0.5:
            mark_until_killed(course, back, chance.randrange(18), monkeypatch)
        assert mark(course, back) == 0
        opened.append(rows := table(sheet))
        due = model.mark(returned, edits)
        assert {(row[0], it): row[rows[0].index(it)] for row in rows[1:] for it in COLUMNS} == due
        totals = {row[0]: sum(float(due[row[0], it]) for it in COLUMNS) for row in rows[1:]}
        assert {row[0]: float(row[rows[0].index("total")]) for row in rows[1:]} == totals
    assert exported(course) == totals
    for name, total in totals.items():
        by_hand = sum(bool(model.by_hand.get((name, it))) for it in COLUMNS)
        assert f"<b>{total:g} of 2</b>" in page(course, name, "week1")
        assert page(course, name, "week1").count("instructor set") == by_hand


@pytest.fixture
def back(course, file, tmp_path):
    """Returned work, marked once."""
    files = {"Zoë/a.ipynb": file["10"], "张伟/a.ipynb": file["00"], "007/a.ipynb": file["11"]}
    assert mark(course, download(tmp_path / "back", files)) == 0
    return tmp_path / "back"


def test_a_sheet_that_was_left_open_does_not_wipe_late_work(course, back, file, capsys):
    left_open = table(course / "marks.csv")
    assert mark(course, download(back, {"张伟/a.ipynb": file["11"]})) == 0
    save(course / "marks.csv", edited(left_open, "Zoë", "is_swapped", "0.5"))
    capsys.readouterr()
    assert mark(course, back) == 0
    assert marks(course) == {"'007": "1 1 2", "Zoë": "1 0.5 1.5", "张伟": "1 1 2"}
    listed = [line for line in capsys.readouterr().out.splitlines() if "You set" in line]
    assert listed == ["Zoë, is_swapped: You set this to 0.5."]
    save(course / "marks.csv", edited(left_open, "Zoë", "is_swapped", "0"))
    assert mark(course, back) == 0
    assert "older than your mark of 0.5, which is kept" in capsys.readouterr().out


def test_a_run_that_fails_takes_nothing_in(course, back):
    edit(course, "张伟", "start_state", "1")
    assert mark(course, back.with_name("mistyped")) == 1
    edit(course, "张伟", "start_state", "0")
    assert mark(course, back) == 0
    assert marks(course)["张伟"] == "0 0 0" and "instructor set" not in page(
        course, "张伟", "week1"
    )


def test_a_doubtful_cell_stops_the_run_and_is_left_as_typed(course, back, capsys):
    sheet, clean = course / "marks.csv", table(course / "marks.csv")
    typed = [("total", "2"), ("week1 total", "x"), ("version", ""), ("version", clean[1][-1])]
    typed += [("start_state", each) for each in ("10", "-1", "half", "nan")]
    spoilt = [edited([*map(list, clean)], "Zoë", *each) for each in typed]
    for rows in *spoilt, [row[:-1] for row in clean], [*clean, clean[2]]:
        saved = save(sheet, rows).read_bytes()
        assert (mark(course, back), sheet.read_bytes()) == (1, saved)
        assert "marks.csv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("encoding", "delimiter", "note"),
    [
        ("cp1252", ";", "très bien"),
        ("gbk", ",", "迟交"),
        ("utf-16", "\t", "=1+1"),
    ],
)
def test_a_sheet_as_spreadsheets_save_it(encoding, delimiter, note, course, back):
    heading, *rows = edited(table(course / "marks.csv"), "Zoë", "is_swapped", "0,5")
    rows[1][heading.index("total")] = "1,5"  # as a formula would follow
    rows = [[note * (row[0] == "Zoë"), *row] for row in reversed(rows)]
    rows = [["My class"], ["notes", *map(str.title, heading)], *rows, [], ["", "Average", "0,67"]]
    lossy = [[it.encode(encoding, "replace").decode(encoding) for it in row] for row in rows]
    save(course / "marks.csv", lossy, encoding, delimiter=delimiter)
    for _ in range(2):
        assert mark(course, back) == 0
        title, heading, *rows = table(course / "marks.csv")
        assert title == ["My class"] and heading[-1] == "notes"
        assert [[*row[:3], row[-1]] for row in rows] == [
            ["'007", "1", "1", ""],
            ["Zoë", "1", "0.5", note],
            ["张伟", "0", "0", ""],
            ["Average", "0,67", "", ""],
        ]


def test_the_formgraders_marks_stay_and_a_lost_sheet_loses_nothing(course, back, file, capsys):
    with Course(course).gradebook() as gradebook:
        gradebook.find_grade("is_swapped", "week1", "week1", "张伟").manual_score = 0.25
        gradebook.db.commit()
    edit(course, "张伟", "start_state", "0.5")
    assert mark(course, download(back, {"张伟/a.ipynb": file["11"]}), "--again") == 0
    assert "It now earns 1. Your mark is kept." in capsys.readouterr().out
    (course / "marks.csv").unlink()
    assert mark(course, back) == 0
    assert marks(course)["张伟"] == "0.5 0.25 0.75"


def test_a_roster_is_left_as_it_is_and_a_penalty_is_the_same_everywhere(course, file, tmp_path):
    roster = [("s1", "Ann", "Lee"), ("s2", "Bob", "Lee")]
    with open(course / "nbgrader_config.py", "a") as settings:
        settings.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with Course(course).gradebook() as gradebook:
        for id, first, last in roster:
            gradebook.add_student(id, first_name=first, last_name=last)
        gradebook.update_or_create_assignment("week1", duedate="2026-01-01 12:00:00 UTC")
    assert mark(course, download(tmp_path / "which", {"Lee/a.ipynb": file["11"]})) == 1
    files = {"s1/a.ipynb": file["10"], "s1/timestamp.txt": "2026-01-02 00:00:00 UTC"}
    assert mark(course, download(tmp_path / "back", files | {"Bob Lee/a.ipynb": file["11"]})) == 0
    assert [row[:-1] for row in table(course / "marks.csv")] == [
        ["student", *COLUMNS, "week1 penalty", "week1 total", "total"],
        ["s1", "1", "0", "1", "0", "0"],
        ["s2", "1", "1", "0", "2", "2"],
    ]
    assert exported(course) == {"s1": 0, "s2": 2} and "<b>0 of 2" in page(course, "s1", "week1")
    with Course(course).gradebook() as gradebook:
        assert [(it.id, it.first_name, it.last_name) for it in gradebook.students] == roster


def test_an_undecided_check_is_left_empty_and_listed(course, file, tmp_path, capsys):
    back = download(tmp_path / "back", {"ann/a.ipynb": file["1?"], "ann/b.ipynb": file["10"]})
    assert mark(course, back) == 0
    assert marks(course) == {"ann": "1 - 1"}
    assert "ann, week1, is_swapped: undecided" in capsys.readouterr().out
    plain = Course(course.rename(tmp_path / "plain"))  # nbgrader takes a path for a pattern.
    folders = CourseDirectory(config=plain.config, assignment_id="week1")
    Autograde(folders, config=plain.config, force=True).start()
    with plain.gradebook() as gradebook:
        grades = gradebook.find_submission("week1", "ann").notebooks[0].grades
        assert {it.name: it.auto_score for it in grades} == {"start_state": 1, "is_swapped": None}


def test_only_what_excel_would_change_gets_an_apostrophe():
    for name in "=A1", "+1", "-1", "@x", "\t=A1", "007", "202612345678":
        assert as_text(name) == "'" + name
    for name in "张伟", "17", "0", "Anne-Marie":
        assert as_text(name) == name


def test_a_course_from_9be2db0_keeps_every_mark(tmp_path, capsys):
    """It has marks set by hand in both ways, an edit not yet taken in, and a killed run."""
    zipfile.ZipFile(Path(__file__).with_name("course_9be2db0.zip")).extractall(tmp_path)
    course, split = tmp_path / "course", "Student M_11_assignsubmission_file"
    left_open = table(course / "marks.csv")
    kept = {"'007": "0 0.25 0.25", "Ann Lee": "1 1 2", "absent": "1 0 1", "张伟": "1 0.5 1.5"}
    kept |= {"killed": "1 1 2", split: "1 0 1"}
    one = download(
        tmp_path / "one", {"007/a.ipynb": (tmp_path / "returned/007/quiz.ipynb").read_bytes()}
    )
    for returned, *flags in [one], [tmp_path / "returned", "--again"]:
        assert mark(course, returned, *flags) == 0
        assert marks(course) == kept
        assert "Start from the base case." in page(course, "007", "quiz")
        assert "No file of yours" in page(course, "absent", "quiz")
    save(course / "marks.csv", edited(left_open, "Ann Lee", "depth", "0.75"))

    # The changelog's steps for Moodle's rows.
    assert mark(course, tmp_path / "moodle") == 0
    assert "changelog" in capsys.readouterr().out
    remove = [sys.executable, "-m", "nbgrader", "db", "student", "remove", "--force", split]
    subprocess.run(remove, cwd=course, check=True)

    # A file that was handed out then, and comes back only now.
    right = "def start_state(left, right):\n    return 'R' * left + '_' + 'L' * right"
    hand_in(tmp_path / "week2" / "张伟", answered(released(course, "week2"), right), "a.ipynb")
    assert mark(course, tmp_path / "week2") == 0
    assert marks(course) == {
        "'007": "0 0.25 - 0.25",
        "Ann Lee": "1 0.75 - 1.75",
        "Student M": "1 0 - 1",
        "absent": "1 0 - 1",
        "killed": "1 1 - 2",
        "张伟": "1 0.5 1 2.5",
    }

    # Setting it again, with other cases, marks it again.
    cells = [
        ("", "from puzzlelib import check, exercise"),
        ("", "it = exercise('start_state', lambda *_: 'other', [(1, 1)])"),
        ("exercise", "def start_state(left, right):\n    ..."),
        ("", "check(it, start_state)"),
    ]
    assert cli.main(["homework", str(course), write(tmp_path / "week2.ipynb", cells)]) == 0
    assert mark(course, tmp_path / "week2") == 0
    assert marks(course)["张伟"] == "1 0.5 0 1.5"


def test_a_sheet_that_was_left_open_does_not_wipe_later_notes(course, back):
    def notes():
        heading, *rows = table(course / "marks.csv")
        return {row[0]: row[heading.index("notes")] for row in rows}

    left_open = table(course / "marks.csv")
    noted = [[*left_open[0], "notes"], *([*row, ""] for row in left_open[1:])]
    for sheet in (
        edited(noted, "Zoë", "notes", "emailed"),
        left_open,
        edited(noted, "张伟", "notes", "ill"),
    ):
        save(course / "marks.csv", sheet)
        assert mark(course, back) == 0
    assert notes() == {"'007": "", "Zoë": "emailed", "张伟": "ill"}
    save(course / "marks.csv", edited(table(course / "marks.csv"), "Zoë", "notes", ""))
    assert mark(course, back) == 0
    assert notes() == {"'007": "", "Zoë": "", "张伟": "ill"}
