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


SUDOKU = """
def fits(board, row, col, digit):
    box = [board[row // 3 * 3 + i // 3][col // 3 * 3 + i % 3] for i in range(9)]
    return digit not in board[row] + [line[col] for line in board] + box

def sudoku(board):
    for row in range(9):
        for col in range(9):
            if board[row][col] == 0:
                for digit in range(1, 10):
                    if fits(board, row, col, digit):
                        board[row][col] = digit
                        if sudoku(board):
                            return True
                        board[row][col] = 0
                return False
    return True

clues = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
board = [[int(digit) for digit in clues[at : at + 9]] for at in range(0, 81, 9)]
"""
