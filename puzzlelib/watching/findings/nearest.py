"""Why not this item? The moment that came nearest to it, and the test that turned back."""

import ast
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, takewhile
from typing import Any

from puzzlelib.describe.shapes import is_row, rows_of
from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.run import Finding, Run, key
from puzzlelib.watching.source import lines_of, names_in

_MOST_LOOKED_AT = 300


def nearest(run: Run, item: Any) -> Finding | None:
    if not (is_row(item) or isinstance(item, str)):
        return None
    tried = [(*_best_moments(run, name, item), name) for name in _builders(run)]
    score, places, name = max(tried, key=lambda each: each[0], default=(-1, [], ""))
    if score < 0:
        return None
    following = () if rows_of(item) else item[score : score + 1]
    place = _turning_point(run, places, following)
    had = brief(run.record.then(run.calls.held(name, place), place), 50)
    said = f"{run.absence(item)} The nearest was `{name} = {had}`, in `{run.call(place)}`. "
    line, values, statement = run.line(place), run.values(place), run.statement(place)
    if isinstance(statement, ast.If):
        said += f"There it met the test on line {line}, `{run.code(place)}`"
        return Finding("missing", line, said + (f", with {values}." if values else "."), place)
    if not following or not isinstance(statement, ast.For):
        return None
    own, choice = run.record.moments(run.record.call(place).last or place), brief(following[0], 20)
    turn = next((at for at in own if key(following[0]) in map(key, _offers(run, at))), None)
    if turn is None:
        body, target = lines_of(statement)[1:], ast.unparse(statement.target)
        if not body:  # A loop on one line leaves no record of where a turn begins.
            return None
        turns = [at for up, at in pairwise(own) if run.line(up) == line and run.line(at) in body]
        taken = brief([run.record.evaluate(target, at) for at in turns], 60)[1:-1]
        said += f"There the loop on line {line}, `{run.code(place)}`, went through "
        said += f"{taken or 'nothing'}."
    elif turn not in places and (kept := [at for at in places if at < turn]):
        line, place, now = run.line(kept[-1]), turn, brief(run.record.evaluate(name, turn), 40)
        said += f"Line {line} changed it, and it was {now} when the loop came to {choice}."
    return Finding("missing", line, said.strip(), place)


def _builders(run: Run) -> Iterator[str]:
    """The variables in which a result may be built up: they change as the search goes down."""
    calls = run.calls
    nodes = calls.runners(calls.scope)[:20] or [0]
    names = {name: 0 for node in nodes for name in calls.given(node)}
    collector = run.results.collector[0] if run.results.collector else None
    for name in names:
        values = [calls.value(node, name) for node in nodes]
        values = [each for each in values if is_row(each) or isinstance(each, str)]
        if not values or name == collector or len(values[0]) > min(map(len, values)):
            continue
        is_flags = {*map(type, values[-1])} == {bool}
        if not is_flags and (len({*map(brief, values)}) > 1 or not values[0]):
            yield name


def _best_moments(run: Run, name: str, item: Any) -> tuple[int, list[int]]:
    """How much of the item a variable ever held, and the first moments at which it did."""
    record, calls, scope = run.record, run.calls, run.calls.scope
    shared = calls.shared.get(name)
    if shared is None and name not in scope.names:
        return -1, []
    start = calls.value((calls.runners(scope) or [0])[0], name)
    if shared is None:
        slot, own = scope.names.index(name), run.own_moments
        things = [record.values[place][slot] for place in own]
        pairs = zip(own, things, [None, *things], strict=False)
        changes = [(place, thing) for place, thing, before in pairs if thing is not before]
    else:
        histories = record.heap.within(shared, calls.call(calls.sample[-1]).first)
        changes = [(at, shared) for at in sorted({at for each in histories for at in each.places})]
    overlap = _overlap(item, start)
    scores = [overlap(record.then(thing, place)) for place, thing in changes]
    best, ends = max(scores, default=-1), [place for place, _ in changes[1:]] + [len(record)]
    spans = (
        range(at, end) for (at, _), end, x in zip(changes, ends, scores, strict=False) if x == best
    )
    lines = (at for span in spans for at in span if not record.events[at])
    places = list(islice((at for at in lines if record.call(at).scope is scope), _MOST_LOOKED_AT))
    return (best, places) if places else (-1, [])


def _overlap(item: Any, start: Any) -> Callable[[Any], int]:
    """How many of the item's choices a value has made; -1 if it has made another."""
    has_slots = is_row(start) and len(start) == len(item) > 1

    def in_cells(value: Any) -> int:
        if not is_row(value) or not all(is_row(row) or type(row) is str for row in value):
            return -1
        rows = (each for each in zip(start, value, item, strict=False) if each[0] != each[1])
        made = [b == c for row in rows for a, b, c in zip(*row, strict=False) if a != b]
        return len(made) if all(made) else -1

    def in_order(value: Any) -> int:
        if not (is_row(value) or isinstance(value, str)):
            return -1
        if isinstance(item, str) and all(isinstance(each, str) for each in value):
            value = "".join(value)
        same = (a == b or key(a) == key(b) for a, b in zip(value, item, strict=False))
        common = len(list(takewhile(bool, same)))
        return common if common == len(value) or has_slots else -1

    return in_cells if has_slots and rows_of(item) and rows_of(start) else in_order


def _turning_point(run: Run, places: list[int], following: Any) -> int:
    """The test that kept the next choice out; or else the loop that should have made it."""
    statements = {place: run.statement(place) for place in places}
    tests = [place for place in places if isinstance(statements[place], ast.If)]
    loops = [place for place in places if isinstance(statements[place], ast.For)]
    nodes, earlier = run.record.nodes, run.record.earlier
    leaving = (at for at in places if isinstance(statements[at], ast.Return | ast.Break))
    exits = [earlier[at] for at in leaving if earlier[at] in tests]
    for wanted in map(key, following):
        for place in (at for at in tests if wanted in map(key, _offers(run, at))):
            next_turn = next((at for at in loops if at > place), places[-1] + 1)
            return max(at for at in tests if at < next_turn and nodes[at] == nodes[place])
        for place in exits:  # A child that was given the choice turned it down.
            given = [key(each) for each in run.record.call(place).arguments.values()]
            if wanted in (*given, *pairwise(given)) and nodes[place] != nodes[places[0]]:
                return place
    exits = [at for at in exits if not loops or nodes[at] == nodes[loops[0]]]
    fallbacks = [*exits, *loops, *tests[::-1]] if following else [*exits, *tests, *loops]
    return [*fallbacks, places[-1]][0]


def _offers(run: Run, place: int) -> list[Any]:
    """What the turn of a loop that holds this line is about: its items, or else its variables."""
    source = run.record.call(place).scope.source
    loops = [each for each in source.nodes(ast.For) if run.line(place) in lines_of(each)[1:]]
    if not loops:
        return []
    inside = [node for statement in loops[-1].body for node in ast.walk(statement)]
    picked = set(names_in(loops[-1].target))
    made = [x.id for x in inside if isinstance(x, ast.Name) and type(x.ctx) is ast.Store]
    added = [
        argument
        for node in inside
        if isinstance(node, ast.Call | ast.List | ast.Tuple | ast.BinOp)
        for argument in [node, *ast.iter_child_nodes(node)]
        if isinstance(argument, ast.Subscript | ast.Tuple)
        and {*names_in(argument)} & {*picked, *made}
    ]
    is_index = any(isinstance(each, ast.Subscript) for each in added)
    names = made if is_index and "range(" in ast.unparse(loops[-1].iter) else [*picked, *made]
    if ast.unparse(loops[-1].iter).startswith("enumerate("):
        names = [name for name in names if name != names_in(loops[-1].target)[0]]
    return [run.record.evaluate(each, place) for each in [*map(ast.unparse, added), *names]]
