"""Reading a widget, or a saved page, in Chromium."""

import re

from tools.browser import expect

MEASURE = """widget => {
    const sizes = [...widget.querySelectorAll("svg text")]
        .map(text => text.getAttribute("font-size") * text.getScreenCTM().a)
        .sort((one, other) => one - other);
    const box = widget.getBoundingClientRect();
    const controls = [...widget.querySelectorAll("button, input, .noUi-handle")]
        .map(control => control.getBoundingClientRect()).filter(each => each.width);
    const page = widget.closest(".jp-WindowedPanel-outer") ?? document.documentElement;
    return {
        median: sizes[sizes.length >> 1],
        height: Math.round(box.height),
        room: page.clientHeight,
        scrolls_sideways: page.scrollWidth > page.clientWidth,
        out_of_reach: controls.some(each => each.left < box.left - 1 || each.right > box.right + 1),
    };
}"""
NOTE_STEPS = """box => new MutationObserver(() => {
    box.dataset.steps += " " + box.querySelector("svg[role=img]")?.getAttribute("aria-label");
}).observe(box, {childList: true, subtree: true})"""
SCREENS = {(1366, 768): 12, (1920, 1080): 18, (820, 1180): 10, (390, 844): 10}  # least median text


def picture(within):
    return within.locator("svg[role=img]").first


def expect_step(within, pattern):
    expect(picture(within)).to_have_attribute("aria-label", re.compile(rf"^Step {pattern}\."))


def note_steps(within):
    """From now on, keep each step that is shown. Looking from outside could miss one that plays."""
    within.evaluate(NOTE_STEPS)


def expect_to_have_shown(within, step):
    expect(within).to_have_attribute("data-steps", re.compile(rf"\bStep {step}\."))


def expect_said(within, word):
    expect(within.locator(".puzzlelib-banner b")).to_have_text(word)
