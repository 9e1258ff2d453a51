import copy
import functools
import gc
import random
import sys

import numpy
import pytest

from puzzlelib import Frogs, Maze, Pipes, draw_tree, record, solutions, solve, stepper, watch, why
from puzzlelib.watching import tracer
from puzzlelib.watching import watch as recorder
from puzzlelib.watching.limits import is_learners
from puzzlelib.watching.watch import MOST_LETTERS
from tests.support import PIPES, press, shown, texts
from tests.watching.gallery import grids, lookalikes

FROGS = Frogs(2)
BOARD = Pipes(PIPES["boards"][1]["grid"])


def plain(state):
    if FROGS.is_goal(state):
        return [state]
    for child in FROGS.children(state):
        if rest := plain(child):
            return [state, *rest]
    return None


def nested(puzzle):
    def moves(state):
        return [child for child in puzzle.children(state)]  # noqa: C416

    def extend(path):
        if puzzle.is_goal(path[-1]):
            return path
        return next(filter(None, (extend([*path, child]) for child in moves(path[-1]))), None)

    return extend([puzzle.start])


def delegating(state, path=()):
    if FROGS.is_goal(state):
        yield (*path, state)
    for child in FROGS.children(state):
        yield from delegating(child, (*path, state))


def relaying(state):
    if FROGS.is_goal(state):
        yield (state,)
    for child in FROGS.children(state):
        for rest in relaying(child):
            yield (state, *rest)


def returning_a_generator(state):
    return relaying(state)


def looping(puzzle):
    todo = [[puzzle.start]]
    while todo:
        path = todo.pop()
        if puzzle.is_goal(path[-1]):
            return path
        todo += [[*path, child] for child in reversed(puzzle.children(path[-1]))]
    return None


class Solver:
    def search(self, state):
        return FROGS.is_goal(state) or any(self.search(child) for child in FROGS.children(state))


book, route = [[0] * 4 for _ in range(3)], []


def classic(x, y, inlet):
    if BOARD.is_goal((x, y, inlet)) or book[x][y]:
        return
    book[x][y] = 1
    route.append((x, y))
    for child in BOARD.children((x, y, inlet)):
        classic(*child)
    route.pop()
    book[x][y] = 0


def frames(trace, **options):
    for by in "call", "line":
        widget = stepper(trace, by=by, **options)
        for step in range(widget.slider.max + 1):
            yield " ".join(texts(widget._animation.draw(step).html()))


def shape(trace):
    return [depth for _, depth in trace.tree().nodes(data="depth")]


def test_a_recursion_has_the_searchs_own_steps():
    trace = watch(plain, FROGS.start)
    assert (trace.value, trace.error) == (list(solve(FROGS).path), None)
    assert list(trace.tree().edges) == list(record(FROGS).tree().edges)
    assert [repr(call) for call in trace[1].stack] == ["plain('RR_LL')", "plain('RRL_L')"]
    assert any("plain('RRLL_') returns None" in frame for frame in frames(trace))


def test_a_nested_helper_is_followed_and_a_plain_one_is_not():
    assert shape(watch(nested, FROGS)) == [0, *(depth + 1 for depth in shape(record(FROGS)))]


def test_methods_and_decorated_functions():
    @functools.cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert shape(watch(Solver().search, FROGS.start)) == shape(record(FROGS))
    assert (lambda trace: (trace.value, trace.result.nodes))(watch(fibonacci, 10)) == (55, 11)


@pytest.mark.parametrize("function", [delegating, relaying, returning_a_generator])
def test_a_generator_has_a_node_for_each_call(function):
    trace = watch(function, FROGS.start)
    assert trace.value == list(solutions(FROGS))
    assert shape(trace) == shape(record(FROGS, all_solutions=True))
    assert trace[-1].stack == ()


def test_an_abandoned_generator():
    trace = watch(lambda: next(delegating(FROGS.start)))
    assert trace.value == solve(FROGS).path and trace.result.nodes == 16 and trace[-1].stack == ()
    assert sum("yields" in frame for frame in frames(trace)) == 2  # once at each pace


def test_a_generator_that_nothing_reads_is_not_said_to_return():
    def forgetful(n):
        forgetful(n + 1)
        yield n

    assert not any("forgetful(1) returns" in frame for frame in frames(watch(forgetful, 0)))


def test_mutual_recursion():
    def search(puzzle):
        def visit(state):
            return puzzle.is_goal(state) or expand(state)

        def expand(state):
            return any(visit(child) for child in puzzle.children(state))

        return visit(puzzle.start)

    calls = [call.name for _, call in watch(search, FROGS).tree().nodes(data="state")]
    assert (calls.count("visit"), calls.count("expand")) == (15, 14)


def test_a_deep_recursion_is_not_blamed_for_repeating():
    def count(path, goal):
        return path[-1] == goal or count([*path, path[-1] + 1], goal)

    (finding,) = why(watch(count, [0], 5000))
    assert "calls deep" in finding.message and "still running" not in finding.message


def test_shared_marks_are_shown_as_they_were():
    seen = list(frames(watch(classic, 0, 0, 1), puzzle=BOARD))
    assert route == []
    assert any(
        "route = [(0, 0), (1, 0)]" in each and "book = [[1, 0, 0, 0], [1, 0, 0, 0]" in each
        for each in seen
    )
    assert not any("cannot follow" in each or "not a state" in each for each in seen)


@pytest.mark.parametrize(
    ("function", "argument"),
    [(plain, FROGS.start), (nested, FROGS), (looping, FROGS), (delegating, FROGS.start)],
)
def test_the_board_follows_to_the_goal(function, argument):
    widget = stepper(watch(function, argument), puzzle=FROGS)
    press(widget, "Next solution")
    words = texts(widget._screen.value)
    assert [each for each in words[words.index("Board") :] if each in "RL"] == list("LLRR")


def test_changing_pace_keeps_the_place():
    widget = stepper(watch(plain, FROGS.start))
    widget.slider.value, calls = 20, widget.slider.max
    before = shown(widget)
    widget._pace.value = "By line"
    assert widget.slider.max > calls and shown(widget) == before
    widget._pace.value = "By call"
    assert (widget.slider.value, widget.slider.max) == (20, calls)


def crashing(n):
    return 1 / n + crashing(n - 1)


def circling(n):
    return circling((n + 1) % 3)


def spinning(n):
    while True:
        n += 1


def swallowing(n):
    while True:
        try:
            while True:
                n += 1
        except:  # noqa: E722, S110
            pass


def growing(n):
    stack = [n]
    while stack:
        stack.append(len(stack))


def endless_generator(n):
    while True:
        yield n


def on_one_line(n):
    while True: pass  # fmt: skip  # noqa: E701


def stuck_in_a_helper(n):
    return spinning(n)


def catching(n):
    try:
        return catching(n + 1)
    except:  # noqa: E722
        return catching(n + 1)


def stuck_in_a_handler(n):
    try:
        spinning(n)
    except:  # noqa: E722
        spinning(n)


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(recorder, "SECONDS", 0.2)
    gc.disable()  # Late in a test run, one collection can outlast that.
    yield
    gc.enable()


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(recorder, "SECONDS", 200)
    monkeypatch.setattr(tracer, "SECONDS", 200)


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (crashing, ZeroDivisionError, "n = 0"),
        (circling, RecursionError, "calls circling(2)"),
        (catching, RecursionError, "calls catching(3)"),
        (spinning, TimeoutError, "is about to run, in spinning"),
        (on_one_line, TimeoutError, "n = 2"),
        (swallowing, TimeoutError, "is about to run, in swallowing"),
        (growing, TimeoutError, "stack = ["),
        (endless_generator, TimeoutError, "is about to run, in endless_generator"),
        (stuck_in_a_helper, TimeoutError, "TimeoutError"),
        (stuck_in_a_handler, TimeoutError, "TimeoutError"),
        (lambda n: sys.exit(n), SystemExit, "SystemExit"),
    ],
)
def test_trouble_gives_the_trace_so_far_opened_at_the_fault(function, error, words, request):
    request.getfixturevalue("short_limit" if error is TimeoutError else "no_hurry")

    def previous(*_):
        return None

    original = sys.gettrace()
    sys.settrace(previous)
    try:
        trace = watch(function, 2)
        assert sys.gettrace() is previous
    finally:
        sys.settrace(original)
    assert isinstance(trace.error, error) and trace.value is None
    assert words in shown(stepper(trace)) and why(trace)[0].kind in ("error", "endless")


@pytest.mark.parametrize("arguments", [([1, 2],), (plain,), (solve, FROGS), (len, "ab")])
def test_misuse_says_how_to_call_it(arguments):
    with pytest.raises(TypeError, match="watch needs"):
        watch(*arguments)


@pytest.mark.usefixtures("short_limit")
def test_endless_printing_is_capped(capsys):
    def chatty(path):
        while True:
            path.append(0)
            print(path)

    assert watch(chatty, []).ran_away
    assert MOST_LETTERS < len(capsys.readouterr().out) < MOST_LETTERS + 100


@pytest.mark.usefixtures("short_limit")
def test_a_slow_recursion_or_a_loop_opens_at_its_first_repeat():
    def slow(n):
        spin = sum(each for each in range(5000))
        return slow((n + 1) % 3) + spin

    def round_and_round(graph):
        todo = ["a"]
        while todo:
            vertex = todo.pop()
            todo += graph[vertex]

    for trace, depth in (watch(slow, 0), 3), (watch(round_and_round, {"a": ["b"], "b": ["a"]}), 3):
        animation = stepper(trace)._animation
        assert isinstance(trace.error, TimeoutError)
        node = animation.calls.nodes[animation.places[animation.opening]]
        assert animation.calls.timeline.depth(node) == depth


@pytest.mark.slow
@pytest.mark.usefixtures("no_hurry")
def test_eight_queens_and_a_newspaper_sudoku_are_recorded_to_the_end():
    queens, sudoku = watch(grids.queens, 8), watch(grids.sudoku, grids.newspaper())
    assert (len(queens.value), queens.result.nodes, queens.filled) == (92, 2058, None)
    assert (sudoku.value, sudoku.result.nodes, sudoku.filled) == (True, 4209, None)
    assert queens[-1].stack == sudoku[-1].stack == ()


def test_a_full_record_still_gives_the_value(monkeypatch):
    monkeypatch.setattr(tracer, "MOST_MOMENTS", 100)
    trace = watch(grids.queens, 6)
    assert (len(trace.value), trace.error, trace.filled) == (4, None, "lines")
    animation = stepper(trace, by="line")._animation
    last = animation.draw(len(animation) - 1)
    assert last.word == "FULL" and str(len(animation) - 1) in last.sentence


def meddle(chooser, data, depth):
    """Changes its data in many ways, with no care for what is shared."""
    for _ in range(3):
        rows, way = data["rows"], chooser.randrange(9)
        row = chooser.choice(rows)
        if way == 0:
            row.append(depth)
        elif way == 1:
            rows[0] = row[:]
        elif way == 2:
            rows.append(row)
        elif way == 3:
            row += [way]
        elif way == 4:
            data["seen"].add((depth, len(row)))
        elif way == 5:
            data[depth] = data["held"], [depth]
        elif way == 6:
            set_first(rows, depth)
        elif way == 7:
            data["held"].items, rows[-1] = rows[-1], [len(rows)]
        if depth and way % 2:
            meddle(chooser, data, depth - 1)


def set_first(rows, value):
    rows[-1][0] = value


class Holder:
    def __init__(self):
        self.items = [0]

    def __eq__(self, other):
        return self.items == other.items


@pytest.mark.parametrize("seed", range(15))
def test_each_line_has_the_values_that_a_deep_copy_saw(seed):
    def arguments():
        return random.Random(seed), {"rows": [[0], [1]], "seen": set(), "held": Holder()}, 5

    expected = []

    def spy(frame, event, _):
        if frame.f_code is meddle.__code__:
            if event == "line":
                values = {name: x for name, x in frame.f_locals.items() if name != "chooser"}
                expected.append(copy.deepcopy(values))
            return spy

    given, previous = arguments(), sys.gettrace()
    sys.settrace(spy)
    meddle(*given)
    sys.settrace(previous)
    kept = watch(meddle, *arguments()).record
    lines = [place for place in range(len(kept)) if kept.event(place) == "line"]
    found = [{n: kept.then(x, at) for n, x in kept.variables(at).items()} for at in lines]
    assert [{n: x for n, x in each.items() if n != "chooser"} for each in found] == expected


start = "a global that the code does not use"


def test_only_the_codes_own_names_are_variables():
    def listing(puzzle):
        state = puzzle.start
        others = [state for state in puzzle.children(state)]  # noqa: C416
        return others

    kept = watch(listing, FROGS).record
    seen = [kept.variables(place) for place in range(len(kept))]
    assert {name for each in seen for name in each} == {"state", "others"}
    assert {each["state"] for each in seen if "state" in each} == {FROGS.start}


def test_packages_installed_for_one_user_are_not_the_learners():
    assert not is_learners("/home/ada/.local/lib/python3.12/site-packages/ipykernel/iostream.py")
    assert is_learners("/home/ada/lessons/search.py")


def remembering(function):
    known = {}

    def wrapper(n):
        if n not in known:
            known[n] = function(n)
        return known[n]

    return wrapper


@pytest.mark.parametrize("decorate", [functools.cache, functools.lru_cache(50), remembering])
def test_the_hits_are_those_that_the_cache_answered(decorate):
    @decorate
    def ways(n):
        return 1 if n < 2 else ways(n - 1) + sum(ways(n - less) for less in (2, 3) if less <= n)

    trace = watch(lambda: ways(6))
    calls = [call for _, call in trace.tree().nodes(data="state")][1:]
    hits = [(call.cached["n"], call.result) for call in calls if call.cached is not None]
    assert hits == [(1, 1), (0, 1), (2, 2), (1, 1), (3, 4), (2, 2), (4, 7), (3, 4)]
    assert len(calls) - len(hits) == 7


def popping(puzzle):
    start_state = puzzle.start
    todo, seen = [start_state], set()
    while todo:
        current = todo.pop()
        if puzzle.is_goal(current):
            return True
        seen.add(current)
        todo += [child for child in reversed(puzzle.children(current)) if child not in seen]
    return False


def defaulting(puzzle, state=None, path=None):
    if state is None:
        state, path = puzzle.start, []
    path = path + [state]
    if puzzle.is_goal(state):
        return path
    for child in puzzle.children(state):
        if found := defaulting(puzzle, child, path):
            return found
    return None


def jumps(animation, following):
    step = 0
    while (step := following(step)) is not None:
        yield tuple(animation.view.states.path(animation.places[step]))


@pytest.mark.parametrize("by", ["call", "line"])
@pytest.mark.parametrize("function", [popping, defaulting, looping, nested])
def test_the_jumps_land_on_the_searchs_own_dead_ends_and_goal(function, by):
    animation = stepper(watch(function, FROGS), by=by)._animation
    dead_ends = [each.stack for each in record(FROGS) if each.kind == "push"]
    dead_ends = [path for path in dead_ends[:-1] if not FROGS.children(path[-1])]
    assert [path[-2:] for path in jumps(animation, animation.next_backtrack)] == [
        p[-2:] for p in dead_ends
    ]
    assert [path[1 - len(path) :][-8:] for path in jumps(animation, animation.next_solution)] == [
        solve(FROGS).path[1:]
    ]


def test_the_board_follows_a_trail_and_not_the_place_where_it_began():
    maze = Maze.parse("S.\n#G")

    def walk(r0, c0):
        trail = [(r0, c0)]
        while not maze.is_goal(trail[-1]):
            trail.append(next(each for each in maze.children(trail[-1]) if each not in trail))
        return trail

    animation = stepper(watch(walk, 0, 0), puzzle=maze)._animation
    assert list(jumps(animation, animation.next_solution)) == [solve(maze).path]


def test_a_board_that_cannot_follow_is_not_drawn():
    def in_code(puzzle):
        first = puzzle.start
        todo = [first.encode()]
        while todo:
            coded = todo.pop()
            todo += [child.encode() for child in puzzle.children(coded.decode())]

    widget = stepper(watch(in_code, FROGS))
    assert widget._animation.view.states is None
    assert not {"R", "L"} & set(texts(widget._screen.value))


def test_draw_tree_uses_the_same_names():
    axes = draw_tree(watch(grids.queens, 4))
    assert any(each.get_text().startswith("(0,1)=Q") for each in axes.texts)


def test_a_memory_hog_is_stopped_every_time(monkeypatch):
    def doubling(text):
        while len(text) < 10**9 // 2:
            text += text

    monkeypatch.setattr(recorder, "MOST_BYTES", 50 * 10**6)
    for _ in range(3):
        trace = watch(doubling, "ab")
        assert isinstance(trace.error, MemoryError) and "limit" in why(trace)[0].message


def test_watching_calls_none_of_the_learners_hooks():
    asked = []

    class Spy:
        def __init__(self, size):
            self.size = size

        def __getattr__(self, name):
            asked.append(name)
            return name

        def __eq__(self, other):
            asked.append("==")

    def walk(spy, table, row, n):
        row[0], row[1] = row[1], row[0]
        table[n] = n
        return n and table[n] + walk(spy, table, row, n - 1)

    table = lookalikes.Counting()
    assert watch(walk, Spy(1), table, [Spy(2), Spy(3)], 3).value == 6
    assert (asked, table.reads) == ([], 3)


def test_a_warm_cache_gives_one_hit():
    @functools.cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    fibonacci(6)
    trace = watch(fibonacci, 6)
    assert (trace.value, trace.result.nodes) == (8, 0)
    assert "The cache answers fibonacci(6) with 8" in shown(stepper(trace))


def test_starred_and_keyword_arguments_are_written_as_they_are_given():
    def mixed(first, *rest, last=1, **more):
        return first

    calls = [watch(mixed, 1, 2, z=3)[0].state, watch(mixed, 1, last=5)[0].state]
    assert list(map(repr, calls)) == ["mixed(1, *(2,), last=1, **{'z': 3})", "mixed(1, last=5)"]


def test_an_array_is_a_grid_and_a_result():
    def fill(board, row):
        if row < 2:
            board[row, row] = 1
            fill(board, row + 1)
        return board

    trace = watch(fill, numpy.zeros((2, 2), int), 0)
    assert [name for _, name in trace.tree().nodes(data="label")][1:] == ["(0,0)=1", "(1,1)=1"]
    assert not why(trace, numpy.eye(2)) and "you expected 7" in repr(why(trace, 7))
