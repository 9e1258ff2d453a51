"""Lesson 14: the best answer."""

import random
from collections.abc import Iterator
from itertools import combinations, product

from puzzlelib.exercises import lessons as common
from puzzlelib.exercises.cases import Neighbours, Rows, directed, every_grid
from puzzlelib.exercises.lessons.order import job_order, plans
from puzzlelib.language import N_

lesson = common.Lesson(14)


def fairest_split(weights: list[int]) -> int:
    def explore(index: int, mine: int, yours: int) -> int:
        if index == len(weights):
            return abs(mine - yours)
        take = explore(index + 1, mine + weights[index], yours)
        leave = explore(index + 1, mine, yours + weights[index])
        return min(take, leave)

    return explore(0, 0, 0)


def _parcels() -> Iterator[tuple[list[int]]]:
    for size in 1, 2, 3:
        yield from ((list(weights),) for weights in product([1, 2, 4], repeat=size))
    yield ([3, 3, 2, 2, 2],)  # It is a mistake to give each parcel to the lighter side.
    chooser = random.Random(1)
    for size, heaviest in product([2, 3, 4, 5, 6, 7, 8, 10], [9, 25, 60, 99]):
        yield ([chooser.randint(1, heaviest) for _ in range(size)],)
    yield from [([1, 11, 1, 12, 2],), ([250, 10],), ([1] * 9 + [99],), ([99] + [1] * 9,)]


mistakes = lesson.add(fairest_split, _parcels, most_lines=4 * common.LINES)
mistakes[N_("A difference can be less than 0. Use abs, since either person may carry more.")] = {
    "abs(mine - yours)": "mine - yours"
}
mistakes[common.GREEDY] = [
    {"min(take, leave)": "take if mine <= yours else leave"},
    {
        "min(take, leave)": "take if mine <= yours else leave",
        "return explore(0": "weights = sorted(weights)[::-1]; return explore(0",
    },
]


def cheapest_plan(prices: Rows) -> float:
    best, taken = float("inf"), set()

    def explore(worker: int, cost: int) -> None:
        nonlocal best
        if cost >= best:
            return
        if worker == len(prices):
            best = cost
            return
        for job, price in enumerate(prices[worker]):
            if job not in taken:
                taken.add(job)
                explore(worker + 1, cost + price)
                taken.remove(job)

    explore(0, 0)
    return best


def _price_lists() -> Iterator[tuple[Rows]]:
    yield from zip(every_grid([1, 2, 5], [(1, 1), (2, 2)]))
    chooser = random.Random(1)
    for size, (least, most) in product([2, 3, 3, 3, 4, 4, 5], [(0, 3), (1, 9), (10, 99)]):
        yield ([[chooser.randint(least, most) for _ in range(size)] for _ in range(size)],)
    yield ([[900, 950], [990, 800]],)
    # Prices that differ widely let even the simplest bound cut most of the tree, in any order.
    for size in 6, 7, 8, 9:
        yield ([[int(1.7 ** chooser.uniform(1, 13)) for _ in range(size)] for _ in range(size)],)


_unpruned = common.if_stopped(
    7, N_("Too many plans are tried. Give one up as soon as it costs as much as the best so far.")
)
mistakes = lesson.add(cheapest_plan, _price_lists, guess=_unpruned, most_lines=4 * common.LINES)
mistakes[N_("Two workers may get the same job. Mark a job while it is taken.")] = {
    "job not in taken": "True",
    "taken.remove": "taken.discard",
}
mistakes[N_("Only the first plan counts, as when a job stays marked after its call returns.")] = {
    "taken.remove(job)": "pass"
}
mistakes[N_("No plan ever beats the first value of the best. Begin with a very large number.")] = {
    'float("inf")': "0"
}
mistakes[common.LAST_ONLY] = {"cost >= best": "False"}
mistakes[common.GREEDY] = {
    "enumerate(prices[worker])": "sorted(enumerate(prices[worker]), key=lambda pair: pair[1])",
    "taken.remove(job)": "pass",
}


def total_time(needs: Neighbours, minutes: dict[str, int]) -> int:
    memo: dict[str, int] = {}

    def finished_at(job: str) -> int:
        if job not in memo:
            begins_at = max((finished_at(other) for other in needs[job]), default=0)
            memo[job] = begins_at + minutes[job]
        return memo[job]

    return max(finished_at(job) for job in needs)


def _timed_plans() -> Iterator[tuple[Neighbours, dict[str, int]]]:
    graphs = [needs for needs in plans() if job_order(needs)]
    # Rungs of two jobs, each of which needs both of the next: a rung doubles the paths.
    for size in 6, 12, 20, 40, 60:
        pairs = combinations(range(size), 2)
        graphs.append(directed(size, [(of, to) for of, to in pairs if to // 2 == of // 2 + 1]))
    chooser = random.Random(2)
    for needs in graphs:
        longest = 9 if len(needs) < 5 else 45
        yield needs, {job: chooser.randint(1, longest) for job in needs}


_no_memo = common.if_stopped(
    20, N_("A job is worked out again for each path to it. Keep each result in a memo.")
)
mistakes = lesson.add(total_time, _timed_plans, guess=_no_memo)
mistakes[common.ONE_START] = {"for job in needs)": "for job in list(needs)[:1])"}
mistakes[N_("The times of a job's children are added up. They are done at the same time.")] = {
    "= max(": "= sum(",
    "default=": "",
}
mistakes[N_("A job that was visited before counts as 0. Return its stored time.")] = {
    "if job not in": "if job in memo: return 0\n        if job not in"
}


def fewest_pieces(text: str, words: list[str]) -> int | None:
    memo: dict[str, int | None] = {"": 0}

    def fewest(rest: str) -> int | None:
        if rest not in memo:
            counts = [fewest(rest[len(word) :]) for word in words if rest.startswith(word)]
            memo[rest] = min((count + 1 for count in counts if count is not None), default=None)
        return memo[rest]

    return fewest(text)


def _texts() -> Iterator[tuple[str, list[str]]]:
    for text, many in product(["a", "ab", "aa", "aba", "abab"], [1, 2, 3]):
        yield from ((text, list(words)) for words in combinations(["a", "b", "ab", "ba"], many))
    yield "abcd", ["abc", "ab", "cd"]  # The longest word leads to a dead end,
    yield "abcde", ["a", "ab", "bcde", "c", "d", "e"]  # or to more pieces.
    yield "sunflowerpot", ["sun", "flow", "flower", "sunflower", "pot"]
    yield "the" + "understanding" * 2, ["under", "the", "standing", "understanding"]
    chooser = random.Random(1)
    for size in sorted([2, 3, 4, 5] * 8):
        words = sorted({"".join(chooser.choices("ab", k=chooser.randint(1, 4))) for _ in range(6)})
        chooser.shuffle(words)
        yield "".join(chooser.choices(words, k=size)) + chooser.choice(["", "", "b"]), words
    yield "abcdefghijkl", list("lkjihgfedcba")
    # A letter that no word has stops a search from either end, but only after many cuts.
    for size in 10, 16, 22, 30:
        yield "a" * 2 * size, ["a", "aaa", "aa"]
        yield "a" * size + "b" + "a" * (size - 1), ["a", "aaa", "aa"]


_cut_again = common.if_stopped(
    20, N_("The same part of the text is cut many times. Keep each result in a memo, even a None.")
)
mistakes = lesson.add(fewest_pieces, _texts, guess=_cut_again, most_lines=2 * common.LINES)
mistakes[
    N_("A result of 0 is taken for None, since both count as false. Test for None with `is None`.")
] = {"if count is not None": "if count"}
mistakes[common.FIRST_CHILD] = {"in counts if": "in counts[:1] if"}
mistakes[common.GREEDY] = {
    "in counts if": "in counts[-1:] if",
    "in words if": "in sorted(words, key=len) if",
}
