"""The style of each node of a search tree, and what is written on it."""

from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.reading import Reading, Told

_ENDINGS = {
    "cached": palette.CACHED,
    "at once": palette.AT_ONCE,
    "dead end": palette.DEAD_END,
    "returned": palette.RETURNED,
}


def style_at(trace: Trace, node: Node, step: int) -> NodeStyle:
    """The style of `node` just after `step`."""
    timeline = trace.timeline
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
    if isinstance(trace, Told):
        return _ended_call(trace.reading, node.step)
    return palette.DEAD_END if timeline.is_dead_end(node.step) else palette.DONE


def _ended_call(reading: Reading, node: int) -> NodeStyle:
    outcomes = reading.outcomes
    style = _ENDINGS[outcomes.ending(node)]
    if outcomes.has_answered(node, len(reading.record)):
        style = palette.ANSWERED
    elif reading.story.by_turns and style != palette.DEAD_END:
        style = palette.SKIPPED if style == palette.AT_ONCE else palette.DONE
    return style._replace(result=reading.result(node))


def caption(trace: Trace, node: Node) -> str:
    if node.is_fold:  # Skipped and cut-off children are not nodes, so they are not counted.
        return f"▴{node.hidden:,}" if node.hidden else "…"
    return trace.label(node.step)
