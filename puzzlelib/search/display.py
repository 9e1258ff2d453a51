"""How a puzzle or a result comes to be a picture in a notebook."""

from typing import Any


class ShownAsPicture:
    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from puzzlelib.pictures.stills import (
            draw_itself,  # late, so that searching loads no drawing
        )

        data, metadata = draw_itself(self)._repr_mimebundle_()
        return {**data, "text/plain": repr(self)}, metadata
