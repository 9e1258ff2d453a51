"""What a student's file has in place of an instructor's cases: the first few, with results."""

import ast
import base64
import pickle
from typing import Any

from puzzlelib.exercises.judge import Exercise

MOST_SHOWN = 3


def first_cases(full: Exercise) -> str:
    """The code for the first arguments of `exercise`, with no reference."""
    cases = list(full.cases())
    # `exercise` refuses cases whose results are all None.
    telling = next((at for at, case in enumerate(cases) if case.expected is not None), 0)
    shown = cases[: max(telling + 1, min(MOST_SHOWN, len(cases) // 2))]
    lines = [f"    Case({_code(case.args)}, expected={_code(case.expected)})," for case in shown]
    return "\n".join([f"{full.name!r}, None, [", *lines, "]"])


def _code(value: Any) -> str:
    try:
        ast.literal_eval(repr(value))
    except (SyntaxError, ValueError):  # An object, such as a tree, has no literal.
        return f"unpacked({base64.b64encode(pickle.dumps(value, 4)).decode()!r})"
    return repr(value)


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))
