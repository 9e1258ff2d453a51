"""What all the widgets share."""

import json
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from puzzlelib.describe.text import error_text
from puzzlelib.language import N_, language, tr
from puzzlelib.pictures.svg import escape
from puzzlelib.widgets import cells
from puzzlelib.widgets.frames.frame import LAYOUT, Frame, dark_colours

_STYLE = (
    LAYOUT
    + files(__package__).joinpath("widgets.css").read_text(encoding="utf-8")
    + dark_colours('[data-jp-theme-light="false"] .puzzlelib')
)
_STYLE_WORDS = {  # what widgets.css writes
    "play": N_("Play"),
    "pause": N_("Pause"),
    "stop": N_("Stop"),
    "no-kernel": N_(
        "The kernel has stopped. To use this again, run the notebook’s cells as far as this one."
    ),
}


def box(children: Sequence[Any], *classes: str) -> widgets.Box:
    made = widgets.Box(children)
    for name in classes:
        made.add_class(f"puzzlelib-{name}")
    return made


def set_shown(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


class Widget(widgets.VBox):
    """A widget that leaves a still picture and a summary behind, for readers with no kernel."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("puzzlelib")
        self._screen = widgets.HTML()
        self._trouble = widgets.HTML(layout={"display": "none"})
        cells.note(self)

    def _hold(self, *parts: Any) -> None:
        self.add_class(own := f"puzzlelib-{language()}")
        words = ";".join(
            f"--{name}:{json.dumps(tr(each), ensure_ascii=False)}"
            for name, each in _STYLE_WORDS.items()
        )
        style = widgets.HTML(
            f"<style>{_STYLE}.{own}{{{words}}}</style>", layout={"display": "none"}
        )
        self.children = [style, *parts, self._trouble]

    def _still(self) -> Frame:
        raise NotImplementedError

    def _summary(self) -> str:
        return self._still().sentence

    def _button(self, words: str, action: Callable[[], Any]) -> widgets.Button:
        button = widgets.Button(description=words, tooltip=words)
        button.on_click(lambda _: self._attempt(action))
        return button

    def _attempt(self, action: Callable[[], Any]) -> None:
        """Show any error here: raised from a click, it would reach only Lab's log console."""
        set_shown(self._trouble, False)
        try:
            action()
        except Exception as error:
            said = tr("That failed. {error}", error=error_text(error))
            self._trouble.value = f'<p role="alert">{escape(said)}</p>'
            set_shown(self._trouble, True)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        cells.note(self)
        still, metadata = self._still().picture()._repr_mimebundle_()
        metadata["puzzlelib"] = {"still": True}  # so that a saved notebook keeps only the still
        live = super()._repr_mimebundle_(**options)
        return {**still, **live, "text/plain": self._summary()}, metadata

    def __repr__(self) -> str:
        return self._summary()
