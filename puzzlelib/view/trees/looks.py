"""What each node of a search tree looks like, and what is written on it."""

from puzzlelib.support.words import compact, shorten
from puzzlelib.trace.timeline import Timeline
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.palette import Look
from puzzlelib.view.trees.layout import Node
from puzzlelib.watching.recorder import Call


def look_at(line: Timeline, node: Node, step: int) -> Look:
    """The look of `node` just after `step`."""
    if node.is_fold:
        return palette.FOLDED
    if (kind := line.kind(node.step)) != "push":
        return palette.SKIPPED if kind == "skip" else palette.CUT_OFF
    if node.step < step and line.is_goal(node.step):
        return palette.GOAL
    if line.end(node.step) > step:
        return palette.ON_STACK
    if isinstance(call := line.states[node.step], Call):
        return palette.ANSWERED if call.gave_value else palette.RETURNED
    return palette.DEAD_END if line.is_dead_end(node.step) else palette.DONE


def caption(line: Timeline, node: Node, most: int = 18) -> str:
    if node.is_fold:  # Skipped and cut-off children are not nodes, so they are not counted.
        return f"+{node.hidden:,}" if node.hidden else "…"
    state = line.states[node.step]
    if isinstance(state, Call):
        return _call_caption(state, most)
    return compact(state, most)


def _call_caption(call: Call, most: int) -> str:
    """The arguments that are plain values or else, if it was given a path, the end of that."""
    plain = [
        each.value for each in call.arguments if each.text[0] not in "[{" and each.value is not None
    ]
    ends = [each.value[-1] for each in call.arguments if each.text[0] == "[" and each.value]
    words = ",".join(compact(value, 200) for value in plain or ends[:1])
    if not words or (call.caller_line is None and (len(words) > most or not plain)):
        return shorten(f"{call.name}()", most)
    return shorten(words, most)
