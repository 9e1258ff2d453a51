"""Parts of a result that came too often, should not have come, or never came."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom, is_cell, is_row
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.nearest import nearest
from puzzlelib.watching.findings.run import Finding, Kind, Run, key, tally
from puzzlelib.watching.results import Arrival
from puzzlelib.watching.source import lines_of


def unwanted(run: Run) -> Iterator[Finding]:
    yield from islice(_wrapped_round(run), 1)
    if not (is_collection(run.got) and is_collection(run.expected)):
        if run.got and not _is_number(run.got) and (not run.expected or isinstance(run.got, str)):
            yield from _extra(run, run.got)
        elif _is_number(run.got) and _is_number(run.expected) and run.got > run.expected:
            yield from _base_cases(run, "extra")
        return
    have, want = tally(run.got), tally(run.expected)
    surplus = sorted((item for item in run.got if have[key(item)] > want[key(item)]), key=_size)
    for item in [item for item in surplus if want[key(item)]][:1]:
        yield from _twice(run, item, have[key(item)], want[key(item)])
    for item in [item for item in surplus if not want[key(item)]][:1]:
        yield from _extra(run, item)


def _wrapped_round(run: Run) -> Iterator[Finding]:
    """A search that stood on a cell outside its grid, which a negative index allows."""
    calls, space = run.calls, run.view.space
    for node in (
        islice(calls.pushed(), 2000) if space and space.kind == "grid" and space.walks else ()
    ):
        cell = calls.value(node, space.here) if space and not calls.is_leaf(node) else None
        if space and is_cell(cell) and min(cell) < 0:
            place = calls.call(node).first
            said = (
                f"`{run.call(place)}` went on from row {cell[0]}, column {cell[1]} of "
                f"`{space.name}`, and no test turned it back. In Python, a negative index counts "
                "from the far end."
            )
            yield Finding("extra", run.line(min(place + 1, len(run.record) - 1)), said, place)


def _size(item: Any) -> tuple[int, str]:
    return len(written := brief(item)), written


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _arrivals(run: Run, item: Any) -> list[Arrival]:
    """Where an item was collected or yielded; or else the first calls to return it."""
    wanted, calls = key(item), run.trace.calls
    is_shared = run.results.collector and run.results.collector[0] in calls.shared
    for arrivals in (
        run.results.yielded,
        run.results.collected if is_shared or len(calls.sample) == 1 else [],
    ):
        if found := [each for each in arrivals if key(each.item) == wanted]:
            return found
    found, until = [], 0
    for node in sorted(calls.pushed(), key=calls.timeline.end)[:3000]:
        call = calls.call(node)
        if call.last is not None and call.first >= until:
            value = run.trace.returned(node)
            if key(value) == wanted or (is_collection(value) and wanted in map(key, value)):
                found.append(Arrival(call.last, call.last, item))
                until = call.last
    return found


def _gave(run: Run, place: int, item: Any) -> str:
    """A generator may yield only a part, which its callers then add to."""
    is_part = run.record.event(place) == "yield" and key(run.record.notes[place]) != key(item)
    return "began" if is_part else "gave"


def _twice(run: Run, item: Any, times: int, right: int) -> Iterator[Finding]:
    arrivals = _arrivals(run, item)
    if not arrivals:
        return
    said = f"{brief(item, 50)} is in the result {times:,} times, and in the expected one {right:,}."
    one, other = arrivals[0].maker, arrivals[min(right, len(arrivals) - 1)].maker
    paths = [run.calls.path(each, 10**6) for each in (one, other)]
    common = sum(a == b for a, b in zip(*paths, strict=False))
    line, gave = run.line(other), _gave(run, other, item)
    if one == other:
        said += f" Line {line} {gave} it first, in `{run.call(one)}`."
    elif common == len(paths[1]):
        said += f" Lines {run.line(one)} and {line} each {gave} it, in `{run.call(other)}`."
    else:
        fork = run.calls.asked_at(paths[1][common])
        said += (
            f" Line {line} {gave} it after {run.choices(one) or 'the start'}, and again after "
            f"{run.choices(other)}. The two ways part at line {run.line(fork)}, in "
            f"`{run.call(fork)}`."
        )
    yield Finding("twice", line, said, other)


def _extra(run: Run, item: Any) -> Iterator[Finding]:
    for _, place, _ in _arrivals(run, item)[:1]:
        line, gave = run.line(place), _gave(run, place, item)
        said = f"{brief(item, 50)} was not expected. Line {line} {gave} it, in `{run.call(place)}`."
        tests = [at for at in run.record.moments(place) if isinstance(run.statement(at), ast.If)]
        if tests and (values := run.values(tests[-1])):
            said += f" The last test was on line {run.line(tests[-1])}, with {values}."
        if choices := run.choices(place):
            asked = run.line(run.calls.asked_at(run.calls.nodes[place]))
            said += (
                f" In the tree, the way there is {choices}, and line {asked} made its last step."
            )
        yield Finding("extra", line, said, place)


def missing(run: Run) -> Iterator[Finding]:
    got, expected = run.got, run.expected
    if is_collection(got) and is_collection(expected):
        have, want = tally(got), tally(expected)
        lost = sorted((item for item in expected if have[key(item)] < want[key(item)]), key=_size)
        if not lost:
            return
        collected = (run.record.then(item, at) for at, _, item in run.results.collected[:2000])
        if key(lost[0]) in map(key, collected) and not have[key(lost[0])]:
            return  # It did come, and was changed or taken out afterwards.
        # A flat list may be one solution, such as a path, and not a list of results.
        wanted = (
            [expected, lost[0]] if is_atom(lost[0]) and not isinstance(lost[0], str) else lost[:1]
        )
    elif (got and not expected) or (_is_number(got) and _is_number(expected) and got > expected):
        return
    else:
        wanted = [expected]
    yield from filter(None, [run.none_in_use()])
    yield from _no_return(run)
    yield from _cut_short(run, wanted[-1])
    # If a call did return it, then it was lost on the way up, and no test turned it back.
    found = filter(None, (nearest(run, item) for item in wanted if not _was_returned(run, item)))
    others = (
        _lost_in_a_call(run, wanted[-1]),
        _never_ran(run, wanted[-1]),
        _base_cases(run, "missing"),
    )
    yield from islice(chain(found, *others), 1)


def _was_returned(run: Run, item: Any) -> bool:
    calls, wanted = run.trace.calls, key(item)
    for node in islice(calls.pushed(), 3000) if is_collection(item) else ():
        call = calls.call(node)
        if call.last and is_row(call.result):
            length = len(run.record.heap.shallow(call.result, call.last) or ())  # A copy is dear.
            if length == len(item) and key(run.trace.returned(node)) == wanted:
                return True
    return False


def _no_return(run: Run) -> Iterator[Finding]:
    call = run.trace.calls.call(0)
    returns = [each for each in call.scope.source.nodes(ast.Return) if each.value]
    if run.got is None and call.last and call.scope.source.lines and not returns:
        said = f"`{call.name}` has no `return` with a value, so it gave None."
        yield Finding("missing", run.line(call.last), said, call.last)


def _lost_in_a_call(run: Run, item: Any) -> Iterator[Finding]:
    """The first call to return with fewer of an item than it was given."""
    calls, wanted = run.trace.calls, key(item)
    for node in sorted(calls.sample, key=calls.timeline.end) if is_row(run.got) else ():
        call, result = calls.call(node), run.trace.returned(node)
        given = sum(tally(each)[wanted] for each in call.arguments.values() if is_row(each))
        if call.last and is_row(result) and tally(result)[wanted] < given:
            line = run.line(call.last)
            said = f"`{call.written(50)}` returned {brief(result, 40)} on line {line}."
            said += f" The item {brief(item, 20)} is in its arguments more often than in that."
            yield Finding("missing", line, said, call.last)


def _cut_short(run: Run, item: Any) -> Iterator[Finding]:
    """A loop round the recursive call that never went on to a second child."""
    calls = run.trace.calls
    lines = {run.line(calls.asked_at(node)) for node in calls.sample[1:]}
    loops = [each for each in calls.scope.source.nodes(ast.For) if lines & {*lines_of(each)}]
    for loop in loops[-1:]:
        body, exits = lines_of(loop)[1:], []
        for node in islice(calls.pushed(), 1, None):
            if run.line(calls.asked_at(node)) in body:
                own = run.record.moments(calls.call(calls.timeline.parent(node)).last or 0)
                after = [at for at in own if at > calls.call(node).first]
                last = [at for at in after if run.line(at) in body][-1:]
                is_success = (
                    key(run.trace.returned(node))
                    and last
                    and run.line(last[0]) != run.line(calls.asked_at(node))
                )
                exits += [] if is_success else last
                if any(run.line(at) == loop.lineno for at in after):
                    exits = []
                    break
        if exits:
            said = (
                f"{run.absence(item)} The loop on line {loop.lineno} never went on "
                f"after its first call: line {run.line(exits[0])} ended it."
            )
            yield Finding("missing", run.line(exits[0]), said, exits[0])


def _never_ran(run: Run, item: Any) -> Iterator[Finding]:
    """A test whose lines never ran, when nothing at all was found."""
    scope = run.calls.scope
    for test in scope.source.nodes(ast.If) if not run.got and not run.trace.filled else ():
        line, last = test.body[0].lineno, test.body[-1]
        gives_up = isinstance(last, ast.Return) and len(test.body) == 1 and _is_nothing(last.value)
        skips = isinstance(last, ast.Continue | ast.Break)
        if test.lineno in run.lines_run and line not in run.lines_run and not (gives_up or skips):
            tries = [at for at, each in enumerate(run.record.lines) if each == test.lineno]
            place = max(tries, key=lambda at: run.calls.timeline.depth(run.calls.nodes[at]))
            said = (
                f"{run.absence(item)} The test on line {test.lineno} was never true, "
                f"so line {line} never ran."
            )
            if values := run.values(place):
                said += f" In `{run.call(place)}`, it saw {values}."
            if (end := run.record.call(place).last) and run.record.nodes[place]:
                said += f" That call returned on line {run.line(end)}."
            yield Finding("missing", test.lineno, said, place)


def _is_nothing(value: ast.expr | None) -> bool:
    return value is None or ast.unparse(value) in ("None", "False", "0", "[]", "-1")


def _base_cases(run: Run, kind: Kind) -> Iterator[Finding]:
    """A number has no items, so say what it was built from."""
    calls, ends, places = run.trace.calls, Counter[tuple[int, str]](), dict[Any, int]()
    for node in calls.pushed():
        call = calls.call(node)
        is_base = node and calls.is_leaf(node) and not run.trace.is_hit(node)
        if is_base and call.last and call.result is not None and is_atom(call.result):
            end = run.line(call.last), brief(call.result, 20)
            ends[end] += 1
            places.setdefault(end, call.last)
    if not ends:
        return
    commonest = [end for end, _ in ends.most_common(3)]
    parts = [f"{value} on line {line} (×{ends[line, value]:,})" for line, value in commonest]
    aside = ", cache hits aside," if any(map(run.trace.is_hit, calls.pushed())) else ""
    said = f"The calls that made no further call{aside} returned {', '.join(parts)}"
    said += ", and other values." if len(ends) > 3 else "."
    callers = [node for node in calls.sample if not calls.is_leaf(node) and calls.call(node).last]
    if callers:  # The first to end is the smallest, and the easiest to work out by hand.
        call = calls.call(node := min(callers, key=calls.timeline.end))
        given = [run.trace.returned(each) for each in islice(calls.timeline.tries(node), 9)]
        said += (
            f" From the results {brief(given, 40)[1:-1]}, `{call.written(50)}` made "
            f"{brief(run.trace.returned(node), 20)} on line {run.line(call.last or 0)}."
        )
    yield Finding(kind, commonest[0][0], said, places[commonest[0]])
