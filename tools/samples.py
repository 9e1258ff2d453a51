"""Puzzles of any size, for the benchmark and the tests."""

from puzzlelib import Maze


class Chain:
    start = 0

    def __init__(self, length):
        self.length = length

    def children(self, state):
        return [state + 1]

    def is_goal(self, state):
        return state == self.length


def open_maze(side):
    rows = ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "G"]
    return Maze.parse("\n".join(rows))
