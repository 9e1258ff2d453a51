"""Playing a puzzle: see-through buttons laid over its picture, or a button for each move."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from puzzlelib.language import tr
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Board
from puzzlelib.pictures.svg import Picture
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.search.validation import require_puzzle
from puzzlelib.widgets import cells
from puzzlelib.widgets.base import Widget, box, set_shown
from puzzlelib.widgets.frames.frame import Frame
from puzzlelib.widgets.games import game_for
from puzzlelib.widgets.games.frames import draw_game
from puzzlelib.widgets.games.game import Offer

_MOST_BUTTONS = 12


class GameWidget(Widget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board, self.game = board, game_for(board)
        for earlier in cells.being_replaced():  # Shift+Enter runs the cell that was just played.
            if isinstance(earlier, GameWidget) and type(earlier.game) is type(self.game):
                self.game.resume(earlier.game)
        self._buttons: list[widgets.Button] = []
        self._actions: list[Callable[[], None]] = []
        self._first_choice = 0
        self._banner, self._tree = widgets.HTML(), widgets.HTML()
        self._table, self._offers = box([self._screen], "table", "whole"), box([], "bar", "offers")
        columns = [self._table, box([self._tree], "table")]
        self._sheet = box([box([each], "column") for each in columns], "sheet", "moving")
        if self.game.tries() is None:
            self.add_class("puzzlelib-single")
            set_shown(self._sheet.children[1], False)
        set_shown(self._offers, self.game.offers() is not None)
        self._tools = [
            self._button(tr("Undo"), partial(self._do, self.game.undo)),
            self._button(tr("Reset"), partial(self._do, self.game.reset)),
            self._button(tr("Hint"), partial(self._do, self.game.hint)),
        ]
        self._hold(box(self._tools, "bar"), self._banner, self._offers, self._sheet)
        self._show()

    def _still(self) -> Frame:
        return draw_game(self.game, self._board)

    def _do(self, action: Callable[[], None]) -> None:
        self._first_choice = 0
        action()
        self._show()

    def _show(self) -> None:
        frame = self._still()
        self._banner.value = frame.banner()
        for screen, picture in zip((self._screen, self._tree), frame.columns, strict=False):
            screen.value = picture.svg(on_paper=False)
        if (offers := self.game.offers()) is None:
            self._lay_over(frame.columns[0])
        else:
            self._offers.children = self._offer(self._page(offers))

    def _lay_over(self, picture: Picture) -> None:
        spots = picture.spots
        buttons = self._offer(
            [(each.name, partial(self.game.click, each.target)) for each in spots]
        )
        for button, spot in zip(buttons, spots, strict=False):
            button.add_class("puzzlelib-spot")
            wholes = picture.width, picture.height, picture.width, picture.height
            with button.layout.hold_sync():
                for side, part, whole in zip(
                    ("left", "top", "width", "height"), spot.box, wholes, strict=True
                ):
                    setattr(button.layout, side, f"{part / whole:.2%}")
        self._table.children = [self._screen, *buttons]

    def _page(self, offers: list[Offer]) -> list[Offer]:
        if len(offers) <= _MOST_BUTTONS:
            return offers
        after = self._first_choice + _MOST_BUTTONS
        turn_page = partial(setattr, self, "_first_choice", after if after < len(offers) else 0)
        more = tr("Other moves ({n:,} in all)", n=len(offers)), turn_page
        return [more, *offers[self._first_choice : after]]

    def _offer(self, offers: list[Offer]) -> list[Any]:
        """A button for each offer. Buttons are reused, so that the keyboard keeps its place."""
        self._actions = [action for _, action in offers]
        for index in range(len(self._buttons), len(offers)):
            self._buttons.append(self._button("", partial(self._press, index)))
        for index, button in enumerate(self._buttons):
            button.description = button.tooltip = offers[index][0] if index < len(offers) else ""
            set_shown(button, index < len(offers))
        return self._buttons

    def _press(self, index: int) -> None:
        if index < len(self._actions):  # A quick second click may outlive its button.
            self._do(self._actions[index])
        if index >= len(self._actions):  # A hidden button drops the focus, which Shift+Enter needs.
            (self._buttons if self._actions else self._tools)[0].focus()


def play(puzzle: Puzzle) -> GameWidget:
    """Return a widget in which to play by hand. Running its cell again keeps the game.

    puzzle: frogs and pipes are clicked; any other puzzle gets a button for each child.
    """
    require_puzzle(puzzle)
    return GameWidget(board_for(puzzle))
