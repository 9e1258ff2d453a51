"""Two or three searches of one puzzle, side by side and step for step."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from puzzlelib.puzzles.maze import Maze
from puzzlelib.search.puzzle import State
from puzzlelib.support.words import compact, count, label, shorten
from puzzlelib.trace.queue import QueueTrace
from puzzlelib.trace.trace import Trace
from puzzlelib.view.boards import board
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, panel, paragraph, placed, rect, text, wrap
from puzzlelib.view.films.film import HEIGHT, WIDTH, Film
from puzzlelib.view.films.narration import narrate
from puzzlelib.view.films.search_film import COLOURS, SearchFilm

_MOST_LISTED, _MOST_QUEUED = 12, 5000


class _Status(NamedTuple):
    kind: str
    sentence: str
    scene: Scene
    visited: int
    store: str  # "stack" or "queue"
    size: int
    soonest: list[State]  # the states that will leave the store first


class _StackLane:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.film = trace, SearchFilm(trace)

    def status(self, step: int) -> _Status:
        line = self.film.line
        top = [line.states[node] for node in islice(line.ancestry(line.tops[step]), _MOST_LISTED)]
        sentence, scene = narrate(self.trace, step), self.film.scene(step)
        return _Status(
            line.kind(step), sentence, scene, line.pushes[step], "stack", line.heights[step], top
        )


class _QueueLane:
    def __init__(self, trace: QueueTrace) -> None:
        self.trace = trace
        joins = (each.state for each in trace if each.kind == "push")
        self._joined_as = {state: turn for turn, state in reversed(list(enumerate(joins)))}

    def status(self, step: int) -> _Status:
        trace = self.trace
        kind, name = trace[step].kind, label(trace[step].state, 30)
        joined, (front, size) = trace.joined_by(step), trace.queue_at(step, _MOST_QUEUED)
        queue = [trace.timeline.states[node] for node in front]
        sentence = {
            "push": f"{name} joins the back of the queue.",
            "pop": f"{name} leaves the front of the queue, to have its children tried.",
            "skip": f"Skip {name}: it is marked.",
            "goal": f"{name} is a goal.",
            "cutoff": f"Cut off {name}: it lies deeper than max_depth.",
        }[kind]
        scene = Scene(
            trace.path_at(step),
            marked=lambda state: self._joined_as.get(state, joined) < joined,
            queued=set(queue),
            refused=[trace[step].state] if kind in ("skip", "cutoff") else [],
        )
        return _Status(kind, sentence, scene, joined, "queue", size, queue[:_MOST_LISTED])


class RaceFilm(Film):
    def __init__(self, traces: Mapping[str, Trace]) -> None:
        self.lanes = {
            str(name): _QueueLane(trace) if isinstance(trace, QueueTrace) else _StackLane(trace)
            for name, trace in traces.items()
        }
        outcomes = [f"{name}: {trace.result.reason}" for name, trace in traces.items()]
        self.summary = "\n".join(["Searches side by side.", *outcomes])
        self._films = [lane.film for lane in self.lanes.values() if isinstance(lane, _StackLane)]

    def __len__(self) -> int:
        return max(len(lane.trace) for lane in self.lanes.values())

    def telling_step(self) -> int:
        return len(self) - 1

    def draw(self, step: int) -> Picture:
        width = (WIDTH - 10) / len(self.lanes)
        parts: list[str] = []
        alt = [f"Step {step}."]
        for index, (name, lane) in enumerate(self.lanes.items()):
            box = Box(8 + index * width, 8, width - 6, HEIGHT - 16)
            status, result = lane.status(min(step, len(lane.trace) - 1)), lane.trace.result
            if step >= len(lane.trace) - 1:
                status = status._replace(kind=result.status, sentence=result.reason)
            drawn = placed(board(lane.trace.puzzle, status.scene), box.inset(6, 28, 172), most=1.3)
            parts += panel(box, shorten(name, 36)), drawn, _report(status, box.inset(10, 272, 6))
            if isinstance(lane.trace.puzzle, Maze):
                key = "line: path" + "   dots: marked" * status.scene.marked(
                    lane.trace.puzzle.start
                )
                key += "   squares: queued" * (status.store == "queue")
                parts.append(text(box.x + 10, box.y + box.height - 8, key, 10, palette.MUTED))
            alt.append(f"{name}: {count(status.visited, 'visit')}. {status.sentence}")
        return Picture("".join(parts), WIDTH, HEIGHT, " ".join(alt))

    def next_backtrack(self, step: int) -> int | None:
        found = (film.next_backtrack(step) for film in self._films if step < len(film))
        return min(filter(None, found), default=None)

    def next_solution(self, step: int) -> int | None:
        ends = [len(lane.trace) - 1 for lane in self.lanes.values() if lane.trace.result.path]
        goals = [film.next_solution(step) or 0 for film in self._films]
        return min((each for each in ends + goals if each > step), default=None)


def _report(status: _Status, box: Box) -> str:
    """The counts, the stack or the queue, and the sentence."""
    colour = {**COLOURS, "solved": palette.DARK_GREEN}.get(status.kind, palette.MUTED)
    word = (
        status.kind
        if status.store == "stack"
        else {"push": "join", "pop": "leave"}.get(status.kind, status.kind)
    )
    end = "top" if status.store == "stack" else "front"
    names = " ".join(compact(state) for state in status.soonest)
    names += " …" * (status.size > len(status.soonest))
    listed = "".join(wrap(names, box.width - 12, 11, 1, mono=True)) or "empty"
    return (
        text(box.x, box.y + 16, f"{count(status.visited, 'visit')}", 13, bold=True)
        + rect(Box(box.x + box.width - 96, box.y + 1, 96, 21), colour, radius=10)
        + text(
            box.x + box.width - 48,
            box.y + 15.5,
            word.upper(),
            11,
            palette.PAPER,
            "middle",
            bold=True,
        )
        + text(
            box.x,
            box.y + 40,
            f"{status.size:,} in the {status.store}, {end} first:",
            11,
            palette.MUTED,
        )
        + rect(Box(box.x, box.y + 46, box.width, 22), palette.PALE_BLUE, radius=3)
        + text(box.x + 6, box.y + 61, listed, 11, mono=True)
        + paragraph(Box(box.x, box.y + 76, box.width, 64), status.sentence, 12)
    )
