"""What the play widget needs from any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from puzzlelib.pictures.boards.board import Scene
from puzzlelib.trace.trace import Trace

HINT_BUDGET = 100_000
Mood = Literal["playing", "solved", "stuck", "refused", "hint"]
Offer = tuple[str, Callable[[], None]]  # the words on a button, and what it does


class Game(ABC):
    message: str
    mood: Mood
    hinted: list[Any]
    fresh: int  # how many moves the latest action made

    def say(self, message: str, mood: Mood = "playing", hinted: Iterable[Any] = ()) -> None:
        self.message, self.mood, self.hinted, self.fresh = message, mood, list(hinted), 0

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def hint(self) -> None: ...

    @abstractmethod
    def resume(self, earlier: Self) -> None:
        """Take up where an earlier game left off, if it was a game of the same puzzle."""

    @abstractmethod
    def click(self, target: Any) -> None:
        """Answer a click on one of the board's spots."""

    def offers(self) -> list[Offer] | None:
        """The moves that need buttons; None if the game is played on the board itself."""
        return None

    def tries(self) -> Trace | None:
        """What the player has tried, if that is a tree."""
        return None
