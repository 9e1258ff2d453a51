"""What the drawings of a grid, a graph and a tree have in common."""

from typing import Any

from puzzlelib.describe.shapes import is_row
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import Picture, Size
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.places import World, position
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import Values

MARKED = palette.STONE


class WorldView:
    """`marks` are the variables that are laid over the world."""

    height: float  # how much it would like
    width: float = 0  # the same, or 0 for all that there is

    def __init__(self, reading: Reading, world: World) -> None:
        self.reading, self.world = reading, world
        self.story, self.record, self.survey = reading.story, reading.record, reading.survey
        self.title, self.key = world.name, ""
        self.marks: list[str] = []

    def draw(self, place: int, before: int, room: Size) -> Picture | None:
        """None if it does not exist at this moment."""
        raise NotImplementedError

    def has_drawn(self, name: str) -> bool:
        """A list of visits is not drawn in full, since marks do not show its order."""
        survey = self.survey
        if name in self.marks:
            return bool(self.width) or not (
                survey.only_grows(name) and is_row(survey.values(name)[0])
            )
        return name == self.world.name or name in self.world.here

    def _values(self, place: int) -> Values:
        wanted = {self.world.name, *self.marks}
        found = self.record.visible(place)
        return self.record.rebuilt({n: x for n, x in found.items() if n in wanted}, place)

    def _places(self, place: int, past: Snapshot) -> list[Any]:
        """Where each node on the stack stands, or None. The last is the present one."""
        story, found = self.story, []
        for node, last in story.trail(place):
            last = (
                story.call(node).first
                if self.world.walks and story.timeline.pushes[-1] > 1
                else last
            )
            searching = story.call(node).scope is self.survey.scope and (node or not story.by_turns)
            values = self.record.variables(last) if searching else {}
            found.append(
                position(self.world.here, {n: past(values.get(n)) for n in self.world.here})
            )
        return found

    def _changing(self) -> list[str]:
        skipped = {self.world.name, *self.world.here, *self.reading.outcomes.collectors}
        if self.story.loop:
            skipped.add(self.story.loop.stack)
        survey = self.survey
        lasting = (n for n in survey.names if len(survey.values(n)) >= 0.8 * len(survey.samples))
        return [name for name in lasting if name not in skipped and survey.varies(name)]
