"""Turning a lesson, or an instructor's notebook, into an nbgrader assignment."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import chdir
from copy import deepcopy
from pathlib import Path
from pprint import pformat
from tempfile import TemporaryDirectory
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode, ValidationError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from puzzlelib.course import CourseError
from puzzlelib.course.copies import refuse_answers
from puzzlelib.course.hiding import Hidden
from puzzlelib.course.names import calls, made, statements, used
from puzzlelib.course.notebooks import (
    HIDDEN_CHECK,
    as_bytes,
    errors,
    is_check,
    lessons,
    read,
    role,
    tags,
    verdict,
    write_whole,
)
from puzzlelib.course.settings import CONFIG, Course, KeepStubs
from puzzlelib.course.students import safe_name
from puzzlelib.course.translation import add_switch, language_of, translate
from puzzlelib.language import N_, language, speaking, tr

_HEADING = N_("""\
# Homework: {title}

Write each answer in its own cell, and run the check below it. Marking may try more cases.

**To hand it in,** save this notebook, choose *File > Download*, and send that one file in the way \
that your instructor asks. It may have any name.""")
_DOC_LINK = re.compile(r"\[([^][]+)\]\(\.\./docs/[\w-]+\.md\)")  # Homework travels alone.
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},  # By this the site finds its kernel, without asking.
}
_KEPT = "tags", "nbgrader"  # of a cell's metadata
_HOMES = {
    "exercise": "puzzlelib",
    "unpacked": "puzzlelib.course.examples",
    "Case": "puzzlelib.exercises.judge",
}


def set_homework(root: Path, wanted: Sequence[Path], code: str | None = None) -> None:
    """Add an assignment to the course at `root` for each lesson number or notebook.

    Each is in the language `code`, or else in that of its notebook.
    """
    paths = list(map(_find, wanted))
    root.mkdir(parents=True, exist_ok=True)
    course, sources = Course(root), {}
    for path in paths:
        name = safe_name(path.stem)
        if path.name in [each.name for each in lessons()] and not course.homework(name):
            name = f"homework_{name}"  # Beside the lessons, it would overwrite one.
        print(f"Trying {path.name}...", flush=True)
        if path.resolve() == course.notebook("source", name):
            raise CourseError(f"{path} would be overwritten. Keep your notebook outside source/.")
        spoken = code or language_of(read(path))
        try:
            with speaking(spoken):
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
    refuse_answers(numbered[int(str(wanted))])
    return numbered[int(str(wanted))]


def source_of(path: Path, course: Course) -> NotebookNode:
    """The instructor's version: the students' notebook, with a hidden part in each check."""
    translate(lesson := read(path), path.stem, language())
    cells = lesson.cells
    for cell in cells:
        cell.metadata = {key: it for key, it in cell.metadata.items() if key in _KEPT}
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell.source = _DOC_LINK.sub(r"\1", cell.source)
    hidden = Hidden(cells)
    for place in sorted(hidden.places):
        print(f"  hiding cell {place + 1}: {cells[place].source.strip().partition(chr(10))[0]}")
        cells[place].source = _students_part(hidden, place, course)
    for name in hidden.mentioned():
        print(f"  a stub mentions {name}, which is hidden. To show it, move it to a `given` cell.")
    names, seen = list[str](), list[str]()
    for stub, cell, call in _checks(cells):
        exercise, answer = call.args
        if isinstance(exercise, ast.Constant):
            name, code = str(exercise.value), ast.unparse(exercise)
        elif (variable := ast.unparse(exercise)) in hidden.exercises:
            name, code = _hidden_exercise(hidden, variable)
        else:
            raise CourseError(f"{ast.unparse(call)} names nothing that exercise(...) made.")
        if ast.dump(call) in seen:
            raise CourseError(f"Two stubs have {ast.unparse(call)}. Give each a name of its own.")
        seen.append(ast.dump(call))
        name = re.sub(r"[^a-zA-Z0-9_-]+", "_", name).strip("_")
        names.append(name := name if re.search("[a-zA-Z]", name) else f"exercise{name}")
        name += f"-{names.count(name)}" if names.count(name) > 1 else ""
        cell.metadata.nbgrader = _role(name, grade=True, locked=True, points=1)
        stub.metadata.nbgrader = _role(f"{name}-answer", solution=True)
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
    title = path.stem
    if kept[0].cell_type == "markdown" and kept[0].source.startswith("# "):
        title, _, kept[0].source = kept[0].source[2:].partition("\n")
    heading = new_markdown_cell(tr(_HEADING, title=title))
    kept = [heading, *(cell for cell in kept if cell.source or cell.cell_type == "code")]
    notebook: NotebookNode = new_notebook(cells=kept, metadata=_METADATA)
    add_switch(notebook, language())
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
        cases = _first_cases(hidden, variable, course)
        call = f"exercise({', '.join([cases, *map(ast.unparse, hidden.rules(variable))])})"
        needed = used([ast.parse(call)])
        imports = [f"from {home} import {name}" for name, home in _HOMES.items() if name in needed]
        lines += [each for each in imports if each not in lines]
        lines += ["", tr("# Marking may use more cases than these."), f"{variable} = {call}"]
    return "\n".join(lines)


def _first_cases(hidden: Hidden, variable: str, course: Course) -> str:
    with TemporaryDirectory() as folder:
        file = Path(folder, "cases")
        ask = (
            "import pathlib, puzzlelib.course.examples as examples\n"
            f"pathlib.Path({str(file)!r}).write_bytes(examples.first_cases({variable}).encode())"
        )
        sources = ["import random; random.seed(0)", *hidden.cells_for(variable), ask]
        for cell in course.runner.run(list(map(new_code_cell, sources)), []):
            if errors(cell):
                raise CourseError(f"Making {variable} fails with {_advised(errors(cell)[0])}")
        return file.read_bytes().decode()


def _rehearse(source: NotebookNode, course: Course) -> None:
    """Mark the untouched file. It must run, and earn nothing."""
    blank, _ = KeepStubs(config=course.config).preprocess(deepcopy(source), {})
    marked = course.runner.run(deepcopy(blank.cells), blank.cells)
    for cell, ran in zip(blank.cells, marked, strict=False):
        if errors(ran) and "raises-exception" not in tags(cell):
            raise CourseError(
                f"In the students' file, the cell that begins {cell.source.splitlines()[0]!r} "
                f"fails with {_advised(errors(ran)[0])}"
            )
    for check in filter(is_check, marked):
        if verdict(check).status == "passed":
            raise CourseError(
                f"{role(check)} passes in the file as it is handed out. Put ... in place of the "
                "answer in its stub, and check no other right answer where students can see it."
            )
        if verdict(check).status == "error":
            raise CourseError(f"Checking {role(check)} fails with {_advised(verdict(check).text)}")


def _advised(error: str) -> str:
    if error.startswith(("FileNotFoundError", "ModuleNotFoundError")):
        return f"{error}\nHomework is one file. Put any data or code of your own in a cell."
    return f"{error}\nIf students need something that is hidden, move it to a cell tagged `given`."


def _release(course: Course, name: str, source: NotebookNode) -> None:
    with course.gradebook() as gradebook:
        assignment = gradebook.update_or_create_assignment(name)
        before = {cell.name for each in assignment.notebooks for cell in each.source_cells}
        if assignment.submissions and before != set(filter(None, map(role, source.cells))):
            raise CourseError(
                f"{name} was marked, so it cannot gain or lose exercises. Rename your notebook."
            )
        for student in gradebook.students:  # Their marks came from the old checks.
            course.unmark(name, student.id)
    # These are the steps of `nbgrader generate_assignment`, which takes a path for a pattern.
    steps = course.config.GenerateAssignment.preprocessors
    exporter = NotebookExporter(course.config, preprocessors=steps, default_preprocessors=[])
    try:
        with chdir(course.root):
            release, _ = exporter.from_notebook_node(source, course.resources(name))
    except (RuntimeError, ValueError, ValidationError) as error:
        raise CourseError(f"nbgrader cannot make the students' file of {name}: {error}") from error
    write_whole(course.notebook("source", name), as_bytes(source))
    write_whole(course.notebook("release", name), release.encode())
