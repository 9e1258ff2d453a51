"""Changes to shared data that a call left in place when it returned."""

import ast
import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.changes import difference
from puzzlelib.describe.text import brief
from puzzlelib.language import N_
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.findings.steps import gives_up
from puzzlelib.watching.heap import ATOMS, History, Tail
from puzzlelib.watching.source import called_name, names_in

_PLAIN_MARK = re.compile(r"\.add\(\(?[\w ,]+\)|(\[[\w ,]+\])+ =")  # .add((r, c)) or [r][c] =
_PLAIN = {list, tuple, dict}
# The moments at which a call returned, the change was seen and the search met it; and the name.
Leftover = tuple[int, int, int, str]


def not_undone(run: Run) -> tuple[list[Finding], list[Finding]]:
    """The findings, and apart from them those on marks that look as if they were meant to last."""
    found, both = [], (list[Finding](), list[Finding]())
    for name, histories in _working_data(run):
        found += sorted(filter(None, (_first_leftover(run, name, each) for each in histories)))[:1]
    for returned, changed, met, name in sorted(found):
        made = run.record.earlier[changed]
        said = N_("Line {line} changed `{name}`.")
        old, new = (run.record.evaluate(name, at) for at in (made, changed))
        if (edit := difference(old, new)).kind in ("add", "append") and type(new) is not Tail:
            said = N_("Line {line} added {items} to `{name}`.")
        elif edit.kind in ("cell", "slot", "swap"):
            said = N_("Line {line} made the change {edit} in `{name}`.")
        left = N_("`{call}` ended without undoing that.")
        if isinstance(run.statement(returned), ast.Return):
            left = N_("`{call}` returned on line {line} without undoing that.")
        going = N_("The search came to the loop on line {line} with the change still there.")
        if run.record.event(met) == "call":
            going = N_("The later call `{call}` began with the change still there.")
        said = run.say(made, said, name=name, items=edit.text[1:], edit=edit.text)
        then = run.say(returned, left), run.say(met, going)
        finding = run.finding("not undone", returned, said, *then, line=run.line(made))
        both[_is_lasting(run, name, run.statement(made))].append(finding)
    return both


def _is_lasting(run: Run, name: str, marking: ast.stmt) -> bool:
    """Whether a line marks the place that is all that a call is given, as in a flood fill."""
    calls = run.trace.calls
    given = [(calls.given(up), calls.given(node)) for up, node in calls.moves(calls.scope)]
    varying = {x for x in calls.scope.parameters if any(a.get(x) is not b.get(x) for a, b in given)}
    # The ways to a goal need their marks undone, and so does a mark that itself gives a result.
    tests = [ast.unparse(x.test) for x in calls.scope.source.nodes(ast.If) if not gives_up(x)]
    has_goal = any("==" in x and name not in x for x in tests) and type(run.got) in (int, list)
    is_result = any(x.endswith(f" in {name}") and " not " not in x for x in tests)
    # A mark that is worked out, as by `key(state)`, may stand for several places.
    is_mark = bool(_PLAIN_MARK.match(ast.unparse(marking).removeprefix(name)))
    is_place = varying <= {*names_in(marking)} and bool(varying or not given)
    return is_mark and is_place and not (has_goal or is_result)


def _working_data(run: Run) -> Iterator[tuple[str, list[History]]]:
    """What all the calls share, apart from the result and any memo."""
    calls, collector = run.trace.calls, run.results.collector
    results = {id(run.got), id(collector and collector[1].thing)}
    for name, thing in calls.shared.items():
        if id(thing) not in results and name not in run.results.memos:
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
        is_late = run.line(made) > last_call  # What is added on the way back up is no choice.
        if call.last is None or (is_late and (len(new) > len(old) or type(new) is tuple)):
            continue
        before, after = history.at(call.first), history.at(call.last)
        if before == after or not (met := _met_at(run, record.nodes[made], call.last)):
            continue
        left = _differing(old, new) & _differing(before, after)
        left &= _differing(before, history.at(met))
        if not isinstance(run.statement(made), ast.AugAssign):  # A sum keeps what was added to it.
            written_over = {at for at, _ in _differing(new, history.at(met))} - {None}
            left = {slot for slot in left if slot[0] not in written_over}
        if has_fields:  # A field that ends as the result is a count, or the best so far.
            final = next(each for each in history.copies[::-1] if each is not None)
            left = {slot for slot in left if key(final.get(slot[0])) != key(run.got)}
        if left:
            field = f"{name}.{min(left, key=str)[0]}" if name in scope.holders else name
            found.append((call.last, place, met, field))
    return min(found, default=None)


def _met_at(run: Run, node: int, returned: int) -> int | None:
    """The start of the next call; or, if there is none, a `for` line that is reached soon after."""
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
