"""Puzzles as students write them, with only start, children and is_goal."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Sudoku:
    start = "2.6.1..7..7.2..9..9..4.8..6.6..3.7.47..5.6..91.9.8..6.6..1.3..7..7..2.9..9..4.6.2"

    def children(self, state):
        at = state.index(".")
        row, col = divmod(at, 9)
        corner = row // 3 * 27 + col // 3 * 3
        box = [state[corner + 9 * down + across] for down in range(3) for across in range(3)]
        used = {*state[9 * row : 9 * row + 9], *state[col::9], *box}
        return [state[:at] + digit + state[at + 1 :] for digit in "123456789" if digit not in used]

    def is_goal(self, state):
        return "." not in state


class EightPuzzle:
    start = (1, 2, 3, 0, 4, 6, 7, 5, 8)

    def children(self, state):
        gap = state.index(0)
        for down, across in SIDES:
            row, col = gap // 3 + down, gap % 3 + across
            if 0 <= row < 3 and 0 <= col < 3:
                tiles = list(state)
                tiles[gap], tiles[3 * row + col] = tiles[3 * row + col], 0
                yield tuple(tiles)

    def is_goal(self, state):
        return state == (1, 2, 3, 4, 5, 6, 7, 8, 0)


class KnightsTour:
    start = ((0, 0),)

    def children(self, path):
        squares = [(path[-1][0] + down, path[-1][1] + across) for down, across in JUMPS]
        return [(*path, to) for to in squares if min(to) >= 0 and max(to) < 5 and to not in path]

    def is_goal(self, path):
        return len(path) == 25


class Pegs:
    holes = frozenset((row, col) for row in range(5) for col in range(row + 1))
    start = holes - {(0, 0)}

    def children(self, pegs):
        for row, col in sorted(pegs):
            for down, across in [*SIDES, (1, 1), (-1, -1)]:
                over, to = (row + down, col + across), (row + 2 * down, col + 2 * across)
                if over in pegs and to in self.holes - pegs:
                    yield pegs - {(row, col), over} | {to}

    def is_goal(self, pegs):
        return len(pegs) == 1


@dataclass(frozen=True)
class Bank:
    sheep: int
    wolves: int
    boat: str


class Crossing:
    start = Bank(3, 3, "near")

    def children(self, bank):
        way, side = (-1, "far") if bank.boat == "near" else (1, "near")
        for sheep, wolves in (1, 0), (2, 0), (0, 1), (0, 2), (1, 1):
            new = Bank(bank.sheep + way * sheep, bank.wolves + way * wolves, side)
            if 0 <= new.wolves <= 3 and new.sheep in (0, 3, new.wolves):
                yield new

    def is_goal(self, bank):
        return bank == Bank(0, 0, "far")


class Sides(NamedTuple):
    here: frozenset
    there: frozenset


class Ferry:
    start = Sides(frozenset({"goat", "wolf", "cabbage"}), frozenset())

    def children(self, sides):
        return [Sides(sides.here - {one}, sides.there | {one}) for one in sorted(sides.here)]

    def is_goal(self, sides):
        return not sides.here


class Hanoi:
    start = ((3, 2, 1), (), ())

    def children(self, pegs):
        for source, target in permutations(range(3), 2):
            if pegs[source] and (not pegs[target] or pegs[source][-1] < pegs[target][-1]):
                new = list(pegs)
                new[source], new[target] = pegs[source][:-1], pegs[target] + pegs[source][-1:]
                yield tuple(new)

    def is_goal(self, pegs):
        return len(pegs[2]) == 3


class Towers:
    def __init__(self, pegs):
        self.pegs = [list(peg) for peg in pegs]

    def __eq__(self, other):
        return self.pegs == other.pegs

    def __hash__(self):
        return hash(str(self.pegs))


class HanoiOfLists:
    start = Towers(Hanoi.start)

    def children(self, towers):
        return map(Towers, Hanoi().children(tuple(map(tuple, towers.pegs))))

    def is_goal(self, towers):
        return len(towers.pegs[2]) == 3


class Pancakes:
    """Nine numbers that are no square."""

    start = (2, 1, 3, 4, 5, 6, 7, 8, 9)

    def children(self, pile):
        return [pile[:top][::-1] + pile[top:] for top in range(3, 10)] + [(*pile[1::-1], *pile[2:])]

    def is_goal(self, pile):
        return pile[0] == 9


class Quotients:
    start = (Fraction(8), Fraction(3), Fraction(1))

    def children(self, numbers):
        for one, other in combinations(range(len(numbers)), 2):
            rest = [each for place, each in enumerate(numbers) if place not in (one, other)]
            yield (*rest, numbers[one] / numbers[other])

    def is_goal(self, numbers):
        return numbers == (Fraction(3, 8),)


@dataclass(frozen=True)
class Warehouse:
    player: tuple
    boxes: frozenset


class Sokoban:
    start = Warehouse((0, 0), frozenset({(1, 1)}))

    def children(self, state):
        row, col = state.player
        for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
            step, beyond = (row + down, col + across), (row + 2 * down, col + 2 * across)
            pushes = step in state.boxes
            if all(0 <= place < 4 for place in (beyond if pushes else step)):
                yield Warehouse(step, state.boxes ^ {step, beyond} if pushes else state.boxes)

    def is_goal(self, state):
        return state.boxes == {(2, 2)}


class Dominoes:
    start = ((1, 2),)

    def children(self, chain):
        tiles = [(2, 3), (3, 4), (4, 1), (2, 4)]
        return [(*chain, tile) for tile in tiles if tile not in chain and tile[0] == chain[-1][1]]

    def is_goal(self, chain):
        return len(chain) == 4
