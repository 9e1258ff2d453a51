"""One sentence for each step of a search: what happened, and why."""

from itertools import islice

from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.puzzles.pipes import Pipes
from puzzlelib.search.puzzle import own_key
from puzzlelib.support.checks import mark_of
from puzzlelib.support.words import count, label
from puzzlelib.trace.naming import describe_move
from puzzlelib.trace.trace import Trace


def narrate(trace: Trace, step: int) -> str:
    line = trace.timeline
    tell = {"push": _push, "pop": _pop, "skip": _skip, "goal": _goal, "cutoff": _cutoff}
    sentence = tell[line.kind(step)](trace, step, label(line.states[step], 30))
    if step < len(line) - 1 or line.kind(step) == "goal":
        return sentence
    if line.heights[step]:
        return f"{sentence} Here the search stops: its budget has run out."
    return f"Pop the start, and the stack is empty. {trace.result.reason}"


def _push(trace: Trace, step: int, name: str) -> str:
    if step == 0:
        return f"Push the start, {name}."
    line = trace.timeline
    parent = line.states[line.parent(step)]
    move = describe_move(trace.puzzle, parent, line.states[step])
    return f"Push {name}: {move}." if move else f"Push {name}, a child of {label(parent, 30)}."


def _pop(trace: Trace, step: int, name: str) -> str:
    line = trace.timeline
    node, top = line.subject(step), line.tops[step]
    back = f"go back to {label(line.states[top], 30)}"
    if line.is_goal(node):
        return f"Pop the goal and {back}, to look for more solutions."
    if not line.is_dead_end(node):
        return f"{name} has no child left to try, so pop it and {back}."
    if line.end(node) > node + 1:
        return f"{name} is a dead end, as each of its children is marked, so pop it and {back}."
    refused = getattr(trace.puzzle, "refused_moves", lambda _: ())(line.states[node])
    reasons = [f"{move} {reason}" for move, reason in islice(refused, 3)]
    why = " and ".join(reasons) if 0 < len(reasons) < 3 and len("".join(reasons)) < 100 else ""
    stuck = (
        "no frog can hop into the gap" if isinstance(trace.puzzle, Frogs) else "it has no children"
    )
    return f"{name} is a dead end ({why or stuck}), so pop it and {back}."


def _skip(trace: Trace, step: int, name: str) -> str:
    puzzle, state = trace.puzzle, trace.timeline.states[step]
    where = "is on the current path" if trace.avoid == "path" else "has been seen before"
    if isinstance(puzzle, Pipes) and trace.avoid == "path":
        return f"Skip {name}: tile {puzzle.key(state)} is already used by this route."
    if puzzle and own_key(puzzle):
        return f"Skip {name}: its key, {label(mark_of(puzzle, state), 30)}, {where}."
    return f"Skip {name}: it {where}."


def _goal(trace: Trace, step: int, name: str) -> str:
    moves = count(trace.timeline.heights[step] - 1, "move")
    return f"{name} is a goal, and the stack is a solution of {moves}."


def _cutoff(trace: Trace, step: int, name: str) -> str:
    return f"Cut off {name}: it lies deeper than max_depth={trace.timeline.heights[step] - 1}."
