"""The conditions under which an answer runs: nothing is shown, and memory is measured."""

import os
import sys
import tracemalloc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import copy


@contextmanager
def silence() -> Iterator[None]:
    """Drop what is printed or displayed: hundreds of cases would bury the feedback."""
    with ExitStack() as undo:
        nowhere = undo.enter_context(open(os.devnull, "w", encoding="utf-8", errors="ignore"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
            blank = copy(shell.display_formatter)  # It formats nothing, so display() costs little.
            blank.format = lambda *_, **__: ({}, {})
            undo.callback(setattr, shell, "display_formatter", shell.display_formatter)
            shell.display_formatter = blank
        yield


@contextmanager
def memory_measured() -> Iterator[None]:
    with ExitStack() as undo:
        if not tracemalloc.is_tracing():
            tracemalloc.start()
            undo.callback(tracemalloc.stop)
        yield
