"""What a search moves about in, and which variables say where it is."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from puzzlelib.describe.graphs import Edges, edges_of, edges_of_matrix, is_undirected
from puzzlelib.describe.nodes import branches_of
from puzzlelib.describe.shapes import Cell, is_cell, rows_of
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.record import Values
from puzzlelib.watching.survey import Survey, as_grid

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


class Worlds:
    """Finds the grid, the graph or the tree among the variables."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.story = survey, survey.story

    def likeliest(self, show: str | None = None) -> World | None:
        """The likeliest world; with `show`, that of this variable."""
        names = [show] if show else self.survey.names
        grids, graphs = list(self._grids(names, bool(show))), list(self._graphs(names, bool(show)))
        walked = [grid for grid in grids if grid.walks]
        found = [*(each for each in graphs if each.walks), *walked]
        found += [*self._node_worlds(names, bool(show)), *graphs, *grids]
        return next(iter(found), None if show else self._bare_grid())

    def _node_worlds(self, names: list[str], asked: bool) -> Iterator[World]:
        story = self.story
        for name in self.survey.own:
            for node in self.survey.nodes[:12]:
                past, kin = Snapshot(story.record.heap, story.call(node).first), story.kin(node)
                if kin is None or (child := past(story.given(node).get(name))) is None:
                    continue
                parent = past(story.given(kin).get(name))
                wanted = not asked or any(map(branches_of, self.survey.values(names[0])[:1]))
                if wanted and any(child is each for _, each in branches_of(parent)):
                    yield World("nodes", names[0] if asked else name, [name], True)
        for name in sorted(names, key=lambda name: self.survey.varies(name)):
            objects = [
                each
                for each in self.survey.values(name)
                if not isinstance(each, list | tuple | dict)
            ]
            if any(branches_of(each) for each in objects):
                kind = type(objects[0])
                moving = [
                    n
                    for n in self.survey.own
                    if any(type(x) is kind for x in self.survey.values(n))
                ]
                yield World("nodes", name, moving[:1], False)

    def _graphs(self, names: list[str], asked: bool) -> Iterator[World]:
        for name in names:
            value = next(iter(self.survey.values(name)), None)
            listed = (
                name in self.survey.iterated or (asked and not rows_of(value))
            ) and not self.survey.only_grows(name)
            kind: Any = "matrix" if self._is_matrix(name) else "graph"
            if kind == "graph" and not (listed or isinstance(value, dict)):
                continue
            if (edges := as_graph(kind, value)) and any(edges.values()):
                here = self._vertex(edges)
                if here or asked or not self.survey.varies(name):
                    yield World(kind, name, here, self._follows(here, edges))

    def _is_matrix(self, name: str) -> bool:
        rows = self.survey.values(name)[0] if self.survey.values(name) else None
        edges = edges_of_matrix(rows)
        if (
            not edges
            or self.survey.varies(name)
            or len({row[at] for at, row in enumerate(rows or ())}) > 1
        ):
            return False
        if name in self.survey.iterated and max(map(max, rows or ())) > 1:
            return False
        if any({*pair} <= {*self.survey.own} for pair in self._pairs(name)):
            return False
        return is_undirected(edges) or self._follows(self._vertex(edges), edges)

    def _vertex(self, edges: Edges) -> list[str]:
        indexes = {ast.unparse(node.slice) for node in self.survey.subscripts}
        kinds = {*map(type, edges)}

        def fit(name: str) -> tuple[bool, bool, bool]:
            return self._follows([name], edges), name in indexes, name in self.survey.own

        found = [
            name
            for name in self.survey.scope.locals
            if self.survey.varies(name) or (name in self.survey.own and len(self.survey.nodes) < 3)
            if (held := [type(x) in kinds and x in edges for x in self.survey.values(name)])
            if sum(held) >= 0.6 * len(held) and any(fit(name))
        ]
        return [max(found, key=fit)] if found else []

    def _follows(self, here: Sequence[str], edges: Edges) -> bool:
        """Whether every child stands one edge on from its parent."""
        story = self.story
        if not here or here[0] not in self.survey.own:
            return False
        moves = [
            (story.value(kin, here[0]), story.value(node, here[0]))
            for node in self.survey.nodes[:40]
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
        for node in self.survey.scope.source.nodes(ast.Subscript):
            if isinstance(node.value, ast.Subscript):
                pairs.append((ast.unparse(node.value.slice), ast.unparse(node.slice)))
                if grid and self.survey.shape(ast.unparse(node.value.value)) not in (
                    None,
                    self.survey.shape(grid),
                ):
                    foreign.add(pairs.pop())
        foreign -= {*pairs}
        tuples = (
            node.elts for node in self.survey.scope.source.nodes(ast.Tuple) if len(node.elts) == 2
        )
        pairs += [tuple(map(ast.unparse, pair)) for pair in tuples]
        pairs += [*_USUAL_PAIRS, *([name] for name in self.survey.own)]
        held = [
            pair
            for pair in pairs
            if tuple(pair) not in foreign
            if any(is_cell(position(pair, values)) for values in self.survey.samples)
            if len({*pair}) == len(pair)
            and (any(map(self.survey.varies, pair)) or len(self.survey.nodes) < 3)
        ]
        return sorted(held, key=lambda pair: -len({*pair} & {*self.survey.own}) / len(pair))

    def _grids(self, names: list[str], asked: bool) -> Iterator[World]:
        twice = {
            ast.unparse(node.value.value if isinstance(node.value, ast.Subscript) else node.value)
            for node in self.survey.subscripts
            if isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
        }
        found = []
        for name in names:
            grids, shape = (
                [as_grid(value) for value in self.survey.values(name)],
                self.survey.shape(name),
            )
            if shape is None or self.survey.only_grows(name):
                continue
            strings, changes = isinstance(grids[0][0], str), self.survey.varies(name)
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
        if not here or not {*here} <= {*self.survey.own}:
            return False
        story = self.story
        moves = [
            (story.timeline.parent(node), repr(position(here, story.given(node))))
            for node in self.survey.nodes
        ]
        return len({*moves}) >= 0.9 * len(moves) and not self._is_scan(here)

    def _is_scan(self, here: Sequence[str]) -> bool:
        """Whether it goes through the cells in reading order, and round the end of a row."""
        cells = [position(here, self.story.given(node)) for node in self.survey.nodes[:14]]
        cells = [cell for cell in cells if is_cell(cell)]
        wraps = any(
            b[0] == a[0] + 1 and a[1] - b[1] > 2 for a, b in zip(cells, cells[1:], strict=False)
        )
        return wraps and cells == sorted(cells)

    def _bare_grid(self) -> World | None:
        """No variable holds a grid, but the code speaks of rows and columns, or marks cells."""
        marks_cells = any(
            isinstance(value, set | list) and value and all(map(is_cell, value))
            for name in self.survey.names
            if self.survey.varies(name)
            for value in self.survey.values(name)[-1:]
        )
        for here in self._pairs():
            if tuple(here) in _USUAL_PAIRS[:3] or (marks_cells and {*here} <= {*self.survey.own}):
                record, story = self.story.record, self.story
                places = [
                    *self.survey.places,
                    *(story.asked_at(node) for node in self.survey.nodes),
                ]
                places += range(0, len(record), len(record) // 300 + 1)
                found = [position(here, record.variables(place)) for place in places]
                cells = [cell for cell in found if is_cell(cell)]
                rows, cols = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
                # The call after the last row stands on no cell.
                if not {*here} <= {*self.survey.own}:
                    rows = max(cell[0] for cell in cells if cell[0] < max(rows - 1, cols)) + 1
                if min(rows, cols) > 1 and max(rows, cols) <= _LARGEST_BARE_GRID:
                    return World("grid", "", here, self._is_route(here), (rows, cols))
        return None
