"""A walk in a grid that left the grid, or that left out a direction or a cell."""

import ast
from collections.abc import Iterator
from itertools import islice

from puzzlelib.describe.shapes import Cell, is_cell, rows_of
from puzzlelib.describe.text import brief
from puzzlelib.language import N_, listed, tr
from puzzlelib.watching.findings.run import Finding, Run
from puzzlelib.watching.findings.steps import step
from puzzlelib.watching.spaces import lookups

_MOST_NODES = 500


def in_the_grid(run: Run) -> Iterator[Finding]:
    calls, space = run.calls, run.view.space
    if not (space and space.kind == "grid" and space.walks):
        return
    nodes = [n for n in islice(calls.pushed(), _MOST_NODES) if calls.call(n).scope is calls.scope]
    cells = {node: cell for node in nodes if is_cell(cell := calls.value(node, space.here))}
    entered = {cells[node]: node for node in reversed(cells) if not calls.is_leaf(node)}
    for (row, col), node in entered.items():
        if min(row, col) < 0:
            said = N_(
                "`{call}` went on from row {row}, column {col} of `{grid}`. In Python, a negative "
                "index counts from the far end."
            )
            place = calls.asked_at(next(calls.timeline.tries(node)))
            said = run.say(place, said, row=row, col=col, grid=space.name)
            tests = [at for at in run.those(run.own(node), ast.If) if at < place][:1]
            yield run.finding("extra", [*tests, place][0], said, *(step(run, at) for at in tests))
            return
    if run.trace.filled or calls.timeline.pushes[-1] > _MOST_NODES:
        return  # What never happened is known only from the whole run.
    looking = [x for x in lookups(calls.scope) if not calls.loop or x.line in calls.loop.lines]
    named = {space.here, *(each.cell for each in looking if each.grid == space.name)}
    tested = {  # the last test in which each node had each cell in hand
        (node, cell): place
        for node in cells
        for place in run.those(run.own(node), ast.If)
        for cell in filter(is_cell, (run.record.evaluate(each, place) for each in named))
    }
    moved = {n: _move(cells[up], cells[n]) for n in cells if (up := calls.caller(n)) in cells}
    tried = {*moved.values(), *(_move(cells[node], cell) for node, cell in tested)} - {(0, 0)}
    lacking = {_move(move, (0, 0)) for move in tried} - tried
    if moved and 0 < len(lacking) < min(len(tried), 3):
        places = [calls.asked_at(node) for node in moved]
        said = N_("The search never moved by {move} in `{grid}`, counting rows and then columns.")
        lines = listed(sorted({*map(run.line, places)}))
        source = tr("The lines that made its moves: {lines}.", lines=lines)
        said = tr(said, move=min(lacking), grid=space.name)
        loop = [step(run, at) for at in run.those(run.before(places[0]), ast.For)[-1:]]
        yield run.finding("missing", places[0], said, source, *loop)
    rows = rows_of(run.view.spaces.first(space.name)) or ()
    held = {(r, c): brief(cell) for r, row in enumerate(rows) for c, cell in enumerate(row)}
    kinds = {held.get(cell) for cell in entered}
    if kinds == {held.get(cell) for cell in cells.values()}:  # Cells are tested before the call.
        entered = {cell: node for node, cell in cells.items()}
    for (_, cell), place in tested.items() if len(kinds) == 1 else ():
        is_bound = {"<", ">"} & {*ast.unparse(run.statement(place)).partition("\n")[0]}
        if is_bound and cell not in entered and {held.get(cell)} == kinds != {None}:
            said = N_("The search never went on from row {row}, column {col} of `{grid}`.")
            said = tr(said, row=cell[0], col=cell[1], grid=space.name)
            yield run.finding("missing", place, said, step(run, place))
            return


def _move(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]
