"""Which of a learner's functions are part of the search, and which names each of them uses."""

import ast
import dis
import inspect
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType, ModuleType
from typing import Any

from puzzlelib.describe.nodes import branches_of
from puzzlelib.search.validation import is_puzzle
from puzzlelib.watching.heap import has_fields
from puzzlelib.watching.limits import is_learners
from puzzlelib.watching.source import changing_lines, source_of

_RULES = {"children", "is_goal", "key"}  # These are the puzzle, and not the search.
_BUILT_IN_METHODS = {name for kind in (list, set, dict, str) for name in dir(kind)}
_TAKING, _GIVING = {"pop", "popleft"}, {"append", "extend", "push", "appendleft", "+="}


class Scope:
    """What is known of a function as its first call starts.

    `names` are its own variables and then the globals that it or its helpers use. `holders`
    are those, such as `self`, whose fields are shown as variables.
    """

    def __init__(self, frame: FrameType) -> None:
        self.code = code = frame.f_code
        self.name, self.source = code.co_name, source_of(code)
        self._known: dict[str, Any] = {**frame.f_globals, **frame.f_locals}
        named = {*code.co_varnames, *code.co_freevars, *_globals(code)} & {*self._known}
        self.holders = [
            name for name in sorted(named) if name == "self" or _is_holder(self._known[name])
        ]
        for name in sorted(self.holders, key=lambda name: name == "self"):
            for kind in type(self._known[name]).__mro__[::-1]:
                self._known |= {"." + name: each for name, each in vars(kind).items()}
        self.reached = reached = self._reach()
        self.used = {name for each in reached for name in _uses(each)}
        self.recurses = self._is_named_in(self.used)
        self.is_search = (self.recurses or _drives_a_stack(code)) and self.name not in _RULES
        self.is_search &= not self.name.startswith("<") or self.name == "<lambda>"
        own_name = self._known.get("." + self.name, self._known.get(self.name))
        self.is_wrapped = (
            self.recurses
            and callable(own_name)
            and getattr(getattr(own_name, "__func__", own_name), "__code__", None) is not code
            and not code.co_flags & inspect.CO_GENERATOR
        )

        flags = inspect.CO_VARARGS, inspect.CO_VARKEYWORDS
        starred = sum(bool(code.co_flags & flag) for flag in flags)
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        # Sorted, since Python's own order differs between its versions.
        own = sorted({*code.co_varnames, *code.co_cellvars} - {*self.parameters})
        enclosing = [name for name in code.co_freevars if is_data(self._known.get(name))]
        self.locals = (*self.parameters, *own, *enclosing)
        same_file = [each for each in reached if each.co_filename == code.co_filename]
        wanted = {name for each in [code, *same_file] for name in _globals(each)}
        self.globals = tuple(
            name
            for name in sorted(wanted - {*self.locals})
            if is_data(frame.f_globals.get(name, frame.f_builtins.get(name)))
        )
        self.names = self.locals + self.globals
        self.shared = {*enclosing, *self.globals}
        self.comprehensions = _inlined_comprehensions(code)

        changing = changing_lines(self.source, self._is_own_function)
        lines = range(self.source.first, self.source.first + len(self.source.lines))
        is_def = isinstance(self.source.tree, ast.FunctionDef)
        self.calm_lines = {*lines} - changing if is_def else set()
        # What a comprehension does is counted in the line that holds it.
        self.is_calm = not changing if is_def else self.name.endswith(("comp>", "expr>"))

    def _is_own_function(self, called: ast.expr) -> bool:
        function = self._known.get(ast.unparse(called).removeprefix("self"))
        rebound = isinstance(called, ast.Name) and called.id in self.code.co_varnames
        return (
            not rebound
            and inspect.isfunction(function)
            and is_learners(function.__code__.co_filename)
        )

    def _reach(self) -> list[CodeType]:
        """Its code, and that of the learner's functions that it names, directly or not."""
        codes = [self.code]
        for code in codes:
            reached = [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            for name in _uses(code):
                function = self._known.get(name)
                function = getattr(function, "__func__", function)
                function = inspect.unwrap(function) if callable(function) else None
                if inspect.isfunction(function) and is_learners(function.__code__.co_filename):
                    reached.append(function.__code__)
                    with suppress(ValueError):  # a variable that has no value yet
                        cells = [cell.cell_contents for cell in function.__closure__ or ()]
                        free = dict(zip(function.__code__.co_freevars, cells, strict=False))
                        self._known = free | self._known
            codes += [each for each in reached if each not in codes]
        return codes

    def _is_named_in(self, used: set[str]) -> bool:
        if self.name == "<lambda>" or self.name in self.code.co_varnames:
            functions = map(self._known.get, used)
            return any(getattr(each, "__code__", None) is self.code for each in functions)
        # `self.items.pop()` in a method named pop is no recursion, but `self.pop()` is.
        method = "." + self.name in used and self.name not in _BUILT_IN_METHODS
        return method or self.name in used or "self." + self.name in used


def _is_holder(value: Any) -> bool:
    """Whether it is the learner's own object round some data, and no node among others."""
    if not is_data(value) or not has_fields(value) or is_puzzle(value):
        return False
    fields = vars(value)
    linked = branches_of(value) or {"children", "next", "neighbors", "neighbours"} & {*fields}
    return not linked and any(isinstance(each, list | set | dict) for each in fields.values())


def is_data(value: Any) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


@lru_cache(maxsize=1000)
def _uses(code: CodeType) -> frozenset[str]:
    """The names that it reads or writes. Attributes begin with a dot, or also with `self.`."""
    used = {*_globals(code), *code.co_freevars, *code.co_varnames[: code.co_argcount]}
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname.endswith(("_ATTR", "_METHOD")):
            used.add("." + step.argval)
            receiver = before.argval[-1:] if type(before.argval) is tuple else (before.argval,)
            if receiver == ("self",):
                used.add("self." + step.argval)
    return frozenset(used)


def _globals(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}


def _drives_a_stack(code: CodeType) -> bool:
    words = {*code.co_names, *(step.argrepr for step in dis.get_instructions(code))}
    return bool(words & _TAKING and words & _GIVING and source_of(code).nodes(ast.While))


def _inlined_comprehensions(code: CodeType) -> frozenset[int]:
    """The offsets at which, from Python 3.12, a comprehension's variables hide the function's."""
    offsets: set[int] = set()
    start = None
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_FAST_AND_CLEAR" and start is None:
            start = step.offset
        elif step.opname == "FOR_ITER" and start is not None:
            offsets.update(range(start + 2, step.argval + 2))
            start = None
    return frozenset(offsets)
