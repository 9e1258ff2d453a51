"""A maze, with the path, the marks and the queue."""

from itertools import pairwise

from puzzlelib.language import N_, tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.grid import Grid
from puzzlelib.pictures.svg import Picture, Size, circle, polyline, rect, stroke, text
from puzzlelib.puzzles.maze import Maze

_LEAST_RULED = 16  # Between smaller cells, lines would hide the floor.


class MazeBoard(Board):
    draws = Maze
    puzzle: Maze
    shows_path = True
    key, queue_key = N_("line: path, dots: marked"), N_("dots: marked, squares: queued")

    def draw(self, scene: Scene, room: Size) -> Picture:
        maze, head = self.puzzle, scene.path[-1]
        grid = Grid((maze.rows, maze.cols), head, room, (7, 34) if scene.alone else (11, 48))
        size, dots = grid.size, grid.dots
        rules = grid.lines(grid.rows[1:], grid.cols[1:], palette.RULE, 1)
        marked = [cell for cell in grid if scene.marked(cell)]
        queued = [cell for cell in grid if cell in scene.queued]
        moves = (move for move in pairwise(scene.path) if move[0] in grid and move[1] in grid)
        trail = "".join(polyline(map(grid.centre, move)) for move in dict.fromkeys(moves))
        parts = [
            rect(grid.area, palette.PAPER, palette.MUTED),
            dots(marked, palette.PALE_BLUE, 1) + dots(marked, palette.GREY, 0.18, "round"),
            rules if size >= _LEAST_RULED else "",
            dots(queued, palette.BROWN, 0.56) + dots(queued, palette.ORANGE, 0.43),
            dots((cell for cell in grid if not maze.is_floor(cell)), palette.WALL, 1.02),
            stroke(trail, palette.BLUE, max(size * 0.23, 2.5), stroke_linecap="round"),
        ]
        ends = {maze.start: ("S", palette.PAPER), maze.goal: ("G", palette.YELLOW)}
        radius = max(size / 3, 8)
        if head in grid:
            reach = radius * 1.35 if head in ends else size * 0.3
            parts.append(circle(*grid.centre(head), reach, palette.BLUE))
        for cell, (letter, fill) in ends.items():
            if cell in grid:
                x, y = grid.centre(cell)
                parts.append(circle(x, y, radius, fill, palette.INK))
                parts.append(
                    text(x, y + radius * 0.5, letter, radius * 1.4, anchor="middle", bold=True)
                )
        cross = stroke("M-9-9l18 18m0-18l-18 18", palette.RED, 4)
        parts += [grid.put(cell, cross, 30) for cell in scene.refused if cell in grid]
        said = N_("A maze of {size}, from {start} to {goal}; now at {cell}.")
        shape = f"{maze.rows}×{maze.cols}"
        alt = tr(said, size=shape, start=maze.start, goal=maze.goal, cell=head)
        return grid.picture("".join(parts), alt)
