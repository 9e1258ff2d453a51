"""Right answers to part two's exercises, from itertools and networkx, with no search of ours."""

from collections import Counter
from itertools import accumulate, combinations, product

import networkx as nx

PEERS = nx.sudoku_graph()


def ways_to_pay(coins, amount):
    ways = {0: [[]]}
    for coin in coins:
        for total in range(coin, amount + 1):
            ways[total] = ways.get(total, []) + [[coin, *way] for way in ways.get(total - coin, [])]
    return ways.get(amount, [])


def different_drinks(fruits):
    shares = [[(kind,) * n for n in range(most + 1)] for kind, most in Counter(fruits).items()]
    return {sum(parts, ()) for parts in product(*shares)}


def brackets(pairs):
    for opens in combinations(range(2 * pairs), pairs):
        if min(accumulate(1 if at in opens else -1 for at in range(2 * pairs))) == 0:
            yield "".join("(" if at in opens else ")" for at in range(2 * pairs))


def cells_where(grid, wanted):
    graph = nx.grid_2d_graph(len(grid), len(grid[0]))
    return nx.Graph(graph.subgraph((row, col) for row, col in graph if wanted(grid[row][col])))


def paint(picture, row, col, colour):
    alike = cells_where(picture, picture[row][col].__eq__)
    for r, c in nx.node_connected_component(alike, (row, col)):
        picture[r][c] = colour


def best_walk(field, row, col):
    graph = cells_where(field, bool)
    walks = [[(row, col)], *nx.all_simple_paths(graph, (row, col), set(graph))]
    return max(sum(field[r][c] for r, c in walk) for walk in walks)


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


def digits_by_cell(grid):
    cells = sum(grid, [])
    empty = [at for at in PEERS if not cells[at]]
    return {at: set(range(1, 10)) - {cells[peer] for peer in PEERS[at]} for at in empty}


def assignments(options, clash):
    """Every way to give each thing an option: the largest cliques among choices that agree."""
    choices = [(thing, option) for thing in options for option in options[thing]]
    graph = nx.empty_graph(choices)
    graph.add_edges_from(
        (one, other)
        for one, other in combinations(choices, 2)
        if one[0] != other[0] and not (one[1] == other[1] and other[0] in clash[one[0]])
    )
    cliques = nx.find_cliques(graph) if options else [[]]
    return (dict(clique) for clique in cliques if len(clique) == len(options))


def colour_map(borders, colours):
    if len(colours) == 2:
        graph = nx.Graph(borders)
        sides = nx.is_bipartite(graph) and nx.bipartite.color(graph)
        return {country: colours[side] for country, side in sides.items()} if sides else None
    return next(assignments(dict.fromkeys(borders, colours), borders), None)


def timetable(free):
    graph = nx.Graph(free)
    matched = nx.bipartite.maximum_matching(graph, top_nodes=free)
    return {club: matched[club] for club in free} if set(free) <= set(matched) else None


RIGHT = {
    "lock_codes": lambda wheels: map("".join, product(*wheels)),
    "ways_to_pay": ways_to_pay,
    "different_drinks": different_drinks,
    "brackets": brackets,
    "largest_island": lambda grid: max(
        map(len, nx.connected_components(cells_where(grid, bool))), default=0
    ),
    "paint": paint,
    "two_teams": lambda rivals: nx.is_bipartite(nx.Graph(rivals)),
    "best_walk": best_walk,
    "leaf_sums": leaf_sums,
    "job_order": job_order,
    "total_time": total_time,
    "find_cycle": lambda needs: next(nx.simple_cycles(nx.DiGraph(needs)), None),
    "forced_moves": lambda grid: [
        (*divmod(at, 9), *digits) for at, digits in digits_by_cell(grid).items() if len(digits) == 1
    ],
    "count_sudokus": lambda grid: len(list(assignments(digits_by_cell(grid), PEERS))),
    "colour_map": colour_map,
    "timetable": timetable,
}
