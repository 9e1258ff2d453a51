"""How a puzzle or a result comes to be a picture in a notebook."""

from collections.abc import Callable
from typing import Any, ClassVar


class ShownAsPicture:
    # The package's `__init__` fills this in, so that searching imports no drawing.
    _draw: ClassVar[Callable[[Any], Any]]

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._draw()._repr_mimebundle_()
        return {**data, "text/plain": repr(self)}, metadata
