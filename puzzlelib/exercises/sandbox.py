"""The conditions under which an answer runs: nothing is shown or typed, and memory is measured."""

import builtins
import os
import sys
import tracemalloc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import copy
from typing import NoReturn

from puzzlelib.language import tr


class Flaw(Exception):
    """A fault that was found while the answer ran, with a guess at its cause if it has one."""

    def __init__(self, fault: str, guess: str | None = None) -> None:
        super().__init__(fault)
        self.guess = guess


def _no_input(prompt: object = "") -> NoReturn:
    raise Flaw(tr("It calls input(), but nobody types during a check. Use its parameters."))


@contextmanager
def silence() -> Iterator[None]:
    """Drop what is printed or displayed: hundreds of cases would bury the feedback.

    Nor may anything wait for the keyboard, since no limit could stop that.
    """
    with ExitStack() as undo:
        nowhere = undo.enter_context(open(os.devnull, "w", encoding="utf-8", errors="ignore"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        undo.callback(setattr, builtins, "input", builtins.input)
        builtins.input = _no_input
        undo.callback(setattr, sys, "stdin", sys.stdin)
        sys.stdin = undo.enter_context(open(os.devnull, encoding="utf-8"))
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
