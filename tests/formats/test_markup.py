import pytest

from puzzlelib import Maze, Pipes, solve
from tests.formats.support import CLASSIC, PLAIN, assert_refused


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


@pytest.mark.parametrize("heading", ["1 | 2 | 3", "0 | 1 | 2", "a | b | c", "one | two | three"])
def test_a_markdown_heading_is_no_row(heading):
    text = f"| {heading} |\n|---|:-:|---|\n| 5 | 3 | 5 |\n| 0 | 1 | 5 |"
    assert Pipes.parse(text).grid == ((5, 3, 5), (0, 1, 5))


def test_header_settles_a_heading_that_may_be_a_row():
    text = "| 1 | 2 |\n|---|---|\n| 5 | 3 |"
    assert_refused(Pipes.parse, text, "header=")
    assert Pipes.parse(text, header=True).grid == ((5, 3),)
    assert Pipes.parse(text, header=False).grid == ((1, 2), (5, 3))


def test_an_array_may_mix_strings_and_numbers():
    maze = Maze.parse("[['S', 0, 1], [1, 0, 'G']]", wall="1")
    assert solve(maze).path == ((0, 0), (0, 1), (1, 1), (1, 2))
