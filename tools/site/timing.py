"""What a first visit to the site costs, and a key press there and in local JupyterLab."""

import gzip
import statistics
import time
from pathlib import Path

from tools.browser import Notebook, chromium, lab
from tools.latency import laps
from tools.lessons import LESSONS
from tools.site.visiting import LiteNotebook, build_with_npm, served


def measure_site(scratch, rounds=3):
    """Seconds to a first move, bytes fetched, those gzipped, and the seconds of each key press."""
    build_with_npm(scratch / "site", scratch)
    with served(scratch / "site") as (home, sent):
        visits = []
        for _ in range(rounds):
            sent.clear()
            with chromium() as browser:
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                began = time.perf_counter()
                page.goto(f"{home}/run/lab/index.html?path={LESSONS[0].name}")
                notebook = _make_a_move(page)
                seconds = time.perf_counter() - began
                files = [Path(name).read_bytes() for name in sent]
                visits.append((seconds, _key_press(notebook)))
    with lab(scratch) as (address, _), chromium() as browser:
        local = [_key_press(Notebook(browser, address, LESSONS[0].name)) for _ in range(rounds)]
    seconds, in_browser = map(min, zip(*visits, strict=True))
    zipped = sum(len(gzip.compress(file, 6)) for file in files)
    return seconds, sum(map(len, files)), zipped, in_browser, min(local)


def _make_a_move(page):
    notebook = LiteNotebook(page)
    frogs = notebook.cell("play(Frogs")
    frogs.locator(".cm-content").click()
    notebook.command("notebook:run-all-above")
    frogs.locator(".cm-content").press("Control+Enter")
    frogs.get_by_role("button", name="Stone 2").click()
    frogs.locator('[role=img][aria-label*="RR_RLLL"]').first.wait_for()
    return notebook


def _key_press(notebook):
    return statistics.median(laps(notebook.run_all(), "stepper(Frogs"))
