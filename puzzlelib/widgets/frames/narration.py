"""One sentence for each step of a search: what happened, and why."""

from itertools import islice

from puzzlelib.describe.text import columns, count, label
from puzzlelib.pictures.boards.board import Board
from puzzlelib.search.puzzle import own_key
from puzzlelib.search.validation import mark_of
from puzzlelib.trace.naming import describe_move
from puzzlelib.trace.trace import Trace


def narrate(trace: Trace, board: Board, step: int) -> str:
    timeline = trace.timeline
    name, moves = trace.label(timeline.subject(step)), timeline.heights[step] - 1
    match timeline.kind(step):
        case "goal":
            return f"{name} is a goal, and the stack is a solution of {count(moves, 'move')}."
        case "pop" if not timeline.heights[step]:
            return f"Pop the start, and the stack is empty. {trace.result.reason}"
        case "pop":
            sentence = _pop(trace, board, step, name)
        case "push":
            sentence = _push(trace, step, name)
        case "skip":
            sentence = _skip(trace, board, step, name)
        case "cutoff":
            sentence = f"Cut off {name}: it lies deeper than max_depth={moves}."
    if step == len(timeline) - 1:
        return f"{sentence} Here the search stops: its budget has run out."
    return sentence


def _push(trace: Trace, step: int, name: str) -> str:
    timeline = trace.timeline
    if step == 0:
        return f"Push the start, {name}." if trace.namer.by_state else "Push the start."
    parent = timeline.parent(step)
    if describe_move(trace.puzzle, timeline.states[parent], timeline.states[step]):
        return f"Push {trace.namer.in_full(name, timeline.states[parent], timeline.states[step])}."
    return f"Push {name}, a child of {trace.label(parent)}."


def _pop(trace: Trace, board: Board, step: int, name: str) -> str:
    timeline = trace.timeline
    node, back = timeline.subject(step), trace.label(timeline.tops[step])
    if timeline.is_goal(node):
        return f"Pop the goal and go back to {back}, to look for more solutions."
    if not timeline.is_dead_end(node):
        return f"{name} has no child left to try, so pop it and go back to {back}."
    if timeline.end(node) > node + 1:
        why = "each of its children is marked"
    else:
        refused = getattr(trace.puzzle, "refused_moves", lambda _: ())(timeline.states[node])
        reasons = [f"{move} {reason}" for move, reason in islice(refused, 3)]
        brief_enough = 0 < len(reasons) < 3 and columns("".join(reasons)) < 100
        why = " and ".join(reasons) if brief_enough else board.stuck
    return f"{name} is a dead end ({why}), so pop it and go back to {back}."


def _skip(trace: Trace, board: Board, step: int, name: str) -> str:
    state, on_path = trace.timeline.states[step], trace.avoid == "path"
    if on_path and (why := board.why_on_path(state)):
        return f"Skip {name}: {why}."
    if trace.puzzle and own_key(trace.puzzle):
        marked = f"its key, {label(mark_of(trace.puzzle, state), 30)},"
    else:
        marked = "it" if trace.namer.by_state else "the state that it gives"
    if on_path:
        return f"Skip {name}: {marked} is on the current path."
    return f"Skip {name}: {marked} has been seen before."
