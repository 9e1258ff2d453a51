"""The grid, the graph or the tree that a watched function moves about in, at one moment."""

from puzzlelib.watching.reading import Reading
from puzzlelib.widgets.code.worlds.graph import GraphView
from puzzlelib.widgets.code.worlds.grid import GridView
from puzzlelib.widgets.code.worlds.nodes import NodesView
from puzzlelib.widgets.code.worlds.world import WorldView


def view_of(reading: Reading) -> WorldView | None:
    if (world := reading.world) is None:
        return None
    return {"grid": GridView, "nodes": NodesView}.get(world.kind, GraphView)(reading, world)
