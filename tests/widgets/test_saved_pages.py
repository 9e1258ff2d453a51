"""Saved steppers, in Chromium with nothing but local files to hand."""

import re

import pytest

from puzzlelib import Frogs, Jugs, record_breadth_first, side_by_side, stepper, watch
from tests.in_browser import (
    MEASURE,
    SCREENS,
    expect_said,
    expect_step,
    expect_to_have_shown,
    note_steps,
    picture,
)
from tests.support import Graph
from tools.browser import PATIENCE, expect


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(viewport={"width": 1366, "height": 768}), []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    page.set_default_timeout(PATIENCE)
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
    expect_step(page, "1")
    page.get_by_role("button", name="Next solution").click()
    expect_said(page, "GOAL")
    expect(page.get_by_role("status").last).to_contain_text(odd)
    note_steps(page.locator("main"))
    page.get_by_role("button", name="Play").click()  # At the end, it starts again.
    expect_to_have_shown(page.locator("main"), "0")


def dfs(puzzle, state):
    if puzzle.is_goal(state):
        return True
    for child in puzzle.children(state):  # noqa: SIM110
        if dfs(puzzle, child):
            return True
    return False


def test_a_saved_code_stepper_has_both_paces(page, tmp_path):
    widget = stepper(watch(dfs, Frogs(2), "RR_LL"))
    widget.save(tmp_path / "code.html")
    by_call, by_line = widget._animations.values()
    step = by_call.next_solution(0)
    page.goto((tmp_path / "code.html").as_uri())
    page.get_by_role("button", name="Next solution").click()
    page.get_by_role("button", name="By line").click()
    expect_step(page, by_line.step_at(by_call.places[step]))
    page.get_by_role("button", name="By call").click()
    expect_step(page, step)


@pytest.mark.parametrize(
    "make",
    [
        lambda: stepper(Frogs(3)),
        lambda: stepper(watch(dfs, Frogs(2), "RR_LL")),
        lambda: side_by_side([Jugs(), record_breadth_first(Jugs()), Jugs()]),
    ],
)
def test_a_saved_page_is_legible_and_steady_on_every_screen(page, tmp_path, make):
    make().save(tmp_path / "saved.html")
    for (width, height), least in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        page.goto((tmp_path / "saved.html").as_uri())
        before = page.locator(".puzzlelib").evaluate(MEASURE)
        page.get_by_role("button", name="Next solution").click()
        after = page.locator(".puzzlelib").evaluate(MEASURE)
        assert after["height"] == before["height"] and after["median"] >= least, width
        assert not after["scrolls_sideways"] and not after["out_of_reach"], width
    paper = picture(page).locator("rect").first
    light = paper.evaluate("paper => getComputedStyle(paper).fill")
    page.emulate_media(color_scheme="dark")
    expect(paper).not_to_have_css("fill", light)
