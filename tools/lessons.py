"""Reading and running the lessons."""

import os
import re
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from puzzlelib.course.notebooks import lessons

ROOT = Path(__file__).parents[1]
LESSONS = lessons()
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def read(path):
    return nbformat.read(path, as_version=4)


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


def run(notebook, before="", after=""):
    """Run in a fresh kernel, with extra code first and last. Returns what `after` printed."""
    notebook.cells = [
        nbformat.v4.new_code_cell(before),
        *notebook.cells,
        nbformat.v4.new_code_cell(after),
    ]
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(env={**os.environ, "TQDM_DISABLE": "1"})
    del notebook.cells[0]
    return "".join(output.get("text", "") for output in notebook.cells.pop().outputs)
