"""How much a search may do, and a progress bar when that takes a while."""

import time
from typing import Any

from puzzlelib.language import sentences, tr
from puzzlelib.search.validation import whole_number

DEFAULT_BUDGET = 1_000_000
_QUIET_SECONDS = 2.0
_BATCH = 64
MOST_CHILDREN = 1_000_000


class GaveUp(RuntimeError):
    """Raised by `solutions` and `estimate` when the budget runs out before they have finished."""


class Budget:
    """Hands out pushes in small batches, so that a search loop seldom has to ask."""

    def __init__(self, limit: int | None) -> None:
        self.limit = None if limit is None else whole_number("budget", limit, 0)
        self._began = time.monotonic()
        self._bar: Any = None

    def extend(self, used: int) -> int:
        """The count of pushes at which to ask again. Raises GaveUp when none are left."""
        if self.limit is not None and used >= self.limit:
            raise GaveUp(sentences(self.spent(), tr("Try a larger budget, or budget=None.")))
        if self._bar is not None:
            self._bar.update(used - self._bar.n)
        elif time.monotonic() - self._began > _QUIET_SECONDS:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=tr("Searching"),
                total=self.limit,
                initial=used,
                unit=tr(" visits"),
                leave=False,
            )
        return used + _BATCH if self.limit is None else min(used + _BATCH, self.limit)

    def spent(self) -> str:
        return tr("The search gave up when its budget of {n:,} visits ran out.", n=self.limit)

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
