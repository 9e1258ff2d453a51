"""Lesson 12: order."""

import random
from collections.abc import Iterator, Set
from itertools import combinations, pairwise, product

from puzzlelib.describe.contents import is_collection
from puzzlelib.describe.text import brief
from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import Neighbours, Node, directed, with_long_names
from puzzlelib.exercises.comparing import difference_in_any_order
from puzzlelib.exercises.judge import Run
from puzzlelib.language import N_, tr

lesson = common.Lesson(12)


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


mistakes = lesson.add(leaf_sums, _trees)
mistakes[N_("A node with one child counts as a leaf. A leaf has no child on either side.")] = [
    {"None and": "None or"},
    {" and node.right is None": ""},
]
mistakes[N_("A leaf's own number is left out of its sum.")] = {"append(total)": "append(above)"}
mistakes[N_("A sum does not cover the whole path. Pass the sum so far down.")] = [
    {"child, total": "child, node.value"},
    {"child, total": "child, 0"},
]


def job_order(needs: Neighbours) -> list[str] | None:
    colour = {job: "white" for job in needs}  # noqa: C420
    order = []

    def finds_cycle(job: str) -> bool:
        colour[job] = "grey"
        for other in needs[job]:
            if colour[other] == "grey":
                return True
            if colour[other] == "white" and finds_cycle(other):
                return True
        colour[job] = "black"
        order.append(job)
        return False

    for job in needs:
        if colour[job] == "white" and finds_cycle(job):
            return None
    return order


def plans() -> Iterator[Neighbours]:
    """Every graph of three jobs and three arrows or fewer; then larger ones, half with no cycle."""
    tiny = [
        directed(size, arrows)
        for size, many in product((1, 2, 3), range(4))
        for arrows in combinations(product(range(size), repeat=2), many)
    ]
    yield from tiny
    chooser = random.Random(1)
    for size, backwards in product(sorted([4, 5, 6, 8, 12] * 5), (0, 1)):
        pairs = list(combinations(chooser.sample(range(size), size), 2))
        chosen = chooser.sample(pairs, size + chooser.randint(0, 2))
        yield directed(size, chosen + [pair[::-1] for pair in chooser.sample(pairs, backwards)])
    fan, line = [(0, at) for at in range(1, 14)], list(pairwise(range(55)))
    yield from [directed(14, fan), directed(14, [*fan, (13, 0)]), directed(14, [(13, 13)])]
    yield directed(14, [(at, 0) for at in range(1, 13)] + [(13, 12)])  # The last job ends last.
    yield from [directed(55, line), directed(55, [*line, (54, 0)])]
    yield from map(with_long_names, tiny[::3])


def _is_an_order(run: Run) -> bool | str:
    (needs,), order = run.given, run.got
    if run.expected is None:
        return order is None or tr("There is a cycle here, so the result should be None.")
    if order is None:
        return tr("There is no cycle here, so the result should be an order.")
    if fault := difference_in_any_order(order, list(needs)):
        return fault
    for job, later in combinations(order, 2):
        if later in needs[job]:
            return tr("{a} comes before {b}, which it needs.", a=brief(job), b=brief(later))
    return not isinstance(order, Set) or tr("The order matters here, and a set has none.")


mistakes = lesson.add(job_order, lambda: zip(plans()), same=_is_an_order)
mistakes[common.ONE_START] = {"job in needs:": "job in list(needs)[:1]:"}
mistakes[N_("Any job that was visited counts as a cycle. Only a job on the stack does.")] = {
    '== "grey"': '!= "white"'
}
mistakes[N_("A cycle never gives None. See how one is found, and how that is passed on.")] = {
    '== "grey"': "is None"
}
mistakes[N_("The order is reversed. An arrow leads to what is needed, so post-order works.")] = {
    "return order": "return order[::-1]"
}
mistakes[N_("A job is listed on the way down. List it after all the jobs that it needs.")] = {
    "order.append(job)": "pass",
    '[job] = "grey"': '[job] = "grey"; order.append(job)',
}


def find_cycle(needs: Neighbours) -> list[str] | None:
    path, finished = [], set()  # type: ignore[var-annotated]

    def visit(job: str) -> list[str] | None:
        if job in path:
            return path[path.index(job) :]
        if job in finished:
            return None
        path.append(job)
        for other in needs[job]:
            cycle = visit(other)
            if cycle is not None:
                return cycle
        path.pop()
        finished.add(job)
        return None

    for job in needs:
        cycle = visit(job)
        if cycle is not None:
            return cycle
    return None


def _is_a_cycle(run: Run) -> bool | str:
    (needs,), cycle = run.given, run.got
    if run.expected is None:
        return cycle is None or tr("There is no cycle here, so the result should be None.")
    if not is_collection(cycle) or isinstance(cycle, set | frozenset) or not cycle:
        return tr("There is a cycle here, so the result should be a list of its jobs.")
    if len(set(cycle)) < len(cycle):
        return tr("A job is in the result twice.")
    for job, following in pairwise([*cycle, cycle[0]]):
        if following not in needs.get(job, ()):
            return tr("{a} does not need {b}, so it is no cycle.", a=brief(job), b=brief(following))
    return True


mistakes = lesson.add(find_cycle, lambda: zip(plans()), same=_is_a_cycle)
mistakes[common.ONE_START] = {"job in needs:": "job in list(needs)[:1]:"}
mistakes[N_("The whole path is returned. The cycle begins at the job that was met again.")] = {
    "path[path.index(job) :]": "path"
}
