"""`why`: the findings on a watched run, each with a button that shows it in a stepper."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ipywidgets as widgets

from puzzlelib.language import tr
from puzzlelib.pictures.svg import lang, with_code
from puzzlelib.watching import findings
from puzzlelib.watching.findings.run import NOT_GIVEN
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.base import Widget, box
from puzzlelib.widgets.code.finding import finding_html
from puzzlelib.widgets.stepper import Stepper, stepper


@dataclass(frozen=True, repr=False)
class Finding(findings.run.Finding):
    """One fact about a run: its `kind`, its `line`, a `message`, and any `evidence`."""

    trace: Watched = field(compare=False, kw_only=True)

    def stepper(self) -> Stepper:
        """Return a stepper that is at the step where this happened."""
        made = stepper(self.trace)
        made.show_moment(self.place)
        return made

    def __repr__(self) -> str:
        return "\n  ".join([f"{self.kind}: {self.message}", *self.evidence])


class Findings(list[Finding]):
    """What `why` found, best first. `summary` says how the run ended, or what was looked for."""

    def __init__(self, trace: Watched, expected: Any) -> None:
        (found, self.summary), self._trace = findings.find(trace, expected), trace
        super().__init__(Finding(**vars(each), trace=trace) for each in found)

    def stepper(self) -> Stepper:
        """Return a stepper that is at the first finding, if there is one."""
        return self[0].stepper() if self else stepper(self._trace)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(repr, self)])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        said = _block(with_code(self.summary)) + "".join(map(_html, self))
        if not self:
            return {"text/plain": repr(self), "text/html": said}, {}
        data, metadata = FindingsWidget(self)._repr_mimebundle_(**options)
        return {**data, "text/plain": repr(self), "text/html": said + data["text/html"]}, metadata


class FindingsWidget(Widget):
    def __init__(self, found: Findings) -> None:
        super().__init__()
        self._stepper = found.stepper()
        rows = []
        for each in found:
            show = partial(self._stepper.show_moment, each.place)
            button = self._button(tr("Show me"), show)
            rows.append(box([button, widgets.HTML(_html(each))], "bar", "finding"))
        self._hold(
            widgets.HTML(_block(with_code(found.summary))), *rows, box([self._stepper], "inner")
        )

    def _still(self) -> Any:
        return self._stepper.present_frame()


def _html(finding: Finding) -> str:
    return _block(finding_html(finding))


def _block(html: str) -> str:
    # The classes keep Jupyter from reading a learner's $ signs as a formula.
    return f'<div {lang()}class="puzzlelib-said tex2jax_ignore mathjax_ignore">{html}</div>'


def why(trace: Watched, expected: Any = NOT_GIVEN) -> Findings:
    """Return what the record of a run shows about why it went wrong, causes first.

    trace: what `watch` returned. The function is not run again.
    expected: the right result, which may be None. Without it, only a crash, an endless run, a
        list that is stored twice and then changed, and repeated work are looked for.
    """
    if not isinstance(trace, Watched):
        raise TypeError(tr("why needs a trace from watch: write why(watch(dfs, start), expected)."))
    return Findings(trace, expected)
