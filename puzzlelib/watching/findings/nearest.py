"""Why not this item? The call that came nearest to it, and what turned that call back."""

import ast
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.shapes import is_row, rows_of
from puzzlelib.describe.text import brief
from puzzlelib.language import N_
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

_MOST_LOOKED_AT = 300


def nearest(run: Run, item: Any) -> Iterator[Finding]:
    tried = [(*_nearest_nodes(run, name, item), name) for name in builders(run)]
    score, nodes, name = max(tried, key=lambda each: each[0], default=(-1, [], ""))
    if score < 0:
        return
    following = [] if rows_of(item) else [*map(key, islice(item, score, score + 1))]
    later = (each for each in nodes[1:] if len(run.calls.value(each, name)) <= score)
    node = next((each for each in later if _is_given(run, each, following)), nodes[0])
    if not (own := run.own(node)):
        return
    loop = run.those(own, ast.For)[-1:]
    every = turns(run, loop[0]) if loop else []
    turn = next((x for x in every if _offers(run, name, x[-1], item, following)), [])
    places = last_of_each(run, run.those(turn, ast.If | ast.Break))[-2:]
    more = [] if places else [made(run, own[0])]
    if every and not turn and run.calls.call(node).result is True:  # Another choice was taken.
        more += [step(run, at) for at in run.those(every[-1], ast.If)[:1]]
    more += [passed_over(run, at) for at in run.those(turn or own, ast.If)[-1:]]
    more += [] if loop or run.calls.loop else [returned(run, node)]
    if not places:  # No test kept the choice out, so it never came up.
        places = loop + run.those(own, ast.Break)[-1:]
        places = places or last_of_each(run, run.those(own, ast.If))[-2:] or own[-1:]
    had = N_("The search came nearest to {item} with `{name} = {value}`, in `{call}`.")
    if item is not run.expected:
        had = N_("{item} is missing. The search came nearest with `{name} = {value}`, in `{call}`.")
    value = brief(run.calls.value(node, name), 50)
    had = run.say(own[0], had, item=brief(item, 50), name=name, value=value)
    yield run.finding("missing", places[-1], had, *(step(run, at) for at in places[::-1]), *more)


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
    if has_slots and (rows := rows_of(item)) and (first := rows_of(start)):
        chosen = changed_cells(first, rows_of(value) or first).items()
        return len(chosen) if chosen <= changed_cells(first, rows).items() else -1
    if isinstance(item, str) and all(isinstance(each, str) for each in value):
        value = run.separator.join([*value, ""])[: len(item) if run.separator else None]
    common = len([*takewhile(bool, (key(a) == key(b) for a, b in zip(value, item, strict=False)))])
    return common if common == len(value) or has_slots else -1


def _nearest_nodes(run: Run, name: str, item: Any) -> tuple[int, list[int]]:
    """How much of the item a variable held as a node began, and the nodes that had that much."""
    calls, scores = run.calls, dict[int, int]()
    start, todo = calls.value((calls.runners(calls.scope) or [0])[0], name), [0]
    for node in islice(todo, _MOST_LOOKED_AT):
        is_search = calls.call(node).scope is calls.scope and (node or not calls.loop)
        if is_search:
            scores[node] = overlap(run, item, calls.value(node, name), start)
        if not is_search or scores[node] >= max(scores.get(calls.timeline.parent(node), 0), 0):
            todo += (x for x in calls.timeline.tries(node) if calls.call(x).first < len(run.record))
    best = max(scores.values(), default=-1) if len(todo) <= _MOST_LOOKED_AT else -1
    return best, [node for node in scores if scores[node] == best]


def _is_given(run: Run, node: int, choice: list[Any]) -> bool:
    """Whether a call was given the next choice, to add or to turn down by itself."""
    given = [key(run.calls.value(node, name)) for name in run.calls.parameters(node)]
    return any(each in choice for each in [*given, *pairwise(given)])


def _offers(run: Run, name: str, place: int, item: Any, choice: list[Any]) -> bool:
    """Whether the code that builds a variable would make an item's choice at a moment."""
    for node in run.calls.scope.source.nodes(ast.AST):
        match node:
            case (
                ast.Call(ast.Attribute(holder), [added])
                | ast.BinOp(holder, ast.Add(), ast.List([added]) | ast.Tuple([added]) | added)
                | ast.List([ast.Starred(holder), added])
                | ast.Tuple([ast.Starred(holder), added])
            ) if code(holder) == name:
                if key(run.record.evaluate(ast.unparse(added), place)) in choice:
                    return True
            case ast.Assign([ast.Subscript() as slot], value) if code(slot).startswith(f"{name}["):
                wanted = run.record.evaluate(code(slot).replace(name, brief(item, 9999), 1), place)
                if wanted is not UNSET and wanted == run.record.evaluate(code(value), place):
                    return True
    return False
