"""Adds cells to nbval's run of each lesson, to test its folded answers too."""

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

from tools.lessons import LESSONS, ROOT, exercises, folded_answers

START = f"""import sys as _sys
_sys.path.insert(0, {str(ROOT)!r})
from tests.lessons.probe import Probe as _Probe
_probe = _Probe(get_ipython())"""


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and collector.path.resolve() in LESSONS and report.passed:
        report.result = list(with_added_cells(collector, report.result))
        for item in report.result:
            item.output_timeout = 300  # nbval's 5 s can pass on a busy machine.
    return report


def with_added_cells(lesson, items):
    def added(beside, name, source):
        options = {"skip": False, "check": False, "check_exception": False}
        return IPyNbCell.from_parent(
            lesson, name=name, cell_num=beside.cell_num, cell=new_code_cell(source), options=options
        )

    checks = [each.check.id for each in exercises(lesson.nb)]
    answers = dict(zip(checks, folded_answers(lesson.nb), strict=True))
    yield added(items[0], "Start", START)
    for item in items:
        yield item
        if item.cell.id in answers:
            yield added(item, f"{item.name} on the stub", "_probe.expect('not attempted')")
            yield added(item, f"{item.name} gets its answer", answers[item.cell.id])
            yield added(item, f"{item.name} again", item.cell.source)
            yield added(item, f"{item.name} on the answer", "_probe.expect('passed')")
