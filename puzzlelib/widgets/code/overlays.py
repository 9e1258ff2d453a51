"""A grid, a graph or a tree, with the search laid over it. Its key names each variable used."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sized
from functools import cached_property
from itertools import islice
from typing import Any

from puzzlelib.describe.changes import changed_cells
from puzzlelib.describe.graphs import Edges
from puzzlelib.describe.nodes import nodes_under
from puzzlelib.describe.shapes import BLANKS, Cell, is_atom, is_cell, is_row, rows_of
from puzzlelib.describe.text import compact
from puzzlelib.language import N_, tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.shapes.cells import CHANGED, UNDONE, draw_grid, land_of
from puzzlelib.pictures.shapes.graph import Marks, draw_network
from puzzlelib.pictures.shapes.tree import draw_nodes
from puzzlelib.pictures.svg import Picture, Size
from puzzlelib.pictures.trees.styles import result_text
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.heap import Snapshot, has_fields
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.spaces import Space, graph_of, vertex

Drawn = tuple[Picture | None, str]  # with a key to what is in it at that step
MARKED = palette.STONE
_NAMED = {
    "white": palette.WHITE, "grey": palette.STONE, "gray": palette.STONE, "black": palette.BLACK,
    "red": palette.PALE_RED, "green": palette.MINT, "blue": palette.SKY, "yellow": palette.YELLOW,
}  # fmt: skip


class Overlay:
    height: float = 190
    grey = ""  # what that colour means

    def __init__(self, view: CallTrace, space: Space) -> None:
        self.view, self.space, self.calls, self.record = view, space, view.calls, view.record
        self.title = space.name

    def draw(self, place: int, before: int, room: Size) -> Drawn:
        raise NotImplementedError

    def value(self, name: str, place: int) -> Any:
        return self.record.then(self.calls.held(name, place), place)

    def walker(self, place: int) -> Scope:
        return self.calls.scope

    def route(self, place: int) -> list[int]:
        """The nodes that each stand somewhere, down to a moment."""
        calls, nodes = self.calls, self.calls.path(place) if self.space.walks else []
        scope = self.walker(place)
        return [n for n in nodes if calls.call(n).scope is scope and (n or not calls.loop)]

    def here(self, place: int) -> Any:
        if self.space.walks:
            own = [node for node in self.route(place)[-1:] if node == self.calls.nodes[place]]
            return self.calls.value(own[0], self.space.here) if own else UNSET
        is_inside = self.space.here and self.record.call(place).scope is self.calls.scope
        return self.record.evaluate(self.space.here, place) if is_inside else UNSET

    def marks(self, spell: Callable[[Any], Any] = lambda place: place) -> Iterator[str]:
        """The sets and lists that hold each caller's place as its child begins, and not before."""
        calls, moves = self.calls, self.view.spaces.moves if self.space.walks else []
        places = [(spell(calls.value(caller, self.space.here)), node) for caller, node in moves]
        others = self.space.name, calls.loop and calls.loop.stack
        for name in calls.given(moves[-1][1]) if moves else ():
            if name not in others and all(_has(calls.value(n, name), at) for at, n in places):
                first = calls.value(moves[0][0], name)
                if not isinstance(first, Sized) or len(first) <= 1:
                    yield name

    def outlasts(self, name: str) -> bool:
        """Whether some marks are ever more than the route, which is drawn over them."""
        for node in self.calls.sample:
            end = min(self.calls.call(node).last or len(self.record), len(self.record) - 1)
            members, route = self.value(name, end), self.route(end)
            if isinstance(members, Sized) and len(members) > len(route) > 0:
                return True
        return False


def _has(members: Any, place: Any) -> bool:
    return isinstance(members, set | frozenset | list) and any(
        type(each) is type(place) and each == place for each in map(vertex, members)
    )


def _is_inside(cell: Any, rows: Any) -> bool:
    return is_cell(cell) and 0 <= cell[0] < len(rows) and 0 <= cell[1] < len(rows[0])


class GridOverlay(Overlay):
    def __init__(self, view: CallTrace, space: Space) -> None:
        super().__init__(view, space)
        self._first = rows_of(view.spaces.first(space.name)) or [[None]]
        self.height = min(max(len(self._first) * 42, 90), 190 + 22 * (len(self._first) > 8)) + 22
        cell = "{}[{}][{}]".format(space.name, *space.here.split(", ")) if space.here else ""
        self.title = cell if 0 < len(cell) <= 24 else space.name
        row_first, col_first = (set(self.marks(spell)) for spell in (tuple, lambda x: x[::-1]))
        self._flipped = not row_first - col_first
        self._set = max(sorted(row_first ^ col_first), key=self.outlasts, default=None)
        tables = (name for name in self.calls.shared if name != space.name and space.walks)
        self._table = None if self._set else next(filter(self._is_table, tables), None)
        self._first_marks = view.spaces.first(self._table) if self._table else None
        if name := self._set or self._table:
            key = N_("grey: in {name}") if self._set else N_("grey: changed in {name}")
            self.grey = tr(key, name=name)
        # Cells cannot be compared between searches of two grids, nor with a minor of another size.
        nodes = [] if space.name in self.calls.shared else view.spaces.nodes
        grids = (rows_of(self.calls.value(node, space.name)) for node in nodes)
        self._is_one = len({(len(rows), len(rows[0])) for rows in grids if rows}) < 2
        tops = (node for node in nodes if self.calls.caller(node) is None)
        self._is_one &= len({id(self.calls.given(node).get(space.name)) for node in tops}) < 2
        last = self._is_one and rows_of(self.value(space.name, view.spaces.place)) or ()
        overwritten = {old for old, _ in changed_cells(self._first, last).values()}
        self._land = land_of(self._first) if self._is_one else {}
        self._blank = [each for each in BLANKS if {each} == overwritten and not self._land][:1]
        if overwritten and not (self._blank or name):
            self.grey = tr("grey: changed")

    def _is_table(self, name: str) -> bool:
        rows = rows_of(self.view.spaces.first(name))
        is_alike = rows and (len(rows), len(rows[0])) == (len(self._first), len(self._first[0]))
        return bool(is_alike) and self.view.spaces.axes(name) == self.space.here

    def _is_own(self, place: int) -> bool:
        """Whether the name stands for the grid that `_first` shows, and not for a wrapper's."""
        held = self.calls.held(self.space.name, place)
        return self._is_one and self.calls.shared.get(self.space.name, held) is held

    def _marked(self, place: int, rows: Any) -> set[Cell]:
        if self._set:
            members = self.value(self._set, place)
            cells = filter(is_cell, members if isinstance(members, set | frozenset | list) else ())
            return {(cell[1], cell[0]) if self._flipped else cell for cell in cells}
        if self._table:
            now = rows_of(self.value(self._table, place)) or ()
            return {*changed_cells(self._first_marks or (), now)}
        return {*changed_cells(self._first, rows)} if self.grey and self._is_own(place) else set()

    def draw(self, place: int, before: int, room: Size) -> Drawn:
        if not (rows := rows_of(self.value(self.space.name, place))):
            return None, ""
        old = self._is_own(before) and rows_of(self.value(self.space.name, before)) or rows
        if not self._is_own(place):
            old = rows
        nodes, here = self.route(place), self.here(place)
        if nodes and not self._has_looked(nodes[-1], place):
            nodes.pop()
        route = [x for n in nodes if _is_inside(x := self.calls.value(n, self.space.here), rows)]
        marked, were = self._marked(place, rows), self._marked(before, old)
        if self._set and len({id(self.calls.held(self._set, at)) for at in (place, before)}) > 1:
            were = marked  # The name has gone to another set, and no mark was made or undone.
        land = self._land if self._is_own(place) else {}
        fills = land | dict.fromkeys(marked, MARKED) | dict.fromkeys(route, palette.PALE_BLUE)
        fills |= dict.fromkeys(were - marked, UNDONE) | dict.fromkeys(marked - were, CHANGED)
        differing = changed_cells(self._first, rows)
        fills |= {x: CHANGED if x in differing else UNDONE for x in changed_cells(old, rows)}
        key = self.grey if MARKED in fills.values() else ""
        if is_cell(here) and not _is_inside(here, rows):
            key = tr("row {row}, column {col} is past the edge", row=here[0], col=here[1])
        here, given = (
            here if _is_inside(here, rows) else None,
            self._first if self._blank and self._is_own(place) else None,
        )
        drawn = draw_grid(
            rows, room, fills=fills, here=here, given=given, blank=self._blank, route=route
        )
        return drawn, key

    def _has_looked(self, node: int, place: int) -> bool:
        """A call that returns before its cell is looked at never stood there."""
        if self.calls.loop or not self.calls.is_leaf(node):
            return True
        looked = self.view.spaces.indexed(self.space.name, node, place)
        return self.calls.value(node, self.space.here) in looked


class GraphOverlay(Overlay):
    def __init__(self, view: CallTrace, space: Space) -> None:
        super().__init__(view, space)
        self._plan: Edges = {}  # every edge that is ever seen, so that vertices stay put
        for place in view.spaces.place, len(self.record) - 1:
            for each, around in (graph_of(space.kind, self.value(space.name, place)) or {}).items():
                self._plan[each] = self._plan.get(each, {}) | around
        self.height = 150 if len(self._plan) < 6 else 180 if len(self._plan) < 10 else 230
        marks = [*self.marks(vertex)]
        sets = [name for name in marks if isinstance(self.calls.shared.get(name), set)]
        self._set = max(sets + marks, key=self.outlasts, default=None)
        subscripts = self.calls.scope.source.nodes(ast.Subscript)
        written = (x for x in subscripts if type(x.ctx) is ast.Store)
        tables = (ast.unparse(x.value) for x in written if ast.unparse(x.slice) == space.here)
        # A part of another table, such as `best[mask]`, is no variable that can be shown.
        known = self.record.variables(view.spaces.place).keys() - {space.name}
        self._tables = [name for name in dict.fromkeys(tables) if name in known][:2]
        self.grey = tr("grey: in {name}", name=self._set) if self._set else ""

    def draw(self, place: int, before: int, room: Size) -> Drawn:
        if (edges := graph_of(self.space.kind, self.value(self.space.name, place))) is None:
            return None, ""
        stack = [vertex(self.calls.value(node, self.space.here)) for node in self.route(place)]
        members = self.value(self._set, place) if self._set else ()
        fills = {v: MARKED for v in edges if _has(members, v) and v not in stack}
        tables = [_as_table(self.value(name, place)) for name in self._tables]
        tags, named = {}, {}
        for each in edges if tables else ():
            entries = [table.get(each, UNSET) for table in tables]
            tags[each] = "/".join("–" if x is UNSET else compact(x, 8) for x in entries)
            tags[each] = tags[each].removesuffix("/–") if tags[each].strip("–/") else ""
            if isinstance(entries[0], str) and entries[0].lower() in _NAMED:
                named[each] = _NAMED[entries[0].lower()]
        here = vertex(self.here(place))
        here = here if is_atom(here) or type(here) is tuple else None
        keys = [self.grey] if fills.keys() - named.keys() else []
        keys += [tr("beside: {names}", names="/".join(self._tables))] if any(tags.values()) else []
        marks = Marks(here, stack, fills | named, tags)
        return draw_network(edges, room, marks, self._plan), tr("; ").join(keys)


def _as_table(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, dict):
        return {vertex(key): item for key, item in value.items()}
    return dict(enumerate(value)) if is_row(value) else {}


class NodesOverlay(Overlay):
    """Nodes are known by their identity, so one snapshot makes all the copies of a step."""

    def __init__(self, view: CallTrace, space: Space) -> None:
        super().__init__(view, space)
        self.grey = tr("grey: its call has returned") if space.walks and not self.calls.loop else ""

    def walker(self, place: int) -> Scope:
        """Any function that recurses with a node of that name shows its own calls."""
        scope = self.record.call(place).scope
        return scope if scope.recurses and self.space.here in scope.parameters else self.calls.scope

    @cached_property
    def _root_of_visits(self) -> Any:
        """What holds most of the nodes that a loop visits. Its first visit may be a mere leaf."""
        calls, nodes = self.calls, self.view.spaces.nodes
        then = Snapshot(self.record.heap, calls.call(nodes[0]).first)
        visited = [calls.given(node).get(self.space.here) for node in nodes]
        ids = {id(then(each)) for each in visited}
        roots = [visited[0], *filter(has_fields, calls.given(0).values())]
        return max(roots, key=lambda root: len(ids & {*map(id, nodes_under(then(root)))}))

    def draw(self, place: int, before: int, room: Size) -> Drawn:
        calls, name, then = self.calls, self.space.here, Snapshot(self.record.heap, place)
        route = self.route(place)
        first = route[0] if route else self.view.spaces.nodes[0]
        root = calls.given(first).get(self.space.name) or calls.held(self.space.name, place)
        if calls.loop and self.space.walks:
            root = self._root_of_visits
        elif not route:  # The title must be true of a function outside the search too.
            root = self.record.variables(place).get(self.space.name, root)
        if not (has_fields(then(root)) or type(then(root)) is dict):
            return None, ""
        stack = [calls.given(node).get(name) for node in route]
        here = stack[-1] if route[-1:] == [calls.nodes[place]] else None
        if not self.space.walks:
            here = self.record.variables(place).get(name)
        fills, tags, walker = dict[int, str](), {}, self.walker(place)
        for node in islice(calls.pushed(), 400 if self.grey else 0):
            call = calls.call(node)
            if call.scope is walker and call.last is not None and call.last <= place:
                thing, value = calls.given(node).get(name), self.view.returned(node)
                if thing is not None and not any(thing is each for each in stack[:-1]):
                    fills |= {} if thing is here else {id(then(thing)): MARKED}
                    # An arrow to a node's name would pass for a link.
                    if value is not UNSET and value is not None and not has_fields(value):
                        tag = "✕✓"[value] if type(value) is bool else result_text(value)
                        tags[id(then(thing))] = tag
        path = [id(then(thing)) for thing in stack if thing is not None]
        marks = Marks(None if here is None else id(then(here)), path, fills, tags)
        has_grey = any(id(each) in fills for each in nodes_under(then(root)))
        is_one = sum(scope.recurses for scope in self.record.scopes) < 2
        key = self.grey if is_one else tr("grey: {name} has returned from it", name=walker.name)
        return draw_nodes(then(root), room, marks), key if has_grey else ""


def overlay_for(view: CallTrace, space: Space) -> Overlay:
    kinds = {"grid": GridOverlay, "nodes": NodesOverlay}
    return kinds.get(space.kind, GraphOverlay)(view, space)
