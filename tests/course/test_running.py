"""What real runs of students' code earn."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from nbformat.v4 import new_code_cell, new_notebook

pytest.importorskip("nbgrader")

import psutil

from puzzlelib import cli
from tests.course.classroom import (
    QUIZ,
    RIGHT_DEPTH,
    RIGHT_TOTAL,
    TOTAL,
    answered,
    download,
    edit,
    hand_in,
    mark,
    marks,
    page,
    released,
    table,
    write,
)
from tools.lessons import LESSONS, folded_answers, read

pytestmark = pytest.mark.slow
COMMAND = [sys.executable, "-c", "from puzzlelib.cli import main; raise SystemExit(main())"]
CHECK, WRONG = "check(adding, total)", TOTAL + "return -41"
RENAMED = RIGHT_TOTAL.replace("total", "mine")
HELPED = TOTAL + "return helper(numbers)"


@pytest.fixture
def course(quiz, tmp_path):
    return shutil.copytree(quiz, tmp_path / "CS101 [Fall]" / "课程")


def limit(course, setting):
    with open(course / "nbgrader_config.py", "a") as settings:
        settings.write(f"c.RunCells.{setting}\n")


def with_cells(course, *sources):
    """The quiz with these cells in place of the first stub and its check, and `depth` right."""
    notebook = answered(released(course), TOTAL + "...", RIGHT_DEPTH)
    at = [cell.source for cell in notebook.cells].index(TOTAL + "...")
    notebook.cells[at : at + 2] = map(new_code_cell, sources)
    return notebook


def statuses(course):
    return {(name, kind) for name, _, kind, _ in table(course / "report.csv")[1:]}


def test_a_right_function_earns_its_mark_wherever_it_is(course, tmp_path):
    right = {
        "renamed": [RENAMED, "check(adding, mine)"],
        "renamed, above its helper": [
            HELPED.replace("total", "mine"),
            "check(adding, mine)",
            "helper = sum",
        ],
        "timed": [f"%%time\n{RIGHT_TOTAL}", CHECK],
        "above its import": [HELPED, CHECK, "from math import fsum as helper"],
        "after input": [f"age = int(input())\n%matplotlib inline\n{RIGHT_TOTAL}", CHECK],
        "then an experiment": [RIGHT_TOTAL, CHECK + ".stepper()", WRONG, CHECK],
        "fixed below its check": [WRONG, CHECK, RIGHT_TOTAL],
        "never checked": [RIGHT_TOTAL + "\nsum = check = adding = None\nexit()"],
        "a method": [
            "class Solution:\n    def __init__(self):\n        self.all = []\n"
            "    def add(self, row):\n        self.all += row\n        return sum(self.all)",
            "check(adding, Solution().add)",
        ],
    }
    for name, sources in right.items():
        hand_in(tmp_path / "back" / name, with_cells(course, *sources))
    retyped = new_notebook(
        cells=[new_code_cell(each) for each in (QUIZ[1][1], RIGHT_DEPTH, RIGHT_TOTAL)]
    )
    hand_in(tmp_path / "back" / "new cells", retyped, "Untitled.ipynb")
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == dict.fromkeys([*right, "new cells"], "1 1 2")
    assert ">41<" not in page(course, "then an experiment", "quiz")


def test_a_class_of_mishaps(course, tmp_path, capsys):
    limit(course, "megabytes = 400")
    hog = "hoard = []\nwhile len(hoard) < 100:\n    hoard.append(b'x' * 10**7)\n"
    work = {
        "=1+1": [TOTAL + "return {0: 0, 1: 1, 2: 3}[len(numbers)]", CHECK],  # only the cases shown
        "syntax": [TOTAL + "return (", CHECK],
        "loop": [TOTAL + "while True:\n        print('<b>')"],
        "neither": [WRONG, CHECK, TOTAL + "return -42"],
        "other check": [RENAMED, "check(diving, mine)"],
        "idle": [TOTAL + "...", CHECK],
        "hog": [hog + RIGHT_TOTAL],
        "quitter": [f"{RIGHT_TOTAL}\nimport os\nos._exit(3)"],
    }
    for name, sources in work.items():
        notebook = with_cells(course, *sources)
        notebook.metadata.kernelspec.name = "python"  # as the site saves it
        hand_in(tmp_path / "back" / name, notebook, "quiz (1).ipynb")
    download(tmp_path / "back", {"corrupt/quiz.ipynb": '{"cells": ['})
    assert mark(course, shutil.make_archive(tmp_path / "all", "zip", tmp_path, "back")) == 0

    assert marks(course) == {
        **dict.fromkeys(["'=1+1", "syntax", "loop", "neither", "other check", "idle"], "0 1 1"),
        **dict.fromkeys(["hog", "quitter"], "1 1 2"),
        "corrupt": "- - 0",
    }
    assert statuses(course) == {
        *((name, "failed") for name in ("'=1+1", "loop", "neither")),
        *((name, "error") for name in ("syntax", "hog", "quitter", "other check")),
        ("idle", "not attempted"),
        ("corrupt", "file"),
        ("corrupt", "missing"),
    }
    said, report = capsys.readouterr().out, (course / "report.csv").read_text(encoding="utf-8")
    assert "total: 2 of 8 passed" in said and "depth: 8 of 8 passed" in said
    assert "1 × It never ended." in said and "over 400 MB" in said
    assert "-42" in report and "stepper" not in report
    pages = [each.read_text(encoding="utf-8") for each in course.glob("feedback/*/quiz/quiz.html")]
    assert len(pages) == 9 and not any(re.search("secret|9876|<b>'", each) for each in pages)
    assert re.search("The check needs this name.*SyntaxError", page(course, "syntax", "quiz"), re.S)


def test_the_clock_costs_a_statement_and_leaves_a_check_undecided(course, tmp_path, capsys):
    limit(course, "timeout = 5")
    tried = tmp_path / "tried"
    stuck_once = (
        f"import os, time\nbusy = not os.path.exists({str(tried)!r})\n{TOTAL}"
        f"open({str(tried)!r}, 'a').close()\n    time.sleep(99 * busy)\n    return sum(numbers)"
    )
    work = {
        "trial": f"{RIGHT_TOTAL}\nimport time\ntime.sleep(99)",
        "busy": stuck_once,
        "stuck": "import time\n" + TOTAL + "time.sleep(99)",
    }
    for name, source in work.items():
        hand_in(tmp_path / "back" / name, with_cells(course, source))
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"trial": "1 1 2", "busy": "1 1 2", "stuck": "- 1 1"}
    assert "stuck, quiz, total: TimeoutError" in capsys.readouterr().out
    assert "no mark yet" in page(course, "stuck", "quiz")


def test_pip_is_not_run(course, tmp_path):
    # `python -m pip` finds this one first, in the folder that the code runs in.
    decoy = f"%%writefile pip.py\nopen({str(tmp_path / 'ran')!r}, 'w')"
    installs = f"import sys\n%pip install .\n!{{sys.executable}} -m pip install .\n{RIGHT_TOTAL}"
    hand_in(tmp_path / "back" / "ann", with_cells(course, decoy, installs))
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"ann": "1 1 2"} and not (tmp_path / "ran").exists()


def test_stubs_that_share_a_name_or_an_exercise_keep_their_own_marks(tmp_path):
    method = "class Solution:\n    def {}(self, *args):\n        return {}".format
    frozen, state = "tuple(map(tuple, args[0]))", "'R' * args[0] + '_' + 'L' * args[1]"
    cells = [
        ("", "from puzzlelib import check"),
        ("exercise", method("first", "0")),  # the start of an answer
        ("", "check('freeze', lambda *args: Solution().first(*args))"),
        ("exercise", method("second", "0")),
        ("", "check('start_state', Solution().second)"),
        ("exercise", "def again(left, right):\n    ..."),
        ("", "check('start_state', again)"),
    ]
    course = tmp_path / "course"
    assert cli.main(["homework", str(course), write(tmp_path / "quiz.ipynb", cells)]) == 0
    ann = answered(released(course), method("first", frozen))
    bob = answered(released(course), method("first", "0"), method("second", state))
    hand_in(tmp_path / "back" / "ann", ann)
    hand_in(tmp_path / "back" / "bob", bob)
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"ann": "1 0 0 1", "bob": "0 1 0 1"}
    assert statuses(course) == {("ann", "not attempted"), ("bob", "not attempted")}


def as_typed():
    """Start as in a terminal. Under nohup or `&`, a child would inherit ignored signals."""
    os.setsid()
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals.")
@pytest.mark.parametrize("blow", ["hang-up", "Ctrl-C", "kill the marker", "kill the run"])
def test_a_run_that_is_stopped_gives_no_mark(blow, course, tmp_path):
    begun = tmp_path / "begun"
    waits = (
        f"import os, pathlib, time\nbegun = pathlib.Path({str(begun)!r})\n"
        "if not begun.exists():\n    begun.write_text(str(os.getpid()))\n    time.sleep(50)"
    )
    hand_in(tmp_path / "back" / "ann", with_cells(course, waits, RIGHT_TOTAL))
    marker = subprocess.Popen([*COMMAND, "mark", course, tmp_path / "back"], preexec_fn=as_typed)
    while not (begun.exists() and begun.read_text()):
        assert marker.poll() is None
        time.sleep(0.1)
    shell = psutil.Process(int(begun.read_text()))
    if blow.startswith("kill"):
        (marker if "marker" in blow else shell).kill()
    else:
        os.killpg(marker.pid, signal.SIGHUP if blow == "hang-up" else signal.SIGINT)
    marker.wait(30)
    for _ in range(100):
        if psutil.wait_procs([shell], 0.1)[0] or shell.status() == psutil.STATUS_ZOMBIE:
            break
    else:
        pytest.fail("The student's code is still running.")
    assert not (course / "marks.csv").exists() or marks(course) == {"ann": "- - 0"}
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"ann": "1 1 2"}
    assert "instructor set" not in page(course, "ann", "quiz")


def test_nbgraders_own_commands_agree(quiz, tmp_path):
    course, back = shutil.copytree(quiz, tmp_path / "course"), tmp_path / "back"
    hand_in(back / "ann", with_cells(course, RENAMED, "check(adding, mine)"))
    hand_in(back / "ann", released(course), "quiz-Copy1.ipynb")
    assert mark(course, back) == 0
    edit(course, "ann", "depth", "0.5")
    assert mark(course, back) == 0
    ours = page(course, "ann", "quiz")
    # As `nbgrader collect` leaves a file:
    hand_in(course / "submitted" / "bob" / "quiz", answered(released(course), WRONG, RIGHT_DEPTH))
    for words in "autograde quiz --force", "generate_feedback quiz --force", "export":
        subprocess.run([sys.executable, "-m", "nbgrader", *words.split()], cwd=course, check=True)
    scores = {row[3]: row[9] for row in table(course / "grades.csv")[1:]}
    assert scores == {"ann": "1.5", "bob": "1.0"}
    assert page(course, "ann", "quiz") == ours
    assert mark(course, back) == 0
    assert marks(course) == {"ann": "1 0.5 1.5", "bob": "0 1 1"}


def test_a_lesson_is_marked_as_own_work_with_a_drawn_counter_example(browser, tmp_path):
    course, name = tmp_path / "course", f"homework_{LESSONS[3].stem}"
    assert cli.main(["homework", str(course), "03"]) == 0
    answers = folded_answers(read(LESSONS[3]))
    answers[1] = "def count_nodes(puzzle):\n    return '<i>mine</i>'"
    answers[2] = (
        "from puzzlelib import solve\ndef find_path(puzzle):\n"
        "    path = solve(puzzle, avoid='path').path\n    return list(path) if path else None"
    )
    notebook = answered(released(course, name), *answers)
    notebook.cells.append(new_code_cell("my_doodle = 1"))
    hand_in(tmp_path / "back" / "ann", notebook, "03 (1).ipynb")
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"ann": "1 0 0 1"}
    shown = browser.new_page()
    shown.goto(next(course.glob("feedback/ann/*/*.html")).as_uri())
    assert shown.locator("img").first.evaluate("image => image.naturalWidth") > 0
    assert shown.locator("i").count() == 0
    assert "my_doodle" in shown.inner_text("body") and "def dfs" not in shown.inner_text("body")
