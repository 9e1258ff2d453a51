"""Searches with one mistake each. The line that a finding must name ends in `# <kind>`."""

import itertools

CASES = {}


def case(*args, expected):
    def listed(function):
        CASES[function.__name__] = function, args, expected
        return function

    return listed


SUBSETS = [[], [1], [1, 2], [2]]
ORDERS = [list(each) for each in itertools.permutations([1, 2, 3])]


@case([1, 2], expected=SUBSETS)
def no_copy(items):
    found, path = [], []

    def extend(start):
        found.append(path)  # <shared>
        for i in range(start, len(items)):
            path.append(items[i])
            extend(i + 1)
            path.pop()

    extend(0)
    return found


@case([1, 2], [], expected=SUBSETS)
def yields_no_copy(items, path):
    yield path  # <shared>
    for i, item in enumerate(items):
        path.append(item)
        yield from yields_no_copy(items[i + 1 :], path)
        path.pop()


@case([[0], [0]], 0, [], expected=[[[1], [1]]])
def shallow_copy(board, row, found):
    if row == 2:
        found.append(board[:])  # <shared>
        return found
    board[row][0] = 1
    shallow_copy(board, row + 1, found)
    board[row][0] = 0
    return found


@case([3, 4], 4, expected=[4])
def best_is_the_path(items, room):
    best, path = [], []

    def pack(at):
        nonlocal best
        if sum(best) < sum(path) <= room:
            best = path  # <shared>
        for i in range(at, len(items)):
            path.append(items[i])
            pack(i + 1)
            path.pop()

    pack(0)
    return best


@case(2, expected=2)
def same_rows(size):
    board = [[0] * size] * size  # <shared>

    def place(row):
        if row < size:
            board[row][row] = 1
            place(row + 1)

    place(0)
    return sum(map(sum, board))


@case([1, 2, 3], 0, 3, {}, expected=2)
def memo_forgets_an_argument(items, at, left, memo):
    if at == len(items):
        return int(left == 0)
    if at in memo:
        return memo[at]  # <shared>
    memo[at] = memo_forgets_an_argument(items, at + 1, left, memo)
    memo[at] += memo_forgets_an_argument(items, at + 1, left - items[at], memo)
    return memo[at]


@case("ab", [], expected=["a", "b"])
def drops_the_result(rest, chosen):
    if not rest:
        return chosen
    for piece in "ab":
        if rest.startswith(piece):
            drops_the_result(rest[1:], [*chosen, piece])  # <dropped>
    return None


@case(3, expected=3)
def overwrites_the_result(n):
    if n == 0:
        return 1
    ways = 0
    for step in (1, 2):
        if step <= n:
            ways = overwrites_the_result(n - step)  # <dropped>
    return ways


@case(2, (), expected=[(0, 0), (0, 1), (1, 0), (1, 1)])
def forgets_yield_from(n, bits):
    if len(bits) == n:
        yield bits
    else:
        for bit in 0, 1:
            forgets_yield_from(n, (*bits, bit))  # <dropped>


@case([1, 2, 3], expected=ORDERS)
def no_unmark(items):
    found, path, used = [], [], [False] * 3

    def extend():
        if len(path) == 3:
            found.append(path[:])
        for i, item in enumerate(items):
            if not used[i]:
                used[i] = True  # <not undone>
                path.append(item)
                extend()
                path.pop()

    extend()
    extend()
    return found


@case({0: [1, 2], 1: [2], 2: []}, 0, [], [], expected=[[0, 1, 2], [0, 2]])
def returns_before_the_undo(graph, vertex, path, found):
    path.append(vertex)  # <not undone>
    if vertex == 2:
        found.append(path[:])
        return
    for other in graph[vertex]:
        returns_before_the_undo(graph, other, path, found)
    path.pop()


@case([1, 2, 3], 3, expected=2)
def total_is_not_restored(items, target):
    total = ways = 0

    def pick(start):
        nonlocal total, ways
        ways += total == target
        for i in range(start, len(items)):
            total += items[i]  # <not undone>
            pick(i + 1)

    pick(0)
    return ways


@case([1, 1], 0, [], [], expected=[[], [1], [1, 1]])
def equal_items(items, start, path, found):
    found.append(path)  # <twice>
    for i in range(start, len(items)):
        equal_items(items, i + 1, [*path, items[i]], found)


@case([1, 2], 3, [], [], expected=[[1, 1, 1], [1, 2]])
def starts_again(coins, left, path, found):
    if left == 0:
        found.append(path)  # <extra>
    for coin in coins:
        if coin <= left:
            starts_again(coins, left - coin, [*path, coin], found)


@case([2, 3], 5, expected=[[2, 3]])
def prunes_too_much(coins, target):
    found, path = [], []

    def pick(start, left):
        if left == 0:
            found.append(path[:])
            return
        for i in range(start, len(coins)):
            if coins[i] >= left:  # <missing>
                continue
            path.append(coins[i])
            pick(i, left - coins[i])
            path.pop()

    pick(0, target)
    return found


@case([1, 2], 0, [], [], expected=SUBSETS)
def loop_stops_early(items, start, path, found):
    found.append(path)
    for i in range(start, len(items) - 1):  # <missing>
        loop_stops_early(items, i + 1, [*path, items[i]], found)


@case({0: [1, 2], 1: [], 2: []}, 0, expected=True)
def returns_in_the_loop(graph, vertex):
    if vertex == 2:
        return True
    for other in graph[vertex]:
        return returns_in_the_loop(graph, other)  # <missing>
    return False


@case([1, 2], 0, 3, expected=True)
def goal_is_never_tested(items, at, left):
    if at == len(items):
        return False
    if left == 0:  # <missing>
        return True
    return goal_is_never_tested(items, at + 1, left - items[at]) or goal_is_never_tested(
        items, at + 1, left
    )


@case(4, expected=5)
def wrong_base(n):
    if n <= 1:
        return n
    return wrong_base(n - 1) + wrong_base(n - 2)  # <missing>


@case([[1]], 0, 0, expected=1)
def off_the_edge(grid, r, c):
    if r > len(grid) or not grid[r][c]:  # <error>
        return 0
    return 1 + off_the_edge(grid, r + 1, c)


@case({"a": "b", "b": "a"}, "a", [], expected=None)
def no_marks(graph, vertex, path):
    for other in graph[vertex]:
        no_marks(graph, other, [*path, other])  # <endless>


@case([2, 1], expected=[1, 2])
def endless_sort(items):
    if not items:
        return items
    middle = len(items) // 2
    return sorted(endless_sort(items[:middle]) + endless_sort(items[middle:]))  # <endless>


@case(5, expected=0)
def steps_over_the_base(n):
    if n == 0:
        return 0
    return steps_over_the_base(n - 2)  # <endless>


@case(15, expected=610)
def no_memo(n):
    return n if n < 2 else no_memo(n - 1) + no_memo(n - 2)  # <repeated work>


@case([0], expected=list(range(9)))
def calls_twice(path):
    if len(path) == 9:
        return path
    if calls_twice([*path, len(path)]) is not None:
        return calls_twice([*path, len(path)])  # <repeated work>


@case(2, 0, expected=2)
def counts_in_an_argument(n, total):
    if n == 0:
        total += 1  # <dropped>
        return 0
    for step in range(1, n + 1):
        counts_in_an_argument(n - step, total)
    return total


@case(["ab", "cd"], "", [], expected=["ac", "ad", "bc", "bd"])
def keeps_each_letter(wheels, word, found):
    if not wheels:
        found.append(word)
        return
    for letter in wheels[0]:
        word += letter  # <not undone>
        keeps_each_letter(wheels[1:], word, found)
