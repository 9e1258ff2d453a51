"""Reading a function without running it, and making an edited copy of one."""

import dis
import inspect
import re
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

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


def accepts(answer: Any, args: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(answer, follow_wrapped=False).bind(*args)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # Some built-in functions have no signature.
    return True


@lru_cache(maxsize=100)
def source_of(reference: Any) -> str:
    """Its source. A lesson's solution comes with that of the helpers that it calls."""
    source = textwrap.dedent(inspect.getsource(reference))
    if _is_a_lessons(reference):
        names = vars(inspect.getmodule(reference))
        for name in sorted(set(re.findall(r"(\w+)\(", source)) - {reference.__name__}):
            if inspect.isfunction(helper := names.get(name)):
                source += f"\n\n{source_of(helper)}"
    return source


def _is_a_lessons(reference: Any) -> bool:
    return str(getattr(reference, "__module__", "")).startswith("puzzlelib.exercises.lessons.")


def edited(reference: Any, edits: Mapping[str, str] | None = None) -> Any:
    """A copy of a function or class, with pieces of its source replaced.

    The copy belongs to no library, so its lines are counted and limited as a learner's are.
    """
    if not edits and not _is_a_lessons(reference):
        return reference
    source = source_of(reference)
    for old, new in (edits or {}).items():
        if old not in source:
            raise ValueError(f"A mistake edits {old!r}, which is not in {reference.__name__}.")
        source = source.replace(old, new)
    names = dict(getattr(reference, "__globals__", None) or vars(inspect.getmodule(reference)))
    exec(compile(source, f"<{reference.__name__}>", "exec"), names)
    return names[reference.__name__]
