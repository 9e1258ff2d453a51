"""What each board shows, read back from its picture."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from puzzlelib import (
    Frogs,
    Jugs,
    Maze,
    Pipes,
    Queens,
    draw_moves,
    draw_path,
    draw_state,
    record,
    record_breadth_first,
    side_by_side,
    solve,
    stepper,
)
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.pictures.svg import Size
from tests.support import smallest_text, texts
from tools.samples import open_maze

ROOM = Size(440, 290)


def cells_showing(colour, picture, shape):
    """The cells in which `colour` is seen. The numbers round the grid say where they are."""
    image = Image.open(io.BytesIO(picture.png(2))).convert("RGB")
    wanted, found = ImageColor.getrgb(colour), set()
    numbers = [each for each in placed_texts(picture) if each[2].isdigit()]
    ys = {int(words): y - 4 for x, y, words in numbers if x == min(x for x, _, _ in numbers)}
    xs = {int(words): x for x, y, words in numbers if y == min(y for _, y, _ in numbers)}
    pitch = xs[1] - xs[0]
    for row in range(shape[0]):
        for col in range(shape[1]):
            x, y, reach = 2 * xs[col], 2 * (ys[1] + (row - 1) * pitch), 0.7 * pitch
            inside = image.crop((x - reach, y - reach, x + reach, y + reach)).getcolors(1 << 16)
            if (
                sum(n for n, seen in inside if max(map(abs, map(int.__sub__, seen, wanted))) < 9)
                > 30
            ):
                found.add((row, col))
    return found


def placed_texts(picture):
    found = ElementTree.fromstring(picture.svg()).iter("{http://www.w3.org/2000/svg}text")
    return [(float(each.get("x")), float(each.get("y")), each.text) for each in found]


def lane(trace, step):
    """The board of one lane of a race."""
    found = side_by_side([trace, trace])._animation.lanes["Search 1"]
    return found.board.draw(found.status(step).scene, ROOM)


def test_queens_show_crowns_safe_squares_and_attacked_ones():
    drawn = board_for(Queens(5)).draw(Scene([(1, 3)]), ROOM)
    assert cells_showing(palette.INK, drawn, (5, 5)) == {(0, 1), (1, 3)}
    assert cells_showing(palette.BLUE, drawn, (5, 5)) == {(2, 0)}
    assert cells_showing(palette.RED, drawn, (5, 5)) == {(2, 1), (2, 2), (2, 3), (2, 4)}


def test_the_parent_of_some_moves_shows_where_the_water_is():
    board = Pipes([[5, 3, 5], [1, 5, 3], [2, 3, 5]])
    dry, wet = (draw_state(board, state).svg() for state in (board.start, (1, 1, 2)))
    frame = f'fill="none" stroke="{palette.BLUE}"'
    assert wet.count(frame) == dry.count(frame) + 1


def test_a_filmstrip_names_its_moves_if_it_can():
    jugs = Jugs((3, 5), 4)
    legal, leap = (" ".join(texts(draw_path(jugs, [(0, 0), to]).svg())) for to in [(3, 0), (1, 1)])
    assert f"1: {jugs.describe_move((0, 0), (3, 0))}" in legal and "move 1" in leap


def test_a_maze_shows_walls_the_path_and_lasting_marks():
    maze = Maze.parse("S..\n.##\n..G")
    for avoid, marked in ("seen", {(0, 0), (0, 1), (0, 2), (1, 0)}), ("path", set()):
        trace = record(maze, avoid=avoid)
        step = next(index for index, each in enumerate(trace) if each.state == (1, 0))
        animation = stepper(trace)._animation
        drawn = animation.board.draw(animation.scene(step), ROOM)
        assert cells_showing(palette.PALE_BLUE, drawn, (3, 3)) - {(0, 0)} == marked - {(0, 0)}
        assert cells_showing(palette.BLUE, drawn, (3, 3)) - {(0, 0)} == {(1, 0)}
        assert cells_showing(palette.WALL, drawn, (3, 3)) - {(0, 0)} == {(1, 1), (1, 2)}


def test_breadth_first_shows_its_queue_and_the_path_to_the_newest_state():
    trace = record_breadth_first(Maze.parse("S...\n.#..\n...G"))
    step = next(index for index, each in enumerate(trace) if each.state == (2, 0))
    drawn = lane(trace, step)
    assert cells_showing(palette.BLUE, drawn, (3, 4)) - {(0, 0)} == {(1, 0), (2, 0)}
    assert cells_showing(palette.ORANGE, drawn, (3, 4)) - {(2, 0)} == {(0, 2)}


def test_pipes_show_water_trees_and_marks():
    pipes = Pipes.example()
    path = solve(pipes).path
    drawn = board_for(pipes).draw(Scene(path, marked={(4, 0)}.__contains__), ROOM)
    assert cells_showing(palette.BLUE, drawn, (5, 4)) == set(pipes.route(path))
    assert cells_showing(palette.GREEN, drawn, (5, 4)) == {(1, 3)}
    assert cells_showing(palette.AMBER, drawn, (5, 4)) == {(4, 0)}


def test_a_big_board_shows_its_whole_route_and_the_end_close_up():
    pipes = Pipes.random(60, 60, seed=1, solvable=True)
    path = solve(pipes.pruned()).path
    (overview, _), (close_up, _) = board_for(pipes).sum_up(path)
    assert not overview.note and close_up.note and "59" in texts(close_up.svg())
    route = max(re.findall(r'd="(M[^"]+)"[^>]*linejoin', overview.body), key=len)
    assert route.count("L") == len(path) - 1


def test_frogs_and_jugs_show_their_state():
    drawn = board_for(Frogs(2)).draw(Scene(["RR_LL", "RRL_L"]), ROOM)
    letters = [words for _, _, words in sorted(placed_texts(drawn)) if words in "RL"]
    assert letters == list("RRLL") and drawn.spots[3].name == "Stone 3: empty"
    assert texts(draw_state(Jugs(), (2, 4)).svg()) == ["2 of 3", "4 of 5 ★"]


@pytest.mark.parametrize("state", ["rlr_lrl", "RRRLLL", "RR__LL", ("R", "_", "L")])
def test_what_is_no_row_of_these_frogs_is_refused(state):
    with pytest.raises(ValueError, match="RRR_LLL"):
        draw_state(Frogs(3), state)


def test_a_subclass_with_its_own_picture_shows_its_whole_path():
    class Labelled(Maze):
        def picture(self, state):
            return f"at {state[1]}"

    maze = Labelled("S..G")
    assert {"at 0", "at 1", "at 2", "at 3"} <= set(texts(draw_path(maze, solve(maze).path).svg()))


@pytest.mark.parametrize(
    "puzzle",
    [
        *(Frogs(n) for n in (1, 4, 9, 100)),
        *(Pipes.random(n, n, seed=1, solvable=True).pruned() for n in (2, 9, 16, 40)),
        *(open_maze(n) for n in (3, 30, 200)),
        *(Queens(n) for n in (4, 14, 40)),
        Jugs((3, 5, 7, 9, 11, 13, 15, 17), 1),
    ],
    ids=lambda puzzle: repr(puzzle)[:24],
)
def test_no_text_is_under_seven_points(puzzle):
    trace = record(puzzle, budget=300)
    race = side_by_side([trace] * 3)._animation.draw(len(trace) // 2)
    pictures = [
        draw_state(puzzle, puzzle.start),
        draw_moves(puzzle, puzzle.start),
        draw_path(puzzle, trace[-1].stack),
        stepper(trace)._animation.draw(len(trace) // 2).picture(),
        race.picture(),
    ]
    assert min(smallest_text(picture.svg()) for picture in pictures) >= 7 * 96 / 72


@pytest.mark.parametrize(
    ("puzzle", "garbled", "off_the_board", "form"),
    [
        (Frogs(2), ["RRLL", 3, None], ["R__L", list("R_L")], "one _"),
        (Maze.parse("S.#\n..E"), [(0,), 3, "ab"], [(9, 9), (-1, 0)], r"\(0, 0\) to \(1, 2\)"),
        (Jugs(), [3, (1,), "ab"], [(9, 9), (0, 0, 0)], r"\(0, 0\) to \(3, 5\)"),
        (Queens(4), [3, "ab", None], [(1, 2, 3, 4), (0,) * 5], "from 0 to 3"),
        (Pipes.example(), [(0, 0), 3, (0, 0, "left")], [], "inlet"),
    ],
)
def test_a_value_that_is_no_state_is_told_what_one_is(puzzle, garbled, off_the_board, form):
    for value in garbled:
        with pytest.raises(ValueError, match=form):
            puzzle.children(value)
    for value in garbled + off_the_board:
        for draw, given in (draw_state, value), (draw_moves, value), (draw_path, [value]):
            with pytest.raises(ValueError, match=form):
                draw(puzzle, given)
    for step in record(puzzle):
        puzzle.require_state(step.state)


def test_swapped_arguments_and_a_whole_result_are_told_how_to_fix():
    frogs = Frogs(1)
    for draw, given in (draw_state, "R_L"), (draw_moves, "R_L"), (draw_path, ["R_L"]):
        with pytest.raises(TypeError, match="puzzle first"):
            draw(given, frogs)
    with pytest.raises(TypeError, match=r"\.path"):
        draw_path(frogs, solve(frogs))


def test_a_move_that_a_subclass_allows_is_drawn_and_not_refused():
    class Ghost(Maze):
        def children(self, state):
            return [(0, 1), (1, 1)]

    class Backwards(Frogs):
        def children(self, state):
            return ["R_L"]

    said = draw_moves(Ghost.parse("S#.\n#.G"), (0, 0)).alt
    assert "(0, 1), (1, 1)" in said and "going down hits" in said and "going right" not in said
    said = draw_moves(Backwards(1), "_RL").alt
    assert "R_L" in said and "stone 1" not in said
