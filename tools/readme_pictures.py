"""The README's GIF, and its screenshot of real JupyterLab: `make pictures`."""

import tempfile

from puzzlelib import Frogs, stepper
from tools.browser import Notebook, chromium, expect, lab
from tools.lessons import ROOT

if __name__ == "__main__":
    stepper(Frogs(3)).save(ROOT / "docs" / "stepper.gif", seconds=0.5)
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab(scratch) as (address, _),
        chromium() as browser,
    ):
        cell = Notebook(browser, address, "05_plumber.ipynb").run_all().cell("stepper(record(many")
        for _ in range(2):
            cell.get_by_role("button", name="Next solution").click()
        expect(cell.locator(".widget-readout")).not_to_have_text("0")
        cell.page.wait_for_timeout(1000)
        cell.locator(".jp-OutputArea-output").last.screenshot(path=ROOT / "docs" / "stepper.png")
