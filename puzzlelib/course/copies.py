"""Learners' copies of the lessons."""

import ast
from contextlib import suppress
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
from puzzlelib.course.translation import add_switch, language_of, translate, translated_page


def learners_copy(lesson: Path, *, solutions: bool = True, language: str = "en") -> NotebookNode:
    """The lesson, with no output under a cell tagged `reveal`: the learner predicts it first."""
    notebook = read(lesson)
    translate(notebook, lesson.stem, language)
    add_switch(notebook, language)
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


def edition(folder: Path, language: str | None) -> tuple[Path, str]:
    """Where copies go, and their language, which by default is that of the copies in `folder`.

    Two languages never share a folder: the second gets one inside it, named for the language.
    """
    for lesson in lessons():
        with suppress(OSError, CourseError):  # A learner may have lost or damaged a copy.
            held = language_of(read(folder / lesson.name))
            wanted = language or held
            return (folder if wanted == held else folder / wanted), wanted
    return folder, language or "en"


def write_copies(folder: Path, *, solutions: bool = True, language: str = "en") -> dict[Path, bool]:
    """Write a learner's copy of each lesson that `folder` lacks, and of the pages they link to.

    folder: where they go. It is made if need be.
    solutions: False makes a handout, with no hints or answers.
    language: the code of one of the catalogues, or "en".

    Returns each copy's path, with True if it was written and False if it was there already.
    """
    written = {}
    for lesson in lessons():
        target = folder / lesson.name
        written[target] = not target.exists() or target.stat().st_size == 0
        if written[target]:
            copy = learners_copy(lesson, solutions=solutions, language=language)
            write_whole(target, as_bytes(copy))
    write_pages(folder, language)
    return written


def write_pages(folder: Path, language: str = "en") -> None:
    for page in linked_pages():
        if not (folder / page.name).exists():
            text = translated_page(page.read_text(encoding="utf-8"), page.stem, language)
            write_whole(folder / page.name, text.replace("](../notebooks/", "](").encode())
