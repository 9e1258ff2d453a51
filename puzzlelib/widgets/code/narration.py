"""The sentence over each step of a watched function. It says only what the record holds."""

from puzzlelib.describe.text import brief, error_text
from puzzlelib.language import N_, sentences, tr
from puzzlelib.pictures.palette import BLUE, DARK_GREEN, MUTED, PURPLE, RED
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
    record, is_line = view.record, view.record.event(place) == "line"
    word, said, colour = _line(view, place) if is_line else _event(trace, view, place)
    if place not in view.stars.nodes or view.stars.kind == "yielded":
        return word, said, colour
    if view.stars.kind == "goal":
        return tr("GOAL"), sentences(said, tr("That is a goal.")), DARK_GREEN
    if view.stars.kind == "returned":
        return word, sentences(said, tr("Each call above it will return the same.")), DARK_GREEN
    items = [record.then(item, at) for at, _, item in view.results.collected if at == place]
    adding = N_("Line {line} added the items of {item} to {name}.")
    if len(items) == 1:
        adding, items = N_("Line {line} added {item} to {name}."), items[0]
    line, item = record.lines[record.earlier[place]], brief(items, 60, shallow=True)
    adding = tr(adding, line=line, item=item, name=view.stars.name)
    said = tr("Line {line} is next.", line=record.lines[place]) if colour == MUTED else said
    return tr("ADD"), sentences(adding, said), DARK_GREEN


def _event(trace: Watched, view: CallTrace, place: int) -> Caption:
    record, node = trace.record, subject(trace.calls, place)
    call, event, table = trace.calls.call(node), record.event(place), trace.results.memo(node)
    value = record.notes[place] if event == "yield" else call.result
    word, colour, more = N_("END"), RED, ""
    match event:
        case "call":
            word, colour, more = N_("CALL"), BLUE, _choice(view, node)
            said = N_("Line {line} calls {call}.") if node else N_("Call {call}.")
            if node and call.scope.is_generator:  # Another line may have made the generator.
                said = N_("Line {line} runs {call}.")
        case "return" if table:
            word, said, colour = N_("LOOKUP"), N_("{call} returns {value} from {table}."), PURPLE
        case "return" if call.scope.is_generator:
            said = N_("{call} has no more to yield.")
        case "return":
            word, said = N_("RETURN"), N_("{call} returns {value}.")
            said = N_("{call} returns {value} to line {line}.") if node else said
        case "hit":
            word, colour = N_("CACHED"), PURPLE
            said = N_("The cache answers {call} with {value}, so its code does not run.")
            if value is UNSET:
                said = N_("The decorator answers {call}, so its code does not run.")
        case "yield":
            word, said, colour = N_("YIELD"), N_("{call} yields {value}."), DARK_GREEN
        case "unread":
            word = N_("UNREAD")
            said = N_("{call} is a generator that nothing reads, so its code never runs.")
        case "unwind":
            said = N_("{call} is ended early, without returning.")
        case _:
            return _stop(trace, place)
    value = brief(record.then(value, place), 60, shallow=True) if "{value}" in said else ""
    line = record.lines[trace.calls.asked_at(node)]
    said = tr(said, call=call.written(now=place), value=value, line=line, table=table)
    return tr(word), sentences(said, more), colour


def _stop(trace: Watched, place: int) -> Caption:
    record, line = trace.record, trace.record.lines[place]
    if record.event(place) == "full":
        end, how = N_("The function ran on, and returned {end}."), brief(trace.value, 50)
        if trace.error:
            end, how = N_("The function ran on, and stopped with {end}."), error_text(trace.error)
        kept = tr("The record reached its limit after {steps:,} steps.", steps=place)
        return tr("FULL"), sentences(kept, tr(end, end=how)), PURPLE
    if trace.error is None or place < len(record) - 1:
        error = error_text(record.notes[place])
        return tr("ERROR"), tr("Line {line} raises {error}", line=line, error=error), RED
    said, (name, inner) = N_("Stopped at line {line}."), where(trace.error) or ("", 0)
    if name not in ("", record.call(place).name):
        said = N_("Stopped at line {line}, inside {name}() at its line {inner}.")
    said = tr(said, line=line, name=name, inner=inner)
    return tr("ERROR"), sentences(said, error_text(trace.error)), RED


def _line(view: CallTrace, place: int) -> Caption:
    calls, record, loop = view.calls, view.record, view.calls.loop
    if not (loop and place and calls.steps[place] != calls.steps[place - 1]):
        said, call = N_("Line {line} is about to run, in {call}."), record.call(place)
        return tr("LINE"), tr(said, line=record.lines[place], call=call.written(now=place)), MUTED
    line, node = record.lines[record.earlier[place]], calls.nodes[place]
    if calls.call(node).first != place:
        said = N_("After line {line}, the loop is back at {name}.")
        if not node and not calls.stacked(place):
            said = N_("After line {line}, {stack} is empty.")
        return tr("BACK"), tr(said, line=line, name=view.label(node), stack=loop.stack), RED
    if loop.taken:
        said = N_("Line {line} takes {item} from {stack}.")
        before = record.earlier[place]
        item = record.then(calls.stacked(before)[-1], before)
    else:
        said = N_("After line {line}, {item} is on top of {stack}.")
        item = record.then(calls.stacked(place)[-1], place)
    said = tr(said, line=line, item=brief(item, 60, shallow=True), stack=loop.stack)
    return tr("VISIT"), said, BLUE


def _choice(view: CallTrace, node: int) -> str:
    """The variable that a call is named after, where the call itself does not show it."""
    call = view.record.timeline.states[node]
    names = [] if view.calls.loop else view.naming(call.scope).variables
    if len(names) != 1 or names[0] in call.scope.parameters:
        return ""
    written = brief(value := view.calls.value(node, names[0]), 99, shallow=True)
    said = tr("Now {name} = {value}.", name=names[0], value=written)
    return said if value is not UNSET and len(written) <= 50 else ""
