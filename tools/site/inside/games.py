"""The games on a reading page."""

import base64
import pickle
from functools import cache
from typing import Any

from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Board
from puzzlelib.widgets.games import game_for
from puzzlelib.widgets.games.frames import draw_game
from puzzlelib.widgets.games.game import Game


def packed(puzzle: Any) -> str:
    """A puzzle as text, which the build writes into the page."""
    return base64.b64encode(pickle.dumps(puzzle)).decode()


@cache
def _game(number: int, puzzle: str) -> tuple[Game, Board]:
    board = board_for(pickle.loads(base64.b64decode(puzzle)))
    return game_for(board), board


def act(number: int, puzzle: str, action: str | int) -> dict[str, Any]:
    """Press "undo", "reset" or "hint", or a spot by its index, in one of the page's games."""
    game, board = _game(number, puzzle)
    if isinstance(action, int):
        game.click(draw_game(game, board).columns[0].spots[action].target)
    else:
        {"undo": game.undo, "reset": game.reset, "hint": game.hint}[action]()
    return shown(game, board)


def shown(game: Game, board: Board) -> dict[str, Any]:
    """The frame, and where its spots are as fractions of the board's column."""
    frame = draw_game(game, board)
    picture = frame.columns[0]
    wholes = picture.width, picture.height, picture.width, picture.height
    spots = [
        {"name": spot.name, "box": [a / b for a, b in zip(spot.box, wholes, strict=True)]}
        for spot in picture.spots
    ]
    return {"html": frame.html(moving=True), "spots": spots, "single": len(frame.columns) == 1}
