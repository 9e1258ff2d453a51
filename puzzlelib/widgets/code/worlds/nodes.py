"""A tree of objects, with the present node and what each finished one returned."""

from functools import cached_property
from itertools import islice
from typing import Any

from puzzlelib.describe.nodes import branches_of
from puzzlelib.describe.shapes import is_atom
from puzzlelib.describe.text import compact
from puzzlelib.pictures.shapes.graph import Marks
from puzzlelib.pictures.shapes.tree import draw_nodes
from puzzlelib.pictures.svg import Picture, Size
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.places import World
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import UNSET
from puzzlelib.widgets.code.worlds.world import MARKED, WorldView


class NodesView(WorldView):
    def __init__(self, reading: Reading, world: World) -> None:
        super().__init__(reading, world)
        nodes = [0, *self.survey.nodes]
        holders = [(self.story.call(n).first, self.story.given(n).get(world.name)) for n in nodes]
        holders += [(at, self.record.visible(at).get(world.name)) for at in self.survey.places]
        at, self._root = next((at, each) for at, each in holders if each is not None)
        root = Snapshot(self.record.heap, at)(self._root)
        levels, level = 0, [root]
        while level and levels < 6:
            levels, level = (
                levels + 1,
                [c for each in level[:99] for _, c in branches_of(each) if c is not None],
            )
        self.height = max(levels * 44, 100)
        self.title = type(root).__name__ if type(root).__module__ != "builtins" else world.name
        self.key = "grey: done"

    @cached_property
    def _visits(self) -> list[tuple[int, Any]]:
        story, nodes = self.story, islice(self.story.pushed(), 600)
        name = self.world.here[0] if self.world.here else ""
        searching = (
            n
            for n in nodes
            if story.call(n).scope is self.survey.scope and story.call(n).first < len(self.record)
        )
        return [
            (node, thing)
            for node in searching
            if (thing := story.given(node).get(name)) is not None
        ]

    def draw(self, place: int, before: int, room: Size) -> Picture | None:
        past = Snapshot(self.record.heap, place)
        if self.record.heap.shallow(self._root, place) is None and not isinstance(
            self._root, tuple
        ):
            return None
        places = self._places(place, past)
        stack = [id(each) for each in places if each is not None]
        fills, tags = dict[int, str](), {}
        for node, thing in self._visits:
            call, vertex = self.story.call(node), id(past(thing))
            if call.last is not None and call.last <= place:
                fills |= {} if vertex in stack else {vertex: MARKED}
                if call.result is not UNSET and call.result is not None and is_atom(call.result):
                    tags[vertex] = f"→{compact(call.result, 6)}"
        here = None if places[-1] is None else id(places[-1])
        return draw_nodes(past(self._root), room, Marks(here, stack, True, fills, tags))
