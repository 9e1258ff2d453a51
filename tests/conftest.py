import pytest

from tests.support import need


@pytest.fixture(scope="module")
def browser():
    from tools.browser import CHROMIUM, chromium

    need(CHROMIUM, "chromium, chromium-browser or google-chrome on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    from tools.browser import lab

    with lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def window(browser, server):
    """Lab takes seconds to load, so a file's tests share it."""
    from tools.browser import Notebook, write_notebook

    write_notebook(server[1] / "blank.ipynb", "")
    return Notebook(browser, server[0], "blank.ipynb")


@pytest.fixture
def open_notebook(window, server):
    from tools.browser import write_notebook

    def opener(name, *cells):
        if cells:
            write_notebook(server[1] / name, *cells)
        return window.open(name)

    return opener
