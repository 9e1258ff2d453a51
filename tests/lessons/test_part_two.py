"""The code in the cells of lessons 10 to 14 against independent answers, and their claims."""

import ast
import itertools
import math
import random

import networkx as nx
import pytest

from puzzlelib import check, draw_data, watch
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import edited
from tests.exercises.lessons.choices import bowl
from tests.exercises.lessons.constraints import PEERS
from tests.exercises.lessons.helpers import graph
from tests.exercises.lessons.order import needs
from tests.exercises.lessons.regions import cells_where, grid
from tests.support import texts
from tools.lessons import LESSONS, read

DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


def is_data(value):
    names = {each.id for each in ast.walk(value) if isinstance(each, ast.Name)}
    return names <= {"Counter"}


def defined_in(number, old="", new=""):
    """A lesson's definitions, with `old` replaced as its reader is asked to. No example is run."""
    (lesson,) = (each for each in LESSONS if each.name.startswith(str(number)))
    source = "\n".join(cell.source for cell in read(lesson).cells if cell.cell_type == "code")
    assert old in source
    names = {}
    for step in ast.parse(source.replace(old, new)).body:
        if isinstance(step, DEFINITIONS) or (isinstance(step, ast.Assign) and is_data(step.value)):
            exec(ast.unparse(step), names)
    return names


def samples(make):
    roll = random.Random(0)
    return [make(roll) for _ in range(60)]


def test_choices_agree_with_itertools():
    lesson = defined_in(10)
    for (items,) in samples(bowl):
        items, wanted = items[:5], []
        for size in range(len(items) + 1):
            wanted += (some := list(map(list, itertools.combinations(items, size))))
            assert lesson["combinations"](items, size) == some
        assert sorted(lesson["subsets"](items)) == sorted(wanted)
        rows = list(itertools.permutations(items))
        assert lesson["permutations"](items) == list(map(list, rows))
        assert sorted(map(tuple, lesson["arrangements"](items))) == sorted(set(rows))


def test_brackets_are_counted_by_the_catalan_numbers():
    for case in EXERCISES["brackets"].cases():
        (pairs,) = case.args
        assert len(set(case.expected)) == math.comb(2 * pairs, pairs) // (pairs + 1)


def test_regions_agree_with_networkx():
    lesson = defined_in(11)
    for rows in samples(lambda roll: grid(roll, [0, 1])):
        islands = list(nx.connected_components(cells_where(rows, bool)))
        assert lesson["count_islands"](rows) == len(islands)
        for island in islands:
            lesson["flood_with_list"](rows, *min(island), visited := set())
            assert visited == island
    for friends in samples(graph):
        theirs = nx.Graph(friends)
        assert [*map(set, lesson["components"](friends))] == [*nx.connected_components(theirs)]


def test_the_word_search_finds_the_words_of_simple_paths_and_no_others():
    lesson, rows = defined_in(11), ["ABA", "BBA"]
    cells = cells_where(rows, bool)
    paths = [path for start in cells for path in nx.all_simple_paths(cells, start, set(cells))]
    words = {"".join(rows[r][c] for r, c in path) for path in paths}
    for length in range(2, 8):
        for word in map("".join, itertools.product("AB", repeat=length)):
            assert lesson["has_word"](rows, word) == (word in words)


def test_orders_and_cycles_agree_with_networkx():
    lesson = defined_in(12)
    for (jobs,) in samples(needs):
        theirs = nx.DiGraph(jobs)
        down, up = lesson["both_orders"](jobs)
        assert down == list(nx.dfs_preorder_nodes(theirs))
        assert up == list(nx.dfs_postorder_nodes(theirs))
        assert lesson["has_cycle"](jobs) != nx.is_directed_acyclic_graph(theirs)
    for friends in samples(graph):
        theirs = nx.Graph(friends)
        for part in nx.connected_components(theirs):
            found = lesson["has_undirected_cycle"](friends, min(part), None, set())
            assert found != nx.is_tree(theirs.subgraph(part))


def test_each_plan_finds_the_same_proper_filling_of_each_sudoku():
    lesson = defined_in(13)
    for text in lesson["SMALL"], *lesson["HARD"]:
        given, found = sum(lesson["read"](text), []), set()
        for plan in "first_cell", "fewest_choices", "cells_and_places":
            assert lesson["fill"](rows := lesson["read"](text), lesson[plan])
            found.add(tuple(sum(rows, [])))
        (cells,) = found
        assert all(0 != cells[one] != cells[other] != 0 for one, other in PEERS.edges)
        assert all(digit in (0, cells[at]) for at, digit in enumerate(given))


@pytest.mark.parametrize("size", [5, 6, 8])
def test_a_tour_jumps_to_every_cell(size):
    lesson = defined_in(13)
    assert lesson["tour"](board := lesson["empty_board"](size), 0, 0, 1, lesson["fewest_exits"])
    cells = {step: (r, c) for r, row in enumerate(board) for c, step in enumerate(row)}
    for step in range(1, size * size):
        assert math.dist(cells[step], cells[step + 1]) == pytest.approx(math.sqrt(5))


def knapsack(roll):
    names = [f"item {at}" for at in range(roll.randint(0, 8))]
    return [(name, roll.randint(1, 12), roll.randint(1, 40)) for name in names], roll.randint(0, 30)


def most_points(items, limit):
    bags = (bag for size in range(len(items) + 1) for bag in itertools.combinations(items, size))
    return max(sum(p for _, _, p in bag) for bag in bags if sum(w for _, w, _ in bag) <= limit)


def test_each_way_to_pack_agrees_with_trying_every_bag():
    lesson = defined_in(14)
    for items, limit in samples(knapsack):
        best, records = lesson["pack"](items, limit)
        assert best == most_points(items, limit) == lesson["best_value"](items, limit)
        assert best == lesson["most"](items, 0, limit) == lesson["quick_most"](items, 0, limit, {})
        bag = [item for item in items if records and item[0] in records[-1]]
        assert sum(p for _, _, p in bag) == best and sum(w for _, w, _ in bag) <= limit
        for bound in "all_the_rest", "best_rate":
            assert not items or lesson[bound](items, limit) >= best
            assert lesson["quick_pack"](items, limit, lesson[bound]) == (best, records)


def test_the_best_answer_shows_what_it_says():
    lesson = defined_in(14)
    camping, quick_pack = lesson["camping"], lesson["quick_pack"]
    plain = watch(lesson["pack"], camping, 5)
    assert plain.value == (15, [["tent", "book"], ["food", "stove"]])
    pruned = watch(quick_pack, camping, 5, lesson["all_the_rest"])
    assert (len(plain.tree()), len(pruned.tree())) == (21, 13)
    assert quick_pack(camping, 5, lesson["best_one"])[0] == 14
    asked = watch(lesson["most"], lesson["snacks"], 0, 2).tree().nodes(data="label")
    assert [label for _, label in asked].count("2,1") == 2


def test_changing_one_thing_does_what_the_lessons_say():
    assert defined_in(10, "list(chosen)", "chosen")["subsets"]("ABC") == [[]] * 8
    assert defined_in(10, "used[index] = False", "pass")["permutations"]("ABC") == [list("ABC")]
    last_line = " " * 12 + "flood(grid, r, c, visited)"
    lesson = defined_in(11, last_line, last_line + "\n    visited.remove((row, col))")
    assert lesson["count_islands"](lesson["sea"]) == 17
    lesson = defined_in(13, "grid[row][col] = 0  # undo", "pass")
    assert not lesson["fill"](lesson["read"](lesson["SMALL"]), lesson["first_cell"])
    lesson = defined_in(14, "key = (index, room)", "key = index")
    assert lesson["quick_most"](lesson["snacks"], 0, 2, memo := {}) == 8 and memo[2] == memo[3] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (
            "different_drinks",
            {"not in tried": "not in []", "return found": "return {*map(tuple, found)}"},
        ),
        ("cheapest_plan", {"cost >= best": "False", "best = cost": "best = min(best, cost)"}),
        ("total_time", {"job not in memo": "True"}),
        ("fewest_pieces", {"rest not in memo": "rest"}),
        ("fewest_pieces", {"rest not in memo": "memo.get(rest) is None"}),
        ("timetable", {"len(hours_left(each))": "0"}),
        ("timetable", {"len(hours_left(each))": "-list(free).index(each)"}),
        ("timetable", {"len(hours_left(each))": "len(free[each])"}),
    ],
)
def test_a_right_but_slow_answer_fails_on_a_large_case_and_is_told_why(name, edits):
    feedback = check(name, edited(EXERCISES[name].reference, edits))
    assert feedback.status == "failed" and "A guess" in feedback.details


def test_the_sizes_that_the_best_answer_states_are_those_of_its_cases():
    text = "\n".join(cell.source for cell in read(LESSONS[14]).cells)
    for name, words in [
        ("fairest_split", "from 1 to {} weights"),
        ("cheapest_plan", "largest case has {} workers"),
        ("total_time", "only {} jobs"),
        ("fewest_pieces", "texts have {} letters"),
    ]:
        assert words.format(max(len(case.args[0]) for case in EXERCISES[name].cases())) in text


def test_plain_data_is_drawn_with_its_captions():
    picture = draw_data([["a", "b"], ["c", "<d>"]], friends={"Al": ["Bo"], "Bo": ["Al"]})
    assert {"a", "<d>", "Al", "Bo", "friends"} <= set(texts(picture.svg()))
    for nothing in (), (7,), (print,):
        with pytest.raises(TypeError):
            draw_data(*nothing)
