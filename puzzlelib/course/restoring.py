"""Matching a student's cells to the released ones, and putting the instructor's checks back."""

import re
from collections import Counter, defaultdict
from copy import deepcopy

from nbformat import NotebookNode

from puzzlelib.course.cells import ADDED, FIRST_TRY, NEW_CELL, answer_to, is_answer, role
from puzzlelib.course.names import made, methods, statements
from puzzlelib.course.notebooks import tags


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
    A check goes after the last version of its answer. If that is below where the student had it,
    it gets a first try there too: what follows may be a mend, or only an experiment.
    """
    cells = [NEW_CELL[cell.cell_type](cell.source) for cell in theirs]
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
            first = max(_places(cells, own or previous, answer), default=len(cells))
            last = max([first, *_places(cells, *elsewhere[answer_to(cell)])])
            cells.insert(last + 1, cell)
            if last > first:
                cells.insert(first + 1, NEW_CELL["code"](metadata={FIRST_TRY: role(cell)}))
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

    Where several ask for one name, such as Solution, a cell is for those whose own methods it has,
    or else for the next one to be checked.
    """
    checked_at: dict[str | None, int] = {}
    for at, check in enumerate(roles):
        rest = (found.get(role(each)) for each in roles[at:])  # The check itself may be lost.
        checked_at[answer_to(check)] = min(_places(cells, *rest), default=len(cells))
    stubs = {role(each): statements(each.source) for each in roles if is_answer(each)}
    asked = {stub: made(code) for stub, code in stubs.items()}
    uses = Counter(method for code in stubs.values() for method in methods(code))
    typed, known = defaultdict(list), _places(cells, *found.values())
    for at, cell in enumerate(cells):
        if cell.cell_type == "code" and ADDED in tags(cell) and at not in known:
            code = statements(cell.source)
            telling = {method for method in methods(code) if uses[method] == 1}
            for name in made(code):
                if owners := [stub for stub, names in asked.items() if name in names]:
                    unchecked = (each for each in owners if checked_at.get(each, 0) > at)
                    named = [each for each in owners if methods(stubs[each]) & telling]
                    for owner in named or [next(unchecked, owners[-1])]:
                        typed[owner].append(cell)
    return typed
