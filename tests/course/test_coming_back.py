"""Save, stop JupyterLab, start it again, and reopen: in a real browser."""

import copy
import json
import os
import re
import shlex
import sys
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from puzzlelib.course.notebooks import WIDGET_VIEW, keep_stills
from tools.browser import Notebook, free_port, lab, serving, write_notebook
from tools.lessons import LESSONS, ROOT, read

VIEW = {"model_id": "0" * 32, "version_major": 2, "version_minor": 0}
SAVED_LIVE = {
    "output_type": "display_data",
    "data": {
        WIDGET_VIEW: VIEW,
        "text/html": '<img alt="Frogs" style="max-width:100%" src="data:image/svg+xml;base64,AA">',
        "image/png": "AA==",
    },
    "metadata": {"image/png": {"alt": "Frogs", "width": 940}, "puzzlelib": {"still": True}},
}


def live_views(notebook):
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    return sum(WIDGET_VIEW in output.get("data", ()) for output in outputs)


def test_lesson_00_comes_back_whole(browser, tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "jupyter_server_config.py").write_text(
        f"c.ServerApp.root_dir = c.FileContentsManager.preferred_dir = r'{tmp_path}/elsewhere'"
    )
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    with lab(tmp_path) as (address, folder):
        notebook = Notebook(browser, address, "").run_all()
        widgets = notebook.page.locator(".jp-OutputArea-output > .jupyter-widgets")
        expect(widgets.nth(2)).to_be_attached()
        count = widgets.count()
        expect(notebook.page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)
        notebook.command("docmanager:save")
        slider = notebook.page.locator(".noUi-handle").first
        slider.press("ArrowRight")
        expect(slider).to_have_attribute("aria-valuenow", "1.0")
        notebook.close()

        write_notebook(folder / "other.ipynb", "import ipywidgets; ipywidgets.IntSlider()")
        other = Notebook(browser, address, "other.ipynb").run_all()
        expect(other.page.locator(".noUi-handle")).to_be_visible()
        other.command("docmanager:save")
        other.close()
    saved = read(folder / LESSONS[0].name)
    outputs = [output for cell in saved.cells for output in cell.get("outputs", ())]
    stills = [output for output in outputs if "puzzlelib" in output.get("metadata", ())]
    assert (len(stills), live_views(saved)) == (count, 0)
    assert live_views(read(folder / "other.ipynb")) == 1

    with lab(tmp_path) as (address, _):
        notebook = Notebook(browser, address, "")
        for number, cell in enumerate(saved.cells):
            if any(output in stills for output in cell.get("outputs", ())):
                shown = notebook.page.locator(".jp-Notebook .jp-Cell").nth(number)
                image = shown.locator(".jp-OutputArea-output img")
                expect(image).to_be_visible()
                assert image.evaluate("async it => { await it.decode(); return it.naturalWidth }")
        expect(notebook.page.locator(".jupyter-widgets")).to_have_count(0)
        notebook.close()


def test_a_widget_without_our_sign_is_left_whole():
    """As are those in a notebook that ef15287 saved."""
    notebook = {"cells": [{"source": "mine = 1", "outputs": [{**SAVED_LIVE, "metadata": {}}]}]}
    opened = copy.deepcopy(notebook)
    keep_stills(opened)
    assert opened == notebook and live_views(opened) == 1


@pytest.mark.slow
@pytest.mark.parametrize("by_flag", [True, False])
def test_the_mends_for_other_labs_work_as_written(by_flag, tmp_path):
    page = (ROOT / "docs" / "troubleshooting.md").read_text(encoding="utf-8")
    command = re.search(r"^jupyter lab .*", page, re.M)[0] if by_flag else "jupyter lab"
    if not by_flag:
        (tmp_path / "jupyter_server_config.py").write_text(re.search(r"^c\..*", page, re.M)[0])
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.from_dict(SAVED_LIVE)])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "old.ipynb")
    port = free_port()
    url = f"http://127.0.0.1:{port}/api/contents/old.ipynb?token=secret"
    flags = (
        f"--no-browser --allow-root --ip=127.0.0.1 --port={port} --IdentityProvider.token=secret"
    )
    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(tmp_path))
    words = [sys.executable, "-m", *shlex.split(f"{command} {flags}")]
    with serving(words, url, tmp_path / "log", cwd=tmp_path, env=os.environ | private):
        opened = json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url))
    assert (live_views(opened["content"]), live_views(read(tmp_path / "old.ipynb"))) == (0, 1)
