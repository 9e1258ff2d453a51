"""The stepper: one slider that plays a film."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.checks import require_puzzle
from puzzlelib.trace.queue import QueueTrace
from puzzlelib.trace.recording import record, require_steps
from puzzlelib.trace.trace import Trace
from puzzlelib.view.drawing.palette import BLUE, PAPER
from puzzlelib.view.drawing.svg import Picture
from puzzlelib.view.films import export
from puzzlelib.view.films.code_film import CodeFilm
from puzzlelib.view.films.film import WIDTH, Film
from puzzlelib.view.films.race_film import RaceFilm
from puzzlelib.view.films.search_film import SearchFilm
from puzzlelib.view.widgets.base import Illustrated
from puzzlelib.watching.recorder import Watched

Search = Trace | Puzzle
_PACE_STYLE = f"""<style>.puzzlelib-pace .jupyter-button.mod-active {{
  background: {BLUE}; color: {PAPER}; text-decoration: underline }}</style>"""


class Stepper(Illustrated):
    """`.slider` is an IntSlider: set its value to go to a step."""

    def __init__(self, film: Film) -> None:
        super().__init__()
        self._film = film
        self.slider = widgets.IntSlider(
            film.opening,
            max=len(film) - 1,
            description="Step",
            tooltip="Click the handle, then use the arrow keys",
            style={"description_width": "initial"},
            layout={"flex": "1 1 auto", "width": "auto", "min_width": "180px"},
        )
        # The player is only a clock. Linked to the slider, it would delay every key press.
        self._player = widgets.Play(
            1,
            max=10**9,
            interval=700,
            show_repeat=False,
            layout={"flex": "0 0 auto", "width": "76px"},
        )
        self._player.observe(self._tick, "value")
        self._notice = widgets.Label(layout={"height": "28px", "margin": "0"})
        self._controls = widgets.HBox(
            [
                self._button("Back", lambda: self._go(self.slider.value - 1)),
                self._button("Forward", lambda: self._go(self.slider.value + 1)),
                self._player,
                self.slider,
                self._button(
                    "Next backtrack", lambda: self._jump("backtrack", self._film.next_backtrack)
                ),
                self._button(
                    "Next solution", lambda: self._jump("solution", self._film.next_solution)
                ),
            ]
        )
        self.layout.max_width = f"{WIDTH}px"
        self.children = [self._controls, self._screen, self._notice, self._trouble]
        self.slider.observe(self._show, "value")
        self._show()

    def _show(self, _: Any = None) -> None:
        self._screen.value = self._film.frame(self.slider.value).svg()
        self._notice.value = ""

    def _go(self, step: int) -> None:
        self.slider.value = step  # The slider keeps it in range.

    def _tick(self, change: Any) -> None:
        if change.new == 0:  # its stop button
            self._go(0)
            self._player.value = 1
        elif self._player.playing:
            self._go(self.slider.value + 1)
            self._player.playing = self.slider.value < self.slider.max

    def _jump(self, name: str, following: Callable[[int], int | None]) -> None:
        if (step := following(self.slider.value)) is None:
            self._notice.value = f"There is no {name} after this step."
        else:
            self._go(step)

    def _still(self) -> Picture:
        moved = self.slider.value != self._film.opening
        return self._film.frame(self.slider.value if moved else self._film.telling_step())

    def _summary(self) -> str:
        return self._film.summary

    def save(
        self, path: str | PathLike[str], *, steps: Iterable[int] | None = None, seconds: float = 0.7
    ) -> None:
        """Write an .html file with a working slider, or a .gif with `seconds` to a frame.

        An HTML file holds at most 1,000 frames, and a GIF 300. `steps` chooses which.
        """
        suffix = Path(path).suffix.lower()
        if suffix == ".gif":
            export.write_gif(self._film, path, steps, seconds)
        elif suffix in (".html", ".htm"):
            Path(path).write_text(export.as_html(self._film, steps), encoding="utf-8")
        else:
            raise ValueError(f"End the file's name with .html or .gif, not {suffix!r}.")


class CodeStepper(Stepper):
    """A stepper over a watched function, which can go by call or by line."""

    def __init__(self, trace: Watched, puzzle: Puzzle | None, by: str) -> None:
        self._films = {pace: CodeFilm(trace, puzzle, pace == "line") for pace in ("call", "line")}
        super().__init__(self._films[by])
        self._pace = widgets.ToggleButtons(
            options=[("By call", "call"), ("By line", "line")],
            value=by,
            style={"button_width": "68px"},
            layout={"flex": "0 0 auto", "margin": "2px 0 0 8px"},
        )
        self._pace.observe(self._change_pace, "value")
        self._pace.add_class("puzzlelib-pace")
        self._controls.children += (self._pace, widgets.HTML(_PACE_STYLE, layout={"margin": "0"}))

    def _change_pace(self, change: Any) -> None:
        old, new = self._films[change.old], self._films[change.new]
        step = new.step_at(old.places[self.slider.value])
        with self.slider.hold_trait_notifications():
            self._film = new
            self.slider.max, self.slider.value = len(new) - 1, step
        self._show()


def stepper(
    trace_or_puzzle: Search, *, puzzle: Puzzle | None = None, by: str | None = None
) -> Stepper:
    """Step through a search with a slider.

    For a trace from `watch`, `puzzle` adds the board, and `by` is "call" or "line".
    """
    if by not in (None, "call", "line"):
        raise ValueError(f'by must be "call" or "line", not {by!r}.')
    trace = _recorded(trace_or_puzzle)
    if isinstance(trace, Watched):
        if puzzle is not None:
            require_puzzle(puzzle)
        pace = by or ("call" if trace.result.nodes > 1 else "line")
        return CodeStepper(trace, trace.puzzle if puzzle is None else puzzle, pace)
    if isinstance(trace, QueueTrace):
        return Stepper(RaceFilm({"Breadth-first search": trace}))
    return Stepper(SearchFilm(trace))


def side_by_side(searches: Mapping[str, Search] | Sequence[Search]) -> Stepper:
    """Put two or three searches on one slider. Give them as {"a title": trace_or_puzzle, ...}."""
    if isinstance(searches, Sequence):
        searches = {f"Search {number}": each for number, each in enumerate(searches, 1)}
    if not isinstance(searches, Mapping) or not 2 <= len(searches) <= 3:
        raise ValueError('Give two or three searches, as {"a title": trace, "another": trace}.')
    traces = {title: _recorded(search) for title, search in searches.items()}
    if any(isinstance(trace, Watched) for trace in traces.values()):
        raise TypeError("side_by_side takes traces from record. For one from watch, use stepper.")
    return Stepper(RaceFilm(traces))


def _recorded(search: Search) -> Trace:
    return require_steps(search if isinstance(search, Trace) else record(search))
