"""Finding the puzzle's state among a learner's variables, so that the board can follow."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.record import UNSET, Values
from puzzlelib.watching.tree import CallTree

_MOST_MOMENTS = 200


class Reader(NamedTuple):
    """Where a state is kept: in one variable, spread over several, or at the end of a list."""

    names: Sequence[str]
    in_list: bool = False

    def states(self, values: Values, past: Snapshot) -> list[State]:
        parts = [past(values.get(name, UNSET)) for name in self.names]
        if any(part is UNSET or part is None for part in parts):
            return []
        if self.in_list:
            return list(parts[0]) if isinstance(parts[0], list | tuple) else []
        if len(parts) == 1:
            return parts
        return [tuple(x for part in parts for x in (part if type(part) is tuple else (part,)))]


class States:
    """The reader that most often finds a legal move is taken. If none finds one, none is."""

    def __init__(self, story: CallTree, puzzle: Puzzle) -> None:
        self.story, self.puzzle = story, puzzle
        record = story.record
        self._by_node = story.timeline.pushes[-1] > 1 + story.by_turns
        self._places = (
            [story.call(node).first for node in story.sample[:40]]
            if self._by_node
            else list(range(min(len(record), _MOST_MOMENTS)))
        )
        self._values = {place: record.visible(place) for place in self._places}
        names = list({name: 0 for values in self._values.values() for name in values})
        own = story.parameters(story.sample[-1])
        scored = [(self._score(reader), reader) for reader in self._readers(names)]
        best = max(scored, key=lambda each: (each[0], each[1].names[0] in own), default=None)
        self.reader = None
        if best and best[0] > (0, 1):
            self.reader = best[1]
        elif best and best[0] == (0, 1):  # No move is seen. Only a node's own start can be trusted.
            starts = [r for score, r in scored if score == (0, 1) and r.names[0] in own]
            stays = self._by_node or story.by_turns or (story.loop is None and len(record) < 12)
            self.reader = starts[0] if starts and stays else None

    def _readers(self, names: list[str]) -> Iterator[Reader]:
        start = self.puzzle.start
        for name in names:
            yield from (Reader([name]), Reader([name], in_list=True))
        groups = {tuple(self.story.parameters(node)) for node in self.story.sample}
        for group in sorted(groups) if isinstance(start, tuple) else ():
            for at in range(len(group)):
                widths = range(2, min(len(start), len(group) - at) + 1)
                yield from (Reader(group[at : at + width]) for width in widths)

    def _read(self, reader: Reader, place: int) -> list[State]:
        values = self._values.get(place) or self.story.record.visible(place)
        return reader.states(values, Snapshot(self.story.record.heap, place))

    def _score(self, reader: Reader) -> tuple[int, int]:
        """How many legal moves it sees, and whether it ever holds the start."""
        start, story = self.puzzle.start, self.story
        legal: dict[int, State] = {}
        moves = starts = 0
        with suppress(Exception):
            for place in self._places:
                state = self._read(reader, place)[-1:]
                if self._by_node:
                    key, above = story.nodes[place], story.timeline.ancestry(story.nodes[place])
                    origins = [next((legal[each] for each in above if each in legal), start)]
                else:
                    key, origins = place, [start, *legal.values()]
                starts |= state == [start]
                onward = (child for each in origins for child in self.puzzle.children(each))
                if state and state[0] not in origins and state[0] in onward:
                    legal[key], moves = state[0], moves + 1
        return moves, starts

    def of(self, node: int) -> list[State]:
        """The state that a node begins with, in a list that is empty if it has none."""
        call = self.story.call(node)
        if self.reader is None or (self.story.by_turns and not node):
            return []
        return self.reader.states(self.story.given(node), Snapshot(call.record.heap, call.first))[
            -1:
        ]

    def path(self, place: int) -> list[State]:
        """The states from the start to a moment, as far as they are known."""
        assert self.reader is not None
        story, path = self.story, list[State]()
        is_to_do = (
            story.loop and story.loop.style != "peek" and story.loop.stack in self.reader.names
        )
        if not self._by_node or (story.by_turns and self.reader.in_list and not is_to_do):
            return self._read(self.reader, place)[-1 if is_to_do else 0 :]
        for node, _ in story.trail(place):
            if (state := self.of(node)) and (state != path[-1:] or story.kin(node) is not None):
                path += state
        with suppress(Exception):  # The first call may be given None, to stand for the start.
            start = self.puzzle.start
            if path and path[0] != start and path[0] in self.puzzle.children(start):
                path.insert(0, start)
        return path

    def is_goal(self, states: Sequence[Any]) -> bool:
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            return bool(self.puzzle.is_goal(states[-1]))
        return False
