"""Each generated lesson is run with its answers and drawn at every step, and shows no English."""

import re

import pytest

from puzzlelib import Inlet
from puzzlelib.course.copies import learners_copy
from tests.lessons.one_kernel import run_in_turn
from tools.catalogues import stored
from tools.lessons import LESSONS, code_with_answers

START = "from tests.lessons.probe import Probe as _Probe\n_probe = _Probe(get_ipython())"
WORD = re.compile(r"[A-Za-z_]{2,}")
# Python's own errors, words that are cut, and special methods.
NOT_PROSE = re.compile(r"\w+Error(: [ -~]+)?|\w+…|…\w+|__[a-z]+__")
NAMES = {*Inlet.__members__, "True", "False", "None", "Python"}
# States such as RR_LL are in capitals, and so are a few of our own words.
OUR_WORDS = {
    word.lower() for each in stored("zh", "widgets") for word in WORD.findall(str(each.id))
}


@pytest.fixture(scope="module")
def runs():
    """Each lesson's code, and the words that it shows."""
    lessons = [code_with_answers(learners_copy(lesson, language="zh")) for lesson in LESSONS]
    printed = run_in_turn([START, *code, last_cell(code)] for code in lessons)
    return dict(zip(LESSONS, zip(lessons, map(str.splitlines, printed), strict=True), strict=True))


def last_cell(code):
    steppers = len(re.findall(r"\b(?:stepper|side_by_side)\(", "\n".join(code)))
    return f"_probe.sweep({steppers})\nprint(*_probe.texts(), sep='\\n')"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_shows_no_word_that_is_not_code(lesson, runs):
    code, shown = runs[lesson]
    known = {*WORD.findall(" ".join(code)), *NAMES}
    strings = " ".join(re.findall(r'"[a-z]+"', " ".join(code)))  # A search may cut these up.
    known |= {part for part in re.findall(r"'([a-z]+)'", " ".join(shown)) if part in strings}
    english = {
        word: text
        for text in shown
        for word in WORD.findall(NOT_PROSE.sub("", text))
        if word not in known and (word != word.upper() or word.lower() in OUR_WORDS)
    }
    assert shown and english == {}
