"""What a board is asked to show."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.search.puzzle import State


@dataclass(frozen=True)
class Scene:
    path: Sequence[State]  # from the start to the present state; never empty
    marked: Callable[[State], bool] = lambda mark: False
    queued: Collection[State] = ()
    refused: Sequence[State] = ()  # a child that has just been skipped
    undone: Sequence[State] = ()  # a child that has just been popped
    hinted: Sequence[Any] = ()
    turned: Mapping[Any, Any] = field(default_factory=dict)  # the pieces that a player has changed
    fresh: int = 0  # how many of the last moves have just been made, and so are seen to move
    alone: bool = False  # whether it is shown for itself, and not as a moment of a search
