from itertools import combinations
from types import SimpleNamespace

import networkx as nx

from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import graph


def needs(roll):
    found = graph(roll, directed=True)
    if roll.random() < 0.1:
        found[job := roll.choice(list(found))].append(job)
    return (found,)


def timed_needs(roll):
    jobs = roll.sample(range(20), roll.randint(1, 12))
    pairs = [pair for pair in combinations(jobs, 2) if roll.random() < 0.3]
    found = {job: [other for one, other in pairs if one == job] for job in sorted(jobs)}
    return found, {job: roll.randint(1, 30) for job in jobs}


def tree(roll, chance=0.9):
    left, right = (tree(roll, chance * 0.8) if roll.random() < chance else None for _ in "lr")
    return SimpleNamespace(value=roll.randint(-9, 9), left=left, right=right)


def leaf_sums(node):
    below = [total for child in (node.left, node.right) if child for total in leaf_sums(child)]
    return [node.value + total for total in below or [0]]


def job_order(needs):
    graph = nx.DiGraph(needs).reverse()
    return list(nx.topological_sort(graph)) if nx.is_directed_acyclic_graph(graph) else None


def total_time(needs, minutes):
    graph = nx.DiGraph()
    for job, others in needs.items():
        graph.add_weighted_edges_from((job, other, minutes[job]) for other in [*others, "begin"])
    return nx.dag_longest_path_length(graph)


trial(
    "leaf_sums",
    right=leaf_sums,
    inputs=lambda roll: (tree(roll),),
    ideas=[{"return sums": "return list(dict.fromkeys(sums))"}],
)

trial(
    "job_order", right=job_order, inputs=needs, ideas=[{'== "grey"': '== "grey" and other != job'}]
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
    guess="a function under @cache is given a list, a set or a dict, which it cannot keep.",
)

trial(
    "find_cycle",
    right=lambda needs: next(nx.simple_cycles(nx.DiGraph(needs)), None),
    inputs=needs,
    ideas=[{"if job in path:": "if job in path[-5:]:"}],
)
