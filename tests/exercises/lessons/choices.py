from collections import Counter
from itertools import accumulate, combinations, product

from tests.exercises.lessons import trial


def wheels(roll):
    longest = roll.choice([1, 2, 4, 9])
    count = roll.randint(1, {1: 18, 2: 7, 4: 4, 9: 2}[longest])
    return (["".join(roll.sample("abcdefghi", roll.randint(1, longest))) for _ in range(count)],)


def purse(roll):
    return roll.sample(range(1, 16), roll.randint(0, 6)), roll.randint(1, 22)


def bowl(roll):
    return (roll.choices("pqrstu"[: roll.randint(1, 6)], k=roll.randint(0, 9)),)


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


trial(
    "lock_codes",
    right=lambda wheels: map("".join, product(*wheels)),
    inputs=wheels,
    ideas=[{"[len(chosen)]": "[len(chosen)][:3]"}],
)

trial(
    "ways_to_pay",
    right=ways_to_pay,
    inputs=purse,
    ideas=[{"<= left": "<= left and chosen.count(coins[index]) <= 4"}],
)

trial(
    "different_drinks",
    right=different_drinks,
    inputs=bowl,
    ideas=[{"not in tried": "not in chosen"}],
)

trial(
    "brackets",
    right=brackets,
    inputs=lambda roll: (roll.randint(1, 8),),
    ideas=[{"opened < pairs": "opened < pairs and opened - closed < 4"}],
)
