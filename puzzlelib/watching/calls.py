"""A tree of calls as a Trace: each node with its name, its result and perhaps a star."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import columns, compact, shorten
from puzzlelib.language import N_, language, tr
from puzzlelib.search.result import Result
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.names import LONGEST, Names, Naming
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.results import Results
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.spaces import Space, Spaces
from puzzlelib.watching.states import States
from puzzlelib.watching.tree import CallTree

_MOST_KEPT = 5000


class Stars(NamedTuple):
    kind: Literal["goal", "collected", "yielded", "returned"]
    message: str
    nodes: dict[int, int]  # the moment of each star, in order, with its node
    name: str = ""  # of the list of results

    @property
    def legend(self) -> str:
        return tr(self.message, name=shorten(self.name, 16))


class CallTrace(Trace):
    """`label` holds the variables that name a call, and `show` the one to draw, if they are set."""

    def __init__(
        self,
        calls: CallTree,
        result: Result,
        value: Any,
        label: Sequence[str] = (),
        show: str | None = None,
    ) -> None:
        super().__init__(calls.timeline, result)
        self.calls, self.record, self.value = calls, calls.record, value
        self.results, self._label, self.show = Results(calls, value), label, show
        self._namings: dict[Scope, Naming] = {}
        self._labels: dict[tuple[int, str], str] = {}

    @cached_property
    def spaces(self) -> Spaces:
        return Spaces(self.calls)

    @cached_property
    def space(self) -> Space | None:
        return self.spaces.best()

    @cached_property
    def states(self) -> States | None:
        """Where the code keeps the puzzle's state, if there is a puzzle and it does."""
        states = States(self.calls, self.puzzle) if self.puzzle else None
        return states if states and states.expression else None

    def naming(self, scope: Scope) -> Naming:
        if scope not in self._namings:
            names = Names(self.calls, scope, (self.results.collector or [None])[0])
            if self._label:
                self._namings[scope] = names.by_request(self._label)
            elif self.states:
                self._namings[scope] = names.by_states(self.states)
            else:
                space = self.space if scope is self.calls.scope else None
                self._namings[scope] = names.best(space, any(map(self.is_hit, names.nodes)))
        return self._namings[scope]

    def label(self, node: int) -> str:
        if (key := (node, language())) not in self._labels:
            if len(self._labels) > _MOST_KEPT:
                self._labels.clear()
            self._labels[key] = shorten(self._name(node) + self._apart(node), LONGEST + 6)
        return self._labels[key]

    @property
    def about(self) -> str:
        """What the nodes are named by, for the tree's title; nothing if each gives its call."""
        nodes = self.calls.sample[1:]
        about = self.naming(self.calls.scope).about if any(map(self._is_titled, nodes)) else ""
        is_one = sum(bool(self.calls.moves(scope)) for scope in self.record.scopes) < 2
        if about and not (is_one or self._label or self.states):
            return tr("{name} in {function}", name=about, function=self.calls.scope.name)
        return about

    def _is_titled(self, node: int) -> bool:
        """The tree's title speaks of one function, so calls between functions give their names."""
        calls, scope = self.calls, self.calls.call(node).scope
        above = calls.call(calls.timeline.parent(node)).scope if node else scope
        is_own = scope is calls.scope and (above is scope or not above.recurses)
        return is_own or bool(self._label or self.states)

    def _name(self, node: int) -> str:
        calls, call, is_titled = self.calls, self.calls.call(node), self._is_titled(node)
        is_top = not node and (len(calls.sample) < 2 or calls.loop or call.scope is not calls.scope)
        if is_titled and not is_top:
            naming = self.naming(call.scope)
            if name := naming.name(node):
                return name
            for variable in naming.variables:  # No edit led here, so show the value itself.
                if columns(start := compact(calls.value(node, variable), 99)) <= 12:
                    return start
        if calls.is_visit(node):
            return compact([calls.value(node, name) for name in calls.parameters(node)])[1:-1]
        family = calls.timeline.tries(calls.timeline.parent(node)) if node and is_titled else ()
        most = LONGEST + 6 if [*islice(family, 1, 2)] else 16  # room to tell it from its siblings
        is_long = columns(written := call.written(most)) > most
        parts = [
            "set()" if type(x) is set and not x else compact(x, 99) for x in call.arguments.values()
        ]
        for longest in (11, 5) if node and "…" in written else ():
            tight = f"{call.name}({','.join(x if columns(x) <= longest else '…' for x in parts)})"
            if columns(tight) <= min(most + 4, LONGEST + 6):
                return tight
        return f"{call.name}(…)" if is_long and not written.endswith("()") else written

    def _apart(self, node: int) -> str:
        """A plain variable that differs, where a search starts again or a call takes nothing."""
        calls = self.calls
        scope = calls.call(node).scope
        given = [each for each in scope.parameters if each != "self"]
        if not node or calls.loop or self._label or (given and calls.caller(node) is not None):
            return ""
        name = self._name(node)
        family = islice(calls.timeline.tries(calls.timeline.parent(node)), 8)
        twins = [x for x in family if calls.call(x).scope is scope and self._name(x) == name]
        for each in given or [x for x in calls.given(node) if x in scope.reads or "." in x]:
            values = [calls.value(x, each) for x in [node, *twins]]
            if all(map(is_atom, values)) and len({*values}) > 1:
                return f" {each.removeprefix('self.')}={compact(values[0], 8)}"
        return ""

    def place_of(self, node: int) -> int:
        return self.calls.call(node).first

    def is_hit(self, node: int) -> bool:
        return self.calls.call(node).cached is not None or bool(self.results.memo(node))

    def returned(self, node: int) -> Any:
        """What a call returned, as it was then. UNSET if it did not, or is a generator's."""
        call = self.calls.call(node)
        if call.last is None or call.scope.is_generator:
            return UNSET
        return self.record.then(call.result, call.last)

    @cached_property
    def stars(self) -> Stars:
        calls, results = self.calls, self.results
        if self.states:
            return Stars("goal", N_("a goal"), self.states.goals())
        if results.yielded:
            whole = all(each.place == each.maker for each in results.yielded)
            is_all = type(self.value) is list and len(self.value) == len(results.yielded)
            is_yours = whole and is_all and self.value is not calls.call(0).result
            legend = N_("yielded to you") if is_yours else N_("began a yielded value")
            return Stars("yielded", legend, {at: calls.nodes[at] for _, at, _ in results.yielded})
        giver, collector = results.handed_up, results.collector
        if collector and calls.call(0).scope.recurses and collector[0] not in calls.shared:
            collector = None  # Each call has its own, and only the first call's is known here.
        if collector and (giver is None or collector[1].thing is self.value):
            nodes = {place: calls.nodes[maker] for place, maker, _ in results.collected}
            return Stars("collected", N_("added to {name}"), nodes, collector[0])
        nodes = {} if giver is None else {calls.call(giver).last or 0: giver}
        return Stars("returned", N_("returned the result"), nodes)

    @cached_property
    def _first_stars(self) -> dict[int, int]:
        return {node: place for place, node in reversed(self.stars.nodes.items())}

    def has_star(self, node: int, place: int | None = None) -> bool:
        """Whether it has earned one by a moment, or by the end."""
        end = len(self.record)
        return self._first_stars.get(node, end) < (end if place is None else place + 1)

    def backtrack_after(self, place: int) -> int | None:
        """The next moment at which the search meets a node with no child and no star."""
        calls = self.calls
        for node in calls.pushed(calls.nodes[place]):
            call = calls.call(node)
            moment = call.first if calls.loop else call.last or 0
            is_end = moment > place and calls.is_leaf(node) and call.last is not None
            if is_end and not (self.has_star(node) or self.is_hit(node)):
                return moment
        return None
