"""Changes to shared data that a call left in place when it returned."""

import ast
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from puzzlelib.describe.changes import difference
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.heap import ATOMS, History, Tail, Unknown
from puzzlelib.watching.source import called_name

_PLAIN = {list, tuple, dict}


class Leftover(NamedTuple):
    """Its fields are moments, but for the name of the variable."""

    returned: int
    changed: int
    met: int  # by a later call, or by the caller's loop
    name: str


def not_undone(run: Run) -> Iterator[Finding]:
    found = []
    for name, histories in _working_data(run):
        found += sorted(filter(None, (_first_leftover(run, name, each) for each in histories)))[:1]
    for returned, changed, met, name in sorted(found):
        made = run.record.earlier[changed]
        old, new = (run.record.evaluate(name, at) for at in (made, changed))
        before, after = (brief(each, 99, shallow=True) for each in (old, new))
        said = f"Line {run.line(made)} changed `{name}` from {before} to {after}. "
        if {type(old), type(new)} & {Unknown, Tail}:
            said = f"Line {run.line(made)} changed `{name}`. "
        elif (edit := difference(old, new)).kind in ("add", "append"):
            said = f"Line {run.line(made)} added {edit.text[1:]} to `{name}`. "
        elif len(before + after) > 60:
            said = f"Line {run.line(made)} made the change {edit.text} in `{name}`. "
        if isinstance(run.statement(returned), ast.Return):
            said += (
                f"`{run.call(made)}` returned on line {run.line(returned)} without undoing that. "
            )
        else:
            said += f"`{run.call(made)}` ended without undoing that. "
        if run.record.event(met) == "call":
            said += f"The later call `{run.call(met)}` began with the change still there."
        else:
            said += f"The loop on line {run.line(met)} went on with the change still there."
        yield Finding("not undone", run.line(made), said, returned)


def _working_data(run: Run) -> Iterator[tuple[str, list[History]]]:
    """What all the calls share, apart from the result and any memo."""
    calls, collector = run.trace.calls, run.results.collector
    results = {id(run.got), id(collector and collector[1].thing)}
    is_too_many = type(run.got) is type(run.expected) is int and run.got > run.expected
    grid = run.view.space.name if is_too_many and run.view.space else None
    for name, thing in calls.shared.items():
        # Marks that stay can only take away from a count.
        only_hinders = is_too_many and (isinstance(thing, set) or name == grid)
        if id(thing) not in results and name not in run.results.memos and not only_hinders:
            histories = run.record.heap.within(thing, calls.call(calls.sample[-1]).first)
            # The lists in `self` are variables in their own right.
            yield name, list(islice(histories, 1 if name in calls.scope.holders else None))
    yield from ((name, [x]) for name, x in run.assignments.items() if name in calls.scope.reads)


def _first_leftover(run: Run, name: str, history: History) -> Leftover | None:
    """The first call to end with its own change in place, where the search then met it."""
    record, scope, found = run.record, run.calls.scope, list[Leftover]()
    recursing = (x.lineno for x in scope.source.nodes(ast.Call) if called_name(x) == scope.name)
    last_call = max(recursing, default=sys.maxsize)
    has_fields = name in scope.holders or name in run.assignments
    for place, old, new in history.changes():
        if place >= len(record) or type(new) not in _PLAIN or (found and place > min(found)[0]):
            break
        call = record.call(made := record.earlier[place])
        # What is added on the way back up is a result, and not a choice.
        if call.last is None or (run.line(made) > last_call and len(new) > len(old)):
            continue
        before, after = history.at(call.first), history.at(call.last)
        if before == after or not (met := _met_at(run, record.nodes[made], call.last)):
            continue
        left = (
            _differing(old, new) & _differing(before, after) & _differing(before, history.at(met))
        )
        if has_fields:  # A field that ends as the result is a count, or the best so far.
            final = next(each for each in history.copies[::-1] if each is not None)
            left = {slot for slot in left if key(final.get(slot[0])) != key(run.got)}
        if left:
            field = f"{name}.{min(left, key=str)[0]}" if name in scope.holders else name
            found.append(Leftover(call.last, place, met, field))
    return min(found, default=None)


def _met_at(run: Run, node: int, returned: int) -> int | None:
    """The start of the next call; or, if there is none, the next turn of the caller's loop."""
    calls, end = run.trace.calls, len(run.record)
    if (following := next(calls.pushed(calls.timeline.end(node)), None)) is not None:
        return calls.call(following).first
    soon = range(returned + 1, min(returned + 5, end))
    return next((at for at in soon if isinstance(run.statement(at), ast.For)), None)


def _differing(one: Any, other: Any) -> set[tuple[Any, Any]]:
    """The slots, each with what it holds, that are in only one of two shallow copies."""

    def slots(copy: Any) -> Iterator[tuple[Any, Any]]:
        for at, item in copy.items() if type(copy) is dict else enumerate(copy):
            held = item if type(item) in ATOMS else brief(item) if type(item) is tuple else id(item)
            yield None if type(copy) is tuple else at, held  # A set is kept as a tuple.

    return {*slots(one)} ^ {*slots(other)} if {type(one), type(other)} <= _PLAIN else set()
