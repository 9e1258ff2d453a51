"""Runs that crashed, never ended, or did the same work again and again."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlelib.describe.nodes import is_node
from puzzlelib.describe.text import brief, error_text
from puzzlelib.language import N_, commas, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.dropped import idle_lines, none_in_use
from puzzlelib.watching.findings.run import Finding, Run
from puzzlelib.watching.heap import ATOMS, has_fields
from puzzlelib.watching.limits import where
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import heading, lines_of, names_in

_LONG_RUN, _MOST_COMPARED = 100, 2000


def error(run: Run) -> Finding:
    assert run.trace.error is not None
    last, raised, inner = len(run.record) - 1, error_text(run.trace.error), where(run.trace.error)
    name, line = inner or (run.record.call(last).name, run.line(last))
    if run.trace.filled:
        said = N_("Line {line} raised {error}, after the record had ended.")
        return Finding("error", line, tr(said, line=line, error=raised), last)
    said = N_("Line {line} raised {error}, in `{call}`.")
    if name != run.record.call(last).name:
        said = N_("Line {inner}, in `{name}`, raised {error}. Line {line} led to it.")
    said = run.say(last, said, error=raised, inner=line, name=name)
    seen = steps.values(run, last, last)
    seen = seen and run.say(last, N_("At line {line}: {values}."), values=seen)
    way = [steps.made(run, last), *steps.way_to(run, run.record.earlier[last])]
    if "NoneType" in raised:  # Say where a None came from.
        children = [*run.record.timeline.tries(run.record.nodes[last])][-2:]
        gave = (steps.returned(run, node) for node in children if run.trace.returned(node) is None)
        sources = chain((each.message for each in chain(none_in_use(run), idle_lines(run))), gave)
        way = [*islice(sources, 1)] or way
    return run.finding("error", last, said, seen, *way, line=line)


def endless(run: Run) -> Finding:
    calls, last = run.trace.calls, len(run.record) - 1
    path = calls.path(last, 10**6)
    stack = [node for node in path if calls.call(node).scope is calls.scope]
    idle = next((each.message for each in idle_lines(run)), "")
    starts = [_data(run, node) for node in stack[:60]]
    if again := next((at for at, data in enumerate(starts) if data in starts[:at]), None):
        node, going = stack[again], list[str]()
        said = N_(
            "Line {asker} called `{call}` while the same call, with the same variables, "
            "was still running. The run was stopped {depth:,} calls deep."
        )
    elif len(stack) < _LONG_RUN:
        return _too_long(run, last, idle)
    else:
        line = run.line(calls.asked_at(stack[-1]))
        node = next(node for node in stack if run.line(calls.asked_at(node)) == line)
        said = N_("The run was stopped {depth:,} calls deep, by way of line {asker}.")
        going = [*islice(_arguments(run, stack), 4)]
    place, line = calls.call(node).first, run.line(calls.asked_at(node))
    said = run.say(place, said, asker=line, depth=len(path))
    never = (x.body[-1].lineno for x, _ in steps.never_true(run) if type(x.body[-1]) is ast.Return)
    never_ran = [tr("The `return` on line {line} never ran.", line=x) for x in islice(never, 2)]
    marks = _marks(calls.scope)
    if marks and run.never_ran(calls.scope, marks):
        idle_mark = N_("Line {line}, which would change `{name}`, never ran.")
        never_ran.insert(0, tr(idle_mark, line=min(marks), name=marks[min(marks)]))
    # The tests of the first call were right to let it go on, so show those of a later one.
    later = node if again else stack[stack.index(node) :][:10][-1]
    way = [idle] if idle else steps.way_to(run, calls.asked_at(later))
    if again and not idle:  # How the earlier call marked its place, and made the arguments.
        own = run.own(stack[starts.index(starts[again])], calls)
        passed = {
            x for part in heading(run.statement(calls.asked_at(node))) for x in names_in(part)
        }
        for at in steps.last_of_each(run, run.those(own, ast.Assign | ast.Expr)):
            made = (x for x in heading(run.statement(at)) if type(x) is ast.Name)
            is_passed = any(type(x.ctx) is ast.Store and x.id in passed for x in made)
            way += [steps.step(run, at)] if is_passed or run.line(at) in marks else []
    return run.finding("endless", place, said, *going, *never_ran, *way, line=line)


def _marks(scope: Scope) -> dict[int, str]:
    """The lines that change something that a test reads, each with its name."""
    tested = {name for each in scope.source.nodes(ast.If) for name in names_in(each.test)}
    return {
        statement.lineno: name
        for statement in scope.source.nodes(ast.stmt)
        for name in sorted(tested)
        if steps.code(statement).startswith((f"{name}[", f"{name}.add(", f"{name}.append("))
        if statement.lineno not in scope.calm_lines
    }


def _arguments(run: Run, stack: list[int]) -> Iterator[str]:
    """How the arguments go on the way down."""
    for name in run.trace.calls.parameters(stack[-1]):
        given = [run.trace.calls.given(node).get(name) for node in stack]
        if all(type(each) in ATOMS for each in given):
            shown = [brief(each, 20) for each in given]
            said = N_("`{name}` is always {value}.")
            said = said if len({*given}) == 1 else N_("`{name}` goes {values}.")
            yield tr(said, name=name, value=shown[0], values=commas([*shown[:4], "…", *shown[-2:]]))


def _too_long(run: Run, last: int, idle: str) -> Finding:
    whiles = run.record.call(last).scope.source.nodes(ast.While)
    loops = {x.lineno: steps.turns(run, last, x) for x in whiles if run.line(last) in lines_of(x)}
    line, turns = max(loops.items(), key=lambda each: len(each[1]), default=(0, []))
    if len(turns) < _LONG_RUN:
        said = N_("The run was stopped at a limit, after {calls:,} recorded calls.")
        return run.finding("endless", last, tr(said, calls=run.trace.result.nodes))
    heads = [run.record.earlier[turns[at][0]] for at in (1, -2)]
    turn = [heads[1], *steps.outline(run, turns[-2][run.line(turns[-2][0]) == line :])]
    said = N_("The loop on line {line} had not ended after {turns:,} turns. Here is a late turn.")
    late = [*filter(None, (steps.step(run, place) for place in turn))][:6]
    said, calls = tr(said, line=line, turns=len(turns) - 1), run.calls
    visits = calls.path(last, 10**6)[1:60] if calls.loop else []
    names = [run.view.label(node) for node in visits]
    again = [at for at, name in enumerate(names) if name in names[:at]][:1]
    place = calls.call(visits[again[0]]).first if again else heads[0]
    return Finding("endless", line, said, place, (*filter(None, [*late, idle]),))


def _data(run: Run, node: int) -> tuple[Any, ...]:
    """All that a call starts with and reads."""
    call = run.trace.calls.call(node)
    read = [x for name, x in run.trace.calls.given(node).items() if name in call.scope.reads]
    return call.scope, *(x if type(x) in ATOMS else run.frozen(x, call.first) for x in read)


def repeated_work(run: Run) -> Iterator[Finding]:
    calls, pushes = run.trace.calls, run.record.timeline.pushes
    is_long = run.trace.result.nodes >= _LONG_RUN
    if run.calls.loop or not (is_long or run.is_wrong):
        return
    nodes = list(islice(calls.pushed(), min(_MOST_COMPARED, max(run.trace.result.nodes // 4, 100))))
    alike, wasted, until = defaultdict(list), Counter[Any](), 0
    for node in nodes:
        if not calls.is_leaf(node):
            places = (id(x) for x in calls.given(node).values() if has_fields(x) and is_node(x))
            alike[data := (*_data(run, node), *places)].append(node)
            is_again = calls.timeline.end(alike[data][0]) < node
            if is_again and node > until:  # Its whole subtree is work that was done before.
                until = calls.timeline.end(node)
                wasted[data] += pushes[min(until, nodes[-1])] - pushes[node] + 1
    pairs = (alike[data][:2] for data in wasted)
    twins = next((x for x in pairs if len({*map(calls.timeline.parent, x)}) == 1), None)
    is_most = is_long and 2 * wasted.total() >= len(nodes)
    if not is_most and not (twins and (run.trace.ran_away or run.is_wrong)):
        return
    again = twins or max(alike.values(), key=len)
    first, line = (run.line(calls.asked_at(node)) for node in again[:2])
    place = calls.call(again[1]).first
    said = N_(
        "`{call}` ran {times:,} times with the same variables in the first {calls:,} calls. "
        "Most of those calls were such repeats, or were below one."
    )
    if twins and (first != line or not is_most):
        said = N_(
            "Line {asker} called `{call}` again, after line {first} had made the same call "
            "with the same variables."
        )
    said = run.say(place, said, asker=line, first=first, times=len(again), calls=len(nodes))
    yield Finding("repeated work", line, said, place)
