"""A quiz on what a search does next."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from puzzlelib.language import tr
from puzzlelib.pictures.boards.board import Board
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.validation import whole_number
from puzzlelib.trace.breadth_first import QueueTrace
from puzzlelib.trace.depth_first import recorded
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.base import Widget, box, set_shown
from puzzlelib.widgets.frames.frame import Frame
from puzzlelib.widgets.frames.search import SearchAnimation
from puzzlelib.widgets.games.frames import draw_quiz
from puzzlelib.widgets.games.quiz import MOST_OPTIONS, Quiz


class QuizWidget(Widget):
    def __init__(self, animation: SearchAnimation, questions: int) -> None:
        super().__init__()
        self._quiz, self._animation = Quiz(animation.trace, questions), animation
        self._options = [
            self._button("", partial(self._do, partial(self._quiz.guess, option)))
            for option in range(MOST_OPTIONS)
        ]
        self._next = self._button(tr("Next"), partial(self._do, self._quiz.advance))
        again = self._button(tr("Start again"), partial(self._do, self._quiz.restart))
        self._standing, self._banner = widgets.Label(), widgets.HTML()
        toolbar = box([self._next, again, self._standing], "bar")
        self._hold(toolbar, self._banner, box(self._options, "bar", "offers"), self._screen)
        self._show()

    def _still(self) -> Frame:
        return draw_quiz(self._quiz, self._animation)

    def _do(self, action: Callable[[], None]) -> None:
        action()
        self._show()

    def _show(self) -> None:
        quiz, frame = self._quiz, self._still()
        options = quiz.question.options if quiz.question else []
        # A button that is disabled drops the keyboard's focus, and Shift+Enter then does nothing.
        # So Next is only dimmed, and takes the focus before the options are disabled.
        if quiz.guessed is None:
            self._next.add_class("puzzlelib-idle")
        else:
            self._next.remove_class("puzzlelib-idle")
            self._next.focus()
        for index, button in enumerate(self._options):
            button.description = button.tooltip = options[index] if index < len(options) else ""
            button.disabled = quiz.guessed is not None
            set_shown(button, index < len(options))
        self._next.button_style = "" if quiz.guessed is None else "primary"
        self._standing.value, self._banner.value = quiz.standing, frame.banner()
        self._screen.value = frame.sheet(moving=quiz.guessed is not None)


def predict(trace_or_puzzle: Trace | Puzzle, *, questions: int = 10) -> QuizWidget:
    """Return a quiz that stops where a search chooses or goes back, and asks what comes next.

    trace_or_puzzle: a recorded depth-first search, or a puzzle to record one of.
    questions: the most to ask.
    """
    trace = recorded(trace_or_puzzle)
    if isinstance(trace, QueueTrace):
        raise TypeError(
            tr(
                "predict asks about a depth-first search, and this one is breadth-first. "
                "Use predict(record(puzzle)), or stepper(trace) to follow the queue."
            )
        )
    board = Board(None) if isinstance(trace, Watched) else None  # No puzzle can draw a call.
    return QuizWidget(SearchAnimation(trace, board), whole_number("questions", questions, 1))
