"""One sentence for each step of a search: what happened, and why."""

from puzzlelib.describe.text import columns, label
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures.boards.board import Board
from puzzlelib.search.puzzle import own_key
from puzzlelib.search.validation import mark_of
from puzzlelib.trace.naming import describe_move, refusals
from puzzlelib.trace.trace import Trace

_SKIPS = {  # by the marks in use, and by what is marked: a key, the name, or the state behind it
    ("path", "key"): N_("Skip {name}: its key, {mark}, is on the current path."),
    ("path", "name"): N_("Skip {name}: it is on the current path."),
    ("path", "state"): N_("Skip {name}: the state that it gives is on the current path."),
    ("seen", "key"): N_("Skip {name}: its key, {mark}, has been seen before."),
    ("seen", "name"): N_("Skip {name}: it has been seen before."),
    ("seen", "state"): N_("Skip {name}: the state that it gives has been seen before."),
}


def narrate(trace: Trace, board: Board, step: int) -> str:
    timeline = trace.timeline
    name, moves = trace.label(timeline.subject(step)), timeline.heights[step] - 1
    match timeline.kind(step):
        case "goal":
            return trn(
                "{name} is a goal, and the stack is a solution of {n} move.",
                "{name} is a goal, and the stack is a solution of {n:,} moves.",
                moves,
                name=name,
            )
        case "pop" if not timeline.heights[step]:
            return sentences(tr("Pop the start, and the stack is empty."), trace.result.reason)
        case "pop":
            sentence = _pop(trace, board, step, name)
        case "push":
            sentence = _push(trace, step, name)
        case "skip":
            sentence = _skip(trace, board, step, name)
        case "cutoff":
            sentence = tr("Cut off {name}: it lies deeper than max_depth={n}.", name=name, n=moves)
    if step == len(timeline) - 1:
        return sentences(sentence, tr("Here the search stops: its budget has run out."))
    return sentence


def _push(trace: Trace, step: int, name: str) -> str:
    timeline = trace.timeline
    if step == 0:
        said = N_("Push the start, {name}.") if trace.namer.by_state else N_("Push the start.")
        return tr(said, name=name)
    parent = timeline.parent(step)
    if move := trace.namer.move_beside(name, timeline.states[parent], timeline.states[step]):
        return tr("Push {name}: {move}.", name=name, move=move)
    if describe_move(trace.puzzle, timeline.states[parent], timeline.states[step]):
        return tr("Push {name}.", name=name)
    return tr("Push {name}, a child of {parent}.", name=name, parent=trace.label(parent))


def _pop(trace: Trace, board: Board, step: int, name: str) -> str:
    timeline = trace.timeline
    node, why = timeline.subject(step), tr(board.stuck)
    if timeline.is_goal(node):
        said = N_("Pop the goal and go back to {back}, to look for more solutions.")
    elif not timeline.is_dead_end(node):
        said = N_("{name} has no child left to try, so pop it and go back to {back}.")
    else:
        said = N_("{name} is a dead end ({why}), so pop it and go back to {back}.")
        if timeline.end(node) > node + 1:
            why = tr("each of its children is marked")
        elif 0 < len(reasons := refusals(trace.puzzle, timeline.states[node], 3)) < 3:
            # Translators: two reasons why no move can be made.
            both = tr("{reason} and {another}", reason=reasons[0], another=reasons[-1])
            if columns("".join(reasons)) < 100:
                why = both if reasons[1:] else reasons[0]
    return tr(said, name=name, why=why, back=trace.label(timeline.tops[step]))


def _skip(trace: Trace, board: Board, step: int, name: str) -> str:
    puzzle, on_path = trace.puzzle, trace.avoid == "path"
    mark = mark_of(puzzle, trace.timeline.states[step]) if puzzle else None
    marked = "key" if own_key(puzzle) else "name" if trace.namer.by_state else "state"
    said = (
        board.on_path
        if on_path and board.on_path
        else _SKIPS["path" if on_path else "seen", marked]
    )
    return tr(said, name=name, mark=label(mark, 30))
