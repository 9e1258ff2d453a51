"""Downloads as they come, and what goes back. The mock classes are made up."""

import csv
import io
import re
import zipfile

import pytest

pytest.importorskip("nbgrader")

from puzzlelib.course import CourseError
from puzzlelib.course.downloads import collect
from puzzlelib.course.settings import Course
from tests.course.classroom import download, edit, mark, marks, save, table

pytestmark = pytest.mark.slow
# Two namesakes, a student who is away in week 1, and one who never hands anything in.
CLASS = {1: ("Ann", "Lee"), 2: ("Ann", "Lee"), 3: ("伟", "张"), 4: ("Student", "D")}
RETURNED = {1: {1: "11", 2: "10"}, 2: {1: "0", 2: "1", 3: "1"}}


class Canvas:
    rows, column, dialect = ["leeann_101", "leeann_102", "张伟_103", "dstudent_104"], 6, {}

    def files(self, week, who, content):
        first, last = CLASS[who]
        start = f"{last}{first}".lower() + "_LATE" * (who == 2) + f"_{100 + who}"
        return {f"{start}_{week}00{who}_hw_1_2_final-1.ipynb": content}

    def export(self, week):
        about = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (7)"]
        return [
            [*about, f"Week {week} ({week}0)", "Assignments Current Score"],
            ["", "", "", "", "", "Manual Posting", "", ""],
            ["    Points Possible", "", "", "", "", "5.00", "10.00", "(read only)"],
            *(
                [f"{last}, {first}", f"{100 + who}", f"00{who}", f"u{who}", "A", "4.50", "", "90"]
                for who, (first, last) in CLASS.items()
            ),
        ]

    def recipient(self, week, name):
        user, file = [part for part in name.split("_") if part.isdecimal()][:2]
        assert file == f"{week}00{user[-1]}"
        return int(user) - 100


class Moodle:
    rows = ["Ann Lee (u1@example.org)", "Ann Lee (u2@example.org)", "伟 张", "Student D"]
    column, dialect = 4, {}

    def files(self, week, who, content):
        start = f"{' '.join(CLASS[who])}_{week}{9 - who}_assignsubmission"
        form = ["_file/", "_file_/", "_file_"][who - 1]  # since 4.1, before it, and flat
        return {f"{start}{form}hw.ipynb": content, f"{start}_onlinetext/onlinetext.html": "Hello"}

    def export(self, week):
        about = ["Identifier", "Full name", "Email address", "Status"]
        return [
            [*about, "Grade", "Maximum Grade", "Grade can be changed", "Last modified (grade)"],
            *(
                [f"Participant {week}{9 - who}", " ".join(name), f"u{who}@example.org", "Submitted"]
                + ["", "10.00", "Yes", "-"]
                for who, name in CLASS.items()
            ),
        ]

    def recipient(self, week, name):
        _, number, *plugin, _ = name.split("_", 4)
        assert plugin == ["assignsubmission", "file"] and number[0] == str(week)
        return 9 - int(number[1])


class Blackboard:
    rows, column = ["u_1", "u_2", "u_3", "u_4"], 5
    dialect = {"encoding": "utf-16", "delimiter": "\t"}

    def files(self, week, who, content):
        start = f"Week_{week}_u_{who}_attempt_2026-01-0{week}-10-00-0{who}"
        return {
            f"{start}_hw.ipynb": content,
            f"{start}.txt": f"Name: {' '.join(CLASS[who])} (u_{who})\r\n",
        }

    def export(self, week):
        titles = ["Total [Total Pts: up to 15 Score] |1", "Essay [Total Pts: 5 Score] |7"]
        return [
            [
                "Last Name",
                "First Name",
                "Username",
                *titles,
                f"Week {week} [Total Pts: 10 Score] |9",
            ],
            *([last, first, f"u_{who}", "4.5", "4.50", ""] for who, (first, last) in CLASS.items()),
        ]

    def recipient(self, week, name):
        return int(re.search(r"_u_(\d)_attempt", name)[1])


def weekly(platform, week, file, folder, suffix=".zip"):
    """The download and the flags for one week."""
    files = {}
    for who, digits in RETURNED[week].items():
        files |= platform.files(week, who, file[digits])
    export = save(folder / f"grades{week}.csv", platform.export(week), **platform.dialect)
    column = [] if isinstance(platform, Moodle) else ["--column", f"week {week}"]
    return download(folder / f"week{week}{suffix}", files), "--gradebook", export, *column


@pytest.mark.parametrize(
    "platform", [Canvas(), Moodle(), Blackboard()], ids=lambda it: type(it).__name__
)
def test_two_weeks_from_download_to_upload(platform, real_course, file, tmp_path):
    course = real_course
    for week, suffix, points in (1, ".zip", ["10", "5", "", ""]), (2, "", ["0", "10", "10", ""]):
        assert mark(course, *weekly(platform, week, file, tmp_path, suffix)) == 0
        due = platform.export(week)
        for row, each in zip(due[-4:], points, strict=True):
            row[platform.column] = each
        assert table(course / "upload" / f"grades{week}.csv", **platform.dialect) == due
        with zipfile.ZipFile(course / "upload" / "feedback.zip") as pages:
            got = {
                platform.recipient(week, name): re.search(r"<b>(\d) of", pages.read(name).decode())[
                    1
                ]
                for name in pages.namelist()
            }
        assert got == {who: str(digits.count("1")) for who, digits in RETURNED[week].items()}
    assert marks(course) == dict(
        zip(platform.rows, ["1 1 0 2", "1 0 1 2", "- - 1 1", "- - - 0"], strict=True)
    )


def moodle(name, number, content):
    return {f"{name}_{number}_assignsubmission_file/hw.ipynb": content}


def test_moodles_students_are_known_by_name_unless_two_share_it(course, file, tmp_path, capsys):
    assert mark(course, download(tmp_path / "1.zip", moodle("Ann Lee", 18, file["11"]))) == 0
    assert mark(course, download(tmp_path / "2.zip", moodle("ann  lee", 28, file["1"]))) == 0
    assert marks(course) == {"Ann Lee": "1 1 1 3"}
    late_namesake = moodle("Ann Lee", 27, file["0"])
    for files in late_namesake, late_namesake | moodle("Ann Lee", 28, file["1"]):
        assert mark(course, download(tmp_path / "3.zip", files)) == 1
        assert "Add --gradebook" in capsys.readouterr().err
    week2 = weekly(Moodle(), 2, file, tmp_path)
    assert mark(course, *week2) == 1
    assert "nbgrader db student import" in capsys.readouterr().err
    with Course(course).gradebook() as gradebook:  # as that command does
        gradebook.update_or_create_student("Ann Lee", lms_user_id="u1@example.org")
    assert mark(course, *week2) == 0
    assert [marks(course)[it] for it in ("Ann Lee", Moodle.rows[1])] == ["1 1 0 2", "- - 1 1"]
    assert mark(course, download(tmp_path / "4.zip", moodle("Ann Lee", 17, file["00"]))) == 1


def test_a_course_that_began_with_folders_goes_on_with_canvas(course, file, tmp_path, capsys):
    first = {"张伟/a.ipynb": file["11"], "u1/a.ipynb": file["10"]}
    assert mark(course, download(tmp_path / "first", first)) == 0
    returned, *flags = weekly(Canvas(), 2, file, tmp_path)
    assert mark(course, returned) == 1
    assert "Add --gradebook" in capsys.readouterr().err
    assert mark(course, returned, *flags) == 0
    assert mark(course, download(tmp_path / "late", {"Student D/a.ipynb": file["1"]}), *flags) == 0
    assert marks(course) == {
        "u1": "1 0 0 1",
        "张伟": "1 1 1 3",
        "leeann_102": "- - 1 1",
        "dstudent_104": "- - 1 1",
    }
    assert [row[6] for row in table(course / "upload" / "grades2.csv")[3:]] == ["0", *["10"] * 3]


def test_what_cannot_be_known_about_the_upload_is_asked(course, file, tmp_path, capsys):
    returned, *flags = weekly(Canvas(), 2, file, tmp_path, "")
    download(returned, Canvas().files(1, 4, file["11"]))  # last week's file, by mistake
    other_week = [weekly(Moodle(), 1, file, tmp_path)[0], "--gradebook", tmp_path / "other.csv"]
    save(tmp_path / "other.csv", Moodle().export(2))
    for words, asked in [
        ([returned, *flags[:2]], "Essay (7)\n  Week 2 (20)\n"),
        ([returned, *flags[:3], "Week 9"], "--column"),
        ([returned, *flags], "--only"),
        (other_week, "Nobody"),
    ]:
        assert mark(course, *words) == 1
        assert asked in capsys.readouterr().err
    assert not (course / "submitted").exists()
    assert mark(course, returned, *flags, "--only", "week2") == 0
    assert re.search(r"Not marked: dstudent_104\S* is for week1", capsys.readouterr().out)
    assert marks(course)["dstudent_104"] == "- 0"


def test_only_a_whole_mark_goes_up_and_an_excuse_stands(course, file, tmp_path, capsys):
    canvas, rows = Canvas(), Canvas().export(1)
    files = canvas.files(1, 1, file["1?"]) | canvas.files(1, 2, file["11"])
    for row, before in zip(rows[3:], ["7", "EX", "3", ""], strict=True):
        row[6] = before
    export = save(tmp_path / "g.csv", rows, delimiter=";", quoting=csv.QUOTE_ALL)
    words = download(tmp_path / "w.zip", files), "--gradebook", export, "--column", "Week 1 (10)"
    assert mark(course, *words) == 0
    assert (course / "upload" / "g.csv").read_bytes() == export.read_bytes()
    edit(course, "leeann_101", "is_swapped", "0.5")
    edit(course, "dstudent_104", "start_state", "1")
    assert mark(course, *words) == 0
    filled = table(course / "upload" / "g.csv", delimiter=";")
    assert [row[6] for row in filled[3:]] == ["7.5", "EX", "3", "5"]
    assert "7.5 replaces 7." in capsys.readouterr().out


def test_of_several_files_the_best_counts_whatever_its_name(course, file, tmp_path, capsys):
    files = {"ann/hw.ipynb": file["11"], "ann/hw-Copy1.ipynb": file["10"]}
    files |= {"bob/hw.ipynb": file["00"], "bob/hw-Copy1.ipynb": file["01"]}
    assert mark(course, download(tmp_path / "back", files)) == 0
    assert marks(course) == {"ann": "1 1 2", "bob": "0 1 1"}
    assert "ann/hw-Copy1.ipynb is no better than ann/hw.ipynb" in capsys.readouterr().out
    assert mark(course, download(tmp_path / "late", {"Bob/h.ipynb": file["11"]})) == 0
    assert marks(course) == {"ann": "1 1 2", "bob": "1 1 2"}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, each in files.items():
            archive.writestr(path, each)
    return content.getvalue()


@pytest.fixture(scope="module")
def homework(weeks):
    return {name: Course(weeks).homework(name) for name in ("week1", "week2")}


@pytest.mark.parametrize("suffix", ["", ".zip"])
@pytest.mark.parametrize(
    ("paths", "students", "named"),
    [
        ("Ann/hw.ipynb", "Ann", ""),
        ("Ann/week1/hw.ipynb Ann/.ipynb_checkpoints/hw.ipynb", "Ann", ""),
        ("r/Ann/hw.ipynb r/Bob/hw.ipynb index.html", "Ann Bob", "index.html"),
        ("a/r/Ann/x/hw.ipynb a/r/Bob/hw.ipynb a/r/hw.ipynb __MACOSX/a/x", "Ann Bob", "hw.ipynb"),
        (
            "all/leeann_1_8_hw.ipynb all/leeann_LATE_2_9_hw.zip all/x_3_text.html",
            "1 2",
            "text.html",
        ),
        ("all/A_1_assignsubmission_file_a.ipynb all/B_2_assignsubmission_file/a.zip", "1 2", ""),
        ("W_1_2_ann_attempt_2026-01-01-10-00-00_hw.ipynb", "ann", ""),
        ("anon_12345_8_hw.ipynb Ann/hw_1_2_a.ipynb Bob/a.ipynb", "Ann Bob", "anon_12345"),
        ("Ann/hw.zip Bob.zip lee_1_2_b/hw.ipynb.txt", "Ann Bob lee_1_2_b", ""),
        (
            "Ann/hw.ipynb Ann/hw.py Ann/bad.zip Ann/bad.ipynb Ann/other.ipynb",
            "Ann",
            "py bad.z bad.i other",
        ),
    ],
)
def test_each_file_is_somebodys_work_or_is_named(
    paths, students, named, suffix, homework, file, tmp_path
):
    def content(path):
        if "bad" in path or "other" in path:
            return "{" if "bad" in path else '{"cells": [], "metadata": {}}'
        return zipped({"hw.ipynb": file["11"]}) if path.endswith(".zip") else file["11"]

    returned = download(tmp_path / f"r{suffix}", {path: content(path) for path in paths.split()})
    people, strays = collect(returned, homework, [])
    assert [it.person.handle for it in people if "week1" in it.work] == students.split()
    said = strays + [words for it in people for words in it.unmarked]
    assert len(said) == len(named.split()) and all(it in str(said) for it in named.split())


def test_a_zip_from_windows(homework, file, tmp_path):
    files = {"r\\Ann\\hw.ipynb": file["11"], "r\\Bob\\hw.ipynb": file["1"]}
    people, _ = collect(download(tmp_path / "r.zip", files), homework, [])
    assert [(it.person.name, *it.work) for it in people] == [("Ann", "week1"), ("Bob", "week2")]


def test_two_downloads_in_one_folder_are_not_taken_for_two_students(course, file, tmp_path, capsys):
    for week in 1, 2:
        (tmp_path / "all").mkdir(exist_ok=True)
        weekly(Canvas(), week, file, tmp_path / "all")
    assert mark(course, tmp_path / "all") == 1
    assert "week1.zip holds a platform's download" in capsys.readouterr().err


def test_blackboards_usernames_may_end_alike(homework, file, tmp_path):
    starts = {it: f"Week_1_{it}_attempt_2026-01-01-10-00-00" for it in ("a_lee", "b_lee", "lee")}
    files = {f"{start}_hw.ipynb": file["11"] for start in starts.values()}
    with pytest.raises(CourseError, match="--gradebook"):
        collect(download(tmp_path / "r", files), homework, [])
    receipts = {f"{start}.txt": f"Name: Ann Lee ({it})\r\n" for it, start in starts.items()}
    people, _ = collect(download(tmp_path / "r", receipts), homework, [])
    assert [it.person.key for it in people] == list(starts)


@pytest.mark.parametrize(
    "form", ["leeann_101_900{}_a.ipynb", "hw_ann_attempt_2026-01-0{}-10-00-00_a.ipynb"]
)
def test_an_older_download_does_not_undo_newer_work(form, course, file, tmp_path, capsys):
    old = download(tmp_path / "old", {form.format(1): file["00"]})
    new = download(tmp_path / "new", {form.format(2): file["11"]})
    assert [mark(course, each) for each in (old, new, old)] == [0, 0, 0]
    assert list(marks(course).values()) == ["1 1 2"]
    assert "this download is older" in capsys.readouterr().out
