"""What each node of a search tree looks like, and what is written on it."""

from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.palette import Look
from puzzlelib.view.trees.layout import Node
from puzzlelib.watching.recorder import Call


def look_at(timeline: Timeline, node: Node, step: int) -> Look:
    """The look of `node` just after `step`."""
    if node.is_fold:
        return palette.FOLDED
    if (kind := timeline.kind(node.step)) != "push":
        return palette.SKIPPED if kind == "skip" else palette.CUT_OFF
    if node.step < step and timeline.is_goal(node.step):
        return palette.GOAL
    if node.step in timeline.waiting:
        return palette.WAITING
    if timeline.end(node.step) > step:
        return palette.ON_STACK
    if isinstance(call := timeline.states[node.step], Call):
        return palette.ANSWERED if call.gave_value else palette.RETURNED
    return palette.DEAD_END if timeline.is_dead_end(node.step) else palette.DONE


def caption(trace: Trace, node: Node) -> str:
    if node.is_fold:  # Skipped and cut-off children are not nodes, so they are not counted.
        return f"▴{node.hidden:,}" if node.hidden else "…"
    return trace.label(node.step)
