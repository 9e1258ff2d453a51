"""Programs, notebooks and boards written against a release keep working."""

import inspect
import json
from pathlib import Path

import nbformat
import pytest

import puzzlelib
from tools.lessons import run

RELEASE = json.loads(
    Path(__file__).with_name("cases").joinpath("releases/ef15287.json").read_bytes()
)


def released(expression):
    return eval(expression, {name: getattr(puzzlelib, name) for name in RELEASE["names"]})


def test_public_names():
    assert set(RELEASE["names"]) <= set(puzzlelib.__all__)


@pytest.mark.parametrize("expression", RELEASE["members"])
def test_members(expression):
    thing = released(expression)
    assert [name for name in RELEASE["members"][expression] if not hasattr(thing, name)] == []


@pytest.mark.parametrize("expression", RELEASE["parameters"])
def test_parameters_stay_and_new_ones_are_optional(expression):
    then = RELEASE["parameters"][expression]
    now = [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(released(expression)).parameters.values()
    ]
    by_position = [each for each in then if each[1].startswith("POSITIONAL")]
    assert now[: len(by_position)] == by_position
    assert [each for each in then if each not in now] == []
    assert [each for each in now if each not in then and each[2] is None] == []


@pytest.mark.parametrize("expression", RELEASE["boards"])
def test_seeded_boards(expression):
    rows = ["".join(map(str, row)) for row in released(expression).grid]
    assert rows == RELEASE["boards"][expression]


def test_modules_that_users_were_shown():
    from puzzlelib.cli import main
    from puzzlelib.exercises.judge import Case, Exercise
    from puzzlelib.search import depth_first

    assert callable(main)
    assert (depth_first.solve, depth_first.solutions) == (puzzlelib.solve, puzzlelib.solutions)
    gap = Exercise(
        cases=lambda: [Case(("R_L",), 1), Case(("RL_",), 2)], guess=lambda run: f"{run.got}?"
    )
    assert puzzlelib.check(gap, lambda state: state.index("_")).passed
    wrong = puzzlelib.check(gap, lambda state: 41)
    assert not wrong.passed and "41?" in wrong.message


def test_the_released_lessons_check_every_exercise():
    code = "\n".join(cell for cells in RELEASE["lessons"].values() for cell in cells)
    assert [name for name in RELEASE["exercises"] if f'assert check("{name}"' not in code] == []


@pytest.mark.parametrize("lesson", RELEASE["lessons"])
def test_released_lessons_run_and_their_answers_pass(lesson):
    """Each stub holds its folded answer, and each of their checks is an assertion."""
    cells = [nbformat.v4.new_code_cell(source) for source in RELEASE["lessons"][lesson]]
    assert run(nbformat.v4.new_notebook(cells=cells), after="print('end')") == "end\n"
