"""A quiz on what a search does next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ipywidgets as widgets

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.checks import whole_number
from puzzlelib.trace.recording import record, require_steps
from puzzlelib.trace.trace import Trace
from puzzlelib.view.drawing.svg import Picture
from puzzlelib.view.films.film import WIDTH
from puzzlelib.view.films.playing import draw_quiz
from puzzlelib.view.films.search_film import SearchFilm
from puzzlelib.view.games.quiz import MOST_OPTIONS, Quiz
from puzzlelib.view.widgets.base import Illustrated
from puzzlelib.watching.recorder import Watched


class Predictor(Illustrated):
    def __init__(self, trace: Trace, questions: int) -> None:
        super().__init__()
        self._quiz, self._film = Quiz(trace.timeline, questions), SearchFilm(trace)
        self._options = [
            self._button("", partial(self._do, partial(self._quiz.guess, option)))
            for option in range(MOST_OPTIONS)
        ]
        self._next = self._button("Next", partial(self._do, self._quiz.advance))
        self._standing = widgets.Label(layout={"margin": "2px 4px 2px auto"})
        self._answers = widgets.HBox(layout={"flex_flow": "row wrap"})
        self.layout.max_width = f"{WIDTH}px"
        self.children = [self._answers, self._screen, self._trouble]
        self._show()

    def _still(self) -> Picture:
        return draw_quiz(self._quiz, self._film)

    def _do(self, action: Callable[[], None]) -> None:
        action()
        self._show()

    def _show(self) -> None:
        quiz = self._quiz
        options = quiz.question.options if quiz.question else []
        for button, words in zip(self._options, options, strict=False):
            button.description = button.tooltip = words
            button.disabled = quiz.guessed is not None
        self._next.description = "Next" if quiz.question else "Start again"
        self._next.disabled = bool(quiz.question) and quiz.guessed is None
        self._next.button_style = "" if self._next.disabled else "primary"
        self._standing.value = quiz.standing
        self._answers.children = [*self._options[: len(options)], self._standing, self._next]
        self._screen.value = self._still().svg()


def predict(trace_or_puzzle: Trace | Puzzle, *, questions: int = 10) -> Predictor:
    """Stop where the search chooses or goes back, and ask what comes next."""
    trace = trace_or_puzzle if isinstance(trace_or_puzzle, Trace) else record(trace_or_puzzle)
    if isinstance(trace, Watched):  # Its nodes are calls, which no board can draw.
        trace = Trace(trace.timeline, replace(trace.result, puzzle=None))
    return Predictor(require_steps(trace), whole_number("questions", questions, 1))
