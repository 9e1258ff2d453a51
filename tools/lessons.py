"""Reading and running the lessons."""

import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from puzzlelib.course.notebooks import lessons

ROOT = Path(__file__).parents[1]
LESSONS = lessons()
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def folded_answers(notebook):
    pattern = re.compile(r"<summary>Answer</summary>\s*```python\n(.*?)```", re.S)
    return [pattern.search(cell.source)[1] for cell in tagged(notebook, "solution")]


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
