"""Which of a learner's functions are part of the search, and which names each of them uses."""

import ast
import builtins
import dis
import inspect
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import pairwise
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from puzzlelib.describe.nodes import branches_of
from puzzlelib.describe.shapes import attributes
from puzzlelib.watching.heap import ATOMS, has_fields
from puzzlelib.watching.limits import is_learners
from puzzlelib.watching.source import assigning_lines, changing_lines, is_read, names_in, source_of

_RULES = {"children", "is_goal", "key"}  # These are the puzzle, and not the search.
_BUILT_IN_METHODS = {name for kind in (list, set, dict, str) for name in dir(kind)}
_CACHE, _PLAIN = type(lru_cache(len)), (ast.Name, ast.Tuple)
_TAKING, _GIVING = {"pop", "popleft"}, {"append", "extend", "push", "appendleft", "+="}


class Scope:
    """What is known of a function as its first call starts.

    `names` are its own variables and then the globals that it or its helpers use. `holders`
    are those, such as `self`, whose fields are shown as variables.
    """

    def __init__(self, code: CodeType, outside: Mapping[str, Any], own: Mapping[str, Any]) -> None:
        self.code = code
        self.name, self.source = code.co_name, source_of(code)
        self._known: dict[str, Any] = {**outside, **own}
        named = {*code.co_varnames, *code.co_freevars, *_globals(code)} & {*self._known}
        self.holders = [x for x in sorted(named) if x == "self" or _is_holder(self._known[x])]
        for name in sorted(self.holders, key=lambda name: name == "self"):
            for kind in type(self._known[name]).__mro__[::-1]:
                self._known |= {"." + name: each for name, each in vars(kind).items()}
        self.reached = reached = self._reach()
        self.used = {name for each in reached for name in _uses(each)}
        self.recurses = self._is_named_in(self.used)
        self.is_search = (self.recurses or _drives_a_stack(code)) and self.name not in _RULES
        self.is_search &= not self.name.startswith("<") or self.name == "<lambda>"
        own_name = self._known.get("." + self.name, self._known.get(self.name))
        called = own_name.__func__ if inspect.ismethod(own_name) else own_name
        is_plain = getattr(_code_of(called), "co_name", "") == self.name  # It may be an override.
        self.is_wrapped = self.recurses and callable(called) and not is_plain
        self.is_method = code.co_qualname.rpartition(".")[0].rpartition(".")[2].isidentifier()
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.is_wrapped &= not self.is_generator  # Calling one starts no frame, hit or not.

        self.prefixes = _prefixes(code)
        self.parameters = tuple(self.prefixes)
        # Sorted, since Python's own order differs between its versions.
        assigned = sorted({*code.co_varnames, *code.co_cellvars} - {*self.parameters})
        enclosing = [name for name in code.co_freevars if is_data(self._known.get(name))]
        self.locals = (*self.parameters, *assigned, *enclosing)
        same_file = [each for each in reached if each.co_filename == code.co_filename]
        wanted = {name for each in [code, *same_file] for name in _globals(each)}
        values = {name: outside.get(name, getattr(builtins, name, None)) for name in wanted}
        self.globals = tuple(x for x in sorted(wanted - {*self.locals}) if is_data(values[x]))
        self.names = self.locals + self.globals
        self.shared = {*enclosing, *self.globals}
        self.comprehensions = _inlined_comprehensions(code)

        changing = changing_lines(self.source, self._is_own_function)
        lines = range(self.source.first, self.source.first + len(self.source.lines))
        is_def = isinstance(self.source.tree, ast.FunctionDef)
        self.calm_lines = {*lines} - changing if is_def else set()
        self.quiet_lines = {*lines} - assigning_lines(self.source) if is_def else set()
        stores = ("STORE_GLOBAL", "STORE_DEREF", "DELETE_GLOBAL", "DELETE_DEREF")
        self.assigns_outside = any(step.opname in stores for step in _instructions(code))
        # What a comprehension does is counted in the line that holds it.
        self.is_calm = not changing if is_def else self.name.endswith(("comp>", "expr>"))

    @cached_property
    def assigned(self) -> list[str]:
        """Its own variables that a statement assigns to, which leaves out inner functions."""
        fields = (vars(each) for each in self.source.nodes(ast.stmt))
        targets = (x for each in fields for x in each.get("targets") or [each.get("target")])
        names = dict.fromkeys(x for each in targets if type(each) in _PLAIN for x in names_in(each))
        return [name for name in names if name in {*self.locals} - {*self.parameters, *self.shared}]

    @cached_property
    def reads(self) -> set[str]:
        """The variables that it or its helpers read. A counter that is only raised is not one."""
        nodes = (x for code in self.reached for x in source_of(code).nodes(ast.expr) if is_read(x))
        return {*self.parameters, *map(ast.unparse, nodes)} - {*self.holders}

    def _is_own_function(self, called: ast.expr) -> bool:
        function = self._known.get(ast.unparse(called).removeprefix("self"))
        rebound = isinstance(called, ast.Name) and called.id in self.code.co_varnames
        is_own = inspect.isfunction(function) and is_learners(function.__code__.co_filename)
        return is_own and not rebound

    def _reach(self) -> list[CodeType]:
        """Its code, and that of the learner's functions that it names, directly or not."""
        codes = [self.code]
        for code in codes:
            reached = [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            for name in _uses(code):
                function = unwrapped(self._known.get(name))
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
            return any(_code_of(each) is self.code for each in functions)
        # `self.items.pop()` in a method named pop is no recursion, but `self.pop()` is.
        method = "." + self.name in used and self.name not in _BUILT_IN_METHODS
        return method or self.name in used or "self." + self.name in used


def _prefixes(code: CodeType) -> dict[str, str]:
    """Its parameters in their order, each with what a call writes before that argument."""
    names, rest, keywords = inspect.getargs(code)
    by_position, by_name = names[: code.co_argcount], names[code.co_argcount :]
    found = [*((x, "") for x in by_position), (rest, "*"), *((x, f"{x}=") for x in by_name)]
    return {name: prefix for name, prefix in [*found, (keywords, "**")] if name}


def _is_holder(value: Any) -> bool:
    """Whether it is the learner's own object round some data, and no node among others."""
    if not is_data(value) or not has_fields(value):
        return False
    fields = attributes(value)
    linked = branches_of(value) or {"children", "next", "neighbors", "neighbours"} & {*fields}
    return not linked and any(isinstance(each, list | set | dict) for each in fields.values())


def unwrapped(function: Any) -> Any:
    """The function inside a method or a decorator. Other objects are not asked for attributes."""
    if isinstance(function, MethodType | staticmethod | classmethod):
        function = function.__func__
    return inspect.unwrap(function) if isinstance(function, FunctionType | _CACHE) else function


def _code_of(function: Any) -> CodeType | None:
    return function.__code__ if inspect.isfunction(function) else None


def is_puzzle(value: Any) -> bool:
    """Like `validation.is_puzzle`, but it never calls a learner's `__getattr__`."""
    if type(value).__module__ == "builtins":
        return False
    members = "is_goal", "children", "start"
    return all(inspect.getattr_static(value, name, ...) is not ... for name in members)


def is_data(value: Any) -> bool:
    if type(value) in ATOMS:
        return True
    return not (callable(value) or isinstance(value, ModuleType) or is_puzzle(value))


@lru_cache(maxsize=200)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@lru_cache(maxsize=1000)
def _uses(code: CodeType) -> frozenset[str]:
    """The names that it reads or writes. Attributes begin with a dot, or also with `self.`."""
    used = {*_globals(code), *code.co_freevars, *code.co_varnames[: code.co_argcount]}
    for before, step in pairwise(_instructions(code)):
        if step.opname.endswith(("_ATTR", "_METHOD")):
            used.add("." + step.argval)
            receiver = before.argval[-1:] if type(before.argval) is tuple else (before.argval,)
            if receiver == ("self",):
                used.add("self." + step.argval)
    return frozenset(used)


def _globals(code: CodeType) -> set[str]:
    return {step.argval for step in _instructions(code) if step.opname.endswith("_GLOBAL")}


def _drives_a_stack(code: CodeType) -> bool:
    words = {*code.co_names, *(step.argrepr for step in _instructions(code))}
    return bool(words & _TAKING and words & _GIVING and source_of(code).nodes(ast.While))


def _inlined_comprehensions(code: CodeType) -> frozenset[int]:
    """The offsets at which, from Python 3.12, a comprehension's variables hide the function's."""
    offsets: set[int] = set()
    start = None
    for step in _instructions(code):
        if step.opname == "LOAD_FAST_AND_CLEAR" and start is None:
            start = step.offset
        elif step.opname == "FOR_ITER" and start is not None:
            offsets.update(range(start + 2, step.argval + 2))
            start = None
    return frozenset(offsets)
