"""A maze, with the path, the marks and the queue."""

import re
from itertools import pairwise

from puzzlelib.formats.maze import WALL, Cell
from puzzlelib.puzzles.maze import Maze
from puzzlelib.view.boards.scene import Scene, part_note, window
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, circle, rect, stroke, text

_CELL, _MARGIN = 30, 22


def draw_maze(maze: Maze, scene: Scene) -> Picture:
    head = scene.path[-1]
    span = 80 if scene.roomy else 20
    rows, cols = window(maze.rows, head[0], span), window(maze.cols, head[1], span)

    def centre(cell: Cell) -> tuple[float, float]:
        return _MARGIN + (cell[1] - cols[0] + 0.5) * _CELL, _MARGIN + (
            cell[0] - rows[0] + 0.5
        ) * _CELL

    def spot(cell: Cell) -> str:
        return "{:g} {:g}".format(*centre(cell))

    def dots(cells: list[Cell], colour: str, size: float, shape: str) -> str:
        return stroke(
            "".join(f"M{spot(cell)}h.1" for cell in cells), colour, size, stroke_linecap=shape
        )

    floor = Box(_MARGIN, _MARGIN, len(cols) * _CELL, len(rows) * _CELL)
    cells = [(row, col) for row in rows for col in cols]
    marked = [cell for cell in cells if scene.marked(cell)]
    queued = [cell for cell in cells if cell in scene.queued]
    walls = "".join(
        f"M{spot((row, cols[0] + run.start()))}h{(len(run[0]) - 1) * _CELL + 0.1}"
        for row in rows
        for run in re.finditer(WALL + "+", maze._lines[row][cols[0] : cols.stop])
    )
    trail = "".join(
        f"M{spot(one)}L{spot(other)}"
        for one, other in dict.fromkeys(pairwise(scene.path))
        if one[0] in rows and one[1] in cols and other[0] in rows and other[1] in cols
    )
    parts = [
        rect(floor, palette.PAPER, palette.MUTED),
        dots(marked, palette.PALE_BLUE, _CELL, "square") + dots(marked, palette.GREY, 5, "round"),
        dots(queued, palette.BROWN, 17, "square") + dots(queued, palette.ORANGE, 13, "square"),
        stroke(walls, "#44505c", _CELL + 0.4, stroke_linecap="square"),
        stroke(trail, palette.BLUE, 7, stroke_linecap="round"),
    ]
    ends = (maze.start, "S", palette.PAPER), (maze.goal, "G", palette.YELLOW)
    if head[0] in rows and head[1] in cols:
        parts.append(
            circle(*centre(head), 13.5 if head in (maze.start, maze.goal) else 9, palette.BLUE)
        )
    for cell, letter, fill in (end for end in ends if end[0][0] in rows and end[0][1] in cols):
        x, y = centre(cell)
        parts += (
            circle(x, y, 10, fill, palette.INK),
            text(x, y + 4.7, letter, 13, anchor="middle", bold=True),
        )
    for cell in scene.refused:
        parts.append(stroke(f"M{spot(cell)}m-9-9l18 18m0-18l-18 18", palette.RED, 4))
    every = 1 if max(len(rows), len(cols)) <= 20 else 5
    for row in (row for row in rows if row % every == 0):
        parts.append(text(_MARGIN - 3, centre((row, 0))[1] + 4, str(row), 11, palette.MUTED, "end"))
    for col in (col for col in cols if col % every == 0):
        parts.append(text(centre((0, col))[0], _MARGIN - 6, str(col), 11, palette.MUTED, "middle"))
    alt = f"A maze of {maze.rows}×{maze.cols}, from {maze.start} to {maze.goal}; now at {head}."
    note = part_note(rows, cols, maze.rows, maze.cols)
    return Picture("".join(parts), floor.width + _MARGIN + 8, floor.height + _MARGIN + 4, alt, note)
