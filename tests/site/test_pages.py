"""The reading pages, opened as plain files."""

import re

import pytest
from playwright.sync_api import expect

from tools.lessons import LESSONS, read, tagged
from tools.site.__main__ import build
from tools.site.prose import NOTEBOOK_ONLY

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 768}
# What sticks out of the screen, or is clipped with no way to scroll to it.
CUT_OFF = """() => [...document.querySelectorAll("main > *, pre, table, .scrolls")].filter(box =>
    box.getBoundingClientRect().right > innerWidth ||
    box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX !== "auto"
).map(box => box.outerHTML.slice(0, 200))"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("svg text")].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a
))"""


def visit(page, site, lesson, size):
    page.set_viewport_size(size)
    page.goto((site / f"{lesson.stem}.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def test_the_contents_lead_through_every_lesson_and_back(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("navigation").get_by_role("img").first).to_be_in_viewport()
    expect(page.get_by_role("listitem")).to_have_count(len(LESSONS))
    page.get_by_role("listitem").get_by_role("link").first.click()
    for way, order in ("next", LESSONS), ("prev", LESSONS[::-1]):
        for lesson in order:
            page.wait_for_url(f"**/{lesson.stem}.html")
            if lesson != order[-1]:
                page.locator(f"a[rel={way}]").dispatch_event(
                    "click"
                )  # Scrolling would load frames.
        expect(page.locator(f"a[rel={way}]")).to_have_count(0)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_whole_and_legible_on_a_phone(page, site, lesson):
    notebook = read(lesson)
    notebook.cells = [
        cell for cell in notebook.cells if cell not in tagged(notebook, NOTEBOOK_ONLY)
    ]
    visit(page, site, lesson, PHONE)
    assert page.locator("meta[name=viewport]").count() == 1
    assert page.evaluate(CUT_OFF) == []
    code = [cell.source.strip() for cell in notebook.cells if cell.cell_type == "code"]
    assert [text.strip() for text in page.locator(".code").all_text_contents()] == code
    assert page.locator(".reveal").count() == len(tagged(notebook, "reveal"))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert page.locator("figure, .printed").count() == len(outputs)
    assert page.locator(f".{NOTEBOOK_ONLY}").count() == 0
    assert all(page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)"))
    links = page.locator("a").evaluate_all("all => all.map(link => link.getAttribute('href'))")
    assert f"run/lab/index.html?path={lesson.name}" in links
    for link in links:
        assert "://" in link or (site / link.split("#")[0].split("?")[0]).exists(), link

    steppers = [source for source in code if re.search(r"\b(stepper|side_by_side)\(", source)]
    assert page.locator("iframe").count() == len(steppers)
    for frame in page.locator("iframe").all():
        frame.scroll_into_view_if_needed()
        inside = frame.content_frame.locator("html")
        slider = inside.get_by_role("slider")
        slider.press("Home")
        before = inside.inner_html()
        slider.press("ArrowRight")
        assert inside.inner_html() != before
        assert inside.evaluate(SMALLEST_TEXT) >= 8
        expect_a_fit(frame)


def expect_a_fit(frame):
    frame.element_handle().content_frame().wait_for_function(
        """() => Math.abs(document.documentElement.offsetHeight - innerHeight) < 2
            && document.documentElement.scrollWidth <= innerWidth"""
    )


def test_a_watched_function_goes_by_line_and_its_frame_follows_the_width(page, site):
    lesson = next(each for each in LESSONS if "stepper(watch(" in each.read_text(encoding="utf-8"))
    visit(page, site, lesson, PHONE)
    frame = page.locator(".code:has-text('stepper(watch(') + * iframe").first
    frame.scroll_into_view_if_needed()
    lengths = []
    for pace in "By call", "By line":
        frame.content_frame.get_by_text(pace, exact=True).click()
        lengths.append(int(frame.content_frame.get_by_role("slider").get_attribute("max")))
    assert lengths[0] < lengths[1]
    expect_a_fit(frame)
    tall = frame.bounding_box()["height"]
    page.set_viewport_size(LAPTOP)
    frame.scroll_into_view_if_needed()
    expect_a_fit(frame)
    assert frame.bounding_box()["height"] < tall
    assert page.evaluate(CUT_OFF) == []


def test_the_glossary_is_a_page_that_fits_a_phone(page, site):
    visit(page, site, LESSONS[0], PHONE)
    page.get_by_role("link", name="Glossary", exact=True).click()
    expect(page.locator("tr", has_text="backtrack").first).to_contain_text("回溯")
    assert page.evaluate(CUT_OFF) == []


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(SystemExit):
        build(tmp_path, {"en": LESSONS}, None)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]
