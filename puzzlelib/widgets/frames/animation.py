"""What the stepper needs from any animation."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence

from puzzlelib.describe.text import error_text
from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import panel, paragraph
from puzzlelib.widgets.frames.frame import WHOLE_COLUMN, Frame, column


class Animation(ABC):
    summary: str  # the same on every run, for notebooks that are tested
    places: Sequence[int]  # where each step is in the whole record, which other paces share
    opening = 0  # where the slider starts

    @abstractmethod
    def draw(self, step: int) -> Frame: ...

    @abstractmethod
    def next_backtrack(self, step: int) -> int | None: ...

    @abstractmethod
    def next_solution(self, step: int) -> int | None: ...

    def __len__(self) -> int:
        return len(self.places)

    def step_at(self, place: int) -> int:
        """The step that shows a place in the record, or the last step before it."""
        return max(bisect_right(self.places, place) - 1, 0)

    def line_at(self, step: int) -> int:
        """The line of code that a step is at, or 0 if it has none."""
        return 0

    def telling_step(self) -> int:
        """The step that stands for the animation in a still picture."""
        return self.opening or self.next_backtrack(len(self) // 3) or len(self) - 1

    def frame(self, step: int) -> Frame:
        """Like `draw`, but an error becomes the picture: a widget has nowhere else to show it."""
        try:
            return self.draw(step)
        except Exception as error:
            said = error_text(error)
            card = panel(WHOLE_COLUMN, tr("Error")) + paragraph(WHOLE_COLUMN.inset(12, 34, 8), said)
            sentence = tr("Step {step} could not be drawn.", step=step)
            return Frame(tr("ERROR"), sentence, palette.RED, [column(card, said), column("", "")])
