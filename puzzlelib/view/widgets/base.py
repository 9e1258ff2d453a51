"""What all the widgets share."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from puzzlelib.support.words import error_text
from puzzlelib.view.drawing.svg import Picture, escape


class Illustrated(widgets.VBox):
    """A widget that leaves a still picture and a summary behind, for readers with no kernel."""

    def __init__(self) -> None:
        super().__init__()
        self._screen = widgets.HTML(layout={"margin": "0"})
        self._trouble = widgets.HTML(layout={"margin": "0", "display": "none"})

    def _still(self) -> Picture:
        raise NotImplementedError

    def _summary(self) -> str:
        return self._still().alt

    def _button(self, words: str, action: Callable[[], Any], **options: Any) -> widgets.Button:
        options = {"layout": {"width": "auto", "flex": "0 0 auto"}, "tooltip": words, **options}
        button = widgets.Button(description=words, **options)
        button.on_click(lambda _: self._attempt(action))
        return button

    def _attempt(self, action: Callable[[], Any]) -> None:
        """Show any error here: raised from a click, it would reach only Lab's log console."""
        self._trouble.layout.display = "none"
        try:
            action()
        except Exception as error:
            self._trouble.value = f'<p role="alert">That failed. {escape(error_text(error))}</p>'
            self._trouble.layout.display = None

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still, metadata = self._still()._repr_mimebundle_()
        metadata["puzzlelib"] = {"still": True}  # so that a saved notebook keeps only the still
        live = super()._repr_mimebundle_(**options)
        return {**still, **live, "text/plain": self._summary()}, metadata

    def __repr__(self) -> str:
        return self._summary()
