"""Playing a puzzle: see-through buttons laid over its picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.pipes import Pipes
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.words import shorten
from puzzlelib.view.drawing.palette import INK
from puzzlelib.view.drawing.svg import Picture
from puzzlelib.view.films.playing import draw_game
from puzzlelib.view.games.hopping import Hopping
from puzzlelib.view.games.plumbing import Plumbing
from puzzlelib.view.games.walk import Walk
from puzzlelib.view.widgets.base import Illustrated

_MOST_BUTTONS = 12
_STYLE = f"""<style>
.puzzlelib-spot.jupyter-button {{ background: none; color: transparent; border-radius: 8px }}
.puzzlelib-spot.jupyter-button:hover, .puzzlelib-spot.jupyter-button:focus-visible:enabled {{
  outline: 2px dotted {INK}; outline-offset: -3px }}
</style>"""


class Game(Illustrated):
    def __init__(self, game: Walk | Plumbing) -> None:
        super().__init__()
        self._game = game
        self._buttons: list[widgets.Button] = []
        self._actions: list[Callable[[], None]] = []
        self._first_choice = 0
        self._screen.layout.grid_area = "1 / 1"
        self._table = widgets.GridBox([self._screen], layout={"overflow": "auto hidden"})
        self._choices = widgets.HBox(layout={"flex_flow": "row wrap"})
        tools = {"Undo": game.undo, "Reset": game.reset, "Hint": game.hint}
        toolbar = [self._button(name, partial(self._do, action)) for name, action in tools.items()]
        self.children = [
            widgets.HBox([*toolbar, widgets.HTML(_STYLE)]),
            self._table,
            self._choices,
            self._trouble,
        ]
        self._show()

    def _still(self) -> Picture:
        return draw_game(self._game)

    def _do(self, action: Callable[[], None]) -> None:
        self._first_choice = 0
        action()
        self._show()

    def _show(self) -> None:
        picture, game = self._still(), self._game
        self._screen.value = picture.svg()
        self._table.layout.grid_template_columns = f"{round(picture.width)}px"
        if isinstance(game, Hopping | Plumbing) and picture.spots:
            buttons = self._offer(
                [(spot.name, partial(game.click, spot.target)) for spot in picture.spots]
            )
            for button, spot in zip(buttons, picture.spots, strict=True):
                x, y, width, height = spot.box
                button.add_class("puzzlelib-spot")
                button.layout.grid_area, button.layout.margin = "1 / 1", f"{y:.0f}px 0 0 {x:.0f}px"
                button.layout.width, button.layout.height = f"{width:.0f}px", f"{height:.0f}px"
            self._table.children = [self._screen, *buttons]
        elif isinstance(game, Walk):
            self._choices.children = self._offer(self._moves(game))

    def _moves(self, game: Walk) -> list[tuple[str, Callable[[], None]]]:
        children = game.choices()
        after = self._first_choice + _MOST_BUTTONS
        moves: list[tuple[str, Callable[[], None]]] = [
            (shorten(game.describe(child), 50), partial(game.move, child))
            for child in children[self._first_choice : after]
        ]
        if len(children) > _MOST_BUTTONS:
            turn_page = partial(
                setattr, self, "_first_choice", after if after < len(children) else 0
            )
            moves.append((f"Other moves ({len(children):,} in all)", turn_page))
        return moves

    def _offer(self, offers: list[tuple[str, Callable[[], None]]]) -> list[Any]:
        """A button for each offer. Buttons are reused, so that the keyboard keeps its place."""
        self._actions = [action for _, action in offers]
        for index in range(len(self._buttons), len(offers)):
            self._buttons.append(self._button("", partial(self._press, index)))
        for button, (words, _) in zip(self._buttons, offers, strict=False):
            button.description = button.tooltip = words
        return self._buttons[: len(offers)]

    def _press(self, index: int) -> None:
        if index < len(self._actions):  # A quick second click may outlive its button.
            self._do(self._actions[index])


def play(puzzle: Puzzle) -> Game:
    """Play a puzzle by hand: click the frogs or the pipes, or choose among the children."""
    if hasattr(puzzle, "picture") or not isinstance(puzzle, Frogs | Pipes):
        return Game(Walk(puzzle))
    return Game(Hopping(puzzle) if isinstance(puzzle, Frogs) else Plumbing(puzzle))
