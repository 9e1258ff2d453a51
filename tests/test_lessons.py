"""What nbval cannot see: sliders, folded answers, and the form of a lesson."""

import re
import statistics

import pytest

from tools.lessons import LESSONS, ROOT, WIDGET_VIEW, folded_answers, read, run, tagged

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)

COLLECT_STEPPERS = """
from puzzlelib.view.widgets.stepping import Stepper as _Stepper
_steppers, _build = [], _Stepper.__init__
_Stepper.__init__ = lambda self, *given: _steppers.append(self) or _build(self, *given)
"""
SWEEP = """
for _widget in _steppers:
    for _pace in _widget._films:
        _widget._pace.value = _pace
        _frames = set()
        for _step in range(_widget.slider.max + 1):
            _widget.slider.value = _step
            _frames.add(hash(_widget._screen.value))
            for _fault in "could not be drawn", "cannot follow":
                assert _fault not in _widget._screen.value, (_widget, _step)
        assert len(_frames) == _widget.slider.max + 1
print(len(_steppers))
"""


@each_lesson
def test_folded_answers_pass_and_every_slider_sweeps(lesson):
    notebook = read(lesson)
    stubs = tagged(notebook, "exercise")
    for stub, answer in zip(stubs, folded_answers(notebook), strict=True):
        stub.source = answer
    swept = run(notebook, COLLECT_STEPPERS, SWEEP)
    for stub in stubs:
        (output,) = notebook.cells[notebook.cells.index(stub) + 1].outputs
        assert "passed all" in output.data["text/plain"]
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert int(swept) == len(re.findall(r"\b(?:stepper|side_by_side)\(", code))


@each_lesson
def test_the_form_of_a_lesson(lesson):
    notebook = read(lesson)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    lengths = [len(cell.source.splitlines()) for cell in code]
    assert max(lengths) <= 20 and statistics.median(lengths) <= 6
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "## Recap" in notebook.cells[-1].source
    stubs = tagged(notebook, "exercise")
    assert len(stubs) >= 3 or lesson == LESSONS[0]
    for stub in stubs:
        check, solution = notebook.cells[notebook.cells.index(stub) + 1 :][:2]
        assert "not attempted yet" in check.outputs[0].data["text/plain"]
        assert solution.metadata.tags == ["solution"] and "Hint" in solution.source
    stored = lesson.read_text(encoding="utf-8")
    for leak in WIDGET_VIEW, "widget-state", "ipykernel_", str(ROOT) + "/", '"stderr"':
        assert leak not in stored
