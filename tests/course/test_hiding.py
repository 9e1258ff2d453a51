"""Which cells of an instructor's notebook are kept from the students."""

import pytest
from nbformat.v4 import new_code_cell

from puzzlelib.course import CourseError
from puzzlelib.course.hiding import Hidden

TASK = "task = exercise('t', right, [(n,) for n in sizes])"


@pytest.mark.parametrize(
    ("cells", "hidden"),
    [
        (["def inner(): ...", "def right(n): return inner()", "sizes = [1]", TASK], {0, 1, 2, 3}),
        (["sizes = [1]", "sizes = sizes + [2]", "sizes += [3]", TASK], {0, 1, 2, 3}),
        (["%matplotlib inline\ndef right(n): ...", TASK, "right(3)", "check(task, f)"], {0, 1, 2}),
        (["n = 5", TASK, "print(n)", "{n: 1 for n in 'ab'}"], {1}),
        (["k = 5", f"for k in range(3): print(k)\n{TASK}", "for k in 'ab': print(k)"], {1}),
        (["import math", "def right(n): return math.pi", TASK, "math.e"], {1, 2}),
        (["import puzzlelib as pl", TASK.replace("exercise", "pl.exercise")], {1}),
        (["import random", "random.seed(1)", TASK, "random.seed(2)"], {1, 2}),
    ],
)
def test_what_an_exercise_is_made_from_is_hidden_and_no_more(cells, hidden):
    assert Hidden(list(map(new_code_cell, cells))).places == hidden


def stub(source):
    return new_code_cell(source, metadata={"tags": ["exercise"]})


def test_a_hidden_helper_that_a_stub_mentions_is_noticed():
    hidden = ["def near(n): ...\ndef mine(n): near(n)\ndef right(n): mine(n)", TASK]
    cells = [*map(new_code_cell, hidden), stub("def mine(n):\n    ...  # use near(n), go right")]
    assert Hidden(cells).mentioned() == ["near"]


def test_a_check_in_the_exercises_cell_is_told_to_move():
    with pytest.raises(CourseError, match="Cell 2 .* Move its check"):
        Hidden([stub("def mine(n): ..."), new_code_cell(f"{TASK}\ncheck(task, mine)")])
    assert Hidden([new_code_cell(f"{TASK}\ncheck(task, right)")]).places == {0}
