"""Results that a call gave, and that its caller did not use."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run
from puzzlelib.watching.record import UNSET, Call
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
    yield from _lost_counts(run)


def _lost_counts(run: Run) -> Iterator[Finding]:
    """A number that a call was given, raised, and then neither read nor returned."""
    calls, scope = run.trace.calls, run.calls.scope
    for statement in scope.source.nodes(ast.AugAssign):
        name, line = ast.unparse(statement.target), statement.lineno
        if name in scope.parameters and line in run.lines_run and len(calls.sample) > 1:
            place = next(at for at in run.own_moments if run.line(at) == line)
            is_number = type(run.record.variables(place).get(name)) in (int, float)
            if is_number and not _is_read(run, name, run.record.call(place), place):
                said = (
                    f"Line {line} changed `{name}`, and that value was never used. Each call has "
                    f"its own `{name}`, so its caller did not see the change."
                )
                yield Finding("dropped", line, said, place)


def _is_something(result: Any) -> bool:
    return bool(result) if is_atom(result) or type(result) in (list, tuple, set, dict) else True


def _goes_unused(run: Run, statement: ast.stmt | None, caller: int, after: int) -> bool:
    """Whether a call stands alone, or its variable is next overwritten or never read."""
    if isinstance(statement, ast.Expr):
        return True
    call = run.trace.calls.call(caller)
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    return isinstance(target, ast.Name) and not _is_read(run, target.id, call, after)


def _is_read(run: Run, name: str, call: Call, after: int) -> bool:
    """Whether a variable may be read after a moment, before it is overwritten."""
    if call.last is None or name in call.scope.shared or name in call.scope.code.co_cellvars:
        return True
    for place in run.record.moments(call.last):
        if place > after and not run.record.events[place] and (later := run.statement(place)):
            names = (each for each in heading(later) if isinstance(each, ast.Name))
            if uses := {type(each.ctx) for each in names if each.id == name}:
                return uses != {ast.Store} or isinstance(later, ast.AugAssign)
    return False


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
