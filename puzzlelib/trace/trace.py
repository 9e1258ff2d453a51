"""A recorded search, as every tool reads it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, overload

from puzzlelib.describe.text import brief
from puzzlelib.language import N_, language, sentences, tr, trn
from puzzlelib.search.puzzle import Avoid, Kind, Path, State
from puzzlelib.search.result import Result
from puzzlelib.trace.naming import Namer
from puzzlelib.trace.timeline import NOBODY, Timeline

if TYPE_CHECKING:
    import networkx as nx

_MOST_KEPT = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One thing that the search did: its `kind`, and the `state` that it did it to."""

    kind: Kind
    state: State
    _trace: "Trace"
    _index: int

    @property
    def stack(self) -> Path:
        """The states from the start to where the search is after this step."""
        return self._trace.path_at(self._index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return (self.kind, self.state, self.stack) == (other.kind, other.state, other.stack)

    def __hash__(self) -> int:
        return hash((self.kind, self.state))

    def __repr__(self) -> str:
        return f"<{self.kind} {brief(self.state)}>"


class Trace:
    """A recorded search, made by `record`, `record_breadth_first` or `watch`.

    trace[i] is a step, with a `kind`, a `state` and a `stack`. trace.tree() is the search tree.

    result: the outcome.
    avoid: the marks that the search used.
    timeline: the search tree in depth-first order, which is how the pictures read it.
    """

    _title = N_("Trace of {steps}.")

    def __init__(self, timeline: Timeline, result: Result, avoid: Avoid = "nothing") -> None:
        self.timeline, self.result, self.avoid = timeline, result, avoid
        self.puzzle = result.puzzle
        self._families: dict[tuple[int, str], tuple[list[int], list[str]]] = {}

    def __len__(self) -> int:
        return len(self.timeline)

    def _event(self, step: int) -> tuple[Kind, State]:
        return self.timeline.kind(step), self.timeline.states[step]

    def _visits(self) -> Iterable[int]:
        """The nodes of the timeline, in the order in which the search pushed them."""
        return (step for step in range(len(self.timeline)) if self.timeline.kind(step) == "push")

    def path_at(self, step: int) -> Path:
        """The states from the start to where the search is after `step`."""
        return self.timeline.path(self.timeline.tops[step])

    def place_of(self, node: int) -> int:
        """Where in the record a node of the timeline begins."""
        return node

    @cached_property
    def namer(self) -> Namer:
        return Namer(self.puzzle)

    def label(self, node: int) -> str:
        """The name that the pictures give to a node of the timeline."""
        states, parent = self.timeline.states, self.timeline.parent(node)
        if parent == NOBODY:
            return self.namer.start(states[node])
        tries, names = self._family(parent)
        place = bisect_left(tries, node)
        return (
            names[place] if place < len(tries) else self.namer.child(states[parent], states[node])
        )

    def still_to_try(self, node: int, start: int) -> Iterator[tuple[State, str]]:
        """The children of `node` from step `start` on, met by the search or not, with names."""
        for child in self.timeline.tries(node, start):
            yield self.timeline.states[child], self.label(child)
        if untried := self.timeline.never_tried(node):
            tries, names = self._family(node)
            yield from zip(untried, names[len(tries) :], strict=True)

    def _family(self, parent: int) -> tuple[list[int], list[str]]:
        """Children are named together, so that no two look alike."""
        if (key := (parent, language())) not in self._families:
            if len(self._families) > _MOST_KEPT:
                self._families.clear()
            timeline = self.timeline
            tries = list(islice(timeline.tries(parent), _MOST_KEPT))
            children = [timeline.states[child] for child in tries] + timeline.never_tried(parent)
            self._families[key] = tries, self.namer.children(timeline.states[parent], children)
        return self._families[key]

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[step] for step in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(tr("This trace has {steps}, counted from 0.", steps=self._steps()))
        return Step(*self._event(index), self, index % len(self))

    def __iter__(self) -> Iterator[Step]:
        return (self[step] for step in range(len(self)))

    def tree(self) -> "nx.DiGraph[int]":
        """Return the search tree as a networkx graph.

        It has a node for each push, numbered in order, with a `state`, a `depth` and a `label`.
        """
        import networkx as nx

        timeline = self.timeline
        numbers = {node: number for number, node in enumerate(self._visits())}
        tree: nx.DiGraph[int] = nx.DiGraph()
        for node, number in numbers.items():
            state, depth = timeline.states[node], timeline.depth(node)
            tree.add_node(number, state=state, depth=depth, label=self.label(node))
            if timeline.parent(node) != NOBODY:
                tree.add_edge(numbers[timeline.parent(node)], number)
        return tree

    def _steps(self) -> str:
        return trn("{n} step", "{n:,} steps", len(self))

    def __repr__(self) -> str:
        return f"<{sentences(tr(self._title, steps=self._steps()), self.result.reason)}>"
