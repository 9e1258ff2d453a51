"""A new visitor's way through each of the three doors, on a phone, a tablet and a laptop."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import Locator, expect

from puzzlelib import Frogs, solve
from tools.site.visiting import LiteNotebook, paste, visitor

DEVICES = {"phone": (390, 844, True), "tablet": (820, 1180, True), "laptop": (1366, 768, False)}
BUGGY = """class Solution:
    def subsets(self, nums: List[int]) -> List[List[int]]:
        found, path = [], []
        def extend(start):
            found.append(path)
            for at in range(start, len(nums)):
                path.append(nums[at])
                extend(at + 1)
                path.pop()
        extend(0)
        return found
""".replace("    ", "\N{NO-BREAK SPACE} " * 2).replace("\n", "\r\n")  # as a web page gives it
FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
NOTE_PERSIST = "navigator.storage.persist = async () => window.askedToPersist = true"


@pytest.fixture(params=DEVICES)
def device(request, browser, address):
    width, height, touch = DEVICES[request.param]
    with visitor(browser, width, height, touch) as page:
        page.goto(address)
        press = Locator.tap if touch else Locator.click
        yield SimpleNamespace(page=page, press=press, name=request.param, width=width)


def expect_both_themes(page, picture):
    paper = picture.locator("rect").first
    light = paper.evaluate("paper => getComputedStyle(paper).fill")
    page.emulate_media(color_scheme="dark")
    expect(paper).not_to_have_css("fill", light)
    assert page.evaluate(FITS)


def test_a_faulty_line_is_reached_in_three_actions(device):
    page, press = device.page, device.press
    press(page.get_by_role("link", name="Your code"))
    expect(page.locator("#frame svg").first).to_be_visible()
    paste(page, page.locator("#code"), BUGGY)
    page.get_by_label("The call").fill("Solution().subsets([1,2,3])")
    press(page.get_by_role("button", name="Run"))
    expect(page.locator("#findings > li").first).to_be_in_viewport()
    expect(page.locator("#numbers .fault")).to_have_text("5")
    expect_both_themes(page, page.locator("#frame"))
    press(page.get_by_role("button", name="Edit line 5").first)
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("[:]")
    press(page.get_by_role("button", name="Run"))
    expect(page.locator("#summary")).to_contain_text("[[], [1], [1, 2], [1, 2, 3]")


def test_the_games_are_won_on_the_reading_page(device):
    page, press = device.page, device.press
    press(page.get_by_role("link", name="Play"))
    frogs, pipes = page.locator(".game").nth(0), page.locator(".game").nth(1)
    for state in solve(Frogs(3)).path[1:]:
        press(frogs.get_by_role("button", name=f"Stone {state.index('_')}"))
        expect(frogs.locator(f'[role=img][aria-label*="stones: {state}"]')).to_be_visible()
    expect(frogs).to_contain_text("SOLVED")
    expect_both_themes(page, frogs)
    press(pipes.get_by_role("button", name="(1, 1)"))
    press(pipes.get_by_role("button", name="Undo"))
    expect(pipes).to_contain_text("Turned it back")


@pytest.mark.parametrize("device", ["phone", "tablet"], indirect=True)  # test_learner has a laptop.
def test_jupyterlite_works_by_taps(device):
    page = device.page

    def choose(menu, item):
        page.get_by_role("menuitem", name=menu, exact=True).tap()
        page.locator(".lm-Menu").get_by_text(item, exact=True).tap()

    page.add_init_script(NOTE_PERSIST)
    page.emulate_media(color_scheme="dark" if device.name == "phone" else "light")
    page.get_by_role("link", name="Run the first lesson").tap()
    notebook = LiteNotebook(page)
    expect(page.locator("#filebrowser")).to_be_hidden()
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 0.85 * device.width
    assert page.evaluate("window.askedToPersist")
    expect(page.locator(".jp-Notebook")).to_contain_text("seven days")

    cell = notebook.cell("import Frogs")
    cell.locator(".cm-content").tap()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("; 6 * 7")
    with page.expect_download() as download:  # at once, before any autosave
        choose("File", "Download")
    cells = json.loads(download.value.path().read_bytes())["cells"]
    assert any("".join(each["source"]).endswith("; 6 * 7") for each in cells)
    page.locator('[data-command="notebook:run-cell-and-select-next"]:visible').tap()
    expect(cell.locator(".jp-OutputArea")).to_contain_text("42")

    choose("Kernel", "Restart Kernel…")
    page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("tab", name="File Browser").tap()
    expect(page.locator("#filebrowser")).to_be_visible()
