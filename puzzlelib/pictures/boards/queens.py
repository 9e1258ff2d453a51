"""A chessboard, its queens, and the squares that they attack in the next row."""

from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.grid import Grid
from puzzlelib.pictures.svg import Picture, Size, circle, rect, stroke, tag
from puzzlelib.puzzles.queens import Queens

_SQUARE = 34
_CROWN = tag(
    "path", d="M-9 7L-12-7L-5 0L0-10L5 0L12-7L9 7ZM-9 9H9V12H-9Z", fill=palette.INK
) + "".join(circle(x, y, 2.2, palette.INK) for x, y in [(-12, -8), (0, -11), (12, -8)])
_CROSS = stroke("M-5-5L5 5M5-5L-5 5", palette.RED, 2.5)
_RING = circle(0, 0, 6, "none", palette.BLUE, stroke_width=2.5)


class QueensBoard(Board):
    draws = Queens
    puzzle: Queens
    shows_path = True

    def draw(self, scene: Scene, room: Size) -> Picture:
        n, state = self.puzzle.n, scene.path[-1]
        focus = len(state), state[-1] if state else 0
        grid = Grid((n, n), focus, room, (15, _SQUARE if scene.alone else 60))
        safe = {child[-1] for child in self.puzzle.children(state)}
        parts = [rect(grid.area, palette.CREAM, palette.MUTED)]
        for cell in grid:
            row, col = cell
            if (row + col) % 2:
                parts.append(rect(grid.box(cell), palette.SAND))
            if row == len(state):
                parts.append(grid.put(cell, _RING if col in safe else _CROSS, _SQUARE))
            elif row < len(state) and state[row] == col:
                parts.append(grid.put(cell, _CROWN, _SQUARE))
        alt = tr("A chessboard of {n}×{n}, with queens in columns {state}.", n=n, state=state)
        return grid.picture("".join(parts), alt)
