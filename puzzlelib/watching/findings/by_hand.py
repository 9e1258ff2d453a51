"""With nothing else to go by: small calls, for the learner to work out by hand."""

import ast
from collections.abc import Iterator
from itertools import chain, islice

from puzzlelib.describe.shapes import is_row
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, commas, sentences, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.heap import Unknown
from puzzlelib.watching.tree import Loop

_MOST_CALLS, _MOST_LINES = 6, 5


def rearranged(run: Run) -> list[int]:
    """Where a list is only to be put in order, the calls that lost or gained an item."""
    calls, found = run.trace.calls, []
    for name, start in calls.call(0).arguments.items() if is_row(run.expected) else ():
        for node in calls.sample if is_row(start) and tally(start) == tally(run.expected) else ():
            given, result = calls.value(node, name), run.trace.returned(node)
            if is_row(given) and is_row(result) and tally(given) != tally(result):
                found.append(node)
    return [node for node in found if node or calls.call(0).scope is calls.scope]


def by_hand(run: Run) -> Iterator[Finding]:
    """The smallest call to run each line, in detail; and the largest to end on each, in short."""
    if run.calls.loop and len(run.calls.sample) > 2:
        yield _turns(run, run.calls.loop)
        return
    calls, shown, told = run.trace.calls, set[object](), dict[int, str]()
    nodes = rearranged(run) or [node for node in calls.sample if not run.trace.is_hit(node)]
    nodes = sorted((x for x in nodes if calls.call(x).last), key=calls.timeline.size)
    ways = {frozenset(map(run.line, run.own(node, calls))): node for node in nodes[::-1]}
    for node in (node for node in nodes if node in ways.values()):
        outline = steps.outline(run, run.own(node, calls))
        lines = {at: (run.statement(at), steps.outcome(run, at)) for at in outline}
        places = [at for at in lines if lines[at] not in shown]
        shown.update(lines.values())
        told |= {node: _told(run, node, places)} if places else {}
    endings = {(run.line(calls.call(x).last or 0), _is_mixed(run, x)): x for x in nodes}
    for node in endings.values():
        said = steps.returned(run, node)
        if node not in told and not any(said in each for each in told.values()):
            told[node] = sentences(said, _own_calls(run, node))
    if evidence := [told[node] for node in nodes if told.get(node)]:
        place = calls.call(next((x for x in nodes if not calls.is_leaf(x)), nodes[0])).last or 0
        is_more = {type(run.got), type(run.expected)} <= {int, float} and run.got > run.expected
        said = tr("Work out these calls by hand, from the smallest up.")
        if (first := _all_alike(run)) is not None:
            alike = N_("Every call in the tree returned {value}, first on line {line}.")
            place, said = first, sentences(run.say(first, alike, value=brief(run.got, 40)), said)
        elif rearranged(run):
            place, said = _left_out(run, nodes[0]) or (place, said)
        evidence[_MOST_CALLS - 1 : -1] = []
        yield Finding("extra" if is_more else "missing", run.line(place), said, place, (*evidence,))


def _turns(run: Run, loop: Loop) -> Finding:
    """For a loop over a stack, its first visits that each ran other lines."""
    visits = run.calls.sample[1:]
    ways = {frozenset(map(run.line, run.own(node))): node for node in visits[::-1]}
    told = [
        sentences(tr("In the visit to {name}:", name=run.view.label(x)), *steps.of_visit(run, x))
        for x in sorted({*visits[:2], *ways.values()})[:3]
    ]
    place = run.calls.call(visits[0]).first
    said = tr("Work out these turns of the loop on line {line} by hand.", line=loop.lines.start)
    evidence = dict.fromkeys(filter(None, [*told, steps.returned(run, 0)]))
    return Finding("missing", loop.lines.start, said, place, (*evidence,))


def _left_out(run: Run, node: int) -> tuple[int, str] | None:
    """An item that a call was given, and neither returned nor passed to a call of its own."""
    calls, scope = run.trace.calls, run.trace.calls.call(node).scope
    children = [x for x in calls.timeline.tries(node) if calls.call(x).scope is scope]
    given, *parts = (
        [item for each in calls.call(x).arguments.values() if is_row(each) for item in each]
        for x in [node, *children]
    )
    lost = (tally(given) - tally(run.trace.returned(node))) & (tally(given) - tally(chain(*parts)))
    for item in (each for each in given if children and lost[key(each)]):
        said = N_("`{call}` lost an item, {item}, which was in no list that it passed to `{name}`.")
        place = calls.asked_at(children[-1])
        return place, run.say(place, said, item=brief(item, 30), name=scope.name)
    return None


def _is_mixed(run: Run, node: int) -> bool:
    """Whether its calls gave both True and False, which shows how it puts them together."""
    children = islice(run.trace.calls.timeline.tries(node), _MOST_CALLS)
    return len({x for x in map(run.trace.returned, children) if type(x) is bool}) == 2


def _all_alike(run: Run) -> int | None:
    """The first return, if each of several calls returned one value that is not True or False."""
    calls, view = run.trace.calls, run.trace
    if len(calls.sample) < 2 or len(calls.sample) < calls.timeline.size(0) or run.trace.filled:
        return None
    is_alike = all(key(view.returned(node)) == key(run.got) for node in calls.sample)
    first = min(calls.call(node).last or 0 for node in calls.sample)
    return first if is_alike and not isinstance(run.got, bool | None) else None


def _told(run: Run, node: int, places: list[int]) -> str:
    """What a call returned, what some of its lines did, and what its own calls did."""
    calls = run.trace.calls
    said = [steps.step(run, at) for at in places if not _is_passed(run, at)]
    said = [*filter(None, said)][-_MOST_LINES:]
    for child in islice(calls.timeline.tries(node), 1):
        said.append(_own_calls(run, node) or steps.made(run, calls.call(child).first))
    result = steps.returned(run, node)
    start = tr("Before that:") if result else run.say(places[0], N_("In `{call}`:"))
    return sentences(result, start if said else "", *said)


def _own_calls(run: Run, node: int) -> str:
    calls = run.trace.calls
    children = [*islice(calls.timeline.tries(node), _MOST_CALLS)]
    given = [
        f"`{calls.call(child).written(40)} = {brief(value, 30, shallow=True)}`"
        for child in children
        if not isinstance(value := run.trace.returned(child), Unknown)
        if calls.call(child).scope.source.returns_a_value()
    ]
    is_whole = 0 < len(given) == len(children) < _MOST_CALLS
    return tr("Its own calls gave {results}.", results=commas(given)) if is_whole else ""


def _is_passed(run: Run, place: int) -> bool:
    """Whether it is a test for a base case, and this call was not one."""
    test = run.statement(place)
    is_guard = isinstance(test, ast.If) and isinstance(test.body[-1], ast.Return)
    return is_guard and steps.outcome(run, place) is False
