"""Which of a student's cells each mark is for."""

from collections.abc import Iterator
from itertools import chain

from nbformat import NotebookNode

from puzzlelib.course.cells import ADDED, answer_to, is_answer, role
from puzzlelib.course.names import made, needed_by, statements
from puzzlelib.course.notebooks import tags


def work_by_check(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, list[NotebookNode]]]:
    """Each cell that earns a mark, with the student's cells that it judges."""
    answers, makers = [], dict[str, NotebookNode]()
    for cell in cells:
        if is_answer(cell):
            answers.append(cell)
        if cell.cell_type == "code":
            makers |= dict.fromkeys(made(statements(cell.source)), cell)
        if role(cell) and cell.metadata.nbgrader.grade:
            own = [each for each in answers if role(each) == answer_to(cell)] or answers
            added = [each for each in cells if ADDED in tags(each) and each in makers.values()]
            yield cell, sorted(_relied_on([*own, cell], added) + own, key=cells.index)
            answers = [each for each in answers if each not in own]


def _relied_on(cells: list[NotebookNode], added: list[NotebookNode]) -> list[NotebookNode]:
    """The student's own cells that hold an answer, or a helper of one."""
    code = [statements(cell.source) for cell in added]
    wanted = needed_by(chain(*(statements(cell.source) for cell in cells)), [*chain(*code)])
    return [cell for cell, own in zip(added, code, strict=True) if {*own} & {*wanted}]
