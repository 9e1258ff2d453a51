"""Each generated lesson is run with its answers, and all that it shows is searched for English."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from puzzlelib import Inlet
from puzzlelib.course.copies import learners_copy
from tools.catalogues import stored
from tools.lessons import LESSONS, ROOT, code_with_answers, run

START = f"""import sys as _sys
_sys.path.insert(0, {str(ROOT)!r})
from tests.lessons.probe import Probe as _Probe
_probe = _Probe(get_ipython())"""
WORD = re.compile(r"[A-Za-z_]{2,}")
# Python's own errors, words that are cut, and special methods.
NOT_PROSE = re.compile(r"\w+Error(: [ -~]+)?|\w+…|…\w+|__[a-z]+__")
NAMES = {*Inlet.__members__, "True", "False", "None", "Python"}
# States such as RR_LL are in capitals, and so are a few of our own words.
OUR_WORDS = {
    word.lower() for each in stored("zh", "widgets") for word in WORD.findall(str(each.id))
}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_shows_no_word_that_is_not_code(lesson):
    code = code_with_answers(learners_copy(lesson, language="zh"))
    notebook = new_notebook(cells=list(map(new_code_cell, code)))
    shown = run(notebook, START, "print(*_probe.texts(), sep='\\n')").splitlines()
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
