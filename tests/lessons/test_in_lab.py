"""The course in real JupyterLab."""

import re
from importlib.util import find_spec

from puzzlelib import Frogs, solve
from tests.in_browser import expect_said, expect_step, expect_to_have_shown, note_steps, picture
from tests.support import need
from tools.browser import Notebook, expect, lab


def test_both_games_are_won_by_clicking(open_notebook):
    notebook = open_notebook("00_start_here.ipynb").run_all()
    frogs, pipes = notebook.cell("play(Frogs"), notebook.cell("play(Pipes")
    frogs.get_by_role("button", name="Stone 0").press("Enter")
    expect_said(frogs, "NO")
    notebook.page.keyboard.press("Tab")
    expect(frogs.get_by_role("button", name="Stone 1")).to_be_focused()
    for state in solve(Frogs(3)).path[1:]:
        # Click on the drawing's own number under the stone, to test that the buttons line up.
        number = picture(frogs).locator("text", has_text=re.compile(f"^{state.index('_')}$"))
        frogs.scroll_into_view_if_needed()
        box = number.bounding_box()
        notebook.page.mouse.click(box["x"] + box["width"] / 2, box["y"] - 30)
        expect(picture(frogs)).to_have_attribute("aria-label", re.compile(state))
    expect_said(frogs, "SOLVED")

    for tile, turns in {(1, 1): 1, (2, 1): 2, (2, 3): 2, (3, 3): 1, (4, 3): 1}.items():
        for _ in range(turns):
            pipes.get_by_role("button", name=f"Tile {tile}").click()
    expect_said(pipes, "SOLVED")
    notebook.page.keyboard.press("Shift+Tab")
    expect(pipes.get_by_role("button", name="Tile (4, 2)")).to_be_focused()


def test_lesson_04_steps(open_notebook):
    notebook = open_notebook("04_the_stack.ipynb")
    cell, other = notebook.cell("stepper(trace)"), notebook.cell("stepper(watch(dfs, two")
    expect(cell.locator(".jp-OutputArea img")).to_have_count(0)  # It answers a prediction.
    still = notebook.cell("stepper(watch(dfs_with_stack").locator(".jp-OutputArea img")
    assert (
        still.evaluate("async image => { await image.decode(); return image.naturalWidth }") > 900
    )

    notebook.run_all()
    expect_step(cell, "0")
    before = picture(cell).screenshot()
    cell.locator(".noUi-handle").click()
    for step in "1", "2":
        notebook.page.keyboard.press("ArrowRight")
        expect_step(cell, step)
    assert picture(cell).screenshot() != before
    cell.get_by_role("button", name="Next solution").click()
    expect_said(cell, "GOAL")
    expect_step(other, "0")

    note_steps(other)
    other.get_by_role("button", name="Play").click()
    expect_to_have_shown(other, "[2-9]")
    other.get_by_role("button", name="Pause").click()
    other.get_by_role("button", name="Stop").click()
    expect_step(other, "0")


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
    expect_said(check, "RETURN")
    expect(picture(check)).to_contain_text(re.compile(r"▶7return\s*extend\(path"))


def test_interrupting_the_kernel_stops_a_search(open_notebook):
    search = "print('begun', flush=True)\nsolve(Queens(60), budget=None)"
    notebook = open_notebook("long.ipynb", "from puzzlelib import Queens, solve", search, "")
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(notebook.cell("Queens(60)").locator(".jp-OutputArea")).to_contain_text("begun")
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.cell("Queens(60)")).to_contain_text("KeyboardInterrupt")
    last = notebook.page.locator(".jp-CodeCell").last
    notebook.rewrite(last, "solve(Queens(8)).nodes")
    expect(last.locator(".jp-OutputArea")).to_contain_text("114")


def test_the_chinese_edition_has_chinese_menus_and_checks(browser, tmp_path):
    need(find_spec("jupyterlab_language_pack_zh_CN"), "pip install '.[zh]'")
    with lab(tmp_path, "--lang", "zh") as (address, _):
        notebook = Notebook(browser, address, "01_states.ipynb").run_all()
        expect(notebook.page.get_by_role("menuitem", name="文件", exact=True)).to_be_visible()
        verdict = notebook.cell('check("start_state"').locator(".jp-OutputArea")
        expect(verdict).to_contain_text(re.compile("[一-鿿]"))
        notebook.close()
