"""Programs that build an answer out of choices."""

from functools import cache, lru_cache


def subsets(numbers):
    found, path = [], []

    def extend(start):
        found.append(path[:])
        for i in range(start, len(numbers)):
            path.append(numbers[i])
            extend(i + 1)
            path.pop()

    extend(0)
    return found


def take_or_skip(items, at=0, chosen=()):
    if at == len(items):
        return [chosen]
    with_it = take_or_skip(items, at + 1, (*chosen, items[at]))
    return with_it + take_or_skip(items, at + 1, chosen)


class Solution:
    def permute(self, nums):
        """Return every order of the numbers.

        Each number is used once in each order.
        """
        self.result, self.path, self.unused_field = [], [], 0
        self.used = [False] * len(nums)
        self.backtrack(nums)
        return self.result

    def backtrack(self, nums):
        if len(self.path) == len(nums):
            self.result.append(list(self.path))
            return
        for i, number in enumerate(nums):
            if not self.used[i]:
                self.used[i] = True
                self.path.append(number)
                self.backtrack(nums)
                self.undo(i)

    def undo(self, i):
        self.path.pop()
        self.used[i] = False


def by_swaps(letters, first=0):
    if first == len(letters) - 1:
        print("".join(letters))
        return
    for other in range(first, len(letters)):
        letters[first], letters[other] = letters[other], letters[first]
        by_swaps(letters, first + 1)
        letters[first], letters[other] = letters[other], letters[first]


def orders(rest):
    if not rest:
        yield []
    for at in range(len(rest)):
        for tail in orders(rest[:at] + rest[at + 1 :]):
            yield [rest[at], *tail]


def brackets(n):
    out = []

    def grow(text, opened, closed):
        if len(text) == 2 * n:
            out.append(text)
            return
        if opened < n:
            grow(text + "(", opened + 1, closed)
        if closed < opened:
            grow(text + ")", opened, closed + 1)

    grow("", 0, 0)
    return out


def sums_to(coins, target):
    answers = []

    def pick(start, left, combo):
        if left < 0:
            return
        if left == 0:
            answers.append(combo)
            return
        for i in range(start, len(coins)):
            pick(i, left - coins[i], combo + [coins[i]])

    pick(0, target, [])
    return answers


def palindromes(word):
    def cut(start, parts):
        if start == len(word):
            yield list(parts)
        for end in range(start + 1, len(word) + 1):
            piece = word[start:end]
            if piece == piece[::-1]:
                parts.append(piece)
                yield from cut(end, parts)
                parts.pop()

    return list(cut(0, []))


def has_sum(numbers, target, i=0, total=0):
    if total == target:
        return True
    if i == len(numbers) or total > target:
        return False
    return has_sum(numbers, target, i + 1, total + numbers[i]) or has_sum(
        numbers, target, i + 1, total
    )


def arrangements(n):
    count = 0

    def place(position, mask):
        nonlocal count
        if position > n:
            count += 1
            return
        for value in range(1, n + 1):
            if not mask & 1 << value and (value % position == 0 or position % value == 0):
                place(position + 1, mask | 1 << value)

    place(1, 0)
    return count


def bit_queens(n, cols=0, left=0, right=0):
    full = (1 << n) - 1
    if cols == full:
        return 1
    total, free = 0, full & ~(cols | left | right)
    while free:
        bit = free & -free
        free ^= bit
        total += bit_queens(n, cols | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


def hanoi(discs, source, target, spare):
    if discs == 0:
        return
    hanoi(discs - 1, source, spare, target)
    print(f"{source} to {target}")
    hanoi(discs - 1, spare, target, source)


def fibonacci(n):
    @cache
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    return fib(n)


def fewest_coins(coins, amount):
    @lru_cache(maxsize=100)
    def fewest(left):
        if left == 0:
            return 0
        return 1 + min((fewest(left - coin) for coin in coins if coin <= left), default=99)

    return fewest(amount)


def stairs(n, memo):
    if n in memo:
        return memo[n]
    if n < 2:
        return 1
    memo[n] = stairs(n - 1, memo) + stairs(n - 2, memo)
    return memo[n]


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


def binary(n):
    bits, found = Stack(), []

    def fill():
        if len(bits.items) == n:
            found.append("".join(bits.items))
            return
        for bit in "01":
            bits.push(bit)
            fill()
            bits.pop()

    fill()
    return found


def share_out(jobs, loads, at=0):
    if at == len(jobs):
        return len(set(loads)) == 1
    for worker in range(len(loads)):
        loads[worker] += jobs[at]
        if loads[worker] <= sum(jobs) / len(loads) and share_out(jobs, loads, at + 1):
            return True
        loads[worker] -= jobs[at]
    return False


class Knapsack:
    def most_value(self, weights, values, room):
        self.weight = self.value = self.best = 0
        self.pack(weights, values, room, 0)
        return self.best

    def pack(self, weights, values, room, at):
        if at == len(weights):
            self.best = max(self.best, self.value)
            return
        if self.weight + weights[at] <= room:
            self.weight += weights[at]
            self.value += values[at]
            self.pack(weights, values, room, at + 1)
            self.weight -= weights[at]
            self.value -= values[at]
        self.pack(weights, values, room, at + 1)


def stair_paths(size):
    across = up = 0

    def step():
        nonlocal across, up
        ways = int(up == size)
        if across < size:
            across += 1
            ways += step()
            across -= 1
        if up < across:
            up += 1
            ways += step()
            up -= 1
        return ways

    return step()


def subsets_by_loop(numbers):
    found, stack = [], [(0, [])]
    while stack:
        start, chosen = stack.pop()
        found.append(chosen)
        for i in reversed(range(start, len(numbers))):
            stack.append((i + 1, chosen + [numbers[i]]))
    return found
