"""The grid, the graph or the tree that a watched function moves about in, at one moment."""

from puzzlelib.view.films.code.worlds.graph import GraphView
from puzzlelib.view.films.code.worlds.grid import GridView
from puzzlelib.view.films.code.worlds.nodes import NodesView
from puzzlelib.view.films.code.worlds.world import WorldView
from puzzlelib.watching.reading import Reading


def view_of(reading: Reading) -> WorldView | None:
    if (world := reading.world) is None:
        return None
    return {"grid": GridView, "nodes": NodesView}.get(world.kind, GraphView)(reading, world)
