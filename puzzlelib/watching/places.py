"""What a search moves about in, and which variables say where it is."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from puzzlelib.support.links import Edges, branches_of, edges_of, edges_of_matrix, is_undirected
from puzzlelib.support.shapes import Cell, is_atom, is_cell, rows_of
from puzzlelib.watching.heap import Past
from puzzlelib.watching.record import Values
from puzzlelib.watching.source import names_in, source_of
from puzzlelib.watching.story import Story

_USUAL_PAIRS = [("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"), ("x", "y")]
_LARGEST_BARE_GRID = 20


class World(NamedTuple):
    kind: Literal["grid", "graph", "matrix", "nodes"]
    name: str  # the variable that holds it, or "" for a grid that only its positions imply
    here: Sequence[str]  # the variables that hold the present cell, vertex or node
    walks: bool  # whether each node is told where to stand, so that the stack is a route
    shape: Cell = (0, 0)


def position(names: Sequence[str], values: Values) -> Any:
    """The cell or the vertex that these variables hold, or None."""
    parts = tuple(values.get(name) for name in names)
    if len(parts) == 2:
        return parts if is_cell(parts) else None
    place = parts[0] if parts else None
    return tuple(place) if isinstance(place, list) and is_cell(tuple(place)) else place


def as_graph(kind: str, value: Any) -> Edges | None:
    return edges_of_matrix(value) if kind == "matrix" else edges_of(value)


def as_grid(value: Any) -> Any:
    """Its rows. A Sudoku is often kept as one row of 81."""
    if isinstance(value, list | str) and len(value) == 81 and all(map(is_atom, value)):
        return [value[first : first + 9] for first in range(0, 81, 9)]
    return rows_of(value)


class Survey:
    """The variables at a sample of moments, and how the source uses them."""

    def __init__(self, story: Story) -> None:
        self.story, record = story, story.record
        nodes = [node for node in story.sample if story.call(node).cached is None]
        scopes = [story.call(node).scope for node in nodes]
        self.scope = story.loop.scope if story.loop else max(scopes[::-1], key=scopes.count)
        self.nodes = [node for node in nodes if story.call(node).scope is self.scope] or nodes
        self.own = story.parameters(self.nodes[-1])
        if len(nodes) > 1 + story.by_turns:
            chosen = self.nodes[story.by_turns and not self.nodes[0] :]
            places = [story.call(node).first for node in chosen[:30] + chosen[30::8]]
            places += [story.asked_at(node) for node in chosen[1:20]]
        else:
            places = list(range(0, len(record), len(record) // 40 + 1))[1:] or [0]
        self.places = sorted({at for at in places if record.call(at).scope is self.scope} or {0})
        self.samples = [record.rebuilt(record.visible(at), at) for at in self.places]
        self.names = list({name: 0 for values in self.samples[::-1] for name in values})
        trees = [source_of(code) for code in self.scope.reached]
        self.subscripts = [node for tree in trees for node in tree.nodes(ast.Subscript)]
        self.iterated = {
            ast.unparse(node.value)
            for tree in trees
            for kind in (ast.For, ast.comprehension)
            for loop in tree.nodes(kind)
            for node in ast.walk(loop.iter)  # type: ignore[attr-defined]
            if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Constant)
            if "len(" not in ast.unparse(loop.iter)  # type: ignore[attr-defined]
        }

    @cached_property
    def indexed(self) -> dict[str, list[tuple[str, int]]]:
        """The variables that are indexed or looped over, with their indexes: `n - 1` is (n, -1)."""
        found: dict[str, list[tuple[str, int]]] = {}
        for node in self.subscripts:
            index = node.slice.lower if isinstance(node.slice, ast.Slice) else node.slice
            written = ast.unparse(index) if index else ""
            offset = written.removesuffix(" - 1"), -written.endswith(" - 1")
            found.setdefault(ast.unparse(node.value), []).append(offset)
        for loop in self.scope.source.nodes(ast.For):
            for name in names_in(loop.iter):
                found.setdefault(name, [])
        return found

    @cached_property
    def tested(self) -> set[str]:
        """The variables that stand after `in` or `not in`, as a visited set does."""
        tests = self.scope.source.nodes(ast.Compare)
        asks = [test for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn)]
        return {ast.unparse(test.comparators[0]) for test in asks}

    def keeps_shape(self, name: str) -> bool:
        return self._shape(name) is not None

    def values(self, name: str) -> list[Any]:
        found = [values[name] for values in self.samples if name in values]
        # A default of None is often replaced by a collection in the first call.
        is_default = len(found) > 1 and found[0] is None and isinstance(found[1], list | set | dict)
        return found[is_default:]

    def varies(self, name: str) -> bool:
        found = self.values(name)
        try:
            return any(each != found[0] for each in found)
        except Exception:  # a faulty __eq__, or one that goes round a cycle
            return True

    def shared(self, name: str) -> Any:
        """The learner's own object, if the variable always holds the same one."""
        held = (self.story.record.visible(place).get(name) for place in self.places)
        things = {id(each): each for each in held if each is not None}
        return things.popitem()[1] if len(things) == 1 else None

    def only_grows(self, name: str) -> bool:
        """Whether it is one collection throughout, which gains items and never loses any."""
        record = self.story.record
        history = record.heap.histories.get(id(self.shared(name)))
        if history is None or not hasattr(history.thing, "__len__"):
            return False
        kept = [at for at in history.places[:2000] if history.at(at) is not None]
        lengths = [record.heap.length(history.thing, at) for at in kept]
        return lengths == sorted(lengths) and lengths[0] < lengths[-1]

    def world(self, show: str | None = None) -> World | None:
        """The likeliest world; with `show`, that of this variable."""
        names = [show] if show else self.names
        grids, graphs = list(self._grids(names, bool(show))), list(self._graphs(names, bool(show)))
        walked = [grid for grid in grids if grid.walks]
        found = [*(each for each in graphs if each.walks), *walked]
        found += [*self._node_worlds(names, bool(show)), *graphs, *grids]
        return next(iter(found), None if show else self._bare_grid())

    def _node_worlds(self, names: list[str], asked: bool) -> Iterator[World]:
        story = self.story
        for name in self.own:
            for node in self.nodes[:12]:
                past, kin = Past(story.record.heap, story.call(node).first), story.kin(node)
                if kin is None or (child := past(story.given(node).get(name))) is None:
                    continue
                parent = past(story.given(kin).get(name))
                wanted = not asked or any(map(branches_of, self.values(names[0])[:1]))
                if wanted and any(child is each for _, each in branches_of(parent)):
                    yield World("nodes", names[0] if asked else name, [name], True)
        for name in sorted(names, key=lambda name: self.varies(name)):
            objects = [
                each for each in self.values(name) if not isinstance(each, list | tuple | dict)
            ]
            if any(branches_of(each) for each in objects):
                kind = type(objects[0])
                moving = [n for n in self.own if any(type(x) is kind for x in self.values(n))]
                yield World("nodes", name, moving[:1], False)

    def _graphs(self, names: list[str], asked: bool) -> Iterator[World]:
        for name in names:
            value = next(iter(self.values(name)), None)
            listed = (
                name in self.iterated or (asked and not rows_of(value))
            ) and not self.only_grows(name)
            kind: Any = "matrix" if self._is_matrix(name) else "graph"
            if kind == "graph" and not (listed or isinstance(value, dict)):
                continue
            if (edges := as_graph(kind, value)) and any(edges.values()):
                here = self._vertex(edges)
                if here or asked or not self.varies(name):
                    yield World(kind, name, here, self._follows(here, edges))

    def _is_matrix(self, name: str) -> bool:
        rows = self.values(name)[0] if self.values(name) else None
        edges = edges_of_matrix(rows)
        if (
            not edges
            or self.varies(name)
            or len({row[at] for at, row in enumerate(rows or ())}) > 1
        ):
            return False
        if name in self.iterated and max(map(max, rows or ())) > 1:
            return False
        if any({*pair} <= {*self.own} for pair in self._pairs(name)):
            return False
        return is_undirected(edges) or self._follows(self._vertex(edges), edges)

    def _vertex(self, edges: Edges) -> list[str]:
        indexes = {ast.unparse(node.slice) for node in self.subscripts}
        kinds = {*map(type, edges)}

        def fit(name: str) -> tuple[bool, bool, bool]:
            return self._follows([name], edges), name in indexes, name in self.own

        found = [
            name
            for name in self.scope.locals
            if self.varies(name) or (name in self.own and len(self.nodes) < 3)
            if (held := [type(x) in kinds and x in edges for x in self.values(name)])
            if sum(held) >= 0.6 * len(held) and any(fit(name))
        ]
        return [max(found, key=fit)] if found else []

    def _follows(self, here: Sequence[str], edges: Edges) -> bool:
        """Whether every child stands one edge on from its parent."""
        story = self.story
        if not here or here[0] not in self.own:
            return False
        moves = [
            (story.value(kin, here[0]), story.value(node, here[0]))
            for node in self.nodes[:40]
            if (kin := story.kin(node)) is not None
        ]
        try:
            return bool(moves) and all(b in edges.get(a, ()) or a == b for a, b in moves)
        except TypeError:
            return False

    def _pairs(self, grid: str = "") -> list[Sequence[str]]:
        """The variables that may hold a position in a grid, likeliest first."""
        pairs: list[Sequence[str]] = []
        foreign = set()  # those that index a table of another shape
        for node in self.scope.source.nodes(ast.Subscript):
            if isinstance(node.value, ast.Subscript):
                pairs.append((ast.unparse(node.value.slice), ast.unparse(node.slice)))
                if grid and self._shape(ast.unparse(node.value.value)) not in (
                    None,
                    self._shape(grid),
                ):
                    foreign.add(pairs.pop())
        foreign -= {*pairs}
        tuples = (node.elts for node in self.scope.source.nodes(ast.Tuple) if len(node.elts) == 2)
        pairs += [tuple(map(ast.unparse, pair)) for pair in tuples]
        pairs += [*_USUAL_PAIRS, *([name] for name in self.own)]
        held = [
            pair
            for pair in pairs
            if tuple(pair) not in foreign
            if any(is_cell(position(pair, values)) for values in self.samples)
            if len({*pair}) == len(pair) and (any(map(self.varies, pair)) or len(self.nodes) < 3)
        ]
        return sorted(held, key=lambda pair: -len({*pair} & {*self.own}) / len(pair))

    def _shape(self, name: str) -> Cell | None:
        """That of the grid in this variable, if it always holds one of the same shape."""
        shapes = {
            (len(rows), len(rows[0])) if rows else None for rows in map(as_grid, self.values(name))
        }
        return shapes.pop() if len(shapes) == 1 else None

    def _grids(self, names: list[str], asked: bool) -> Iterator[World]:
        twice = {
            ast.unparse(node.value.value if isinstance(node.value, ast.Subscript) else node.value)
            for node in self.subscripts
            if isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
        }
        found = []
        for name in names:
            grids, shape = [as_grid(value) for value in self.values(name)], self._shape(name)
            if shape is None or self.only_grows(name):
                continue
            strings, changes = isinstance(grids[0][0], str), self.varies(name)
            if (
                asked
                or name in twice
                or (changes and min(shape) > 1)
                or (twice and shape[1] > 2 and not strings)
            ):
                cells = {cell for rows in (grids[0], grids[-1]) for row in rows for cell in row}
                is_marks = all(isinstance(cell, bool) for cell in cells)
                blank = len({cell for row in grids[0] for cell in row}) <= 1
                rank = is_marks, changes and blank, not changes, name not in twice
                found.append((rank, name, shape))
        for _, name, shape in sorted(found, key=lambda each: each[0]):
            here = next(iter(self._pairs(name)), ())
            yield World("grid", name, here, self._is_route(here), shape)

    def _is_route(self, here: Sequence[str]) -> bool:
        """Whether the position is a node's own, and is what tells it from its siblings."""
        if not here or not {*here} <= {*self.own}:
            return False
        story = self.story
        moves = [
            (story.timeline.parent(node), repr(position(here, story.given(node))))
            for node in self.nodes
        ]
        return len({*moves}) >= 0.9 * len(moves) and not self._is_scan(here)

    def _is_scan(self, here: Sequence[str]) -> bool:
        """Whether it goes through the cells in reading order, and round the end of a row."""
        cells = [position(here, self.story.given(node)) for node in self.nodes[:14]]
        cells = [cell for cell in cells if is_cell(cell)]
        wraps = any(
            b[0] == a[0] + 1 and a[1] - b[1] > 2 for a, b in zip(cells, cells[1:], strict=False)
        )
        return wraps and cells == sorted(cells)

    def _bare_grid(self) -> World | None:
        """No variable holds a grid, but the code speaks of rows and columns, or marks cells."""
        marks_cells = any(
            isinstance(value, set | list) and value and all(map(is_cell, value))
            for name in self.names
            if self.varies(name)
            for value in self.values(name)[-1:]
        )
        for here in self._pairs():
            if tuple(here) in _USUAL_PAIRS[:3] or (marks_cells and {*here} <= {*self.own}):
                record, story = self.story.record, self.story
                places = [*self.places, *(story.asked_at(node) for node in self.nodes)]
                places += range(0, len(record), len(record) // 300 + 1)
                found = [position(here, record.variables(place)) for place in places]
                cells = [cell for cell in found if is_cell(cell)]
                rows, cols = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
                if not {*here} <= {*self.own}:  # The call after the last row stands on no cell.
                    rows = max(cell[0] for cell in cells if cell[0] < max(rows - 1, cols)) + 1
                if min(rows, cols) > 1 and max(rows, cols) <= _LARGEST_BARE_GRID:
                    return World("grid", "", here, self._is_route(here), (rows, cols))
        return None
