"""What a student's file has in place of an instructor's cases: the first few, with results."""

import ast
import base64
import pickle
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.exercises.judge import Case, Exercise

MOST_SHOWN = 3


def first_cases(full: Exercise) -> str:
    """The code for the first arguments of `exercise`, with no reference."""
    cases = list(full.cases())
    # `exercise` refuses cases whose results are all None.
    telling = next((at for at, case in enumerate(cases) if case.expected is not None), 0)
    shown = cases[: max(telling + 1, min(MOST_SHOWN, len(cases) // 2))]
    return "\n".join([f"{full.name!r}, None, [", *map(_written, shown), "]"])


def _written(case: Case) -> str:
    line = f"    Case({_code(case.args)}, expected={_code(case.expected)}),"
    if _has_literal((case.args, case.expected)):
        return line
    return f"    # {', '.join(map(brief, case.args))} -> {brief(case.expected)}\n{line}"


def _has_literal(value: Any) -> bool:
    try:
        ast.literal_eval(repr(value))
    except (SyntaxError, ValueError):  # an object, such as a tree
        return False
    return True


def _code(value: Any) -> str:
    if _has_literal(value):
        return repr(value)
    return f"unpacked({base64.b64encode(pickle.dumps(value, 4)).decode()!r})"


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))
