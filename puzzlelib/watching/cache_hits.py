"""Calls that a cache answers. Python reports none of them, so they are found where they are made.

If an instruction calls a wrapped function, and that function does not start, it was a hit.
"""

import ast
import dis
import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import HARMLESS, called_name, names_in, syntax_of


def call_sites(code: CodeType, scopes: Iterable[Scope]) -> dict[int, ast.Call]:
    """The calls of these functions in `code`, by the offset of the instruction that makes each."""
    names = {(each.name, each.is_method) for each in scopes}
    calls = {
        (node.end_lineno, node.end_col_offset): node
        for node in syntax_of(code)
        if isinstance(node, ast.Call)
        if (called_name(node), isinstance(node.func, ast.Attribute)) in names
    }
    return {
        step.offset: calls[end]
        for step in dis.get_instructions(code)
        if step.opname in ("CALL", "CALL_KW", "CALL_FUNCTION_EX") and step.positions
        if (end := (step.positions.end_lineno, step.positions.end_col_offset)) in calls
    }


@lru_cache(maxsize=100)
def _arguments_code(call: ast.Call) -> CodeType | None:
    """Code that works out its arguments again, unless that might have a side effect."""
    for node in ast.walk(call):
        if isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await):
            return None
        if isinstance(node, ast.Call) and node is not call and called_name(node) not in HARMLESS:
            return None
    receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    written = ", ".join(map(ast.unparse, [*receiver, *call.args, *call.keywords]))
    return compile(f"(lambda *args, **kwargs: (args, kwargs))({written})", "<arguments>", "eval")


def arguments_of(call: ast.Call, frame: FrameType, parameters: Sequence[str]) -> dict[str, Any]:
    """The arguments of a call that `frame` has just made, or none if they cannot be had."""
    used = [frame.f_locals.get(name, frame.f_globals.get(name)) for name in names_in(call)]
    if (code := _arguments_code(call)) and not any(map(_notices_reads, used)):
        with suppress(Exception):
            args, kwargs = eval(code, frame.f_globals, frame.f_locals)
            args = args[isinstance(call.func, ast.Attribute) and "self" not in parameters :]
            return {**dict(zip(parameters, args, strict=False)), **kwargs}
    return {}


def _notices_reads(value: Any) -> bool:
    hooks = (getattr(type(value), name, None) for name in ("__getattr__", "__getitem__"))
    return isinstance(value, Iterator) or any(map(inspect.isfunction, hooks))
