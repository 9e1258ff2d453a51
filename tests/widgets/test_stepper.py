import itertools
import re

import ipywidgets
import pytest
from PIL import Image

from puzzlelib import (
    Frogs,
    Jugs,
    Maze,
    Pipes,
    Queens,
    record,
    record_breadth_first,
    side_by_side,
    stepper,
)
from puzzlelib.describe.text import compact
from tests.frames import assert_each_step_is_drawn, text_outside
from tests.support import PIPES, Graph, press, random_graph, shown, texts
from tools.samples import Chain, open_maze

PUZZLES = [
    Frogs(2),
    Pipes(PIPES["boards"][-1]["grid"]),
    Maze.parse("S..\n.#.\n.G."),
    Jugs(),
    Queens(4),
]


def sweep(widget, steps=None):
    frames = []
    for step in steps or range(widget.slider.max + 1):
        widget.slider.value = step
        frame = widget._animation.draw(step)
        frames.append(frame.html())
        assert texts(widget._screen.value) == texts(frames[-1])
        assert [words for each in frame.columns for words in text_outside(each.svg())] == []
    return frames


@pytest.mark.parametrize("puzzle", [*PUZZLES, *map(random_graph, range(8))])
@pytest.mark.parametrize(
    "options",
    [
        {},
        pytest.param({"all_solutions": True, "budget": 60}, marks=pytest.mark.slow),
        {"max_depth": 2},
    ],
)
def test_each_step_has_a_picture_of_its_own(puzzle, options):
    trace = record(puzzle, **options)
    widget = stepper(trace)
    assert isinstance(widget.slider, ipywidgets.IntSlider)
    frames = sweep(widget)
    assert_each_step_is_drawn(widget._animation)
    drawn = (widget._animation.draw(step).columns for step in range(len(trace)))
    assert len({(left.body, right.body) for left, right in drawn}) == len(trace)
    assert [texts(frame)[0].lower() for frame in frames] == [step.kind for step in trace]
    assert sweep(widget, range(len(trace) - 1, -1, -1)) == frames[::-1]


def test_nodes_stay_put():
    def places(frame):
        tree = frame[frame.rindex("<svg") :]
        return set(re.findall(r'd="M[\d.]+ [\d.]+L([\d.]+ [\d.]+)"', tree))  # where edges end

    grown = [places(frame) for frame in sweep(stepper(Frogs(3)))]
    assert all(before <= after for before, after in itertools.pairwise(grown))
    assert (len(grown[0]), len(grown[-1])) == (0, 37)


def test_the_stack_shows_what_is_still_to_try():
    for budget in 3, None:
        puzzle, edges = Graph({}, [4]), {0: [1, 7, 8], 1: [2, 3], 2: [], 3: [4]}
        puzzle.children = lambda state, edges=edges: iter(edges[state])
        widget = stepper(record(puzzle, budget=budget))
        widget.slider.value = 2
        left = widget._animation.draw(2).columns[0]
        assert texts(left.svg())[-6:] == ["2", "–", "1", "3", "0", "7  8"]


@pytest.mark.parametrize(
    ("trace", "sentences"),
    [
        (
            record(Graph({"A": "BC", "B": "A", "C": "DE"}, "D", "A"), all_solutions=True),
            {
                0: "Push the start, A.",
                1: "Push B, a child of A.",
                2: "Skip A: it is on the current path.",
                3: "B is a dead end (each of its children is marked), so pop it and go back to A.",
                6: "D is a goal, and the stack is a solution of 2 moves.",
                7: "Pop the goal and go back to C, to look for more solutions.",
                9: "E is a dead end (it has no children), so pop it and go back to C.",
                10: "C has no child left to try, so pop it and go back to A.",
                11: "Pop the start, and the stack is empty. Found 1 solution, after 5 visits.",
            },
        ),
        (
            record(Pipes([[5, 5]] * 2)),
            {
                1: "Push (0,1,LEFT): the water leaves tile (0, 0) going right.",
                2: "(0,1,LEFT) is a dead end (going right runs off the board), "
                "so pop it and go back to (0,0,LEFT).",
            },
        ),
        (
            record(Chain(9), budget=2),
            {1: "Push 1, a child of 0. Here the search stops: its budget has run out."},
        ),
        (record(Chain(9), max_depth=1), {2: "Cut off 2: it lies deeper than max_depth=1."}),
    ],
)
def test_sentences_say_why(trace, sentences):
    animation = stepper(trace)._animation
    assert {step: animation.draw(step).sentence for step in sentences} == sentences


def test_only_a_single_step_forwards_is_animated():
    widget, moving = stepper(Frogs(3)), []
    for step in 1, 2, 9, 8, 9:
        widget.slider.value = step
        moving.append("puzzlelib-moving" in widget._screen.value)
    assert moving == [True, True, False, False, True]


def test_buttons():
    trace = record(Frogs(3), all_solutions=True)
    widget, other = stepper(trace), stepper(trace)
    visited = []
    for words in "Back", "Forward", "Next backtrack", "Next backtrack", "Next solution", "Back":
        press(widget, words)
        visited.append(widget.slider.value)
    assert visited == [0, 1, 4, 7, 60, 59] and other.slider.value == 0
    for _ in range(3):
        press(widget, "Next solution")
    assert trace[widget.slider.value].kind == "goal"
    assert widget._notice.value == "There is no solution after this step."


def test_playing_goes_on_from_the_slider_and_pauses_at_the_end():
    widget = stepper(Frogs(1))
    widget.slider.value, widget._player.playing = 2, True
    for expected in (3, True), (4, False):
        widget._player.value += 1
        assert (widget.slider.value, widget._player.playing) == expected
    widget._player.playing = True
    assert widget.slider.value == 0


def test_an_error_shows_in_the_widget():
    puzzle = Chain(3)
    puzzle.picture = lambda state: str(1 / (2 - state))
    widget = stepper(puzzle)
    widget.slider.value = 2
    assert "ZeroDivisionError" in shown(widget)


def test_a_reader_with_no_kernel_gets_a_still():
    widget = stepper(Frogs(3))
    data, _ = widget._repr_mimebundle_()
    told = widget._animation.draw(widget._animation.telling_step())
    assert "image/png" in data and told.word == "POP" and told.sentence in data["text/html"]
    assert data["text/plain"] == repr(widget) and widget.slider.value == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: record(open_maze(7), all_solutions=True, budget=250_000),
        lambda: record(Chain(100_000)),
        lambda: record(Graph({0: range(1, 2001)}, [2000])),
        lambda: record(Pipes.random(100, 100, seed=1, solvable=True).pruned()),
    ],
)
def test_frames_stay_small_at_scale_and_show_the_top_of_the_stack(make):
    trace = make()
    widget, steps = stepper(trace), [*range(0, len(trace), len(trace) // 9), len(trace) - 1]
    assert max(map(len, sweep(widget, steps))) < 90_000
    for step in steps:
        top = compact(trace[step].stack[-1], 22)
        assert all(
            top in " ".join(texts(each.svg())) for each in widget._animation.draw(step).columns
        )


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_side_by_side(puzzle):
    traces = {
        "<DFS>": record(puzzle),
        "BFS": record_breadth_first(puzzle),
        "none": record(puzzle, avoid="nothing", budget=9),
    }
    widget = side_by_side(traces)
    sweep(widget)
    lanes = widget._animation.draw(widget.slider.max).columns
    for (title, trace), lane in zip(traces.items(), lanes, strict=True):
        expected = {title, f"{trace.result.nodes} visits", trace.result.status.upper()}
        assert expected <= set(texts(lane.svg()))


def test_a_race_shows_the_queue_front_first_and_jumps():
    puzzle = Graph({"A": "BC", "B": "DE", "C": "F"}, "F", "A")
    widget = side_by_side([record(puzzle), record_breadth_first(puzzle)])
    stack, queue = (texts(each.svg()) for each in widget._animation.draw(6).columns)
    assert "A" in stack and "C  D  E" in queue
    visited = []
    for words in "Next backtrack", "Next backtrack", "Next solution":
        press(widget, words)
        visited.append(widget.slider.value)
    assert visited == [3, 5, 9]


def test_saving(tmp_path):
    widget = stepper(Frogs(1))
    widget.save(tmp_path / "frogs.gif")
    assert Image.open(tmp_path / "frogs.gif").n_frames == 5
    long = stepper(Chain(2000))
    for name, limit in ("a.html", "1,000"), ("a.gif", "300"), ("a.mp4", ".svg"):
        with pytest.raises(ValueError, match=limit):
            long.save(tmp_path / name)
        assert not (tmp_path / name).exists()
    long.save(tmp_path / "part.gif", steps=range(10, 13))
    assert Image.open(tmp_path / "part.gif").n_frames == 3


def test_saving_the_present_step(tmp_path):
    widget = stepper(Frogs(2))
    widget.slider.value = 3
    widget.save(tmp_path / "step.svg")
    widget.save(tmp_path / "step.PNG")
    assert widget._animation.draw(3).sentence in texts((tmp_path / "step.svg").read_text("utf-8"))
    assert Image.open(tmp_path / "step.PNG").width > 1800


@pytest.mark.parametrize(
    ("name", "options", "named"),
    [
        ("a.gif", {"steps": 8}, r"steps=range\(8\)"),
        ("a.gif", {"seconds": -1}, "-1"),
        ("a.gif", {"seconds": "1"}, "'1'"),
        ("a.html", {"steps": [99]}, "0 to 4"),
        ("a.png", {"steps": [1]}, "slider.value"),
    ],
)
def test_a_mistake_in_saving_gets_a_message(tmp_path, name, options, named):
    with pytest.raises((TypeError, ValueError), match=named):
        stepper(Frogs(1)).save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
