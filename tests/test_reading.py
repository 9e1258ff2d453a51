import io

import numpy as np
import pytest

from puzzlelib import Frogs, Maze, Pipes, solve
from tests.support import FROGS, PIPES

CLASSIC = Pipes.example().grid
PLAIN = PIPES["typed"][0]["text"]
CAUSES = {
    "no gap": "no gap",
    "two gaps": "two gaps.* 3 and 4",
    "not a starting position: needs rightward=": "not a starting position.*rightward=",
    "more than two kinds of frog": "more than two kinds.*position 4",
    "empty": "empty",
    "row 3 is short": "row 3 is short",
    "row 2, column 2 is not a code from 0 to 6": "row 2, column 2.*not a code from 0 to 6",
    "an empty cell": "row 1, column 2.*empty cell",
    "the size line says 4 rows and 2 follow": "size line says 4 rows and 2 follow",
    "the first line may be a size or a row: needs header=": "header=True",
}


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
    for two in "RR_LL -> LL_RR", "RR_LL to LL_RR", "RR_LL\nLL_RR":
        with pytest.raises(ValueError, match="starting"):
            Frogs.parse(two)


@pytest.mark.parametrize(
    ("parse", "case"),
    [(Frogs.parse, case) for case in FROGS["refused"]]
    + [(Pipes.parse, case) for case in PIPES["refused"]],
)
def test_refusals_give_the_cause_and_the_place(parse, case):
    with pytest.raises(ValueError, match=CAUSES[case["cause"]]):
        parse(case["text"])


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
    ],
)
def test_typed_pipes(text, tmp_path):
    assert Pipes.parse(text).grid == CLASSIC
    (tmp_path / "board.txt").write_bytes(text.encode())
    assert Pipes.read(tmp_path / "board.txt").grid == CLASSIC


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5 O 5\n1 5 3", "row 1, column 2"),
        ("5 3 5\n1 5 x", "row 2, column 3"),
        ("tree 3 5\n1 5 3", "row 1, column 1"),
        ("5 3 5\n1 -1 3", "row 2, column 2"),
        ("5 3 5\n1 1.5 3", "row 2, column 2"),
        ("5\t\t3\n1\t\t5", "empty cell"),
        ("5 3 5\nSecond board\n1 5 3", "row 2"),
        ("5 3 5\n0 1 5\n5 5 5 <- exit", "row 3"),
        ("in -> 5 3 5\n0 1 5", "row 1"),
        ("5 3 5\n树 树 5", "row 2, column 1"),
        ("535\n015\nOO5", "row 3, column 1"),
        ("5 3 5\n# 1 5\n5 5 5", "row 2, column 1"),
        ("#DIV/0!,3,5\n0,1,5", "row 1, column 1"),
        ("5 3 5\n0 1 #N/A", "row 2, column 3"),
        ("5 3 #\n0 1 #", "row 1, column 3"),
        ("Board (1)\n" * 3000, "1,000"),
        ("0,1,2,3\n5,3,5,3", "header="),
        ("5 " * 1001, "1,000"),
        ("5\n" * 1001, "1,000"),
        ("5" * 10_000_001, "10 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_never_dropped_as_a_title(text, words):
    with pytest.raises(ValueError, match=words):
        Pipes.parse(text)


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
    with pytest.raises(ValueError, match="UTF-8"):
        Pipes.read(tmp_path / "board.txt")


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
    ],
)
def test_typed_mazes(text, tmp_path):
    (tmp_path / "maze.txt").write_bytes(text.encode())
    maze = Maze.read(tmp_path / "maze.txt")
    assert (maze.rows, maze.cols) == (4, 5)
    assert solve(maze).path == ((1, 1), (1, 2), (1, 3), (2, 3))


def test_an_oversized_maze_is_refused():
    for text in "S" + "." * 2000 + "G", "S\n" + ".\n" * 2000 + "G", "title\n" * 1_000_000:
        with pytest.raises(ValueError, match="at most 2,000"):
            Maze.parse(text)


def test_spaces_at_the_edge_are_floor():
    assert Maze.parse("S\t\t#\n\t\t\n#\t\tG").goal == (2, 2)
    assert solve(Maze.parse("S#G\n    .#.\n    .#.")).status == "unsolvable"
    assert solve(Maze.parse("A#B\n #\n   ")).path[-2] == (1, 2)
    assert Maze.parse("\n    A#B\n      #\n").start == (0, 0)
    assert solve(Maze.parse(" A#B\n ##\n    ")).status == "solved"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# B#", "no start"),
        ("#A #", "no goal"),
        ("A.A\n..B", "more than one start.*row 1, column 1.*row 1, column 3"),
        ("S.E\n..G", "more than one goal"),
        ("%P..%", "more than one goal"),
        ("S.x\n..G", "row 1, column 3"),
        ("S#G\n.#.\n000", "row 3, column 1"),
        ("", "empty"),
    ],
)
def test_refused_mazes(text, words):
    with pytest.raises(ValueError, match=words):
        Maze.parse(text)
