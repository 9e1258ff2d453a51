"""A record, read in the problem's own terms."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import brief, compact, shorten
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.result import Result
from puzzlelib.trace.naming import Namer, told_apart
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.choices import Chooser, Naming
from puzzlelib.watching.outcomes import Outcomes, is_remembered
from puzzlelib.watching.places import World, Worlds
from puzzlelib.watching.record import Record
from puzzlelib.watching.scope import Scope
from puzzlelib.watching.states import States
from puzzlelib.watching.survey import Survey
from puzzlelib.watching.tree import CallTree

_MOST_SIBLINGS, _MOST_KEPT, _LONGEST = 40, 5000, 18


class Reading:
    """`label` holds the variables that name a call, and `show` the one to draw, if they are set."""

    def __init__(
        self,
        record: Record,
        puzzle: Puzzle | None = None,
        label: str | Sequence[str] | None = None,
        show: str | None = None,
        loops: bool = True,
    ) -> None:
        self.record, self.puzzle, self.show = record, puzzle, show
        self.story = CallTree(record, loops)
        names = label.replace(",", " ").split() if isinstance(label, str) else label
        self._label: list[Any] = (
            list(names) if isinstance(names, list | tuple) else [] if names is None else [names]
        )
        for name in [*self._label, *([] if show is None else [show])]:
            self._require_variable(name)
        self._namings: dict[Scope, Naming] = {}
        self._labels: dict[int, str] = {}

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.story)

    @cached_property
    def world(self) -> World | None:
        return Worlds(self.survey).likeliest(self.show)

    @cached_property
    def states(self) -> States | None:
        return States(self.story, self.puzzle) if self.puzzle else None

    def _require_variable(self, name: object) -> None:
        if not isinstance(name, str):
            raise TypeError(
                'Give label= and show= the name of a variable in quotes, such as "path".'
            )
        known = {*self.survey.names, *self.record.variables(len(self.record) - 1)}
        if name not in known:
            raise ValueError(
                f"{self.survey.scope.name} has no variable named {name!r}. "
                f"Choose among these: {', '.join(sorted(known))}."
            )

    @cached_property
    def outcomes(self) -> Outcomes:
        path = self.naming(self.survey.scope).variables
        measures = self.world is not None and self.world.kind == "nodes"
        return Outcomes(self.survey, self.states, self.label, path, measures)

    def naming(self, scope: Scope) -> Naming:
        if scope not in self._namings:
            world = Worlds(self.survey).likeliest() if self.show else self.world
            chooser = Chooser(self.survey, world, scope)
            if self._label:
                naming = chooser.by_request(self._label)
            elif self.states and self.states.reader:
                names = self.states.reader.names
                naming = Naming("state", names, self._state_name, not self.states.reader.in_list)
            else:
                remembers = any(is_remembered(self.story, node) for node in chooser.nodes)
                naming = chooser.best(remembers)
            self._namings[scope] = naming
        return self._namings[scope]

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self.puzzle)

    def _state_name(self, node: int) -> str | None:
        assert self.states is not None
        if not (state := self.states.of(node)):
            return None
        kin = self.story.kin(node)
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            if kin is not None and (parent := self.states.of(kin)):
                return self._namer.child(parent[0], state[0])
            return self._namer.start(state[0])
        return compact(state[0])

    def _name(self, node: int) -> str | None:
        if not node and (self.story.by_turns or self.story.call(0).scope is not self.survey.scope):
            return None
        with suppress(Exception):  # The naming was tried on a sample, and later nodes may differ.
            return self.naming(self.story.call(node).scope).name(node)
        return None

    def label(self, node: int) -> str:
        """A node's name. Its siblings are named with it, so that no two look alike."""
        if node not in self._labels:
            if len(self._labels) > _MOST_KEPT:
                self._labels.clear()
            timeline = self.story.timeline
            family = (
                list(islice(timeline.tries(timeline.parent(node)), _MOST_SIBLINGS)) if node else []
            )
            family = family if node in family else [node]
            self._labels.update(zip(family, self._family_names(family), strict=True))
        return self._labels[node]

    def _family_names(self, family: list[int]) -> list[str]:
        story = self.story
        found = [self._name(node) for node in family]
        taken = [name[1:] for name in found if name and name.startswith(("+", "−"))]
        names = []
        for node, name in zip(family, found, strict=True):
            call = story.call(node)
            if name == "":
                name = self.naming(call.scope).unchanged
                name += f" {taken[0]}" if len(taken) == 1 else ""
            elif name is None:
                name = self._start_name(node, alone=len(family) == 1)
            names.append(shorten(name, _LONGEST if node else 30))
        apart = told_apart(names)  # Both children of a leaf are None, and that is no puzzle.
        return [name if name == "None" else other for name, other in zip(names, apart, strict=True)]

    def _start_name(self, node: int, alone: bool) -> str:
        """For a node that no choice led to: what it starts with, if that is short."""
        story, call = self.story, self.story.call(node)
        if node or (call.scope is self.survey.scope and not story.by_turns):
            for names in self.naming(call.scope).variables, () if alone else story.parameters(node):
                values = [story.value(node, name) for name in names if name in story.given(node)]
                words = ",".join(compact(each, 99) for each in values if alone or is_atom(each))
                if 0 < len(words) <= 12:
                    return f"{names[0]}={words}" if len(names) == 1 and words.isdigit() else words
        return "start" if story.by_turns and node else f"{call.name}()"

    def title(self, node: int) -> str:
        """A node's name together with its function's, for sentences."""
        call, name = self.story.call(node), self.label(node)
        if self.story.by_turns and node:
            return name
        if self._name(node) is None:
            return whole if len(whole := repr(call)) <= 40 else f"{call.name}(…)"
        naming = self.naming(call.scope)
        if naming.is_argument and {*naming.variables} <= {*call.scope.parameters}:
            values = [self.story.value(node, each) for each in naming.variables]
            if len(written := ", ".join(map(brief, values))) <= 24 and all(
                is_atom(each) or isinstance(each, tuple) for each in values
            ):
                name = written
            return f"{call.name}({self._among_others(node, naming.variables, name)})"
        return f"{call.name} ‹{name}›"

    def _among_others(self, node: int, named: Sequence[str], written: str) -> str:
        """Dots stand for the plain arguments that are left out, lest the call be misread."""
        story, parts = self.story, []
        for parameter in story.parameters(node):
            if parameter in named:
                parts.append(written)
            elif is_atom(story.value(node, parameter)):
                parts.append("…")
        return ", ".join(dict.fromkeys(parts)) if written in parts else written

    def result(self, node: int) -> str:
        """Such as "→8", where calls are named by their arguments and work out a number."""
        call = self.story.call(node)
        shown = type(call.result) in (int, float) and self.naming(call.scope).is_argument
        return f"→{call.result:g}" if shown and abs(call.result) < 1e6 else ""

    def first_repeat(self) -> int | None:
        """Where a search that never ends first came back to where it had been."""
        story, earlier = self.story, set()
        last = story.nodes[len(self.record) - 1]
        for node in list(story.timeline.ancestry(last))[::-1][story.by_turns : 1000]:
            call = story.call(node)
            if self.states and self.states.reader:
                here = self.states.of(node)
            elif self.world and self.world.walks:
                here = [story.value(node, name) for name in self.world.here]
            else:  # Of a list, the newest item is the one that says where the search is.
                values = [story.value(node, name) for name in story.parameters(node)]
                here = [
                    each[-1:] if type(each) is list and len(values) < 3 else each for each in values
                ]
            if here and (call.name, brief(here)) in earlier:
                return call.first
            earlier.add((call.name, brief(here)))
        return None


class Told(Trace):
    """The tree of a reading, for whatever draws a Trace."""

    def __init__(self, reading: Reading, result: Result) -> None:
        super().__init__(reading.story.timeline, result)
        self.reading = reading

    def label(self, node: int) -> str:
        return self.reading.label(node)
