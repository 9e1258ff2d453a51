"""With only start, children and is_goal, every tool is legible."""

import itertools
import random
from xml.etree import ElementTree

import networkx as nx
import pytest

from puzzlelib import (
    Frogs,
    draw_graph,
    draw_path,
    draw_state,
    draw_tree,
    play,
    predict,
    record,
    record_breadth_first,
    solve,
    stepper,
)
from puzzlelib.describe.changes import change
from puzzlelib.pictures import palette
from puzzlelib.pictures.stills import draw_itself
from tests import own_puzzles as own
from tests.pictures.test_pictures import boxes
from tests.support import Graph, buttons, random_graph, smallest_text, texts

FIRST_NAMES = {
    own.Sudoku: ["start", "(0,1)=3", "(0,1)=4", "(0,1)=5", "(0,1)=8"],
    own.EightPuzzle: ["start", "4←", "7↑", "1↓"],
    own.KnightsTour: ["start", "+(1,2)", "+(2,1)"],
    own.Pegs: ["start", "(2,0)→(0,0)", "(2,2)→(0,0)"],
    own.Crossing: ["(3,3,near)", "(3,2,far)", "(3,1,far)", "(2,2,far)"],
    own.Ferry: ["start", "cabbage→there", "goat→there", "wolf→there"],
    own.Hanoi: ["321|–|–", "32|1|–", "32|–|1"],
    own.HanoiOfLists: ["start", "1: 0→1", "1: 0→2"],
    own.Quotients: ["(8,3,1)", "(1,8/3)", "(3,8)", "(8,3)"],
}
each_puzzle = pytest.mark.parametrize("kind", FIRST_NAMES, ids=lambda kind: kind.__name__)


def filled(picture, colour):
    return [
        each for each in ElementTree.fromstring(picture.svg()).iter() if each.get("fill") == colour
    ]


@each_puzzle
def test_the_tree_the_game_and_the_quiz_use_the_same_names(kind):
    tree = record(kind(), all_solutions=True, max_depth=1).tree()
    assert [label for _, label in tree.nodes(data="label")] == FIRST_NAMES[kind]
    assert [button.description for button in buttons(play(kind()))][3:] == FIRST_NAMES[kind][1:]
    assert [button.description for button in buttons(predict(kind()))][2:] == FIRST_NAMES[kind][1:]


@each_puzzle
def test_no_two_choices_look_alike(kind):
    trace = record(kind(), all_solutions=True, budget=500)
    tree = trace.tree()
    for node in tree:
        names = [tree.nodes[child]["label"] for child in tree[node]]
        assert len(set(names)) == len(names)
    for question in predict(trace, questions=50)._quiz.questions:
        assert len(set(question.options)) == len(question.options)


@pytest.mark.slow
@each_puzzle
def test_every_figure_can_be_read(kind):
    trace = record(kind(), budget=9000)
    for ax in draw_tree(trace), *draw_graph(trace):
        pairs = itertools.combinations(boxes(ax), 2)
        assert not any(one.overlaps(other) for (_, one), (_, other) in pairs)
        assert min(each.get_fontsize() for each in ax.texts) >= 7
    frame = stepper(trace)._animation.draw(len(trace) // 2)
    for picture in draw_itself(trace.result), frame.picture():
        assert smallest_text(picture.svg()) >= 7 * 96 / 72


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("ab", "abc", "+c"),
        ([1, 2], [1], "−2"),
        ({1}, {1, 2, 3}, "+2,3"),
        ((1, 2, 3, 4), (1, 2, 9, 4), "[2]=9"),
        ((1, 2, 3, 4), (4, 2, 3, 1), "1↔4"),
        ("RRR_LLL", "RR_RLLL", "2→3"),
        (own.Bank(3, 3, "near"), own.Bank(3, 2, "far"), "wolves=2 boat=far"),
        (("RGB", "G", ""), ("RG", "G", "B"), "B: 0→2"),
        (((1, 1), frozenset({(2, 2)})), ((1, 2), frozenset({(2, 2)})), "→(1,2)"),
        ([[1, 1, 0], [1, 0, 0], [0, 0, 0]], [[0, 0, 0]] * 3, "flip (0,0)"),
        ([[1]], [[1]], ""),
    ],
)
def test_changes(before, after, name):
    assert change(before, after) == name


def test_any_two_different_values_have_a_change():
    chooser = random.Random(1)

    def value(depth):
        kind = chooser.choice([tuple, tuple, frozenset, int, str] if depth else [int, str])
        if kind in (int, str):
            return chooser.choice([0, 1, 2] if kind is int else ["", "a", "ab", "ba", "."])
        return kind(value(depth - 1) for _ in range(chooser.randrange(4)))

    for _ in range(5000):
        before, after = value(2), value(2)
        assert bool(change(before, after)) == (before != after), (before, after)


def test_a_puzzles_own_words_come_first():
    puzzle = own.Sudoku()
    puzzle.describe_move = lambda state, child: f"write {child[state.index('.')]}"
    assert record(puzzle).tree().nodes[1]["label"] == "write 3"
    assert predict(puzzle)._quiz.question.options[:2] == ["write 3", "write 4"]
    puzzle.describe_state = lambda state: f"{state.count('.')} left"
    assert predict(puzzle)._quiz.question.options[0] == "46 left #1: write 3"
    puzzle.describe_move = lambda state, child: "write"
    assert [button.description for button in buttons(play(puzzle))][3:5] == ["write #1", "write #2"]


def test_a_sudoku_is_a_ruled_grid_with_the_changed_cell_picked_out():
    puzzle = own.Sudoku()
    animation = stepper(puzzle)._animation
    drawn = animation.draw(1).columns[0]
    assert len(filled(drawn, palette.YELLOW)) == 1
    assert f'stroke="{palette.INK}" stroke-width="2"' in drawn.body
    path = solve(puzzle).path
    digits = [each for each in texts(draw_path(puzzle, path).svg()) if each.isdigit()]
    numbers_round_a_board = "012345678" * 2
    before, after = path[0].replace(".", ""), path[-1]
    assert "".join(digits) == before + numbers_round_a_board + after + numbers_round_a_board


def test_a_set_keeps_a_place_for_each_item():
    sets = [frozenset(each) for each in ({2, 10}, {1, 2})]
    drawn = stepper(Graph({sets[0]: sets[1:]}, start=sets[0]))._animation.draw(1).columns[0]
    assert texts(drawn.svg())[2:5] == ["1", "2", "10"]
    assert len(filled(drawn, palette.YELLOW)) == 2


def test_nine_numbers_are_a_grid_only_if_their_moves_say_so():
    shapes = [draw_state(puzzle, puzzle.start) for puzzle in (own.EightPuzzle(), own.Pancakes())]
    assert [picture.width > 2 * picture.height for picture in shapes] == [False, True]


@pytest.mark.parametrize("rows", [[["a", "b"], ["c", "d"]], ["ab", "cd"], (("a", "b"), "cd")])
def test_a_picture_may_return_rows(rows):
    puzzle = Graph({})
    puzzle.picture = lambda state: rows
    assert texts(draw_state(puzzle, 0).svg()) == list("abcd0101")


def test_a_breadth_first_recording_is_indexed_and_drawn_like_any_other():
    for seed in range(100):
        puzzle = random_graph(seed, 9)
        puzzle.goals = set()
        trace = record_breadth_first(puzzle)
        edges = {node: list(dict.fromkeys(ends)) for node, ends in puzzle.edges.items()}
        expected = nx.bfs_tree(nx.DiGraph(edges), 0)
        tree = trace.tree()
        state = dict(tree.nodes(data="state"))
        assert [state[node] for node in range(len(tree))] == list(expected)
        assert {(state[one], state[other]) for one, other in tree.edges} == set(expected.edges)
        for step in trace:
            if step.kind in ("push", "pop"):
                assert list(step.stack) == nx.shortest_path(expected, 0, step.state)
    trace = record_breadth_first(Frogs(2))
    assert (trace[0].kind, trace[-1].kind, trace[-1].stack) == ("push", "goal", trace.result.path)
    assert {step.state for step in trace} == set(dict(boxes(draw_tree(trace))))


def test_the_board_covers_every_cell_that_a_state_holds():
    puzzle = own.Sokoban()
    for row in range(6):
        picture = draw_state(puzzle, own.Warehouse((row, 0), puzzle.start.boxes))
        assert f"A grid of {max(row + 1, 4)}×4" in picture.alt
        assert f'stroke="{palette.BLUE}" stroke-width="3"' in picture.body


def test_pairs_that_are_no_walk_are_drawn_as_a_row():
    chain = solve(own.Dominoes()).path[-1]
    assert texts(draw_state(own.Dominoes(), chain).svg()) == ["(1,2)", "(2,3)", "(3,4)", "(4,1)"]
    tour = own.KnightsTour()
    assert draw_state(tour, next(iter(tour.children(tour.start)))).alt.startswith("A grid")
