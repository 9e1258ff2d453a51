"""Changes to shared data that a call left in place when it returned."""

import ast
import re
import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from puzzlelib.describe.changes import difference
from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, tr
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.findings.steps import code, gives_up, goes_both_ways, step, turns
from puzzlelib.watching.heap import ATOMS, History, Tail
from puzzlelib.watching.source import called_name, heading, is_read, names_in

_PLAIN_MARK = re.compile(r"\.add\(\(?[\w ,]+\)|(\[[\w ,]+\])+ =")  # .add((r, c)) or [r][c] =
_PLAIN = {list, tuple, dict}
# The moments at which a call returned, the change was seen and the search met it; and the name.
Leftover = tuple[int, int, int, str]


def not_undone(run: Run) -> tuple[list[Finding], list[Finding]]:
    """The findings, and apart from them those on marks that look as if they were meant to last."""
    found, both = [], (list[Finding](), list[Finding]())
    for name, histories in _working_data(run):
        found += sorted(filter(None, (_first_leftover(run, name, each) for each in histories)))[:1]
    # A change that is left in place keeps results out. Here none is lacking.
    is_whole = is_collection(run.got) and is_collection(run.expected)
    is_whole = is_whole and bool(run.expected) and tally(run.expected) <= tally(run.got)
    is_more = type(run.got) is type(run.expected) is int and run.got > run.expected
    for returned, changed, met, name in sorted(found):
        made = run.record.earlier[changed]
        said = N_("Line {line} changed `{name}`.")
        old, new = (run.record.evaluate(name, at) for at in (made, changed))
        if (edit := difference(old, new)).kind in ("add", "append") and type(new) is not Tail:
            said = N_("Line {line} added {items} to `{name}`.")
        elif edit.kind == "remove" and type(new) is not Tail:
            said = N_("Line {line} took {items} out of `{name}`.")
        elif edit.kind in ("cell", "slot", "swap"):
            said = N_("Line {line} made the change {edit} in `{name}`.")
        left = N_("`{call}` ended without undoing that.")
        if isinstance(run.statement(returned), ast.Return):
            left = N_("`{call}` returned on line {line} without undoing that.")
        going = N_("The search came to the loop on line {line} with the change still there.")
        if run.record.event(met) == "call":
            going = N_("The later call `{call}` began with the change still there.")
        said = run.say(made, said, name=name, items=edit.text[1:], edit=edit.text)
        # Other lines add to a count too.
        is_count = isinstance(run.statement(made), ast.AugAssign)
        then = (
            run.say(returned, left),
            _undoing(run, name, made),
            run.say(met, going) if met and not is_count else "",
        )
        # A count that is given back too often lets results in.
        is_idle = is_whole or (is_more and not _undoing(run, name, made))
        is_lasting = (is_idle and not goes_both_ways(run, made)) or _is_lasting(
            run, name, run.statement(made)
        )
        caveat = tr("Some marks are meant to stay, so this may be right.") if is_lasting else ""
        finding = run.finding("not undone", returned, said, *then, caveat, line=run.line(made))
        both[is_lasting].append(finding)
    unnamed = {name for name, _ in _working_data(run)} - {each[-1] for each in found}
    both[0].extend(islice(_carried_over(run, unnamed), 1))
    return both


def _undoing(run: Run, name: str, made: int) -> str:
    """What became of the last line that writes to the same variable, further down."""
    statements = run.record.call(made).scope.source.nodes(ast.stmt)
    later = (x for x in statements if x.lineno > run.line(made))
    for last in [x for x in later if code(x).startswith((f"{name}.", f"{name}["))][-1:]:
        ran = [
            x for x in run.onward(made) if run.line(x) == last.lineno and not run.record.events[x]
        ]
        skipped = tr("After that change, the call did not run line {line}.", line=last.lineno)
        return step(run, ran[-1]) if ran else skipped
    return ""


def _carried_over(run: Run, working: set[str]) -> Iterator[Finding]:
    """What one turn of a loop changes for its call, and the next turn begins with."""
    calls = run.trace.calls
    for asked in (calls.asked_at(node) for _, node in calls.moves(calls.scope)):
        loops, passed = run.those(run.before(asked), ast.For)[-1:], heading(run.statement(asked))
        arguments = {code(x) for x in passed if is_read(x)} & {*calls.scope.parameters}
        for turn, following in pairwise(turns(run, loops[0]) if loops else []):
            for place in turn if asked in turn else ():
                match run.statement(place):
                    case ast.Assign([target]) | ast.AugAssign(target) if code(target) in arguments:
                        name = code(target)
                    case ast.Expr(ast.Call(ast.Attribute(held, "append"))) if code(held) in working:
                        name = code(held)
                    case _:
                        continue
                moments = place, run.after(place) or place, following[0]
                old, new, left = (brief(run.record.evaluate(name, at), 40) for at in moments)
                if place != asked and old != new == left:
                    said = N_("Line {line} changed `{name}` from {old} to {new}.")
                    said = run.say(place, said, name=name, old=old, new=new)
                    going = N_("The next turn of the loop on line {line} began with that value.")
                    then = run.say(loops[0], going), _undoing(run, name, place)
                    yield run.finding("not undone", following[0], said, *then, line=run.line(place))


def _is_lasting(run: Run, name: str, marking: ast.stmt) -> bool:
    """Whether a line marks the place that is all that a call is given, as in a flood fill."""
    calls = run.trace.calls
    given = [(calls.given(up), calls.given(node)) for up, node in calls.moves(calls.scope)]
    varying = {x for x in calls.scope.parameters if any(a.get(x) is not b.get(x) for a, b in given)}
    # The ways to a goal need their marks undone, and so does a mark that itself gives a result.
    tests = [ast.unparse(x.test) for x in calls.scope.source.nodes(ast.If) if not gives_up(x)]
    has_goal = any("==" in x and name not in x for x in tests) and type(run.got) in (int, list)
    marked = f"{name}[] == {ast.unparse(marking).rpartition(' = ')[2]}"
    is_result = any(x.endswith(f" in {name}") and " not " not in x for x in tests)
    is_result |= any(marked in re.sub(r"\[\w+\]", "[]", x) for x in tests)
    # A mark that is worked out, as by `key(state)`, may stand for several places.
    is_mark = bool(_PLAIN_MARK.match(ast.unparse(marking).removeprefix(name)))
    is_place = varying <= {*names_in(marking)} and bool(varying or not given)
    is_choosing = {"max", "min"} & {*map(called_name, calls.scope.source.nodes(ast.Call))}
    return is_mark and is_place and not (has_goal or is_result or is_choosing)


def _working_data(run: Run) -> Iterator[tuple[str, list[History]]]:
    """What all the calls share, apart from the result and any memo."""
    calls, collector = run.trace.calls, run.results.collector
    results = {id(run.got), id(collector and collector[1].thing)}
    for name, thing in calls.shared.items():
        if id(thing) not in results and name not in run.results.memos:
            histories = run.record.heap.within(thing, calls.call(calls.sample[-1]).first)
            # The lists in `self` are variables in their own right.
            yield name, list(islice(histories, 1 if name in calls.scope.holders else None))
    yield from ((name, [x]) for name, x in run.assignments.items() if name in calls.scope.reads)


def _first_leftover(run: Run, name: str, history: History) -> Leftover | None:
    """The first call to end with its own change in place, where the search then met it."""
    record, scope, found = run.record, run.calls.scope, list[Leftover]()
    recursing = (x.lineno for x in scope.source.nodes(ast.Call) if called_name(x) == scope.name)
    last_call = max(recursing, default=sys.maxsize)
    has_fields = name in scope.holders or name in run.assignments
    early = list[Leftover]()  # where the caller then took the change out
    inner = [run.calls.call(x) for x in run.calls.runners(scope) if not run.calls.is_leaf(x)]
    # If some calls undo what they add, it is no rule of this code that the caller does so.
    is_undoing = any(
        x.last
        and history.at(x.first) == history.at(x.last)
        and history.at(x.first) is not history.at(x.last)
        for x in inner
    )
    for place, old, new in history.changes():
        if place >= len(record) or type(new) not in _PLAIN or (found and place > min(found)[0]):
            break
        call = record.call(made := record.earlier[place])
        is_late = run.line(made) > last_call  # What is added on the way back up is no choice.
        is_reading = isinstance(run.statement(made), ast.For | ast.If)
        is_reading |= run.line(made) in call.scope.calm_lines
        if is_reading and hasattr(history.thing, "__missing__"):
            continue  # A defaultdict grew by being read.
        if call.last is None or (is_late and (len(new) > len(old) or type(new) is tuple)):
            continue
        before, after = history.at(call.first), history.at(call.last)
        if before == after or not (met := _met_at(run, record.nodes[made], call.last)):
            continue
        left = _differing(old, new) & _differing(before, after)
        if (
            left
            and len(new) > len(old)
            and (is_undoing or isinstance(run.statement(call.last), ast.Return))
        ):
            early.append((call.last, place, 0, name))
        left &= _differing(before, history.at(met))
        if not isinstance(run.statement(made), ast.AugAssign):  # A sum keeps what was added to it.
            written_over = {at for at, _ in _differing(new, history.at(met))} - {None}
            left = {slot for slot in left if slot[0] not in written_over}
        final = next(each for each in history.copies[::-1] if each is not None)
        if has_fields:  # A field that ends as the result is a count, or the best so far.
            left = {slot for slot in left if key(final.get(slot[0])) != key(run.got)}
        elif key(final) == key([run.got]):
            break
        if left:
            field = f"{name}.{min(left, key=str)[0]}" if name in scope.holders else name
            found.append((call.last, place, met, field))
    first = min(found or (early if is_undoing else []), default=None)
    return first and min([first, *(x for x in early if x[1] > first[1] and x[0] < first[0])])


def _met_at(run: Run, node: int, returned: int) -> int | None:
    """The start of the next call; or, if there is none, a `for` line that is reached soon after."""
    calls, end = run.trace.calls, len(run.record)
    if (following := next(calls.pushed(calls.timeline.end(node)), None)) is not None:
        return calls.call(following).first
    soon = range(returned + 1, min(returned + 5, end))
    return next((at for at in soon if isinstance(run.statement(at), ast.For)), None)


def _differing(one: Any, other: Any) -> set[tuple[Any, Any]]:
    """The slots, each with what it holds, that are in only one of two shallow copies."""

    def slots(copy: Any) -> Iterator[tuple[Any, Any]]:
        for at, item in copy.items() if type(copy) is dict else enumerate(copy):
            held = item if type(item) in ATOMS else brief(item) if type(item) is tuple else id(item)
            yield None if type(copy) is tuple else at, held  # A set is kept as a tuple.

    return {*slots(one)} ^ {*slots(other)} if {type(one), type(other)} <= _PLAIN else set()
