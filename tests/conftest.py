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
