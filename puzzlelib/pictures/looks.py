"""What each node of a search tree looks like, and what is written on it."""

from puzzlelib.pictures import palette
from puzzlelib.pictures.layout import Node
from puzzlelib.pictures.palette import Look
from puzzlelib.trace.timeline import Timeline
from puzzlelib.watching.recorder import Call
from puzzlelib.words import shorten, tight


def look_at(line: Timeline, node: Node, step: int) -> Look:
    """The look of `node` just after `step`."""
    if node.hidden:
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
    if node.hidden:
        return f"+{node.hidden:,}"
    state = line.states[node.step]
    if isinstance(state, Call):
        return shorten(_call_caption(state), most)
    return tight(state, most)


def _call_caption(call: Call) -> str:
    """The arguments that are plain values. Lists and sets are shared, or too long for a node."""
    plain = [
        each.text for each in call.arguments if each.text[:1] not in "[{" and each.value is not None
    ]
    return ",".join(plain).replace(", ", ",").replace("'", "") or f"{call.name}()"
