"""Learners' copies of the lessons."""

import ast
from pathlib import Path

from nbformat import NotebookNode

from puzzlelib.course import CourseError
from puzzlelib.course.names import statements
from puzzlelib.course.notebooks import (
    as_bytes,
    keep_stills,
    lessons,
    linked_pages,
    read,
    tags,
    write_whole,
)


def learners_copy(lesson: Path, *, solutions: bool = True) -> NotebookNode:
    """The lesson, with no output under a cell tagged `reveal`: the learner predicts it first."""
    notebook = read(lesson)
    if not solutions:
        refuse_answers(lesson)
        notebook["cells"] = [cell for cell in notebook["cells"] if "solution" not in tags(cell)]
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("](../docs/", "](")
        if cell["cell_type"] == "code" and "reveal" in tags(cell):
            cell.update(outputs=[], execution_count=None)
    keep_stills(notebook)
    return notebook


def refuse_answers(lesson: Path) -> None:
    """A stub in one of our lessons is only functions whose bodies are `...`."""
    for place, cell in enumerate(read(lesson).cells):
        if "exercise" in tags(cell) and not _is_empty(statements(cell.source)):
            raise CourseError(
                f"Cell {place + 1} of {lesson} holds an answer, which a handout must not. "
                "Copy your work elsewhere, and put the lessons back with: git restore notebooks"
            )


def _is_empty(code: list[ast.stmt]) -> bool:
    return bool(code) and all(
        _is_empty(each.body)
        if isinstance(each, ast.FunctionDef | ast.ClassDef)
        else isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)
        for each in code
    )


def write_copies(folder: Path, *, solutions: bool = True) -> dict[Path, bool]:
    """Write a learner's copy of each lesson that `folder` lacks, and of the pages they link to.

    folder: where they go. It is made if need be.
    solutions: False makes a handout, with no hints or answers.

    Returns each copy's path, with True if it was written and False if it was there already.
    """
    written = {}
    for lesson in lessons():
        target = folder / lesson.name
        written[target] = not target.exists() or target.stat().st_size == 0
        if written[target]:
            write_whole(target, as_bytes(learners_copy(lesson, solutions=solutions)))
    write_pages(folder)
    return written


def write_pages(folder: Path) -> None:
    for page in linked_pages():
        if not (folder / page.name).exists():
            write_whole(folder / page.name, page.read_bytes().replace(b"](../notebooks/", b"]("))
