"""Saved steppers and the site, in Chromium with nothing but local files to hand."""

import re

import pytest
from playwright.sync_api import expect

from puzzlelib import stepper
from tests.support import Graph
from tools.lessons import LESSONS, read
from tools.site import build


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(viewport={"width": 1366, "height": 768}), []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    page.route(re.compile("^https?:"), refuse)
    page.on("pageerror", lambda error: trouble.append(error))
    yield page
    page.close()
    assert trouble == []


def test_a_saved_stepper_steps(page, tmp_path):
    odd = "</script><i>"
    stepper(Graph({0: [1, odd]}, [odd])).save(tmp_path / "saved.html")
    page.goto((tmp_path / "saved.html").as_uri())
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("svg")).to_contain_text("Push 1")
    page.get_by_role("button", name="Next solution").click()
    expect(page.locator("svg")).to_contain_text(f"{odd} is a goal")


def test_the_site_works_offline(page, tmp_path):
    build(tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="Start here").first.click()
    steppers = 0
    for lesson in LESSONS:
        page.wait_for_url(f"**/{lesson.stem}.html")
        stored = sum(
            "image/png" in o.get("data", {})
            for c in read(lesson).cells
            for o in c.get("outputs", ())
        )
        widths = page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)")
        assert all(widths) and len(widths) + page.locator("iframe").count() >= stored > 0
        for frame in page.locator("iframe").all():
            slider = frame.content_frame.get_by_role("slider")
            slider.press("Home")
            before = frame.content_frame.locator("svg").get_attribute("aria-label")
            slider.press("ArrowRight")
            expect(frame.content_frame.locator("svg")).not_to_have_attribute("aria-label", before)
            steppers += 1
        page.locator(".jp-MarkdownCell").last.get_by_role("link").last.click()
    assert steppers >= 15
