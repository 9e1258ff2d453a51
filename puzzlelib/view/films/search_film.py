"""A recorded search: the board, the tree, the stack and a sentence."""

from functools import cached_property

from puzzlelib.search.puzzle import State
from puzzlelib.support.checks import mark_of
from puzzlelib.support.words import count
from puzzlelib.trace.trace import Trace
from puzzlelib.view.boards import board
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, panel, placed, text
from puzzlelib.view.films.film import HEIGHT, TOP, WIDTH, Film, banner
from puzzlelib.view.films.narration import narrate
from puzzlelib.view.films.stack_panel import stack_panel
from puzzlelib.view.trees.tree_panel import TreePanel

COLOURS = {
    "push": palette.BLUE,
    "pop": palette.RED,
    "skip": palette.MUTED,
    "goal": palette.DARK_GREEN,
    "cutoff": palette.PURPLE,
}
_TALL = HEIGHT - TOP - 8
_BOARD, _TREE, _STACK = (
    Box(8, TOP, 262, _TALL),
    Box(276, TOP, 434, _TALL),
    Box(716, TOP, 216, _TALL),
)


class SearchFilm(Film):
    def __init__(self, trace: Trace) -> None:
        self.trace, self.line = trace, trace.timeline
        self.summary = f"Stepper over {count(len(trace), 'step')}. {trace.result.reason}"
        self._tree = TreePanel(self.line, _TREE, "Search tree")

    def __len__(self) -> int:
        return len(self.line)

    def draw(self, step: int) -> Picture:
        kind, sentence = self.line.kind(step), narrate(self.trace, step)
        body = banner(kind.upper(), sentence, COLOURS[kind]) + self.panels(step)
        return Picture(body, WIDTH, HEIGHT, f"Step {step}. {sentence}")

    def panels(self, step: int, secret_future: bool = False, secret_stack: bool = False) -> str:
        drawn = board(self.trace.puzzle, self.scene(step))
        pushed = f"{count(self.line.pushes[step], 'visit')} so far"
        return (
            panel(_BOARD, "Board")
            + placed(drawn, _BOARD.inset(5, 28, 26), most=1.3)
            + text(_BOARD.x + 8, HEIGHT - 16, pushed, 11, palette.MUTED)
            + self._tree.draw(step, secret_future)
            + stack_panel(self.line, step, _STACK, secret_stack)
        )

    def scene(self, step: int) -> Scene:
        line = self.line
        lasting = self.trace.avoid == "seen"
        return Scene(
            line.path(line.tops[step]) or line.states[:1],
            marked=lambda mark: lasting and self._pushed_at.get(mark, len(line)) <= step,
            undone=[line.states[step]] if line.kind(step) == "pop" and line.heights[step] else [],
            refused=[line.states[step]] if line.kind(step) in ("skip", "cutoff") else [],
        )

    @cached_property
    def _pushed_at(self) -> dict[State, int]:
        line, puzzle = self.line, self.trace.puzzle
        steps = range(len(line) - 1, -1, -1)
        pushes = (step for step in steps if line.kind(step) == "push")
        return {mark_of(puzzle, line.states[step]): step for step in pushes} if puzzle else {}

    def next_backtrack(self, step: int) -> int | None:
        return self.line.next_backtrack(step)

    def next_solution(self, step: int) -> int | None:
        return self.line.find("goal", step + 1)
