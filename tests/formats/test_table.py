"""Random boards in every style: each reads back whole, or is refused."""

import itertools
import random
from collections import Counter

import pytest

from puzzlelib import Frogs, Maze, Pipes, solve

TITLES = ["My board", "Board 1", "Level 12: the river", "水管工游戏", "Homework (part b)"]
NOTES = ["Good luck!", "Made by hand, 2 May"]
ODD_LINES = ["Q1", "A maze", "# done", "maze.txt", "No. 1", "Board 2 x 3", "Route: (1,1) (1,2)"]


def joined(separator):
    return lambda rows: [separator.join(row) for row in rows]


def sheet(separator, before="", after=""):
    return lambda rows: [before + separator.join(row).replace(" ", "") + after for row in rows]


def labelled(separator, names, first):
    def write(rows):
        head = [" " if separator == " " else "", *names[: len(rows[0])]]
        return joined(separator)([head] + [[str(n), *row] for n, row in enumerate(rows, first)])

    return write


def markdown(names):
    def write(rows):
        width = len(rows[0])
        rows = [names[:width], *rows] if names else rows
        return ["| " + " | ".join(row) + " |" for row in [rows[0], ["---"] * width, *rows[1:]]]

    return write


def latex(rows):
    body = [" & ".join(row).replace("#", r"\#").replace("%", r"\%") + r" \\" for row in rows]
    return [r"\begin{tabular}{ccc}", r"\hline", *body, r"\end{tabular}"]


def array(opening, row_form, separator, closing):
    def write(rows):
        rows = [[cell if cell.isdigit() else repr(cell) for cell in row] for row in rows]
        digits = all(cell.isdigit() for row in rows for cell in row)
        rows = rows if digits else [[repr(cell.strip("'")) for cell in row] for row in rows]
        return [opening, *(row_form % separator.join(row) for row in rows), closing]

    return write


PLAIN = {
    "packed": joined(""),
    "spaces": joined(" "),
    "two spaces": joined("  "),
    "commas": sheet(","),
    "commas and spaces": joined(", "),
    "semicolons": sheet(";"),
    "tabs": sheet("\t"),
    "bars": lambda rows: [f"|{line}|" for line in joined("|")(rows)],
    "quoted": lambda rows: [f'"{line}"' for line in joined('","')(rows)],
    "python": lambda rows: ["board = " + str([list(row) for row in rows])],
    "strings": lambda rows: ["board = [", *(f'    "{line}",' for line in joined("")(rows)), "]"],
    "numpy": array("array([", " [%s]", " ", "])"),
    "c": array("int a[N][M] = {", "  {%s},  // a row", ", ", "};"),
    "java": array("int[][] a = new int[][] {", "  {%s},", ",", "};"),
    "latex": latex,
    "markdown": markdown("PQRUVWYZ"),
    "markdown, numbered": markdown("12345678"),
    "markdown, empty heading": markdown(" " * 8),
    "labels": labelled(",", "ABCDEFGH", 1),
    "labels from 0": labelled(",", "01234567", 0),
}
ODD = {
    "labels and spaces": labelled(" ", "PQRUVWYZ", 1),
    "markdown, no heading": markdown(""),
    "rows in brackets": lambda rows: [f"[{line}]" for line in joined(", ")(rows)],
    "numbered rows": lambda rows: [f"{n}. {line}" for n, line in enumerate(joined(" ")(rows), 1)],
    "quotation": lambda rows: ["> " + line for line in joined(",")(rows)],
    "slashes": lambda rows: [" / ".join(joined(" ")(rows))],
}
STYLES = PLAIN | ODD


def random_pipes(roll, height, width):
    rows = [roll.choices("0123456", k=width) for _ in range(height)]
    return rows, tuple(tuple(map(int, row)) for row in rows)


def random_maze(roll, height, width, pairs, ends):
    floor, wall = roll.choice(pairs)
    walls = [[roll.random() < 0.35 for _ in range(width)] for _ in range(height)]
    cells = list(itertools.product(range(height), range(width)))
    marks = roll.choice(ends)
    places = roll.sample(cells, 2) if marks else [cells[0], cells[-1]]
    rows = [[wall if solid else floor for solid in row] for row in walls]
    for (row, col), mark in zip(places, marks or floor * 2, strict=True):
        rows[row][col], walls[row][col] = mark, False
    return rows, (walls, *places)


def read_maze(text):
    maze = Maze.parse(text)
    walls = [[not maze.is_floor((r, c)) for c in range(maze.cols)] for r in range(maze.rows)]
    return walls, maze.start, maze.goal


def read_pipes(text):
    return Pipes.parse(text).grid


KINDS = {
    "pipes": (random_pipes, read_pipes),
    "dots": (lambda *a: random_maze(*a, [".#", ".%"], ["SG", "AB", "se", "ST", ""]), read_maze),
    "digits": (lambda *a: random_maze(*a, ["01"], [""]), read_maze),
    "symbols": (lambda *a: random_maze(*a, ["10", "-@", "OX", ".*", "⬜⬛"], [""]), read_maze),
    "blanks": (lambda *a: random_maze(*a, [" #"], ["SG", "AB", "P."]), read_maze),
}


def hides_a_row(style, rows):
    """A first row of blanks, or one that counts, is a heading once it is above a Markdown rule."""
    top = "".join(rows[0]).strip()
    counts = len(top) > 2 and top in ("0123456"[: len(top)], "1234567"[: len(top)])
    return style == "markdown, no heading" and (counts or not top)


def outcomes(kind, boards):
    make, read = KINDS[kind]
    roll, counts = random.Random(kind), Counter()
    for style in itertools.islice(itertools.cycle(STYLES), boards):
        rows, expected = make(roll, roll.randint(1, 7), roll.randint(2, 7))
        if hides_a_row(style, rows):
            counts["left out"] += 1
            continue
        odd = roll.random() < 0.25
        size = [f"{len(rows)} {len(rows[0])}"] * (roll.random() < 0.25)
        above = roll.sample(ODD_LINES if odd else TITLES, roll.randint(0, 1))
        below = roll.sample(ODD_LINES if odd else NOTES, roll.randint(0, 1))
        fence = ["```"] * (roll.random() < 0.1)
        lines = above + fence + size + STYLES[style](rows) + fence + below
        text = roll.choice(["", "\ufeff"]) + roll.choice(["\n", "\r\n"]).join(lines)
        plain = style in PLAIN and not odd and kind in ("pipes", "dots", "digits")
        plain = plain and len(rows) > 1 and len(rows[0]) > 2
        plain = plain and not (size and "labels" in style) and "0,1,2" not in text.replace(" ", "")
        try:
            assert read(text) == expected, text
            counts["plain, read" if plain else "other, read"] += 1
        except ValueError as error:
            plain = plain and "runs round" not in str(error)  # The Reference says that it asks.
            assert not plain, f"{text}\n{error}"
            assert str(error).endswith("."), text  # one of ours, not one of Python's
            counts["other, refused"] += 1
    return counts


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_reads_back_whole_or_is_refused_and_a_plain_one_is_never_refused(kind):
    counts = outcomes(kind, 30 * len(STYLES))
    assert counts["plain, read"] + counts["other, read"] > 2 * counts["other, refused"]


@pytest.mark.parametrize("kind", ["pipes", "dots", "digits"])
def test_a_row_with_a_mistake_is_never_dropped(kind):
    make, read = KINDS[kind]
    roll = random.Random(kind)
    for style in [*STYLES] * 8:
        rows, _ = make(roll, roll.randint(3, 5), roll.randint(3, 7))
        row = roll.choice([rows[0], rows[-1]])
        row[roll.randrange(len(row))] = roll.choice(["?", "l", "9", "-1", "tree", "oops"])
        text = "\n".join(roll.sample(TITLES, roll.randint(0, 1)) + STYLES[style](rows))
        try:
            board = read(text)
        except ValueError:
            continue
        assert kind != "pipes" and len(board[0]) == len(rows), text  # It may be the only wall.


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
