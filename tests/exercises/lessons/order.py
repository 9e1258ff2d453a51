from types import SimpleNamespace

import networkx as nx

from tests.exercises.lessons import trial
from tests.exercises.lessons.helpers import graph


def needs(roll):
    found = graph(roll, directed=True)
    if roll.random() < 0.1:
        found[job := roll.choice(list(found))].append(job)
    return (found,)


def tree(roll, chance=0.9):
    left, right = (tree(roll, chance * 0.8) if roll.random() < chance else None for _ in "lr")
    return SimpleNamespace(value=roll.randint(-9, 9), left=left, right=right)


def leaf_sums(node):
    below = [total for child in (node.left, node.right) if child for total in leaf_sums(child)]
    return [node.value + total for total in below or [0]]


def job_order(needs):
    graph = nx.DiGraph(needs).reverse()
    return list(nx.topological_sort(graph)) if nx.is_directed_acyclic_graph(graph) else None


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
    "find_cycle",
    right=lambda needs: next(nx.simple_cycles(nx.DiGraph(needs)), None),
    inputs=needs,
    ideas=[{"if job in path:": "if job in path[-5:]:"}],
)
