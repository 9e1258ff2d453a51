"""Finding, reading and writing notebooks."""

import json
import re
from importlib.resources.abc import Traversable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4.rwbase import rejoin_lines

from puzzlelib.course import CourseError

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def lessons() -> list[Path]:
    """The lessons that a wheel carries, or those beside the package in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(path for path in folder.iterdir() if re.fullmatch(r"\d\d_\w+\.ipynb", path.name))


def read(file: Traversable) -> NotebookNode:
    """Anyone's notebook. It need not meet nbformat's schema, which other editors often miss."""
    try:
        notebook: NotebookNode = from_dict(json.loads(file.read_bytes()))
        for place, cell in enumerate(notebook.cells):
            cell.source = "".join(cell.source).encode().decode()
            cell.metadata = dict(cell.get("metadata", {}))
            cell.id = cell.get("id", f"cell-{place}")
            if cell.cell_type not in ("code", "markdown", "raw"):
                raise ValueError(cell.cell_type)
        rejoin_lines(notebook)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise CourseError(f"{file.name} is damaged, or is not a notebook.") from error
    return notebook


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def keep_stills(notebook: dict[str, Any]) -> None:
    """A widget dies with its kernel, so drop the live view of each of ours, and of no other."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if output.get("metadata", {}).get("puzzlelib") == {"still": True}:
                output["data"].pop(WIDGET_VIEW, None)


def as_bytes(notebook: NotebookNode) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def write_whole(target: Path, content: bytes) -> None:
    """Write under another name first, so that being killed never leaves half a file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.write_bytes(content)
        draft.replace(target)
