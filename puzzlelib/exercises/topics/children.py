"""Exercises on generating children."""

from collections.abc import Iterator

from puzzlelib.exercises.judge import Case, Exercise, Run, differs_in_any_order
from puzzlelib.exercises.topics.states import arrangements
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.trace.recording import record


def _hop_cases() -> Iterator[Case]:
    for frogs, state in arrangements():
        for child in frogs.children(state):
            yield Case((list(state), child.index("_")), list(child), frogs, state)


def _guess_hop(run: Run) -> str | None:
    if isinstance(run.got, str | tuple):
        return "the result was turned into another type. This exercise asks for a new list."
    return "the frog lands, but its old stone is not emptied." if run.got else None


def _polite_cases() -> Iterator[Case]:
    for frogs, state in arrangements():
        gap, allowed = state.index("_"), []
        for child in frogs.children(state):
            stone = child.index("_")
            if abs(stone - gap) == 1 or state[(stone + gap) // 2] != state[stone]:
                allowed.append(child)
        yield Case((state,), allowed, frogs, state)


def _guess_polite(run: Run) -> str | None:
    state = run.args[0]
    if isinstance(run.error, IndexError):
        return "a stone past the end of the row is looked at. Test that it exists first."
    if run.got is None:
        return None
    if any(isinstance(child, list) for child in run.got):
        return 'each child is left as a list, which cannot be a state. Use "".join(row).'
    extra = [child for child in run.got if child not in run.case.expected]
    if any(child in Frogs().children(state) for child in extra):
        return "a frog may still jump over a frog of its own kind."
    if any(child.find("_") - state.index("_") + 2 >= len(state) > 0 for child in extra):
        return "a negative index wraps round the row: state[-1] is the last stone, not an error."
    if extra:
        return "a frog moves backwards, or the row is still changed from an earlier child."
    return "a step is refused as if it were a jump, or an elif or a return hides a later move."


def _level_cases() -> Iterator[Case]:
    for frogs in Frogs(1), Frogs(2), Frogs(3):
        tree = record(frogs, all_solutions=True).tree()
        for depth in 1, 0, 2, 3, 5:
            level = [node["state"] for node in tree.nodes.values() if node["depth"] == depth]
            yield Case((frogs, depth), level, frogs)


def _level_fault(run: Run) -> str | None:
    fault = differs_in_any_order(run)
    if fault is None and sorted(run.got) != sorted(run.case.expected):
        return "A state should be listed once for each way to reach it."
    return fault


def _guess_level(run: Run) -> str | None:
    if run.error or isinstance(run.got, str):
        return "level 0 is the bare start. It should be a list of one state, [puzzle.start]."
    if run.got and isinstance(next(iter(run.got)), list):
        return "append puts a whole list of children in as one item. Use extend, or +=."
    if run.got is not None and set(run.got) == set(run.case.expected):
        return "repeats are dropped. A tree has a node for each way to reach a state."
    return "the levels are counted from 1, or run together. Level 0 is the start alone."


EXERCISES = {
    "hop_copy": Exercise(_hop_cases, _guess_hop),
    "polite_children": Exercise(_polite_cases, _guess_polite, differs_in_any_order),
    "level": Exercise(_level_cases, _guess_level, _level_fault),
}
