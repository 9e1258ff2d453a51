"""Things that a search did to its own data: stored and then changed, dropped, or not undone."""

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from puzzlelib.describe.changes import change
from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.heap import ATOMS, History, Tail, Unknown, items_of
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.results import Arrival, only_grows
from puzzlelib.watching.source import called_name, heading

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
    ended = sorted(
        (x for x in map(calls.call, calls.pushed()) if x.last), key=lambda x: x.last or 0
    )
    yield "", [Arrival(call.last or 0, call.last or 0, call.result) for call in ended[:2000]]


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
    record, histories = run.record, run.record.heap.histories
    for history in histories.values():
        rows, place = history.copies[0], history.places[0]
        if type(rows) is list and len(rows) > 1 and rows[0] is rows[1] and id(rows[0]) in histories:
            for later, _, _ in islice(histories[id(rows[0])].changes(), 1):
                name = run.name_of(history.thing, place) or brief(
                    record.then(history.thing, place), 30
                )
                line, times = run.line(record.earlier[place]), sum(row is rows[0] for row in rows)
                said = (
                    f"From line {line} on, `{name}` holds the very same row {times:,} times. "
                    f"So when line {run.line(record.earlier[later])} changed one, it changed all."
                )
                yield Finding("shared", line, said, later)


def _same_entry(run: Run) -> Iterator[Finding]:
    """A memo's entry that one call stored, and a call with other arguments took."""
    calls, seen, stored = run.trace.calls, set(), {}
    for node in islice(calls.pushed(), 2000) if run.results.memos else ():
        call = calls.call(node)
        given = key([each for each in call.arguments.values() if is_atom(each)])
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


def dropped(run: Run) -> Iterator[Finding]:
    yield from _unread_generators(run)
    calls, found = run.trace.calls, {}
    statements: dict[int, ast.stmt | None] = {}
    for node in islice(calls.pushed(), 1, None):
        call, asked = calls.call(node), calls.asked_at(node)
        line = run.line(asked)
        if line not in statements:
            statement = run.statement(asked)
            value = getattr(statement, "value", None)
            is_whole = isinstance(value, ast.Call) and called_name(value) == call.name
            statements[line] = statement if is_whole else None
        if statements[line] is None or call.last is None or call.result is UNSET:
            continue
        is_known = any(call.result is thing for thing in calls.shared.values())
        if is_known or not _is_something(call.result) or line in found:
            continue
        if _goes_unused(run, statements[line], calls.timeline.parent(node), call.last):
            value = brief(run.trace.returned(node), 40, shallow=True)
            said = f"Line {line} called `{call.written(50)}`, which returned {value}."
            found[line] = Finding("dropped", line, f"{said} That result was not used.", call.last)
    yield from found.values()


def _is_something(result: Any) -> bool:
    return bool(result) if is_atom(result) or type(result) in (list, tuple, set, dict) else True


def _goes_unused(run: Run, statement: ast.stmt | None, caller: int, after: int) -> bool:
    """Whether a call stands alone, or its variable is next overwritten or never read."""
    if isinstance(statement, ast.Expr):
        return True
    call = run.trace.calls.call(caller)
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    if not isinstance(target, ast.Name) or call.last is None:
        return False
    if target.id in call.scope.shared or target.id in call.scope.code.co_cellvars:
        return False
    for place in run.record.moments(call.last):
        if place > after and not run.record.events[place] and (later := run.statement(place)):
            uses = {type(x.ctx) for x in heading(later) if getattr(x, "id", "") == target.id}  # type: ignore[attr-defined]
            if uses:
                return uses == {ast.Store} and not isinstance(later, ast.AugAssign)
    return True


def _unread_generators(run: Run) -> Iterator[Finding]:
    generators = {scope.name for scope in run.record.scopes if scope.is_generator}
    for scope in run.record.scopes if generators else ():
        for statement in scope.source.nodes(ast.Expr):
            call = (
                statement.value.value if isinstance(statement.value, ast.Yield) else statement.value
            )
            line = statement.lineno
            if (
                isinstance(call, ast.Call)
                and called_name(call) in generators
                and line in run.lines_run
            ):
                said = (
                    f"Line {line} called `{called_name(call)}`, which gives a generator. Nothing "
                    "read that generator, so its code never ran."
                )
                yield Finding("dropped", line, said, run.record.lines.index(line))


def not_undone(run: Run) -> Iterator[Finding]:
    calls, heap, end = run.trace.calls, run.record.heap, len(run.record) - 1
    results = {id(run.got), *(id(each[1].thing) for each in [run.results.collector] if each)}
    is_too_many = type(run.got) is type(run.expected) is int and run.got > run.expected
    found, space = [], run.view.space if is_too_many else None
    for name, thing in calls.shared.items():
        # Marks that stay can only take away from a count.
        only_hinders = is_too_many and (isinstance(thing, set) or space and name == space.name)
        if id(thing) not in results and name not in run.results.memos and not only_hinders:
            histories = heap.within(thing, calls.call(calls.sample[-1]).first)
            own = islice(histories, 1 if name in calls.scope.holders else None)
            found += sorted(each for history in own for each in _left(run, name, history))[:1]
    for name, history in run.assignments.items():
        found += _left(run, name, history) if name in calls.scope.reads else []
    for last, place, later, name in sorted(found):
        made = run.record.earlier[place]
        old, new = (run.record.evaluate(name, at) for at in (made, place))
        what = f" to {brief(new, 20)}" if is_atom(new) else f" ({change(old, new)})"
        if isinstance(new, Unknown | Tail) or isinstance(old, Unknown):
            what = ""
        where = f" on line {run.line(last)}" * isinstance(run.statement(last), ast.Return)
        said = (
            f"Line {run.line(made)} changed `{name}`{what}, and `{run.call(made)}` returned{where} "
            "without undoing that. "
        )
        if run.record.event(later) == "call":
            said += f"The later call `{run.call(later)}` began with the change still there."
        else:
            said += f"The loop on line {run.line(later)} went on with the change still there."
        yield Finding("not undone", run.line(made), said, min(last, end))


def _left(run: Run, name: str, history: History) -> Iterator[tuple[int, int, int, str]]:
    """The first call to end with its own change in place, where a later call then found it."""
    record, timeline = run.record, run.record.timeline
    found: list[tuple[int, int, int, str]] = []
    calls = (
        x for x in run.calls.scope.source.nodes(ast.Call) if called_name(x) == run.calls.scope.name
    )
    last_call = max((each.end_lineno or 0 for each in calls), default=sys.maxsize)
    for place, old, new in history.changes():
        if place >= len(record) or (found and place > found[0][0]):
            break
        node = record.nodes[record.earlier[place]]
        call = run.trace.calls.call(node)
        is_late = (
            run.line(record.earlier[place]) > last_call
            and type(new) is not Unknown
            and len(new) > len(old)
        )
        if is_late or call.last is None:  # What is written on the way up is a result, not a choice.
            continue
        if (before := history.at(call.first)) == history.at(call.last):
            continue
        after, following = history.at(call.last), timeline.find("push", timeline.end(node))
        later = call.last + 1 if following is None else timeline.states[following].first
        if following is None:  # Then only a caller that goes round its loop again can meet it.
            turns = range(later, min(later + 4, len(record)))
            later = next((x for x in turns if isinstance(run.statement(x), ast.For)), len(record))
        if later >= len(record):
            continue
        if not all(type(x) in (list, tuple, dict) for x in (before, after, history.at(later))):
            continue
        net, still = (_slots(before) ^ _slots(each) for each in (after, history.at(later)))
        kept = net & still & (_slots(old) ^ _slots(new))
        if type(new) is dict and (name in call.scope.holders or name in run.assignments):
            final = next(each for each in history.copies[::-1] if each is not None)
            kept = {slot for slot in kept if key(final.get(slot[0])) != key(run.got)}
            name_here = next((f"{name}.{x}" for x, _ in kept if name in call.scope.holders), name)
        else:
            name_here = name
        if kept:
            found = sorted([*found, (call.last, place, later, name_here)])
    yield from found[:1]


def _slots(copy: Any) -> set[tuple[Any, Any]]:
    pairs = copy.items() if type(copy) is dict else enumerate(copy)
    marks = (
        (at, x if type(x) in ATOMS else brief(x) if type(x) is tuple else id(x)) for at, x in pairs
    )
    return {(None, mark) for _, mark in marks} if type(copy) is tuple else set(marks)
