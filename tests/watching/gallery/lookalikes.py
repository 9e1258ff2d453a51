"""Right programs that look like something they are not."""

from collections import OrderedDict
from functools import cache


def islands_by_xy(grid):
    seen = set()

    def go(x, y):
        seen.add((x, y))
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= b < 3 and 0 <= a < 3 and grid[b][a] and (a, b) not in seen:
                go(a, b)

    go(0, 0)


def solve_maze(maze, x, y, path):
    if not (0 <= y < len(maze) and 0 <= x < len(maze[0])) or maze[y][x] == "#" or (x, y) in path:
        return False
    path.append((x, y))
    if maze[y][x] == "E" or any(solve_maze(maze, x + a, y + b, path) for a, b in ((1, 0), (0, 1))):
        return True
    path.pop()
    return False


def nested_total(items):
    return sum(nested_total(x) if isinstance(x, list) else x for x in items)


def climb(n):
    return n if n <= 2 else climb(n - 1) + climb(n - 2)


def route(grid, r, c, trail):
    if r > 1 or c > 1 or grid[r][c] == "#":
        return False
    trail.append([r, c])
    if grid[r][c] == "E" or route(grid, r, c + 1, trail) or route(grid, r + 1, c, trail):
        return True
    trail.pop()


def plan(n, a, b):
    return plan(n - 1, a, 6 - a - b) + [(a, b)] + plan(n - 1, 6 - a - b, b) if n else []


def primes(n):
    for p in range(2, n + 1):
        if n % p == 0:
            return [p] + primes(n // p)
    return []


def sums(items, at, total, found):
    found.append(total)
    for i in range(at, len(items)):
        sums(items, i + 1, total + items[i], found)


def pay(notes, owed):
    if owed <= 0 or not notes:
        return int(owed == 0)
    return pay(notes, owed - notes[0]) + pay(notes[1:], owed)


def quicksort(items):
    if len(items) < 2:
        return items
    low, high = [x for x in items[1:] if x < items[0]], [x for x in items[1:] if x >= items[0]]
    return quicksort(low) + items[:1] + quicksort(high)


def binom(r, c):
    return 1 if c in (0, r) else binom(r - 1, c - 1) + binom(r - 1, c)


def lattice_paths(rows, cols):
    @cache
    def count(row, col):
        if row >= rows or col >= cols:
            return 0
        return int((row, col) == (rows - 1, cols - 1)) or count(row + 1, col) + count(row, col + 1)

    return count(0, 0)


def zero_is_the_mark(free, r, c):
    free[r][c] = 0
    for a, b in (r, c + 1), (r + 1, c):
        if a < len(free) and b < len(free[0]) and free[a][b]:
            zero_is_the_mark(free, a, b)


def loses_cached_results(size):
    @cache
    def ways(n):
        if n == 0:
            yield ()
        for step in (1, 2):
            if step <= n:
                for rest in ways(n - step):
                    yield (step, *rest)

    return list(ways(size))


class Town:
    def __init__(self, name):
        self.name, self.roads = name, []


def towns():
    a, b, c = map(Town, "abc")
    a.roads, b.roads, c.roads = [b, c], [a, c], [a]
    return a


def tour_towns(town, seen):
    seen.add(town)
    for other in town.roads:
        if other not in seen:
            tour_towns(other, seen)


def town_map():
    a, b, c = map(Town, "abc")
    return {a: [b, c], b: [c], c: []}, a


def tour_map(roads, town, seen):
    seen.add(town)
    for other in roads[town]:
        if other not in seen:
            tour_map(roads, other, seen)


def can_split(word, memo):
    if word in memo:
        return memo[word]
    memo[word] = not word or any(
        word.startswith(piece) and can_split(word[len(piece) :], memo) for piece in ("a", "aa")
    )
    return memo[word]


def with_two_stacks(graph, start, goal):
    path, untried = [start], [list(graph[start])]
    while path:
        if path[-1] == goal:
            return path
        if untried[-1]:
            child = untried[-1].pop(0)
            path.append(child)
            untried.append(list(graph[child]))
        else:
            path.pop()
            untried.pop()
    return None


class Counting(OrderedDict):
    reads = 0

    def __getitem__(self, key):
        self.reads += 1
        return super().__getitem__(key)
