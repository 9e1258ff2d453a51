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
        assert "could not be drawn" not in shown(widget)
        frames.append(widget._screen.value)
    assert len({re.search(r'viewBox="[^"]+"', frame)[0] for frame in frames}) == 1
    return frames


@pytest.mark.parametrize("puzzle", [*PUZZLES, *map(random_graph, range(8))])
@pytest.mark.parametrize("options", [{}, {"all_solutions": True, "budget": 60}, {"max_depth": 2}])
def test_each_step_has_a_picture_of_its_own(puzzle, options):
    trace = record(puzzle, **options)
    widget = stepper(trace)
    assert isinstance(widget.slider, ipywidgets.IntSlider)
    frames = sweep(widget)
    assert len(set(frames)) == len(trace)
    assert [texts(frame)[0].lower() for frame in frames] == [step.kind for step in trace]
    assert sweep(widget, range(len(trace) - 1, -1, -1)) == frames[::-1]


def test_nodes_stay_put():
    def places(frame):
        tree = frame[frame.index("Search tree") : frame.index(">Stack<")]
        return set(re.findall(r'<text x="([\d.]+)" y="([\d.]+)"[^>]*>([RL_]{7})', tree))

    grown = [places(frame) for frame in sweep(stepper(Frogs(3)))]
    assert all(before <= after for before, after in itertools.pairwise(grown))
    assert (len(grown[0]), len(grown[-1])) == (1, 38)


def test_the_stack_shows_what_is_still_to_try():
    for budget in 3, None:
        widget = stepper(
            record(Graph({0: iter([1, 7, 8]), 1: [2, 3], 2: [], 3: [4]}, [4]), budget=budget)
        )
        widget.slider.value = 2
        assert texts(widget._screen.value)[-6:] == ["2", "–", "1", "3", "0", "7 8"]


def test_sentences_say_why():
    told = " ".join(
        " ".join(texts(frame)[:3])
        for frame in sweep(stepper(record(PUZZLES[1], all_solutions=True)))
    )
    for words in "already used", "dead end", "runs off the board", "is a goal", "no child left":
        assert words in told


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
    assert trace[widget.slider.value].kind == "goal" and "no solution after" in widget._notice.value


def test_playing_goes_on_from_the_slider_and_pauses_at_the_end():
    widget = stepper(Frogs(1))
    widget.slider.value, widget._player.playing = 2, True
    for expected in (3, True), (4, False):
        widget._player.value += 1
        assert (widget.slider.value, widget._player.playing) == expected


def test_an_error_shows_in_the_widget():
    puzzle = Chain(3)
    puzzle.picture = lambda state: str(1 / (2 - state))
    widget = stepper(puzzle)
    widget.slider.value = 2
    assert "ZeroDivisionError" in shown(widget)


def test_a_reader_with_no_kernel_gets_a_still():
    widget = stepper(Frogs(3))
    data, _ = widget._repr_mimebundle_()
    assert "image/png" in data and "dead end" in data["text/html"]
    assert data["text/plain"].startswith("Stepper over 61 steps") and widget.slider.value == 0


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: record(open_maze(7), all_solutions=True, budget=250_000), "a part"),
        (lambda: record(Chain(100_000)), "more frames below"),
        (lambda: record(Graph({0: range(1, 1001)}, [1000])), "many"),
        (lambda: record(Pipes.random(100, 100, seed=1, solvable=True).pruned()), "Showing rows"),
    ],
)
def test_frames_stay_small_at_scale(make, words):
    trace = make()
    frames = sweep(stepper(trace), [*range(0, len(trace), len(trace) // 9), len(trace) - 1])
    assert max(map(len, frames)) < 90_000 and words in frames[5]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_side_by_side(puzzle):
    traces = {
        "<DFS>": record(puzzle),
        "BFS": record_breadth_first(puzzle),
        "none": record(puzzle, avoid="nothing", budget=9),
    }
    last = texts(sweep(side_by_side(traces))[-1])
    assert "<DFS>" in last and any("in the queue" in words for words in last)
    assert [words for words in last if re.fullmatch(r"\d+ visits", words)] == [
        f"{trace.result.nodes} visits" for trace in traces.values()
    ]


def test_saving(tmp_path):
    widget = stepper(Frogs(1))
    widget.save(tmp_path / "frogs.gif")
    assert Image.open(tmp_path / "frogs.gif").n_frames == 5
    long = stepper(Chain(2000))
    for name, limit in ("a.html", "1,000"), ("a.gif", "300"), ("a.mp4", ".html or .gif"):
        with pytest.raises(ValueError, match=limit):
            long.save(tmp_path / name)
        assert not (tmp_path / name).exists()
    long.save(tmp_path / "part.gif", steps=range(10, 13))
    assert Image.open(tmp_path / "part.gif").n_frames == 3
