"""Results that a call gave, and that its caller did not use."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.source import called_name, heading


def dropped(run: Run) -> Iterator[Finding]:
    yield from _unread_generators(run)
    calls, found = run.trace.calls, {}
    statements: dict[int, ast.stmt | None] = {}
    for node in islice(calls.pushed(), 1, None):
        call, asked = calls.call(node), calls.asked_at(node)
        line = run.line(asked)
        if line not in statements:
            statement = run.statement(asked)
            value = getattr(statement, "value", None)
            is_whole = isinstance(value, ast.Call) and called_name(value) == call.name
            statements[line] = statement if is_whole else None
        if statements[line] is None or call.last is None or call.result is UNSET:
            continue
        is_known = any(call.result is thing for thing in calls.shared.values())
        if is_known or not _is_something(call.result) or line in found:
            continue
        if _goes_unused(run, statements[line], calls.timeline.parent(node), call.last):
            value = brief(run.trace.returned(node), 40, shallow=True)
            said = f"Line {line} called `{call.written(50)}`, which returned {value}."
            found[line] = Finding("dropped", line, f"{said} That result was not used.", call.last)
    yield from found.values()


def _is_something(result: Any) -> bool:
    return bool(result) if is_atom(result) or type(result) in (list, tuple, set, dict) else True


def _goes_unused(run: Run, statement: ast.stmt | None, caller: int, after: int) -> bool:
    """Whether a call stands alone, or its variable is next overwritten or never read."""
    if isinstance(statement, ast.Expr):
        return True
    call = run.trace.calls.call(caller)
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    if not isinstance(target, ast.Name) or call.last is None:
        return False
    if target.id in call.scope.shared or target.id in call.scope.code.co_cellvars:
        return False
    for place in run.record.moments(call.last):
        if place > after and not run.record.events[place] and (later := run.statement(place)):
            names = (each for each in heading(later) if isinstance(each, ast.Name))
            if uses := {type(each.ctx) for each in names if each.id == target.id}:
                return uses == {ast.Store} and not isinstance(later, ast.AugAssign)
    return True


def _unread_generators(run: Run) -> Iterator[Finding]:
    generators = {scope.name for scope in run.record.scopes if scope.is_generator}
    for scope in run.record.scopes if generators else ():
        for statement in scope.source.nodes(ast.Expr):
            line, value = statement.lineno, statement.value
            call = value.value if isinstance(value, ast.Yield) else value
            name = called_name(call) if isinstance(call, ast.Call) else None
            if name in generators and line in run.lines_run:
                said = (
                    f"Line {line} called `{name}`, which gives a generator. Nothing read that "
                    "generator, so its code never ran."
                )
                yield Finding("dropped", line, said, run.record.lines.index(line))
