"""In Chinese, the only English in a frame or a finding is the learner's own code."""

import inspect
import re

import pytest

from puzzlelib import Frogs, set_language, stepper, watch, why
from tests.support import texts
from tests.watching.gallery import choices
from tests.watching.gallery.calls import calls
from tests.watching.gallery.mistakes import MISTAKES
from tests.watching.test_findings import findings_on_mistake

PYTHON = "None True False set inf frozenset Python why trace expected watch len"


def english_in(text, source):
    words = (set(re.findall("[A-Za-z]{3,}", each)) for each in (text, f"{source} {PYTHON}"))
    said, own = words
    return {word for word in said if not any(word in each for each in own)}


def sample_of(widget):
    for animation in widget._animations.values():
        for step in [*range(0, len(animation), len(animation) // 4 + 1), len(animation) - 1]:
            frame = animation.draw(step)
            yield from (frame.word, frame.sentence, animation.summary)
            for column in frame.columns:
                yield from (column.alt, *texts(column.svg()))


@pytest.mark.slow
@pytest.mark.parametrize("name", list(MISTAKES)[::2])
def test_findings_and_the_frames_of_faulty_programs(name, chinese):
    found, (right, wrong, _) = findings_on_mistake(MISTAKES[name]), MISTAKES[name]
    error = found._trace.error
    pythons = f"{type(error).__name__} {'' if found._trace.ran_away else error} generator"
    said = [found.summary, *(each.in_full for each in found), *sample_of(found.stepper())]
    assert not english_in(" ".join(said), f"{wrong.source} {wrong.call} {pythons} {right.result()}")


@pytest.mark.parametrize("name", ["queens", "orders", "fibonacci", "stairs", "by_iterators"])
def test_the_frames_of_right_programs(name, chinese):
    function, *args = calls()[name]
    said = " ".join(sample_of(stepper(watch(function, *args))))
    assert not english_in(said, f"{inspect.getsource(function)} list iterator")


def test_misuse_and_a_board_that_cannot_follow(chinese):
    trace = watch(choices.subsets, [1])
    assert "棋盘跟不上" in "".join(sample_of(stepper(trace, puzzle=Frogs(1))))
    for misuse in (
        lambda: watch(3),
        lambda: watch(len, []),
        lambda: why(3),
        lambda: stepper(trace, show="x"),
    ):
        with pytest.raises((TypeError, ValueError), match="。$"):
            misuse()


def test_a_trace_follows_a_change_of_language(chinese):
    trace = watch(choices.by_swaps, list("ab"))
    node = trace.calls.sample[1]
    assert trace.label(node) == "不变"
    set_language("en")
    assert trace.label(node) == "same"
