"""Reading and running the lessons."""

import os
import re
import tempfile
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from puzzlelib.course.notebooks import lessons

ROOT = Path(__file__).parents[1]
LESSONS = lessons()
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Code for `run` to run first, where a still's PNG would be made and never seen.
NO_PNG = """import puzzlelib.pictures.svg as _svg
_svg.can_rasterise = lambda: False"""


def read(path):
    return nbformat.read(path, as_version=4)


def aims():
    """What the README says that each lesson is for, as a sentence, by the lesson's file."""
    rows = re.findall(r"\(notebooks/(.+?)\) \| (.+?) \|", (ROOT / "README.md").read_text("utf-8"))
    return {name: aim[0].upper() + aim[1:] for name, aim in rows}


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


class Exercise(NamedTuple):
    """The cells of one exercise. Each hint is a cell of its own, and so is the answer."""

    stub: NotebookNode
    check: NotebookNode
    hints: list[NotebookNode]
    answer: NotebookNode


def exercises(notebook):
    solutions = tagged(notebook, "solution")
    for stub in tagged(notebook, "exercise"):
        check, *rest = notebook.cells[notebook.cells.index(stub) + 1 :]
        *hints, answer = takewhile(lambda cell: cell in solutions, rest)
        yield Exercise(stub, check, hints, answer)


def folded_answers(notebook):
    """The code of each exercise's answer."""
    code = re.compile(r"```python\n(.*?)```", re.S)
    return [code.search(each.answer.source)[1] for each in exercises(notebook)]


def code_with_answers(notebook):
    """A lesson's code cells, with each stub answered, and an assertion after each of its checks."""
    found = list(exercises(notebook))
    answers = dict(zip((each.stub.id for each in found), folded_answers(notebook), strict=True))
    checks, code = {each.check.id for each in found}, []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            code.append(answers.get(cell.id, cell.source))
        if cell.id in checks:
            code.append("assert Out[max(Out)].passed")
    return code


def run(notebook, before="", after=""):
    """Run in a fresh kernel, with extra code first and last. Returns what `after` printed."""
    notebook.cells = [
        nbformat.v4.new_code_cell(before),
        *notebook.cells,
        nbformat.v4.new_code_cell(after),
    ]
    client = NotebookClient(
        notebook,
        timeout=600,
        startup_timeout=300,
        iopub_timeout=300,  # or a busy machine would lose outputs
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with tempfile.TemporaryDirectory() as sockets:
        # A port is chosen before it is bound, so another kernel may take it.
        if os.name == "posix":
            client.config = Config(KernelManager={"transport": "ipc", "ip": f"{sockets}/kernel"})
        client.execute(env={**os.environ, "TQDM_DISABLE": "1"})
    del notebook.cells[0]
    return "".join(output.get("text", "") for output in notebook.cells.pop().outputs)
