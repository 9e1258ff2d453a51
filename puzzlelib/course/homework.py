"""Turning a lesson, or an instructor's notebook, into an nbgrader assignment."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from pprint import pformat
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.converters import GenerateAssignment

from puzzlelib.course import CourseError
from puzzlelib.course.cells import answer_to, role
from puzzlelib.course.hiding import Hidden
from puzzlelib.course.kernel import HIDDEN_CHECK, RunCells, errors, status
from puzzlelib.course.names import calls, made, statements, used
from puzzlelib.course.notebooks import as_bytes, lessons, read, tags, write_whole
from puzzlelib.course.settings import CONFIG, Course, KeepStubs, safe_name

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},  # By this the site finds its kernel, without asking.
}
_KEPT = "tags", "nbgrader"  # of a cell's metadata
_ABSENT = "FileNotFoundError", "ModuleNotFoundError"
_HOMES = {
    "exercise": "puzzlelib",
    "unpacked": "puzzlelib.course.examples",
    "Case": "puzzlelib.exercises.judge",
}


def set_homework(root: Path, wanted: Sequence[Path]) -> None:
    """Add an assignment to the course at `root` for each lesson number or notebook."""
    paths = {safe_name(path.stem): path for path in map(_find, wanted)}
    root.mkdir(parents=True, exist_ok=True)
    course, sources = Course(root), {}
    for name, path in paths.items():
        print(f"Trying {path.name}...", flush=True)
        if path.resolve() == course.notebook("source", name):
            raise CourseError(f"{path} would be overwritten. Keep your notebook outside source/.")
        try:
            sources[name] = source_of(path, course)
            _rehearse(sources[name], course)
        except CourseError as error:
            raise CourseError(f"{path.name}: {error}") from error
    if not (root / "nbgrader_config.py").exists():
        write_whole(root / "nbgrader_config.py", CONFIG.encode())
    for name, source in sources.items():
        _release(course, name, source)
        print(f"Hand out {course.notebook('release', name)}")


def _find(wanted: Path) -> Path:
    if not str(wanted).isdecimal():
        return wanted
    numbered = {int(lesson.name[:2]): lesson for lesson in lessons()}
    if int(str(wanted)) not in numbered:
        raise CourseError(f"There is no lesson {wanted}. The last is {max(numbered):02}.")
    return numbered[int(str(wanted))]


def source_of(path: Path, course: Course) -> NotebookNode:
    """The instructor's version: the students' notebook, with a hidden part in each check."""
    cells = read(path).cells
    for cell in cells:
        cell.metadata = {key: it for key, it in cell.metadata.items() if key in _KEPT}
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    hidden = Hidden(cells)
    for place in sorted(hidden.places):
        print(f"  hiding cell {place + 1}: {cells[place].source.strip().partition(chr(10))[0]}")
        cells[place].source = _students_part(hidden, place, course)
    for name in hidden.mentioned():
        print(f"  a stub mentions {name}, which is hidden. To show it, move it to a `given` cell.")
    names: list[str] = []
    for stub, cell, call in _checks(cells):
        exercise, answer = call.args
        if isinstance(exercise, ast.Constant):
            name, code = str(exercise.value), ast.unparse(exercise)
        elif (variable := ast.unparse(exercise)) in hidden.exercises:
            name, code = _hidden_exercise(hidden, variable)
        else:
            raise CourseError(f"{ast.unparse(call)} names nothing that exercise(...) made.")
        name = re.sub(r"[^a-zA-Z0-9_-]+", "_", name).strip("_")
        names.append(name := name if re.search("[a-zA-Z]", name) else f"exercise{name}")
        name += f"-{names.count(name)}" if names.count(name) > 1 else ""
        cell.metadata.nbgrader = _role(name, grade=True, locked=True, points=1)
        stub.metadata.nbgrader = _role(answer_to(cell), solution=True)
        # Students should learn before they hand in that a borrowed search earns nothing.
        plain_call = rf"(check\(.*,\s*{re.escape(ast.unparse(answer))})\)"
        cell.source = re.sub(plain_call, r"\1, own_work=True)", cell.source)
        cell.source += (
            f"\n{HIDDEN_CHECK}, instructors\n"
            f"award({code}, {ast.unparse(answer)})\n### END HIDDEN TESTS"
        )
    if not names:
        raise CourseError("No cell is tagged `exercise`, so there is nothing to mark.")
    kept = [
        cell
        for place, cell in enumerate(cells)
        if (cell.source if place in hidden.places else "solution" not in tags(cell))
    ]
    notebook: NotebookNode = new_notebook(cells=kept, metadata=_METADATA)
    return notebook


def _checks(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, NotebookNode, ast.Call]]:
    """Each stub, with the first later cell that checks what it defines, and that call."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    for place, stub in enumerate(code):
        if "exercise" not in tags(stub):
            continue
        found = [
            (cell, call)
            for cell in code[place + 1 :]
            for call in calls(statements(cell.source), "check")
            if len(call.args) == 2 and used(call.args[1:]) & made(statements(stub.source))
        ]
        if not found or "nbgrader" in found[0][0].metadata:
            raise CourseError(
                f"The exercise in cell {cells.index(stub) + 1} needs a later cell of its own "
                "with check(exercise, answer). If that cell holds only a helper, move the helper "
                "to the cell of the function that is checked."
            )
        yield stub, *found[0]


def _role(name: str, **role: Any) -> dict[str, Any]:
    none = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"grade_id": name, "schema_version": 3, **none, **role}


def _hidden_exercise(hidden: Hidden, variable: str) -> tuple[str, str]:
    """The exercise's name, and an expression that makes the whole of it."""
    shared = ", ".join(f"{name!r}: {name}" for name in hidden.shared_classes(variable))
    code = f"instructors(\n{pformat(hidden.cells_for(variable))},\n{{{shared}}})[{variable!r}]"
    _, call = hidden.exercises[variable]
    match call.args or [each.value for each in call.keywords if each.arg == "name"]:
        case [ast.Constant(str(name)), *_] if name.isascii():  # nbgrader's cell names are ASCII.
            return name, code
    return variable, code


def _students_part(hidden: Hidden, place: int, course: Course) -> str:
    lines = list(map(ast.unparse, hidden.left_in(place)))
    for variable in (name for name, (at, _) in hidden.exercises.items() if at == place):
        ask = (
            "from puzzlelib.course.examples import first_cases\n"
            f"display({{'text/plain': first_cases({variable})}}, raw=True)"
        )
        sources = ["import random; random.seed(0)", *hidden.cells_for(variable), ask]
        cells = list(map(new_code_cell, sources))
        _run(cells, course)
        if faults := [fault for cell in cells for fault in errors(cell)]:
            raise CourseError(f"Making {variable} fails with {faults[0]}")
        cases = cells[-1].outputs[-1].data["text/plain"]
        call = f"exercise({', '.join([cases, *map(ast.unparse, hidden.rules(variable))])})"
        needed = used([ast.parse(call)])
        imports = [f"from {home} import {name}" for name, home in _HOMES.items() if name in needed]
        lines += [each for each in imports if each not in lines]
        lines += ["", "# Marking may use more cases than these.", f"{variable} = {call}"]
    return "\n".join(lines)


def _rehearse(source: NotebookNode, course: Course) -> None:
    """Mark the untouched file. It must run, and earn nothing."""
    blank, _ = KeepStubs(config=course.config).preprocess(deepcopy(source), {})
    cells = []
    for cell in blank.cells:
        visible, is_check, _ = cell.source.partition(HIDDEN_CHECK)
        cells += [new_code_cell(visible), cell] if is_check else [cell]
    _run(cells, course)
    for cell in cells:
        verdicts = list(filter(None, map(status, cell.get("outputs", ()))))
        if verdicts == ["passed"]:
            raise CourseError(
                f"The cell for {cell.metadata.nbgrader.grade_id} holds an answer. Put ... in its "
                "place. In a clone, git restore notebooks puts the lessons back."
            )
        if errors(cell) and not verdicts and "raises-exception" not in tags(cell):
            raise CourseError(
                f"In the students' file, the cell that begins {cell.source.splitlines()[0]!r} "
                f"fails with {errors(cell)[0]}\nIf it needs something hidden that students may "
                "see, move that to a cell tagged `given`."
            )


def _run(cells: list[NotebookNode], course: Course) -> None:
    """Run them in an empty folder, as students and marking will."""
    notebook = new_notebook()
    notebook.cells = cells
    runner = RunCells(config=course.config, log=course.log)
    with TemporaryDirectory() as folder:
        runner.preprocess(notebook, {"metadata": {"path": folder}})
    for cell in cells:
        absent = [each for each in errors(cell) if each.startswith(_ABSENT)]
        if absent and "raises-exception" not in tags(cell):
            raise CourseError(
                f"{absent[0]}\nHomework is one file, and runs without those beside it. "
                "Put any data or code of your own in a cell."
            )


def _release(course: Course, name: str, source: NotebookNode) -> None:
    target = course.notebook("source", name)
    with course.gradebook() as gradebook:
        marked = [
            it for each in gradebook.assignments if each.name == name for it in each.submissions
        ]
        students = [each.student_id for each in marked]
        before = {
            cell.name for each in marked[:1] for cell in each.assignment.notebooks[0].source_cells
        }
    now = set(filter(None, map(role, source.cells)))
    if students and before != now:
        raise CourseError(
            f"{name} has been marked, so it cannot gain or lose exercises. Rename your notebook."
        )
    write_whole(target, as_bytes(source))
    course.run(GenerateAssignment, name)
    for student in students:  # Their marks came from the old checks.
        course.unmark(name, student)
