"""Reading anyone's notebook, and putting the instructor's checks back into a student's."""

import json
import re
from collections import defaultdict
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


def answer_to(check: NotebookNode) -> str:
    """The name of the answer cell that goes with a check."""
    return f"{role(check)}-answer"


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
    roles = list(filter(role, released))
    elsewhere = _typed_elsewhere(cells, roles, found)
    answer = previous = None
    for original in roles:
        own, cell = found.get(role(original)), deepcopy(original)
        if is_answer(original):
            # A stub must not undo an answer typed elsewhere: a lost one stays empty, and an
            # untouched one goes before it.
            answer, cell.source = cell, own.source if own else ""
            typed = elsewhere[role(cell)] if cell.source == original.source else []
            cells.insert(min(_places(cells, own, *typed), default=len(cells)), cell)
        else:
            after = _places(cells, own or previous, answer, *elsewhere[answer_to(cell)])
            cells.insert(max(after, default=len(cells)) + 1, cell)
        previous = cell
        if own and own.source == cell.source:
            cells = [each for each in cells if each is not own]
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    return cells


def _places(cells: list[NotebookNode], *wanted: NotebookNode | None) -> list[int]:
    return [at for at, each in enumerate(cells) if any(each is one for one in wanted)]


def _typed_elsewhere(
    cells: list[NotebookNode], roles: list[NotebookNode], found: dict[str | None, NotebookNode]
) -> dict[str | None, list[NotebookNode]]:
    """For each answer cell, the added cells that define what it asks for.

    Where several ask for one name, such as Solution, a cell is for the next one to be checked.
    """
    checked_at: dict[str | None, int] = {}
    for at, check in enumerate(roles):
        rest = (found.get(role(each)) for each in roles[at:])  # The check itself may be lost.
        checked_at[answer_to(check)] = min(_places(cells, *rest), default=len(cells))
    asked = {role(each): made(statements(each.source)) for each in roles if is_answer(each)}
    typed, known = defaultdict(list), _places(cells, *found.values())
    for at, cell in enumerate(cells):
        if cell.cell_type == "code" and ADDED in tags(cell) and at not in known:
            for name in made(statements(cell.source)):
                if owners := [stub for stub, names in asked.items() if name in names]:
                    unchecked = (each for each in owners if checked_at.get(each, 0) > at)
                    typed[next(unchecked, owners[-1])].append(cell)
    return typed
