"""One drawing for each puzzle's board, used by every tool."""

from collections.abc import Callable
from typing import Any

from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.jugs import Jugs
from puzzlelib.puzzles.maze import Maze
from puzzlelib.puzzles.pipes import Pipes
from puzzlelib.puzzles.queens import Queens
from puzzlelib.search.puzzle import Puzzle
from puzzlelib.view.boards.frogs import draw_frogs
from puzzlelib.view.boards.jugs import draw_jugs
from puzzlelib.view.boards.maze import draw_maze
from puzzlelib.view.boards.pipes import draw_pipes
from puzzlelib.view.boards.plain import draw_plain
from puzzlelib.view.boards.queens import draw_queens
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing.svg import Picture

_DRAWINGS: dict[type, Callable[[Any, Scene], Picture]] = {
    Frogs: draw_frogs,
    Pipes: draw_pipes,
    Maze: draw_maze,
    Jugs: draw_jugs,
    Queens: draw_queens,
}


def board(puzzle: Puzzle | None, scene: Scene) -> Picture:
    for kind, draw in _DRAWINGS.items():
        if isinstance(puzzle, kind) and not hasattr(puzzle, "picture"):
            return draw(puzzle, scene)
    return draw_plain(puzzle, scene)
