"""Loops that ended early, or that did not reach the whole of a list."""

import ast
from collections.abc import Iterator
from itertools import chain

from puzzlelib.language import N_, tr
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.findings.steps import code, inside, step
from puzzlelib.watching.source import names_in

_MOST_MOMENTS = 5000


def cut_short(run: Run) -> Iterator[Finding]:
    """A loop that never went on after a turn that made a call, or else after any turn."""
    calls = run.trace.calls
    asked = {calls.asked_at(node): node for node in calls.pushed() if node}
    for loop, places in chain(run.ran(ast.For), run.ran(ast.While)):
        scope, body, exits = run.record.call(places[0]).scope, inside(loop), []
        starts = [at for at in asked if run.line(at) in body and run.record.call(at).scope is scope]
        said = N_(
            "The loop on line {loop} never went on after its first call: line {line} ended it."
        )
        if not starts:
            starts = [at for at in map(run.after, places) if at and run.line(at) in body]
            said = N_("The loop on line {loop} never had a second turn: line {line} ended it.")
        elif any(isinstance(x, ast.For) for x in ast.walk(loop) if x is not loop):
            continue  # It only looks for the place at which the inner loop makes its choices.
        for start in starts:
            end = next((at for at in run.onward(start) if run.line(at) not in body), None)
            if not (end := end or run.record.call(start).last) or run.line(end) == loop.lineno:
                break
            is_success = start in asked and key(run.trace.returned(asked[start]))
            if not is_success or run.record.earlier[end] == start:
                exits.append(run.record.earlier[end])
        else:
            for place in run.those(exits, ast.Return | ast.Break)[:1]:
                yield run.finding("missing", place, run.say(place, said, loop=loop.lineno))


def broken_off(run: Run) -> Iterator[Finding]:
    """A `break` that is all that its test does, where `continue` might have stood."""
    for test, places in run.ran(ast.If):
        for place in places if isinstance(test.body[0], ast.Break) else ():
            if (after := run.after(place)) and run.statement(after) is test.body[0]:
                yield run.finding("missing", after, step(run, place), step(run, after))


def too_short(run: Run) -> Iterator[Finding]:
    """A loop over a range of indexes, when nothing indexes one end of that list."""
    lookups = [*run.ran(ast.Subscript)] if len(run.record) < _MOST_MOMENTS else []
    for loop, places in run.ran(ast.For) if lookups else ():
        ends = [at for at in places if run.line(run.after(at) or at) not in inside(loop)]
        own = (x for x in ast.walk(loop) if isinstance(x, ast.Subscript))
        names = {ast.unparse(x.value) for x in own if code(loop.target) in names_in(x.slice)}
        for name in sorted(names) if ends and code(loop.iter).startswith("range(") else ():
            items, reached = run.record.evaluate(name, ends[-1]), set[object]()
            for x, at in ((x, at) for x, each in lookups if code(x.value) == name for at in each):
                found = run.record.evaluate(f"range(len({name}))[{ast.unparse(x.slice)}]", at)
                reached.update(found if isinstance(found, range) else [found])
            if isinstance(items, list | tuple | str) and items and {0, len(items) - 1} - reached:
                said = tr("`len({name})` was {length}.", name=name, length=len(items))
                yield run.finding("missing", ends[-1], step(run, ends[-1]), said)
