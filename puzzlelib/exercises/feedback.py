"""What a check has to say."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from puzzlelib.exercises.judge import Status
from puzzlelib.language import N_, language, speaking, tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.svg import Picture, escape, with_code
from puzzlelib.watching.findings.run import Finding
from puzzlelib.widgets.code.finding import untitled

if TYPE_CHECKING:
    from puzzlelib.widgets.stepper import Stepper

FINDING, REPLAY = N_("A finding"), N_("To see it happen")
_SIGNS = {
    "passed": ("✓", palette.GREEN),
    "failed": ("✕", palette.RED),
    "not attempted": ("○", palette.GREY),
    "undecided": ("?", palette.GREY),
}


class Feedback:
    """What `check` returns. It shows itself in a notebook, and is true if the answer passed.

    passed: whether the answer passed.
    headline: the first line of `.message`.
    details: further lines of `.message`, by their headings, which are English here.
    picture: a drawing of the failing case.
    replay: a function that makes what `.stepper()` returns.
    status: "passed", "failed", "not attempted", or "undecided" if the clock ran out.
        By default it follows `passed`.
    finding: the best of what `why` finds in the failing run, if no known mistake matched.
    """

    def __init__(
        self,
        passed: bool,
        headline: str,
        details: Mapping[str, str] | None = None,
        picture: Picture | None = None,
        replay: Callable[[], "Stepper"] | None = None,
        *,
        status: Status | None = None,
        finding: Finding | None = None,
    ) -> None:
        self.passed, self.finding, self._language = passed, finding, language()
        self.status: Status = status or ("passed" if passed else "failed")
        self.details = {name: said for name, said in (details or {}).items() if said}
        self._headline, self._picture, self._replay = headline, picture, replay
        if replay:
            self.details[REPLAY] = tr("add .stepper() after check(...) and run it again.")

    @property
    def message(self) -> str:
        """The headline and the details, as text."""
        lines = (self._heading(name) + said for name, said in self.details.items())
        return "\n".join([self._headline, *lines])

    def _heading(self, name: str) -> str:
        with speaking(self._language):  # The headings stay in the language of what they head.
            return tr("{heading}: ", heading=tr(name))

    def stepper(self) -> "Stepper | Feedback":
        """The stepper on the run that failed; with no such run, this feedback itself."""
        return self._replay() if self._replay else self

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        sign, colour = _SIGNS[self.status]
        bodies = {name: with_code(said) for name, said in self.details.items()}
        bodies |= {FINDING: untitled(self.finding)} if self.finding else {}
        details = "".join(
            f'<div style="margin-top:4px"><b>{escape(self._heading(name))}</b>{bodies[name]}</div>'
            for name in self.details
        )
        picture = self._picture.img() if self._picture else ""
        # The classes keep Jupyter from reading a learner's $ signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:5px solid {colour};'
            f'padding:6px 12px;max-width:820px;overflow-wrap:anywhere">'
            f"<b>{sign} {escape(self._headline)}</b>"
            f'<div style="overflow-x:auto;margin-top:{6 if picture else 0}px">{picture}</div>'
            f"{details}</div>"
        )


def not_attempted(name: Any) -> Feedback:
    return Feedback(False, tr("{name}: not attempted yet.", name=name), status="not attempted")
