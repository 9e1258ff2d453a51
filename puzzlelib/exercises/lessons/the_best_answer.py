"""Lesson 14: the best answer."""

import random
from collections.abc import Iterator
from itertools import combinations, product

from puzzlelib.exercises.cases import Neighbours, Rows, directed, every_grid
from puzzlelib.exercises.lessons import LINES, Lesson, if_stopped
from puzzlelib.exercises.lessons.order import ONE_START, job_order, plans

lesson = Lesson(14)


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


mistakes = lesson.add(fairest_split, _parcels, most_lines=4 * LINES)
mistakes["a difference can be less than 0. Use abs, since either person may carry more."] = {
    "abs(mine - yours)": "mine - yours"
}
mistakes["one person always gets every parcel. Try both choices, and keep the smaller result."] = {
    "min(take": "max(take"
}
mistakes["each parcel goes to whoever has less so far. That can miss the best split: try both."] = [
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


_unpruned = if_stopped(
    7, "too many plans are tried. Give up a plan as soon as it costs as much as the best so far."
)
mistakes = lesson.add(cheapest_plan, _price_lists, guess=_unpruned, most_lines=4 * LINES)
mistakes["two workers may get the same job. Mark a job while it is taken."] = {
    "job not in taken": "True",
    "taken.remove": "taken.discard",
}
mistakes["only the first plan counts, as when a job stays marked after its call returns."] = {
    "taken.remove(job)": "pass"
}
mistakes["no plan ever beats the first value of the best. Begin with a very large number."] = {
    'float("inf")': "0"
}
mistakes["the last plan is returned. Replace the best only with a cheaper plan."] = {
    "cost >= best": "False"
}
mistakes["each worker takes the cheapest job that is left. That can miss the best plan."] = {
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


_no_memo = if_stopped(
    20, "a job is worked out again for each path to it. Keep each result in a memo."
)
mistakes = lesson.add(total_time, _timed_plans, guess=_no_memo)
mistakes[ONE_START] = {"for job in needs)": "for job in list(needs)[:1])"}
mistakes["the times of a job's children are added up. They are done at the same time."] = {
    "= max(": "= sum(",
    "default=": "",
}
mistakes["a job that was visited before counts as 0. Return its stored time."] = {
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


_cut_again = if_stopped(
    20, "the same part of the text is cut many times. Keep each result in a memo, even a None."
)
mistakes = lesson.add(fewest_pieces, _texts, guess=_cut_again, most_lines=2 * LINES)
mistakes["the largest number of pieces is returned. Keep the smallest."] = {"min(": "max("}
mistakes["a text that cannot be cut gives infinity. Return None for it."] = {
    "default=None": 'default=float("inf")'
}
mistakes["a result of 0 counts as None. Test for None with `is None`."] = {
    "if count is not None": "if count"
}
mistakes["only the first word that fits is tried. Another may lead to fewer pieces."] = {
    "in counts if": "in counts[:1] if"
}
mistakes["only the longest word that fits is tried. A shorter one may lead to fewer pieces."] = {
    "in counts if": "in counts[-1:] if",
    "in words if": "in sorted(words, key=len) if",
}
