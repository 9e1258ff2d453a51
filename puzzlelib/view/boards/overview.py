"""A whole pipe board from far away: the trees as dots, and the route as a line."""

from collections.abc import Sequence

from puzzlelib.puzzles.pipes import TREE, Flow, Pipes
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, polyline, rect, stroke

MOST_TILES = 150


def draw_overview(pipes: Pipes, path: Sequence[Flow]) -> Picture:
    unit = 400 / max(pipes.rows, pipes.cols)
    trees = "".join(
        f"M{(col + 0.5) * unit:.4g} {(row + 0.5) * unit:.4g}h.1"
        for row, codes in enumerate(pipes.grid)
        for col, code in enumerate(codes)
        if code == TREE
    )
    route = polyline(((col + 0.5) * unit, (row + 0.5) * unit) for row, col, _ in path)
    ground = Box(0, 0, pipes.cols * unit, pipes.rows * unit)
    body = (
        rect(ground, palette.PALE_GREEN, palette.RULE)
        + stroke(trees, palette.GREEN, unit * 0.8, stroke_linecap="round")
        + stroke(route, palette.BLUE, 2.5, stroke_linejoin="round")
    )
    alt = f"The route across the whole board of {pipes.rows}×{pipes.cols}."
    return Picture(body, ground.width + unit, ground.height, alt, "The route; dots are trees.")
