import itertools
from types import SimpleNamespace

from tests.exercises.lessons import trial


def model(start, children, is_goal):
    return SimpleNamespace(start=start, children=children, is_goal=is_goal)


def hanoi(discs, careful=True, goal=2):
    def children(pegs):
        for one, other in itertools.permutations(range(3), 2):
            if pegs[one] and not (careful and pegs[other] and pegs[other][-1] < pegs[one][-1]):
                moved = {one: pegs[one][:-1], other: pegs[other] + pegs[one][-1:]}
                yield tuple(moved.get(index, peg) for index, peg in enumerate(pegs))

    return model(
        (tuple(range(discs, 0, -1)), (), ()), children, lambda pegs: len(pegs[goal]) == discs
    )


def flock(n, banks=2):
    def children(state):
        sheep, wolves, way = state
        for s, w in itertools.product(range(n + 1), repeat=2):
            load = (s - sheep) * way, (w - wolves) * way
            safe = all(a == 0 or a >= b for a, b in [(s, w), (n - s, n - w)][:banks])
            if safe and min(load) >= 0 and sum(load) in (1, 2):
                yield s, w, -way

    return model((0, 0, 1), children, lambda state: state[:2] == (n, n))


trial(
    "doubling",
    right=lambda target: model(
        1, lambda n: {n + 1, n * 2} & set(range(target + 1)), lambda n: n == target
    ),
    inputs=lambda roll: (roll.randint(1, 60),),
    ideas=[{"child <= self.target": "state < self.target"}],
)

trial(
    "hanoi",
    right=hanoi,
    inputs=lambda roll: (roll.randint(1, 5),),
    ideas=[{"peg == 2": "peg == 1"}, {"range(3)": "range(max(peg - 1, 0), min(peg + 2, 3))"}],
)

trial(
    "sheep_and_wolves",
    right=flock,
    inputs=lambda roll: (roll.randint(1, 7),),
    ideas=[
        {"(1, 0), ": ""},
        {"(1, 1)]": "(1, 1), (2, 1)]"},
        {'== (0, 0, "far")': "[0] == 0"},
    ],
)
