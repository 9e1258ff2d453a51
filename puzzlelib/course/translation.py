"""A lesson or a page in another language. Each has a catalogue, keyed by its English text."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from puzzlelib.language import catalogue, languages

SWITCH = "language"  # a cell's id
_PASSAGE = re.compile(r"^\| .*|^[^|\n].*(?:\n[^|\n].*)*", re.M)  # a table's row, or a paragraph
_EXPLAINED = re.compile(r'(?:^|  )# |"""', re.M)  # code with a comment or a docstring


def texts(notebook: NotebookNode) -> list[str]:
    """The cells that have words to translate."""
    cells = notebook.cells
    return [c.source for c in cells if c.cell_type == "markdown" or _EXPLAINED.search(c.source)]


def passages(page: str) -> list[str]:
    return _PASSAGE.findall(page)


def language_of(notebook: NotebookNode) -> str:
    match notebook:
        case {"metadata": {"puzzlelib": {"language": str(code)}}} if code in languages():
            return code
    return "en"


def translate(notebook: NotebookNode, name: str, code: str) -> None:
    """Turn the lesson called `name` into another language. Its stored outputs were in English."""
    words = catalogue(code, f"lessons/{name}.po")
    for cell in notebook.cells:
        cell.source = cell.source and words.gettext(cell.source)
        if cell.cell_type == "code" and code != "en":
            cell.update(outputs=[], execution_count=None)


def add_switch(notebook: NotebookNode, code: str) -> None:
    """Begin the code with a call of `set_language`, in place of any earlier one of ours."""
    notebook.cells = [cell for cell in notebook.cells if cell.id != SWITCH]
    if code == "en":
        return
    switch = f'from puzzlelib import set_language\n\nset_language("{code}")'
    first = next((at for at, cell in enumerate(notebook.cells) if cell.cell_type == "code"), 0)
    notebook.cells.insert(first, new_code_cell(switch, id=SWITCH))
    notebook.metadata["puzzlelib"] = {"language": code}


def translated_page(page: str, name: str, code: str) -> str:
    words = catalogue(code, f"lessons/{name}.po")
    return _PASSAGE.sub(lambda passage: words.gettext(passage[0]), page)


def lab_settings(code: str) -> dict[str, dict[str, str]]:
    # Translators: the code of JupyterLab's language pack, such as de_DE.
    locale = catalogue(code).gettext("en_US")
    return {"@jupyterlab/translation-extension:plugin": {"locale": locale}}
