"""The style of each node of a search tree, and what is written on it."""

from typing import Any

from puzzlelib.describe.text import compact, shorten
from puzzlelib.language import N_, tr, trn
from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.trace.trace import Trace
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.record import UNSET

_LONGEST_RESULT = 11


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
    if isinstance(trace, CallTrace):
        return _ended_call(trace, node.step)
    return palette.DEAD_END if timeline.is_dead_end(node.step) else palette.DONE


def _ended_call(trace: CallTrace, node: int) -> NodeStyle:
    value = trace.returned(node)
    result = "" if value is UNSET or value is None else result_text(value)
    if trace.has_star(node):
        return star_style(trace)._replace(result=result)
    if table := trace.results.memo(node):
        legend = tr("found in {name}", name=shorten(table, 16))
        return palette.CACHED._replace(legend=legend, result=result)
    if trace.is_hit(node):
        # With no earlier call that gave the value, the decorator need not be a cache.
        legend = N_("not run") if value is UNSET else palette.CACHED.legend
        return palette.CACHED._replace(legend=legend, result=result)
    if isinstance(value, bool):
        return palette.RETURNED_TRUE if value else palette.RETURNED_FALSE
    if value is UNSET:
        return palette.VISITED if trace.calls.is_visit(node) else palette.ENDED
    return palette.RETURNED._replace(result=result) if result else palette.RETURNED_NONE


def result_text(value: Any) -> str:
    written = compact(value, _LONGEST_RESULT)
    is_cut = "…" in written and isinstance(value, list | set | dict)
    return "→" + (trn("{n} item", "{n:,} items", len(value)) if is_cut else written)


def star_style(trace: Trace) -> NodeStyle:
    if isinstance(trace, CallTrace):
        return palette.STARRED._replace(legend=trace.stars.legend)
    return palette.GOAL


def caption(trace: Trace, node: Node) -> str:
    if node.is_fold:  # Skipped and cut-off children are not nodes, so they are not counted.
        return f"▴{node.hidden:,}" if node.hidden else "…"
    return trace.label(node.step)
