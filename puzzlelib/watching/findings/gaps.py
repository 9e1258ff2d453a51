"""What a search left out: the turns of a loop, an end of a list, or a part of a grid."""

import ast
from collections.abc import Iterator
from itertools import islice

from puzzlelib.describe.shapes import Cell, is_cell, rows_of
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, listed, tr
from puzzlelib.watching.findings.run import Finding, Run, key, tally
from puzzlelib.watching.findings.steps import NOTHING, code, inside, step, turns
from puzzlelib.watching.source import called_name, heading, names_in
from puzzlelib.watching.spaces import lookups

_MOST_NODES, _MOST_MOMENTS, _MOST_ITEMS = 500, 5000, 30


def cut_short(run: Run) -> Iterator[Finding]:
    """A loop that never went on after a turn that made a call, or else after any turn."""
    calls = run.trace.calls
    asked = {calls.asked_at(node): node for node in calls.pushed() if node}
    for loop, places in run.ran(ast.For, ast.While):
        scope, body, exits = run.record.call(places[0]).scope, inside(loop), []
        if loop.lineno in body:  # The record cannot tell the turns of a loop that is on one line.
            continue
        starts = [at for at in asked if run.line(at) in body and run.record.call(at).scope is scope]
        said = N_(
            "The loop on line {loop} never went on after it had called `{name}`: "
            "line {line} ended it."
        )
        if not starts:
            size = f"len({ast.unparse(loop.iter)})" if type(loop) is ast.For else "2"
            longer = (at for at in places[:_MOST_NODES] if run.record.evaluate(size, at) != 1)
            starts = [at for at in map(run.after, places) if at and run.line(at) in body]
            starts = starts if any(longer) else []
            said = N_("The loop on line {loop} never had a second turn: line {line} ended it.")
        elif any(isinstance(x, ast.For) for x in ast.walk(loop) if x is not loop):
            continue  # It only looks for the place at which the inner loop makes its choices.
        for start in starts:
            end = next((at for at in run.onward(start) if run.line(at) not in body), None)
            if not (end := end or run.record.call(start).last) or run.line(end) == loop.lineno:
                break
            value = run.trace.returned(asked[start]) if start in asked else None
            is_success = key(value) and brief(value) not in NOTHING
            is_refuted = value is False and _is_negated(
                run.statement(start), calls.call(asked[start]).name
            )
            if not is_refuted and (not is_success or run.record.earlier[end] == start):
                exits.append(run.record.earlier[end])
        else:
            for place in exits[:1]:
                tests = (step(run, at) for at in run.those([run.record.earlier[place]], ast.If))
                name = calls.call(asked.get(starts[0], 0)).name
                said = run.say(place, said, loop=loop.lineno, name=name)
                yield run.finding("missing", place, said, *tests)


def _is_negated(statement: ast.stmt, name: str) -> bool:
    """As in `if not fits(…): return False`, where one False rightly ends the loop."""
    negations = (x for x in heading(statement) if isinstance(x, ast.UnaryOp))
    return any(
        isinstance(x.operand, ast.Call) and called_name(x.operand) == name for x in negations
    )


def broken_off(run: Run) -> Iterator[Finding]:
    """A `break` that is all that its test does, where `continue` might have stood."""
    for test, places in run.ran(ast.If):
        afters = map(run.after, places[:_MOST_NODES] if isinstance(test.body[0], ast.Break) else ())
        breaks = [at for at in afters if at and run.statement(at) is test.body[0]]
        for place in sorted(breaks, key=lambda at: -_turns_left(run, at))[:1]:
            yield run.finding(
                "missing", place, step(run, run.record.earlier[place]), step(run, place)
            )


def _turns_left(run: Run, place: int) -> int:
    for head in run.before(place)[::-1]:
        if isinstance(loop := run.statement(head), ast.For):
            size = run.record.evaluate(f"len({ast.unparse(loop.iter)})", head)
            return size - len(turns(run, head)) if type(size) is int else 0
    return 0


def too_short(run: Run) -> Iterator[Finding]:
    """A loop over a range of indexes, when its function never indexes one end of that list."""
    lookups = [*run.ran(ast.Subscript)] if len(run.record) < _MOST_MOMENTS else []
    for loop, places in run.ran(ast.For) if lookups else ():
        ends = [at for at in places if run.line(run.after(at) or at) not in inside(loop)]
        own = (x for x in ast.walk(loop) if isinstance(x, ast.Subscript))
        names = {ast.unparse(x.value) for x in own if code(loop.target) in names_in(x.slice)}
        scope = run.record.call(places[0]).scope
        near = [(x, at) for x, each in lookups for at in each if run.record.call(at).scope is scope]
        for name in sorted(names) if ends and code(loop.iter).startswith("range(") else ():
            items, reached = run.record.evaluate(name, ends[-1]), set[object]()
            for x, at in ((x, at) for x, at in near if ast.unparse(x.value) == name):
                found = run.record.evaluate(f"range(len({name}))[{ast.unparse(x.slice)}]", at)
                reached.update(found if isinstance(found, range) else [found])
            if isinstance(items, list | tuple | str) and items and {0, len(items) - 1} - reached:
                said = tr("`len({name})` was {length}.", name=name, length=len(items))
                yield run.finding("missing", ends[-1], step(run, ends[-1]), said)


def overwritten(run: Run) -> Iterator[Finding]:
    """In a list that is only to be put in order, the first item that was lost for good."""
    history = run.record.heap.histories.get(id(run.got))
    if not (history and type(run.got) is type(run.expected) is list and len(run.got) < _MOST_ITEMS):
        return
    if (wanted := tally(run.expected)) != tally(history.copies[0] or ()):
        return
    lost = wanted - tally(run.got)
    last = {
        key(item): (run.record.earlier[place], old, new, item)
        for place, old, new in history.changes()
        for item in (old if place < len(run.record) else ())
        if lost[key(item)] and key(item) in tally(old) - tally(new)
    }
    for place, old, new, item in sorted(last.values(), key=lambda each: each[0])[:1]:
        said = N_("Line {line} changed {old} to {new}. That {item} never came back.")
        said = run.say(place, said, old=brief(old, 50), new=brief(new, 50), item=brief(item, 30))
        yield run.finding("missing", place, said)


def on_the_edge(run: Run) -> Iterator[Finding]:
    """A `<` or a `>` whose two sides were equal. An index meets 0 or a length all the time."""
    for test, places in run.ran(ast.If, ast.While):
        for part in (x for x in ast.walk(test.test) if isinstance(x, ast.Compare)):
            is_plain = ast.Call not in map(type, ast.walk(part)) and " for " not in code(test.test)
            sides = [ast.unparse(side) for side in (part.left, *part.comparators)]
            if [*map(type, part.ops)] not in ([ast.Lt], [ast.Gt]) or "0" in sides:
                continue
            for place in places[:_MOST_NODES] if is_plain else ():
                left, right = (run.record.evaluate(side, place) for side in sides)
                if type(left) is int and left == right:
                    said = N_(
                        "At line {line}, both sides of `{code}` were {value}, so it is false."
                    )
                    said = run.say(place, said, code=code(part), value=left)
                    yield run.finding("missing", place, said)


def in_the_grid(run: Run) -> Iterator[Finding]:
    """A walk that left its grid, or that left out a direction or a cell."""
    calls, space = run.calls, run.view.space
    if not (space and space.kind == "grid" and space.walks):
        return
    nodes = [n for n in islice(calls.pushed(), _MOST_NODES) if calls.call(n).scope is calls.scope]
    cells = {node: cell for node in nodes if is_cell(cell := calls.value(node, space.here))}
    entered = {cells[node]: node for node in reversed(cells) if not calls.is_leaf(node)}
    reads = (x for x in lookups(calls.scope) if not x.writes)
    looking = [x for x in reads if not calls.loop or x.line in calls.loop.lines]
    named = {space.here, *(each.cell for each in looking if each.grid == space.name)}
    tested = {  # the last test in which each node had each cell in hand
        (node, cell): place
        for node in cells
        for place in run.those(run.own(node), ast.If)
        for cell in filter(is_cell, (run.record.evaluate(each, place) for each in named))
    }
    reading = {each.line for each in looking if each.grid == space.name}
    for node, cell in ((node, cell) for node, cell in cells.items() if min(cell) < 0):
        tests = [x for x in run.those(run.own(node), ast.If) if _is_bound(run, x)]
        later = [x for x in run.own(node) if run.line(x) in reading and x > min(tests, default=x)]
        if calls.is_leaf(node) and all(_is_bound(run, at) for at in later):
            continue
        said = N_(
            "The search went on with row {row}, column {col} of `{grid}`. In Python, a negative "
            "index counts from the far end."
        )
        above = calls.timeline.parent(node), cell
        tests = [tested[above]] if above in tested else tests[:1]
        said = tr(said, row=cell[0], col=cell[1], grid=space.name)
        place = [*tests, calls.call(node).first][0]
        yield run.finding("extra", place, said, *(step(run, at) for at in tests))
        return
    if run.trace.filled or calls.timeline.pushes[-1] > _MOST_NODES:
        return  # What never happened is known only from the whole run.
    moved = {n: _move(cells[up], cells[n]) for n in cells if (up := calls.caller(n)) in cells}
    tried = {*moved.values(), *(_move(cells[node], cell) for node, cell in tested)} - {(0, 0)}
    lacking = {_move(move, (0, 0)) for move in tried} - tried
    if moved and 0 < len(lacking) < min(len(tried), 3):
        places = [calls.asked_at(node) for node in moved]
        said = N_("The search never moved by {move} in `{grid}`, counting rows and then columns.")
        lines = sorted({*map(run.line, places)})
        source = tr("Lines {lines} made its moves.", lines=listed(lines)) if lines[1:] else ""
        said = tr(said, move=min(lacking), grid=space.name)
        loop = [step(run, at) for at in run.those(run.before(places[0]), ast.For)[-1:]]
        yield run.finding("missing", places[0], said, source, *loop)
    rows = rows_of(run.view.spaces.first(space.name)) or ()
    held = {(r, c): brief(cell) for r, row in enumerate(rows) for c, cell in enumerate(row)}
    kinds = {held.get(x) for x in entered if entered[x] != min(cells) or len(entered) == 1}
    if {*cells.values()} <= {*held}:  # No call left the grid, so cells are tested beforehand.
        entered = {cell: node for node, cell in cells.items()}
    for (_, cell), place in tested.items() if len(kinds) == 1 else ():
        if _is_bound(run, place) and cell not in entered and {held.get(cell)} == kinds != {None}:
            said = N_("The search never went on from row {row}, column {col} of `{grid}`.")
            said = tr(said, row=cell[0], col=cell[1], grid=space.name)
            yield run.finding("missing", place, said, step(run, place))
            return


def _is_bound(run: Run, place: int) -> bool:
    line = ast.unparse(run.statement(place)).partition("\n")[0]
    return any(sign in line for sign in ("<", ">", "range("))


def _move(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]
