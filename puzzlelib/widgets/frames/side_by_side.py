"""Two or three searches of one puzzle, side by side and step for step."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from puzzlelib.describe.text import shorten, titled
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.pictures.svg import SMALL, TEXT, Box, Picture
from puzzlelib.search.validation import mark_of
from puzzlelib.trace.breadth_first import QueueTrace
from puzzlelib.trace.trace import Trace
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import COLUMN, GAP, TALL, WIDTH, Frame, column
from puzzlelib.widgets.frames.narration import narrate
from puzzlelib.widgets.frames.search import BANNERS, SearchAnimation, inside
from puzzlelib.widgets.frames.stack_panel import letters_in, listed

_MOST_LISTED, _MOST_QUEUED, _REPORT = 50, 5000, 150
_QUEUE_STEPS = {
    "push": (N_("JOIN"), N_("{name} joins the back of the queue.")),
    "pop": (N_("LEAVE"), N_("{name} leaves the front of the queue, to have its children tried.")),
    "skip": (N_("SKIP"), N_("Skip {name}: it is marked.")),
    "goal": (N_("GOAL"), N_("{name} is a goal.")),
    "cutoff": (N_("CUTOFF"), N_("Cut off {name}: it lies deeper than max_depth.")),
}
_ENDINGS = {
    "solved": N_("SOLVED"),
    "unsolvable": N_("UNSOLVABLE"),
    "unknown": N_("UNKNOWN"),
}


class _Status(NamedTuple):
    word: str
    sentence: str
    scene: Scene
    visited: int
    store: str  # how full the stack or the queue is
    soonest: list[int]  # the nodes that will leave it first


class _StackLane(SearchAnimation):
    def status(self, step: int) -> _Status:
        timeline = self.timeline
        return _Status(
            tr(BANNERS[timeline.kind(step)][0]),
            narrate(self.trace, self.board, step),
            self.scene(step),
            timeline.pushes[step],
            tr("{n:,} in the stack, top first:", n=timeline.heights[step]),
            list(islice(timeline.ancestry(timeline.tops[step]), _MOST_LISTED)),
        )


class _QueueLane:
    def __init__(self, trace: QueueTrace) -> None:
        assert trace.puzzle is not None
        self.trace, self.board = trace, board_for(trace.puzzle)
        joins = [mark_of(trace.puzzle, step.state) for step in trace if step.kind == "push"]
        lasting = enumerate(joins if trace.avoid == "seen" else ())
        self._joined_as = {mark: turn for turn, mark in lasting}

    def status(self, step: int) -> _Status:
        trace, event = self.trace, self.trace[step]
        joined, (front, size) = trace.joined_by(step), trace.queue_at(step, _MOST_QUEUED)
        word, sentence = _QUEUE_STEPS[event.kind]
        scene = Scene(
            event.stack,
            marked=lambda mark: self._joined_as.get(mark, joined) < joined,
            queued={trace.timeline.states[node] for node in front},
            refused=[event.state] if event.kind in ("skip", "cutoff") else [],
        )
        sentence = tr(sentence, name=trace.label(trace.node_at(step)))
        store = tr("{n:,} in the queue, front first:", n=size)
        return _Status(tr(word), sentence, scene, joined, store, front)

    def next_backtrack(self, step: int) -> None:
        """A queue never turns back."""

    def next_solution(self, step: int) -> int | None:
        last = len(self.trace) - 1
        return last if self.trace.result.path and step < last else None


class SideBySide(Animation):
    def __init__(self, traces: Mapping[str, Trace]) -> None:
        self.lanes = {
            str(name): _QueueLane(trace) if isinstance(trace, QueueTrace) else _StackLane(trace)
            for name, trace in traces.items()
        }
        outcomes = [titled(name, trace.result.reason) for name, trace in traces.items()]
        self.summary = "\n".join([tr("Searches side by side."), *outcomes])
        self.places = range(max(map(len, traces.values())))

    def telling_step(self) -> int:
        return len(self) - 1

    def draw(self, step: int) -> Frame:
        width = min((WIDTH - 2 + GAP) // len(self.lanes) - GAP, COLUMN)
        columns = [_lane(name, lane, step, width) for name, lane in self.lanes.items()]
        return Frame("", sentences(*(each.alt for each in columns)), palette.MUTED, columns)

    def _running(self, step: int) -> list[_StackLane | _QueueLane]:
        return [lane for lane in self.lanes.values() if step < len(lane.trace)]

    def next_backtrack(self, step: int) -> int | None:
        found = (lane.next_backtrack(step) for lane in self._running(step))
        return min(filter(None, found), default=None)

    def next_solution(self, step: int) -> int | None:
        found = (lane.next_solution(step) for lane in self._running(step))
        return min(filter(None, found), default=None)


def _lane(name: str, lane: _StackLane | _QueueLane, step: int, width: float) -> Picture:
    trace, last = lane.trace, len(lane.trace) - 1
    status, colour = lane.status(min(step, last)), BANNERS[trace[min(step, last)].kind][1]
    if step >= last:
        status = status._replace(
            word=tr(_ENDINGS[trace.result.status]), sentence=trace.result.reason
        )
        colour = palette.DARK_GREEN if trace.result.path else palette.MUTED
    box = Box(0.5, 0.5, width - 1, TALL - 1)
    room = inside(box).inset(0, 0, _REPORT + 14)
    visits = trn("{n} visit", "{n:,} visits", status.visited)
    x, y, across = 10, TALL - _REPORT, width - 20
    names = listed(map(trace.label, status.soonest), letters_in(box) - 2)
    key = isinstance(lane, _QueueLane) and lane.board.queue_key or lane.board.key
    body = (
        svg.panel(box, shorten(name, int(width / 9.4)))
        + svg.placed(lane.board.draw(status.scene, room.room), room)
        + svg.text(width / 2, y - 6, tr(key), SMALL, palette.MUTED, "middle")
        + svg.text(x, y + 18, visits, 15, bold=True)
        + svg.rect(Box(x + across - 112, y + 2, 112, 22), colour, radius=11)
        + svg.text(x + across - 56, y + 17.5, status.word, TEXT, palette.PAPER, "middle", bold=True)
        + svg.text(x, y + 42, status.store, TEXT, palette.MUTED)
        + svg.rect(Box(x, y + 48, across, 23), palette.PALE_BLUE, radius=3)
        + svg.text(x + 6, y + 64, names if status.soonest else tr("empty"), mono=True)
        + svg.paragraph(Box(x, y + 76, across, 70), status.sentence, TEXT)
    )
    said = tr("Step {step}. {name}: {visits}.", step=step, name=name, visits=visits)
    return column(body, sentences(said, status.sentence), width)
