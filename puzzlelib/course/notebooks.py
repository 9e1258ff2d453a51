"""Finding, reading and writing notebooks, and the part that each cell plays in marking."""

import json
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nbformat import NotebookNode, from_dict
from nbformat.v4.rwbase import rejoin_lines

from puzzlelib.course import CourseError

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HIDDEN_CHECK = "### BEGIN HIDDEN TESTS\nfrom puzzlelib.course.award import award"
ADDED = "added"  # the tag of a marked notebook's cell that is not as it was handed out
Cells = list[NotebookNode]


class Verdict(NamedTuple):
    status: str  # a Feedback's; or "error" if there was no answer to try; or "" before any run
    text: str = ""
    html: str = ""
    finding: str = ""
    language: str = "en"


def lessons() -> list[Path]:
    """The lessons that a wheel carries, or those beside the package in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(path for path in folder.iterdir() if re.fullmatch(r"\d\d_\w+\.ipynb", path.name))


def linked_pages() -> list[Path]:
    """The docs that the lessons link to, which lie beside their folder in a wheel too."""
    return [lessons()[0].parents[1] / "docs" / name for name in ("glossary.md", "what-next.md")]


def read(file: Path | zipfile.Path) -> NotebookNode:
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


def role(cell: NotebookNode) -> str:
    """The name that nbgrader knows an answer or a check by, if it does."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_check(cell: NotebookNode) -> bool:
    return bool(role(cell)) and HIDDEN_CHECK in cell.source


def errors(cell: NotebookNode) -> list[str]:
    raised = (each for each in cell.get("outputs", ()) if each.output_type == "error")
    return [f"{each.ename}: {each.evalue}" for each in raised]


def verdict(check: NotebookNode) -> Verdict:
    for output in check.outputs:
        if about := output.get("metadata", {}).get("puzzlelib"):
            return Verdict(
                text=output.data["text/plain"], html=output.data.get("text/html"), **about
            )
    return Verdict("error", errors(check)[0]) if errors(check) else Verdict("")


def verdicts(marked: NotebookNode | None) -> dict[str, Verdict]:
    return {role(cell): verdict(cell) for cell in marked.cells if is_check(cell)} if marked else {}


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
