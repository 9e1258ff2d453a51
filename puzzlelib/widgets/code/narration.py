"""The sentence over each step of a watched function. It says only what the record holds."""

from puzzlelib.describe.text import brief, error_text
from puzzlelib.pictures import palette
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.limits import where
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.tree import CallTree
from puzzlelib.watching.watch import Watched

Caption = tuple[str, str, str]  # the kind of step in a word, a sentence, and a colour


def subject(calls: CallTree, place: int) -> int:
    """The node that a moment is about."""
    is_hit = calls.record.event(place) == "hit" and not calls.loop
    return calls.steps[place] - 1 if is_hit else calls.nodes[place]


def narrate(trace: Watched, view: CallTrace, place: int) -> Caption:
    word, sentence, colour = _step(trace, view, place)
    if place not in view.stars.nodes or view.stars.kind == "yielded":
        return word, sentence, colour
    if view.stars.kind == "goal":
        return "GOAL", f"{sentence} That is a goal.", palette.DARK_GREEN
    if view.stars.kind == "returned":
        return word, f"{sentence} Its callers will return it unchanged.", palette.DARK_GREEN
    record, name = view.record, (view.results.collector or [""])[0]
    items = [record.then(item, at) for at, _, item in view.results.collected if at == place]
    added = brief(items[0] if len(items) == 1 else items, 60, shallow=True)
    line = record.lines[record.earlier[place]]
    said = f"Line {line} added {added} to {name}."
    if len(items) > 1:
        said = f"Line {line} added the items of {added} to {name}."
    return "ADD", said if word == "LINE" else f"{said} {sentence}", palette.DARK_GREEN


def _step(trace: Watched, view: CallTrace, place: int) -> Caption:
    record, node = trace.record, subject(trace.calls, place)
    line, call = record.lines[place], trace.calls.call(node)
    named = call.written(now=place)
    asker = record.lines[trace.calls.asked_at(node)]
    match record.event(place):
        case "line":
            return _line(view, place)
        case "call":
            said = f"Line {asker} calls {named}." if node else f"Call {named}."
            return "CALL", said + _choice(view, node), palette.BLUE
        case "return":
            value = brief(record.then(call.result, place), 60, shallow=True)
            if table := trace.results.memo(node):
                return "CACHED", f"{named} returns {value} from {table}.", palette.PURPLE
            if call.scope.is_generator:
                return "END", f"{named} has no more to yield.", palette.RED
            said = (
                f"{named} returns {value} to line {asker}." if node else f"{named} returns {value}."
            )
            return "RETURN", said, palette.RED
        case "hit":
            said = f"The cache answers {named}, so its code does not run."
            if call.scope.is_generator:
                said = f"The cache answers {named} with the generator that it gave before."
            elif call.result is not UNSET:
                value = brief(record.then(call.result, place), 60, shallow=True)
                said = f"The cache answers {named} with {value}, so its code does not run."
            return "CACHED", said, palette.PURPLE
        case "yield":
            value = brief(record.then(record.notes[place], place), 60, shallow=True)
            return "YIELD", f"{named} yields {value}.", palette.DARK_GREEN
        case "unread":
            said = f"{named} is a generator that nothing reads, so its code never runs."
            return "UNREAD", said, palette.RED
        case "unwind":
            return "END", f"{named} is ended early, without returning.", palette.RED
        case "full":
            kept = f"The record reached its limit on {trace.filled}, after {place:,} steps."
            ending = f"The function ran on, and returned {brief(trace.value, 50)}."
            if trace.error:
                ending = f"The function ran on, and stopped with {error_text(trace.error)}."
            return "FULL", f"{kept} {ending}", palette.PURPLE
    if trace.error is None or place < len(record) - 1:
        return "ERROR", f"Line {line} raises {error_text(record.notes[place])}", palette.RED
    said, inner = f"Stopped at line {line}.", where(trace.error)
    if inner and inner[0] != call.name:
        said = f"Stopped at line {line}, inside {inner[0]}() at its line {inner[1]}."
    return "ERROR", f"{said} {error_text(trace.error)}", palette.RED


def _line(view: CallTrace, place: int) -> Caption:
    calls, record = view.calls, view.record
    if calls.loop and place and calls.steps[place] != calls.steps[place - 1]:
        line, stack = record.lines[record.earlier[place]], calls.loop.stack
        if calls.call(calls.nodes[place]).first != place:
            return (
                "BACK",
                f"After line {line}, the loop is back at {view.label(calls.nodes[place])}.",
                palette.RED,
            )
        if calls.loop.taken:
            item = brief(record.evaluate(", ".join(calls.loop.taken), place), 60, shallow=True)
            return "VISIT", f"Line {line} takes {item} from {stack}.", palette.BLUE
        item = brief(record.then(calls.stacked(place)[-1], place), 60, shallow=True)
        return "VISIT", f"After line {line}, {item} is on top of {stack}.", palette.BLUE
    return (
        "LINE",
        f"Line {record.lines[place]} is about to run, in {record.call(place).written(now=place)}.",
        palette.MUTED,
    )


def _choice(view: CallTrace, node: int) -> str:
    """The variable that a call is named after, where the call itself does not show it."""
    call = view.record.timeline.states[node]
    names = [] if view.calls.loop else view.naming(call.scope).variables
    if len(names) != 1 or names[0] in call.scope.parameters:
        return ""
    written = brief(value := view.calls.value(node, names[0]), 99, shallow=True)
    return f" Now {names[0]} = {written}." if value is not UNSET and len(written) <= 50 else ""
