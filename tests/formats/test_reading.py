import io
import random
import re

import numpy as np
import pytest

from puzzlelib import Frogs, Maze, Pipes, breadth_first, solve
from tests.support import FROGS, PIPES

CLASSIC = Pipes.example().grid
PLAIN = PIPES["typed"][0]["text"]


def assert_refused(parse, text, *values, **options):
    """The message must hold these values in this order. A number matches only a whole number."""
    parts = [rf"(?<![\d,]){v:,}(?!,?\d)" if isinstance(v, int) else re.escape(v) for v in values]
    with pytest.raises(ValueError, match=".*".join(parts)):
        parse(text, **options)


def short(value):
    return value[:24] if isinstance(value, str) else None


@pytest.mark.parametrize(
    ("text", "start"),
    [(case["text"], case["start"]) for case in FROGS["typed"]]
    + [
        ("R R   L L", "RR_LL"),
        ("RR _ LL", "RR_LL"),
        ("R L", "R_L"),
        ("['R', ' ', 'L']", "R_L"),
        ("R,R,,L,L", "RR_LL"),
        ("R|R|_|L|L", "RR_LL"),
        ("Rr_Ll", "RR_LL"),
        ("ＲＲ＿ＬＬ", "RR_LL"),
        ("Frog puzzle\n\nRR_LL\n", "RR_LL"),
        ('start = "RR_LL"', "RR_LL"),
        ("green green gap brown brown", "RR_LL"),
        ("1 1 0 -1 -1", "RR_LL"),
        ("RRR, _, LL", "RRR_LL"),
        ('"RR_LL",', "RR_LL"),
        ("`RR_LL`", "RR_LL"),
        ("-> -> _ <- <-", ">>_<<"),
        ("➡️➡️_⬅️⬅️", "➡➡_⬅⬅"),
        ("AA-aa", "AA_aa"),
        ("a,a,0,A", "aa_A"),
        ("Rr-Ll", "RR_LL"),
        ("Is this right?\n```\nGG-BB\n```\nThanks!", "GG_BB"),
        ("start = R.LL\nok?", "R_LL"),
        ("DFS\nRxL", "R_L"),
        ("第1关\nRR_LL", "RR_LL"),
        ("HW 3\n[R, _, L]", "R_L"),
        ("# Source: Ann\nsize: 2 2\nRR_LL", "RR_LL"),
        ("0 1 2 3 4\nR R _ L L", "RR_LL"),
        ("[G][G][ ][B][B]", "GG_BB"),
    ],
)
def test_typed_frogs(text, start):
    assert Frogs.parse(text).start == start


def test_which_way_frogs_hop():
    assert Frogs.parse("LL_RR").goal == "RR_LL"
    assert Frogs.parse("><_><").goal == "<<_>>"
    assert Frogs.parse("RL_RL", rightward="R").children("RL_RL") == ["RLLR_", "_LRRL"]
    assert Frogs.parse("RL_RL", rightward="L").children("RL_RL") == ["RLR_L", "R_LRL"]
    for facing_away in "<<_>>", "<- _ ->", "⇐_⇒", "👈_👉", "<-,_,->":
        assert solve(Frogs.parse(facing_away)).nodes == 1
    assert Frogs.parse("RL-RL", rightward="R").start == "RL_RL"


@pytest.mark.parametrize(
    "text", ["RR_LL -> LL_RR", "RR_LL to LL_RR", "RR_LL\nLL_RR", "RRxLL\nLLxRR", "RRrLL"]
)
def test_frogs_that_are_not_one_position(text):
    with pytest.raises(ValueError):
        Frogs.parse(text)


@pytest.mark.parametrize(
    ("parse", "case"),
    [(Frogs.parse, case) for case in FROGS["refused"]]
    + [(Pipes.parse, case) for case in PIPES["refused"]],
)
def test_refusals_give_the_cause_and_the_place(parse, case):
    assert_refused(parse, case["text"], *case["holds"])


def saved_by_numpy():
    file = io.StringIO()
    np.savetxt(file, np.array(CLASSIC))
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [case["text"] for case in PIPES["typed"]]
    + [
        str(CLASSIC),
        str(np.array(CLASSIC)),
        repr(np.array(CLASSIC, dtype=np.int8)),
        repr(Pipes.example()),
        saved_by_numpy(),
        "5x4\n" + PLAIN,
        "Pipe board number 1\n" + PLAIN + " #end\nGood luck!",
        "int a[5][4] = {" + ", ".join(PLAIN.split()) + "};",
        *(
            "\n".join(f"{n}{mark} {row}" for n, row in enumerate(PLAIN.splitlines(), 1))
            for mark in ".):"
        ),
        *(
            top
            + "".join(f"\n{n},{row.replace(' ', ',')}" for n, row in enumerate(PLAIN.splitlines()))
            for top in (",0,1,2,3", ",A,B,C,D")
        ),
        "水管工游戏\n5 4\n" + PLAIN,
        "Board (1)\n" + PLAIN,
        "# my board\n" + PLAIN.replace("\n", "  # a row\n"),
        "A,B,C,D\n" + PLAIN.replace(" ", ","),
        "[" + PLAIN.replace("\n", "; ") + "]",
        "\n".join("| " + row.replace(" ", " | ") + " |" for row in PLAIN.splitlines()),
        "\n".join(',"' + row.replace(" ", '","') + '",,' for row in PLAIN.splitlines()),
        PIPES["typed"][2]["text"].replace("[N][M]", "[5][4]"),
        str(PLAIN.splitlines()),
        str(PLAIN.replace(" ", "").splitlines()),
        str([row.split() for row in PLAIN.splitlines()]),
        PLAIN.replace("\n", " / "),
        "> " + PLAIN.replace("\n", "\n> "),
        "```text\n" + PLAIN + "\n```",
        "sep=;\n" + PLAIN.replace(" ", ";"),
        "int[][] a = new int[][]" + str(CLASSIC).replace("(", "{").replace(")", "}"),
        *(
            title + top + "".join(f"\n{n} {row}" for n, row in enumerate(PLAIN.splitlines(), 1))
            for top in ("  A B C D", "  1 2 3 4", "row A B C D")
            for title in ("", "My board\n")
        ),
    ],
)
def test_typed_pipes(text, tmp_path):
    assert Pipes.parse(text).grid == CLASSIC
    (tmp_path / "board.txt").write_bytes(text.encode())
    assert Pipes.read(tmp_path / "board.txt").grid == CLASSIC


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5 O 5\n1 5 3", (1, 2, "O")),
        ("5 3 5\n1 5 x", (2, 3, "x")),
        ("tree 3 5\n1 5 3", (1, 1, "tree")),
        ("5 3 5\n1 -1 3", (2, 2, "-1")),
        ("5 3 5\n1 1.5 3", (2, 2, "1.5")),
        ("5\t\t3\n1\t\t5", (1, 2)),
        ("5 3 5\nSecond board\n1 5 3", (2, 1, "Second")),
        ("5 3 5\n0 1 5\n5 5 5 <- exit", (3, 4, "<-")),
        ("in -> 5 3 5\n0 1 5", (1, 1, "in")),
        ("5 3 5\n树 树 5", (2, 1, "树")),
        ("535\n015\nOO5", (3, 1, "O")),
        ("5 3 5\n# 1 5\n5 5 5", (2, 1, "#")),
        ("#DIV/0!,3,5\n0,1,5", (1, 1, "#DIV/0!")),
        ("5 3 5\n0 1 #N/A", (2, 3, "#N/A")),
        ("5 3 #\n0 1 #", (1, 3, "#")),
        ("5 3\n0 oo", (2, 2, "oo")),
        ("oo 3\n0 1", (1, 1, "oo")),
        ("5 3\n0 pipe", (2, 2, "pipe")),
        ("5 3 5\n1 5 oo 3", (2, 3, "oo")),
        ("Board (1)\n" * 3000, (1000,)),
        ("0,1,2,3\n5,3,5,3", ("header=",)),
        ("5 " * 1001, (1000,)),
        ("5\n" * 1001, (1000,)),
        ("5" * 10_000_001, ("10 MB",)),
    ],
    ids=short,
)
def test_a_slip_is_never_dropped_as_a_title(text, values):
    assert_refused(Pipes.parse, text, *values)


@pytest.mark.parametrize(
    "text", ["   A  B\n1  5  3\n2  0  1", "['5 3', '0 1']", "Board 1\n5 3\n0 1"]
)
def test_narrow_boards(text):
    assert Pipes.parse(text).grid == ((5, 3), (0, 1))


def test_a_centred_title_names_no_columns():
    assert Pipes.parse("   My board\n1 5 3\n2 0 1").grid == ((1, 5, 3), (2, 0, 1))


def test_header_settles_what_is_ambiguous():
    assert Pipes.parse("2 2\n1 1\n1 1", header=True).grid == ((1, 1), (1, 1))
    assert Pipes.parse("2 2\n1 1\n1 1", header=False).grid == ((2, 2), (1, 1), (1, 1))
    assert Pipes.parse("[[2, 2], [1, 1], [1, 1]]").grid == ((2, 2), (1, 1), (1, 1))


def test_random_boards_survive_every_separator():
    for seed in range(120):
        grid = Pipes.random(1 + seed % 4, 1 + seed % 7, seed=seed).grid
        for separator in " ", ",", ", ", ";", "\t", "":
            text = "\r\n".join(separator.join(map(str, row)) for row in grid)
            assert Pipes.parse(text, header=False).grid == grid
            assert (
                Pipes.parse(f"Title\n{len(grid)} {len(grid[0])}\n{text}", header=True).grid == grid
            )


@pytest.mark.parametrize("dtype", [int, np.uint8, float])
def test_numpy_arrays(dtype):
    grid = Pipes(np.array(CLASSIC, dtype=dtype)).grid
    assert grid == CLASSIC and type(grid[0][0]) is int


def test_a_file_that_is_not_utf8(tmp_path):
    (tmp_path / "board.txt").write_text(PLAIN, encoding="utf-16")
    assert_refused(Pipes.read, tmp_path / "board.txt", "board.txt", "UTF-8")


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
def test_words_that_hold_one_symbol_are_no_row_at_any_width(words, separator):
    for width in range(2, 10):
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
        ("S#G\n.#.\nxo", (3, 1, "'x'")),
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
        ("2 4\n0 1 0 0\n0 0 0 0\n1 1 1 1", ("'1 1 1 1'", "start=")),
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


def test_any_text_is_read_or_refused():
    roll = random.Random(0)
    pieces = [*"01 #.SG,;\t|[]'\"X-+2>", "Title", "2 2\n", "```", " / ", "|---|\n", "1. "]
    for _ in range(1500):
        text = "".join(roll.choices([*roll.sample(pieces, 6), "\n"], k=roll.randint(1, 14)))
        for kind in Frogs, Pipes, Maze:
            try:
                assert solve(kind.parse(text)).status in ("solved", "unsolvable")
            except ValueError as error:
                assert str(error).endswith((".", "?")), text  # one of ours, not one of Python's


@pytest.mark.parametrize(
    "around",
    [
        "\\begin{bmatrix}\nROWS\\end{bmatrix}",
        "Figure 2\n\\begin{bmatrix}\nROWS\n\\end{bmatrix}\nGood luck",
        "$$\n\\begin{bmatrix}\nROWS\n\\end{bmatrix}\n$$",
        "\\begin{tabular}{|*{4}{c|}}\n\\toprule\nROWS \\\\\n\\bottomrule\n\\end{tabular}",
        "\\begin{bmatrix}\nROWS\n\\end{bmatrix}\n\\begin{center}\nGood luck\n\\end{center}",
        "\\textbf{Board 1}\\\\[2mm]\n\\begin{tabular}{ccc}\nROWS\n\\end{tabular}",
        "\\[ A = \\begin{pmatrix} ROWS \\end{pmatrix} \\]",
        "\\begin{table}[h]\n\\centering\n\\caption{Board 1}\n\\begin{tabular}{|c|c|c|}\n\\hline\n"
        "ROWS \\\\\n\\hline\n\\end{tabular}\n\\label{board:1}\n\\end{table}",
    ],
)
def test_a_table_in_latex_reads_as_the_plain_board(around):
    def table(plain):
        return around.replace("ROWS", plain.replace(" ", " & ").replace("\n", " \\\\\n"))

    assert Pipes.parse(table(PLAIN)).grid == CLASSIC
    for maze in "S . #\n. . G", "0 1 1\n0 0 0":
        assert Maze.parse(table(maze)).rows == Maze.parse(maze).rows


def test_latex_cells_are_read_through_escapes_and_styles_and_other_commands_are_named():
    table = r"\begin{tabular}{ccc} \textbf{S} & . & \# \\ \# & . & G \end{tabular}"
    assert vars(Maze.parse(table)) == vars(Maze.parse("S.#\n#.G"))
    with pytest.raises(ValueError, match=r"uses \\cellcolor,"):
        Maze.parse(table.replace(r"\#", r"\cellcolor{black}"))


def test_verbatim_latex_keeps_its_lines():
    assert Pipes.parse(f"\\begin{{verbatim}}\n{PLAIN}\n\\end{{verbatim}}").grid == CLASSIC
    maze = Maze.parse("\\begin{verbatim}\nS.#\n..G\n\\end{verbatim}")
    assert maze.rows == Maze.parse("S.#\n..G").rows


def test_two_tables_in_latex_are_refused():
    with pytest.raises(ValueError, match="&"):
        Pipes.parse("\\begin{bmatrix}5&3\\\\0&1\\end{bmatrix}\n" * 2)
