"""Depth-first search through puzzles: define the state, generate its children, search.

The names in `__all__` are the public interface. The modules behind them are for reading.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from puzzlelib.language import set_language
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.jugs import Jugs
from puzzlelib.puzzles.maze import Maze
from puzzlelib.puzzles.pipes import Inlet, Pipes
from puzzlelib.puzzles.queens import Queens
from puzzlelib.search.breadth_first import breadth_first
from puzzlelib.search.budget import GaveUp
from puzzlelib.search.deepening import iterative_deepening
from puzzlelib.search.depth_first import solutions, solve
from puzzlelib.search.display import ShownAsPicture as _ShownAsPicture
from puzzlelib.search.estimate import estimate
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.result import Result
from puzzlelib.trace.breadth_first import record_breadth_first
from puzzlelib.trace.depth_first import record
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.watch import watch

if TYPE_CHECKING:
    from puzzlelib.exercises.authoring import exercise
    from puzzlelib.exercises.catalogue import check
    from puzzlelib.exercises.feedback import Feedback
    from puzzlelib.exercises.puzzle_check import check_puzzle
    from puzzlelib.pictures.plots import draw_graph, draw_tree
    from puzzlelib.pictures.stills import draw_data, draw_moves, draw_path, draw_state
    from puzzlelib.widgets.play import play
    from puzzlelib.widgets.predict import predict
    from puzzlelib.widgets.stepper import side_by_side, stepper
    from puzzlelib.widgets.why import why

__all__ = [
    "Puzzle", "State", "Frogs", "Pipes", "Inlet", "Maze", "Jugs", "Queens",
    "solve", "solutions", "breadth_first", "iterative_deepening", "estimate", "Result", "GaveUp",
    "record", "record_breadth_first", "watch", "why", "Trace",
    "draw_state", "draw_moves", "draw_path", "draw_tree", "draw_graph", "draw_data",
    "stepper", "side_by_side", "play", "predict",
    "exercise", "check", "check_puzzle", "Feedback", "set_language",
]  # fmt: skip

# These need plotting or widget packages, so they are loaded on first use.
_HOMES = {
    "check": "exercises.catalogue",
    "check_puzzle": "exercises.puzzle_check",
    "exercise": "exercises.authoring",
    "Feedback": "exercises.feedback",
    "draw_data": "pictures.stills",
    "draw_graph": "pictures.plots",
    "draw_itself": "pictures.stills",
    "draw_moves": "pictures.stills",
    "draw_path": "pictures.stills",
    "draw_state": "pictures.stills",
    "draw_tree": "pictures.plots",
    "play": "widgets.play",
    "predict": "widgets.predict",
    "side_by_side": "widgets.stepper",
    "stepper": "widgets.stepper",
    "why": "widgets.why",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'puzzlelib' has no attribute {name!r}")
    return getattr(_import_module(f"puzzlelib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


_ShownAsPicture._draw = lambda shown: __getattr__("draw_itself")(shown)  # noqa: SLF001
