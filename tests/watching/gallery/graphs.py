"""Programs on graphs and trees."""

from collections import defaultdict
from dataclasses import dataclass, field

WHITE, GREY, BLACK = 0, 1, 2


def reach(graph, vertex, visited=None):
    if visited is None:
        visited = set()
    visited.add(vertex)
    for neighbour in graph[vertex]:
        if neighbour not in visited:
            reach(graph, neighbour, visited)
    return visited


def components(adjacent):
    seen, groups = [False] * len(adjacent), []

    def visit(u, group):
        seen[u] = True
        group.append(u)
        for v in adjacent[u]:
            if not seen[v]:
                visit(v, group)
        return group

    for u in range(len(adjacent)):
        if not seen[u]:
            groups.append(visit(u, []))
    return groups


def has_cycle(graph):
    colour = dict.fromkeys(graph, WHITE)

    def visit(node):
        colour[node] = GREY
        for after in graph[node]:
            if colour[after] == GREY or (colour[after] == WHITE and visit(after)):
                return True
        colour[node] = BLACK
        return False

    return any(colour[node] == WHITE and visit(node) for node in graph)


def topological(pairs):
    needs = defaultdict(list)
    for first, then in pairs:
        needs[first].append(then)
    done, order = set(), []

    def finish(task):
        done.add(task)
        for later in needs[task]:
            if later not in done:
                finish(later)
        order.append(task)

    for task in list(needs):
        if task not in done:
            finish(task)
    return order[::-1]


def colouring(matrix, most, colours, v=0):
    if v == len(matrix):
        return True
    for colour in range(1, most + 1):
        if all(not matrix[v][u] or colours[u] != colour for u in range(len(matrix))):
            colours[v] = colour
            if colouring(matrix, most, colours, v + 1):
                return True
            colours[v] = 0
    return False


def salesman(distance):
    best = float("inf")

    def travel(city, mask, cost):
        nonlocal best
        if mask == (1 << len(distance)) - 1:
            best = min(best, cost + distance[city][0])
            return
        for onward in range(len(distance)):
            if not mask >> onward & 1:
                travel(onward, mask | 1 << onward, cost + distance[city][onward])

    travel(0, 1, 0)
    return best


def routes(network, here, goal, path):
    path.append(here)
    if here == goal:
        yield list(path)
    else:
        for there in network.neighbors(here):
            if there not in path:
                yield from routes(network, there, goal, path)
    path.pop()


def by_to_do_list(graph, start):
    order, todo = [], [start]
    while todo:
        vertex = todo.pop()
        if vertex not in order:
            order.append(vertex)
            todo.extend(reversed(graph[vertex]))
    return order


def by_iterators(graph, start):
    seen, stack = {start}, [(start, iter(graph[start]))]
    while stack:
        vertex, rest = stack[-1]
        child = next(rest, None)
        if child is None:
            stack.pop()
        elif child not in seen:
            seen.add(child)
            stack.append((child, iter(graph[child])))
    return seen


class TreeNode:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right


def small_tree():
    return TreeNode(
        8, TreeNode(3, TreeNode(1), TreeNode(6, TreeNode(4))), TreeNode(10, None, TreeNode(14))
    )


def max_depth(root):
    if root is None:
        return 0
    return 1 + max(max_depth(root.left), max_depth(root.right))


def in_order(root):
    out = []

    def walk(node):
        if node.left:
            walk(node.left)
        out.append(node.val)
        if node.right:
            walk(node.right)

    walk(root)
    return out


def in_order_by_loop(root):
    out, stack, node = [], [], root
    while stack or node:
        while node:
            stack.append(node)
            node = node.left
        node = stack.pop()
        out.append(node.val)
        node = node.right
    return out


@dataclass
class Folder:
    name: str
    size: int
    children: list = field(default_factory=list)

    def total(self):
        return self.size + sum(child.total() for child in self.children)


def folders():
    return Folder(
        "home", 1, [Folder("docs", 2, [Folder("old", 4), Folder("new", 8)]), Folder("music", 16)]
    )


def words_in(trie, prefix=""):
    found = [prefix] if "$" in trie else []
    for letter, below in trie.items():
        if letter != "$":
            found += words_in(below, prefix + letter)
    return found


def round_trip(matrix, stops, filled=1):
    if filled == len(stops):
        return matrix[stops[-1]][stops[0]] == 1
    for town in range(len(stops)):
        if matrix[stops[filled - 1]][town] and town not in stops:
            stops[filled] = town
            if round_trip(matrix, stops, filled + 1):
                return True
            stops[filled] = None
    return False


def cheapest(cost, table, been=1, town=0):
    if been == len(table) - 1:
        return cost[town][0]
    if table[been][town] is None:
        left = [each for each in range(len(cost)) if not been >> each & 1]
        table[been][town] = min(
            cost[town][to] + cheapest(cost, table, been | 1 << to, to) for to in left
        )
    return table[been][town]


def is_ordered(node, least=0, most=99):
    if node is None:
        return True
    fits = least < node.val < most
    return (
        fits and is_ordered(node.left, least, node.val) and is_ordered(node.right, node.val, most)
    )
