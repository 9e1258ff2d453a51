"""With nothing else to go by: small calls, for the learner to work out by hand."""

import ast
from collections.abc import Iterator

from puzzlelib.describe.shapes import is_row
from puzzlelib.language import sentences, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.run import Finding, Kind, Run, key, tally
from puzzlelib.watching.source import lines_of

_MOST_CALLS = 4


def rearranged(run: Run) -> list[int]:
    """Where a list is only to be put in order, the calls that lost or gained an item."""
    calls, found = run.trace.calls, []
    for name, start in calls.call(0).arguments.items() if is_row(run.expected) else ():
        for node in calls.sample if is_row(start) and tally(start) == tally(run.expected) else ():
            given, result = calls.value(node, name), run.trace.returned(node)
            if is_row(given) and is_row(result) and tally(given) != tally(result):
                found.append(node)
    return found


def smallest_call(run: Run) -> Iterator[Finding]:
    """The first call to end that made others, line by line, and then the results of a few more."""
    calls, is_more = run.trace.calls, {type(run.got), type(run.expected)} <= {int, float}
    ended = rearranged(run) or [node for node in calls.sample if steps.returned(run, node)]
    for node in sorted(ended, key=lambda x: (calls.is_leaf(x), calls.timeline.end(x)))[:1]:
        place, said = calls.call(node).last or 0, [steps.returned(run, node)]
        sums = run.those(run.before(place), ast.Assign | ast.AugAssign | ast.While)
        said += [steps.step(run, at) for at in steps.last_of_each(run, sums)[-3:]]
        children = [each for each in calls.timeline.tries(node) if each in ended]
        for child in sorted(children, key=lambda x: bool(key(run.trace.returned(x))))[-1:]:
            place, asked = calls.call(child).last or 0, calls.asked_at(child)
            tests = run.those(run.before(asked), ast.If)[-1:]
            tests = [at for at in tests if run.line(asked) in lines_of(run.statement(at))]
            said += [*(steps.step(run, at) for at in tests), steps.made(run, place)]
            last = run.those(run.before(place), ast.If | ast.Assign | ast.AugAssign)[-1:]
            said += [*(steps.step(run, at) for at in last), steps.returned(run, child)]
        said += _other_calls(run, [each for each in ended if each not in (node, *children)], node)
        kind: Kind = "extra" if is_more and run.got > run.expected else "missing"
        if any(said[1:]):
            yield run.finding(kind, place, tr("Work out this call by hand."), *said)


def _other_calls(run: Run, nodes: list[int], shown: int) -> list[str]:
    """The next calls to end, since the first may well be right. New ways through the code lead."""
    calls, ways, first = run.trace.calls, dict[frozenset[int], int](), dict[str, int]()
    for node in [shown, *calls.timeline.tries(shown), *sorted(nodes, key=calls.timeline.end)]:
        ways.setdefault(frozenset(map(run.line, run.own(node))), node)
        first.setdefault(steps.returned(run, node), node)
    chosen = [*ways.values(), *sorted(first.values(), key=calls.is_leaf)]
    chosen = [node for node in dict.fromkeys(chosen) if node in nodes and node][:_MOST_CALLS]
    said = [tr("If that is right, work out the next ones.")] if chosen else []
    for node in sorted(chosen, key=lambda node: calls.call(node).last or 0):
        tests = run.those(run.own(node), ast.If)[-1:] if calls.is_leaf(node) else []
        said += [sentences(steps.returned(run, node), *(steps.step(run, at) for at in tests))]
    return said
