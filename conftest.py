"""What every test needs, the lessons and the package's doctests too."""

import os

import matplotlib
import matplotlib.pyplot as plt  # It builds the font cache, or a lesson would print that it does.
import pytest

from puzzlelib import set_language

pytest_plugins = ["tests.lessons.plugin"]

matplotlib.use("agg")
os.environ["TQDM_DISABLE"] = "1"  # On a slow machine, a bar would change a lesson's output.


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def chinese():
    set_language("zh")
    yield
    set_language("en")


@pytest.hookimpl(tryfirst=True)  # before -m and xdist read the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "site"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)
        # A file's tests share a kernel or a server, and the site's share one build.
        shared = item.path.parent if item.path.parent.name == "site" else item.path
        item.add_marker(pytest.mark.xdist_group(f"{shared.parent.name}/{shared.stem}"))
