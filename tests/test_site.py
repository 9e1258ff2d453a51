"""Saved steppers, in Chromium with nothing but local files to hand."""

import re

import pytest
from playwright.sync_api import expect

from puzzlelib import stepper
from tests.support import Graph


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
