"""Each checker against right answers of different styles, and against published mistakes.

The lessons' folded answers are a further right answer for each: test_lessons.py runs those.
"""

import functools
import itertools
import math
import random
from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace

import networkx as nx
import pytest

from puzzlelib import (
    Frogs,
    Jugs,
    Pipes,
    Queens,
    breadth_first,
    check,
    check_puzzle,
    record,
    solutions,
    solve,
)
from puzzlelib.exercises.catalogue import EXERCISES
from tests.support import shown
from tools.lessons import LESSONS, folded_answers, read, tagged
from tools.samples import Chain


def nodes(puzzle):
    return list(record(puzzle, all_solutions=True).tree().nodes.values())


def state_graph(puzzle):
    graph, todo = nx.DiGraph(), [puzzle.start]
    graph.add_node(puzzle.start)
    for state in todo:
        for child in [] if puzzle.is_goal(state) else puzzle.children(state):
            todo += [child] * (child not in graph)
            graph.add_edge(state, child)
    return graph


def useful_states(puzzle):
    graph = state_graph(puzzle)
    return [s for s in graph if any(map(puzzle.is_goal, {s} | nx.descendants(graph, s)))]


def polite_children(state):
    swaps = [("R_", "_R"), ("_L", "L_"), ("RL_", "_LR"), ("_RL", "LR_")]
    return {state.replace(old, new) for old, new in swaps if old in state}


def model(start, children, is_goal):
    return SimpleNamespace(start=start, children=children, is_goal=is_goal)


def hanoi(discs, careful=True):
    def children(pegs):
        for one, other in itertools.permutations(range(3), 2):
            if pegs[one] and not (careful and pegs[other] and pegs[other][-1] < pegs[one][-1]):
                moved = {one: pegs[one][:-1], other: pegs[other] + pegs[one][-1:]}
                yield tuple(moved.get(index, peg) for index, peg in enumerate(pegs))

    return model((tuple(range(discs, 0, -1)), (), ()), children, lambda pegs: len(pegs[2]) == discs)


def flock(n, banks=2):
    def children(state):
        sheep, wolves, way = state
        for s, w in itertools.product(range(n + 1), repeat=2):
            load = (s - sheep) * way, (w - wolves) * way
            safe = all(a == 0 or a >= b for a, b in [(s, w), (n - s, n - w)][:banks])
            if safe and min(load) >= 0 and sum(load) in (1, 2):
                yield s, w, -way

    return model((0, 0, 1), children, lambda state: state[:2] == (n, n))


def subsets(numbers, target):
    partial = [()]
    for number in numbers:
        partial += [(*each, number) for each in partial if sum(each) + number <= target]
    return [each for each in partial if sum(each) == target]


def neighbours(grid, row, col):
    cells = itertools.product(range(len(grid)), range(len(grid[0])))
    return {(r, c) for r, c in cells if grid[r][c] and abs(r - row) + abs(c - col) == 1}


RIGHT = {
    "start_state": lambda left, right: "_".join(["R" * left, "L" * right]),
    "is_swapped": lambda state: list(state) == sorted(state, key="L_R".index),
    "freeze": lambda rows: tuple(map(tuple, rows)),
    "count_arrangements": lambda a, b: (
        math.factorial(a + b + 1) // math.factorial(a) // math.factorial(b)
    ),
    "hop_copy": lambda row, stone: [
        "_" if at == stone else row[stone] if x == "_" else x for at, x in enumerate(row)
    ],
    "polite_children": polite_children,
    "level": lambda puzzle, depth: [n["state"] for n in nodes(puzzle) if n["depth"] == depth][::-1],
    "count_nodes": lambda puzzle: len(nodes(puzzle)),
    "dead_ends": lambda p: [
        s for s, out in state_graph(p).out_degree if not out and not p.is_goal(s)
    ],
    "find_path": lambda puzzle: breadth_first(puzzle).path,
    "all_paths": lambda puzzle: reversed(list(solutions(puzzle))),
    "replay": lambda events: functools.reduce(
        lambda stack, event: [*stack, event[1]] if event[0] == "push" else stack[:-1], events, []
    ),
    "tallest_stack": lambda puzzle: nx.dag_longest_path_length(state_graph(puzzle)) + 1,
    "push_order": lambda puzzle: (node["state"] for node in nodes(puzzle)),
    "tile_code": lambda a, b: {6: 1, 12: 2, 4: 3, 2: 4, 3: 5, 8: 6}[a * b],
    "pipe_neighbours": neighbours,
    "count_routes": lambda board: len(list(solutions(board))),
    "has_route": lambda board: breadth_first(board).path is not None,
    "can_flow": lambda grid: solve(Pipes(grid)).path is not None,
    "reachable": lambda puzzle: list(state_graph(puzzle)),
    "path_within": lambda puzzle, limit: breadth_first(puzzle, max_depth=limit).path,
    "shortest_path": lambda puzzle: min(list(solutions(puzzle))[::-1], key=len, default=None),
    "count_solutions": lambda puzzle: len(list(solutions(puzzle))),
    "subsets": subsets,
    "useful_states": useful_states,
    "doubling": lambda target: model(
        1, lambda n: {n + 1, n * 2} & set(range(target + 1)), lambda n: n == target
    ),
    "hanoi": hanoi,
    "sheep_and_wolves": flock,
}


@pytest.mark.parametrize("name", EXERCISES)
def test_each_checker_passes_a_right_answer_and_fails_wrong_ones(name):
    assert check(name, RIGHT[name]).passed, check(name, RIGHT[name])
    for wrong in lambda *_: 7, lambda *_: [], lambda *_: 1 / 0, lambda *_: object(), lambda: 0:
        feedback = check(name, wrong)
        assert not feedback.passed and "not attempted" not in feedback.message
        assert __file__ not in feedback.message + feedback._repr_html_()


def test_the_lessons_use_every_exercise():
    used = {
        cell.source.split('"')[1]
        for lesson in LESSONS
        for cell in read(lesson).cells
        if cell.source.startswith('check("')
    }
    assert used == set(EXERCISES)


def answer_from(lesson, function, *edits):
    """A lesson's folded answer, with a mistake planted in it."""
    (notebook,) = (read(path) for path in LESSONS if path.name.startswith(lesson))
    (source,) = (each for each in folded_answers(notebook) if f"def {function}(" in each)
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    namespace = {"deque": deque}
    for cell in notebook.cells:
        if cell.source.startswith("def hop(") and cell not in tagged(notebook, "exercise"):
            exec(cell.source, namespace)
    exec(source, namespace)
    return namespace[function]


@pytest.mark.parametrize(
    ("lesson", "name", "edits", "guess"),
    [
        ("03", "find_path", [("return found", "pass")], "not returned"),
        ("03", "find_path", [("found is not None", "True")], "return inside the loop"),
        ("03", "find_path", [("child not in path", "True")], "round a cycle"),
        ("03", "find_path", [("return path", "return path[::-1]")], "backwards"),
        ("03", "find_path", [("return path", "return {path}")], "a list is used as a state"),
        (
            "03",
            "find_path",
            [("extend(path + [child])", "path.append(child) or extend(path)")],
            "pop is missing",
        ),
        ("05", "all_paths", [("list(path)", "path")], "without a copy"),
        ("05", "all_paths", [("path.pop()", "pass")], "pop is missing"),
        ("05", "all_paths", [("child not in path", "True")], "round a cycle"),
        ("05", "all_paths", [("visit(child)", "visit(child); break")], "return inside the loop"),
        (
            "05",
            "all_paths",
            [
                ("= [], []", "= [], []; seen = set()"),
                ("not in path:", "not in seen and child not in path:"),
                ("path.append(state)", "path.append(state); seen.add(state)"),
            ],
            "never undone",
        ),
        ("05", "count_routes", [("used.remove(board.key(state))", "pass")], "never undone"),
        (
            "05",
            "count_routes",
            [("board.key(state)", "state"), ("board.key(child)", "child")],
            "Mark the tile",
        ),
        ("05", "pipe_neighbours", [("0 <= r <", "r <")], "negative index"),
        ("05", "pipe_neighbours", [("c < len", "c <= len")], "off by one"),
        ("06", "can_flow", [("row < 0 or ", "")], "negative index"),
        ("06", "can_flow", [("grid[row][col] == 0 or ", "")], "tree is treated as a bend"),
        ("06", "has_route", [("        used.remove", "            used.discard")], "never undone"),
        ("03", "count_nodes", [("puzzle.is_goal(state)", "False")], "past a goal"),
        ("04", "tallest_stack", [("puzzle.is_goal(state)", "False")], "past a goal"),
        ("04", "push_order", [("puzzle.is_goal(state)", "False")], "past a goal"),
        ("07", "reachable", [("puzzle.is_goal(state)", "False")], "past a goal"),
        (
            "08",
            "count_solutions",
            [("return 1", "return 1 + sum(map(count, puzzle.children(state)))")],
            "past a goal",
        ),
        ("03", "dead_ends", [("found.add(state)", "found |= {state}")], "nonlocal"),
        ("02", "hop_copy", [("list(row)", "row")], "edited in place"),
        ("02", "polite_children", [("0 <= stone", "stone")], "negative index"),
        ("02", "polite_children", [("is_step or", "True or")], "its own kind"),
        ("01", "freeze", [("tuple(row) for", "row for")], "outer list"),
        ("04", "push_order", [("reversed", "list")], "reversed"),
        ("07", "shortest_path", [("popleft", "pop")], "depth-first"),
        ("07", "path_within", [("> limit", ">= limit")], "off by one"),
        ("07", "path_within", [("> limit", "> limit + 1")], "off by one"),
        ("08", "subsets", [("number <= target", "True")], "every subset is tried"),
    ],
)
def test_a_planted_mistake_gets_a_guess_that_fits(lesson, name, edits, guess):
    feedback = check(name, answer_from(lesson, name, *edits))
    assert not feedback.passed and guess in feedback.message, feedback
    assert "Expected:" in feedback.message and "Got:" in feedback.message


def test_a_default_argument_that_remembers():
    def find_path(puzzle, state=..., visited=set()):  # noqa: B006
        state = puzzle.start if state is ... else state
        visited.add(state)
        if puzzle.is_goal(state):
            return [state]
        for child in puzzle.children(state):
            if child not in visited and (rest := find_path(puzzle, child, visited)):
                return [state, *rest]

    assert "default argument" in check("find_path", find_path).message


def test_marks_that_outlive_the_call():
    edits = [
        ("def find_path", "seen = set()\ndef find_path"),
        ("not in path:", "not in seen and not seen.add(child):"),
    ]
    assert (
        "remembers earlier calls"
        in check("find_path", answer_from("03", "find_path", *edits)).message
    )


def test_generators_with_and_without_yield_from():
    def walk(puzzle, path):
        if puzzle.is_goal(path[-1]):
            yield path
        for child in set(puzzle.children(path[-1])) - set(path):
            if delegate:
                yield from walk(puzzle, (*path, child))
            else:
                walk(puzzle, (*path, child))

    for delegate in True, False:  # noqa: B007
        feedback = check("all_paths", lambda puzzle: walk(puzzle, (puzzle.start,)))
        assert feedback.passed if delegate else "yield from" in feedback.message


def test_a_failure_is_small_drawn_and_can_be_stepped_through():
    def find_path(puzzle):
        def extend(path):
            if puzzle.is_goal(path[-1]):
                return path
            for child in puzzle.children(path[-1]):
                if found := extend([*path, child]):
                    return found

        return extend([puzzle.start])

    feedback = check("find_path", find_path)
    assert "<graph: A→B, B→A>" in feedback.message and "<img alt=" in feedback._repr_html_()
    assert "<graph" not in feedback._repr_html_()
    assert "repeats a call" in shown(feedback.stepper())


def test_stubs_and_misuse_never_raise(capsys):
    def stub(puzzle):
        """Not written."""
        ...

    def unfinished(puzzle):
        raise NotImplementedError

    def noisy(puzzle):
        while True:
            print("again")

    def gives_up(puzzle):
        return None

    for answer in stub, unfinished, ...:
        assert check("find_path", answer).message == "find_path: not attempted yet."
    assert "There is a path" in check("find_path", gives_up).message
    assert '"find_path"' in check("findpath", stub).message
    assert "no brackets" in check("find_path", ["A"]).message
    assert "still running" in check("find_path", noisy).message
    assert capsys.readouterr().out == ""


def test_wrong_models():
    unbounded = check("doubling", lambda goal: model(1, lambda n: [n + 1, n * 2], goal.__eq__))
    assert "without end" in unbounded.message and "Push the start" in shown(unbounded.stepper())
    assert "smaller one" in check("hanoi", lambda discs: hanoi(discs, careful=False)).message
    assert "one bank" in check("sheep_and_wolves", lambda n: flock(n, banks=1)).message


class ByIdentity:
    def __init__(self, number):
        self.number = number


class Editable(ByIdentity):
    def __eq__(self, other):
        return self.number == other.number

    def __hash__(self):
        return 0

    def bump(self):
        self.number += 1
        return self


@dataclass
class Unfrozen:
    number: int


def never(state):
    return False


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (model([0], lambda state: [], never), "not hashable"),
        (model((0,), lambda state: [[1]], never), "not hashable"),
        (model(Unfrozen(0), lambda state: [], never), "frozen=True"),
        (model(ByIdentity(0), lambda state: [ByIdentity(1)], never), "identity"),
        (model(Editable(0), lambda state: [state.bump()], never), "edited in place"),
        (
            model(0, lambda state: random.Random(next(CALLS)).sample(range(9), 9), never),
            "differ between calls",
        ),
        (model(0, lambda state: None, never), "return a list"),
        (model(0, lambda state: [1 / state], never), "ZeroDivisionError"),
        (model(0, lambda state: [n for n in itertools.count() if n < 0], never), "still running"),
        (model(0, lambda state: [], lambda state: None), "return is missing"),
        (Frogs, "brackets"),
    ],
)
def test_check_puzzle_finds_flaws(puzzle, words):
    feedback = check_puzzle(puzzle)
    assert not feedback.passed and words in feedback.message


CALLS = itertools.count()


@pytest.mark.parametrize(
    "puzzle", [Frogs(3), Frogs(50), Pipes.example(), Jugs(), Queens(8), Chain(-1), hanoi(3)]
)
def test_check_puzzle_passes_sound_puzzles(puzzle):
    assert check_puzzle(puzzle).passed
