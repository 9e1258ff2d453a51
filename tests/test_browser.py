"""The course in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from puzzlelib import Frogs, solve
from tools.browser import Notebook, lab, write_notebook


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def open_notebook(browser, server):
    opened = []

    def opener(name):
        opened.append(Notebook(browser, server[0], name))
        return opened[-1]

    yield opener
    for notebook in opened:
        notebook.close()


def picture(cell):
    return cell.locator("svg[role=img]")


def expect_words(cell, pattern):
    expect(picture(cell)).to_have_attribute("aria-label", re.compile(pattern))


def test_lesson_04_steps(open_notebook):
    notebook = open_notebook("04_the_stack.ipynb")
    cell, other = notebook.cell("stepper(trace)"), notebook.cell("stepper(watch(dfs, two")
    still = cell.get_by_alt_text("dead end")
    expect(still).to_be_attached()
    assert (
        still.evaluate("async image => { await image.decode(); return image.naturalWidth }") > 900
    )

    notebook.run_all()
    expect_words(cell, r"^Step 0\.")
    widget = cell.locator(".jp-OutputArea-output")
    height, before = widget.bounding_box()["height"], picture(cell).screenshot()
    assert height < 560 and picture(cell).bounding_box()["width"] > 880
    cell.locator(".noUi-handle").click()
    for step in 1, 2:
        notebook.page.keyboard.press("ArrowRight")
        expect_words(cell, rf"^Step {step}\.")
    assert picture(cell).screenshot() != before
    cell.get_by_role("button", name="Next solution").click()
    expect_words(cell, "LLL_RRR is a goal")
    assert widget.bounding_box()["height"] == height
    expect_words(other, r"^Step 0\.")

    other.locator(".widget-play button").first.click()
    expect_words(other, r"^Step [2-9]\.")
    other.locator(".widget-play button").first.click()
    other.locator(".widget-play button").nth(1).click()
    expect_words(other, r"^Step 0\.")
    other.get_by_role("button", name="By line").click()
    other.get_by_role("button", name="Next solution").click()
    expect_words(other, r"calls dfs\('LL_RR'\)")
    other.get_by_role("button", name="Forward").click()
    expect_words(other, "is about to run")


def test_both_games_are_won_by_clicking(open_notebook):
    notebook = open_notebook("").run_all()  # With no name, Lab must open lesson 00 by itself.
    frogs, pipes = notebook.cell("play(Frogs"), notebook.cell("play(Pipes")
    frogs.get_by_role("button", name="Stone 0").press("Enter")
    expect_words(frogs, "can jump only one")
    notebook.page.keyboard.press("Tab")
    expect(frogs.get_by_role("button", name="Stone 1")).to_be_focused()
    for state in solve(Frogs(3)).path[1:]:
        # Click on the drawing's own number under the stone, to test that the buttons line up.
        number = picture(frogs).locator("text", has_text=re.compile(f"^{state.index('_')}$"))
        frogs.scroll_into_view_if_needed()
        box = number.bounding_box()
        notebook.page.mouse.click(box["x"] + box["width"] / 2, box["y"] - 30)
        expect_words(frogs, f"stones: {state}")
    expect_words(frogs, "Solved in 15 moves")

    for tile, turns in {(1, 1): 1, (2, 1): 2, (2, 3): 2, (3, 3): 1, (4, 3): 1}.items():
        for _ in range(turns):
            pipes.get_by_role("button", name=f"Tile {tile}").click()
    expect_words(pipes, "Solved")


def test_a_wrong_search_leads_to_its_bug(open_notebook):
    notebook = open_notebook("03_depth_first_search.ipynb").run_all()
    wrong = """def find_path(puzzle):
    def extend(path):
        if puzzle.is_goal(path[-1]):
            return path
        for child in puzzle.children(path[-1]):
            if child not in path:
                return extend(path + [child])
    return extend([puzzle.start])"""
    notebook.rewrite(notebook.cell("def find_path"), wrong)
    check = notebook.cell('check("find_path"')
    notebook.rewrite(check, 'check("find_path", find_path)')
    expect(check).to_contain_text("a return inside the loop")
    notebook.rewrite(check, 'check("find_path", find_path).stepper()')
    check.get_by_role("button", name="Next backtrack").click()
    check.get_by_role("button", name="Forward").click()
    expect_words(check, r"extend\(\['A'\]\) returns None")
    expect(picture(check)).to_contain_text("return extend(path + [child])")


def test_interrupting_the_kernel_stops_a_search(open_notebook, server):
    search = "print('begun', flush=True)\nsolve(Queens(60), budget=None)"
    write_notebook(server[1] / "long.ipynb", "from puzzlelib import Queens, solve", search, "")
    notebook = open_notebook("long.ipynb")
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(notebook.cell("Queens(60)").locator(".jp-OutputArea")).to_contain_text("begun")
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.cell("Queens(60)")).to_contain_text("KeyboardInterrupt")
    last = notebook.page.locator(".jp-CodeCell").last
    notebook.rewrite(last, "solve(Queens(8)).nodes")
    expect(last.locator(".jp-OutputArea")).to_contain_text("114")
