"""One object where the code meant several: a stored list, a row, or an entry of a memo."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, commas, tr
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.findings.steps import code, step
from puzzlelib.watching.heap import ATOMS, History, items_of
from puzzlelib.watching.record import Call
from puzzlelib.watching.results import Arrival, only_grows
from puzzlelib.watching.source import names_in

_MOST_WALKED = 20_000


def shared(run: Run) -> Iterator[Finding]:
    yield from islice(stored_and_changed(run), 1)
    if run.is_wrong:
        yield from _same_rows(run)
        yield from _same_entry(run)


def stored_and_changed(run: Run) -> Iterator[Finding]:
    """It counts if the result holds the object twice, or is that object, or if it was right."""
    record, held = run.record, _containers_in(run.got)
    histories = record.heap.histories
    if run.is_wrong and run.results.collector:  # The result may be made from what was collected.
        held |= _containers_in([*run.results.collector[1].thing])
    changed = {at for at in held if at in histories and any(histories[at].changes())}
    if id(run.got) in changed and only_grows(histories[id(run.got)]):
        changed.remove(id(run.got))
    right = {key(run.expected), *map(key, run.expected if is_collection(run.expected) else ())}
    for holder, stores in _stores(run) if changed else ():
        for store in stores:
            for history in record.heap.within(store.item, store.place):
                thing = history.thing
                after = (at for at, _, _ in history.changes() if store.place < at < len(record))
                if id(thing) not in changed or not any(after):
                    continue
                was = (key(record.then(each, store.place)) for each in (store.item, thing))
                is_result = thing is run.got and holder and record.nodes[store.maker]
                is_stacked = run.calls.loop and holder == run.calls.loop.stack
                if held[id(thing)] > 1 or (
                    run.is_wrong and (is_result or is_stacked or right & {*was})
                ):
                    yield _stored(run, holder, store, stores, history)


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
    stack = run.calls.loop and run.calls.loop.stack
    for name, history in sorted(named, key=lambda each: each[0] != stack):
        stores = []
        for place, old, new in history.changes():
            known = Counter(map(id, items_of(old)))
            for item in (x for x in items_of(new) if type(x) not in ATOMS):
                known[id(item)] -= 1
                if known[id(item)] < 0 and place < len(record):
                    stores.append(Arrival(place, record.earlier[place], item))
        yield name, stores
    returns = sorted((x.last, x) for x in map(calls.call, islice(calls.pushed(), 2000)) if x.last)
    given = {*map(id, calls.shared.values())} & {id(run.got)}  # It is meant to be edited in place.
    yield "", [Arrival(at, at, call.result) for at, call in returns if id(call.result) not in given]


def _stored(run: Run, holder: str, store: Arrival, every: list[Arrival], held: History) -> Finding:
    line, record, thing = run.line(store.maker), run.record, held.thing
    same_line = [each for each in every if run.line(each.maker) == line]
    times = sum(held in record.heap.within(each.item, each.place) for each in same_line)
    name = run.name_of(thing, store.maker) or brief(record.then(thing, store.place), 40)
    said = N_("Line {line} passed on `{name}` itself, and not a copy of it.")
    if holder and store.item is thing:
        said = N_("Line {line} put `{name}` itself into `{holder}`.")
        if times > 1:
            said = N_("Line {line} put `{name}` itself into `{holder}`, {times:,} times.")
    later = [record.earlier[at] for at, _, _ in held.changes() if store.place < at < len(record)]
    first, last = run.line(later[0]), run.line(later[-1])
    changed = N_("Line {last} changed it afterwards, and it is now {value}.")
    if first != last:
        changed = N_("Lines {first} and {last} changed it afterwards, and it is now {value}.")
    said = tr(said, line=line, name=name, holder=holder, times=times)
    changed = tr(changed, first=first, last=last, value=brief(thing, 40))
    alias = N_("Line {line}, `{code}`, gave that object a second name, and made no copy.")
    aliases = [
        run.say(place, alias, code=code(run.statement(place)))
        for place in run.those(run.before(store.maker), ast.Assign)
        if re.fullmatch(rf"{re.escape(name)} = [\w.]+", code(run.statement(place)))
        and run.record.variables(run.after(place) or place).get(name) is thing
    ]
    return run.finding("shared", store.place, said, changed, *aliases[-1:], line=line)


def _same_rows(run: Run) -> Iterator[Finding]:
    """As `[[0] * n] * n` makes."""
    earlier, histories = run.record.earlier, run.record.heap.histories
    for history in histories.values():
        rows, place = history.copies[0], history.places[0]
        is_twice = type(rows) is list and len(rows) > 1 and rows[0] is rows[1]
        if is_twice and id(rows[0]) in histories and (name := run.name_of(history.thing, place)):
            line, times = run.line(earlier[place]), sum(row is rows[0] for row in rows)
            for later, _, _ in islice(histories[id(rows[0])].changes(), 1):
                if history.at(later - 1) is not rows:  # Some row has been replaced since.
                    continue
                said = N_(
                    "From line {first} on, `{name}` holds the very same row {times:,} times. "
                    "So when line {line} changed one, it changed all."
                )
                said = run.say(earlier[later], said, first=line, name=name, times=times)
                yield Finding("shared", line, said, later)


def _same_entry(run: Run) -> Iterator[Finding]:
    """A memo's entry that a call took, having the key of an earlier one but other arguments."""
    calls, earlier = run.trace.calls, dict[Any, tuple[Call, Any]]()
    nodes = sorted(islice(calls.pushed(), 2000 if run.results.memos else 0), key=calls.timeline.end)
    hit = next(filter(run.trace.results.memo, nodes), None)
    used = dict.fromkeys(names_in(run.statement(calls.call(hit).last or 0)) if hit else [])
    names = [x for x in used if x in {*calls.scope.names} - {*calls.shared, *calls.scope.holders}]
    for node in (node for node in nodes if names and calls.call(node).scope is calls.scope):
        call, place = calls.call(node), calls.call(node).last or 0
        entry = commas(f"`{x} = {brief(run.record.evaluate(x, place))}`" for x in names)
        given = key({name: x for name, x in call.arguments.items() if name not in calls.shared})
        if not (table := run.trace.results.memo(node)):
            earlier[entry] = call, given
        elif entry in earlier and earlier[entry][1] != given:
            said = N_(
                "Line {line} answered `{call}` from `{table}`. The earlier call `{other}` had "
                "other arguments, but it too had {key}."
            )
            said = run.say(place, said, table=table, other=earlier[entry][0].written(50), key=entry)
            keys = (run.those(run.before(place), kind)[-1:] for kind in (ast.Assign, ast.If))
            yield run.finding("shared", place, said, *(step(run, at) for at in chain(*keys)))
            return
