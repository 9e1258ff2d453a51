"""Finding the puzzle's state among a learner's variables, so that the board can follow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from puzzlelib.search.puzzle import Path, State
from puzzlelib.watching.recorder import Moment, Watched
from puzzlelib.watching.variables import Variable

Values = dict[str, Any]
Reader = Callable[[Values], Path]  # gives one state, or a whole path if a variable holds it
_CONSTANT_NAMES = {"start", "goal", "root", "source", "initial"}


def path_finder(trace: Watched, start: State) -> Callable[[Moment], Path] | None:
    """How to read the current path at any moment; None if no variable ever holds `start`."""
    line = trace.timeline
    calls = [(node, line.states[node]) for node in range(min(len(line), 20))]
    recursive = [call for node, call in calls if line.kind(node) == "push" and node > 0]
    for code in dict.fromkeys(call.code for call in recursive):
        first = next(call for _, call in calls if call.code is code)
        if reader := _best([first.arguments], start, whole_path=3):
            return partial(_path_by_calls, trace, code, reader)
    reader = _best([moment.variables for moment in trace.moments[:60]], start, whole_path=0)
    if reader is None:
        return None
    return lambda moment: _read(reader, moment.variables) or (start,)


def _path_by_calls(trace: Watched, code: Any, reader: Reader, moment: Moment) -> Path:
    calls = [call for call in trace.timeline.path(moment.node) if call.code is code]
    return tuple(state for call in calls for state in _read(reader, call.arguments)[-1:])


def _best(snapshots: list[tuple[Variable, ...]], start: State, whole_path: int) -> Reader | None:
    """The first reader that finds `start`, likelier kinds of variable (lower ranks) first.

    `whole_path` ranks a list named "path": a loop's best clue, but second best in a recursion.
    """
    readers = [
        (rank, reader)
        for variables in snapshots
        for rank, reader in _readers([each.name for each in variables], start, whole_path)
        if _is_just(_read(reader, variables), start)
    ]
    return min(readers, key=lambda ranked: ranked[0])[1] if readers else None


def _is_just(path: Path, start: State) -> bool:
    with suppress(Exception):
        return bool(path == (start,))
    return False


def _readers(names: list[str], start: State, whole_path: int) -> Iterator[tuple[int, Reader]]:
    for place, name in enumerate(names):
        alone = 5 if name in _CONSTANT_NAMES else 1 if name in ("state", "node") else 2
        yield alone, partial(_one, name)
        yield whole_path if name in ("path", "route") else 4, partial(_whole, name)
        if isinstance(start, tuple):  # spread over arguments, as in dfs(x, y, inlet)
            for width in range(2, len(start) + 1):
                yield 2, partial(_spread, names[place : place + width])


def _one(name: str, values: Values) -> Path:
    return (values[name],)


def _whole(name: str, values: Values) -> Path:
    return values[name] if isinstance(values[name], tuple) else ()


def _spread(names: list[str], values: Values) -> Path:
    parts = [values[name] if isinstance(values[name], tuple) else (values[name],) for name in names]
    return (tuple(item for part in parts for item in part),)


def _read(reader: Reader, variables: tuple[Variable, ...]) -> Path:
    try:
        return reader({each.name: each.value for each in variables})
    except KeyError:  # not assigned yet
        return ()
