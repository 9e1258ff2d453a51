"""Facts in a record that may explain a wrong result. Nothing here runs the learner's code again.

A finding says what happened, and never that it is the bug: a flood fill rightly leaves its marks.
"""

from itertools import islice
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.language import N_, sentences, tr
from puzzlelib.watching.findings.by_hand import by_hand
from puzzlelib.watching.findings.dropped import dropped
from puzzlelib.watching.findings.gaps import in_the_grid, on_the_edge
from puzzlelib.watching.findings.items import (
    out_of_order,
    unwanted,
    visited_twice,
    wrong_entry,
)
from puzzlelib.watching.findings.missing import missing
from puzzlelib.watching.findings.run import NOT_GIVEN, Finding, Run
from puzzlelib.watching.findings.shared import shared, stored_and_changed
from puzzlelib.watching.findings.stops import endless, error, repeated_work
from puzzlelib.watching.findings.undone import not_undone
from puzzlelib.watching.watch import Watched

_MOST_OF_A_KIND = 2


def find(trace: Watched, expected: Any = NOT_GIVEN) -> tuple[list[Finding], str]:
    """The findings, causes first, and a sentence to go over them."""
    run = Run(trace, expected)
    found = [ending(trace)] if trace.error else []
    repeats = [*repeated_work(run)]
    if run.is_wrong:
        (undone, marks), lost = not_undone(run), [*islice(dropped(run), _MOST_OF_A_KIND)]
        stored = [*islice(shared(run), _MOST_OF_A_KIND)]
        found = [*stored, *lost, *undone[:_MOST_OF_A_KIND], *islice(in_the_grid(run), 1)]
        if not any(stored_and_changed(run)):  # Such items never came as they now are.
            found += visited_twice(run)
            found += [*wrong_entry(run)] or [*unwanted(run), *(() if lost else missing(run))]
        if not found:
            found, repeats = [*islice(on_the_edge(run), 1), *repeats, *by_hand(run)], []
        found += marks[:1]
    elif expected is NOT_GIVEN and not trace.error:
        found += shared(run)
    found += repeats
    return found, _summary(run, bool(found))


def ending(trace: Watched) -> Finding:
    """The finding on a run that did not return."""
    return (endless if trace.ran_away else error)(Run(trace, NOT_GIVEN))


def _summary(run: Run, has_findings: bool) -> str:
    if run.trace.error:
        return tr("The function did not return.")
    added = ""
    nothing = tr("Nothing to report. The run was checked for an error and much repeated work.")
    if run.expected is NOT_GIVEN:
        said = N_("The result is {got}.")
        nothing = tr(
            "Nothing to report. The run was checked for an error, much repeated work, and a list "
            "that was put in the result twice and then changed. To look further, give the right "
            "result: why(trace, expected)."
        )
    elif run.is_wrong:
        said = N_("The result is {got}, and you expected {expected}.")
        nothing = tr("Nothing to report. Try a smaller case, and step through it.")
    elif run.is_reordered:
        said = N_("The result is {got}. It has the items that you expected, in another order.")
        nothing, added = "", out_of_order(run)
    else:
        said = N_("The result is {got}, as you expected.")
    said = tr(said, got=brief(run.got, 80), expected=brief(run.expected, 80))
    part = tr("Only the first part of the run was recorded.") if run.trace.filled else ""
    if run.result_name:
        taken = N_("The function returned {value}, so `{name}` is taken as its result.")
        said = sentences(tr(taken, value=run.trace.value, name=run.result_name), said)
    return sentences(said, added, part, "" if has_findings else nothing)
