"""Pipes, bushes and water."""

from collections.abc import Sequence

from puzzlelib.describe.text import label
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.boards.board import HALF_PAGE, Board, Captioned, Scene
from puzzlelib.pictures.grid import Grid
from puzzlelib.pictures.svg import SMALL, Box, Hotspot, Picture, Size
from puzzlelib.puzzles.pipes import OPENINGS, OPPOSITE, STEP, TREE, Flow, Inlet, Pipes

_TILE, _HALF = 48, 24  # as drawn, before scaling
_MOST_IN_OVERVIEW = 150
SIDES = {
    1: N_("top and right"),
    2: N_("right and bottom"),
    3: N_("left and bottom"),
    4: N_("left and top"),
    5: N_("left and right"),
    6: N_("top and bottom"),
}
_ANGLE = {Inlet.RIGHT: 0, Inlet.BOTTOM: 90, Inlet.LEFT: 180, Inlet.TOP: 270}
_WHOLE = Box(-_HALF, -_HALF, _TILE, _TILE)
_MARK = svg.rect(_WHOLE, palette.AMBER, palette.RULE) + svg.circle(17, 17, 4, palette.BROWN)
_SHRUB = svg.tag(
    "path",
    d="M-12 12A8 8 0 0 1-14-3A8 8 0 0 1-4-10A9 9 0 0 1 12-4A8 8 0 0 1 12 12Z",
    fill=palette.GREEN,
    stroke=palette.DARK_GREEN,
)


class PipesBoard(Board):
    draws = Pipes
    puzzle: Pipes
    key = N_("dots: marked")
    on_path = N_("Skip {name}: tile {mark} is already used by this route.")

    def sum_up(self, path: Sequence[Flow]) -> Captioned:
        after = self.draw(Scene(path, alone=True), HALF_PAGE)
        if after.note and max(self.puzzle.rows, self.puzzle.cols) <= _MOST_IN_OVERVIEW:
            return [
                (self._overview(path), tr("the whole board")),
                (after, tr("the end of the route")),
            ]
        before = self.draw(Scene(path[:1], alone=True), HALF_PAGE)
        return [(before, tr("before")), (after, tr("after"))]

    def draw(self, scene: Scene, room: Size) -> Picture:
        pipes, head = self.puzzle, scene.path[-1]
        pipes.require_state(head)
        sizes = (21, _TILE) if scene.alone else (26, 76)
        grid = Grid((pipes.rows, pipes.cols), head, room, sizes, flank=min(room.width / 8, 42))
        as_typed = scene.alone and list(scene.path) == [pipes.start]
        fresh = 0 if scene.undone else scene.fresh
        ground, pieces, spots = [], [], []
        wet = {state[:2]: turn for turn, state in enumerate(scene.path[:-1]) if state in grid}
        for cell in grid:
            code, box = scene.turned.get(cell, pipes.grid[cell[0]][cell[1]]), grid.box(cell)
            fill = palette.PALE_YELLOW if cell in scene.hinted else palette.PALE_GREEN
            ground.append(svg.rect(box, fill, palette.RULE))
            if scene.marked(cell):
                ground.append(grid.put(cell, _MARK, _TILE))
            sides = sorted(OPENINGS.get(code, ()))
            if cell in wet:
                sides = [scene.path[wet[cell]][2], OPPOSITE[scene.path[wet[cell] + 1][2]]]
            piece = _pipe(*sides) if sides else _SHRUB
            if cell in wet:
                turn = wet[cell] - (len(scene.path) - 1 - fresh)
                piece += _water(sides[0], sides[1], turn, fresh)
            pieces.append(grid.put(cell, piece, _TILE))
            if as_typed and grid.size > 36:
                pieces.append(svg.text(box.x + 3, box.y + 11, str(code), 10, palette.MUTED))
            said = N_("Tile {cell}: joins {sides}") if sides else N_("Tile {cell}: a bush")
            spots.append(Hotspot(cell, tr(said, cell=cell, sides=tr(SIDES.get(code, ""))), box))
        if (0, 0) in grid:
            pieces.append(_spout(grid, (0, 0), tr("in"), -1, wet=True))
        if (last := (pipes.rows - 1, pipes.cols - 1)) in grid:
            pieces.append(_spout(grid, last, tr("out"), 1, wet=head == pipes.goal))
        for state, colour in [(head, palette.BLUE), *((s, palette.RED) for s in scene.refused)]:
            if state in grid and not as_typed:
                pieces.append(grid.put(state, _arrival(state[2], colour), _TILE))
        for cell in filter(grid.__contains__, scene.hinted):
            ring = grid.box(cell).inset(2, 2, 2)
            pieces.append(
                svg.rect(ring, "none", palette.BROWN, 4, stroke_width=3, stroke_dasharray="6 3")
            )
        size = tr(
            "A pipe board of {rows} and {cols}.",
            rows=trn("{n} row", "{n:,} rows", pipes.rows),
            cols=trn("{n} column", "{n:,} columns", pipes.cols),
        )
        water = (
            N_("The water reaches the outlet.")
            if head == pipes.goal
            else N_("The water is at {state}.")
        )
        alt = sentences(size, tr(water, state=label(head)))
        return grid.picture("".join(ground + pieces), alt, spots, skip=0 if (0, 0) in grid else -1)

    def _overview(self, path: Sequence[Flow]) -> Picture:
        """The whole board from far away: the bushes as dots, and the route as a line."""
        pipes = self.puzzle
        grid = Grid((pipes.rows, pipes.cols), (0, 0), HALF_PAGE, (2, _TILE))
        bushes = (cell for cell in grid if pipes.grid[cell[0]][cell[1]] == TREE)
        route = svg.polyline(map(grid.centre, path))
        body = (
            svg.rect(grid.area, palette.PALE_GREEN, palette.RULE)
            + grid.dots(bushes, palette.GREEN, 0.8, "round")
            + svg.stroke(route, palette.BLUE, 2.5, stroke_linejoin="round")
        )
        said = N_("The route across the whole board of {rows}×{cols}. Dots are bushes.")
        return grid.picture(body, tr(said, rows=pipes.rows, cols=pipes.cols))


def _edge(side: Inlet, reach: float = _HALF) -> str:
    return f"{STEP[side][1] * reach:g} {STEP[side][0] * reach:g}"


def _course(inlet: Inlet, outlet: Inlet) -> str:
    return f"M{_edge(inlet)}L{_edge(inlet, 13)}Q0 0 {_edge(outlet, 13)}L{_edge(outlet)}"


def _pipe(*sides: Inlet) -> str:
    collars = "".join(f"M{_edge(side, _HALF - 4)}L{_edge(side)}" for side in sides)
    return (
        svg.stroke(_course(*sides), palette.MUTED, 16)
        + svg.stroke(_course(*sides), palette.METAL, 12)
        + svg.stroke(collars, palette.MUTED, 21)
    )


def _water(inlet: Inlet, outlet: Inlet, turn: int, fresh: int) -> str:
    """`turn` is this tile's place among the `fresh` ones that the water has just reached."""
    style = f"--turn:{turn};--of:{fresh}"
    running = {"class_": "puzzlelib-run", "pathLength": 1, "style": style} if turn >= 0 else {}
    stream = svg.stroke(_course(inlet, outlet), palette.BLUE, 12, **running)
    return stream + _turned(outlet, _CHEVRON)


_CHEVRON = svg.stroke("M11-4L16 0L11 4", palette.PAPER, 2)


def _turned(side: Inlet, body: str) -> str:
    return svg.tag("g", body, transform=f"rotate({_ANGLE[side]})")


def _spout(grid: Grid, cell: tuple[int, int], name: str, way: int, wet: bool) -> str:
    """A stub of pipe outside the board, on the left (`way` -1) or the right (1) of `cell`."""
    reach = min(grid.area.x * _TILE / grid.size - 2, 34)
    course = f"M{_HALF * way} 0h{reach * way:g}"
    stub = (
        svg.stroke(course, palette.MUTED, 16)
        + svg.stroke(course, palette.BLUE if wet else palette.METAL, 12)
        + svg.moved(_CHEVRON if wet else "", (_HALF + reach / 2) * way - 13, 0)
    )
    x, y = grid.centre(cell)
    x, y = x + (grid.size / 2 + 3) * way, y - grid.size / 6 - 4
    words = svg.text(x, y, name, SMALL, palette.BLUE, "start" if way > 0 else "end", bold=True)
    return grid.put(cell, stub, _TILE) + words


def _arrival(inlet: Inlet, colour: str) -> str:
    """A frame round the tile that the water is about to enter, and an arrow where it does."""
    frame = svg.rect(_WHOLE.inset(1, 1, 1), "none", colour, 4, stroke_width=3)
    arrow = svg.tag(
        "path", d="M27-9L13 0L27 9Z", fill=colour, stroke=palette.PAPER, stroke_width=1.5
    )
    cross = svg.circle(0, 0, 9, colour) + svg.stroke("M-4-4L4 4M4-4L-4 4", palette.PAPER, 2)
    return frame + _turned(inlet, arrow) + (cross if colour == palette.RED else "")
