"""A watched function's variables at a sample of moments, and how its source uses them."""

import ast
from functools import cached_property
from typing import Any

from puzzlelib.describe.shapes import Cell, is_atom, rows_of
from puzzlelib.watching.source import names_in, source_of
from puzzlelib.watching.tree import CallTree


def as_grid(value: Any) -> Any:
    """Its rows. A Sudoku is often kept as one row of 81."""
    if isinstance(value, list | str) and len(value) == 81 and all(map(is_atom, value)):
        return [value[first : first + 9] for first in range(0, 81, 9)]
    return rows_of(value)


class Survey:
    def __init__(self, story: CallTree) -> None:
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
        return self.shape(name) is not None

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

    def shape(self, name: str) -> Cell | None:
        """That of the grid in this variable, if it always holds one of the same shape."""
        shapes = {
            (len(rows), len(rows[0])) if rows else None for rows in map(as_grid, self.values(name))
        }
        return shapes.pop() if len(shapes) == 1 else None
