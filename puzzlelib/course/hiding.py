"""Keeping an instructor's references and cases out of the students' file."""

import ast
import re
from collections.abc import Iterable

from nbformat import NotebookNode

from puzzlelib.course import CourseError
from puzzlelib.course.names import calls, is_import, made, needed, needed_by, statements, used
from puzzlelib.course.notebooks import tags

_RULES = "same", "in_place", "keep_arguments", "most_lines", "board"  # keywords that students get


class Hidden:
    """The cells that call `exercise(...)`, and those that feed them or use what they make."""

    def __init__(self, cells: list[NotebookNode]) -> None:
        self._code = {
            place: statements(cell.source)
            for place, cell in enumerate(cells)
            if cell.cell_type == "code" and "exercise" not in tags(cell)
        }
        self._sources = [cell.source for cell in cells]
        self._given = {place for place in self._code if "given" in tags(cells[place])}
        self._stubs = [cell.source for cell in cells if "exercise" in tags(cell)]
        self._answers = made(each for stub in self._stubs for each in statements(stub))
        self.exercises = _by_variable(self._code)
        self.places = {place for place, _ in self.exercises.values()}
        self.places |= {place for place in self._code if "solution" in tags(cells[place])}
        while more := set(filter(self._is_linked, self._code.keys() - self.places - self._given)):
            self.places |= more
        self._refuse_hidden_checks()

    def _refuse_hidden_checks(self) -> None:
        unwritten = self._answers - made(self._statements(self.places))
        for place, _ in self.exercises.values():
            if used(calls(self._code[place], "check")) & unwritten:
                raise CourseError(
                    f"Cell {place + 1} makes an exercise, so it is hidden. "
                    "Move its check(...) to a later cell of its own."
                )

    def _is_linked(self, place: int) -> bool:
        code = self._code[place]
        later = (self._code[each] for each in self.places if each > place)
        wanted = {name for other in later for name in needed(other)}
        earlier = self._statements(each for each in self.places if each < place)
        secret = made(earlier) - self.exercises.keys() - self._answers
        seeds_cases = calls(code, "seed") and any(each > place for each in self.places)
        return bool(made(code) & wanted or needed(code) & secret or seeds_cases)

    def mentioned(self) -> list[str]:
        """The hidden functions that a stub names, perhaps in a comment that says to use one."""
        hidden = self._statements(self.places)
        shown = made(each for place in self.places for each in self.left_in(place))
        functions = made(each for each in hidden if isinstance(each, ast.FunctionDef))
        written = set(re.findall(r"(\w+)\(", "\n".join(self._stubs)))
        return sorted(functions & written - shown - self._answers)

    def _statements(self, places: Iterable[int]) -> list[ast.stmt]:
        return [each for place in sorted(places) for each in self._code[place]]

    def shared_classes(self, name: str) -> list[str]:
        """A case must be built from the very class that the student's code knows."""
        given = self._statements(each for each in self._given if each < self.exercises[name][0])
        return [each.name for each in given if isinstance(each, ast.ClassDef)]

    def cells_for(self, name: str) -> list[str]:
        """All that must be run to make the exercise that is held in the variable `name`."""
        parts = (
            self._sources[place]
            if place in self.places | self._given
            else "\n".join(ast.unparse(each) for each in code if is_import(each))
            for place, code in self._code.items()
            if place <= self.exercises[name][0]
        )
        return list(filter(None, parts))

    def left_in(self, place: int) -> list[ast.stmt]:
        """What students keep of a hidden cell: imports, and any function that judges a result."""
        public = [each for name in self.exercises for each in self._needed_by_rules(name)]
        return [each for each in self._code[place] if is_import(each) or each in public]

    def rules(self, name: str) -> list[ast.keyword]:
        return [each for each in self.exercises[name][1].keywords if each.arg in _RULES]

    def _needed_by_rules(self, name: str) -> list[ast.stmt]:
        public = self._needed_by(each.value for each in self.rules(name))
        secret = self._needed_by(
            part
            for _, call in self.exercises.values()
            for part in [
                *call.args[1:],
                *(it.value for it in call.keywords if it.arg not in _RULES),
            ]
        )
        if both := made(each for each in public if each in secret):
            raise CourseError(
                f"Students need {min(both)} to judge their results for {name}, but it is hidden. "
                "Judge without it: `run.expected` is the reference's result. "
                "If it gives no answer away, you can show it in a cell tagged `given`."
            )
        return public

    def _needed_by(self, code: Iterable[ast.AST]) -> list[ast.stmt]:
        return needed_by(code, self._statements(self.places))


def _by_variable(cells: dict[int, list[ast.stmt]]) -> dict[str, tuple[int, ast.Call]]:
    """Each exercise's cell and call."""
    found = {}
    for place, code in cells.items():
        for name, call in _exercises_in(code):
            if name in found:  # A check that is run again would use the wrong one.
                raise CourseError(
                    f"Cell {place + 1} puts a second exercise in {name}. Give each exercise "
                    "a variable of its own, and use that in its check."
                )
            found[name] = place, call
    return found


def _exercises_in(code: list[ast.stmt]) -> Iterable[tuple[str, ast.Call]]:
    for statement in code:
        for call in calls([statement], "exercise"):
            match statement:
                case ast.Assign([ast.Name(name)], value) if value is call:
                    yield name, call
                case _:
                    raise CourseError(
                        "Give each exercise a variable of its own, as in "
                        "task = exercise(...), and then write check(task, answer)."
                    )
