import random
import re

import numpy as np
import pytest

from puzzlelib import Maze, breadth_first, solve
from tests.formats.support import assert_refused, short

MAZE = "#####\n#A  #\n# #B#\n#####"


@pytest.mark.parametrize(
    "text",
    [
        MAZE.replace("A", "S").replace("B", "E"),
        MAZE.replace("A", "s").replace("B", "g").replace(" ", "."),
        MAZE.replace("#", "%").replace("A", "P").replace("B", "."),
        "\ufeffMaze 1\r\n\r\n" + MAZE.replace("\n", "  \r\n") + "\r\n\r\n",
        "\n    " + MAZE.replace("\n", "\n    ") + "\n",
        MAZE.replace("\n", "\n\n"),
        MAZE.replace("\n", "\n    "),
        "4 5\n" + MAZE,
        "Legend: # wall, space floor\n" + MAZE + "\nA = start, B = goal",
        " " + MAZE.replace("B#", "B").replace("\n", "\n "),
        "\n".join(" ".join(line) for line in MAZE.splitlines()),
        "\n".join(",".join(line).replace(" ", "") for line in MAZE.splitlines()),
        "\n".join(" ".join(line) for line in MAZE.replace(" ", ".").splitlines()),
        "\n".join("  ".join(line) for line in MAZE.splitlines()),
        "\n".join("," + ",".join(line) + ",," for line in MAZE.splitlines()) + "\n,,,,,,,",
        *(MAZE.replace("#", wall) for wall in "X*+█"),
        "+-+-+\n|S  |\n+ +E+\n+-+-+",
        MAZE.replace(" ", "o"),
        MAZE.replace("B", "T"),
        "Can you solve this?\n```\n" + MAZE + "\n```\nThanks",
        "maze = " + str(MAZE.splitlines()),
        str([list(line) for line in MAZE.splitlines()]),
        "\n".join(f"{n}. {line}" for n, line in enumerate(MAZE.splitlines(), 1)),
        ",A,B,C,D,E" + "".join(f"\n{n}," + ",".join(r) for n, r in enumerate(MAZE.split("\n"), 1)),
    ],
)
def test_typed_mazes(text, tmp_path):
    (tmp_path / "maze.txt").write_bytes(text.encode())
    maze = Maze.read(tmp_path / "maze.txt")
    assert (maze.rows, maze.cols) == (4, 5)
    assert solve(maze).path == ((1, 1), (1, 2), (1, 3), (2, 3))


@pytest.mark.parametrize("words", ["A maze", "# done", "#maze", "maze.txt"])
@pytest.mark.parametrize("separator", ["", " ", ","])
def test_words_that_hold_one_symbol_are_no_row_unless_as_long_as_one(words, separator):
    for width in set(range(2, 10)) - {len(words.split() if separator else words)}:
        rows = [separator.join(row.ljust(width, ".")) for row in ("S", "", "#G")]
        for lines in [words, *rows], [*rows, words]:
            maze = Maze.parse("\n".join(lines))
            assert (maze.rows, maze.cols, maze.start, maze.goal) == (3, width, (0, 0), (2, 1))


def test_an_oversized_maze_is_refused():
    for text in "S" + "." * 2000 + "G", "S\n" + ".\n" * 2000 + "G", "title\n" * 1_000_000:
        assert_refused(Maze.parse, text, 2000)


def test_spaces_at_the_edge_are_floor():
    assert Maze.parse("S\t\t#\n\t\t\n#\t\tG").goal == (2, 2)
    assert solve(Maze.parse("S#G\n    .#.\n    .#.")).status == "unsolvable"
    assert solve(Maze.parse("A#B\n #\n   ")).path[-2] == (1, 2)
    assert Maze.parse("\n    A#B\n      #\n").start == (0, 0)
    assert solve(Maze.parse(" A#B\n ##\n    ")).status == "solved"


def walls_of(maze):
    cols = range(maze.cols)
    return [[int(not maze.is_floor((row, col))) for col in cols] for row in range(maze.rows)]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_row_of_empty_cells_is_floor_only_where_floor_is_empty(separator):
    def walls(text):
        return walls_of(Maze.parse(text.replace(",", separator)))

    assert walls("S,#,G\n,,") == [[0, 1, 0], [0, 0, 0]]
    assert walls(",,\nS,#,G") == [[0, 0, 0], [0, 1, 0]]
    assert walls("S,#,G\n.,#,.\n,,") == [[0, 1, 0], [0, 1, 0]]


GRID = [[0, 0, 1], [1, 0, 0], [1, 1, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "0 0 1\n1 0 0\n1 1 0",
        "--@\n@--\n@@-",
        "110\n011\n001",
        "..#\n#..\n##.",
        "O O X\nX O O\nX X O",
        "⬜⬜⬛\n⬛⬜⬜\n⬛⬛⬜",
        "3\n001\n100\n110",
        "1\n3 3\n001\n100\n110",
        "Maze 1;;\r\n;;\r\n0;0;1\r\n1;0;0\r\n1;1;0\r\n;;\r\n",
        "0 0 1\n1 0 0\n1 1 0\n(0 = open, 1 = wall)",
        "   0  1  2\n0  0  0  1\n1  1  0  0\n2  1  1  0",
        "| 0 | 0 | 1 |\n|---|---|---|\n| 1 | 0 | 0 |\n| 1 | 1 | 0 |",
        "int maze[3][3] = {\n  {0, 0, 1},  // top\n  {1, 0, 0},\n  {1, 1, 0}\n};",
        f"Input: grid = {GRID}\nOutput: 4",
        repr(np.array(GRID, dtype=float)),
        "0E+00,0,1\n1.0,0.0,0.0\n1.000e+00 1.000e+00 0.000e+00",
    ],
)
def test_two_symbols_run_from_corner_to_corner(text):
    maze = Maze.parse(text)
    assert (walls_of(maze), maze.start, maze.goal) == (GRID, (0, 0), (2, 2))
    assert len(solve(maze).path) - 1 == 4


def test_random_mazes_are_read_as_written_or_ask_for_the_wall():
    roll, asked = random.Random(0), 0
    for _ in range(500):
        rows, cols = roll.randint(1, 7), roll.randint(3, 7)
        grid = [[int(roll.random() < 0.35) for _ in range(cols)] for _ in range(rows)]
        grid[0][0] = grid[-1][-1] = 0
        symbols = roll.choice(["01", "10", "-@", ".#", ".*", "OX", "ox", "0.", "⬜⬛"])
        separator = roll.choice(["", " ", "  ", ",", ", ", ";", "\t"])
        text = roll.choice(["", "My maze\n", f"{rows} {cols}\n"])
        text += "\n".join(separator.join(symbols[cell] for cell in row) for row in grid)
        assert walls_of(Maze.parse(text, wall=symbols[1])) == grid, text
        try:
            assert walls_of(Maze.parse(text)) == grid, text
        except ValueError as error:
            assert "wall=" in str(error)
            asked += 1
    assert asked < 25


def test_a_judges_line_of_ends(tmp_path):
    text = "2 3\n0 1 0\n0 0 0\n1 1 1 3"
    assert_refused(Maze.parse, text, "1 1 1 3", "start=", "goal=")
    (tmp_path / "maze.in").write_text(text)
    maze = Maze.read(tmp_path / "maze.in", start=(0, 0), goal=[0, 2])
    assert breadth_first(maze).path == ((0, 0), (1, 0), (1, 1), (1, 2), (0, 2))


def test_options_settle_what_is_unclear():
    framed = "1111\n1001\n1111"
    assert solve(Maze.parse(framed, start=(1, 1), goal=(1, 2))).path == ((1, 1), (1, 2))
    assert len(solve(Maze.parse(framed, wall="0")).path) == 6
    assert walls_of(Maze.parse("S 1 0\n0 0 G", wall="1")) == [[0, 1, 0], [0, 0, 0]]
    assert walls_of(Maze.parse("S~T\n.wG", wall="~TW")) == [[0, 1, 1], [0, 1, 0]]
    assert walls_of(Maze.parse("#.\n##", wall=".")) == [[0, 1], [0, 0]]
    assert walls_of(Maze.parse("WBW\nWWW", wall="B")) == [[0, 1, 0], [0, 0, 0]]
    assert Maze.parse("S.#\n..G", goal=(1, 0)).goal == (1, 0)


def test_a_subclass_that_takes_only_text():
    class Mine(Maze):
        def __init__(self, text):
            super().__init__(text)

    assert type(Mine.parse("S.G")) is Mine


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("# B#", ("start=",)),
        ("#A #", ("goal=",)),
        ("A.A\n..B", (1, 1, 1, 3, "start=")),
        ("S.E\n..G", (1, 3, 2, 3, "goal=")),
        ("%P..%", (1, 3, 1, 4, "goal=")),
        ("S.x\n..G", (1, 3, "'x'", "wall=")),
        ("S#G\n.#.\n000", (3, 1, "'0'")),
        ("S#G\n.#.\noO.", (3, 1, "'o'")),
        ("S#G\n.#.\nxo", (3, 2, 3)),
        ("Start,,#\n#,,#\n,,End", (1, 1, "'Start'")),
        ("4 3\nS.#\n..G", ("'4 3'", 2, 3)),
        ("2 4\n#A #\n#B #\n####", ("'2 4'", 3, 4)),
        ("xyz.#\nS...G", (1, 1, "'x'")),
        ("S,#,G\n.,wall,.", (2, 2, "'wall'")),
        ("S 0 1\n1 0 G", ("wall=",)),
        ("0 0\n0 1", ("wall=", "start=", "goal=")),
        ("1111\n1001\n1111", ("wall=", "start=", "goal=")),
        ("10111\n10001\n11101", ("wall=", "start=", "goal=")),
        ("###\n#.#\n###", ("(0, 0)", "start=")),
        ("0 0 1\n1 7 0\n1 1 0", (2, 2, "'7'")),
        ("0 0 1\n1 0\n1 1 0", (2, 2, 3)),
        ("--@\n@-\n@@-", (2, 2, 3)),
        ("0 -1 0\n0 0 0", (1, 2, "'-1'")),
        ("4 3\n0 0 1\n1 0 0", ("'4 3'", 2, 3)),
        ("4 3\n..#\n#..", ("'4 3'", 2, 3)),
        ("2 4\n0 1 0 0\n0 0 0 0\n1 1 1 1", ("'2 4'", 3, 4)),
        ("[[0,0,1],[1,0,0]], start = [0,1]", ("[0,1]", "start=")),
        ("", ("S.#",)),
    ],
    ids=short,
)
def test_refused_mazes(text, values):
    assert_refused(Maze.parse, text, *values)


@pytest.mark.parametrize(
    ("options", "error", "value"),
    [
        ({"wall": 1}, TypeError, "wall="),
        ({"wall": ""}, ValueError, "wall="),
        ({"wall": "X"}, ValueError, "'X'"),
        ({"start": "0,0"}, TypeError, "start="),
        ({"start": (-1, 0)}, ValueError, "start="),
        ({"goal": (2, 3)}, ValueError, "goal="),
        ({"goal": (0, 2), "wall": "1"}, ValueError, "(0, 2)"),
    ],
)
def test_refused_options(options, error, value):
    with pytest.raises(error, match=re.escape(value)):
        Maze.parse("0 0 1\n1 0 0", **options)


@pytest.mark.parametrize("text", ["S   #\n#   G", "S #\n# G", "S     #\n  #   G"])
def test_spaces_that_may_be_floor_or_may_part_the_cells_are_asked_about(text):
    assert_refused(Maze.parse, text, "dots")


@pytest.mark.parametrize("wall", "1#X@")
def test_an_empty_cell_is_floor(wall):
    maze = Maze.parse("S,,1\n1,,1\n,,E".replace("1", wall))
    assert (walls_of(maze), maze.goal) == ([[0, 0, 1], [1, 0, 1], [0, 0, 0]], (2, 2))


@pytest.mark.parametrize("size", ["2 3", "3 2", "2x3", "1\n2 3"])
def test_a_size_line_in_either_order(size):
    assert walls_of(Maze.parse(size + "\nS.#\n..G")) == [[0, 0, 1], [0, 0, 0]]


def test_short_lines_are_filled_out():
    assert walls_of(Maze.parse("S..\n.G")) == [[0, 0, 0], [0, 0, 1]]
    assert walls_of(Maze.parse("S #\n#G")) == [[0, 0, 1], [1, 0, 0]]
