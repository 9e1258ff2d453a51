"""The searches, pictures and widgets in Chinese: all of it is said, and all of it fits."""

import random
import re
from xml.etree import ElementTree

import pytest

from puzzlelib import (
    Frogs,
    Jugs,
    Maze,
    Pipes,
    Queens,
    draw_data,
    draw_graph,
    draw_moves,
    draw_path,
    draw_tree,
    play,
    predict,
    record,
    record_breadth_first,
    set_language,
    side_by_side,
    solve,
    stepper,
)
from puzzlelib.describe.text import columns, wrapped
from puzzlelib.pictures.plots import fonts
from puzzlelib.pictures.stills import draw_itself
from tests import own_puzzles as own
from tests.in_browser import MEASURE
from tests.pictures.test_pictures import needs_fonts
from tests.support import Graph, buttons, on_screen, puzzle_with, run_python
from tools.samples import Chain, open_maze

pytestmark = pytest.mark.usefixtures("chinese")
PUZZLES = [
    *(Frogs(2), Frogs(30), Pipes.example(), Pipes.random(30, 30, seed=3), Jugs(), Jugs((2, 4), 3)),
    *(Queens(6), Maze.parse("S.#\n.##\n#.G"), open_maze(60), own.Sudoku(), own.Pegs()),
    Graph({0: range(1, 200)}, [199]),
]
CODE = (
    r'(?:solved|unsolvable|unknown):|LEFT|RIGHT|TOP|BOTTOM|[RL_]+|max_depth|budget|None|avoid="\w+"'
)
# Each word must lie within the smallest panel or label that holds its middle, and clear of others.
MISFITS = """() => [...document.querySelectorAll("svg[role=img]")].flatMap(svg => {
    const box = each => each.getBoundingClientRect(), slack = 1.5;
    const holders = [svg, ...svg.querySelectorAll("rect[rx]")].map(box).sort((a, b) => a.width - b.width);
    const texts = [...svg.querySelectorAll("text")];
    return texts.filter(text => /\\p{Script=Han}/u.test(text.textContent)).filter(text => {
        const {left, right, top, bottom} = box(text), x = (left + right) / 2, y = (top + bottom) / 2;
        const holder = holders.find(each => each.left < x && x < each.right && each.top < y && y < each.bottom);
        const meets = other => other.left + slack < right && left + slack < other.right && other.top < y && y < other.bottom;
        return !holder || left < holder.left - slack || right > holder.right + slack
            || texts.some(other => other !== text && meets(box(other)));
    }).map(text => text.textContent);
})"""  # noqa: E501


def english_in(words, code=CODE):
    return re.findall("[A-Za-z]{2,}", re.sub(code, "", words))


def words_of(markup):
    """What is written, and what a screen reader or a tooltip says."""
    parts = ElementTree.fromstring(markup).iter()
    return " ".join(f"{each.text or ''} {each.get('aria-label', '')}" for each in parts)


def screens(puzzle):
    """The markup of each still and widget, and the words on the widget's controls."""
    chooser = random.Random(0)
    traces = [
        record(puzzle, all_solutions=True, budget=150),
        record(puzzle, avoid="seen", max_depth=3),
        record_breadth_first(puzzle, max_depth=4, budget=150),
    ]
    for trace in traces:
        yield f"<div>{draw_itself(trace.result).svg()}</div>", repr(trace)
    yield f"<div>{draw_moves(puzzle, traces[0][-1].state).svg()}</div>", ""
    for widget in *map(stepper, traces), side_by_side(traces):
        for step in *range(0, widget.slider.max, widget.slider.max // 12 + 1), widget.slider.max:
            widget.slider.value = step
            yield on_screen(widget), f"{widget!r} {widget.slider.description}"
    for widget in play(puzzle), predict(traces[0]):
        for _ in range(20):
            offered = [each for each in buttons(widget) if each.description != "提示"]
            yield on_screen(widget), " ".join(each.description for each in offered)
            chooser.choice(offered).click()


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: type(puzzle).__name__)
def test_no_still_or_widget_has_an_english_word(puzzle):
    for markup, controls in screens(puzzle):
        assert english_in(f"{words_of(markup)} {controls}") == []


def test_no_hint_or_picture_of_data_has_an_english_word():
    for puzzle in Frogs(2), Pipes.example(), Pipes([[0]]), Jugs((2, 4), 3):
        game = play(puzzle).game
        game.hint()
        assert english_in(game.message) == []
    many = dict.fromkeys(range(99), 0)
    picture = draw_data([], [[1, 2], [3, 4]], {1: [2], 2: []}, {1, 2}, [*many] * 9, many)
    for each in picture, draw_path(Chain(99), range(100)):
        assert english_in(words_of(each.svg())) == []


def test_a_refusal_has_no_english_but_code():
    roll, said = random.Random(0), set()
    pieces = [*"01 #.SG,|[]'X-+2>_R", "2 2\n", " / ", "|---|\n"]
    texts = [
        "".join(roll.choices([*roll.sample(pieces, 5), "\n"], k=roll.randint(0, 14)))
        for _ in range(600)
    ]
    calls = [(kind.parse, text) for kind in (Frogs, Pipes, Maze) for text in texts]
    calls += [(Queens, 0), (Frogs, 1.5), (Jugs, 3), (solve, Frogs), (solve, puzzle_with(start=[]))]
    for call, argument in [*calls, (solve, puzzle_with(children=lambda _: None))]:
        try:
            call(argument)
        except (TypeError, ValueError) as error:
            said.add(str(error))
    code = r"""'.*'|".*"|\w+=\w*|\w+\(|row, col|start|goal|return|None|frozenset|Frogs|[SGXR]+"""
    assert len(said) > 100
    assert {each for each in said if english_in(each, code)} == set()


def test_a_trace_follows_a_change_of_language():
    trace = record(Graph({(0,) * 20: [(0,) * 20 + (1,)]}, start=(0,) * 20))
    assert trace.tree().nodes[0]["label"] == "起点"
    set_language("en")
    assert trace.tree().nodes[0]["label"] == "start"


def test_lines_fill_their_width_and_keep_their_punctuation():
    text = "RR_LL 是死路（向下：水会流到棋盘外），于是出栈，回到“起点”。还剩 12 步，你能走完吗？"
    for most in range(10, 80):
        lines = wrapped(text, most, 99)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(most - 10 <= columns(line) <= most for line in lines[:-1])
        assert not any(line[0] in "，。：）”？步" or line[-1] in "（“" for line in lines)


def plotted_words():
    axes = draw_tree(record(Queens(6))), *draw_graph(Jugs((2, 3), 1))
    for ax in axes:
        ax.figure.canvas.draw()
    parts = [each for ax in axes for each in (ax.title, *ax.get_legend().texts, *ax.texts)]
    return " ".join(each.get_text() for each in parts)


@needs_fonts
@pytest.mark.filterwarnings("error:Glyph")
def test_a_plot_is_in_chinese_if_a_font_has_it():
    assert english_in(plotted_words()) == []


@pytest.mark.filterwarnings("error:Glyph")
def test_a_plot_stays_in_english_if_no_font_has_chinese(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", dict)
    words = plotted_words()
    assert "解" in solve(Frogs(1)).reason
    set_language("en")
    assert words == plotted_words()


@needs_fonts
def test_a_still_has_a_png_only_if_a_font_has_chinese():
    assert "image/png" in Frogs(1)._repr_mimebundle_()[0]
    printed = run_python("""if True:
        import resvg_py, puzzlelib
        draw = resvg_py.svg_to_bytes
        resvg_py.svg_to_bytes = lambda **options: draw(**options | {"skip_system_fonts": True})
        for code in "en", "zh":
            puzzlelib.set_language(code)
            print("image/png" in puzzlelib.Frogs(1)._repr_mimebundle_()[0])
    """).stdout
    assert printed.split() == ["True", "False"]


@needs_fonts
def test_chinese_stays_within_its_panel(browser):
    page = browser.new_page()
    for puzzle in PUZZLES:
        page.set_content("".join(markup for markup, _ in screens(puzzle)))
        assert set(page.evaluate(MISFITS)) == set(), puzzle
    page.close()


@needs_fonts
def test_a_saved_page_is_in_chinese_and_fits_a_phone(browser, tmp_path):
    stepper(Frogs(2)).save(tmp_path / "saved.html")
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.goto((tmp_path / "saved.html").as_uri())
    page.get_by_role("button", name="下一次回溯").click()
    assert page.locator("html").get_attribute("lang") == "zh"
    assert english_in(page.title() + page.locator("main").inner_text()) == []
    measured = page.locator(".puzzlelib").evaluate(MEASURE)
    assert not measured["scrolls_sideways"] and not measured["out_of_reach"]
    page.close()
