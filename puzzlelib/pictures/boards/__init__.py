"""A board for each built-in puzzle, and a general one for any other."""

from puzzlelib.pictures.boards.board import Board
from puzzlelib.pictures.boards.frogs import FrogsBoard
from puzzlelib.pictures.boards.jugs import JugsBoard
from puzzlelib.pictures.boards.maze import MazeBoard
from puzzlelib.pictures.boards.pipes import PipesBoard
from puzzlelib.pictures.boards.queens import QueensBoard
from puzzlelib.search.puzzle import Puzzle

_BUILT_IN = FrogsBoard, JugsBoard, MazeBoard, PipesBoard, QueensBoard


def board_for(puzzle: Puzzle | None) -> Board:
    for board in () if hasattr(puzzle, "picture") else _BUILT_IN:
        if isinstance(puzzle, board.draws):
            return board(puzzle)
    return Board(puzzle)
