"""What only a browser shows of the widgets: any screen, both themes, and running a cell again."""

import re

import pytest

from puzzlelib import Frogs, draw_tree
from puzzlelib.pictures import palette
from tests.in_browser import (
    MEASURE,
    SCREENS,
    expect_said,
    expect_step,
    expect_to_have_shown,
    note_steps,
    picture,
)
from tools.browser import expect

IMPORTS = "from puzzlelib import *"
WATCHED = """def dfs(puzzle, state):
    if puzzle.is_goal(state):
        return True
    for child in puzzle.children(state):
        if dfs(puzzle, child):
            return True
    return False
code = stepper(watch(dfs, Frogs(2), "RR_LL"))
code"""
# Each widget's cell, and a button that changes its picture.
WIDGETS = {
    "stepper(Frogs(3))": "Next solution",
    WATCHED: "Next solution",
    "play(Frogs(3))": "Stone 2",
    "play(Pipes.example())": "Tile (1, 1)",
    "predict(Frogs(2))": "RRL_L",
}

# The kernel answers this only after it has dealt with the clicks before it.
ROUND_TRIP = """async () => { await jupyterapp.shell.currentWidget.sessionContext.session.kernel
    .requestExecute({code: "", silent: true}).done }"""


def rerun(notebook, cell):
    """Run a cell again, and wait for its new widget."""
    cell.locator(".puzzlelib").evaluate("widget => widget.classList.add('old')")
    cell.locator(".cm-content").click()
    notebook.command("notebook:run-cell")
    expect(cell.locator(".puzzlelib:not(.old) svg").first).to_be_attached()


def test_every_widget_is_legible_and_steady_on_every_screen(open_notebook):
    notebook = open_notebook("screens.ipynb", IMPORTS, *WIDGETS).run_all()
    page = notebook.page
    for (width, height), least in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        if width in (1920, 820):  # on for the projector, and off again
            notebook.command("application:toggle-presentation-mode")
            page.evaluate("() => jupyterapp.shell.collapseLeft()")
        notebook.wait_for_layout()
        for source, button in WIDGETS.items():
            cell = notebook.cell(source.splitlines()[0])
            widget = cell.locator(".puzzlelib")
            banner = widget.locator(".puzzlelib-banner")
            said, before = banner.inner_text(), widget.evaluate(MEASURE)
            cell.get_by_role("button", name=button).click()
            expect(banner).not_to_have_text(said, use_inner_text=True)
            said, after = banner.inner_text(), widget.evaluate(MEASURE)
            cell.get_by_role("button", name=re.compile("Stop|Reset|Start again")).click()
            expect(banner).not_to_have_text(said, use_inner_text=True)
            assert after["height"] == before["height"], (source, width)
            assert after["median"] >= least, (source, width)
            assert not after["scrolls_sideways"] and not after["out_of_reach"], (source, width)
            assert width < 1000 or after["height"] <= after["room"], (source, width)


def test_sliders_and_stills_can_be_used_beside_the_list_of_files_on_a_tablet(open_notebook):
    tree = draw_tree(Frogs(3))
    stills = {  # and the size of the smallest text in each, in pixels
        "draw_path(Frogs(3), solve(Frogs(3)).path)": 12,
        "draw_tree(Frogs(3))": min(label.get_fontsize() for label in tree.texts) * 100 / 72,
    }
    notebook = open_notebook("tablet.ipynb", IMPORTS, "stepper(Frogs(3))", WATCHED, *stills)
    notebook.run_all()
    expect(notebook.page.locator(".jp-FileBrowser")).to_be_visible()
    for width in 1100, 1000, 900, 820:
        notebook.page.set_viewport_size({"width": width, "height": 1180})
        notebook.wait_for_layout()
        for source in "stepper(Frogs", "def dfs":
            assert notebook.cell(source).locator(".noUi-base:visible").bounding_box()["width"] > 120
    for source, size in stills.items():
        image = notebook.cell(source).locator(".jp-OutputArea img")
        assert size * image.evaluate("image => image.width / image.naturalWidth") > 8.9
        expect(notebook.cell(source).locator(".jp-OutputArea-output")).to_have_count(1)
        image.hover(position={"x": 50, "y": 50})
        notebook.page.mouse.wheel(2000, 0)
        notebook.page.wait_for_function(
            "image => image.getBoundingClientRect().right < innerWidth", arg=image.element_handle()
        )


CLIMBS = """def climbs(left, taken, found):
    if left == 0:
        found.append(taken[:])
    for step in 1, 2:
        if step <= left:
            taken.append(step)
            climbs(left - step, taken, found)
            taken.pop()
    return found
why(watch(climbs, 2, [], []), [[2], [1, 3]])  # one item is extra, and one is missing"""
FORK = """class Fork:
    start = "a"
    def children(self, state):
        return {"a": ["b", "c"], "c": ["d"]}.get(state, [])
    def is_goal(self, state):
        return False
play(Fork())"""
# Each widget's cell, and what is clicked in it. The forks hide the button that was clicked.
USES = [
    ("predict(Frogs(2))", ["RRL_L"]),
    ("predict(Frogs(2))", ["RRL_L", "Next"]),
    ("predict(Frogs(2), questions=1)", ["RRL_L", "Next"]),
    ("predict(Frogs(2))", ["RRL_L", "Start again"]),
    ("play(Frogs(1))", ["Stone 0", "Stone 2", "Stone 1"]),
    ("play(Pipes.example())", ["Tile (1, 1)", "Undo", "Hint"]),
    (FORK, ["c"]),
    (FORK, ["c", "d"]),
    ("stepper(Frogs(1))", ["Play"]),
    ("stepper(Frogs(1))", ["Next solution", "Stop"]),
    ("stepper(Frogs(1))", [".noUi-handle"]),
    ("stepper(Frogs(1))", [".widget-slider .widget-label"]),
    ("stepper(Frogs(1))", [".puzzlelib-sheet"]),
    (WATCHED, ["By line"]),
    (CLIMBS, ["Show me"]),
]


def test_shift_enter_goes_on_after_any_widget_is_used(open_notebook):
    notebook = open_notebook("used.ipynb", IMPORTS, *(source for source, _ in USES), "").run_all()
    page, cells = notebook.page, notebook.page.locator(".jp-CodeCell")
    for place, (source, clicks) in enumerate(USES, 1):
        for name in clicks:
            button = cells.nth(place).get_by_role("button", name=name, exact=len(name) == 1)
            (cells.nth(place).locator(name) if name[0] == "." else button).first.click()
            page.evaluate(ROUND_TRIP)
            notebook.wait_for_layout()
        page.keyboard.press("Shift+Enter")
        expect(cells.nth(place + 1), f"{source}: {clicks}").to_have_class(
            re.compile("jp-mod-active")
        )
        page.evaluate(ROUND_TRIP)


def test_the_button_of_a_finding_moves_the_stepper(open_notebook):
    cell = open_notebook("why.ipynb", IMPORTS, CLIMBS).run_all().cell("def climbs")
    banner = cell.locator(".puzzlelib-banner")
    expect(banner).to_contain_text(
        "Line 3 is about to run, in climbs(0, [1, 1]"
    )  # the first finding
    expect(cell.get_by_role("button", name="Show me")).to_have_count(2)
    cell.get_by_role("button", name="Show me").last.click()
    expect(banner).not_to_contain_text("Line 3 is about to run, in climbs(0, [1, 1]")
    cell.get_by_role("button", name="Show me").first.click()
    expect(banner).to_contain_text("Line 3 is about to run, in climbs(0, [1, 1]")


def test_the_theme_and_the_wish_for_less_motion_are_followed(open_notebook):
    notebook = open_notebook("looks.ipynb", IMPORTS, "stepper(Frogs(3))", "play(Pipes.example())")
    frogs, pipes = notebook.run_all().cell("Frogs"), notebook.cell("Pipes")
    frogs.get_by_role("button", name="Forward").click()
    pipes.get_by_role("button", name="Tile (1, 1)").click()
    for moving in frogs.locator(".puzzlelib-hop"), pipes.locator(".puzzlelib-run").first:
        notebook.page.emulate_media(reduced_motion="no-preference")
        expect(moving).to_have_css("animation-name", re.compile("^puzzlelib-"))
        notebook.page.emulate_media(reduced_motion="reduce")
        expect(moving).to_have_css("animation-name", "none")
    paper = picture(frogs).locator("rect").first
    for theme, colour in ("Dark", palette.IN_THE_DARK[palette.PAPER]), ("Light", palette.PAPER):
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(paper).to_have_css("fill", "rgb({}, {}, {})".format(*bytes.fromhex(colour[1:])))


def test_changing_pace_late_keeps_the_place_and_end_goes_to_the_end(open_notebook):
    ends = "print(*(len(each) - 1 for each in code._animations.values()))"
    notebook = open_notebook("pace.ipynb", IMPORTS, WATCHED, ends).run_all()
    cell = notebook.cell("def dfs")
    expect(notebook.cell("print(").locator("pre")).to_contain_text(" ")
    by_call, by_line = notebook.cell("print(").locator("pre").inner_text().split()
    cell.get_by_role("button", name="Next solution").click()
    expect_step(cell, r"\d\d+")
    place = picture(cell).get_attribute("aria-label")
    cell.get_by_role("button", name="By line").click()
    expect(picture(cell)).not_to_have_attribute("aria-label", place)
    cell.get_by_role("button", name="By call").click()
    notebook.page.wait_for_timeout(500)  # for any echo from the slider
    expect(picture(cell)).to_have_attribute("aria-label", place)
    for pace, last in ("By line", by_line), ("By call", by_call):
        cell.get_by_role("button", name=pace).click()
        handle = cell.locator(".noUi-handle:visible")
        expect(handle).to_have_attribute("aria-valuemax", re.compile(rf"^{last}(\.0)?$"))
        handle.click()
        notebook.page.keyboard.press("End")
        expect_step(cell, last)
    note_steps(cell)
    cell.get_by_role("button", name="Play").click()  # At the end, it starts again.
    expect_to_have_shown(cell, "[0-3]")


def test_a_double_click_on_the_last_next_shows_the_result(open_notebook):
    notebook = open_notebook("quiz.ipynb", IMPORTS, "predict(Frogs(2), questions=1)").run_all()
    quiz = notebook.cell("predict")
    quiz.get_by_role("button", name="RRL_L").dblclick()
    expect_said(quiz, "RIGHT")
    quiz.get_by_role("button", name="Next").dblclick()
    notebook.page.wait_for_timeout(500)
    expect_said(quiz, "DONE")


def test_shift_enter_keeps_a_game_and_a_restart_says_what_to_do(open_notebook):
    games = {"play(Frogs(3))": "Stone 2", "play(Pipes.example())": "Tile (0, 1)"}
    notebook = open_notebook("kept.ipynb", IMPORTS, *games, "").run_all()
    for source, button in games.items():
        cell = notebook.cell(source)
        start = picture(cell).get_attribute("aria-label")
        cell.get_by_role("button", name=button).click()
        expect(picture(cell)).not_to_have_attribute("aria-label", start)
        played = picture(cell).get_attribute("aria-label")
        rerun(notebook, cell)
        expect(picture(cell)).to_have_attribute("aria-label", played)
        cell.get_by_role("button", name="Undo").click()
        expect(picture(cell)).to_have_attribute("aria-label", start)
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    game = notebook.cell("play(Frogs").locator(".puzzlelib.jupyter-widgets-disconnected")
    advice = "widget => getComputedStyle(widget, '::before').content"
    assert len(game.evaluate(advice)) > 40
    assert game.locator(".widget-html").last.evaluate(advice) == "none"


@pytest.mark.parametrize("source", ["stepper(Frogs(3))", "w = play(Frogs(3))\nw"])
def test_running_a_cell_again_frees_what_it_replaces(open_notebook, source):
    census = (
        "import gc, ipywidgets\n"
        "kinds = Trace, Frogs, ipywidgets.Widget\n"
        "print([sum(issubclass(type(x), kind) for x in gc.get_objects()) for kind in kinds])"
    )
    kept = "kept = stepper(Jugs())"
    notebook = open_notebook(
        f"freed{len(source)}.ipynb", IMPORTS, kept, "kept", source, ""
    ).run_all()
    last, counts = notebook.page.locator(".jp-CodeCell").last, []
    for runs in 1, 3:
        for _ in range(runs):
            rerun(notebook, notebook.cell("Frogs(3)"))
        notebook.rewrite(last, census)
        notebook.wait_until_idle()
        counts.append(last.locator("pre").inner_text())
    assert counts[0] == counts[1] and eval(counts[0])[1] == 1
    notebook.rewrite(notebook.cell("Jugs"), kept)  # The old one is still shown by another cell.
    shown = notebook.page.locator(".jp-CodeCell").nth(2)
    shown.get_by_role("button", name="Forward").click()
    expect_step(shown, "1")
