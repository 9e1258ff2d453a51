"""Exercises on work that is done on the way down and on the way up."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.exercises.authoring import exercise
from puzzlelib.exercises.comparing import difference_in_any_order, is_collection
from puzzlelib.exercises.judge import Run
from puzzlelib.exercises.topics.searching import LINES

Needs = dict[str, list[str]]

_SEEN_IS_A_CYCLE = (
    "any job that was seen before is taken for a cycle. Only a job that is still on the stack is."
)
_ONE_START = "the search begins only at the first job. Begin again at each job that is not marked."
_NO_CYCLE = "There is no cycle here, so the result should be {}."


@dataclass(repr=False)
class Node:
    value: int
    left: "Node | None" = None
    right: "Node | None" = None

    def __repr__(self) -> str:
        parts = [self.value, self.left, self.right]
        while parts[-1] is None:
            parts.pop()
        return f"Node({', '.join(map(repr, parts))})"


def _trees() -> Iterator[tuple[Node | None]]:
    chooser = random.Random(1)

    def grow(size: int, least: int) -> Node | None:
        if not size:
            return None
        left = chooser.randrange(size)
        return Node(chooser.randint(least, 9), grow(left, least), grow(size - 1 - left, least))

    for size in sorted([1, 2, 3, 4, 5, 7, 10, 15] * 3):
        yield from ((grow(size, least),) for least in (1, -3))
    yield from [(Node(0, Node(0), Node(0)),), (grow(60, 0),)]
    tall = None
    for level in range(30):
        tall = Node(level, tall) if level % 2 else Node(level, None, tall)
    yield (tall,)


def _jobs(size: int, arrows: list[tuple[int, int]]) -> Needs:
    names = [chr(ord("A") + at) if size <= 26 else f"J{at}" for at in range(size)]
    return {name: [names[to] for of, to in arrows if of == at] for at, name in enumerate(names)}


def _plans() -> Iterator[Needs]:
    """Every graph of three jobs and three arrows or fewer; then larger ones, half with no cycle."""
    for size in 1, 2, 3:
        pairs = list(product(range(size), range(size)))
        for arrows in range(4):
            yield from (_jobs(size, list(chosen)) for chosen in combinations(pairs, arrows))
    chooser = random.Random(1)
    for size, backwards in product(sorted([4, 5, 6, 8, 12] * 5), (0, 1)):
        pairs = list(combinations(chooser.sample(range(size), size), 2))
        chosen = chooser.sample(pairs, size + chooser.randint(0, 2))
        yield _jobs(size, chosen + [pair[::-1] for pair in chooser.sample(pairs, backwards)])
    fan, line = [(0, at) for at in range(1, 14)], list(pairwise(range(55)))
    yield from [_jobs(14, fan), _jobs(14, [*fan, (13, 0)]), _jobs(14, [(13, 13)])]
    yield _jobs(14, [(at, 0) for at in range(1, 13)] + [(13, 12)])  # The last job ends last.
    yield from [_jobs(55, line), _jobs(55, [*line, (54, 0)])]


def _ladders() -> Iterator[Needs]:
    """Rungs of two jobs, each of which needs both of the next: a rung doubles the paths."""
    for size in 6, 12, 20, 40, 60:
        yield _jobs(
            size, [(of, to) for of, to in combinations(range(size), 2) if to // 2 == of // 2 + 1]
        )


def _timed_plans() -> Iterator[tuple[Needs, dict[str, int]]]:
    chooser = random.Random(2)
    for needs in *(each for each in _plans() if job_order(each)), *_ladders():
        yield needs, {job: chooser.randint(1, 9) for job in needs}


def _is_an_order(run: Run) -> bool | str:
    (needs,), order = run.given, run.got
    if run.expected is None:
        return order is None or "There is a cycle here, so the result should be None."
    if order is None:
        return _NO_CYCLE.format("an order")
    if fault := difference_in_any_order(order, list(needs)):
        return fault
    for job, later in combinations(order, 2):
        if later in needs[job]:
            return f"{brief(job)} comes before {brief(later)}, which it needs."
    return not isinstance(order, set | frozenset) or "The order matters here, and a set has none."


def _is_a_cycle(run: Run) -> bool | str:
    (needs,), cycle = run.given, run.got
    if run.expected is None:
        return cycle is None or _NO_CYCLE.format("None")
    if not is_collection(cycle) or isinstance(cycle, set | frozenset) or not cycle:
        return "There is a cycle here, so the result should be a list of its jobs."
    if len(set(cycle)) < len(cycle):
        return "A job is in the result twice."
    for job, following in pairwise([*cycle, cycle[0]]):
        if following not in needs.get(job, ()):
            return f"This is not a cycle: {brief(job)} does not need {brief(following)}."
    return True


def _guess_uncached(run: Run) -> str | None:
    if run.limit == "lines" and len(run.given[0]) >= 20:  # It passed the small cases.
        return "a job is worked out again for each path to it. Keep each result in a cache."
    return None


def leaf_sums(root: Node) -> list[int]:
    sums = []

    def visit(node: Node, above: int) -> None:
        total = above + node.value
        if node.left is None and node.right is None:
            sums.append(total)
        for child in [node.left, node.right]:
            if child is not None:
                visit(child, total)

    visit(root, 0)
    return sums


def job_order(needs: Needs) -> list[str] | None:
    begun: set[str] = set()
    order: list[str] = []

    def can_finish(job: str) -> bool:
        if job in begun:
            return job in order
        begun.add(job)
        if not all(can_finish(other) for other in needs[job]):
            return False
        order.append(job)
        return True

    return order if all(can_finish(job) for job in needs if job not in begun) else None


def total_time(needs: Needs, minutes: dict[str, int]) -> int:
    known: dict[str, int] = {}

    def finished_at(job: str) -> int:
        if job in known:
            return known[job]
        known[job] = minutes[job] + max([0, *(finished_at(other) for other in needs[job])])
        return known[job]

    return max(finished_at(job) for job in needs)


def find_cycle(needs: Needs) -> list[str] | None:
    path: list[str] = []
    finished = set()

    def search(jobs: list[str]) -> list[str] | None:
        for job in jobs:
            if job in path:
                return path[path.index(job) :]
            if job not in finished:
                path.append(job)
                if cycle := search(needs[job]):
                    return cycle
                path.pop()
                finished.add(job)
        return None

    return search(list(needs))


def _cases_of_needs() -> Iterator[tuple[Any, ...]]:
    return ((needs,) for needs in _plans())


EXERCISES = [
    exercise(
        "leaf_sums",
        leaf_sums,
        _trees,
        most_lines=LINES,
        mistakes={
            "a node with one child is taken for a leaf. A leaf has no child on either side.": [
                {"None and": "None or"},
                {" and node.right is None": ""},
            ],
            "a leaf's own number is left out of its sum.": {"append(total)": "append(above)"},
            "each sum has only the leaf's number. Pass the sum so far down.": [
                {"child, total": "child, node.value"},
                {"child, total": "child, 0"},
            ],
            "the right child is visited before the left.": {
                "[node.left, node.right]": "[node.right, node.left]"
            },
        },
    ),
    exercise(
        "job_order",
        job_order,
        _cases_of_needs,
        same=_is_an_order,
        most_lines=LINES,
        mistakes={
            _SEEN_IS_A_CYCLE: {"return job in order": "return False"},
            _ONE_START: {"job in needs if": "job in list(needs)[:1] if"},
            "a cycle never makes the result None. Meeting a job that is still on the stack "
            "shows a cycle, and every caller must pass that news on.": {
                "return job in order": "return True"
            },
            "the order is reversed. Here an arrow leads to what is needed, so post-order works.": {
                "return order if": "return order[::-1] if"
            },
            "a job is listed on the way down. List it after all the jobs that it needs.": {
                "begun.add(job)": "begun.add(job); down.append(job)",
                "    def can_finish": "    down = []\n    def can_finish",
                "return order if": "return down if",
            },
        },
    ),
    exercise(
        "total_time",
        total_time,
        _timed_plans,
        guess=_guess_uncached,
        most_lines=LINES,
        mistakes={
            _ONE_START: {"for job in needs)": "for job in list(needs)[:1])"},
            "the times of a job's children are added up. They are done at the same time.": {
                "+ max(": "+ sum("
            },
            "a job that was seen before counts as 0. Return its stored time.": {
                "            return known[job]": "            return 0"
            },
        },
    ),
    exercise(
        "find_cycle",
        find_cycle,
        _cases_of_needs,
        same=_is_a_cycle,
        most_lines=LINES,
        mistakes={
            _ONE_START: {"list(needs)": "list(needs)[:1]"},
            "the whole path is returned. The cycle begins at the job that was met again.": {
                "path[path.index(job) :]": "path"
            },
            "the first job is listed again at the end.": {"(job) :]": "(job) :] + [job]"},
            "a finished job stays in the path. Pop it on the way up.": {"path.pop()": "pass"},
            "the cycle is listed backwards. Each job must need the next.": {
                "(job) :]": "(job) :][::-1]"
            },
        },
    ),
]
