"""Check each mutant, and hold each that passes against the reference on random inputs."""

import inspect
import random
import warnings
from copy import deepcopy
from typing import NamedTuple

import networkx as nx

from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import source_of
from puzzlelib.exercises.judge import Case, attempt, judge
from puzzlelib.exercises.state_map import StateMap
from tests.exercises.lessons import TRIALS
from tools.mutation.mutants import built, mutants


class Tally(NamedTuple):
    tried: int
    passed: int
    wrongly: list  # of (source, the arguments on which it differs)


def wrong_ideas(name):
    for edits in TRIALS[name].ideas:
        source = source_of(EXERCISES[name].reference)
        for old, new in edits.items():
            assert old in source, f"{name} has no {old!r}"
            source = source.replace(old, new)
        yield source


def random_cases(name, how_many, seed):
    exercise, roll = EXERCISES[name], random.Random(seed)
    different = {repr(args): args for args in (TRIALS[name].inputs(roll) for _ in range(how_many))}
    for args in sorted(different.values(), key=lambda args: len(repr(args))):
        result = exercise.result(exercise.reference, deepcopy(args))
        yield Case(args, list(result) if inspect.isgenerator(result) else result)


def as_graph(states):
    graph = nx.DiGraph(states.moves)
    for state, path in states.paths.items():
        graph.nodes[state]["kind"] = len(path), bool(states.puzzle.is_goal(state))
    return graph


def differs(exercise, mutant, case):
    run = attempt(exercise, mutant, case, 3_000_000)
    if isinstance(run.got, StateMap) and not run.fault:  # Do not take the judge's word for it.
        graphs = as_graph(run.got), as_graph(case.expected)
        return not (nx.utils.graphs_equal(*graphs) or nx.vf2pp_is_isomorphic(*graphs, "kind"))
    return bool(run.fault)


def measure(name, inputs, sample=None, seed=0):
    """Try all of an exercise's wrong ideas, and its mutants or a sample of them."""
    exercise = EXERCISES[name]
    sources = mutants(exercise.reference)
    if sample is not None:
        sources = random.Random(seed).sample(sources, min(sample, len(sources)))
    programs = {}
    for source in [*sources, *wrong_ideas(name)]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SyntaxWarning)  # such as `is` with a number
            programs[source] = built(exercise.reference, source)
    survivors = [each for each in programs if judge(exercise, programs[each]).status == "passed"]
    cases = list(random_cases(name, inputs, seed)) if survivors else []
    wrongly = []
    for source in survivors:
        if case := next(
            (each for each in cases if differs(exercise, programs[source], each)), None
        ):
            wrongly.append((source, case.args))
    return Tally(len(programs), len(survivors), wrongly)
