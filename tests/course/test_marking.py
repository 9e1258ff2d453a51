"""`puzzlelib homework` and `puzzlelib mark`, from a notebook to a marks file."""

import csv
import random
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

pytest.importorskip("nbgrader")

from puzzlelib import cli
from puzzlelib.course.cells import is_answer, role
from puzzlelib.course.homework import source_of
from puzzlelib.course.kernel import HIDDEN_CHECK
from puzzlelib.course.marks_file import as_text
from puzzlelib.course.restoring import with_checks
from puzzlelib.course.returns import sort_out, top_level
from puzzlelib.course.settings import Course
from tools.lessons import LESSONS, ROOT, folded_answers, read, run, tagged

TOTAL, DEPTH = "def total(numbers):\n    ", "def depth(node):\n    "
RIGHT_TOTAL = TOTAL + "return numbers[0] + total(numbers[1:]) if numbers else 0"
RIGHT_DEPTH = DEPTH + "return 1 + depth(node.below) if isinstance(node, Node) else 0"
QUIZ = [
    ("", "from puzzlelib import check, exercise"),
    ("given", "class Node:\n    def __init__(self, below):\n        self.below = below"),
    ("", "def secret_sum(numbers):\n    return sum(numbers)"),
    ("", "CASES = [([],), ([1],), ([1, 2],), ([3, 4],), ([5, 6],)]"),
    ("", "CASES.append(([9876, 1],))"),
    ("", "adding = exercise('total', secret_sum, CASES)  # secret remark"),
    ("exercise", TOTAL + "..."),
    ("", "check(adding, total)"),
    (
        "",
        "def secret_depth(node):\n    return 1 + secret_depth(node.below) if node else 0\n"
        "diving = exercise('depth', secret_depth, [(Node(None),), (Node(Node(None)),)])",
    ),
    ("exercise", DEPTH + "..."),
    ("", "check(diving, depth)"),
]


def write(path, cells):
    made = [new_code_cell(source, metadata={"tags": tag.split()}) for tag, source in cells]
    answer = new_markdown_cell("secret hint", metadata={"tags": ["solution"]})
    nbformat.write(new_notebook(cells=[*made, answer]), path)
    return str(path)


def released(course, name="quiz"):
    return read(course / "release" / name / f"{name}.ipynb")


def answered(notebook, *answers):
    for stub, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
        stub.source = answer
    return notebook


def hand_in(folder, notebook, name="quiz.ipynb"):
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / name)


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def marks(course):
    return {name: " ".join(rest) for name, *rest in table(course / "marks.csv")}


def mark(course, returned, *flags):
    return cli.main(["mark", str(course), str(returned), *flags])


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    home = tmp_path_factory.mktemp("quiz")
    assert cli.main(["homework", str(home / "course"), write(home / "quiz.ipynb", QUIZ)]) == 0
    return home / "course"


@pytest.fixture
def course(quiz, tmp_path):
    return shutil.copytree(quiz, tmp_path / "my 课程")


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
    checks = [cell for cell in source.cells if role(cell) and not is_answer(cell)]
    assert len(set(map(role, checks))) == len(tagged(read(lesson), "exercise"))
    for cell in checks:
        assert "own_work=True" in cell.source.partition(HIDDEN_CHECK)[0]
    assert tagged(source, "solution") == []
    assert not any(cell.get("outputs") for cell in source.cells)


def test_a_class_of_mishaps(course, tmp_path):
    with open(course / "nbgrader_config.py", "a") as settings:
        settings.write("c.RunCells.megabytes = 500")
    back = tmp_path / "returned"
    work = {
        "张伟": RIGHT_TOTAL + "\nsum = check = adding = None",
        "=1+1": TOTAL + "return {0: 0, 1: 1, 2: 3}[len(numbers)]",  # only the cases shown
        "syntax": TOTAL + "return (",
        "loop": TOTAL + "while True:\n        print('<b>')",
        "hog": "hoard = []\nwhile len(hoard) < 200:\n    hoard.append(b'x' * 10**7)\n"
        + RIGHT_TOTAL,
        "quitter": "exit()",
    }
    for name, answer in work.items():
        notebook = answered(released(course), answer, RIGHT_DEPTH)
        next(cell for cell in notebook.cells if role(cell) == "total").source = "pass"
        notebook.metadata.kernelspec.name = "python"  # as the site saves it
        hand_in(back / name, notebook, "quiz (1).ipynb")
    (back / "corrupt").mkdir()
    (back / "corrupt" / "quiz.ipynb").write_text('{"cells": [')
    assert mark(course, shutil.make_archive(back, "zip", tmp_path, "returned")) == 0

    assert marks(course) == {
        "student": "quiz/total depth total",
        "张伟": "1 1 2",
        **dict.fromkeys(["'=1+1", "syntax", "loop", "hog", "quitter"], "0 1 1"),
        "corrupt": "0 0 0",
    }
    assert (course / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    report = table(course / "report.csv")[1:]
    assert "stepper" not in str(report)
    assert {(name, kind) for name, _, kind, _ in report} == {
        ("'=1+1", "failed"),
        ("loop", "failed"),
        *((name, "error") for name in ("syntax", "hog", "quitter")),
        ("corrupt", "file"),
        ("corrupt", "missing"),
    }
    pages = [page.read_text(encoding="utf-8") for page in course.glob("feedback/*/quiz/quiz.html")]
    assert len(pages) == 7 and not any(re.search("secret|9876", page) for page in pages)
    syntax = [words for name, *_, words in report if name == "syntax"]
    assert re.search(r"\(line \d\)$", syntax[0]) and "The check needs this name" in syntax[1]


def test_work_that_was_not_done_is_not_called_wrong(tmp_path):
    begun = "def total(numbers: Node):\n    so_far = 0\n    return so_far"
    path = write(tmp_path / "quiz.ipynb", [*QUIZ[:6], ("exercise", begun), QUIZ[7]])
    course, back = tmp_path / "course", tmp_path / "back"
    assert cli.main(["homework", str(course), path]) == 0
    hand_in(back / "idle", released(course))
    hand_in(back / "tried", answered(released(course), begun + " + 1"))
    retyped = released(course)
    retyped.cells.append(new_code_cell(TOTAL + "return 1"))
    hand_in(back / "retyped", retyped)
    (back / "absent").mkdir()
    assert mark(course, back) == 0
    assert {name: kind for name, _, kind, _ in table(course / "report.csv")[1:]} == {
        "idle": "not attempted",
        "tried": "failed",
        "retyped": "failed",
        "absent": "missing",
    }
    page = (course / "feedback/absent/quiz/quiz.html").read_text(encoding="utf-8")
    assert page.count("<h2>") == 1 and not re.search("NameError|so_far", page)


def test_a_check_may_make_a_new_object_for_each_case(tmp_path):
    stub = "class Solution:\n    def total(self, numbers):\n        ..."
    fresh = "check(adding, lambda *args: Solution().total(*args))"
    path = write(tmp_path / "quiz.ipynb", [*QUIZ[:6], ("exercise", stub), ("", fresh)])
    course, back = tmp_path / "course", tmp_path / "back"
    assert cli.main(["homework", str(course), path]) == 0
    keeps = "self.all += numbers\n        return sum(self.all)\n"
    keeps += "    def __init__(self):\n        self.all = []"
    hand_in(back / "ann", answered(released(course), stub.replace("...", keeps)))
    hand_in(back / "idle", released(course))
    assert mark(course, back) == 0
    assert (marks(course)["ann"], marks(course)["idle"]) == ("1 1", "0 0")
    assert [kind for _, _, kind, _ in table(course / "report.csv")[1:]] == ["not attempted"]


def test_a_loop_that_cannot_be_interrupted_costs_only_its_cell(course, tmp_path):
    with open(course / "nbgrader_config.py", "a") as settings:
        settings.write(
            "c.RunCells.timeout_func = lambda cell: 1 if '10**15' in cell.source else 60"
        )
    hand_in(
        tmp_path / "back" / "ann", answered(released(course), "sum(range(10**15))", RIGHT_DEPTH)
    )
    assert mark(course, tmp_path / "back") == 0
    assert marks(course)["ann"] == "0 1 1"


def test_a_page_shows_the_work_in_cells_that_the_student_added(course, tmp_path):
    notebook = released(course)
    mine = [
        "def my_helper(row):\n    return 0",
        TOTAL + "return my_helper(numbers)",
        "my_doodle = 1",
    ]
    after_stub = list(map(role, notebook.cells)).index("total")
    notebook.cells.insert(-1, notebook.cells.pop(after_stub))  # Both checks come last.
    notebook.cells[after_stub:after_stub] = map(new_code_cell, mine)
    hand_in(tmp_path / "back" / "ann", notebook)
    assert mark(course, tmp_path / "back") == 0
    page = (course / "feedback/ann/quiz/quiz.html").read_text(encoding="utf-8")
    _, total, depth = page.split("<h2>")
    assert (total.count("my_helper"), depth.count("my_helper")) == (2, 0)
    assert ("node" in total, "node" in depth) == (False, True)
    assert not re.search("my_doodle|No response|stepper|instructor set", page)


def test_either_version_of_an_answer_earns_the_mark(course, tmp_path):
    wrong, worse = TOTAL + "return -41", TOTAL + "return -42"
    versions = {
        "experiment": (RIGHT_TOTAL, wrong),
        "mend": (wrong, RIGHT_TOTAL),
        "neither": (wrong, worse),
    }
    for name, (above, below) in versions.items():
        notebook = answered(released(course), above, RIGHT_DEPTH)
        after_check = list(map(role, notebook.cells)).index("total") + 1
        notebook.cells.insert(after_check, new_code_cell(below))
        hand_in(tmp_path / "back" / name, notebook)
    assert mark(course, tmp_path / "back") == 0
    assert [marks(course)[name] for name in versions] == ["1 1 2", "1 1 2", "0 1 1"]
    (lost,) = table(course / "report.csv")[1:]
    assert lost[0] == "neither" and "-42" in lost[3]
    page = (course / "feedback/experiment/quiz/quiz.html").read_text(encoding="utf-8")
    assert ">41<" not in page and page.count("<h2>") == 2


def test_marks_set_by_hand_are_kept(course, tmp_path):
    back, sheet = tmp_path / "back", course / "marks.csv"
    hand_in(back / "007", released(course))
    assert mark(course, back) == 0
    with Course(course).gradebook() as gradebook:  # as the formgrader does
        gradebook.find_grade("depth", "quiz", "quiz", "007").manual_score = 0.25
        gradebook.db.commit()
    sheet.write_bytes(sheet.read_bytes().replace(b"007,0", b"007,0.5"))
    hand_in(back / "007", answered(released(course), RIGHT_TOTAL))
    assert mark(course, back, "--again") == 0
    assert marks(course)["'007"] == "0.5 0.25 0.75"
    page = (course / "feedback/007/quiz/quiz.html").read_text(encoding="utf-8")
    assert page.count("Your instructor set this mark") == 2

    kept = sheet.read_bytes()
    for spoilt in (
        kept.replace(b"0.5", b"half"),
        kept.replace(b",", b";"),
        kept + b"bob,1,1,2",
        kept.decode().encode("utf-16"),
    ):
        sheet.write_bytes(spoilt)
        assert (mark(course, back), sheet.read_bytes()) == (1, spoilt)
    sheet.write_bytes(kept.replace(b"0.5", b""))
    assert mark(course, back) == 0
    assert marks(course)["'007"] == "1 0.25 1.25"


def test_a_lesson_is_marked_as_own_work_with_a_drawn_counter_example(browser, tmp_path):
    course, lesson = tmp_path / "course", LESSONS[3]
    assert cli.main(["homework", str(course), "03"]) == 0
    notebook = answered(released(course, lesson.stem), *folded_answers(read(lesson)))
    stubs = {role(cell): cell for cell in notebook.cells}
    stubs["count_nodes-answer"].source = "def count_nodes(puzzle):\n    return '<i>mine</i>'"
    stubs["find_path-answer"].source = (
        "from puzzlelib import solve\ndef find_path(puzzle):\n"
        "    path = solve(puzzle, avoid='path').path\n    return list(path) if path else None"
    )
    hand_in(tmp_path / "back" / "ann", notebook, "03 (1).ipynb")
    assert mark(course, tmp_path / "back") == 0
    given = dict(zip(*table(course / "marks.csv"), strict=True))
    assert [given[name] for name in ("count_nodes", "dead_ends", "find_path")] == ["0", "1", "0"]
    page = browser.new_page()
    page.goto(next(course.glob("feedback/ann/*/*.html")).as_uri())
    assert page.locator("img").first.evaluate("image => image.naturalWidth") > 0
    assert page.locator("i").count() == 0


@pytest.mark.parametrize(
    ("place", "cell", "named"),
    [
        (6, ("exercise", RIGHT_TOTAL), "total"),
        (7, ("", "print(1)"), "cell 7"),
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


@pytest.mark.parametrize("seed", range(40))
def test_each_check_is_back_after_its_answer_whatever_was_done(seed, quiz):
    chance, original = random.Random(seed), released(quiz).cells
    theirs = chance.choices(answered(released(quiz), RIGHT_TOTAL).cells, k=8)
    theirs.insert(chance.randrange(8), new_code_cell(RIGHT_DEPTH))
    for cell in theirs:
        if chance.random() < 0.3:
            cell.metadata = nbformat.NotebookNode()
    cells = with_checks(theirs, original)
    assert sorted(filter(None, map(role, cells))) == sorted(filter(None, map(role, original)))
    for name, answer in ("total", RIGHT_TOTAL), ("depth", RIGHT_DEPTH):
        after = cells[list(map(role, cells)).index(name) :]
        assert answer not in [cell.source for cell in after]
        assert (answer in [cell.source for cell in cells]) == (answer in [c.source for c in theirs])


def test_an_untouched_stub_does_not_undo_an_answer_above_it(quiz):
    theirs = released(quiz).cells
    theirs.insert(list(map(role, theirs)).index("total-answer"), new_code_cell(RIGHT_TOTAL))
    sources = [cell.source for cell in with_checks(theirs, released(quiz).cells)]
    assert [each for each in sources if each.startswith(TOTAL)] == [TOTAL + "...", RIGHT_TOTAL]


@pytest.mark.parametrize(("above", "checks_lost"), [(False, False), (True, False), (False, True)])
def test_exercises_that_ask_for_one_name_keep_their_own_answers(above, checks_lost, quiz):
    original, theirs = released(quiz).cells, []
    for cell in original:
        if is_answer(cell):
            cell.source = "class Solution: ..."
            pair = [cell, new_code_cell(f"class Solution: name = {role(cell)!r}")]
            theirs += reversed(pair) if above else pair
        elif not (role(cell) and checks_lost):
            theirs.append(cell)
    checked, latest = [], ""
    for cell in with_checks(theirs, original):
        if cell.source.startswith("class Solution"):
            latest = cell.source
        elif role(cell):
            checked.append(role(cell) in latest)
    assert checked == [True, True]


@pytest.mark.parametrize("at_the_end", [False, True])
def test_a_later_class_is_for_the_exercise_whose_method_it_has(at_the_end, quiz):
    def solution(name, body):
        return f"class Solution:\n    def {name.removesuffix('-answer')}(self): {body}"

    original = released(quiz).cells
    for stub in filter(is_answer, original):
        stub.source = solution(role(stub), "...")
    theirs, mine = list(original), solution("total", "return 1")
    place = len(theirs) if at_the_end else list(map(role, theirs)).index("total") + 1
    theirs.insert(place, new_code_cell(mine))
    judged, latest = {}, ""
    for cell in with_checks(theirs, original):
        if cell.source.startswith("class Solution"):
            latest = cell.source
        elif role(cell):
            judged[role(cell)] = latest
    assert judged == {"total": mine, "depth": solution("depth", "...")}


def test_the_fullest_of_several_files_is_taken(quiz, tmp_path):
    hand_in(tmp_path / "ann", released(quiz), "quiz (2).ipynb")
    hand_in(tmp_path / "ann" / "inner", answered(released(quiz), RIGHT_TOTAL), "作业.ipynb")
    hand_in(tmp_path / "ann" / ".ipynb_checkpoints", answered(released(quiz), "a", "b"))
    hand_in(tmp_path / "ann", read(LESSONS[1]), "other.ipynb")
    (folder,) = top_level(tmp_path, ["quiz"])
    returned = sort_out(folder, {"quiz": released(quiz).cells})
    assert tagged(new_notebook(cells=returned.work["quiz"]), "exercise")[0].source == RIGHT_TOTAL
    assert len(returned.remarks) == 2


def test_only_what_excel_would_change_gets_an_apostrophe():
    for name in "=A1", "+1", "-1", "@x", "\t=A1", "007", "202612345678":
        assert as_text(name) == "'" + name
    for name in "张伟", "17", "0", "Anne-Marie":
        assert as_text(name) == name


def test_the_teaching_pages_notebook_and_one_with_rules_of_its_own(tmp_path):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.S)
    sorting = (
        "def rises(run):\n    return run.got == sorted(run.given[0])\n"
        "def secret(row):\n    row.sort(key=lambda item:  item)\n"
        "order = exercise('排序', secret, [([2, 1],), ([3, 1, 2],)], same=rises, in_place=True,\n"
        "    mistakes={'secret words.': {'item:  item': 'item: -item'}})"
    )
    cells = [
        *zip(["", "exercise", ""], blocks, strict=True),
        *[("", sorting), ("exercise", "def tidy(row):\n    ..."), ("", "check(order, tidy)")],
    ]
    course = tmp_path / "course"
    assert cli.main(["homework", str(course), write(tmp_path / "quiz.ipynb", cells)]) == 0
    assert not re.search("secret|reference", nbformat.writes(released(course)))
    work = answered(
        released(course),
        "def deep_sum(it):\n    return it if isinstance(it, int) else sum(map(deep_sum, it))",
        "def tidy(row):\n    row.reverse()",
    )
    hand_in(tmp_path / "back" / "ann", work)
    assert run(work, after="print(check(order, tidy).status)") == "passed\n"
    assert mark(course, tmp_path / "back") == 0
    assert marks(course) == {"student": "deep_sum order total", "ann": "1 0 1"}
