"""The grid, the graph or the tree that a search works on, and the variables that say where it is.

Each link between a variable and a place needs evidence in the record. Without it, the data is
drawn with nothing laid over it.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any, Literal, NamedTuple

from puzzlelib.describe.graphs import Edges, edges_of, edges_of_matrix, is_undirected
from puzzlelib.describe.nodes import branches_of
from puzzlelib.describe.shapes import Cell, is_cell, is_row, rows_of
from puzzlelib.describe.text import compact
from puzzlelib.watching.heap import Snapshot, has_fields
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.source import called_name, source_of
from puzzlelib.watching.tree import CallTree

_MOST_TRIED, _MOST_LINES, _MOST_VERTICES = 30, 60, 40


class Space(NamedTuple):
    kind: Literal["grid", "graph", "matrix", "nodes"]
    name: str  # the variable that holds it
    here: str = ""  # an expression for the present cell, as (row, col), or vertex, or node
    walks: bool = False  # whether each node is given its place, so that the stack is a route


class Lookup(NamedTuple):
    """A place in the source where a grid is indexed."""

    grid: str
    cell: str  # "row, col"
    line: int
    writes: bool


def graph_of(kind: str, value: Any) -> Edges | None:
    edges = edges_of_matrix(value) if kind == "matrix" else edges_of(value)
    if not edges or not any(map(has_fields, edges)):
        return edges
    named = {vertex(a): {vertex(b): x for b, x in around.items()} for a, around in edges.items()}
    return named if len(named) == len(edges) else None


def vertex(value: Any) -> Any:
    """Copies of an object are never equal, so an object is known by its name."""
    return compact(value, 40) if has_fields(value) else value


@lru_cache(maxsize=20)
def lookups(scope: Scope) -> list[Lookup]:
    """Those in a function, and those that a helper makes with the very arguments it is given."""
    found = list(_lookups_in(scope.source.nodes(ast.Subscript)))
    helpers = {code.co_name: code for code in scope.reached if code is not scope.code}
    for call in scope.source.nodes(ast.Call):
        if code := helpers.get(called_name(call)):
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            given = dict(zip(names, map(ast.unparse, call.args), strict=False))
            for grid, cell, _, writes in _lookups_in(source_of(code).nodes(ast.Subscript)):
                if all(name in given and given[name][0] != "*" for name in cell.split(", ")):
                    cell = ", ".join(given[name] for name in cell.split(", "))
                    found.append(Lookup(given.get(grid, grid), cell, call.lineno, writes))
    return found


def _lookups_in(subscripts: list[ast.Subscript]) -> Iterator[Lookup]:
    for node in subscripts:
        writes = isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Subscript):
            grid, indexes = node.value.value, [node.value.slice, node.slice]
        else:
            grid, indexes = node.value, getattr(node.slice, "elts", [])
        inside = (each for index in indexes for each in ast.walk(index))
        odd = any(isinstance(each, ast.Slice | ast.Starred | ast.NamedExpr) for each in inside)
        if len(indexes) == 2 and not odd:
            cell = ", ".join(map(ast.unparse, indexes))
            yield Lookup(ast.unparse(grid), cell, node.lineno, writes)


class Spaces:
    def __init__(self, calls: CallTree) -> None:
        self.calls, self.record, self.scope = calls, calls.record, calls.scope
        self.nodes = [n for n in calls.runners(self.scope) if calls.call(n).cached is None] or [0]
        self.moves = calls.moves(self.scope)[:_MOST_TRIED]
        self.own = list(calls.parameters(self.nodes[-1]))
        last = self.nodes[min(len(self.nodes), _MOST_TRIED) - 1]
        self.place = calls.call(last).first if last else len(self.record) - 1

    def best(self, show: str | None = None) -> Space | None:
        """One that the search walks in; failing that, any. With `show`, that of this variable."""
        names = [show] if show else list(self.record.variables(self.place))
        found = [space for name in names for space in self._spaces(name, bool(show))]
        found = [*self._walked_trees(show), *found]
        indexed = {each.grid for each in lookups(self.scope) if each.writes}

        def rank(space: Space) -> tuple[bool, ...]:
            rows = rows_of(self.first(space.name)) if space.kind == "grid" else None
            is_blank = rows is not None and len({cell for row in rows for cell in row}) == 1
            return not space.walks, is_blank and space.walks, space.name not in indexed

        return min(found, key=rank, default=None)

    def first(self, name: str) -> Any:
        """What a variable held as the search began."""
        place = self.calls.call(self.nodes[0]).first
        values = (self.record.then(self.calls.held(name, at), at) for at in (place, self.place))
        return next((each for each in values if rows_of(each)), None)

    def _spaces(self, name: str, asked: bool) -> Iterator[Space]:
        thing = self.calls.held(name, self.place)
        value = self.record.then(thing, self.place)
        rows, own = rows_of(value), [each for each in lookups(self.scope) if each.grid == name]
        if has_fields(thing) and branches_of(value) and name not in self.scope.holders:
            yield Space("nodes", name, self._moving_node())
        here = self.axes(name) if rows and own else ""
        stays = (self.calls.value(a, here) == self.calls.value(b, here) for a, b in self.moves)
        if here and self._tells_apart(here) and not any(stays):
            yield Space("grid", name, here, True)
        is_table = rows and (len(rows) > _MOST_VERTICES or any(each.writes for each in own))
        # Unlike a memo or a list of results, a graph is there when the search begins.
        start = self.calls.value(self.nodes[0], name) if len(self.nodes) > 1 else value
        has_cell = here or any(is_cell(self.calls.value(self.nodes[-1], x)) for x in self.own)
        kind: Literal["graph", "matrix"] = "matrix" if edges_of_matrix(value) else "graph"
        # A list of edges, which the code only loops over, would pass for lists of neighbours.
        is_pairs = is_row(value) and all(is_row(row) and len(row) == 2 for row in value)
        is_table = is_table or (is_pairs and f"{name}[" not in "".join(self.scope.source.lines))
        edges = None if is_table else graph_of(kind, value)
        if edges and any(edges.values()) and graph_of(kind, start):
            if walker := next((x for x in self._places() if self._walks(x, edges)), ""):
                yield Space(kind, name, walker, True)
            elif self._is_graph(name, value, edges, has_cell):
                yield Space(kind, name, self._vertex(name))
        if rows and (own or asked):
            yield Space("grid", name, here or self._named_cell(name))

    def _is_graph(self, name: str, value: Any, edges: Edges, has_cell: object) -> bool:
        """With no walk to show it, each edge must be there twice, or the code must go over them."""
        is_table = bool(edges_of_matrix(value))
        has_loop = any(value[at][at] if is_table else at in edges[at] for at in edges)
        if is_undirected(edges) and len(edges) > 2 and not (has_cell or has_loop):
            return True
        if not isinstance(value, dict) or not self._vertex(name) or (has_loop and self.moves):
            return False
        weights = (x for at in value if is_row(value[at]) for x in edges[vertex(at)].values())
        return not all(x in edges for x in [*weights] or [UNSET])  # Or the weight may come first.

    def _places(self) -> list[str]:
        """The arguments, and the end of each path: a variable that grows on the way down."""
        calls, moves = self.calls, self.moves[:1]
        names = calls.given(self.nodes[-1])
        sizes = {
            x: {repr(calls.value(n, f"len({x})")) for move in moves for n in move} for x in names
        }
        return [*self.own, *(f"{name}[-1]" for name in names if len(sizes[name]) != 1)]

    def _walks(self, here: str, edges: Edges) -> bool:
        """Whether every child stands one edge on from its caller."""
        steps = [[vertex(self.calls.value(node, here)) for node in move] for move in self.moves]
        try:
            is_walk = all(b in edges.get(a, ()) for a, b in steps) and any(a != b for a, b in steps)
            # A counter goes from each vertex of a full graph to the next, and walks nowhere.
            return is_walk and self._tells_apart(here) and not self._is_counter(here)
        except TypeError:  # It holds no vertex.
            return False

    def _is_counter(self, name: str) -> bool:
        given = (each for call in self.scope.source.nodes(ast.Call) for each in call.args)
        return any(ast.unparse(each) in (f"{name} + 1", f"{name} - 1") for each in given)

    def _vertex(self, name: str) -> str:
        """The variable whose neighbours the code loops over, or whose row it reads."""
        source = self.scope.source
        parts = [each.iter for each in source.nodes(ast.AST) if hasattr(each, "iter")]
        parts += [each.value for each in source.nodes(ast.Subscript) if type(each.ctx) is ast.Load]
        over = " ".join(map(ast.unparse, parts))
        indexes = re.findall(rf"(?<![\w.]){re.escape(name)}(?:\[|\.get\()(\w+)[],)]", over)
        return next((each for each in indexes if each in self.scope.locals), "")

    def _tells_apart(self, here: str) -> bool:
        pairs = self.calls.siblings(self.scope)[:_MOST_TRIED]
        apart = [self.calls.value(a, here) != self.calls.value(b, here) for a, b in pairs]
        return 2 * sum(apart) >= len(apart)

    def _walked_trees(self, show: str | None) -> Iterator[Space]:
        """An argument that always holds one of the nodes that its caller's holds."""
        calls = self.calls
        for name in self.own if not show or show in self.own else ():
            steps = []
            for move in self.moves:
                then = Snapshot(self.record.heap, calls.call(move[1]).first)
                parent, child = (calls.given(node).get(name) for node in move)
                if child is not None and (has_fields(child) or type(child) is dict):
                    steps.append(any(then(child) is x for _, x in branches_of(then(parent))))
            if steps and all(steps):
                yield Space("nodes", name, name, True)

    def _moving_node(self) -> str:
        """The variable that steps from a node to one that it holds, as in `node = node.left`."""
        steps = (ast.unparse(x).split(" = ") for x in self.scope.source.nodes(ast.Assign))
        return next((each[0] for each in steps if each[1].startswith(f"{each[0]}.")), "")

    def _named_cell(self, grid: str) -> str:
        """Two plain variables that the code indexes a grid with, for choice in a write."""
        own = sorted(lookups(self.scope), key=lambda each: not each.writes)
        cells = (each.cell for each in own if each.grid == grid)
        return next((cell for cell in cells if all(map(str.isidentifier, cell.split(", ")))), "")

    def axes(self, grid: str) -> str:
        """The arguments that are the row and the column, if the cells indexed leave no doubt."""
        calls = self.calls
        whole = [name for name in self.own if type(calls.value(self.nodes[-1], name)) is int]
        pairs = [f"{a}, {b}" for a, b in permutations(whole, 2)]
        pairs += [
            f"{name}[{a}], {name}[{b}]"
            for name in self._places()
            if isinstance(x := calls.value(self.nodes[-1], name), tuple | list) and is_cell((*x,))
            for a, b in ((0, 1), (1, 0))
        ]
        if not pairs:
            return ""
        named = {each.cell for each in lookups(self.scope) if each.grid == grid} & {*pairs}
        if len(named) == 1:
            return named.pop()
        looked = {node: self.indexed(grid, node) for node in self.nodes[:_MOST_TRIED]}
        hits = {pair: sum(calls.value(n, pair) in looked[n] for n in looked) for pair in pairs}
        most = max(hits.values())
        best = [pair for pair in pairs if hits[pair] == most]
        enough = most >= sum(map(bool, looked.values())) - 1 and most > 1
        readings = {repr([calls.value(node, pair) for node in looked]) for pair in best}
        return best[0] if len(readings) == 1 and enough else ""

    def indexed(self, grid: str, node: int, until: int | None = None) -> list[Cell]:
        """The cells that a node's first lines index, and those that led up to its call."""
        calls, record = self.calls, self.record
        first = calls.call(node).first
        end = min(first + _MOST_LINES, len(record) if until is None else until + 1)
        own = [at for at in range(first, end) if calls.nodes[at] == node]
        before = [calls.asked_at(node)] if node and not calls.loop else []
        while before and len(before) < 4 and not record.events[before[-1]]:
            before.append(record.earlier[before[-1]])
        if node and calls.loop:  # An item was looked at as it was stacked, in its parent's turn.
            parent = calls.timeline.parent(node)
            turn = range(calls.call(parent).first, len(record))[:_MOST_LINES]
            before = [at for at in turn if calls.nodes[at] == parent]
        cells = (
            record.evaluate(each.cell, at)
            for at in [*own, *before]
            for each in lookups(record.call(at).scope)
            if each.line == record.lines[at] and each.grid == grid
        )
        return list(filter(is_cell, cells))
