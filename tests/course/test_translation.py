"""Copies, homework and feedback in another language."""

import json
import re

import nbformat
import pytest

from puzzlelib import cli, language
from puzzlelib.course.copies import learners_copy
from puzzlelib.course.notebooks import read
from tests.course.classroom import answered, hand_in, mark, marks, page, released
from tests.test_language import bare
from tools.lessons import LESSONS, folded_answers

CHINESE = re.compile("[一-鿿]")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_chinese_lesson_has_the_same_code_ids_and_tags(lesson):
    english, chinese = (learners_copy(lesson, language=code) for code in ("en", "zh"))
    nbformat.validate(chinese)
    switch = next(cell for cell in chinese.cells if cell.cell_type == "code")
    assert 'set_language("zh")' in switch.source
    chinese.cells.remove(switch)
    for one, other in zip(english.cells, chinese.cells, strict=True):
        assert (one.id, one.metadata) == (other.id, other.metadata)
        if one.cell_type == "code":
            assert bare(one.source) == bare(other.source) and not other.outputs
        else:
            assert CHINESE.search(other.source)


def test_a_changed_cell_falls_back_to_english(tmp_path):
    notebook = read(LESSONS[4])
    notebook.cells[0].source += " One more sentence."
    (tmp_path / LESSONS[4].name).write_text(json.dumps(notebook))
    first, *rest = learners_copy(tmp_path / LESSONS[4].name, language="zh").cells
    assert first.source == notebook.cells[0].source
    assert all(CHINESE.search(cell.source) for cell in rest if cell.cell_type == "markdown")


@pytest.mark.parametrize(("first", "second"), [("en", "zh"), ("zh", "en")])
def test_a_second_language_gets_a_folder_of_its_own(tmp_path, first, second):
    assert cli.main(["copy", str(tmp_path), "--lang", first]) == 0
    (tmp_path / LESSONS[0].name).write_text("damaged")
    before = contents(tmp_path)
    assert cli.main(["copy", str(tmp_path), "--lang", second.upper()]) == 0
    assert contents(tmp_path) == before and contents(tmp_path / second).keys() == before.keys()
    folders = {first: tmp_path, second: tmp_path / second}
    assert "# 术语表" in (folders["zh"] / "glossary.md").read_text(encoding="utf-8")
    assert "# Glossary" in (folders["en"] / "glossary.md").read_text(encoding="utf-8")
    (tmp_path / LESSONS[2].name).unlink()
    assert cli.main(["copy", str(tmp_path)]) == 0  # With no flag, the folder keeps its language.
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_homework_is_marked_alike_in_either_language_with_feedback_in_its_own(tmp_path):
    course, name = tmp_path / "course", f"homework_{LESSONS[5].stem}"
    right, *_ = folded_answers(read(LESSONS[5]))
    for code in "en", "zh":
        assert cli.main(["homework", str(course), "5", "--lang", code]) == 0
        notebook = answered(released(course, name), right)
        assert "../docs/" not in json.dumps(notebook)
        notebook.cells.append(nbformat.v4.new_code_cell("import os; os._exit(1)"))
        hand_in(tmp_path / "returned" / code, notebook)
    (tmp_path / "returned" / "absent").mkdir()
    assert mark(course, tmp_path / "returned") == 0
    assert marks(course)["en"] == marks(course)["zh"] and marks(course)["zh"].startswith("1 0")
    assert not CHINESE.search(page(course, "en", name))
    assert '<html lang="zh">' in page(course, "zh", name)
    assert "让 Python 退出了" in page(course, "zh", name)
    assert "没有批改到你的文件" in page(course, "absent", name)
    assert language.language() == "en"
