"""A watched function: its source, variables and call stack, its data, and its call tree."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from puzzlelib.describe.text import shorten
from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.svg import Box
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.panel import TreePanel
from puzzlelib.watching.reading import Reading, Told
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.code.calls import stack_panel
from puzzlelib.widgets.code.data import DataPanel
from puzzlelib.widgets.code.narration import Narrator
from puzzlelib.widgets.code.source import fitted, height_for, source_panel
from puzzlelib.widgets.code.variables import variables_panel
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import COLUMN, GAP, TALL, WHOLE_COLUMN, Frame, column

_LEAST_TREE, _LEAST_VARIABLES, _STACK = 215, 135, 176
_SMALL_DATA = 180
_COLOURS = {
    "call": palette.BLUE,
    "visit": palette.BLUE,
    "line": palette.MUTED,
    "yield": palette.DARK_GREEN,
    "answer": palette.DARK_GREEN,
    "cached": palette.PURPLE,
    "full": palette.PURPLE,
}


class CodeAnimation(Animation):
    def __init__(self, trace: Watched, reading: Reading, by_line: bool) -> None:
        self.trace, self.reading = trace, reading
        self.record, self.story = trace.record, reading.story
        self.places = range(len(self.record)) if by_line else self._stops()
        self.summary = f"Stepper over {self.story.call(0).name}. {trace.result.reason}"
        self._data = DataPanel(reading, COLUMN)
        self._data_is_left = False
        self._lay_out()
        self._narrator = Narrator(trace, reading)
        if self._narrator.repeat is not None:
            self.opening = self.step_at(self._narrator.repeat)
        elif trace.error:
            self.opening = len(self) - 1

    def _stops(self) -> list[int]:
        """The moments that are more than a line about to run."""
        record, story = self.record, self.story
        stops = {place for place, event in enumerate(record.events) if event}
        stops.update(self.reading.outcomes.answers)
        for node in story.pushed() if story.by_turns else ():
            call = story.call(node)
            stops.update([call.first, call.last or 0] if story.is_leaf(node) else [call.first])
        return sorted(place for place in stops if place < len(record))

    def _lay_out(self) -> None:
        """The code is at the top left. The data goes under it or over the tree, as fits best."""
        story, whole, data = self.story, WHOLE_COLUMN, self._data.height
        rows = len(fitted(self.reading.survey.scope, COLUMN)[0])
        source = height_for(rows if len(self.record.scopes) == 1 else max(rows, 8))
        data = min(data, max(TALL - source - GAP, TALL - _LEAST_TREE))
        self._source, self._variables = _split(whole, min(source, TALL - _LEAST_VARIABLES))
        self._stack: Box | None = None
        self._drawing = whole if data else None
        self._tree: TreePanel | None = None
        if story.timeline.pushes[-1] == 1:
            self._source = self._source if data else whole
            return
        levels = max(map(story.timeline.depth, story.sample)) + 1
        tree, tall = whole, min(95 + 27 * levels, 330)
        if (
            data > _SMALL_DATA
            and self._data.is_picture
            and source + data < min(TALL + 20, data + tall)
        ):
            self._source, self._drawing = _split(whole, source)
            tree, self._variables = _split(whole, min(max(tall, 270), TALL - _LEAST_VARIABLES - 20))
        elif data:
            spare = max(TALL - data - tall, 0) if self._data.can_grow else 0
            self._drawing, tree = _split(whole, min(data + spare * 0.7, TALL - _LEAST_TREE))
        self._stack = self._variables._replace(x=whole.x + whole.width - _STACK, width=_STACK)
        self._variables = self._variables._replace(width=whole.width - _STACK - GAP)
        self._data_is_left = self._drawing is not None and self._drawing.y > whole.y
        may_scroll = 90 + 25 * levels > tree.height or story.timeline.pushes[-1] > 40
        about = self.reading.naming(self.reading.survey.scope).about
        title = ("Visits" if story.by_turns else "Calls") + (
            about and f", by {shorten(about, 27 if may_scroll else 44)}"
        )
        self._tree = TreePanel(Told(self.reading, self.trace.result), tree, title)

    def draw(self, step: int) -> Frame:
        place, before = self.places[step], self.places[max(step - 1, 0)]
        reading, moment = self.reading, self.record[place]
        word, sentence = self._narrator.tell(place)
        subject = self._narrator.subject(place)
        scope = self.record.call(place).scope
        left = source_panel(scope, moment.line, self._source, moment.event == "error")
        data = self._data.draw(place, before, self._drawing) if self._drawing else ""
        right = ""
        if self._tree is None and not data:
            right = variables_panel(reading, place, before, WHOLE_COLUMN)
        else:
            lists = variables_panel(reading, place, before, self._variables)
            if self._tree and self._stack:
                returning = not self.story.by_turns and moment.event != "hit"
                result = self._narrator.result(place) if returning else ""
                lists += stack_panel(reading, place, self._stack, result)
                restyle = partial(self._restyle, place)
                right = self._tree.draw(self.story.steps[place], restyle=restyle, ring=subject)
            left, right = (
                (left + data, right + lists) if self._data_is_left else (left + lists, data + right)
            )
        columns = [
            column(left, f"Step {step}. The code of {scope.name}, at line {moment.line}."),
            column(right, f"The search is at {reading.label(subject)}."),
        ]
        return Frame(word.upper(), sentence, _COLOURS.get(word, palette.RED), columns)

    def _restyle(self, place: int, node: Node, style: NodeStyle) -> NodeStyle:
        if style != palette.ON_STACK:
            return style
        style = style._replace(legend="on the path") if self.story.by_turns else style
        has_answered = self.reading.outcomes.has_answered(node.step, place)
        return style._replace(result="★" if has_answered else "")

    def _first_after(self, places: Sequence[int], step: int) -> int | None:
        at = bisect_right(places, self.places[step])
        return (
            min(bisect_left(self.places, places[at]), len(self) - 1) if at < len(places) else None
        )

    def next_backtrack(self, step: int) -> int | None:
        return self._first_after(self.reading.outcomes.backtracks, step)

    def next_solution(self, step: int) -> int | None:
        return self._first_after(self.reading.outcomes.answer_places, step)

    def telling_step(self) -> int:
        """Deep in the search, when it has a past to show."""
        story = self.story
        if self.opening or story.timeline.pushes[-1] == 1:
            return self.opening or len(self) * 2 // 3
        outcomes, nodes = self.reading.outcomes, story.sample[:40]

        def interest(node: int) -> tuple[bool, bool, bool, int, int]:
            ending = outcomes.ending(node)
            busy = ending != "at once" or outcomes.has_answered(node, len(self.record))
            depth, cached = story.timeline.depth(node), ending == "cached"
            return cached, busy, node > depth, 0 if cached else depth, node

        node = max(nodes[len(nodes) * 3 // 5 :], key=interest)
        call = story.call(node)
        return self.step_at(call.last or 0 if outcomes.ending(node) == "cached" else call.first)


def _split(box: Box, height: float) -> tuple[Box, Box]:
    return box._replace(height=height), box.inset(0, height + GAP, 0)
