"""The Chinese edition of the site, on a phone."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from puzzlelib import Frogs, solve
from tests.site.test_devices import FITS
from tools.lessons import LESSONS
from tools.site.try_page import EXAMPLES
from tools.site.visiting import LiteNotebook, visitor

ENGLISH = re.compile(r"\b(?:[A-Za-z][a-z]*,? +){3}[a-z]+")  # four words in a row


@pytest.fixture
def phone(browser):
    with visitor(browser, 390, 844, touch=True) as page:
        yield page


def test_each_page_links_to_its_twin_and_to_nothing_missing(site):
    pages = [*site.glob("*.html"), site / "try" / "index.html"]
    assert len(pages) > len(LESSONS)
    for english in pages:
        chinese = site / "zh" / english.relative_to(site)
        for page, twin, code in (english, chinese, "en"), (chinese, english, "zh"):
            html = BeautifulSoup(page.read_bytes(), "html.parser")
            assert html.html["lang"] == code
            assert (page.parent / html.select_one("a.twin")["href"]).resolve() == twin.resolve()
            for each in html.select("[href], [src]"):
                address = re.split("[#?]", each.get("href") or each["src"])[0]
                assert ":" in address or (page.parent / address).exists(), (page, address)


@pytest.mark.parametrize("name", ["index", "try/index", *(lesson.stem for lesson in LESSONS)])
def test_a_page_fits_a_phone_and_has_no_english_sentence_outside_its_code(phone, address, name):
    phone.goto(f"{address}zh/{name}.html")
    assert phone.evaluate(FITS)
    html = BeautifulSoup(phone.content(), "html.parser")
    for code in html.select("pre, code, script, style, #frame"):
        code.extract()
    # A term is given in English too, in brackets, and Python's own errors stay English.
    without_terms = re.sub(r"（[^（）]*）|\w+Error: [ -~]+", "", html.get_text("\n"))
    assert ENGLISH.findall(without_terms) == []


def test_the_frogs_are_won_in_chinese(phone, address):
    phone.goto(f"{address}zh/")
    phone.get_by_role("link", name="玩一玩").tap()
    frogs = phone.locator(".game").first
    for state in solve(Frogs(3)).path[1:]:
        frogs.locator("[data-spot]").nth(state.index("_")).tap()
        expect(frogs.locator(f'[role=img][aria-label*="{state}"]').first).to_be_visible()
        assert not re.search("[a-z]{2}", frogs.inner_text())


def test_each_example_is_run_in_chinese(phone, address):
    phone.goto(f"{address}zh/try/")
    for name, example in list(EXAMPLES.items())[1:]:
        phone.get_by_label("示例").select_option(name)
        expect(phone.locator("#stepper")).to_be_visible()
        said = re.sub(r"\w+Error: [ -~]+|'\w*'", "", phone.locator("#result").inner_text())
        known = re.findall(r"\w+", f"{example['code']} {example['call']} None True False")
        assert set(re.findall(r"[A-Za-z_][A-Za-z_0-9]+", said)) <= set(known), said
        assert phone.evaluate(FITS)


def test_each_edition_keeps_its_own_work_and_menus(page, address):
    def lesson_in(edition):
        page.goto(f"{address}{edition}run/lab/index.html?path={LESSONS[1].name}")
        return page.locator(".jp-CodeCell", has_text="def start_state").first

    for edition, menu in ("", "File"), ("zh/", "文件"):
        cell, notebook = lesson_in(edition), LiteNotebook(page)
        expect(page.get_by_role("menuitem", name=menu, exact=True)).to_be_visible()
        expect(cell).not_to_contain_text("written under")
        notebook.rewrite(cell, f"def start_state(): 'written under {menu}'")
        notebook.command("docmanager:save")
    notebook.run_all()
    expect(notebook.cell('check("start_state"').locator(".jp-OutputArea")).to_contain_text(
        re.compile("[一-鿿]")
    )
    expect(lesson_in("")).to_contain_text("written under File")
    expect(lesson_in("zh/")).to_contain_text("written under 文件")
