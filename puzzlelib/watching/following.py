"""Which of a learner's helpers are part of the search, and so deserve nodes in the call tree."""

import inspect
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

_RULES = {"children", "is_goal", "key"}  # These are the puzzle, and not the search.


def is_search(frame: FrameType) -> bool:
    """Whether the function that is starting in `frame` recurses, or pops a stack."""
    code = frame.f_code
    if code.co_name in _RULES or (code.co_name.startswith("<") and code.co_name != "<lambda>"):
        return False
    return bool({"pop", "popleft"} & set(code.co_names)) or _recurses(frame)


def _recurses(frame: FrameType) -> bool:
    """Whether a function names itself, directly or by way of others."""
    own = frame.f_code
    methods = vars(type(frame.f_locals["self"])) if "self" in frame.f_locals else {}
    known: dict[str, Any] = {**frame.f_globals, **methods, **frame.f_locals}
    codes = [own]
    for code in codes:
        names = code.co_names + code.co_freevars
        reached = [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for function in filter(inspect.isfunction, map(known.get, names)):
            reached.append(function.__code__)
            with suppress(ValueError):  # a variable that has no value yet
                known = {**inspect.getclosurevars(function).nonlocals, **known}
        if own.co_name in names or own in reached:
            return True
        codes += [each for each in reached if each not in codes]
    return False
