"""Parts of a result that came too often, should not have come, or never came."""

import ast
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom, is_row
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, sentences, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.by_hand import rearranged
from puzzlelib.watching.findings.dropped import none_in_use
from puzzlelib.watching.findings.gaps import broken_off, cut_short, overwritten, too_short
from puzzlelib.watching.findings.nearest import builders, nearest, overlap, unbuilt
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.results import added
from puzzlelib.watching.source import called_name

_MOST_TRIED = 2000


def wrong_entry(run: Run) -> Iterator[Finding]:
    """In a dict that was filled in, the first wrong entry that then stayed."""
    got, right, history = run.got, run.expected, run.record.heap.histories.get(id(run.got))
    if not (history and isinstance(got, dict) and isinstance(right, dict)) or run.trace.filled:
        return
    wrong = [
        at for at in got if at in right and key(got[at]) != key(right[at]) and is_atom(got[at])
    ]
    written = {
        at: run.record.earlier[place]
        for place, old, new in history.changes()
        for at in (wrong if type(old) is type(new) is dict else ())
        if old.get(at, UNSET) is not new.get(at, UNSET)
    }
    for at in sorted(written, key=written.__getitem__)[:1]:
        said = N_("Line {line} gave {key} the value {value}, where you expected {wanted}.")
        texts = {"key": brief(at, 30), "value": brief(got[at], 30), "wanted": brief(right[at], 30)}
        way = [*steps.way_to(run, written[at])[::-1], steps.made(run, written[at])]
        yield run.finding("extra", written[at], run.say(written[at], said, **texts), *way)


def unwanted(run: Run) -> Iterator[Finding]:
    if not (is_collection(run.got) and is_collection(run.expected)):
        if run.got and not run.expected and type(run.got) not in (int, float):
            yield from _extra(run, run.got)
        return
    surplus, want = _surplus(run.got, run.expected), tally(run.expected)
    for item in [item for item in surplus if want[key(item)]][:1]:
        yield from _twice(run, item, tally(run.got)[key(item)], want[key(item)])
    for item in [item for item in surplus if not want[key(item)]][:1]:
        yield from _extra(run, item)


def _surplus(these: Any, those: Any) -> list[Any]:
    """The items that one collection has more often than another, shortest first."""
    more = tally(these) - tally(those)
    return sorted((x for x in these if more[key(x)]), key=lambda x: (len(brief(x)), brief(x)))


def _arrivals(run: Run, item: Any) -> list[int]:
    """The moments of the lines that yielded or collected an item, or that first returned it."""
    wanted, calls, record = key(item), run.trace.calls, run.record
    is_shared = run.results.collector and run.results.collector[0] in calls.shared
    for arrivals in run.results.yielded, run.results.collected if is_shared else []:
        if alike := [each for each in arrivals if key(each.item) == wanted]:
            # One that was changed afterwards never came as it is now.
            return [x.maker for x in alike if key(record.then(x.item, x.place)) == wanted]
    found, until = list[int](), 0
    for node in sorted(islice(calls.pushed(), _MOST_TRIED), key=calls.timeline.end):
        call, value = calls.call(node), run.trace.returned(node)
        is_it = key(value) == wanted and (item is run.got or not is_atom(item))  # not by chance
        is_in = is_it or (is_collection(value) and wanted in tally(value))
        if call.last and is_in and call.first >= until:
            history = record.heap.histories.get(id(call.result))
            changes = history.changes() if history else ()
            adding = [record.earlier[at] for at, *pair in changes if wanted in tally(added(*pair))]
            is_given = any(call.result is thing for thing in calls.given(0).values())
            if adding or (not is_given and (node or item is run.got)):
                found, until = found + (adding or [call.last]), call.last
    if item is run.got and is_atom(item):  # Any call may return an equal one by chance.
        giver = run.trace.results.handed_up or 0
        return [place for place in found if record.nodes[place] == giver and not found[1:]]
    return [] if item is run.got and found[1:] else found


def _gave(run: Run, place: int, item: Any) -> str:
    """A generator may yield only a part, which its callers then add to."""
    record = run.record
    if record.event(place) == "yield" and key(record.then(record.notes[place], place)) != key(item):
        return run.say(place, N_("Line {line} began it, in `{call}`."))
    return run.say(place, N_("Line {line} gave it, in `{call}`."))


def _twice(run: Run, item: Any, times: int, right: int) -> Iterator[Finding]:
    said = N_("{item} is in the result {times:,} times, but you expected {right:,}.")
    said, arrivals = tr(said, item=brief(item, 50), times=times, right=right), _arrivals(run, item)
    for place in arrivals[right : right + 1] if not rearranged(run) else ():
        one, other = (run.trace.calls.path(at, 10**6) for at in (arrivals[0], place))
        way = steps.way_to(run, place)
        for node in [node for node in other if node not in one and one[-1] not in other][:1]:
            asked = run.trace.calls.asked_at(node)
            parting = N_("Two paths lead to it. They split at line {line}, in `{call}`.")
            way = [*steps.way_to(run, asked), run.say(asked, parting)]
        if run.calls.loop and (visit := run.calls.nodes[place]):  # the turn that stacked it
            way = steps.of_visit(run, run.calls.timeline.parent(visit))[-3:]
        yield run.finding("twice", place, said, _gave(run, place, item), *way)


def _extra(run: Run, item: Any) -> Iterator[Finding]:
    arrivals = _arrivals(run, item)
    if is_collection(item) and is_collection(run.expected) and all(map(is_atom, run.expected)):
        # A list among plain items went wrong where it was put in, and not where it was made.
        arrivals = [x.maker for x in run.results.collected if key(x.item) == key(item)] or arrivals
    for place in arrivals[:1]:
        said = [tr("{item} was not expected.", item=brief(item, 50)), _gave(run, place, item)]
        node, calls = run.trace.calls.nodes[place], run.trace.calls
        twin = _in_another_order(run, item)
        if twin or not (way := _wrong_turn(run, item, place)):
            asked = calls.asked_at(node)
            own, callers = (run.those(run.before(at), ast.For) for at in (place, asked))
            way = steps.way_to(run, asked) if node and callers and not own else []
            if twin and way:  # The call whose loop offered the choice says more than the last one.
                way = [steps.made(run, asked), *way]
            else:
                way += [steps.made(run, place), *steps.way_to(run, place)]
        ending = [steps.returned(run, node)] if run.trace.returned(node) is False else []
        yield run.finding("extra", place, *said, twin, *way, *ending)


def _in_another_order(run: Run, item: Any) -> str:
    """Only if it has one such twin. Among permutations, or cells, that would say nothing."""
    others = run.expected if is_collection(run.expected) and type(item) is list else ()
    match [each for each in others if is_row(each) and tally(each) == tally(item)]:
        case [other]:
            return tr("It has the same items as {other}, in another order.", other=brief(other, 50))
    return ""


def _wrong_turn(run: Run, item: Any, place: int) -> list[str]:
    """The test that let an item in, and its first choice that leads to no expected item."""
    calls, tests = run.calls, run.those(run.before(place), ast.If)[-1:]
    for name in builders(run) if is_collection(run.expected) else ():
        for node in calls.path(place)[1:]:
            value, asked = calls.value(node, name), calls.asked_at(node)
            if overlap(run, item, value) > 0 and all(
                overlap(run, x, value) < 0 for x in run.expected
            ):
                said = N_(
                    "Line {line} went on with `{name} = {value}`. No expected item begins so."
                )
                said = run.say(asked, said, name=name, value=brief(value, 40))
                made = "" if calls.loop else steps.made(run, calls.call(node).first)
                return [
                    *steps.way_to(run, asked),
                    made,
                    said,
                    *(steps.step(run, at) for at in tests),
                ]
    return []


def missing(run: Run) -> Iterator[Finding]:
    wanted = [run.expected]
    if is_collection(run.got) and is_collection(run.expected):
        lost = _surplus(run.expected, run.got)[:1]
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
        found += [broken_off(run), _never_true(run)]
    yield from islice(chain(*found), 1)


def out_of_order(run: Run) -> str:
    """The first item that is not in its expected place, and how it came."""
    pairs = zip(run.got, run.expected, strict=True) if is_row(run.got) else ()
    for got, wanted in islice((pair for pair in pairs if key(pair[0]) != key(pair[1])), 1):
        said = N_("It has {got} where you expected {wanted}.")
        said = tr(said, got=brief(got, 40), wanted=brief(wanted, 40))
        return sentences(said, *(_gave(run, place, got) for place in _arrivals(run, got)[:1]))
    return ""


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
