"""Pipes, trees and water."""

from collections.abc import Sequence
from itertools import pairwise

from puzzlelib.puzzles.pipes import OPENINGS, OPPOSITE, STEP, TREE, Cell, Inlet, Pipes
from puzzlelib.support.words import count, label
from puzzlelib.view.boards.scene import Scene, part_note, window
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, Spot, circle, moved, rect, stroke, tag, text

_TILE, _SIDE, _TOP = 48, 44, 20
_HALF = _TILE // 2
_ANGLE = {Inlet.RIGHT: 0, Inlet.BOTTOM: 90, Inlet.LEFT: 180, Inlet.TOP: 270}
_MARK = rect(Box(-_HALF, -_HALF, _TILE, _TILE), "#f5cf7a", palette.RULE) + circle(
    17, 17, 4, palette.BROWN
)
_TREE = rect(Box(-3, 4, 6, 14), palette.BROWN) + tag(
    "path",
    d="M-9 8A8 8 0 0 1-11-7A11 11 0 0 1 11-7A8 8 0 0 1 9 8Z",
    fill=palette.GREEN,
    stroke=palette.DARK_GREEN,
)


def draw_pipes(pipes: Pipes, scene: Scene, grid: Sequence[Sequence[int]] | None = None) -> Picture:
    """The board, with water along `scene.path`. A game passes its own turning as `grid`."""
    head = scene.path[-1]
    if not isinstance(head, tuple) or len(head) != 3:
        raise ValueError("A state of the pipes is (row, col, inlet), such as (0, 0, 1).")
    span = 16 if scene.roomy else 8
    rows, cols = window(pipes.rows, head[0], span), window(pipes.cols, head[1], span)
    wet = {
        (state[0], state[1]): (state[2], OPPOSITE[child[2]])
        for state, child in pairwise(scene.path)
        if state[0] in rows and state[1] in cols
    }

    def box(row: int, col: int) -> Box:
        return Box(_SIDE + (col - cols[0]) * _TILE, _TOP + (row - rows[0]) * _TILE, _TILE, _TILE)

    def at(cell: Cell, body: str) -> str:
        return moved(body, box(*cell).x + _HALF, box(*cell).y + _HALF)

    ground, pieces, spots = [], [], []
    for row in rows:
        ground.append(
            text(_SIDE - 6, box(row, 0).y + (28 if row else 45), str(row), 11, palette.MUTED, "end")
        )
        for col in cols:
            code = (grid or pipes.grid)[row][col]
            fill = palette.PALE_YELLOW if (row, col) in scene.hinted else palette.PALE_GREEN
            ground.append(rect(box(row, col), fill, palette.RULE))
            if scene.marked((row, col)):
                ground.append(at((row, col), _MARK))
            sides = wet.get((row, col)) or sorted(OPENINGS.get(code, ()))
            piece = _pipe(sides[0], sides[1], (row, col) in wet) if sides else _TREE
            if len(scene.path) == 1 and scene.roomy and grid is None:  # the board as it was typed
                piece += text(-_HALF + 3, -_HALF + 11, str(code), 10, palette.MUTED)
            pieces.append(at((row, col), piece))
            joins = " and ".join(Inlet(side).name.lower() for side in sides)
            name = f"Tile ({row}, {col}): " + (f"joins {joins}" if code != TREE else "a tree")
            spots.append(Spot((row, col), name, box(row, col)))
    for col in cols:
        ground.append(text(box(0, col).x + _HALF, 13, str(col), 11, palette.MUTED, "middle"))
    if rows[0] == cols[0] == 0:
        pieces.append(at((0, -1), _spout("in", 1, wet=True)))
    if (rows[-1], cols[-1]) == (pipes.rows - 1, pipes.cols - 1):
        pieces.append(at(pipes.key(pipes.goal), _spout("out", -1, wet=head == pipes.goal)))
    for state, colour in [(head, palette.BLUE), *((each, palette.RED) for each in scene.refused)]:
        if state[0] in rows and state[1] in cols and (len(scene.path) > 1 or not scene.roomy):
            pieces.append(at(state[:2], _arrival(state[2], colour)))
    for cell in scene.hinted:
        if cell[0] in rows and cell[1] in cols:
            ring = box(*cell).inset(2, 2, 2)
            pieces.append(
                rect(ring, "none", palette.BROWN, 4, stroke_width=3, stroke_dasharray="6 3")
            )
    alt = f"A pipe board of {count(pipes.rows, 'row')} and {count(pipes.cols, 'column')}. " + (
        "The water reaches the outlet." if head == pipes.goal else f"The water is at {label(head)}."
    )
    width, height = len(cols) * _TILE + 2 * _SIDE, len(rows) * _TILE + _TOP + 4
    note = part_note(rows, cols, pipes.rows, pipes.cols)
    return Picture("".join(ground + pieces), width, height, alt, note, spots)


def _edge(side: Inlet, reach: float = _HALF) -> str:
    return f"{STEP[side][1] * reach:g} {STEP[side][0] * reach:g}"


def _pipe(inlet: Inlet, outlet: Inlet, wet: bool) -> str:
    course = f"M{_edge(inlet)}L{_edge(inlet, 13)}Q0 0 {_edge(outlet, 13)}L{_edge(outlet)}"
    collars = "".join(f"M{_edge(side, _HALF - 4)}L{_edge(side)}" for side in (inlet, outlet))
    return (
        stroke(course, palette.MUTED, 16)
        + stroke(course, palette.BLUE if wet else "#e4e8ec", 12)
        + stroke(collars, palette.MUTED, 21)
        + (stroke(course, palette.BLUE, 9) + _turned(outlet, _CHEVRON) if wet else "")
    )


_CHEVRON = stroke("M11-4L16 0L11 4", palette.PAPER, 2)


def _turned(side: Inlet, body: str) -> str:
    return tag("g", body, transform=f"rotate({_ANGLE[side]})")


def _spout(name: str, way: int, wet: bool) -> str:
    """A stub of pipe outside the board, on its left (`way` 1) or its right (-1)."""
    course = f"M{-10 * way} 0H{_HALF * way}"
    return (
        stroke(course, palette.MUTED, 16)
        + stroke(course, palette.BLUE if wet else "#e4e8ec", 12)
        + moved(_CHEVRON if wet else "", 7 * way - 13, 0)
        + text(6 * way, -13, name, 12, palette.BLUE, "middle", bold=True)
    )


def _arrival(inlet: Inlet, colour: str) -> str:
    """A frame round the tile that the water is about to enter, and an arrow where it does."""
    frame = rect(
        Box(-_HALF + 1, -_HALF + 1, _TILE - 2, _TILE - 2), "none", colour, 4, stroke_width=3
    )
    arrow = tag("path", d="M27-9L13 0L27 9Z", fill=colour, stroke=palette.PAPER, stroke_width=1.5)
    cross = circle(0, 0, 9, colour) + stroke("M-4-4L4 4M4-4L-4 4", palette.PAPER, 2)
    return frame + _turned(inlet, arrow) + (cross if colour == palette.RED else "")
