"""Homework to set, ways to hand it in, and ways to read and edit the marks."""

import csv
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from puzzlelib import cli
from tools.lessons import read, tagged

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
# Two tiny weeks, from the course's own exercises: each one's parameters, and a right body.
WEEKS = {
    "week1": {
        "start_state": ("left, right", "'R' * left + '_' + 'L' * right"),
        "is_swapped": ("state", "state == 'L' * state.count('L') + '_' + 'R' * state.count('R')"),
    },
    "week2": {"freeze": ("rows", "tuple(map(tuple, rows))")},
}


def write(path, cells):
    made = [new_code_cell(source, metadata={"tags": tag.split()}) for tag, source in cells]
    answer = new_markdown_cell("secret hint", metadata={"tags": ["solution"]})
    nbformat.write(new_notebook(cells=[*made, answer]), path)
    return str(path)


def set_weeks(course):
    for week, exercises in WEEKS.items():
        cells = [("", "from puzzlelib import check")]
        for name, (parameters, _) in exercises.items():
            stub = f"def {name}({parameters}):\n    ..."
            cells += [("exercise", stub), ("", f"check({name!r}, {name})")]
        path = write(course.with_name(f"{week}.ipynb"), cells)
        assert cli.main(["homework", str(course), path]) == 0


def released(course, name="quiz"):
    return read(course / "release" / name / f"{name}.ipynb")


def answered(notebook, *answers):
    for stub, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
        stub.source = answer
    return notebook


def work(course, digits):
    """A file for week 1 ("10") or week 2 ("1"). An answer is right, wrong, or too slow ("?")."""
    week = "week1" if len(digits) == 2 else "week2"
    answers = [
        f"def {name}({parameters}):\n    return {right if digit == '1' else 41}  # {digit}"
        for digit, (name, (parameters, right)) in zip(digits, WEEKS[week].items(), strict=True)
    ]
    return nbformat.v4.writes(answered(released(course, week), *answers))


def hand_in(folder, notebook, name="quiz.ipynb"):
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / name)


def download(target, files):
    """Write the files, by their paths, into a folder or a zip."""
    if target.suffix == ".zip":
        with zipfile.ZipFile(target, "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return target
    for path, content in files.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return target


def table(path, encoding="utf-8-sig", delimiter=","):
    with open(path, encoding=encoding, newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def save(path, rows, encoding="utf-8-sig", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def edited(rows, student, column, text):
    next(row for row in rows if row[0] == student)[rows[0].index(column)] = text
    return rows


def edit(course, student, column, text):
    save(course / "marks.csv", edited(table(course / "marks.csv"), student, column, text))


def marks(course):
    """Each student's marks for the exercises and their grand total, with - for an empty cell."""
    heading, *rows = table(course / "marks.csv")
    shown = [at for at in range(1, heading.index("total") + 1) if " " not in heading[at]]
    return {row[0]: " ".join(row[at] or "-" for at in shown) for row in rows}


def mark(course, returned, *flags):
    return cli.main(["mark", *map(str, [course, returned, *flags])])


def page(course, student, assignment):
    path = course / "feedback" / student / assignment / f"{assignment}.html"
    return path.read_text(encoding="utf-8")
