import functools
import sys

import pytest

from puzzlelib import Frogs, Pipes, record, solutions, solve, stepper, watch
from tests.support import PIPES, press, shown, texts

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
            yield " ".join(texts(widget._film.draw(step).html()))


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

    assert "limit on depth" in shown(stepper(watch(count, [0], 5000)))


def test_shared_marks_are_shown_as_they_were():
    seen = list(frames(watch(classic, 0, 0, 1), puzzle=BOARD))
    assert route == []
    assert any(
        "route = [(0, 0), (1, 0)]" in each and "book = 3×4 grid, (1,0)=1" in each for each in seen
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


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (crashing, ZeroDivisionError, "n = 0"),
        (circling, RecursionError, "repeats a call"),
        (spinning, TimeoutError, "still running"),
        (on_one_line, TimeoutError, "still running"),
        (swallowing, TimeoutError, "still running"),
        (growing, TimeoutError, "stack = ["),
        (endless_generator, TimeoutError, "still"),
        (stuck_in_a_helper, TimeoutError, "still running"),
        (lambda n: sys.exit(n), SystemExit, "SystemExit"),
    ],
)
def test_trouble_gives_the_trace_so_far_opened_at_the_fault(function, error, words):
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
    assert words in shown(stepper(trace))


@pytest.mark.parametrize("arguments", [([1, 2],), (plain,), (solve, FROGS), (len, "ab")])
def test_misuse_says_how_to_call_it(arguments):
    with pytest.raises(TypeError, match="watch needs"):
        watch(*arguments)
