"""A check says the same in Chinese as in English, and leaves no English in what it says."""

import re
from dataclasses import replace

import pytest

from puzzlelib import Frogs, check, check_puzzle, exercise, set_language
from puzzlelib.exercises import cases
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.mistakes import wrong_programs
from puzzlelib.language import tr
from tests.exercises.lessons import ANSWERS, TRIALS
from tests.exercises.lessons.your_own_puzzle import model
from tests.exercises.test_checks import FLAWED, defined
from tests.exercises.test_exercise import SEAS, diagonal, islands

pytestmark = pytest.mark.usefixtures("memory_measured_roughly", "chinese")

# Code, quoted values, and Python's own errors. Ours begin with "it".
NOT_OURS = re.compile(r"`[^`]*`|'[^']*'|\w+Error: (?!it )[ -~]*|closed < opened|from \w+ import")
ENGLISH = re.compile(r"[A-Za-z]{2,}:? [a-z]+\b|\b[A-Z][a-z]+(?<!None)(?<!True)(?<!False)[.:] ")


def in_both(checking):
    """Hold a feedback's two languages equal, and give the Chinese."""
    set_language("en")
    english = checking()
    set_language("zh")
    chinese = checking()
    assert facts(chinese) == facts(english), english
    return all_chinese(chinese)


def all_chinese(chinese):
    for line in chinese.message.splitlines():
        assert re.search("[一-鿿]", line) and not ENGLISH.search(NOT_OURS.sub("", line)), line
    for alt in re.findall('alt="([^"]*)"', chinese._repr_html_()):
        assert not ENGLISH.search(alt), alt
    return chinese


def facts(feedback):
    return feedback.status, list(feedback.details), feedback.finding and feedback.finding.kind


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_with_its_stub_a_right_answer_and_odd_ones(name):
    assert in_both(lambda: check(name, ...)).status == "not attempted"
    assert all_chinese(check(name, TRIALS[name].right)).passed
    for wrong in lambda *_: 7, lambda *_: [], lambda *_: None, lambda *_: 1 / 0, lambda: 0, 7:
        assert in_both(lambda wrong=wrong: check(name, wrong)).status == "failed"


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gets_its_own_guess_and_no_other(name, monkeypatch):
    """This is slow, so it runs once. In Chinese it also shows that each verdict is translated."""
    for words, program in wrong_programs(EXERCISES[name]):
        # What the first part of the evidence tells apart, all of it does.
        with monkeypatch.context() as patch:
            patch.setattr("puzzlelib.exercises.mistakes._LINES_IN_ALL", 2000)
            feedback = check(name, program)
        if "A guess" not in feedback.details:
            feedback = check(name, program)
        assert all_chinese(feedback).status == "failed", words
        assert feedback.details.get("A guess") == tr(words)


@pytest.mark.slow
@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer.about[:40])
def test_answers_that_are_easy_to_misjudge(answer):
    feedback = all_chinese(check(answer.exercise, defined(answer)))
    assert (feedback.status, "A guess" in feedback.details) == (answer.status, bool(answer.guess))


@pytest.mark.parametrize("puzzle", [puzzle for puzzle, _ in FLAWED])
def test_a_flawed_puzzle(puzzle):
    assert in_both(lambda: check_puzzle(puzzle)).status == "failed"


def test_a_sound_puzzle():
    for puzzle in Frogs(2), Frogs(50), model(0, lambda state: [], bool):
        assert in_both(lambda puzzle=puzzle: check_puzzle(puzzle)).passed


def test_the_cases_are_the_same_in_either_language():
    def made(code):
        set_language(code)
        found = cases.puzzles.__wrapped__()
        set_language("en")
        return repr(found)

    assert made("zh") == made("en")


def test_details_keep_their_english_keys_and_are_shown_in_chinese():
    feedback = in_both(lambda: check("find_path", lambda puzzle: None))
    assert feedback.details["Expected"] == "['A', 'G']"
    assert "最小的出错用例：<lambda>(<起点：A；目标：G；走法：A→G>)" in feedback.message
    assert "<b>预期结果：</b>" in feedback._repr_html_()
    assert check("findpath", len).details["第 4 课"] == "replay、tallest_stack、push_order"
    set_language("en")
    assert "预期结果：" in feedback.message


@pytest.mark.parametrize(
    "words", ["{corners} join, as in {0}.", "The result is wrong.", "对角相连。"]
)
def test_an_instructors_words_are_shown_as_written(words):
    plain = exercise("islands", islands, SEAS)
    for it in replace(plain, mistakes={words: diagonal}), replace(plain, guess=lambda run: words):
        set_language("zh")
        assert check(it, diagonal).details["A guess"] == words
        set_language("en")
        assert check(it, diagonal).details["A guess"] == f"Perhaps {words}"
    set_language("zh")
    it = exercise("islands", islands, SEAS, same=lambda got, expected: got == expected or words)
    assert check(it, diagonal).message.startswith(f"islands：还没通过。{words}")
