"""Each checker against right answers of different styles, and against wrong ones."""

import ast
import inspect
import itertools
from dataclasses import dataclass, replace

import pytest
from IPython.core.compilerop import CachingCompiler

from puzzlelib import (
    Frogs,
    Jugs,
    Pipes,
    Queens,
    check,
    check_puzzle,
)
from puzzlelib.exercises import catalogue
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import edited
from puzzlelib.exercises.judge import judge
from tests.exercises.lessons import ANSWERS, TRIALS
from tests.exercises.lessons.your_own_puzzle import flock, hanoi, model
from tests.support import shown
from tools.lessons import LESSONS, exercises, folded_answers, read
from tools.mutation.measure import measure
from tools.samples import Chain

pytestmark = pytest.mark.usefixtures("memory_measured_roughly")


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_each_checker_passes_a_right_answer_and_fails_wrong_ones(name):
    feedback = check(name, TRIALS[name].right)
    assert feedback.passed, feedback
    for wrong in lambda *_: 7, lambda *_: [], lambda *_: 1 / 0, lambda *_: object(), lambda: 0:
        feedback = check(name, wrong)
        assert feedback.status == "failed"
        assert __file__ not in feedback.message + feedback._repr_html_()


class WithoutTypes(ast.NodeTransformer):
    """Takes out what only the package has: annotations and docstrings."""

    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node):
        return ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_FunctionDef(self, node):
        node.returns = None
        node.body = node.body[bool(ast.get_docstring(node)) :]
        return self.generic_visit(node)

    visit_ClassDef = visit_FunctionDef


@pytest.mark.parametrize("lesson", catalogue.LESSONS, ids=lambda lesson: lesson.number)
def test_a_lesson_has_its_files_exercises_and_folds_their_solutions(lesson):
    notebook = read(LESSONS[lesson.number])
    names = [each.check.source.split('"')[1] for each in exercises(notebook)]
    assert names == [exercise.name for exercise in lesson.exercises]
    for exercise, folded in zip(lesson.exercises, folded_answers(notebook), strict=True):
        solution = WithoutTypes().visit(ast.parse(inspect.getsource(exercise.reference)))
        assert ast.unparse(ast.parse(folded).body[-1]) == ast.unparse(solution), exercise.name
        assert exercise.reference.__module__.endswith(LESSONS[lesson.number].stem[3:])


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_no_wrong_idea_and_no_sampled_mutant_passes_wrongly(name):
    tally = measure(name, inputs=150, sample=6)
    assert tally.tried > tally.passed and tally.wrongly == []


def defined(answer):
    exec(compile(answer.source, CachingCompiler().cache(answer.source), "exec"), names := {})
    return names[answer.exercise]


@pytest.mark.slow
@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer.about[:40])
def test_answers_that_are_easy_to_misjudge(answer):
    feedback = check(answer.exercise, defined(answer))
    assert feedback.status == answer.status
    assert answer.finding is None or answer.finding in feedback.details["A finding"]
    if answer.guess:
        assert feedback.details["A guess"].startswith(answer.guess)
    else:
        assert "A guess" not in feedback.details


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


FLAWED = [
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
]


@pytest.mark.parametrize(("puzzle", "named"), FLAWED)
def test_check_puzzle_finds_flaws(puzzle, named):
    feedback = check_puzzle(puzzle)
    assert feedback.status == "failed" and named in feedback.message


CALLS = itertools.count()


@pytest.mark.parametrize(
    "puzzle", [Frogs(3), Frogs(50), Pipes.example(), Jugs(), Queens(8), Chain(-1), hanoi(3)]
)
def test_check_puzzle_passes_sound_puzzles(puzzle):
    assert check_puzzle(puzzle).passed


def glued_cells(mark):
    return {
        "add((row, col))": f"add({mark.format('row', 'col')})",
        "(r, c) not in": f"{mark.format('r', 'c')} not in",
    }


AS_TEXT, AS_NUMBER = "str({}) + str({})", "10 * {} + {}"
GLUED_KEY = {"board.key": "(lambda flow: f'{flow[0]}{flow[1]}')"}
GLUED_PATH = {"child not in path": "str(child) not in '>'.join(map(str, path))"}


def one_of_each(found):
    """Repeats are dropped, by a key that is the items glued together."""
    return {f"return {found}": f"return [*{{''.join(map(str, x)): x for x in {found}}}.values()]"}


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("largest_island", glued_cells(AS_TEXT) | {"(row, col) not in": "f'{row}{col}' not in"}),
        ("largest_island", glued_cells(AS_NUMBER) | {"(row, col) not": "10 * row + col not"}),
        ("best_walk", glued_cells(AS_TEXT) | {"remove((row, col))": "remove(f'{row}{col}')"}),
        (
            "paint",
            {
                "    old =": "    seen = {f'{row}{col}'}; old =",
                "== old": "== old and f'{r}{c}' not in seen and not seen.add(f'{r}{c}')",
            },
        ),
        ("count_routes", GLUED_KEY),
        ("has_route", GLUED_KEY),
        ("can_flow", {"(row, col) in": "f'{row}{col}' in", "((row, col))": "(f'{row}{col}')"}),
        ("find_path", GLUED_PATH),
        ("path_within", GLUED_PATH),
        ("all_paths", one_of_each("found")),
        ("climbs", one_of_each("found")),
        ("subsets", one_of_each("found")),
        ("different_drinks", one_of_each("found")),
        ("different_drinks", {"sorted(fruits)": "sorted(''.join(fruits))"}),
        ("two_teams", {"rival not in team": "rival not in ' '.join(team)"}),
        ("job_order", {"order.append(job)": "job in ' '.join(order) or order.append(job)"}),
        ("find_cycle", {"job in finished": "job in ' '.join(finished)"}),
        ("total_time", {"if job not in memo": "if job not in ' '.join(memo)"}),
        ("colour_map", {"country not in chosen": "country not in ' '.join(chosen)"}),
        ("timetable", {"club not in chosen": "club not in ' '.join(chosen)"}),
        ("timetable", {"hour not in chosen.values()": "str(hour) not in str([*chosen.values()])"}),
    ],
)
def test_an_answer_that_glues_its_marks_or_items_together_fails(name, edits):
    verdict = judge(EXERCISES[name], edited(EXERCISES[name].reference, edits))
    assert verdict.status == "failed" and verdict.passed > 10  # It is right on the plain cases.


def test_what_is_no_state_is_named_with_the_line_that_gave_it():
    def level(puzzle, depth):
        states = puzzle.start
        for _ in range(depth):
            states = [child for state in states for child in puzzle.children(state)]
        return states

    feedback = check("level", level)
    assert "It called children('R'), but that is not a state of this puzzle." in feedback.message
    assert feedback.details["Where"].endswith(f"line {level.__code__.co_firstlineno + 3}")
    assert "[puzzle.start]" in feedback.details["A guess"] and "substring" not in feedback.message
    for name, given in ("find_path", ["A"]), ("find_path", "Z"), ("count_routes", 7):
        said = check(name, lambda puzzle, given=given: puzzle.children(given)).message
        assert f"It called children({given!r}), but that is not a state" in said


def test_an_answer_to_another_task_of_that_name_is_told_whose_exercise_it_is():
    said = check("subsets", lambda items: [[]]).details["This exercise"]
    assert said == "It is subsets(numbers, target), from lesson 8."
    assert "Hanoi(discs), from lesson 9" in check("hanoi", lambda: None).message


def test_an_unknown_name_gets_the_list_of_names():
    details = check("permutations", lambda items: []).details
    assert details["Lesson 10"] == "lock_codes, ways_to_pay, different_drinks, brackets"
    assert ", ".join(details.values()).split(", ") == list(EXERCISES)


class Lazy:
    """A puzzle like the one that it is given, but whose `children` is a generator."""

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def __getattr__(self, name):
        return getattr(self.puzzle, name)

    def children(self, state):
        yield from self.puzzle.children(state)


ON_PUZZLES = [
    name
    for name, exercise in EXERCISES.items()
    if {"puzzle", "board"} & set(inspect.signature(exercise.reference).parameters)
]


@pytest.mark.parametrize("name", ON_PUZZLES)
def test_a_solution_works_where_children_is_a_generator(name):
    exercise = EXERCISES[name]
    for case in exercise.cases()[:50]:
        assert exercise.reference(Lazy(case.args[0]), *case.args[1:]) == case.expected


def test_the_size_that_ways_to_pay_states_is_that_of_its_cases():
    cases = EXERCISES["ways_to_pay"].cases()
    coins = max(len(case.args[0]) for case in cases)
    longest = max(len(way) for case in cases for way in case.expected)
    said = f"One case has {coins} different coins, and in another a way has {longest} coins."
    assert any(said in cell.source for cell in read(LESSONS[10]).cells)


def test_a_path_in_one_list_too_many_is_told_what_it_begins_with():
    def all_paths(puzzle):
        return [[path] for path in TRIALS["all_paths"].right(puzzle)]

    assert "begins with ('A', 'G'), and not with the start" in check("all_paths", all_paths).message


def test_a_method_that_is_named_and_not_called_is_told_so():
    def climbs(height, steps):
        return [list(each).copy for each in TRIALS["climbs"].right(height, steps)]

    assert "Write `copy()`" in check("climbs", climbs).message


def test_an_empty_path_is_not_said_to_be_no_list():
    assert "A path is empty" in check("all_paths", lambda puzzle: [[]]).message
