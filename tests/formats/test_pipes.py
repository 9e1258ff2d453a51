import io

import numpy as np
import pytest

from puzzlelib import Pipes
from tests.formats.support import CLASSIC, PLAIN, assert_refused, short
from tests.support import PIPES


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
        ("5,3,\n,1,5", (1, 3, "empty")),
        ("5,3,\n1,1,5", (1, 3, "empty")),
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
        ("Board (1)\n" * 6000, (1000,)),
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


@pytest.mark.parametrize("case", PIPES["refused"])
def test_refusals_give_the_cause_and_the_place(case):
    assert_refused(Pipes.parse, case["text"], *case["holds"])


@pytest.mark.parametrize("names", ["  P Q", "  x y", "row P Q", ",left,right", "  c1 c2"])
def test_row_numbers_under_any_column_names_are_no_tiles(names):
    text = names + "\n1 5 3\n2 0 1".replace(" ", "," if "," in names else " ")
    assert Pipes.parse(text).grid == ((5, 3), (0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "5 3\n0 1\n(1,1)\n(1,2)\n(2,2)",
        "5 3 5\n[0, 1, 5]\n[1, 1, 1]",
        "a = [[5, 3]]\nb = [[0, 1]]",
        "5 3 5\narray([[0, 1, 5]])",
        "[5] [3]\n[0] [1]",
        "['5 3', 0 1]",
        "5 3 / 0 1",
        "2 3\n5 3 5\n0 1 5\n1 1 2 3",
    ],
)
def test_rows_of_two_sorts_are_refused(text):
    with pytest.raises(ValueError):
        Pipes.parse(text)
