from functools import cache
from itertools import combinations

import networkx as nx

from tests.exercises.lessons import answer, trial


def parcels(roll):
    heaviest = roll.choice([5, 30, 99])
    return ([roll.randint(1, heaviest) for _ in range(roll.randint(1, 9))],)


def price_list(roll):
    size, most = roll.randint(1, 5), roll.choice([3, 20, 500])
    return ([[roll.randint(0, most) for _ in range(size)] for _ in range(size)],)


def timed_needs(roll):
    jobs = roll.sample(range(20), roll.randint(1, 12))
    pairs = [pair for pair in combinations(jobs, 2) if roll.random() < 0.3]
    found = {job: [other for one, other in pairs if one == job] for job in sorted(jobs)}
    return found, {job: roll.randint(1, 30) for job in jobs}


def text_and_words(roll):
    words = ["".join(roll.choices("xyz", k=roll.randint(1, 3))) for _ in range(roll.randint(1, 8))]
    text = "".join(roll.choices([*words, "x"], k=roll.randint(1, 7)))
    return text, list(dict.fromkeys(words))


def fairest_split(weights):
    sums = {0}
    for weight in weights:
        sums |= {each + weight for each in sums}
    return min(abs(sum(weights) - 2 * each) for each in sums)


def cheapest_plan(prices):
    @cache
    def cheapest(jobs):
        row = prices[len(jobs) - 1]
        return min((row[job] + cheapest(jobs - {job}) for job in jobs), default=0)

    return cheapest(frozenset(range(len(prices))))


def total_time(needs, minutes):
    graph = nx.DiGraph()
    for job, others in needs.items():
        graph.add_weighted_edges_from((job, other, minutes[job]) for other in [*others, "begin"])
    return nx.dag_longest_path_length(graph)


def fewest_pieces(text, words):
    cuts = combinations(range(len(text) + 1), 2)
    graph = nx.DiGraph((start, end) for start, end in cuts if text[start:end] in words)
    graph.add_node(0)
    return nx.shortest_path_length(graph, 0).get(len(text))


trial(
    "fairest_split",
    right=fairest_split,
    inputs=parcels,
    ideas=[
        {"return explore(0": "weights = list(set(weights)); return explore(0"},
        {"return explore(0, 0, 0)": "return min(explore(0, 0, 0), 100)"},
        {"return explore(0, 0, 0)": "return sum(weights) % 2"},
    ],
)

trial(
    "cheapest_plan",
    right=cheapest_plan,
    inputs=price_list,
    ideas=[
        {'float("inf")': "1000"},
        {"cost >= best": "cost + len(prices) - worker >= best"},  # A price may be 0.
        {"cost >= best": "cost + sum(row[0] for row in prices[worker:]) >= best"},
    ],
)
answer(
    "cheapest_plan",
    "begins at the last worker, and keeps ties",
    "passed",
    """
def cheapest_plan(prices):
    totals = [sum(map(sum, prices))]
    def explore(chosen, cost):
        if cost > min(totals):
            return
        if len(chosen) == len(prices):
            totals.append(cost)
            return
        for job in range(len(prices)):
            if job in chosen:
                continue
            worker = len(prices) - 1 - len(chosen)
            chosen.append(job)
            explore(chosen, cost + prices[worker][job])
            chosen.pop()
    explore([], 0)
    return min(totals)
""",
)

trial(
    "total_time",
    right=total_time,
    inputs=timed_needs,
    ideas=[{"finished_at(other)": "minutes[other]"}],
)
answer(
    "total_time",
    "gives a dict to a cached helper",
    "failed",
    """
from functools import cache
@cache
def total_time(needs, minutes):
    return max(minutes.values())
""",
    guess="A list, a set or a dict is used as a state or a mark, or is given to a function",
)

trial(
    "fewest_pieces",
    right=fewest_pieces,
    inputs=text_and_words,
    ideas=[
        {"rest.startswith(word)": "word in rest"},
        {"rest[len(word) :]": "rest.replace(word, '')"},
        {"rest[len(word) :]": "rest.lstrip(word)"},
        {"rest not in memo": "rest not in ' '.join(memo)"},
    ],
)
