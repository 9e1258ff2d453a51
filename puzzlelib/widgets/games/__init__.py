"""Playing and predicting: the rules of each game, and its frames. None of it needs ipywidgets."""

from puzzlelib.pictures.boards.board import Board
from puzzlelib.pictures.boards.frogs import FrogsBoard
from puzzlelib.pictures.boards.pipes import PipesBoard
from puzzlelib.widgets.games.frogs import FrogsGame
from puzzlelib.widgets.games.game import Game
from puzzlelib.widgets.games.moves import MovesGame
from puzzlelib.widgets.games.pipes import PipesGame


def game_for(board: Board) -> Game:
    """Frogs and pipes are played on their boards. Any other puzzle gets a button for each move."""
    if isinstance(board, FrogsBoard):
        return FrogsGame(board.puzzle)
    return PipesGame(board.puzzle) if isinstance(board, PipesBoard) else MovesGame(board.puzzle)
