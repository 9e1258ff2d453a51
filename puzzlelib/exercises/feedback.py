"""What a check has to say."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Picture, escape

if TYPE_CHECKING:
    from puzzlelib.view.widgets.stepping import Stepper

NOT_ATTEMPTED = "not attempted yet"


class Feedback:
    """`.passed` and `.message`. After a wrong answer, `.stepper()` replays the failing run."""

    def __init__(
        self,
        passed: bool,
        headline: str,
        details: Mapping[str, str] | None = None,
        picture: Picture | None = None,
        replay: Callable[[], "Stepper"] | None = None,
    ) -> None:
        self.passed = passed
        self._headline, self._picture, self._replay = headline, picture, replay
        self._details = {name: said for name, said in (details or {}).items() if said}
        if replay:
            self._details["To see it happen"] = "add .stepper() after check(...) and run it again."
        lines = (f"{name}: {said}" for name, said in self._details.items())
        self.message = "\n".join([headline, *lines])

    def stepper(self) -> "Stepper | Feedback":
        """The stepper on the run that failed; with no such run, this feedback itself."""
        return self._replay() if self._replay else self

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        sign, colour = ("✓", palette.GREEN) if self.passed else ("✕", palette.RED)
        if self._headline.endswith(f"{NOT_ATTEMPTED}."):
            sign, colour = "○", palette.GREY
        details = "".join(
            f'<div style="margin-top:4px"><b>{escape(name)}:</b> {escape(said)}</div>'
            for name, said in self._details.items()
        )
        picture = (
            f'<div style="margin-top:6px">{self._picture.img()}</div>' if self._picture else ""
        )
        # The classes keep Jupyter from reading a learner's $ signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:5px solid {colour};'
            f'padding:6px 12px;max-width:820px"><b>{sign} {escape(self._headline)}</b>'
            f"{picture}{details}</div>"
        )


def not_attempted(name: Any) -> Feedback:
    return Feedback(False, f"{name}: {NOT_ATTEMPTED}.")
