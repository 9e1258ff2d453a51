"""Why an expected result, or a part of it, never came."""

import ast
from collections.abc import Iterator
from itertools import chain, islice

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom
from puzzlelib.language import N_, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.dropped import none_in_use
from puzzlelib.watching.findings.gaps import broken_off, cut_short, overwritten, too_short
from puzzlelib.watching.findings.items import surplus
from puzzlelib.watching.findings.nearest import nearest, unbuilt
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.source import called_name

_MOST_TRIED = 2000


def missing(run: Run) -> Iterator[Finding]:
    wanted = [run.expected]
    if is_collection(run.got) and is_collection(run.expected):
        lost = surplus(run.expected, run.got)[:1]
        collected = (run.record.then(x, at) for at, _, x in run.results.collected[:_MOST_TRIED])
        if (not lost and not run.is_reordered) or tally(lost) & (tally(collected) - tally(run.got)):
            return  # If it did come, it was changed or taken out afterwards.
        # A flat list may be one solution, such as a path, and not a list of results.
        is_flat = all(is_atom(each) and type(each) is not str for each in lost)
        absent = [each for each in lost if key(each) not in tally(run.got)]
        wanted = wanted + absent if is_flat else absent + wanted
    elif run.got and not run.expected:
        return
    found = [none_in_use(run), _no_return(run)]
    if not run.trace.filled:  # What never happened is known only from the whole run.
        near = [] if run.calls.loop and any(broken_off(run)) else wanted
        found += [overwritten(run), cut_short(run), too_short(run)]
        found += [unbuilt(run, item) for item in near if item is not run.expected]
        found += [nearest(run, item) for item in near]
        found += [broken_off(run), _never_true(run), _one_false(run)]
    yield from islice(chain(*found), 1)


def _no_return(run: Run) -> Iterator[Finding]:
    call, source = run.trace.calls.call(0), run.trace.calls.call(0).scope.source
    if run.got is None and source.lines and not source.returns_a_value():
        said = tr("`{name}` has no `return` with a value, so it gave None.", name=call.name)
        yield run.finding("missing", call.last or 0, said)
    calls = run.trace.calls
    for node in calls.sample[1:]:  # It kept what its own call gave, and then just ended.
        above = calls.call(parent := calls.timeline.parent(node))
        ending, use = run.statement(above.last or 0), run.statement(calls.asked_at(parent))
        is_kept = (
            ending is run.statement(calls.asked_at(node))
            and type(ending) is type(use) is ast.Assign
        )
        if parent and is_kept and above.result is None and calls.call(node).result is not None:
            said = N_(
                "`{call}` ended after line {line} with no `return`, "
                "so it gave None to line {asker}."
            )
            said = run.say(above.last or 0, said, asker=run.line(calls.asked_at(parent)))
            yield run.finding("missing", above.last or 0, said)


def _one_false(run: Run) -> Iterator[Finding]:
    """The one call that returned False of its own accord, under a test that was true."""
    calls = run.trace.calls
    nodes = islice(calls.pushed(), _MOST_TRIED if run.got is False else 0)
    *above, last = [x for x in nodes if calls.call(x).result is False] or [0]
    place = calls.call(last).last or 0
    if last and above == calls.path(place)[:-1]:
        tests = run.those([*run.before(place)], ast.If)[-1:]
        if tests and steps.outcome(run, tests[0]):
            said = N_("The first False came from line {line}, in `{call}`.")
            yield run.finding(
                "missing",
                place,
                run.say(place, said),
                steps.step(run, tests[0]),
                steps.made(run, place),
            )


def _never_true(run: Run) -> Iterator[Finding]:
    """A test for a result that was never true, when nothing at all was found."""
    for test, places in steps.never_true(run) if not run.got else ():
        if not steps.gives_up(test):
            place = max(places, key=lambda at: run.calls.timeline.depth(run.calls.nodes[at]))
            node = run.calls.nodes[place]  # A call below it never came as far as the test.
            ready = (x for x in run.calls.sample if _would_pass(run, x, test))
            own = run.own(next(ready, next(run.calls.timeline.tries(node), node))) or [place]
            last = [*run.those(own, ast.For)[-1:], *run.those(own, ast.If)[-1:]]
            way = [steps.made(run, own[0]), *(steps.step(run, at) for at in last)]
            way += [] if run.calls.loop else [steps.returned(run, run.calls.nodes[own[0]])]
            said = run.say(place, N_("The test on line {line} was never true."))
            yield run.finding("missing", place, said, *way)


def _would_pass(run: Run, node: int, test: ast.If) -> bool:
    is_plain = all(called_name(x) == "len" for x in ast.walk(test.test) if type(x) is ast.Call)
    return is_plain and run.calls.value(node, ast.unparse(test.test)) is True
