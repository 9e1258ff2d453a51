"""Runs that crashed, never ended, or did the same work again and again."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief, error_text
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.heap import ATOMS
from puzzlelib.watching.limits import where
from puzzlelib.watching.source import lines_of

_LONG_RUN, _MOST_COMPARED = 100, 2000


def error(run: Run) -> Iterator[Finding]:
    assert run.trace.error is not None
    last = len(run.record) - 1
    line, raised = run.line(last), error_text(run.trace.error)
    said = f"Line {line} raised {raised}, in `{run.call(last)}`."
    if (inner := where(run.trace.error)) and inner[0] != run.record.call(last).name:
        said = f"Line {inner[1]}, in `{inner[0]}`, raised {raised}. Line {line} had called it."
        line = inner[1]
    if run.trace.filled:  # The record ends before the crash.
        line = inner[1] if inner else line
        said = f"Line {line} raised {raised}, after the record had ended."
    elif values := run.values(last):
        said += f" At line {run.line(last)}: {values}."
    if not run.trace.filled and (choices := run.choices(last)):
        said += f" In the tree, the way there is {choices}."
    if "NoneType" in raised and (source := run.none_in_use()):
        said += f" {source.message}"
    yield Finding("error", line, said, last)


def endless(run: Run) -> Iterator[Finding]:
    calls, last = run.calls, len(run.record) - 1
    stack = [node for node in calls.path(last, 10**6) if calls.call(node).scope is calls.scope]
    stack = stack[bool(calls.loop) :][:1000]
    never = _return_that_never_ran(run)
    if repeat := _first_repeat(run, stack):
        node, is_exact = repeat
        place, line = calls.call(node).first, run.line(calls.asked_at(node))
        if calls.loop:
            said = f"Line {line} came to {run.view.label(node)} when it was already on the path."
        elif is_exact:
            said = (
                f"Line {line} called `{run.call(place)}` while the same call, with the same data, "
                "was still running. So it happens again and again."
            )
        else:
            said = (
                f"Line {line} came back to `{run.call(place)}` while a call at the same place "
                f"was still running. The run was stopped {len(stack):,} calls deep."
            )
        yield Finding("endless", line, f"{said} {never}".strip(), place)
    elif len(stack) > 100 and not calls.loop:
        line = run.line(calls.asked_at(stack[-1]))
        begins = next(node for node in stack if run.line(calls.asked_at(node)) == line)
        said = f"The run was stopped {len(stack):,} calls deep, by way of line {line}."
        said = " ".join(filter(None, [said, _arguments(run, stack[stack.index(begins) :]), never]))
        yield Finding("endless", line, said, calls.call(begins).first)
    else:
        yield _too_long(run, last, never)


def _first_repeat(run: Run, stack: list[int]) -> tuple[int, bool] | None:
    """The first node with an ancestor's data; or else with its place, which is all its atoms."""
    calls, exact, plain, first_plain = run.calls, set(), set(), None
    for node in stack[:60]:
        if (data := _data(run, node)) in exact and not calls.loop:
            return node, True
        exact.add(data)
        values = [calls.value(node, name) for name in calls.parameters(node)]
        here = [each for each in values if is_atom(each) or isinstance(each, tuple)]
        if run.view.states:
            here = run.view.states.of(node)
        if here and key(here) in plain and first_plain is None:
            first_plain = node, False
        plain.add(key(here))
    return first_plain if len(plain) > 1 or calls.loop else None


def _arguments(run: Run, stack: list[int]) -> str:
    """How the arguments go on the way down."""
    said = []
    for name in run.calls.parameters(stack[-1]):
        values = [run.calls.value(node, name) for node in stack[:4]]
        if all(is_atom(each) for each in values):
            given = [run.calls.given(node).get(name) for node in stack]
            if all(is_atom(each) and each == values[0] for each in given):
                said.append(f"`{name}` is always {brief(values[0], 20)}.")
            else:
                said.append(f"`{name}` goes {', '.join(brief(each, 20) for each in values)}, …")
    return " ".join(said[:4])


def _return_that_never_ran(run: Run) -> str:
    scope = run.calls.scope
    early = [each for each in scope.source.nodes(ast.If) if isinstance(each.body[-1], ast.Return)]
    lines = [each.body[-1].lineno for each in early if each.body[-1].lineno not in run.lines_run]
    return f"The `return` on line {lines[0]} never ran." if lines and not run.trace.filled else ""


def _too_long(run: Run, last: int, never: str) -> Finding:
    record, call = run.record, run.record.call(last)
    loops = [
        each for each in call.scope.source.nodes(ast.While) if run.line(last) in lines_of(each)
    ]
    moments = record.moments(last)
    turns = {each.lineno: [at for at in moments if run.line(at) == each.lineno] for each in loops}
    line = max(turns, key=lambda line: len(turns[line]), default=0)
    if not line or len(turns[line]) < _LONG_RUN:
        said = f"The run was stopped at a limit, after {run.trace.result.nodes:,} recorded calls."
        return Finding("endless", run.line(run.calls.asked_at(run.calls.nodes[last])), said, last)
    said = f"The loop on line {line} went round {len(turns[line]):,} times, and had not ended."
    first, final = (run.values(turns[line][end]) for end in (len(turns[line]) // 2, -1))
    said += f" Its test last saw {final}." if final else ""
    said += " It saw the same half-way through." if final and first == final else ""
    return Finding("endless", line, f"{said} {never}".strip(), turns[line][1])


def _data(run: Run, node: int) -> tuple[Any, ...]:
    """All that a call starts with and reads."""
    call = run.calls.call(node)
    read = [x for name, x in run.calls.given(node).items() if name in call.scope.reads]
    return call.scope, *(x if type(x) in ATOMS else run.frozen(x, call.first) for x in read)


def repeated_work(run: Run) -> Iterator[Finding]:
    calls = run.trace.calls
    if run.calls.loop or run.trace.result.nodes < _LONG_RUN:
        return
    nodes = list(islice(calls.pushed(), min(_MOST_COMPARED, max(run.trace.result.nodes // 4, 100))))
    alike, wasted, until = defaultdict(list), Counter[Any](), 0
    for node in nodes:
        if not calls.is_leaf(node):
            alike[data := _data(run, node)].append(node)
            is_again = calls.timeline.end(alike[data][0]) < node
            if is_again and node > until:  # Its whole subtree is work that was done before.
                until = calls.timeline.end(node)
                wasted[data] += (
                    calls.timeline.pushes[min(until, nodes[-1])] - calls.timeline.pushes[node] + 1
                )
    pairs = (alike[data][:2] for data in wasted)
    twins = next((x for x in pairs if len({*map(calls.timeline.parent, x)}) == 1), None)
    if 2 * wasted.total() < len(nodes) and not (twins and run.trace.ran_away):
        return
    again = twins or max(alike.values(), key=len)
    first, line = (run.line(calls.asked_at(node)) for node in again[:2])
    place = calls.call(again[1]).first
    if twins and first != line:
        said = (
            f"Line {line} called `{run.call(place)}` again, after line {first} had made the "
            "same call. So all the work below it was done twice."
        )
    else:
        said = (
            f"`{run.call(place)}` ran {len(again):,} times with the same data in the first "
            f"{len(nodes):,} calls. Most of those calls did work that had been done before."
        )
    yield Finding("repeated work", line, said, place)
