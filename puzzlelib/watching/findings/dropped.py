"""Values that the code worked out, and then did not use."""

import ast
import inspect
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.language import N_
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.findings.steps import code, goes_both_ways
from puzzlelib.watching.heap import ATOMS, Unknown
from puzzlelib.watching.source import called_name, heading, is_read, names_in

_GIVE_NONE = {"add", "append", "discard", "extend", "insert", "remove", "reverse", "sort", "update"}
_EMPTY, _MOST_TRIED = {"0", "1", "''", "[]", "{}", "set()", "inf", "-inf"}, 200


def dropped(run: Run) -> Iterator[Finding]:
    lines = set()
    for finding in chain(idle_lines(run), _results(run), _counts(run), _replaced(run)):
        if finding.line not in lines:
            lines.add(finding.line)
            yield finding


def idle_lines(run: Run) -> Iterator[Finding]:
    """Statements that only work out a value, as `x == 0` does, or that only make a generator."""
    generators = {scope.name for scope in run.record.scopes if scope.is_generator}
    unread = {x.__name__ for x in run.record.notes.values() if _is_unread(x)}
    for statement, (place, *_) in run.ran(ast.Expr):
        value, said = (
            statement.value,
            N_("Line {line} worked out `{code}`. That result was not used."),
        )
        made = value.value if isinstance(value, ast.Yield) else value
        name = called_name(made) if isinstance(made, ast.Call) else ""
        if name in (generators if made is value else unread):
            said = N_(
                "Line {line} called `{name}`, which gives a generator. Nothing read that "
                "generator, so its code never ran."
            )
        elif not _changes_nothing(value, run.record.variables(place)):
            continue
        if run.statement(place) is statement:
            yield run.finding("dropped", place, run.say(place, said, code=code(value), name=name))


def _is_unread(value: Any) -> bool:
    return inspect.isgenerator(value) and inspect.getgeneratorstate(value) == inspect.GEN_CREATED


def _changes_nothing(value: ast.expr, variables: dict[str, Any]) -> bool:
    match value:
        case ast.Call(ast.Attribute(ast.Name(name), method)):
            kind = type(variables.get(name))
            return kind in (str, tuple, frozenset) or (kind is set and method in dir(frozenset))
        case ast.Call(ast.Name(name)):
            return name in ("sorted", "reversed", "max", "min")
    return type(value) in (ast.Compare, ast.BinOp, ast.BoolOp, ast.Name)


def none_in_use(run: Run) -> Iterator[Finding]:
    """A line that passes on the result of a method such as `append`, which is None."""
    for node, (place, *_) in run.ran(ast.Call, ast.Assign, ast.Return):
        for call in node.args if isinstance(node, ast.Call) else [node.value]:
            name, _, method = code(call.func).rpartition(".") if type(call) is ast.Call else "   "
            if method in _GIVE_NONE and type(run.record.variables(place).get(name)) in (list, set):
                said = N_(
                    "Line {line} uses the result of `{name}.{method}(…)`, which is None. "
                    "That method changes `{name}` itself."
                )
                yield run.finding("missing", place, run.say(place, said, name=name, method=method))


def _results(run: Run) -> Iterator[Finding]:
    """Calls that stand alone, or whose result goes only into a variable that is not read."""
    calls = run.trace.calls
    results = ((node, calls.call(node).result) for node in calls.pushed() if node)
    giving = islice(
        (at for at, x in results if _is_something(x) or x is run.expected is False), _MOST_TRIED
    )
    for node in sorted(giving, key=lambda at: calls.call(at).result is not run.expected):
        call, asked = calls.call(node), calls.asked_at(node)
        if call.last is None or any(call.result is thing for thing in calls.shared.values()):
            continue
        if call.last + 1 < len(run.record) and run.record.event(call.last + 1) == "call":
            continue  # The line went on to another call, which may have been given the result.
        # An outer function may well want only what the search leaves behind.
        is_outer = not run.record.call(asked).scope.recurses
        if is_outer and key(run.got) and key(run.trace.returned(node)) != key(run.expected):
            continue
        match run.statement(asked):
            case ast.Expr(ast.Call() as made) if called_name(made) == call.name:
                pass
            case ast.Assign([ast.Name(name)], ast.Call() as made) if called_name(made) == call.name:
                if _is_used(run, name, asked):
                    continue
            case _:
                continue
        said = N_("Line {line} called `{made}`, which returned {value}. That result was not used.")
        value = brief(run.trace.returned(node), 40, shallow=True)
        said = run.say(asked, said, made=call.written(50), value=value)
        yield Finding("dropped", run.line(asked), said, call.last)


def _counts(run: Run) -> Iterator[Finding]:
    """A number that a call was given, raised, and then neither read nor returned."""
    for statement, places in run.ran(ast.AugAssign):
        name, place = code(statement.target), places[0]
        is_given = name in run.record.call(place).scope.parameters and run.record.nodes[place]
        is_number = type(run.record.variables(place).get(name)) in (int, float)
        if (
            is_given
            and is_number
            and not (goes_both_ways(run, place) or _is_used(run, name, place))
        ):
            said = N_(
                "Line {line} changed `{name}`, and that value was never used. Each call has "
                "its own `{name}`, so its caller did not see the change."
            )
            yield run.finding("dropped", place, run.say(place, said, name=name))


def _replaced(run: Run) -> Iterator[Finding]:
    """A result that is set up before a loop, and that the loop assigns to but never reads."""
    for loop, (first, *_) in run.ran(ast.For, ast.While):
        parts = list(ast.walk(loop))
        filled = [getattr(x.func, "value", None) for x in parts if isinstance(x, ast.Call)]
        filled += [x.value for x in parts if type(x) is ast.Subscript and type(x.ctx) is ast.Store]
        read = {ast.unparse(x) for x in parts if is_read(x) and x not in filled}
        # Lines that set what their test reads may well be keeping the best so far.
        tests = (x for x in parts if type(x) is ast.If)
        kept = [x for test in tests if _sets_its_own(test) for x in test.body]
        for line, places in (x for x in run.ran(ast.Assign) if x[0] in parts and x[0] not in kept):
            name = code(line.targets[0])
            start = brief(run.record.evaluate(name, first))
            is_result = start in _EMPTY and name not in {*read, *names_in(line.value)}
            changes = [
                (
                    place,
                    *(run.record.evaluate(name, at) for at in (place, run.after(place) or place)),
                )
                for place in (places[:_MOST_TRIED] if is_result and name.isidentifier() else ())
            ]
            # Where a number went down, neither a sum nor a `max` could have given it.
            changes.sort(key=lambda x: not (type(x[1]) is type(x[2]) is int and x[2] < x[1]))
            for place, old, new in ((at, brief(a, 40), brief(b, 40)) for at, a, b in changes):
                if start != old != new:
                    said = N_("Line {line} replaced what `{name}` held, {old}, with {new}.")
                    said = run.say(place, said, name=name, old=old, new=new)
                    yield run.finding("dropped", place, said)


def _sets_its_own(test: ast.If) -> bool:
    assigned = {code(x.targets[0]) for x in test.body if isinstance(x, ast.Assign)}
    return bool(assigned & {*names_in(test.test)})


def _is_something(result: Any) -> bool:
    if type(result) in {*ATOMS, list, tuple, set, dict}:
        return bool(result)
    return not isinstance(result, Unknown)


def _is_used(run: Run, name: str, place: int) -> bool:
    """Whether what a line puts in a variable may be read, before it is overwritten."""
    call = run.record.call(place)
    if not call.last or name in {*call.scope.shared, *call.scope.code.co_cellvars}:
        return True
    statements = call.scope.source.nodes(ast.stmt)
    if sum(each.lineno == run.line(place) for each in statements) > 1:
        return True  # The record does not tell apart the statements of one line.
    after = run.after(place) or call.last
    for later in (at for at in chain([after], run.onward(after)) if not run.record.events[at]):
        for each in (each for each in statements if each.lineno == run.statement(later).lineno):
            parts = [x for x in heading(each) if is_read(x) or type(each) is ast.AugAssign]
            if name in map(ast.unparse, parts):
                return True
            if each is run.statement(later) and code(each).startswith(f"{name} = "):
                return False
    return False
