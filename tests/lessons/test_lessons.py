"""The form of a lesson. nbval runs it, with the cells that plugin.py adds."""

import re
import statistics

import pytest

from puzzlelib.course.copies import write_copies
from tools.lessons import LESSONS, ROOT, WIDGET_VIEW, exercises, read, tagged

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    return next(iter(write_copies(tmp_path_factory.mktemp("copies")))).parent


@each_lesson
def test_the_form_of_a_lesson(lesson):
    notebook = read(lesson)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    lengths = [len(cell.source.splitlines()) for cell in code]
    assert max(lengths) <= 20 and statistics.median(lengths) <= 6
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert len(tagged(notebook, "exercise")) >= 3 or lesson == LESSONS[0]
    assert {cell.cell_type for cell in tagged(notebook, "reveal")} == {"code"}
    stored = lesson.read_text(encoding="utf-8")
    for leak in WIDGET_VIEW, "widget-state", "ipykernel_", str(ROOT) + "/", '"stderr"':
        assert leak not in stored


@each_lesson
def test_a_lesson_has_at_most_2300_words_with_its_folds(lesson):
    prose = [cell.source for cell in read(lesson).cells if cell.cell_type == "markdown"]
    assert len(" ".join(prose).split()) <= 2300


@each_lesson
def test_the_links_in_a_learners_copy_lead_to_its_own_files(lesson, copies):
    prose = "".join(cell.source for cell in read(copies / lesson.name).cells)
    prose += "".join(page.read_text(encoding="utf-8") for page in copies.glob("*.md"))
    for target in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))", prose):
        assert (copies / target).is_file(), target


@each_lesson
def test_opening_a_hint_cannot_show_the_answer(lesson):
    """A double click shows the source of a whole Markdown cell."""
    notebook = read(lesson)
    folds = []
    for each in exercises(notebook):
        assert each.hints
        folds += [*each.hints, each.answer]
    assert folds == tagged(notebook, "solution")
    for cell in folds:
        assert cell.cell_type == "markdown"
        assert cell.source.startswith("<details>") and cell.source.endswith("</details>")
        assert cell.source.count("<details>") == 1
