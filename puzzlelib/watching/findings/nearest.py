"""Why not this item? The call that came nearest to it, and what turned that call back."""

import ast
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, takewhile
from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.shapes import is_row, rows_of
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, sentences, tr
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.findings.steps import (
    code,
    last_of_each,
    made,
    passed_over,
    returned,
    step,
    turns,
)
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope

_MOST_LOOKED_AT = 300


def nearest(run: Run, item: Any) -> Iterator[Finding]:
    tried = [(*_nearest_node(run, name, item), name) for name in builders(run)]
    score, node, name = max(tried, key=lambda each: each[0], default=(-1, 0, ""))
    if score < 0 or not (own := run.own(node)):
        return
    said = N_("`{call}` came nearest: it began with `{name} = {value}`.")
    if run.calls.loop:
        said = N_("The nearest visit began with `{name} = {value}`.")
    said = run.say(own[0], said, name=name, value=brief(run.calls.value(node, name), 50))
    yield _turned_back(run, item, node, said, partial(_offers, run, name, item, score))


def unbuilt(run: Run, item: Any) -> Iterator[Finding]:
    """For code that puts its choice before each result of a call, as in `[first] + rest`."""
    calls, rest = run.calls, item
    choice = _prefix(calls.scope)
    if not isinstance(item, list | tuple if choice.startswith(("[", "(")) else str):
        return

    def makes(place: int) -> bool:
        made = run.record.evaluate(choice, place)
        return overlap(run, rest, made) > 0

    node = next(iter(calls.runners(calls.scope)), 0)
    while choice and not calls.loop:
        child = next((x for x in calls.timeline.tries(node) if makes(calls.asked_at(x))), None)
        if child is None:
            said = N_("`{call}` came nearest, with {rest} still to make.")
            said = run.say(calls.call(node).first, said, rest=brief(rest, 50))
            yield _turned_back(run, item, node, said, makes)
            return
        node, rest = child, rest[len(run.record.evaluate(choice, calls.asked_at(child))) :]


def _prefix(scope: Scope) -> str:
    """What a loop over the function's own results puts before each of them."""
    loops = (x for x in scope.source.nodes(ast.For) if f"{scope.name}(" in code(x.iter))
    for loop in loops:
        for part in ast.walk(loop):
            if isinstance(part, ast.BinOp) and code(part.right) == code(loop.target):
                return ast.unparse(part.left)
    return ""


def _turned_back(
    run: Run, item: Any, node: int, how_near: str, is_offered: Callable[[int], bool]
) -> Finding:
    """What a node did with the next choice that an item needs."""
    own = run.own(node) or [run.calls.call(node).first]
    loop = run.those(own, ast.For)[-1:]
    every = turns(run, loop[0]) if loop else []
    turn = next((each for each in every if is_offered(each[-1])), [])
    places = last_of_each(run, run.those(turn, ast.If | ast.Break))[-2:]
    more = [] if places else [made(run, own[0])]
    if every and not turn and run.calls.call(node).result is True:  # Another choice was taken.
        more += [step(run, at) for at in run.those(every[-1], ast.If)[:1]]
    more += [passed_over(run, at) for at in run.those(turn or own, ast.If)[-1:]]
    more += [] if loop or run.calls.loop else [returned(run, node)]
    if not places:  # No test kept the choice out, so it never came up.
        places = loop + run.those(own, ast.Break)[-1:]
        places = places or last_of_each(run, run.those(own, ast.If))[-2:] or own[-1:]
    said = N_("The result is not {item}.") if item is run.expected else N_("{item} is missing.")
    said = sentences(tr(said, item=brief(item, 50)), how_near)
    return run.finding("missing", places[-1], said, *(step(run, at) for at in places[::-1]), *more)


def builders(run: Run) -> Iterator[str]:
    """The variables in which a result may be built up: they change as the search goes down."""
    calls = run.calls
    nodes = calls.runners(calls.scope)[:20] or [0]
    others = [(run.results.collector or [""])[0]]
    others += [calls.loop.stack] if calls.loop and calls.loop.taken else []
    for name in {name: 0 for node in nodes for name in calls.given(node) if name not in others}:
        values = [x for node in nodes if is_row(x := calls.value(node, name)) or type(x) is str]
        is_flags = values and {*map(type, values[-1])} == {bool}
        varies = len({len(each) if type(each) is str else brief(each) for each in values}) > 1
        grows = values and len(values[0]) == min(map(len, values))
        if grows and (varies or not values[0]) and not is_flags:
            yield name


def overlap(run: Run, item: Any, value: Any, start: Any = None) -> int:
    """How many of an item's choices a value has made since `start`; -1 if it has made another."""
    if not all(is_row(each) or isinstance(each, str) for each in (item, value)):
        return -1
    has_slots = type(start) is list and len(start) == len(item) > 1
    has_slots = has_slots and bool(rows_of(start)) == bool(rows_of(item))
    if has_slots and (rows := rows_of(item)) and (first := rows_of(start)):
        chosen = changed_cells(first, rows_of(value) or first).items()
        return len(chosen) if chosen <= changed_cells(first, rows).items() else -1
    if isinstance(item, str) and is_row(value) and all(isinstance(each, str) for each in value):
        between = run.separator if run.separator in item else ""
        value = between.join([*value, ""])[: len(item) if between else None]
    common = len([*takewhile(bool, (key(a) == key(b) for a, b in zip(value, item, strict=False)))])
    return common if common == len(value) or has_slots else -1


def _nearest_node(run: Run, name: str, item: Any) -> tuple[int, int]:
    """The most of the item that a variable held as a node began, and the first such node."""
    calls, scores = run.calls, dict[int, int]()
    start, todo = calls.value((calls.runners(calls.scope) or [0])[0], name), [0]
    for node in islice(todo, _MOST_LOOKED_AT):
        is_search = calls.call(node).scope is calls.scope and (node or not calls.loop)
        if is_search:
            scores[node] = overlap(run, item, calls.value(node, name), start)
        if not is_search or scores[node] >= max(scores.get(calls.timeline.parent(node), 0), 0):
            todo += (x for x in calls.timeline.tries(node) if calls.call(x).first < len(run.record))
    best = max(scores.values(), default=-1) if len(todo) <= _MOST_LOOKED_AT else -1
    return best, max(scores, key=scores.__getitem__, default=0)


def _offers(run: Run, name: str, item: Any, score: int, place: int) -> bool:
    """Whether the code that builds a variable would make an item's next choice at a moment."""
    start = run.calls.value(run.calls.nodes[place], name)
    for node in run.calls.scope.source.nodes(ast.AST):
        match node:
            case (
                ast.Call(ast.Attribute(holder), [added])
                | ast.BinOp(holder, ast.Add(), ast.List([added]) | ast.Tuple([added]) | added)
                | ast.List([ast.Starred(holder), added])
                | ast.Tuple([ast.Starred(holder), added])
            ) if code(holder) == name:
                more = run.record.evaluate(ast.unparse(added), place)
                if overlap(run, item, [*start, more]) > score:
                    return True
            case ast.Assign([ast.Subscript() as slot], value) if code(slot).startswith(f"{name}["):
                wanted = run.record.evaluate(code(slot).replace(name, brief(item, 9999), 1), place)
                if wanted is not UNSET and wanted == run.record.evaluate(code(value), place):
                    return True
    return False
