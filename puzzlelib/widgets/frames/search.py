"""A recorded search: the board, the stack, the tree and a sentence."""

from contextlib import suppress
from functools import cached_property

from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.svg import NOTE, TITLE, Box, Picture, panel, placed
from puzzlelib.pictures.trees.panel import TreePanel
from puzzlelib.search.puzzle import State
from puzzlelib.search.validation import mark_of
from puzzlelib.trace.trace import Trace
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import GAP, WHOLE_COLUMN, Frame, column
from puzzlelib.widgets.frames.narration import narrate
from puzzlelib.widgets.frames.stack_panel import stack_panel

BANNERS = {
    "push": (N_("PUSH"), palette.BLUE),
    "pop": (N_("POP"), palette.RED),
    "skip": (N_("SKIP"), palette.MUTED),
    "goal": (N_("GOAL"), palette.DARK_GREEN),
    "cutoff": (N_("CUTOFF"), palette.PURPLE),
}
_TALLEST_BOARD, _PAD = 332, 6


def inside(box: Box) -> Box:
    """The part of a panel that is under its title."""
    return box.inset(_PAD, TITLE + _PAD, _PAD)


def board_over_stack(board: Board, scenes: list[Scene]) -> tuple[Box, Box]:
    """Share a column: the board has what `scenes` need, and the stack has the rest."""
    most = WHOLE_COLUMN._replace(height=_TALLEST_BOARD)
    needed = 90.0
    for scene in scenes:
        with suppress(Exception):  # The step that cannot be drawn will say so itself.
            drawn = board.draw(scene, inside(most).room)
            needed = max(needed, drawn.height + (NOTE if drawn.note else 0))
    height = min(needed + TITLE + 2 * _PAD + 2, _TALLEST_BOARD)
    return most._replace(height=height), WHOLE_COLUMN.inset(0, height + GAP, 0)


class SearchAnimation(Animation):
    def __init__(self, trace: Trace, board: Board | None = None) -> None:
        self.trace, self.timeline = trace, trace.timeline
        self.board = board or board_for(trace.puzzle)
        self.places = range(len(trace))
        size = trn("Stepper over {n} step.", "Stepper over {n:,} steps.", len(trace))
        self.summary = sentences(size, trace.result.reason)
        self._tree = TreePanel(trace, WHOLE_COLUMN, tr("Search tree"))

    @cached_property
    def _boxes(self) -> tuple[Box, Box]:
        steps = {(len(self) - 1) * part // 4 for part in range(5)}
        return board_over_stack(self.board, [self.scene(step) for step in steps])

    def draw(self, step: int) -> Frame:
        word, colour = BANNERS[self.timeline.kind(step)]
        return Frame(tr(word), narrate(self.trace, self.board, step), colour, self.columns(step))

    def columns(
        self, step: int, secret_future: bool = False, secret_stack: bool = False
    ) -> list[Picture]:
        above, below = self._boxes
        drawn = self.board.draw(self.scene(step), inside(above).room)
        visits = self.timeline.pushes[step]
        left = (
            panel(above, tr("Board"), trn("{n} visit so far", "{n:,} visits so far", visits))
            + placed(drawn, inside(above))
            + stack_panel(self.trace, step, below, secret_stack)
        )
        tree = self._tree.draw(step, secret_future)
        return [
            column(left, sentences(tr("Step {step}.", step=step), drawn.alt)),
            column(tree, trn("The tree after {n} visit.", "The tree after {n:,} visits.", visits)),
        ]

    def scene(self, step: int) -> Scene:
        timeline, kind = self.timeline, self.timeline.kind(step)
        lasting = self.trace.avoid == "seen"
        return Scene(
            timeline.path(timeline.tops[step]) or timeline.states[:1],
            marked=lambda mark: lasting and self._pushed_at.get(mark, len(timeline)) <= step,
            undone=[timeline.states[step]] if kind == "pop" and timeline.heights[step] else [],
            refused=[timeline.states[step]] if kind in ("skip", "cutoff") else [],
            fresh=kind in ("push", "pop"),
        )

    @cached_property
    def _pushed_at(self) -> dict[State, int]:
        timeline, puzzle = self.timeline, self.trace.puzzle
        pushes = (step for step in reversed(self.places) if timeline.kind(step) == "push")
        return {mark_of(puzzle, timeline.states[step]): step for step in pushes} if puzzle else {}

    def next_backtrack(self, step: int) -> int | None:
        return self.timeline.next_backtrack(step)

    def next_solution(self, step: int) -> int | None:
        return self.timeline.find("goal", step + 1)
