"""Runs in a lesson's kernel: it gives each stepper that is shown one more form, its saved page."""

import tempfile
from pathlib import Path

from IPython.core.formatters import JSONFormatter

from puzzlelib.widgets.frames.export import MOST_HTML_FRAMES
from puzzlelib.widgets.stepper import Stepper

SAVED = "application/x.puzzlelib-stepper+json"
EVERY_STEP_UNTIL = 100


def _saved(stepper: Stepper) -> dict:
    last = stepper.slider.max
    stride = 1 if last < MOST_HTML_FRAMES else last // (MOST_HTML_FRAMES - EVERY_STEP_UNTIL - 1) + 1
    steps = sorted({*range(EVERY_STEP_UNTIL), *range(0, last, stride), last})
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "stepper.html")
        stepper.save(page, steps=steps if stride > 1 else None)
        return {"page": page.read_text(encoding="utf-8"), "stride": stride, "title": repr(stepper)}


def load_ipython_extension(shell) -> None:
    formatter = JSONFormatter(parent=shell.display_formatter, print_method="_repr_saved_")
    formatter.for_type(Stepper, _saved)
    shell.display_formatter.formatters[SAVED] = formatter
