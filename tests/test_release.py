"""Programs, notebooks and boards written against a release keep working.

Each file in cases/releases records what one release offered, and is never edited. Its lessons are
as `code_with_answers` gives them.
"""

import inspect
import json
from pathlib import Path

import pytest

import puzzlelib
from tests.lessons.one_kernel import run_in_turn
from tools.lessons import LESSONS, code_with_answers, read

RELEASES = {
    path.stem: json.loads(path.read_bytes())
    for path in sorted(Path(__file__).with_name("cases").glob("releases/*.json"))
}
# nbval runs these with their answers, so a released lesson with the same code need not run again.
TODAY = [code_with_answers(read(lesson)) for lesson in LESSONS]


def each_of(part):
    found = [
        pytest.param(name, then, id=f"{commit}-{name}")
        for commit, release in RELEASES.items()
        for name, then in release[part].items()
    ]
    return pytest.mark.parametrize(("name", "then"), found)


def released(expression):
    return eval(expression, {name: getattr(puzzlelib, name) for name in puzzlelib.__all__})


@pytest.mark.parametrize("commit", RELEASES)
def test_public_names(commit):
    assert set(RELEASES[commit]["names"]) <= set(puzzlelib.__all__)


@pytest.mark.parametrize(
    "name", sorted({name for release in RELEASES.values() for name in release["exercises"]})
)
def test_exercise_names(name):
    def stub(*arguments):
        raise NotImplementedError

    assert puzzlelib.check(name, stub).status == "not attempted"


@each_of("members")
def test_members(name, then):
    thing = released(name)
    assert [member for member in then if not hasattr(thing, member)] == []


@each_of("parameters")
def test_parameters_stay_and_new_ones_are_optional(name, then):
    now = [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(released(name)).parameters.values()
    ]
    by_position = [each for each in then if each[1].startswith("POSITIONAL")]
    assert now[: len(by_position)] == by_position
    assert [each for each in then if each not in now] == []
    assert [each for each in now if each not in then and each[2] is None] == []


@each_of("boards")
def test_seeded_boards(name, then):
    assert ["".join(map(str, row)) for row in released(name).grid] == then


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


@pytest.mark.slow
@pytest.mark.parametrize("commit", RELEASES)
def test_released_lessons_run_and_their_answers_pass(commit):
    lessons = RELEASES[commit]["lessons"].values()
    changed = [[*cells, "print('end')"] for cells in lessons if cells not in TODAY]
    assert run_in_turn(changed) == ["end\n"] * len(changed)
