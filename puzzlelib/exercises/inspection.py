"""What can be told about a learner's function without running it."""

import dis
import inspect
import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from puzzlelib.watching.limits import is_learners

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
        names = (name for code in with_inner(function.__code__) for name in code.co_names)
        named = [function.__globals__.get(name) for name in names]
        with suppress(ValueError):  # a cell that is still empty
            named += [cell.cell_contents for cell in function.__closure__ or ()]
        for owner in filter(inspect.isclass, list(named)):
            named += vars(owner).values()
        for other in filter(inspect.isfunction, named):
            if other not in found and is_learners(other.__code__.co_filename):
                found.append(other)
    return found


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner(constant)


def lasting_collections(answer: Any) -> Iterator[tuple[str, Any]]:
    """The lists, sets and dicts that outlive a call: default arguments, and globals."""
    for function in functions_of(answer):
        names = (name for code in with_inner(function.__code__) for name in code.co_names)
        values = {name: function.__globals__.get(name) for name in names}
        values |= {
            name: each.default for name, each in inspect.signature(function).parameters.items()
        }
        yield from (
            pair for pair in values.items() if type(pair[1]) in (list, set, dict) and pair[1]
        )


def uses_of_calls(code: CodeType) -> Iterator[tuple[str, str]]:
    """For each call in `code`, what is called ("f" or ".f"), and the opcode that follows it."""
    steps = [step for step in dis.get_instructions(code) if step.positions]
    names: dict[tuple[Any, Any], str] = {}  # by where the expression begins
    for step, after in pairwise(steps):
        assert step.positions
        begins = step.positions.lineno, step.positions.col_offset
        if step.opname.startswith("LOAD_") and isinstance(step.argval, str):
            is_method = step.opname in ("LOAD_ATTR", "LOAD_METHOD")
            names[begins] = f".{step.argval}" if is_method else step.argval
        elif step.opname in ("CALL", "CALL_KW") and begins in names:
            yield names.pop(begins), after.opname


def accepts(answer: Any, args: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(answer, follow_wrapped=False).bind(*args)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # Some built-in functions have no signature.
    return True


def edited(reference: Any, edits: Mapping[str, str] | None = None) -> Any:
    """A copy of a function or class, with pieces of its source replaced.

    The copy belongs to no library, so the leash counts its lines as it does a learner's.
    """
    home = inspect.getmodule(reference)
    code = getattr(reference, "__code__", None)
    if not edits and (home is None or not home.__name__.startswith("puzzlelib.exercises.")):
        return reference
    source = textwrap.dedent(inspect.getsource(reference))
    for old, new in (edits or {}).items():
        if old not in source:
            raise ValueError(f"A mistake edits {old!r}, which is not in {reference.__name__}.")
        source = source.replace(old, new)
    names = dict(reference.__globals__ if code else vars(home))
    exec(compile(source, f"<{reference.__name__}>", "exec"), names)
    return names[reference.__name__]
