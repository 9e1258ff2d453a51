"""Facts in a record that may explain a wrong result. Nothing here runs the learner's code again.

A finding says what happened, and never that it is the bug: a flood fill rightly leaves its marks.
"""

from itertools import islice
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.watching.findings.dropped import dropped
from puzzlelib.watching.findings.items import missing, unwanted
from puzzlelib.watching.findings.run import NOT_GIVEN, Finding, Run
from puzzlelib.watching.findings.shared import shared
from puzzlelib.watching.findings.stops import endless, error, repeated_work
from puzzlelib.watching.findings.undone import not_undone
from puzzlelib.watching.watch import Watched

_MOST_OF_A_KIND = 2


def find(trace: Watched, expected: Any = NOT_GIVEN) -> tuple[list[Finding], str]:
    """The findings, causes first, and a sentence to go over them."""
    run = Run(trace, expected)
    if trace.error:
        searches = [endless if trace.ran_away else error]
    elif run.is_wrong:
        searches = [shared, dropped, not_undone, unwanted, missing]
    else:
        searches = [shared] if expected is NOT_GIVEN else []
    searches.append(repeated_work)
    found = [each for search in searches for each in islice(search(run), _MOST_OF_A_KIND)]
    return found, _summary(run, bool(found))


def ending(trace: Watched) -> Finding:
    """The first finding on a run that did not return."""
    return next((endless if trace.ran_away else error)(Run(trace, NOT_GIVEN)))


def _summary(run: Run, has_findings: bool) -> str:
    if run.trace.error:
        return "The function did not return."
    got = brief(run.got, 80)
    if run.expected is NOT_GIVEN:
        said = f"The result is {got}."
        nothing = (
            "Nothing to report: no error, no endless run, no list stored twice and then changed, "
            "and no repeated work. To look further, give the right result: why(trace, expected)."
        )
    elif run.is_wrong:
        said = f"The result is {got}, and you expected {brief(run.expected, 80)}."
        nothing = (
            "Nothing to report. The search was for a stored list that changed, a result that was "
            "not used, a change that was not undone, and items that are extra or missing."
        )
    else:
        said = f"The result is {got}, as you expected."
        if run.is_reordered:
            said = f"The result is {got}. It has the items that you expected, in another order."
            lines = sorted({run.line(each.maker) for each in run.results.collected})
            said += f" Line {lines[0]} added them." if len(lines) == 1 else ""
        nothing = "Nothing to report: no error, no endless run, and no repeated work."
    if run.trace.filled:
        said += " Only the first part of the run was recorded."
    return said if has_findings else f"{said} {nothing}"
