"""What can be told about a learner's function without running it."""

import dis
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from puzzlelib.watching.leash import is_learners

_DOES_NOTHING = {"RESUME", "NOP", "POP_TOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def is_stub(answer: Any) -> bool:
    """Whether this is `...`, a function whose body is only that, or a puzzle with such a rule."""
    if answer is ... or answer is None:
        return True
    code = getattr(answer, "__code__", None)
    if code is None:
        rules = [inspect.getattr_static(answer, name, 0) for name in ("children", "is_goal")]
        return any(inspect.isfunction(rule) and is_stub(rule) for rule in rules)
    for step in dis.get_instructions(code):
        if step.opname not in _DOES_NOTHING or step.argval not in (None, ..., 0):
            return False
        if step.opname.endswith("_CONST") and step.argval is not None and step.argval is not ...:
            return False
    with suppress(OSError):  # "return None" compiles to the same, but is an attempt.
        return not re.search(r"lambda\b|\breturn None\s*$", inspect.getsource(code))
    return True


def functions_of(answer: Any) -> list[FunctionType]:
    """The answer, and the learner's other functions that it names."""
    found = [answer] if inspect.isfunction(answer) else []
    for function in found:
        names = (name for code in _with_inner(function.__code__) for name in code.co_names)
        named = [function.__globals__.get(name) for name in names]
        with suppress(ValueError):  # a cell that is still empty
            named += [cell.cell_contents for cell in function.__closure__ or ()]
        for owner in filter(inspect.isclass, list(named)):
            named += vars(owner).values()
        for other in filter(inspect.isfunction, named):
            if other not in found and is_learners(other.__code__.co_filename):
                found.append(other)
    return found


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def has_recursive_generator(answer: Any) -> bool:
    return any(
        code.co_flags & inspect.CO_GENERATOR and code.co_name in code.co_names + code.co_freevars
        for function in functions_of(answer)
        for code in _with_inner(function.__code__)
    )


def _changes_a_collection(code: CodeType) -> bool:
    steps = dis.get_instructions(code)
    in_place = any(step.opname == "STORE_SUBSCR" or step.argrepr in ("+=", "|=") for step in steps)
    return in_place or bool({"add", "append", "extend", "update"} & set(code.co_names))


def has_used_default(answer: Any) -> bool:
    """Whether a default argument, such as visited=set(), still holds things from earlier calls."""
    return any(
        isinstance(default, set | list | dict) and len(default) > 0
        for function in functions_of(answer)
        if _changes_a_collection(function.__code__)
        for default in [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    )
