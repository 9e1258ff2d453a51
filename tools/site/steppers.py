"""Runs in a lesson's kernel: it gives each stepper or game one more form, for a reading page."""

import tempfile
from pathlib import Path

from IPython.core.formatters import JSONFormatter

from puzzlelib.widgets.frames.export import MOST_HTML_FRAMES
from puzzlelib.widgets.play import GameWidget
from puzzlelib.widgets.stepper import Stepper
from tools.site.inside import games

SAVED = "application/x.puzzlelib-stepper+json"
GAME = "application/x.puzzlelib-game+json"
EVERY_STEP_UNTIL = 100


def _saved(stepper: Stepper) -> dict:
    last = stepper.slider.max
    stride = 1 if last < MOST_HTML_FRAMES else last // (MOST_HTML_FRAMES - EVERY_STEP_UNTIL - 1) + 1
    steps = sorted({*range(EVERY_STEP_UNTIL), *range(0, last, stride), last})
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "stepper.html")
        stepper.save(page, steps=steps if stride > 1 else None)
        return {"page": page.read_text(encoding="utf-8"), "stride": stride, "title": repr(stepper)}


def _game(widget: GameWidget) -> dict | None:
    """The page can play a puzzle of the library's own that is played on its board."""
    board = widget._board
    if widget.game.offers() is None and type(board.puzzle).__module__.startswith("puzzlelib."):
        return {"puzzle": games.packed(board.puzzle), **games.shown(widget.game, board)}
    return None


def load_ipython_extension(shell) -> None:
    for mimetype, kind, form in (SAVED, Stepper, _saved), (GAME, GameWidget, _game):
        formatter = JSONFormatter(parent=shell.display_formatter, print_method="_repr_saved_")
        formatter.for_type(kind, form)
        shell.display_formatter.formatters[mimetype] = formatter
