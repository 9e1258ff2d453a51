"""Speed and memory, as ratios within one run: `make bench`. Name sections to run only those."""

import gc
import io
import os
import platform
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pysnooper
from simpleai.search import SearchProblem, depth_first

from puzzlelib import Frogs, Maze, Pipes, check, record, solve, stepper, watch, why
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import edited
from tools.latency import code_key_press_times, key_press_times
from tools.lessons import LESSONS, read, run
from tools.samples import Chain, open_maze
from tools.site.timing import measure_site


def report(measure, figure, detail=""):
    print(f"{measure}: {figure} {detail}".rstrip(), flush=True)


def ratio(measure, one, other, unit="ms", scale=1000):
    detail = f"[{one * scale:,.1f} against {other * scale:,.1f} {unit}]"
    report(measure, f"{one / other:.2f}x", detail)


def as_fast(measure, ours, theirs):
    detail = f"[{ours * 1000:,.1f} against {theirs * 1000:,.1f} ms]"
    report(measure, f"{theirs / ours:.1f}x as fast", detail)


def best_times(*works, rounds=7):
    """The best time of each, taken in turns so that a busy spell falls on all alike."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            gc.collect()
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return [min(taken) for taken in times]


def memory(work):
    """What `work` returned, the bytes that this keeps, and the bytes at the peak."""
    tracemalloc.start()
    value = work()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return value, kept, peak


class Goalless:
    """A puzzle with no goal, so that every search covers its whole tree."""

    def __init__(self, puzzle):
        self.start, self.children = puzzle.start, puzzle.children

    def is_goal(self, state):
        return False


class ForSimpleai(SearchProblem):
    def __init__(self, puzzle):
        super().__init__(puzzle.start)
        self.actions, self.is_goal = puzzle.children, puzzle.is_goal

    def result(self, state, action):
        return action


def recursive(puzzle, state):
    if puzzle.is_goal(state):
        return [state]
    for child in puzzle.children(state):
        rest = recursive(puzzle, child)
        if rest is not None:
            return [state] + rest
    return None


def searching():
    frogs, grid = Goalless(Frogs(11)), Goalless(open_maze(60))
    ours, bare, theirs = best_times(
        lambda: solve(frogs, avoid="nothing"),
        lambda: recursive(frogs, frogs.start),
        lambda: depth_first(ForSimpleai(frogs)),
    )
    ratio("solve against bare recursion, 11 frogs", ours, bare)
    as_fast("solve against simpleai, 11 frogs", ours, theirs)
    ours, theirs = best_times(
        lambda: solve(grid, avoid="seen"),
        lambda: depth_first(ForSimpleai(grid), graph_search=True),
        rounds=3,
    )
    as_fast("solve against simpleai, 60x60 grid", ours, theirs)


def traces():
    def walks(pushes):
        return record(open_maze(7), all_solutions=True, budget=pushes)

    long, kept, _ = memory(lambda: walks(225_000))
    each = kept / len(long)
    report(f"a trace of {len(long):,} steps", f"{each:.0f} bytes a step")

    def frames(trace):
        animation = stepper(trace)._animation
        return lambda: [
            animation.frame(step).html() for step in range(len(trace) - 500, len(trace))
        ]

    short = next(trace for trace in map(walks, range(200, 400)) if len(trace) >= 1000)
    late, early = best_times(frames(long), frames(short))
    ratio("a frame at a million steps against one at 1,000", late / 500, early / 500)


def scaling():
    def text(puzzle):
        return "\n".join(" ".join(map(str, row)) for row in puzzle.grid)

    boards = [text(Pipes.random(rows, 1000, seed=0)) for rows in (100, 1000)]
    mazes = ["S" + ("." * 999 + "\n.") * (rows - 1) + "." * 998 + "G" for rows in (100, 1000)]
    pairs = {
        "reading pipes": [lambda each=each: Pipes.parse(each) for each in boards],
        "reading a maze": [lambda each=each: Maze.parse(each) for each in mazes],
        "solving": [lambda n=n: solve(Chain(n)) for n in (50_000, 500_000)],
        "recording": [
            lambda n=n: record(open_maze(7), all_solutions=True, budget=n)
            for n in (22_500, 225_000)
        ],
    }
    for name, (small, large) in pairs.items():
        ratio(f"time of {name} at ten times the size", *best_times(large, small, rounds=5))
        ratio(
            f"memory of {name} at ten times the size",
            memory(large)[2],
            memory(small)[2],
            "MB",
            1e-6,
        )


def pruning():
    results = [
        solve(Pipes.random(100, 100, seed=seed).pruned(), budget=100_000) for seed in range(100)
    ]
    decided = sum(result.status != "unknown" for result in results)
    detail = (
        f"{dict(Counter(r.status for r in results))}, at most {max(r.nodes for r in results)} nodes"
    )
    report("random 100x100 boards decided", f"{decided} of 100", detail)


def latency():
    with tempfile.TemporaryDirectory() as scratch:
        for nodes, times in key_press_times(scratch).items():
            as_fast(f"key press to picture, {nodes:,} nodes", *map(statistics.median, times))


def site():
    with tempfile.TemporaryDirectory() as scratch:
        visits, presses = measure_site(Path(scratch))
    for name, visit in visits.items():
        share = f"{visit.seconds / visits['JupyterLite'].seconds:.2f}x JupyterLite's"
        detail = f"[{share}; {visit.size / 1e6:.1f} MB, or {visit.zipped / 1e6:.1f} MB with gzip]"
        report(f"a first visit to {name}", f"{visit.seconds:.1f} s", detail)
    for name, (there, local) in presses.items():
        ratio(f"key press in {name} against local JupyterLab", there, local)


def is_safe(board, row, col):
    for above in range(row):
        for at in col, col - row + above, col + row - above:
            if 0 <= at < len(board) and board[above][at]:
                return False
    return True


def queens(size, decorate=lambda function: function):
    """The arguments for `watch` that find all the solutions on a list of lists."""

    @decorate
    def place(board, row, found):
        if row == len(board):
            found.append([line[:] for line in board])
            return
        for col in range(len(board)):
            if is_safe(board, row, col):
                board[row][col] = 1
                place(board, row + 1, found)
                board[row][col] = 0

    return place, [[0] * size for _ in range(size)], 0, []


def flagged_queens(size, decorate=lambda function: function):
    """The same with three lists of flags, so that most lines change something."""
    board, found = [["."] * size for _ in range(size)], []
    cols, rising, falling = ([False] * 2 * size for _ in range(3))

    @decorate
    def place(row):
        if row == size:
            found.append(["".join(line) for line in board])
            return found
        for col in range(size):
            if not cols[col] and not rising[row + col] and not falling[row - col + size]:
                board[row][col] = "Q"
                cols[col] = rising[row + col] = falling[row - col + size] = True
                place(row + 1)
                board[row][col] = "."
                cols[col] = rising[row + col] = falling[row - col + size] = False
        return found

    return place, 0


def flood(grid, row, col):
    if 0 <= row < len(grid) and 0 <= col < len(grid) and grid[row][col] == 1:
        grid[row][col] = 2
        for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
            flood(grid, row + down, col + across)


def against_pysnooper(program, title):
    def snooped():
        place, *arguments = program(7, pysnooper.snoop(io.StringIO()))
        place(*arguments)

    trace = watch(*program(7))
    found = trace.results.collector[1].thing
    wrong = [*found[1:], [found[0][0]] * 7]  # One board is extra, and one is missing.
    ours, theirs, explaining = best_times(
        lambda: watch(*program(7)), snooped, lambda: why(trace, wrong)
    )
    as_fast(f"watch against PySnooper, {title}", ours, theirs)
    ratio(f"why against watch, {title}", explaining, ours)


def open_and_move(trace):
    widget = stepper(trace)
    widget.slider.value += 1
    widget.slider.value += 1


def words(letters, length, path, found):
    if len(path) == length:
        found.append(path[:])
        return
    for letter in letters:
        path.append(letter)
        words(letters, length, path, found)
        path.pop()


@patch("puzzlelib.watching.watch.SECONDS", 100)  # tracemalloc slows a run several times over
@patch("puzzlelib.watching.tracer.SECONDS", 100)
def watching():
    against_pysnooper(queens, "7 queens")
    against_pysnooper(flagged_queens, "7 queens with flags")
    large = watch(flood, [[1] * 300 for _ in range(300)], 0, 0)
    (seconds,) = best_times(lambda: open_and_move(large), rounds=3)
    report("opening a watched 300x300 grid, and two moves", f"{seconds:.2f} s")
    trace, kept, _ = memory(lambda: watch(*queens(7)))
    each = kept / len(trace.record)
    report(f"a watched run of {len(trace.record):,} lines", f"{each:.0f} bytes a line")

    small, large = (lambda n=n: watch(words, range(10), n, [], []) for n in (3, 4))
    (few, _, least), (many, _, most) = memory(small), memory(large)
    size = f"at {len(many.record) / len(few.record):.1f} times the lines"
    ratio(f"time of watching {size}", *best_times(large, small, rounds=5))
    ratio(f"memory of watching {size}", most, least, "MB", 1e-6)
    with tempfile.TemporaryDirectory() as scratch:
        sudoku, frogs = map(statistics.median, code_key_press_times(scratch))
    ratio("key press to picture, a watched Sudoku against the frogs", sudoku, frogs)


def checks():
    seconds = {}
    for name, exercise in EXERCISES.items():
        answer, began = edited(exercise.reference), time.process_time()
        assert check(name, answer).passed
        seconds[name] = time.process_time() - began
    name = max(seconds, key=seconds.get)
    report("slowest passing check", f"{seconds[name]:.2f} s", f"[{name}]")


def lessons():
    # VmHWM is Linux's peak for this process alone; getrusage would count what its parent used.
    peak = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    for lesson in LESSONS:
        began = time.perf_counter()
        kilobytes = run(read(lesson), after=peak if sys.platform == "linux" else "")
        seconds = time.perf_counter() - began
        detail = f"[peak {int(kilobytes) / 1024:.0f} MB]" if kilobytes else ""
        report(lesson.stem, f"{seconds:.1f} s", detail)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    print(f"Python {platform.python_version()} on {platform.machine()}")
    sections = searching, traces, scaling, pruning, latency, watching, site, checks, lessons
    for section in sections:
        if section.__name__ in sys.argv or len(sys.argv) == 1:
            section()
