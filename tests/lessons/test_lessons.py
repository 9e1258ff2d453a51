"""What nbval cannot see: sliders, folded answers, and the form of a lesson."""

import json
import re
import statistics

import pytest
from nbformat.v4 import new_code_cell

from tools.lessons import LESSONS, ROOT, WIDGET_VIEW, exercises, folded_answers, read, run, tagged

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)

# This runs last in the lesson's kernel, where `Out` holds the value of each cell by its number.
SWEEP = """
def _sweep():
    import json
    from puzzlelib.exercises.feedback import Feedback
    from puzzlelib.widgets.stepper import Stepper

    steppers = [value for value in Out.values() if isinstance(value, Stepper)]
    for widget in steppers:
        for each in widget._animations.values():
            frames = {hash(each.draw(step).html()) for step in range(len(each))}
            assert len(frames) == len(each), f"Two steps look alike in: {each.summary}"
    verdicts = {n: value.status for n, value in Out.items() if isinstance(value, Feedback)}
    print(json.dumps([len(steppers), verdicts]))

_sweep()
"""


@each_lesson
def test_folded_answers_pass_and_every_step_is_drawn(lesson):
    notebook = read(lesson)
    checks = []
    for each, answer in zip(list(exercises(notebook)), folded_answers(notebook), strict=True):
        again = new_code_cell(each.check.source)
        after = notebook.cells.index(each.check) + 1
        notebook.cells[after:after] = [new_code_cell(answer), again]
        checks.append((each.check, again))
    steppers, verdicts = json.loads(run(notebook, after=SWEEP))
    for pair in checks:
        said = [verdicts[str(cell.execution_count)] for cell in pair]
        assert said == ["not attempted", "passed"], pair[1].outputs
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert steppers == len(re.findall(r"\b(?:stepper|side_by_side)\(", code))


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
