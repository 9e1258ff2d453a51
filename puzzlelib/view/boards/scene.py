"""What a board is asked to show."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from puzzlelib.search.puzzle import State


@dataclass(frozen=True)
class Scene:
    path: Sequence[State]  # from the start to the present state; never empty
    marked: Callable[[State], bool] = lambda mark: False
    queued: Collection[State] = ()
    refused: Sequence[State] = ()  # a child that has just been skipped
    undone: Sequence[State] = ()  # a child that has just been popped
    hinted: Sequence[State] = ()
    roomy: bool = False  # whether the board has the whole page


def window(length: int, centre: int, span: int) -> range:
    """At most `span` places round `centre`. It moves in jumps, so that the eye can follow."""
    stride = span // 2
    first = max(0, min(centre // stride * stride - stride // 2, length - span))
    return range(first, min(first + span, length))


def part_note(rows: range, cols: range, all_rows: int, all_cols: int) -> str:
    if (len(rows), len(cols)) == (all_rows, all_cols):
        return ""
    return (
        f"Showing rows {rows[0]}–{rows[-1]} and columns {cols[0]}–{cols[-1]} "
        f"of {all_rows}×{all_cols}."
    )
