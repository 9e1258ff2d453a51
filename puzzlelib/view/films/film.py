"""What the stepper needs from any film."""

from abc import ABC, abstractmethod

from puzzlelib.support.words import error_text
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, paragraph, rect, text

WIDTH, HEIGHT = 940, 456
TOP = 52  # where the panels begin, under the sentence


class Film(ABC):
    summary: str  # the same on every run, for notebooks that are tested
    opening = 0  # where the slider starts

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def draw(self, step: int) -> Picture: ...

    @abstractmethod
    def next_backtrack(self, step: int) -> int | None: ...

    @abstractmethod
    def next_solution(self, step: int) -> int | None: ...

    def telling_step(self) -> int:
        """The step that stands for the film in a still picture."""
        return self.opening or self.next_backtrack(len(self) // 3) or len(self) - 1

    def frame(self, step: int) -> Picture:
        """Like `draw`, but an error becomes the picture: a widget has nowhere else to show it."""
        try:
            return self.draw(step)
        except Exception as error:
            return error_card(f"Step {step} could not be drawn. {error_text(error)}")


def error_card(message: str) -> Picture:
    body = rect(Box(8, 8, WIDTH - 16, 100), palette.PALE_RED, palette.RED, 5)
    return Picture(body + paragraph(Box(20, 16, WIDTH - 40, 84), message), WIDTH, HEIGHT, message)


def banner(word: str, sentence: str, colour: str) -> str:
    """The strip at the top of a frame: what kind of step this is, and one sentence about it."""
    return (
        rect(Box(8, 11, 84, 30), colour, radius=15)
        + text(50, 31, word, 13, palette.PAPER, "middle", bold=True)
        + paragraph(Box(104, 7 if len(sentence) > 107 else 16.5, WIDTH - 114, 38), sentence)
    )
