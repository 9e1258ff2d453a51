"""`puzzlelib homework`: the students' file, and what is refused."""

import re

import nbformat
import pytest

pytest.importorskip("nbgrader")

from puzzlelib import cli
from puzzlelib.course.homework import source_of
from puzzlelib.course.notebooks import HIDDEN_CHECK, is_check, role
from puzzlelib.course.settings import Course
from tests.course.classroom import (
    DEPTH,
    QUIZ,
    RIGHT_TOTAL,
    TOTAL,
    answered,
    hand_in,
    mark,
    marks,
    released,
    table,
    write,
)
from tools.lessons import LESSONS, read, run, tagged

pytestmark = pytest.mark.slow


def test_the_students_file_has_a_few_cases_and_no_secrets(quiz):
    notebook = released(quiz)
    assert not re.search("secret|9876|HIDDEN", nbformat.writes(notebook))
    verdicts = "print(check(adding, total).status, check(diving, depth).status)"
    assert (
        run(answered(notebook, RIGHT_TOTAL, DEPTH + "return 5"), after=verdicts)
        == "passed failed\n"
    )


def test_a_case_that_holds_an_object_is_also_given_in_words(quiz):
    lines = [line.strip() for cell in released(quiz).cells for line in cell.source.splitlines()]
    assert [line for line in lines if " -> " in line] == ["# Node(below=None) -> 1"]


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda path: path.stem)
def test_each_exercise_of_each_lesson_is_worth_a_mark(lesson, tmp_path):
    source = source_of(lesson, Course(tmp_path))
    checks = list(filter(is_check, source.cells))
    assert len(set(map(role, checks))) == len(tagged(read(lesson), "exercise"))
    for cell in checks:
        assert "own_work=True" in cell.source.partition(HIDDEN_CHECK)[0]
    assert tagged(source, "solution") == []
    assert not any(cell.get("outputs") for cell in source.cells)


def test_a_lessons_homework_has_a_name_and_a_heading_of_its_own(course):
    assert cli.main(["homework", str(course), "03"]) == 0
    (file,) = course.glob("release/*03*/*")
    assert file.name == f"homework_{LESSONS[3].name}"
    heading, *rest = (cell.source for cell in read(file).cells if cell.cell_type == "markdown")
    title = read(LESSONS[3]).cells[0].source.splitlines()[0].removeprefix("# ")
    assert heading.startswith(f"# Homework: {title}\n") and "File > Download" in heading
    assert not any(each.startswith("# ") for each in rest)


@pytest.mark.parametrize(
    ("place", "cell", "named"),
    [
        (6, ("exercise", RIGHT_TOTAL), "total"),
        (7, ("", "print(1)"), "cell 7"),
        (7, ("", "check(adding, total)\ncheck(adding, sum)"), "total passes"),
        (1, ("", QUIZ[1][1]), "Node"),
        (8, ("given", QUIZ[8][1].replace("diving", "adding")), "second exercise in adding"),
        (5, ("", "adding = exercise('total', secret_sum, CASES, same=secret_sum)"), "secret_sum"),
    ],
)
def test_a_notebook_that_would_leak_or_break_is_refused(place, cell, named, tmp_path, capsys):
    path = write(tmp_path / "quiz.ipynb", [*QUIZ[:place], cell, *QUIZ[place + 1 :]])
    assert cli.main(["homework", str(tmp_path / "course"), path]) == 1
    assert named in capsys.readouterr().err
    assert not (tmp_path / "course" / "release").exists()


def test_two_stubs_that_no_run_could_tell_apart_are_refused(tmp_path, capsys):
    twice = [("exercise", TOTAL + "..."), ("", "check('freeze', total)")] * 2
    assert cli.main(["homework", str(tmp_path / "course"), write(tmp_path / "q.ipynb", twice)]) == 1
    assert "name of its own" in capsys.readouterr().err


def test_cases_from_a_file_that_marking_would_lack_are_refused(tmp_path, capsys):
    (tmp_path / "cases.txt").write_text("12")
    reading = "", "CASES.append(([int(open('cases.txt').read())],))"
    path = write(tmp_path / "quiz.ipynb", [*QUIZ[:4], reading, *QUIZ[5:]])
    assert cli.main(["homework", str(tmp_path / "course"), path]) == 1
    assert re.search("cases.txt.*in a cell", capsys.readouterr().err, re.S)


def test_a_name_may_be_given_by_keyword(tmp_path):
    named = "", "adding = exercise(name='total', reference=secret_sum, cases=CASES)"
    write(tmp_path / "quiz.ipynb", [*QUIZ[:5], named, *QUIZ[6:8]])
    assert role(source_of(tmp_path / "quiz.ipynb", Course(tmp_path)).cells[-1]) == "total"


def test_a_name_with_no_latin_letter_is_more_than_a_number(tmp_path):
    cells = [
        (tag, source.replace("diving", "题2").replace("'depth'", "'深度'")) for tag, source in QUIZ
    ]
    write(tmp_path / "quiz.ipynb", cells)
    assert role(source_of(tmp_path / "quiz.ipynb", Course(tmp_path)).cells[-1]) == "exercise2"


def test_an_exercise_with_rules_of_its_own(tmp_path):
    sorting = (
        "def rises(run):\n    return run.got == sorted(run.given[0])\n"
        "def secret(row):\n    row.sort(key=lambda item:  item)\n"
        "order = exercise('排序', secret, [([2, 1],), ([3, 1, 2],)], same=rises, in_place=True,\n"
        "    mistakes={'secret words.': {'item:  item': 'item: -item'}})"
    )
    cells = [QUIZ[0], ("", sorting), ("exercise", "def tidy(row):\n    ...")]
    cells.append(("", "check(order, tidy)"))
    course = tmp_path / "course"
    assert cli.main(["homework", str(course), write(tmp_path / "quiz.ipynb", cells)]) == 0
    assert not re.search("secret|reference", nbformat.writes(released(course)))
    work = answered(released(course), "def tidy(row):\n    row.reverse()")
    hand_in(tmp_path / "back" / "ann", work)
    assert run(work, after="print(check(order, tidy).status)") == "passed\n"
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"ann": "0 0"} and table(course / "marks.csv")[0][1] == "order"
