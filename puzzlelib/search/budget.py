"""How much a search may do, and a progress bar when that takes a while."""

import time
from typing import Any

from puzzlelib.language import tr

DEFAULT_BUDGET = 1_000_000
_QUIET_SECONDS = 2.0
MOST_CHILDREN = 1_000_000


class GaveUp(RuntimeError):
    """Raised by `solutions` and `estimate` when the budget runs out before they have finished."""


class Progress:
    """A bar of the pushes so far, which appears only if the search is slow."""

    def __init__(self, budget: int | None) -> None:
        self._budget = budget
        self._began = time.monotonic()
        self._bar: Any = None

    def show(self, used: int) -> None:
        if self._bar is not None:
            self._bar.update(used - self._bar.n)
        elif time.monotonic() - self._began > _QUIET_SECONDS:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=tr("Searching"),
                total=self._budget,
                initial=used,
                unit=tr(" visits"),
                leave=False,
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def endless_children() -> ValueError:
    return ValueError(
        tr(
            "children() gave over {n:,} states in a row that the search could not use. "
            "Look for a loop in it that never ends.",
            n=MOST_CHILDREN,
        )
    )
