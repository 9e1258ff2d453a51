"""How each program of the gallery is called. The arguments are made afresh each time."""

import networkx as nx

from tests.watching.gallery import choices, graphs, grids, lookalikes


def calls():
    towns = {
        "A": ["B", "C"],
        "B": ["A", "D", "E"],
        "C": ["A", "F"],
        "D": ["B"],
        "E": ["B", "F"],
        "F": ["C", "E"],
    }
    land = [[1, 1, 0, 0, 1], [1, 0, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 1, 0, 0]]
    clothes = [
        ("shirt", "tie"),
        ("tie", "jacket"),
        ("trousers", "shoes"),
        ("trousers", "belt"),
        ("belt", "jacket"),
        ("shirt", "belt"),
        ("socks", "shoes"),
    ]
    half_done = grids.newspaper()
    half_done[1:3] = [[6, 7, 2, 1, 9, 5, 3, 4, 8], [1, 9, 8, 3, 4, 2, 5, 6, 7]]
    listed = [
        (choices.subsets, [1, 2, 3]),
        (choices.take_or_skip, "abc"),
        (choices.Solution().permute, [1, 2, 3]),
        (choices.by_swaps, list("abc")),
        (choices.orders, [4, 5, 6]),
        (choices.brackets, 3),
        (choices.sums_to, [2, 3, 5], 8),
        (choices.palindromes, "aabb"),
        (choices.has_sum, [3, 9, 8, 4], 13),
        (choices.arrangements, 4),
        (choices.bit_queens, 5),
        (choices.hanoi, 3, "A", "C", "B"),
        (choices.fibonacci, 5),
        (choices.fewest_coins, (1, 3, 4), 6),
        (choices.stairs, 5, {}),
        (choices.binary, 3),
        (choices.share_out, [4, 3, 2, 3, 2], [0, 0]),
        (choices.Knapsack().most_value, [2, 3, 4, 5], [3, 4, 5, 6], 8),
        (choices.stair_paths, 3),
        (choices.subsets_by_loop, [1, 2, 3]),
        (grids.queens, 5),
        (grids.queens_by_sets, 5),
        (grids.queens_in_globals,),
        (grids.sudoku, half_done),
        (grids.fewest_first, grids.newspaper()),
        (grids.flood, [[1, 1, 1, 0], [1, 1, 0, 3], [1, 0, 1, 3]], 1, 1, 1, 2),
        (grids.islands, land),
        (grids.word_search, [list("CATS"), list("ORAE"), list("DOGS")], "CARO"),
        (grids.rat, ["..#.", "....", "#.#.", "...."]),
        (grids.tour, [[0] * 4 for _ in range(3)], 0, 0, 1),
        (grids.tour_by_path, 3, 4),
        (grids.way_out, ["S..#G", ".#.#.", ".#...", "..##."], (0, 0)),
        (graphs.reach, towns, "A"),
        (graphs.components, [[1, 2], [0, 2], [0, 1], [4], [3, 5], [4], []]),
        (
            graphs.has_cycle,
            {"a": ["b", "d"], "b": ["c"], "c": [], "d": ["c", "e"], "e": ["f"], "f": ["d"]},
        ),
        (graphs.topological, clothes),
        (graphs.colouring, [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]], 3, [0] * 4),
        (graphs.salesman, [[0, 10, 15, 20], [10, 0, 35, 25], [15, 35, 0, 30], [20, 25, 30, 0]]),
        (
            graphs.round_trip,
            [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]],
            [0, None, None, None],
        ),
        (graphs.cheapest, [[0, 4, 7], [4, 0, 2], [7, 2, 0]], [[None] * 3 for _ in range(8)]),
        (graphs.is_ordered, graphs.small_tree()),
        (graphs.routes, nx.house_graph(), 0, 4, []),
        (graphs.by_to_do_list, towns, "A"),
        (graphs.by_iterators, towns, "A"),
        (graphs.max_depth, graphs.small_tree()),
        (graphs.in_order, graphs.small_tree()),
        (graphs.in_order_by_loop, graphs.small_tree()),
        (graphs.folders().total,),
        (
            graphs.words_in,
            {"t": {"o": {"$": 1}, "e": {"a": {"$": 1}, "n": {"$": 1}}}, "a": {"$": 1}},
        ),
        (lookalikes.islands_by_xy, [[1, 1, 1], [0, 0, 0], [0, 1, 0]]),
        (lookalikes.solve_maze, ["..#", "#..", "##E"], 0, 0, []),
        (lookalikes.nested_total, [7, [8, 9]]),
        (lookalikes.climb, 4),
        (lookalikes.route, [[".", "."], ["#", "E"]], 0, 0, []),
        (lookalikes.plan, 2, 1, 3),
        (lookalikes.primes, 12),
        (lookalikes.sums, [3, 5], 0, 0, []),
        (lookalikes.pay, [2, 3], 3),
        (lookalikes.quicksort, [3, 1, 4, 2, 5]),
        (lookalikes.binom, 4, 2),
        (lookalikes.lattice_paths, 2, 3),
        (lookalikes.zero_is_the_mark, [[1, 1, 1], [1, 1, 1]], 0, 0),
        (lookalikes.loses_cached_results, 3),
        (lookalikes.tour_towns, lookalikes.towns(), set()),
        (lookalikes.tour_map, *lookalikes.town_map(), set()),
        (lookalikes.can_split, "aaab", {}),
        (lookalikes.with_two_stacks, {"a": "bc", "b": "d", "c": "e", "d": "", "e": ""}, "a", "e"),
    ]
    return {call[0].__name__: call for call in listed}
