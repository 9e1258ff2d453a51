import os

import matplotlib
import matplotlib.pyplot as plt
import pytest

matplotlib.use("agg")
os.environ["TQDM_DISABLE"] = (
    "1"  # On a slow machine, a progress bar would change a lesson's output.
)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def browser():
    from tools.browser import CHROMIUM, chromium

    if CHROMIUM is None:
        reason = "no chromium, chromium-browser or google-chrome on PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    from tools.browser import lab

    with lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def open_notebook(browser, server):
    from tools.browser import Notebook, write_notebook

    opened = []

    def opener(name, *cells):
        if cells:
            write_notebook(server[1] / name, *cells)
        opened.append(Notebook(browser, server[0], name))
        return opened[-1]

    yield opener
    for notebook in opened:
        notebook.close()
