"""The stepper: one slider that plays an animation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from puzzlelib.describe.text import columns
from puzzlelib.language import N_, tr
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.validation import require_puzzle
from puzzlelib.trace.breadth_first import QueueTrace
from puzzlelib.trace.depth_first import recorded
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.base import Widget, box, set_shown
from puzzlelib.widgets.code.animation import animations
from puzzlelib.widgets.frames import export
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import Frame
from puzzlelib.widgets.frames.search import SearchAnimation
from puzzlelib.widgets.frames.side_by_side import SideBySide

Search = Trace | Puzzle


class Stepper(Widget):
    """`.slider` is an IntSlider: set its value to go to a step. `.save(path)` writes a file."""

    def __init__(self, paces: Mapping[str, Animation], pace: str = "") -> None:
        """`paces` are named as their buttons are, and the finest comes last."""
        super().__init__()
        self._animations, self._animation = paces, paces[pace]
        # A slider for each pace: a browser mishandles one whose range and value change together.
        self._sliders = {
            name: self._slider(animation, name == pace) for name, animation in paces.items()
        }
        self.slider = self._sliders[pace]
        # The player is only a clock. Linked to the slider, it would delay every key press.
        self._player = widgets.Play(value=1, max=10**9, interval=700, show_repeat=False)
        self._player.observe(self._tick, "value")
        self._player.observe(self._rewind, "playing")
        self._pace = widgets.ToggleButtons(options=[(tr(name), name) for name in paces], value=pace)
        self._pace.observe(self._change_pace, "value")
        set_shown(self._pace, len(paces) > 1)
        self._notice = widgets.Label(layout={"height": "1.7em", "margin": "0"})
        controls = [
            self._button(tr("Back"), lambda: self._go(self.slider.value - 1)),
            self._button(tr("Forward"), lambda: self._go(self.slider.value + 1)),
            self._player,
            *self._sliders.values(),
            self._button(tr("Next backtrack"), self._to_backtrack),
            self._button(tr("Next solution"), self._to_solution),
            self._pace,
        ]
        self._hold(box(controls, "bar"), self._screen, self._notice)
        self._show()

    def _slider(self, animation: Animation, shown: bool) -> widgets.IntSlider:
        slider = widgets.IntSlider(
            animation.opening,
            max=len(animation) - 1,
            readout=False,  # It is a text box, which would swallow Shift+Enter.
            tooltip=tr("Click the handle, then use the arrow keys"),
            style={"description_width": f"{columns(tr('Step {step}', step=len(animation)))}ch"},
        )
        slider.observe(lambda change: self._show(change.new == change.old + 1), "value")
        set_shown(slider, shown)
        return slider

    def _show(self, moving: bool = False) -> None:
        self._screen.value = self._animation.frame(self.slider.value).html(moving)
        self.slider.description = tr("Step {step}", step=self.slider.value)
        self._notice.value = ""

    def show_moment(self, place: int) -> None:
        """Go to a moment of a watched run, by line unless it is a step by call."""
        if place not in self._animation.places:
            self._pace.value = list(self._animations)[-1]
        self._go(self._animation.step_at(place))

    def _go(self, step: int) -> None:
        self.slider.value = step  # The slider keeps it in range.

    def _rewind(self, change: Any) -> None:
        if change.new and self.slider.value == self.slider.max:
            self._go(0)

    def _tick(self, change: Any) -> None:
        if change.new == 0:  # its stop button
            self._go(0)
            self._player.value = 1
        elif self._player.playing:
            self._go(self.slider.value + 1)
            self._player.playing = self.slider.value < self.slider.max

    def _change_pace(self, change: Any) -> None:
        place = self._animation.places[self.slider.value]
        self._animation, self.slider = self._animations[change.new], self._sliders[change.new]
        self._go(self._animation.step_at(place))
        for slider in self._sliders.values():
            set_shown(slider, slider is self.slider)
        self._show()

    def _to_backtrack(self) -> None:
        self._jump(self._animation.next_backtrack, tr("There is no backtrack after this step."))

    def _to_solution(self) -> None:
        self._jump(self._animation.next_solution, tr("There is no solution after this step."))

    def _jump(self, following: Callable[[int], int | None], if_none: str) -> None:
        if (step := following(self.slider.value)) is None:
            self._notice.value = if_none
        else:
            self._go(step)

    def present_frame(self) -> Frame:
        return self._animation.frame(self.slider.value)

    def _still(self) -> Frame:
        moved = self.slider.value != self._animation.opening
        return self._animation.frame(self.slider.value if moved else self._animation.telling_step())

    def _summary(self) -> str:
        return self._animation.summary

    def save(
        self, path: str | PathLike[str], *, steps: Iterable[int] | None = None, seconds: float = 0.7
    ) -> None:
        """Write the stepper to a file, and return nothing.

        path: ends in .html, for a page with a working slider; in .gif, for an animation; or in .png
            or .svg, for the current step.
        steps: the steps to keep, or None for all. A page holds at most 1,000, and a GIF 300.
        seconds: the time for each frame of a GIF.
        """
        file, animation = Path(path), self._animation
        match ending := file.suffix.lower():
            case ".gif":
                export.write_gif(animation, file, steps, seconds)
            case ".html" | ".htm":
                file.write_text(export.as_html(self._animations, animation, steps), "utf-8")
            case ".png" | ".svg" if steps is None:
                still = animation.draw(self.slider.value).picture()
                file.write_bytes(still.png(zoom=2) if ending == ".png" else still.svg().encode())
            case ".png" | ".svg":
                said = N_("A {ending} file holds one step. Leave out steps, and set .slider.value.")
                raise ValueError(tr(said, ending=ending))
            case _:
                said = N_("End the file's name with .html, .gif, .png or .svg, not {ending!r}.")
                raise ValueError(tr(said, ending=ending))


def stepper(
    trace_or_puzzle: Search,
    *,
    puzzle: Puzzle | None = None,
    by: str | None = None,
    label: str | Sequence[str] | None = None,
    show: str | None = None,
) -> Stepper:
    """Return a widget that steps through a search with a slider.

    trace_or_puzzle: a trace from `record`, `record_breadth_first` or `watch`; or a puzzle.
    puzzle: for a trace from `watch`, the puzzle whose board should follow the code.
    by: for a trace from `watch`, whether a step is a "call" or a "line".
    label: for a trace from `watch`, the variable that names a call, or several: "row, col".
    show: for a trace from `watch`, the variable to draw.
    """
    if by not in (None, "call", "line"):
        raise ValueError(tr('by must be "call" or "line", not {by!r}.', by=by))
    trace = recorded(trace_or_puzzle)
    if isinstance(trace, Watched):
        if puzzle is not None:
            require_puzzle(puzzle)
        names: Any = label.replace(",", " ").split() if isinstance(label, str) else label or []
        names = names if isinstance(names, list | tuple) else [names]
        paces = animations(trace, trace.view(puzzle, names, show))
        by_call, by_line = paces
        by = by or ("call" if trace.result.nodes > 1 else "line")
        return Stepper(paces, by_call if by == "call" else by_line)
    if label is not None or show is not None:
        raise TypeError(tr("label= and show= name variables, so they need a trace from watch."))
    if isinstance(trace, QueueTrace):
        return Stepper({"": SideBySide({tr("Breadth-first search"): trace})})
    return Stepper({"": SearchAnimation(trace)})


def side_by_side(searches: Mapping[str, Search] | Sequence[Search]) -> Stepper:
    """Return a stepper that plays two or three searches on one slider.

    searches: {"a title": trace_or_puzzle, ...}, or a list of traces or puzzles.
    """
    if isinstance(searches, Sequence):
        searches = {tr("Search {n}", n=n): each for n, each in enumerate(searches, 1)}
    if not isinstance(searches, Mapping) or not 2 <= len(searches) <= 3:
        raise ValueError(tr('Give two or three searches, as {"a title": trace, "another": trace}.'))
    traces = {title: recorded(search) for title, search in searches.items()}
    if any(isinstance(trace, Watched) for trace in traces.values()):
        raise TypeError(
            tr("side_by_side takes traces from record. For one from watch, use stepper.")
        )
    return Stepper({"": SideBySide(traces)})
