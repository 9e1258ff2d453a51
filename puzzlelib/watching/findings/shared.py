"""One object where the code meant several: a stored list, a row, or an entry of a memo."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.heap import ATOMS, History, items_of
from puzzlelib.watching.results import Arrival, only_grows

_MOST_WALKED = 20_000


def shared(run: Run) -> Iterator[Finding]:
    yield from islice(_stored_and_changed(run), 1)
    if run.is_wrong:
        yield from _same_rows(run)
        yield from _same_entry(run)


def _stored_and_changed(run: Run) -> Iterator[Finding]:
    """It counts if the result holds the object twice, or is that object, or if it was right."""
    record, held = run.record, _containers_in(run.got)
    histories = record.heap.histories
    changed = {at for at in held if at in histories and any(histories[at].changes())}
    if id(run.got) in changed and only_grows(histories[id(run.got)]):
        changed.remove(id(run.got))
    right = {key(run.expected), *map(key, run.expected if is_collection(run.expected) else ())}
    for holder, stores in _stores(run) if changed else ():
        for store in stores:
            for history in record.heap.within(store.item, store.place):
                thing = history.thing
                after = (at for at, _, _ in history.changes() if store.place < at < len(record))
                if id(thing) not in changed or not (later := next(after, None)):
                    continue
                was = (key(record.then(each, store.place)) for each in (store.item, thing))
                is_result = thing is run.got and holder and record.nodes[store.maker]
                if held[id(thing)] > 1 or (run.is_wrong and (is_result or right & {*was})):
                    yield _stored(run, holder, store, stores, history, later)


def _containers_in(value: Any) -> Counter[int]:
    held, todo = Counter[int](), [value]
    for each in islice(todo, _MOST_WALKED):
        if isinstance(each, list | set | dict):
            held[id(each)] += 1
        if isinstance(each, list | tuple | dict) and held[id(each)] < 3:
            todo += each.values() if isinstance(each, dict) else each
    return +held


def _stores(run: Run) -> Iterator[tuple[str, list[Arrival]]]:
    """The objects that were put in each place. "" stands for yielding and for returning."""
    record, calls = run.record, run.trace.calls
    yield "", run.results.yielded
    named = [(name, record.heap.histories[id(thing)]) for name, thing in calls.shared.items()]
    named = [*filter(None, [run.results.collector]), *named, *run.assignments.items()]
    for name, history in named:
        stores = []
        for place, old, new in history.changes():
            known = Counter(map(id, items_of(old)))
            for item in (x for x in items_of(new) if type(x) not in ATOMS):
                known[id(item)] -= 1
                if known[id(item)] < 0 and place < len(record):
                    stores.append(Arrival(place, record.earlier[place], item))
        yield name, stores
    returns = sorted((x.last, x) for x in map(calls.call, islice(calls.pushed(), 2000)) if x.last)
    yield "", [Arrival(place, place, call.result) for place, call in returns]


def _stored(
    run: Run, holder: str, store: Arrival, stores: list[Arrival], history: History, later: int
) -> Finding:
    line, heap, thing = run.line(store.maker), run.record.heap, history.thing
    same_line = [each for each in stores if run.line(each.maker) == line]
    times = sum(history in heap.within(each.item, each.place) for each in same_line)
    name = run.name_of(thing, store.maker)
    names = [each for each, x in run.record.variables(store.place).items() if x is thing]
    alias = next((each for each in names if each != name and each.startswith(holder)), None)
    if name and holder and alias:
        said = f"Line {line} made `{alias}` the very same object as `{name}`"
    elif name and holder and store.item is thing:
        said = f"Line {line} put `{name}` itself into `{holder}`"
    elif name and not holder:
        verb = "yielded" if run.record.event(store.place) == "yield" else "returned"
        said = f"Line {line} {verb} `{name}` itself, and not a copy of it"
    else:
        then = brief(run.record.then(thing, store.place), 40)
        said = f"What line {line} stored holds {then} itself, and not a copy of it"
    changed = f"Line {run.line(run.record.earlier[later])} changed it afterwards"
    if times > 1:
        said += f", {times:,} times. {changed}, so all {times:,} are now {brief(thing, 40)}."
    else:
        said += f". {changed}, and it is now {brief(thing, 40)}."
    return Finding("shared", line, said, store.place)


def _same_rows(run: Run) -> Iterator[Finding]:
    """As `[[0] * n] * n` makes."""
    earlier, histories = run.record.earlier, run.record.heap.histories
    for history in histories.values():
        rows, place = history.copies[0], history.places[0]
        is_twice = type(rows) is list and len(rows) > 1 and rows[0] is rows[1]
        if is_twice and id(rows[0]) in histories and (name := run.name_of(history.thing, place)):
            line, times = run.line(earlier[place]), sum(row is rows[0] for row in rows)
            for later, _, _ in islice(histories[id(rows[0])].changes(), 1):
                said = (
                    f"From line {line} on, `{name}` holds the very same row {times:,} times. "
                    f"So when line {run.line(earlier[later])} changed one, it changed all."
                )
                yield Finding("shared", line, said, later)


def _same_entry(run: Run) -> Iterator[Finding]:
    """A memo's entry that one call stored, and a call with other arguments took."""
    calls, seen, stored = run.trace.calls, set(), {}
    for node in islice(calls.pushed(), 2000) if run.results.memos else ():
        call = calls.call(node)
        given = key(
            [each for each in call.arguments.values() if is_atom(each) or type(each) is tuple]
        )
        if not (table := run.trace.results.memo(node)):
            seen.add(given)
            stored[id(call.result)] = call
        elif given not in seen and id(call.result) in stored and call.last:
            line, value = run.line(call.last), brief(run.trace.returned(node), 30)
            said = (
                f"Line {line} returned {value} from `{table}` for `{call.written(50)}`, though no "
                "earlier call had those arguments."
            )
            yield Finding("shared", line, said, call.last)
            return
