"""A chessboard, its queens, and the squares that they attack in the next row."""

from puzzlelib.puzzles.queens import Queens
from puzzlelib.view.boards.scene import Scene, part_note, window
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, circle, moved, rect, stroke, tag, text

_SQUARE, _MARGIN = 34, 20
_CROWN = tag(
    "path", d="M-9 7L-12-7L-5 0L0-10L5 0L12-7L9 7ZM-9 9H9V12H-9Z", fill=palette.INK
) + "".join(circle(x, y, 2.2, palette.INK) for x, y in [(-12, -8), (0, -11), (12, -8)])
_CROSS = stroke("M-5-5L5 5M5-5L-5 5", palette.RED, 2.5)
_RING = circle(0, 0, 6, "none", palette.BLUE, stroke_width=2.5)


def draw_queens(queens: Queens, scene: Scene) -> Picture:
    state, span = scene.path[-1], 32 if scene.roomy else 16
    rows = window(queens.n, len(state), span)
    cols = window(queens.n, state[-1] if state else 0, span)
    safe = {child[-1] for child in queens.children(state)}
    parts = []
    for down, row in enumerate(rows):
        y = _MARGIN + down * _SQUARE
        parts.append(text(_MARGIN - 4, y + 21, str(row), 11, palette.MUTED, "end"))
        for across, col in enumerate(cols):
            x = _MARGIN + across * _SQUARE
            parts.append(
                rect(Box(x, y, _SQUARE, _SQUARE), "#e2d5b8" if (row + col) % 2 else "#faf5e9")
            )
            if down == 0:
                parts.append(text(x + _SQUARE / 2, 14, str(col), 11, palette.MUTED, "middle"))
            if row == len(state) or (row < len(state) and state[row] == col):
                piece = _CROWN if row < len(state) else _RING if col in safe else _CROSS
                parts.append(moved(piece, x + _SQUARE / 2, y + _SQUARE / 2))
    squares = Box(_MARGIN, _MARGIN, len(cols) * _SQUARE, len(rows) * _SQUARE)
    parts.append(rect(squares, "none", palette.MUTED))
    alt = f"A chessboard of {queens.n}×{queens.n}, with queens in columns {state}."
    note = part_note(rows, cols, queens.n, queens.n)
    return Picture(
        "".join(parts), squares.width + _MARGIN + 6, squares.height + _MARGIN + 4, alt, note
    )
