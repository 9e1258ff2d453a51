"""Reading anyone's notebook, and the part that each cell plays in marking."""

import json
from importlib.resources.abc import Traversable

from nbformat import NotebookNode, from_dict, v4

from puzzlelib.course import CourseError

ADDED = "added"  # the tag of a cell that the student wrote, other than an answer cell
FIRST_TRY = "first_try_of"  # in the metadata of a cell that holds a check's earlier place
NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


def bare_cells(file: Traversable) -> list[NotebookNode]:
    """A notebook's cells, without their outputs."""
    cells = []
    try:
        for place, stored in enumerate(json.loads(file.read_bytes())["cells"]):
            cell = NEW_CELL[stored["cell_type"]]("".join(stored["source"]).encode().decode())
            cell.id = stored.get("id", f"cell-{place}")
            known = stored.get("metadata", {})
            cell.metadata = from_dict(
                {key: known[key] for key in ("tags", "nbgrader") if key in known}
            )
            if stored.get("attachments"):
                cell.attachments = from_dict(stored["attachments"])
            cells.append(cell)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise CourseError(f"{file.name} is damaged, or is not a notebook.") from error
    return cells


def role(cell: NotebookNode) -> str | None:
    """The name that nbgrader knows an answer or a check by."""
    known = cell.metadata.get("nbgrader")
    return str(known["grade_id"]) if isinstance(known, dict) and "grade_id" in known else None


def is_answer(cell: NotebookNode) -> bool:
    return bool(role(cell) and cell.metadata.nbgrader.solution)


def answer_to(check: NotebookNode) -> str:
    """The name of the answer cell that goes with a check."""
    return f"{role(check)}-answer"
