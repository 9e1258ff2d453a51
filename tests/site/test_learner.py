"""One learner's visits, in order, by mouse and keyboard."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlelib import Frogs, solve
from puzzlelib.course.copies import write_copies
from tools.lessons import LESSONS, read, tagged
from tools.site.__main__ import build
from tools.site.visiting import LiteNotebook

ANSWER = """def start_state(left, right):
    return {} + "_" + "L" * right  # my own work
check("start_state", start_state)"""
WRONG, RIGHT = ANSWER.format('"R"'), ANSWER.format('"R" * left')


@pytest.fixture(scope="module")
def published(site, scratch):
    """A copy of the site, since it will be published again."""
    return shutil.copytree(site, scratch / "www" / "class")


@pytest.fixture(scope="module")
def notebook(page, server, published):
    page.goto(f"{server}/class/{LESSONS[0].stem}.html")
    page.get_by_role("link", name="Run this lesson", exact=True).click()
    return LiteNotebook(page).run_all()


def expect_words(cell, words):
    expect(cell.locator(f'[role=img][aria-label*="{words}"]').first).to_be_attached()


def wait_until_saved(page):
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def test_the_frogs_are_won(notebook):
    expect(notebook.page.get_by_role("heading", name="Working in your browser")).to_be_attached()
    assert notebook.page.evaluate("[...jupyterapp.serviceManager.kernels.running()].length") == 1
    frogs = notebook.cell("play(Frogs")
    for state in solve(Frogs(3)).path[1:]:
        frogs.get_by_role("button", name=f"Stone {state.index('_')}").click()
        expect_words(frogs, f"stones: {state}")


def test_the_stepper_steps(notebook):
    cell = notebook.cell("stepper(Frogs")
    cell.locator(".noUi-handle").press("ArrowRight")
    expect_words(cell, "Step 1.")
    cell.get_by_role("button", name="Next solution").click()
    expect(cell).to_contain_text("LLL_RRR is a goal")


def test_a_check_fails_and_then_passes(notebook):
    cell = notebook.cell("def start_state")
    for source, sign in (WRONG, "✕"), (RIGHT, "✓"):
        notebook.rewrite(cell, source)
        expect(cell.locator(".jp-OutputArea")).to_contain_text(sign)


def test_restarting_stops_a_cell_that_never_ends(notebook):
    page, cell = notebook.page, notebook.cell("solve(Frogs")
    cell.locator(".cm-content").fill("print('begun')\nwhile True: solve(Frogs(1))")
    cell.locator(".cm-content").press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("begun")
    notebook.choose("Kernel", "Restart Kernel…")
    page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    notebook.wait_until_idle()
    notebook.rewrite(cell, "from puzzlelib import Frogs, solve\nsolve(Frogs(3)).nodes")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("38")


OVERLAPPING_SAVES = """async () => {
    const {contents} = jupyterapp.serviceManager, {context} = jupyterapp.shell.currentWidget;
    const pause = ms => new Promise(resume => setTimeout(resume, ms));
    const save = contents.save, written = Promise.withResolvers();
    await context.save();
    await pause(600);  // Lab takes dates within half a second to be the same.
    contents.save = async (...given) => {  // a slow device
        contents.save = save;
        const saved = await contents.save(...given);
        written.resolve();
        return pause(1000).then(() => saved);
    };
    const first = context.save();
    await written.promise;
    const dialog = async () => { while (!document.querySelector(".jp-Dialog")) await pause(50) };
    const both = Promise.all([first, context.save()]);
    return Promise.race([both.then(() => "saved"), dialog().then(() => "asked")]);
}"""


def test_a_save_that_begins_before_the_last_has_ended_is_no_conflict(notebook):
    assert notebook.page.evaluate(OVERLAPPING_SAVES) == "saved"


def test_work_and_pictures_survive_a_reload_and_can_be_downloaded(notebook):
    page = notebook.page
    wait_until_saved(page)
    page.reload()
    expect(notebook.cell("def start_state")).to_contain_text("my own work")
    expect(notebook.cell("play(Frogs").locator(".jp-OutputArea img").first).to_be_attached()
    with page.expect_download() as download:
        notebook.choose("File", "Download")
    cells = json.loads(download.value.path().read_bytes())["cells"]
    assert RIGHT in ["".join(cell["source"]) for cell in cells]


def test_work_survives_publishing_a_handout_with_no_npm(notebook, published, scratch, monkeypatch):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL  # `make test` lacks it.

    page, lessons = notebook.page, list(write_copies(scratch / "handout", solutions=False))[:2]
    home = page.url.split("run/")[0]
    page.goto("about:blank")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    build(published, {"en": lessons}, None)
    assert tagged(read(LESSONS[1]), "solution")
    assert not tagged(read(published / "run" / "files" / lessons[1].name), "solution")
    assert "Answer</summary>" not in (published / f"{lessons[1].stem}.html").read_text("utf-8")
    assert not list(published.rglob("*.wasm"))

    def stand_in(route):
        file = scratch / "package" / route.request.url.removeprefix(f"{PYODIDE_CDN_URL}/")
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    page.context.route(re.compile(re.escape(PYODIDE_CDN_URL)), stand_in)
    page.goto(f"{home}try/")
    page.get_by_label("Example").select_option("crash")
    expect(page.locator("#findings")).to_contain_text("AttributeError")
    page.goto(home)
    page.get_by_role("link", name="Run the first lesson").click()
    again = LiteNotebook(page)
    expect(again.cell("def start_state")).to_contain_text("my own work")
    again.rewrite(again.cell("def start_state"), f"from puzzlelib import check\n{WRONG}")
    expect(again.cell("def start_state").locator(".jp-OutputArea")).to_contain_text("✕")
    wait_until_saved(page)


def test_renaming_a_lesson_brings_back_the_published_one(page, published):
    cells = page.evaluate(
        """async name => {
            const {contents} = jupyterapp.serviceManager;
            await contents.rename(name, "mine.ipynb");
            return (await contents.get(name, {content: true})).content.cells;
        }""",
        LESSONS[0].name,
    )
    assert cells == json.loads((published / "run/files" / LESSONS[0].name).read_bytes())["cells"]
