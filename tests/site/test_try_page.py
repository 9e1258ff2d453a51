"""try/, by mouse and keyboard. Its tests share one page, since each load starts a Python."""

import re
from urllib.parse import urlencode

import nbformat
import pytest
from playwright.sync_api import expect

from tools.site.try_page import MOST_CHARACTERS
from tools.site.visiting import paste, visitor

DOWN = "def down(n):\n    return n and down(n - 1) + 2\n"


@pytest.fixture
def trying(page, address):
    if not page.url.startswith(address):
        page.goto(f"{address}try/")
    page.get_by_label("Example").select_option("own")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def run(page, code, call, expected=""):
    for name, text in ("code", code), ("call", call), ("expected", expected):
        page.locator(f"#{name}").fill(text)
    press(page, "Run")
    return page.locator("#result")


def test_the_example_steps_with_no_python_and_a_failed_load_can_be_tried_again(browser, address):
    with visitor(browser) as page:
        page.context.route("**/python/worker.js", lambda route: route.abort())
        page.goto(f"{address}try/")
        page.get_by_role("slider").press("Home")
        press(page, "Forward")
        expect(page.locator("#place")).to_contain_text("1 /")
        press(page, "Run")
        expect(page.locator("#result")).to_contain_text("could not be loaded")
        page.context.unroute("**/python/worker.js")
        press(page, "Run")
        expect(page.locator("#result")).to_contain_text("The result is [[], [1]")


def test_the_editor_keeps_indentation_and_numbers_its_lines(trying):
    code = trying.locator("#code")
    code.fill("")
    code.press_sequentially("def f(n):\nif n:  # why\nreturn 1\n")
    code.press("Backspace")
    code.press_sequentially("return 2")
    typed = "def f(n):\n    if n:  # why\n        return 1\n    return 2"
    expect(code).to_have_value(typed)
    expect(trying.locator("#numbers div")).to_have_text(["1", "2", "3", "4"])
    code.press("ControlOrMeta+a")
    code.press("Tab")
    expect(code).to_have_value(re.sub("(?m)^", "    ", typed))
    code.press("Shift+Tab")
    expect(code).to_have_value(typed)
    code.press("Escape")
    code.press("Tab")
    expect(trying.locator("#call")).to_be_focused()


@pytest.mark.parametrize("line", ["    return (n +", "    return 1 / n"])
def test_an_error_points_at_its_line(trying, line):
    run(trying, f"def f(n):\n    n -= 1\n{line}\n", "f(1)")
    expect(trying.locator("#numbers .fault")).to_have_text("3")
    press(trying, "Edit line 3")
    trying.keyboard.type("!")
    expect(trying.locator("#code")).to_have_value(re.compile(re.escape(f"{line}!")))


def test_a_graph_is_drawn_and_a_click_goes_to_a_line(trying):
    trying.get_by_label("Example").select_option("endless")
    expect(trying.locator("#findings")).to_contain_text("Line 5")
    trying.locator('#frame [data-line="2"]').click()
    expect(trying.locator('#frame [aria-label*="at line 2"]')).to_be_visible()
    expect(trying.locator("#frame")).not_to_contain_text("could not be drawn")


@pytest.mark.parametrize("last", ["", "down(6)"], ids=["in the call", "before it"])
def test_an_endless_cached_recursion_is_reported(trying, last):
    result = run(trying, f"@cache\ndef down(n):\n    return down(n - 1)\n{last}", "down(5)")
    expect(result).to_contain_text("RecursionError" if last else "Endless")


def test_stop_ends_a_run_inside_c_and_the_page_goes_on(trying):
    result = run(trying, "def f():\n    return sum(range(10**15))", "f()")
    expect(trying.locator("#status")).to_have_text("Running…")
    press(trying, "Stop")
    expect(result).to_contain_text("You stopped the run")
    expect(run(trying, DOWN, "down(3)", "6")).to_contain_text("as you expected")


def test_a_draft_survives_an_example_a_link_and_a_reload(trying, address):
    code, menu = trying.locator("#code"), trying.get_by_label("Example")
    code.fill("# mine")
    menu.select_option("subsets")
    code.fill("# my change")
    trying.goto(f"{address}try/#code=theirs")
    expect(code).to_have_value("theirs")
    menu.select_option("own")
    trying.reload()
    expect(code).to_have_value("# mine")
    menu.select_option("subsets")
    expect(code).to_have_value("# my change")
    press(trying, "Undo my changes")
    expect(code).to_have_value(re.compile("^def subsets"))


def test_a_link_holds_the_code_and_the_step_and_all_stays_text(trying, browser):
    odd = "</textarea><img src=x><i>&é+%"
    code = f"def f(n, tag):\n    print(tag)\n    return f(n - 1, tag) if n else {{}}[tag]  # {odd}"
    expect(run(trying, code, f"f(3, {odd!r})")).to_contain_text(odd)
    press(trying, "By line")
    trying.get_by_role("slider").fill("5")
    expect(trying.locator("#place")).to_contain_text("5 /")
    press(trying, "Copy link")
    expect(trying.locator("#status")).to_contain_text("copied")
    link = trying.evaluate("navigator.clipboard.readText()")
    assert link.partition("#")[0].endswith("/try/")

    with visitor(browser) as page:
        page.goto(link)
        expect(page.locator("#code")).to_have_value(code)
        with page.expect_download():  # So Python has loaded, and has had its chance.
            press(page, "Download as a notebook")
        expect(page.locator("#result")).to_contain_text("has not been run")
        expect(page.locator("#printed")).to_be_empty()
        press(page, "Run")
        expect(page.locator("#place")).to_have_text(trying.locator("#place").inner_text())
        expect(page.locator("#printed")).to_contain_text(odd)
        assert page.locator("main img, #result i, #stepper i, #printed i").count() == 0


def test_code_is_not_handed_the_browser(trying):
    result = run(trying, "def f():\n    import js\n    return hasattr(js, 'indexedDB')", "f()")
    expect(result).to_contain_text("The result is False")


def test_too_much_is_refused_and_the_draft_stays(trying, address):
    code, too_much = trying.locator("#code"), "#" * (MOST_CHARACTERS["code"] + 1)
    code.fill(DOWN)
    paste(trying, code, too_much)
    expect(trying.locator("#result")).to_contain_text("That is too long")
    trying.goto(f"{address}try/#{urlencode({'code': too_much})}")
    expect(trying.locator("#result")).to_contain_text("This link is too long")
    expect(code).to_have_value(DOWN)


def test_the_notebook_is_valid_and_leads_to_the_course(trying, site, address):
    trying.get_by_label("Example").select_option("path-sum")
    with trying.expect_download() as download:
        press(trying, "Download as a notebook")
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    links = re.findall(rf"\({re.escape(address)}(.*?)\)", notebook.cells[0].source)
    assert len(links) == 3 and all((site / link).exists() for link in links)
    names = {}
    exec("\n".join(cell.source for cell in notebook.cells[1:]), names)
    assert names["trace"].value == [[5, 4, 11, 2], [5, 8, 4, 5]]
