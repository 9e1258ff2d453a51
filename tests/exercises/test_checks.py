"""Each checker against right answers of different styles, and against wrong ones.

The lessons' folded answers are a further right answer for each: test_lessons.py runs those.
"""

import functools
import itertools
import math
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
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
from puzzlelib.exercises.guessing import wrong_programs
from tests.exercises import plain_answers
from tests.support import shown
from tools.lessons import LESSONS, read
from tools.mutation.measure import measure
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


def hanoi(discs, careful=True, goal=2):
    def children(pegs):
        for one, other in itertools.permutations(range(3), 2):
            if pegs[one] and not (careful and pegs[other] and pegs[other][-1] < pegs[one][-1]):
                moved = {one: pegs[one][:-1], other: pegs[other] + pegs[one][-1:]}
                yield tuple(moved.get(index, peg) for index, peg in enumerate(pegs))

    return model(
        (tuple(range(discs, 0, -1)), (), ()), children, lambda pegs: len(pegs[goal]) == discs
    )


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


def spell_from_the_end(word, pieces):
    ways = {len(word): ()}
    for at in reversed(range(len(word))):
        for piece in pieces:
            if word.startswith(piece, at) and at + len(piece) in ways:
                ways[at] = (piece, *ways[at + len(piece)])
    return ways.get(0)


def climbs_by_table(height, strides):
    ways = [[()]]
    for top in range(1, height + 1):
        ways.append([(*way, last) for last in strides if last <= top for way in ways[top - last]])
    return ways[height]


RIGHT = {
    **plain_answers.RIGHT,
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
    "spell": spell_from_the_end,
    "climbs": climbs_by_table,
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
        assert feedback.status == "failed"
        assert __file__ not in feedback.message + feedback._repr_html_()


def test_the_lessons_use_every_exercise():
    used = {
        cell.source.split('"')[1]
        for lesson in LESSONS
        for cell in read(lesson).cells
        if cell.source.startswith('check("')
    }
    assert used == set(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gets_its_own_guess_and_no_other(name):
    for words, program in wrong_programs(EXERCISES[name]):
        feedback = check(name, program)
        assert feedback.status == "failed", words
        assert feedback.details.get("A guess") == f"Perhaps {words}"


@pytest.mark.parametrize("name", EXERCISES)
def test_no_wrong_idea_and_no_sampled_mutant_passes_wrongly(name):
    tally = measure(name, inputs=150, sample=6)
    assert tally.tried > tally.passed and tally.wrongly == []


ANSWERS = tomllib.loads((Path(__file__).parents[1] / "cases" / "answers.toml").read_text())


@pytest.mark.parametrize("answer", ANSWERS["answer"], ids=lambda answer: answer["about"][:40])
def test_answers_that_are_easy_to_misjudge(answer):
    exec(answer["source"], names := {})
    feedback = check(answer["exercise"], names[answer["exercise"]])
    assert feedback.status == answer["status"]
    assert feedback.details.get("A guess") == answer.get("guess")


def test_the_measure_exposes_a_weak_check(monkeypatch):
    whole = EXERCISES["count_nodes"]
    monkeypatch.setitem(EXERCISES, "count_nodes", replace(whole, cases=lambda: whole.cases()[:40]))
    assert measure("count_nodes", inputs=150).wrongly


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
    assert (
        feedback.details["Smallest failing case"]
        == "find_path(<start: A; goal: G; moves: A→B, B→A>)"
    )
    assert "<img alt=" in feedback._repr_html_() and "<start" not in feedback._repr_html_()
    assert "extend" in shown(feedback.stepper())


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
        assert check("find_path", answer).status == "not attempted"
    for answer in gives_up, noisy, ["A"]:
        assert check("find_path", answer).status == "failed"
    assert '"find_path"' in check("findpath", stub).message
    assert capsys.readouterr().out == ""


def test_the_wrong_number_of_parameters_offers_no_stepper():
    feedback = check("find_path", lambda puzzle, state: None)
    assert feedback.stepper() is feedback and ".stepper()" not in feedback.message


def named_flock(n):
    everyone = frozenset(itertools.product("sw", range(n)))

    def safe(bank):
        sheep = sum(kind == "s" for kind, _ in bank)
        return not sheep or 2 * sheep >= len(bank)

    def children(state):
        here, far = state
        loads = [*itertools.combinations(here, 1), *itertools.combinations(here, 2)]
        left = [here - set(load) for load in loads]
        return [(everyone - bank, not far) for bank in left if safe(bank) and safe(everyone - bank)]

    return model((everyone, False), children, lambda state: state == (everyone, True))


def test_a_model_may_hold_more_in_a_state_than_it_needs():
    def doubling(target):
        def children(path):
            return [(*path, n) for n in (path[-1] + 1, path[-1] * 2) if n <= target]

        return model((1,), children, lambda path: path[-1] == target)

    assert check("doubling", doubling).passed
    assert check("sheep_and_wolves", named_flock).passed


def test_wrong_models():
    unbounded = check("doubling", lambda goal: model(1, lambda n: [n + 1, n * 2], goal.__eq__))
    assert unbounded.status == "failed" and shown(unbounded.stepper())
    assert not check("hanoi", lambda discs: hanoi(discs, careful=False)).passed
    assert not check("hanoi", lambda discs: hanoi(discs, goal=1)).passed
    assert not check("sheep_and_wolves", lambda n: flock(n, banks=1)).passed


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
    ("puzzle", "named"),
    [
        (model([0], lambda state: [], never), "[0]"),
        (model((0,), lambda state: [[1]], never), "[1]"),
        (model(Unfrozen(0), lambda state: [], never), "frozen=True"),
        (model(ByIdentity(0), lambda state: [ByIdentity(1)], never), "__eq__"),
        (model(Editable(0), lambda state: [state.bump()], never), "Editable(number=1)"),
        (model(0, lambda state: [next(CALLS)], never), "children()"),
        (model(0, lambda state: None, never), "None"),
        (model(0, lambda state: [1 / state], never), "ZeroDivisionError"),
        (model(0, lambda state: [n for n in itertools.count() if n < 0], never), "TimeoutError"),
        (model(0, lambda state: [], lambda state: None), "is_goal()"),
        (Frogs, "Frogs("),
    ],
)
def test_check_puzzle_finds_flaws(puzzle, named):
    feedback = check_puzzle(puzzle)
    assert feedback.status == "failed" and named in feedback.message


CALLS = itertools.count()


@pytest.mark.parametrize(
    "puzzle", [Frogs(3), Frogs(50), Pipes.example(), Jugs(), Queens(8), Chain(-1), hanoi(3)]
)
def test_check_puzzle_passes_sound_puzzles(puzzle):
    assert check_puzzle(puzzle).passed
