"""What every kind of finding needs: the result, whether it is wrong, and words for places."""

import ast
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from puzzlelib.describe.contents import contents, is_collection
from puzzlelib.describe.text import brief, shorten
from puzzlelib.watching.heap import ATOMS, History, Tail, Unknown, items_of
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.source import heading
from puzzlelib.watching.watch import Watched

NOT_GIVEN: Any = Unknown("not given")
_GIVE_NONE = {"add", "append", "discard", "extend", "insert", "remove", "reverse", "sort", "update"}
Kind = Literal[
    "error", "endless", "shared", "dropped", "not undone", "twice", "extra", "missing",
    "repeated work",
]  # fmt: skip


@dataclass(frozen=True)
class Finding:
    kind: Kind
    line: int
    message: str  # code is between backticks
    place: int  # the moment of the record that shows it


def key(value: Any) -> Any:
    """Equal for values that hold the same."""
    try:
        return contents(value)
    except RecursionError:  # objects that hold each other
        return brief(value)


def tally(items: Any) -> Counter[Any]:
    return Counter(map(key, items))


class Run:
    def __init__(self, trace: Watched, expected: Any) -> None:
        self.trace, self.record, self.expected = trace, trace.record, expected
        self.view = trace.view()  # with a loop's visits as its nodes
        self.calls, self.results = self.view.calls, self.view.results
        self._flat: dict[int, object] = {}
        self._tokens: dict[Any, object] = {}
        # An array has no truth value, and compares cell by cell.
        self.got, self.expected = (
            x.tolist() if hasattr(type(x), "tolist") else x for x in (self._result(), expected)
        )
        differs = expected is not NOT_GIVEN and not trace.error and key(self.got) != key(expected)
        both = differs and is_collection(self.got) and is_collection(expected)
        is_same_items = both and tally(self.got) == tally(expected)
        self.is_wrong = differs and not is_same_items
        self.is_reordered = is_same_items and not isinstance(expected, set | frozenset)

    def _result(self) -> Any:
        """What was returned; or, if that is not of the expected sort, what the function filled."""
        value, histories = self.trace.value, self.record.heap.histories
        if not isinstance(value, bool | None) or type(self.expected) in ATOMS or self.trace.error:
            return value
        changed = [
            thing
            for thing in self.record.variables(0).values()
            if self.expected is not NOT_GIVEN and id(thing) in histories
            if any(any(each.changes()) for each in self.record.heap.within(thing, 0))
        ]
        filled = [thing for thing in changed if key(thing) == key(self.expected)]
        collector = self.results.collector[1].thing if self.results.collector else None
        filled += [thing for thing in changed if thing is collector and value is None]
        return filled[0] if filled else value

    @cached_property
    def lines_run(self) -> set[int]:
        record = self.record
        return {line for line, event in zip(record.lines, record.events, strict=True) if not event}

    @cached_property
    def own_moments(self) -> list[int]:
        """Those at which the searching function itself is running."""
        calls, scope = self.record.timeline.states, self.calls.scope
        return [at for at, node in enumerate(self.record.nodes) if calls[node].scope is scope]

    @cached_property
    def assignments(self) -> dict[str, History]:
        """The history of each of the search's nonlocal and global variables that is assigned."""
        record, scope, found = self.record, self.calls.scope, {}
        stored = {each.id for each in scope.source.nodes(ast.Name) if type(each.ctx) is ast.Store}
        for name in sorted(scope.shared & stored):
            history, slot = History(None), scope.names.index(name)
            for place in self.own_moments:
                value = record.values[place][slot]
                if not history.copies or value is not history.copies[-1][name]:
                    history.places.append(place)
                    history.copies.append({name: value})
            found[name] = history
        return found

    def frozen(self, thing: Any, place: int, levels: int = 8) -> Any:
        """Equal at two moments only if a thing held the same at both. Quicker than a Snapshot."""
        copy = self.record.heap.shallow(thing, place)
        if not levels or copy is None or type(copy) in (Tail, Unknown):
            return object()  # It was not recorded, so it is equal to nothing.
        if id(copy) in self._flat:  # Most rows of a grid are the same from call to call.
            return self._flat[id(copy)]
        items, holder = items_of(copy), frozenset if isinstance(thing, set | frozenset) else tuple
        if not ATOMS.issuperset(map(type, items)):
            return holder(
                x if type(x) in ATOMS else self.frozen(x, place, levels - 1) for x in items
            )
        self._flat[id(copy)] = self._tokens.setdefault(holder(items), object())
        return self._flat[id(copy)]

    def none_in_use(self) -> Finding | None:
        """A line that passes on the result of a method such as `append`, which is None."""
        for scope in self.record.scopes:
            for node in scope.source.nodes(ast.AST):
                used = node.args if isinstance(node, ast.Call) else []
                used = [node.value] if isinstance(node, ast.Assign | ast.Return) else used  # type: ignore[list-item]
                for call in (
                    x for x in used if isinstance(x, ast.Call) and x.lineno in self.lines_run
                ):
                    place, name = self.record.lines.index(call.lineno), ast.unparse(call.func)
                    holder, _, method = name.rpartition(".")
                    if method in _GIVE_NONE and type(self.record.variables(place).get(holder)) in (
                        list,
                        set,
                    ):
                        said = (
                            f"Line {call.lineno} uses the result of `{name}(…)`, which is None. "
                            f"That method changes `{holder}` itself."
                        )
                        return Finding("missing", call.lineno, said, place)
        return None

    def line(self, place: int) -> int:
        return self.record.lines[place]

    def statement(self, place: int) -> ast.stmt | None:
        return self.record.call(place).scope.source.statement_at(self.line(place))

    def code(self, place: int) -> str:
        source = self.record.call(place).scope.source
        lines = source.lines[self.line(place) - source.first :]
        return shorten(lines[0].split("  #")[0].strip().removesuffix(":"), 80) if lines else ""

    def call(self, place: int) -> str:
        return self.record.call(place).written(50)

    def name_of(self, thing: Any, place: int) -> str | None:
        return next((name for name, x in self.record.variables(place).items() if x is thing), None)

    def absence(self, item: Any) -> str:
        if item is self.expected:
            return "The expected result never came."
        return f"{brief(item, 50)} is missing from the result."

    def choices(self, place: int) -> str:
        """The names of the nodes on the way down to a moment, as the tree has them."""
        names = [self.view.label(node) for node in self.calls.path(place, 9) if node]
        return " › ".join(["…", *names[1:]] if len(names) == 9 else names)

    def values(self, place: int) -> str:
        """The short variables that a line reads."""
        statement, variables = self.statement(place), self.record.variables(place)
        parts = heading(statement) if statement else []
        names = [ast.unparse(x) for x in parts if isinstance(x, ast.Name | ast.Attribute)]
        written = {
            name: brief(self.record.then(variables[name], place), 99, shallow=True)
            for name in names
            if variables.get(name, UNSET) is not UNSET
        }
        short = [f"`{name} = {text}`" for name, text in written.items() if len(text) <= 30]
        return ", ".join(short[:5])
