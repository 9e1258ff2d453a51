"""The part that each cell plays in marking."""

from nbformat import NotebookNode, v4

ADDED = "added"  # the tag of a cell that the student wrote, other than an answer cell
FIRST_TRY = "first_try_of"  # in the metadata of a cell that holds a check's earlier place
NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


def role(cell: NotebookNode) -> str | None:
    """The name that nbgrader knows an answer or a check by."""
    known = cell.metadata.get("nbgrader")
    return str(known["grade_id"]) if isinstance(known, dict) and "grade_id" in known else None


def is_answer(cell: NotebookNode) -> bool:
    return bool(role(cell) and cell.metadata.nbgrader.solution)


def answer_to(check: NotebookNode) -> str:
    """The name of the answer cell that goes with a check."""
    return f"{role(check)}-answer"
