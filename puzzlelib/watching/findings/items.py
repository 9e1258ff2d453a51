"""Parts of a result that came too often, should not have come, or came out of order."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom, is_row
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, sentences, tr
from puzzlelib.watching.findings import steps
from puzzlelib.watching.findings.by_hand import rearranged
from puzzlelib.watching.findings.nearest import builders, overlap
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.results import added

_MOST_TRIED = 2000


def unwanted(run: Run) -> Iterator[Finding]:
    if not (is_collection(run.got) and is_collection(run.expected)):
        if run.got and not run.expected and type(run.got) not in (int, float):
            yield from _extra(run, run.got)
        return
    more, want = surplus(run.got, run.expected), tally(run.expected)
    for item in [item for item in more if want[key(item)]][:1]:
        yield from _twice(run, item, tally(run.got)[key(item)], want[key(item)])
    for item in [item for item in more if not want[key(item)]][:1]:
        yield from _extra(run, item)


def surplus(these: Any, those: Any) -> list[Any]:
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


def wrong_entry(run: Run) -> Iterator[Finding]:
    """In a dict that was filled in, the first wrong entry that then stayed."""
    got, right, history = run.got, run.expected, run.record.heap.histories.get(id(run.got))
    if not (history and isinstance(got, dict) and isinstance(right, dict)) or run.trace.filled:
        return
    wrong = [at for at in got if is_atom(got[at]) and key(got[at]) != key(right.get(at, UNSET))]
    written = {
        at: run.record.earlier[place]
        for place, old, new in history.changes()
        for at in (wrong if type(old) is type(new) is dict else ())
        if old.get(at, UNSET) is not new.get(at, UNSET)
    }
    for at in sorted(written, key=written.__getitem__)[:1]:
        said = N_("Line {line} gave {key} the value {value}, where you expected {wanted}.")
        said = (
            said if at in right else N_("Line {line} added the key {key}, which was not expected.")
        )
        texts = {
            "key": brief(at, 30),
            "value": brief(got[at], 30),
            "wanted": brief(right.get(at), 30),
        }
        way = [*steps.way_to(run, written[at])[::-1], steps.made(run, written[at])]
        yield run.finding("extra", written[at], run.say(written[at], said, **texts), *way)


def visited_twice(run: Run) -> Iterator[Finding]:
    """An item for which a loop over a stack did all its work a second time."""
    calls, known = run.calls, set[object]()
    visits = calls.sample[1:] if calls.loop and calls.loop.taken and run.view.space else []
    for node in visits:
        item = [calls.value(node, name) for name in calls.parameters(node)]
        is_busy = bool(run.those(run.own(node), ast.For))
        if is_busy and key(item) in known:
            place = calls.asked_at(node)
            said = N_(
                "Line {line} took {item} from `{stack}` a second time, "
                "and the loop went on from it again."
            )
            said = run.say(
                place,
                said,
                item=brief(item[0] if len(item) == 1 else (*item,), 40),
                stack=calls.loop and calls.loop.stack,
            )
            yield run.finding(
                "twice",
                place,
                said,
                *steps.of_visit(run, node)[:1],
                *steps.of_visit(run, calls.timeline.parent(node))[-3:],
            )
            return
        known.update([key(item)] if is_busy else [])


def out_of_order(run: Run) -> str:
    """The first item that is not in its expected place, and how it came."""
    pairs = zip(run.got, run.expected, strict=True) if is_row(run.got) else ()
    for got, wanted in islice((pair for pair in pairs if key(pair[0]) != key(pair[1])), 1):
        said = N_("It has {got} where you expected {wanted}.")
        said = tr(said, got=brief(got, 40), wanted=brief(wanted, 40))
        return sentences(said, *(_gave(run, place, got) for place in _arrivals(run, got)[:1]))
    return ""
