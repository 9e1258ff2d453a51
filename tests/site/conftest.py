"""One site, built with npm's Pyodide and served under a sub-path."""

import shutil
from importlib.util import find_spec

import pytest

from tests.support import need
from tools.site.visiting import build_with_npm, served, visitor

SUB_PATH = "teacher/dfs"


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="session")
def site(scratch):
    need(find_spec("jupyterlite_core") and shutil.which("npm"), "npm, and pip install '.[site]'")
    folder = scratch / "www" / SUB_PATH
    build_with_npm(folder, scratch)
    return folder


@pytest.fixture(scope="session")
def server(site, scratch):
    with served(scratch / "www") as (home, _):
        yield home


@pytest.fixture(scope="session")
def address(server):
    return f"{server}/{SUB_PATH}/"


@pytest.fixture(scope="module")
def page(browser):
    with visitor(browser) as opened:
        yield opened
