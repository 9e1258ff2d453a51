"""The package and the lessons, in the site's kernel. One kernel serves all, to save time."""

import ast
import re

import pytest

from tools.browser import IDLE
from tools.lessons import LESSONS, exercises, folded_answers, read
from tools.site.inside.fetching import PLOTS
from tools.site.visiting import LiteNotebook

# A bar goes to stderr, and whether it shows depends on the machine's speed.
NO_PROGRESS_BAR = "import puzzlelib.search.budget as budget; budget._QUIET_SECONDS = float('inf')"


@pytest.fixture
def notebook(page, address):
    """It starts again only if the last test left the kernel dead or busy."""
    if not page.evaluate(IDLE):
        page.goto(f"{address}run/lab/index.html?path={LESSONS[0].name}")
    return LiteNotebook(page)


@pytest.fixture(scope="module")
def asked(page):
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    return urls


def value(notebook, code):
    outputs = notebook.execute(code)
    assert not troubles(outputs)
    return ast.literal_eval(outputs[-1]["data"]["text/plain"])


def pictures(outputs):
    return sum("text/html" in output.get("data", ()) for output in outputs)


def troubles(outputs):
    return [
        f"{output['ename']}: {output['evalue']}" if "ename" in output else output["text"]
        for output in outputs
        if "ename" in output or output.get("name") == "stderr"
    ]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_with_its_answers(notebook, asked, lesson):
    content = read(lesson)
    checks = [each.check for each in exercises(content)]
    for each, answer in zip(exercises(content), folded_answers(content), strict=True):
        each.stub.source = answer
    notebook.execute(f"{NO_PROGRESS_BAR}\n%reset -f")
    for cell in (cell for cell in content.cells if cell.cell_type == "code"):
        asked.clear()
        outputs = notebook.execute(cell.source)
        # npm's Pyodide has no matplotlib. A cell that plots must ask for it, and gets no further.
        plots = bool(PLOTS.search(cell.source)) or "import matplotlib" in cell.source
        assert any("/matplotlib-" in url for url in asked) == plots, cell.source
        if plots:
            (error,) = [output for output in outputs if "ename" in output]
            assert re.search("matplotlib|'plt'", error["evalue"]), cell.source
            notebook.execute(re.sub("import matplotlib.*", "", cell.source))  # for later cells
            continue
        assert not troubles(outputs), cell.source
        assert pictures(outputs) >= pictures(cell.outputs), cell.source
        if cell in checks:
            assert value(notebook, "_.status") == "passed", outputs[-1]["data"]["text/plain"]


RUNAWAYS = {
    "a loop": "while True: pass",
    "recursion": "return answer(left + 1, right)",
    "recursion through any": "return any(answer(left + 1, right) for _ in 'ab')",
    "recursion through sorted": "return sorted([left, 0], key=lambda n: answer(n + 1, right))",
    "recursion through map": "return list(map(answer, [left + 1], [right]))",
    "recursion through a cache": "return __import__('functools').cache(answer)(left + 1, right)",
    "a bare except": "try: return answer(left + 1, right)\n    except: return answer(left, right)",
    "a growing list": "kept = []\n    while True: kept.append([left] * 100_000)",
}


@pytest.mark.parametrize("body", RUNAWAYS.values(), ids=RUNAWAYS)
def test_runaway_code_leaves_the_interpreter_alive(notebook, body):
    notebook.execute("from puzzlelib import check, stepper, watch")
    assert not troubles(notebook.execute(f"def answer(left, right):\n    {body}"))
    assert value(notebook, "check('start_state', answer).status") in ("failed", "undecided")
    assert not troubles(notebook.execute("stepper(watch(answer, 1, 1))"))
    right = "lambda left, right: 'R' * left + '_' + 'L' * right"
    assert value(notebook, f"check('start_state', {right}).passed") is True


THROUGH_C = {
    "a cache": "@cache\ndef down(n): return down(n - 1) + down(n - 2)",
    "sum": "def down(n): return sum(down(n - step) for step in (1, 2))",
    "both": "@cache\ndef down(n): return max(map(down, [n - 1]))",
    "sorted": "def down(n): return sorted([n - 1], key=down)",
}


@pytest.mark.parametrize("code", THROUGH_C.values(), ids=THROUGH_C)
def test_an_endless_recursion_in_a_plain_cell_is_an_error(notebook, code):
    catch = "try: down(5)\nexcept RecursionError: ended = True\nended"
    assert value(notebook, f"from functools import cache\nended = False\n{code}\n{catch}") is True


def test_an_endless_cached_recursion_shows_its_traceback_and_a_deep_one_works(notebook):
    code = "from functools import cache\n@cache\ndef down(n): return n and down(n - 1) + 1\n"
    (trouble,) = troubles(notebook.execute(f"{code}down(-1)"))
    assert "RecursionError" in trouble
    assert value(notebook, "down(300)") == 300
    assert value(notebook, "def up(n): return n and up(n - 1) + 1\nup(900)") == 900


def test_the_kernel_starts_from_bytecode(notebook):
    code = """
import dataclasses, inspect, IPython, puzzlelib
from pathlib import Path
compiled = [Path(module.__cached__).exists() for module in (IPython, puzzlelib)]
compiled, Path(dataclasses.__file__).suffix, inspect.getsource(dataclasses.field)[:9]"""
    assert value(notebook, code) == ([True, True], ".pyc", "def field")


def test_a_long_search_shows_no_warning(notebook):
    code = """
from unittest.mock import patch
from puzzlelib import Queens, solve
with patch("puzzlelib.search.budget._QUIET_SECONDS", 0):  # or a quick machine would show no bar
    solve(Queens(40), budget=10_000)"""
    said = "".join(troubles(notebook.execute(code)))
    assert "Searching" in said and "Warning" not in said


def test_micropip_can_install_the_package_with_what_it_requires(notebook, site, address):
    (wheel,) = (site / "run" / "wheels").glob("puzzlelib*")
    code = f"""
import importlib.metadata, micropip, piplite
micropip.uninstall("puzzlelib-dfs")
await piplite.install("{address}run/wheels/{wheel.name}")
importlib.metadata.version("puzzlelib-dfs")"""
    assert value(notebook, code) == wheel.name.split("-")[1]
