"""What a first visit to each part of the site costs, and a key press there and in JupyterLab."""

import gzip
import statistics
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tools.browser import PATIENCE, Notebook, chromium, lab, write_notebook
from tools.latency import SUDOKU_AND_FROGS, laps, slider_laps
from tools.lessons import LESSONS
from tools.samples import SUDOKU
from tools.site.visiting import LiteNotebook, build_with_npm, served

_MOVED = '[role=img][aria-label*="RR_RLLL"]'


class Visit(NamedTuple):
    seconds: float
    size: int
    zipped: int


def measure_site(scratch: Path, rounds: int = 3) -> tuple[dict[str, Visit], dict[str, tuple]]:
    """The best visit to each part; and the seconds of a key press, there and in JupyterLab."""
    build_with_npm(scratch / "site", scratch)
    return measure_built(scratch / "site", scratch, rounds)


def measure_built(site: Path, scratch: Path, rounds: int) -> tuple[dict, dict]:
    ways = {"JupyterLite": _move_in_lite, "a reading page": _move_on_page, "try/": _run_code}
    visits = {name: [] for name in ways}
    with served(site) as (home, sent):
        for _ in range(rounds):
            for name, visit in ways.items():  # in turns, so that a busy spell falls on all alike
                sent.clear()
                with chromium() as browser:
                    page = _page(browser)
                    began = time.perf_counter()
                    visit(page, home)
                    seconds = time.perf_counter() - began
                files = [Path(name).read_bytes() for name in sent]
                zipped = sum(len(gzip.compress(file, 6)) for file in files)
                visits[name].append(Visit(seconds, sum(map(len, files)), zipped))
        return {name: min(each) for name, each in visits.items()}, _key_presses(home, scratch)


def _page(browser):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE)
    return page


def _move_in_lite(page, home):
    page.goto(f"{home}/run/lab/index.html?path={LESSONS[0].name}")
    notebook = LiteNotebook(page)
    frogs = notebook.cell("play(Frogs")
    frogs.locator(".cm-content").click()
    notebook.command("notebook:run-all-above")
    frogs.locator(".cm-content").press("Control+Enter")
    frogs.get_by_role("button", name="Stone 2").click()
    _await(page, _MOVED)
    return notebook


def _move_on_page(page, home):
    page.goto(f"{home}/{LESSONS[0].stem}.html#play")
    page.get_by_role("button", name="Stone 2").click()
    _await(page, _MOVED)


def _run_code(page, home):
    page.goto(f"{home}/try/")
    page.get_by_role("button", name="Run").click()
    _await(page, '#stepper:not([hidden]) [aria-label^="Step 0."]')


def _await(page, selector):
    """Playwright's own waiting looks only twice a second."""
    look = """async selector => {
        while (!document.querySelector(selector)) await new Promise(on => setTimeout(on, 20));
    }"""
    page.evaluate(look, selector)


def _key_presses(home, scratch):
    """The frogs' stepper in JupyterLite, and a watched Sudoku on try/, each against Lab's."""
    link = urlencode({"code": SUDOKU, "call": "sudoku(board)", "pace": 0, "step": 100})
    with lab(scratch) as (address, folder), chromium() as browser:
        write_notebook(folder / "code.ipynb", *SUDOKU_AND_FROGS)
        local = Notebook(browser, address, "code.ipynb").run_all()
        lite = _move_in_lite(_page(browser), home).run_all()
        frogs = laps(lite, "stepper(Frogs"), laps(local, "stepper(Frogs")
        lite.page.close()
        page = _page(browser)
        page.goto(f"{home}/try/#{link}")
        page.get_by_role("button", name="Run").click()
        here = slider_laps(page.locator("#stepper"), page.get_by_role("slider"))
        both = {"JupyterLite": frogs, "try/": (here, laps(local, "code.slider"))}
    return {name: tuple(map(statistics.median, pair)) for name, pair in both.items()}
