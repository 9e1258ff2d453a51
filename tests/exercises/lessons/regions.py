import networkx as nx

from tests.exercises.lessons import answer, trial
from tests.exercises.lessons.helpers import graph


def grid(roll, values, side=7):
    rows, cols = roll.choice([(1, 50), (50, 1), *[(side, side)] * 12])
    rows, cols = roll.randint(1, rows), roll.randint(1, cols)
    weights = [roll.random() for _ in values]
    return [roll.choices(values, weights, k=cols) for _ in range(rows)]


def click(roll):
    rows = grid(roll, range(3))
    return rows, roll.randrange(len(rows)), roll.randrange(len(rows[0])), roll.randrange(4)


def walk(roll):
    rows = grid(roll, [0, 0, 1, 4, 7], side=4)
    row, col = roll.randrange(len(rows)), roll.randrange(len(rows[0]))
    rows[row][col] = roll.randint(1, 9)
    return rows, row, col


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


trial(
    "largest_island",
    right=lambda grid: max(map(len, nx.connected_components(cells_where(grid, bool))), default=0),
    inputs=lambda roll: (grid(roll, [0, 1]),),
    ideas=[{"c < len(grid[0])": "c < min(len(grid), len(grid[0]))"}],
)

trial("paint", right=paint, inputs=click, ideas=[{"== old": "== old != 0"}])

trial(
    "two_teams",
    right=lambda rivals: nx.is_bipartite(nx.Graph(rivals)),
    inputs=lambda roll: (graph(roll),),
    ideas=[
        {
            "    team =": "    return not any({*rivals[a]} & {*rivals[b]}"
            " for a in rivals for b in rivals[a])\n    team ="
        }
    ],
)
answer(
    "two_teams",
    "takes any placed rival for a clash",
    "failed",
    """
def two_teams(rivals):
    team = {}
    def place(person, side):
        team[person] = side
        return all(other not in team and place(other, 1 - side) for other in rivals[person])
    return all(place(person, 0) for person in rivals if person not in team)
""",
    guess="Any two rivals give False.",
)

trial(
    "best_walk",
    right=best_walk,
    inputs=walk,
    ideas=[
        {"used.remove((row, col))": "best or used.remove((row, col))"},
        {"used.remove((row, col))": "best and used.remove((row, col))"},
        {"max(best, walk(r, c))": "best or walk(r, c)"},
    ],
)
answer(
    "best_walk",
    "caches by cell, which has the effect of lasting marks",
    "failed",
    """
def best_walk(field, row, col):
    used, known = set(), {}
    def go(r, c):
        if (r, c) not in known:
            used.add((r, c))
            best = 0
            for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
                if not (0 <= a < len(field) and 0 <= b < len(field[0])):
                    continue
                if field[a][b] and (a, b) not in used:
                    best = max(best, go(a, b))
            used.remove((r, c))
            known[r, c] = field[r][c] + best
        return known[r, c]
    return go(row, col)
""",
    guess="A place that one path has used is not searched again by another, as when a mark",
)
answer(
    "two_teams",
    "puts each rival in the same team",
    "failed",
    """
def two_teams(rivals):
    team = {}
    def go(p, t):
        if p in team:
            return team[p] == t
        team[p] = t
        return all(go(q, t) and team[q] != t for q in rivals[p])
    return all(go(p, 0) for p in rivals if p not in team)
""",
    guess="Any two rivals give False.",
)
answer(
    "two_teams",
    "asks each rival to be in the same team, and so finds no clash",
    "failed",
    """
def two_teams(rivals):
    team = {}
    def go(p, t):
        if p in team:
            return team[p] == t
        team[p] = t
        return all(go(q, t) for q in rivals[p])
    return all(go(p, 0) for p in rivals if p not in team)
""",
    guess="Two rivals in one team never give False.",
)
