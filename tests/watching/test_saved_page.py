from puzzlelib import stepper, watch
from tests.watching.gallery import choices
from tools.browser import expect


def test_a_click_on_a_node_or_a_line_goes_there(browser, tmp_path):
    trace = watch(choices.subsets, [1, 2])
    widget = stepper(trace)
    widget.save(tmp_path / "saved.html")
    page = browser.new_page()
    page.goto((tmp_path / "saved.html").as_uri())
    page.get_by_label("Step", exact=True).fill(str(widget.slider.max - 1))
    sentence = page.locator(".puzzlelib-banner")
    page.locator("[data-place]", has_text="+1").click()
    expect(sentence).to_contain_text("calls extend(1). Now path = [1].")
    undo = choices.subsets.__code__.co_firstlineno + 8
    page.locator(f'[data-line="{undo}"]').click()
    expect(sentence).to_contain_text(f"Line {undo} is about to run, in extend(1).")
    page.close()
