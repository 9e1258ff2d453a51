"""Reading anyone's notebook, and putting the instructor's checks back into a student's."""

import json
import re
from copy import deepcopy
from importlib.resources.abc import Traversable

from nbformat import NotebookNode, from_dict, v4

from puzzlelib.course import CourseError
from puzzlelib.course.names import made, statements
from puzzlelib.course.notebooks import tags

ADDED = "added"  # the tag of a cell that the student wrote, other than an answer cell
_NEW = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


def bare_cells(file: Traversable) -> list[NotebookNode]:
    """A notebook's cells, without their outputs."""
    cells = []
    try:
        for place, stored in enumerate(json.loads(file.read_bytes())["cells"]):
            cell = _NEW[stored["cell_type"]]("".join(stored["source"]).encode().decode())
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


def resembles(theirs: list[NotebookNode], released: list[NotebookNode]) -> int:
    """How many of the released cells are there still, by their id or by their text."""
    return sum(
        any(cell.source == each.source or _has_same_id(cell, each) for each in theirs)
        for cell in released
    )


def _has_same_id(released: NotebookNode, theirs: NotebookNode) -> bool:
    return released.id == theirs.id and not re.fullmatch(r"cell-\d+", released.id)


def with_checks(theirs: list[NotebookNode], released: list[NotebookNode]) -> list[NotebookNode]:
    """The student's cells, with each released answer cell and check there exactly once.

    A check that the student has edited stays as ordinary code, since it may hold their work.
    """
    cells = [_NEW[cell.cell_type](cell.source) for cell in theirs]
    for cell in cells:
        if all(cell.source != original.source for original in released):
            cell.metadata.tags = [ADDED]
    found = {
        role(original): cell
        for original in filter(role, released)
        for cell, returned in zip(cells, theirs, strict=True)
        if role(returned) == role(original) or _has_same_id(original, returned)
    }
    added = [
        cell
        for cell in cells
        if cell.cell_type == "code"
        and ADDED in tags(cell)
        and all(cell is not other for other in found.values())
    ]

    def places(*wanted: NotebookNode | None) -> list[int]:
        return [at for at, each in enumerate(cells) if any(each is one for one in wanted)]

    answer, elsewhere = None, list[NotebookNode]()
    for original in filter(role, released):
        own, cell = found.get(role(original)), deepcopy(original)
        if is_answer(original):
            # A stub must not undo an answer typed elsewhere: a lost one stays empty, and an
            # untouched one goes before it.
            answer, cell.source = cell, own.source if own else ""
            defined = made(statements(original.source))
            elsewhere = [each for each in added if made(statements(each.source)) & defined]
            before = places(own, *elsewhere) if cell.source == original.source else places(own)
            cells.insert(min(before, default=len(cells)), cell)
        else:
            cells.insert(max(places(own, answer, *elsewhere), default=len(cells)) + 1, cell)
        if own and own.source == cell.source:
            cells = [each for each in cells if each is not own]
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    return cells
