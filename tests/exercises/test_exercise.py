"""Exercises of one's own, and the judge's promises to every answer."""

import ast
import itertools
import re
import sys
import time
from collections import deque
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from puzzlelib import (
    Feedback,
    Frogs,
    breadth_first,
    check,
    check_puzzle,
    exercise,
    record,
    solutions,
    solve,
)
from puzzlelib.exercises import judge
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.judge import Case
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.stills import gallery
from tests.support import shown

SEAS = [([[1]],), ([[1, 0, 1]],), ([[1, 1], [0, 1]],), ([[1, 0], [0, 1]],)]
SUDOKU = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"


def islands(grid, steps=((0, 1), (1, 0), (0, -1), (-1, 0))):
    def sink(row, col):
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col]):
            return 0
        grid[row][col] = 0
        for down, across in steps:
            sink(row + down, col + across)
        return 1

    return sum(sink(row, col) for row in range(len(grid)) for col in range(len(grid[0])))


def diagonal(grid):
    return islands(grid, list(itertools.product((-1, 0, 1), repeat=2)))


def test_every_call_gets_its_own_arguments():
    it = exercise("islands", islands, SEAS)
    assert [check(it, islands).status for _ in range(2)] == ["passed", "passed"]
    assert [case.args for case in it.cases()] == SEAS and SEAS[0] == ([[1]],)
    assert [case.expected for case in it.cases()] == [1, 2, 1, 2]
    emptied = exercise("size", len, [({1: 2},), ({1: 2, 3: 4},)])
    assert check(emptied, lambda edges: len([edges.popitem() for _ in list(edges)])).passed


class Adder:
    def __init__(self, first):
        self.kept = [first]

    def total(self, numbers):
        self.kept += numbers
        return sum(self.kept)


def test_every_call_of_a_method_gets_its_own_object():
    cases = [([1],), ([2, 3],), ([4],)]
    for reference in sum, Adder(0).total:
        right = Adder(0)
        assert check(exercise("total", reference, cases), right.total).passed
        assert right.kept == [0]
    wrong = Adder(700)
    feedback = check(exercise("total", sum, cases), wrong.total)
    for _ in range(2):
        assert "701" in repr(feedback.stepper())
    assert wrong.kept == [700]


def test_a_method_of_an_object_that_cannot_be_copied_is_still_tried():
    adder = Adder(0)
    adder.numbers = (number for number in range(3))
    assert check(exercise("total", sum, [([1],)]), adder.total).passed


def test_the_smallest_failing_case_is_shown_and_replayed():
    feedback = check(exercise("islands", islands, SEAS), diagonal)
    assert feedback.details["Smallest failing case"] == "diagonal([[1, 0], [0, 1]])"
    assert (feedback.details["Expected"], feedback.details["Got"]) == ("2", "1")
    assert "A guess" not in feedback.details and "diagonal" in shown(feedback.stepper())


def test_a_failing_grid_graph_or_tree_is_drawn():
    @dataclass
    class Node:
        value: int
        left: object = None
        right: object = None

    for value in [[1, 0], [0, 1]], {"A": ["B"], "B": []}, Node(1, Node(2), Node(3)):
        feedback = check(exercise("one", lambda _: 1, [(value,)]), lambda _: 2)
        assert gallery([(draw_value(value), "_")], 1).img() in feedback._repr_html_()


def test_a_mistake_is_named_only_if_it_matches_on_every_case():
    it = exercise("islands", islands, SEAS, mistakes={"corners join.": diagonal})
    assert check(it, lambda grid: diagonal(grid)).details["A guess"] == "Perhaps corners join."
    it = exercise("islands", islands, [*SEAS, ([[0]],)], mistakes={"corners join.": diagonal})
    assert "A guess" not in check(it, lambda grid: diagonal(grid) or 1).details


def test_two_mistakes_that_the_cases_cannot_tell_apart_give_no_guess():
    it = exercise("islands", islands, SEAS, mistakes={"one.": diagonal, "two.": diagonal})
    assert "A guess" not in check(it, diagonal).details


@pytest.mark.parametrize(
    ("expected", "same", "right", "wrong"),
    [
        ([1, 2], "equal", [(1, 2), deque([1, 2]), range(1, 3)], [[2, 1], {1, 2}, "12", None]),
        ({1, 2}, "equal", [[2, 1], {1: 0, 2: 0}.keys()], [[1, 2, 2], [1], {1: 0, 2: 0}]),
        ([[1], [1], [2]], "any_order", [[(2,), (1,), (1,)]], [[[1], [2]], [[1], [2], [2]], 3]),
        (0.3, "equal", [0.1 + 0.2], [0.31, "0.3"]),
        (False, "equal", [False], [None, [], True]),
        (4, lambda got, expected: got % 2 == expected % 2, [2], [3, "x"]),
        (4, lambda run: run.got > run.given[0] or "Too small.", [2], [0]),
    ],
)
def test_sameness(expected, same, right, wrong):
    it = exercise("it", lambda _: expected, [(1,)], same=same)
    statuses = [check(it, lambda _, got=got: got).status for got in right + wrong]
    assert statuses == ["passed"] * len(right) + ["failed"] * len(wrong)


def test_objects_are_compared_by_what_they_hold():
    class Node:
        def __init__(self, value, below=None):
            self.value, self.below = value, below

    it = exercise("top", lambda tree: Node(0, tree), [(Node(1, Node(2)),)])
    assert check(it, lambda tree: Node(0, Node(1, tree.below))).passed
    assert not check(it, lambda tree: Node(0, Node(1))).passed


def test_work_in_place():
    cases = [([2, 1],), ([3, 1, 2],)]
    by_function = exercise("sort", list.sort, cases, same=lambda r: r.args[0] == sorted(r.given[0]))
    for it in exercise("sort", list.sort, cases, in_place=True), by_function:
        assert check(it, lambda row: row.sort()).passed
        assert check(it, lambda row: sorted(row)).status == "failed"
    assert not check(exercise("new", sorted, cases, keep_arguments=True), sort_and_return).passed
    assert check(exercise("new", sorted, cases), sort_and_return).passed


def sort_and_return(row):
    row.sort()
    return row


def sudoku(board):
    for row in range(9):
        for col in range(9):
            if board[row][col] == 0:
                for digit in range(1, 10):
                    for i in range(9):
                        box = board[row // 3 * 3 + i // 3][col // 3 * 3 + i % 3]
                        if digit in (board[row][i], board[i][col], box):
                            break
                    else:
                        board[row][col] = digit
                        if sudoku(board):
                            return True
                        board[row][col] = 0
                return False
    return True


@pytest.mark.slow
def test_a_textbook_sudoku_has_room_and_so_has_any_reference():
    board = [list(map(int, SUDOKU[place : place + 9])) for place in range(0, 81, 9)]
    assert check(exercise("sudoku", sudoku, [(board,)], in_place=True), sudoku).passed
    assert check(exercise("islands", islands, SEAS, most_lines=5), islands).passed


@pytest.mark.parametrize(
    ("arguments", "options", "error"),
    [
        ((sum, [([1],)], "total"), {}, TypeError),
        (("total", sum, [[1, 2]]), {}, TypeError),
        (("total", sum, []), {}, ValueError),
        (("total", sum, [(1,)]), {}, TypeError),
        (("total", sum, [([1],)]), {"same": "sorted"}, ValueError),
        (("total", sum, [([1],)]), {"same": lambda a, b, c: True}, TypeError),
        (("total", sum, [([1],)]), {"same": lambda run: None}, ValueError),
        (("sort", list.sort, [([2, 1],)]), {}, ValueError),
        (("islands", islands, SEAS), {"keep_arguments": True}, ValueError),
        (("islands", islands, SEAS), {"mistakes": {"x": {"absent": ""}}}, ValueError),
    ],
)
def test_an_author_hears_of_a_mistake_at_once(arguments, options, error):
    with pytest.raises(error):
        exercise(*arguments, **options)


def test_stored_results_need_no_reference():
    it = exercise("double", None, [Case((1,), 2), Case((2,), 4)])
    assert check(it, lambda n: n + n).passed and not check(it, lambda n: n + 1).passed


@pytest.mark.parametrize(
    "answer",
    [
        lambda puzzle: solve(puzzle).path,
        lambda puzzle: next(solutions(puzzle), None),
        lambda puzzle: breadth_first(puzzle).path,
        lambda puzzle: record(puzzle).result.path,
        lambda puzzle: EXERCISES["find_path"].reference(puzzle),
    ],
)
def test_own_work(answer):
    it = replace(EXERCISES["find_path"], cases=lambda: EXERCISES["find_path"].cases()[:5])
    assert check(it, answer).passed and check(it, answer, own_work=True).status == "failed"


def test_own_work_may_use_a_puzzle_and_its_rules():
    it = exercise("moves", lambda puzzle: 2, [(Frogs(1),)])
    assert check(it, lambda puzzle: len(puzzle.children(puzzle.start)), own_work=True).passed


@pytest.mark.slow
def test_printing_and_display_change_no_verdict(capsys):
    def push_order(puzzle):
        order, todo = [], [puzzle.start]
        while todo:
            order.append(state := todo.pop())
            print(order)
            display(order, puzzle)
            todo += [] if puzzle.is_goal(state) else puzzle.children(state)[::-1]
        return order

    formatters = InteractiveShell.instance().display_formatter
    try:
        assert check("push_order", push_order).passed
        assert formatters.format(1)[0] == {"text/plain": "1"}
    finally:
        InteractiveShell.clear_instance()
    assert capsys.readouterr().out == ""


def test_only_the_clock_leaves_a_verdict_undecided(monkeypatch):
    def endless(grid):
        while grid:
            grid = grid[:]

    it = exercise("islands", islands, SEAS, most_lines=10_000)
    assert check(it, endless).status == "failed"
    monkeypatch.setattr(judge, "SECONDS", 0)
    monkeypatch.setattr(judge, "SECONDS_A_LINE", 0)
    feedback = check(replace(it, most_lines=10**9), endless)
    assert feedback.status == "undecided" and not feedback.passed


def test_one_pause_of_the_machine_is_not_taken_for_slow_work(monkeypatch):
    ticks = itertools.accumulate(itertools.chain([0.001] * 5, [0.9], itertools.repeat(0.001)))
    clock = SimpleNamespace(monotonic=time.monotonic, process_time=ticks.__next__)
    monkeypatch.setattr(judge, "time", clock)
    assert check("start_state", lambda left, right: "R" * left + "_" + "L" * right).passed


@pytest.mark.slow
def test_python_in_a_library_is_not_taken_for_work_inside_c(monkeypatch):
    slow = SimpleNamespace(monotonic=time.monotonic, process_time=lambda: 5 * time.process_time())
    monkeypatch.setattr(judge, "time", slow)
    assert check(
        "count_nodes", lambda puzzle: len(record(puzzle, all_solutions=True).tree())
    ).passed


def test_work_inside_c_is_not_given_a_case_that_would_freeze_it():
    def arrangements(keep):
        def count_arrangements(left, right):
            assert left + right < 11
            return len(set(keep(itertools.permutations("R" * left + "L" * right + "_"))))

        return check("count_arrangements", count_arrangements)

    slow, large = arrangements(iter), arrangements(list)
    assert slow.status == "undecided" and large.details["Got"].startswith("MemoryError")
    assert "math.factorial" in slow.details["A guess"] == large.details["A guess"]


def test_a_list_that_keeps_doubling_is_stopped():
    def level(puzzle, depth):
        states = [puzzle.start]
        while len(states) < 10**8:
            states += states

    assert check("level", level).details["Got"].startswith("MemoryError")


def test_the_status_of_a_feedback_follows_passed():
    assert (Feedback(True, "a").status, Feedback(False, "b").status) == ("passed", "failed")


def test_a_long_case_is_shown_in_whole_items():
    cells = [(row, 100_000 + row) for row in range(28)]
    it = exercise("ends", lambda given: given, [(cells,)])
    details = check(it, lambda given: given[::-1]).details
    for text in details["Smallest failing case"][len("<lambda>(") : -1], details["Got"]:
        items = ast.literal_eval(re.sub(r"… \d+ more", "None", text))
        assert len(text) <= 300
        assert set(items) - set(cells) == {None}


def test_an_answer_never_waits_for_the_keyboard(monkeypatch):
    prompts = []
    monkeypatch.setattr("builtins.input", prompts.append)
    feedback = check("start_state", lambda left, right: input("left?"))
    assert feedback.status == "failed" and "It calls input()" in feedback.message
    feedback.stepper()
    assert (
        "It calls input()"
        in check_puzzle(SimpleNamespace(start=0, children=lambda _: input(), is_goal=bool)).message
    )
    assert check("start_state", lambda left, right: sys.stdin.read()).details["Got"] == "''"
    input("afterwards")
    assert prompts == ["afterwards"]


def test_a_kept_argument_keeps_its_kinds_of_collection():
    def size(table):
        table["rows"][0] = tuple(table["rows"][0])
        return 1

    it = exercise("size", len, [({"rows": [[1]]},)], keep_arguments=True)
    assert "left its argument changed" in check(it, size).message


def test_own_work_may_print_its_argument():
    def leaf_sums(node):
        print(node)
        below = [total for child in (node.left, node.right) if child for total in leaf_sums(child)]
        return [node.value + total for total in below or [0]]

    assert check("leaf_sums", leaf_sums, own_work=True).passed
