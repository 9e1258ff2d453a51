"""Run the lessons (all, or those named) and store their outputs: `make notebooks`."""

import sys
from pathlib import Path

import nbformat

from tools.lessons import LESSONS, WIDGET_VIEW, read, run


def store(path: Path) -> None:
    notebook = read(path)
    run(notebook)
    # Versions and timings would differ from machine to machine.
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        for output in cell.get("outputs", ()):
            # With no kernel behind it, a stored widget would show "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)
    print("stored", path.name)


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or LESSONS:
        store(lesson)
