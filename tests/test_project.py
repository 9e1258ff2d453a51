"""The docs and the set-up files, held in step with the code."""

import doctest
import inspect
import re
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

import puzzlelib
from tools.lessons import LESSONS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def applies(requirement, platform):
    marker = Requirement(requirement).marker
    return marker is None or marker.evaluate({"sys_platform": platform})


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32", "emscripten"])
def test_only_a_browser_goes_without_jupyterlab(platform):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    left_out = {Requirement(each).name for each in listed if not applies(each, platform)}
    in_a_browser = {"jupyterlab", "matplotlib", "pillow", "psutil", "resvg-py"}
    assert left_out == (in_a_browser if platform == "emscripten" else set())


def test_environment_yml_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    *from_conda, from_pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    wanted = [each.split(";")[0] for each in listed if applies(each, "linux")]
    assert sorted(from_conda + from_pip["pip"]) == sorted(
        [*wanted, "python" + project["requires-python"], "pip", "-e ."]
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, page.name, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES + LESSONS, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for target in re.findall(
        r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("name", sorted(set(puzzlelib.__all__) - {"State", "Inlet", "Trace"}))
def test_help_names_every_parameter(name):
    public = getattr(puzzlelib, name)
    parameters = [] if name in ("Puzzle", "GaveUp") else inspect.signature(public).parameters
    assert public.__doc__
    assert [each for each in parameters if not re.search(rf"\b{each}\b", public.__doc__)] == []


def test_every_public_name_exists_and_is_in_the_reference():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in puzzlelib.__all__:
        assert getattr(puzzlelib, name) is not None and re.search(rf"`{name}\b", reference), name
