"""A watched function, in one layout: code, variables and stack on the left; data and tree right."""

from bisect import bisect_left
from functools import partial
from itertools import compress, count, islice

from puzzlelib.describe.text import brief, columns, shorten
from puzzlelib.language import N_, language, sentences, tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.svg import Box, panel
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.panel import TreePanel
from puzzlelib.watching.calls import CallTrace
from puzzlelib.watching.findings import ending
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.code.data import DataPanel
from puzzlelib.widgets.code.narration import narrate, subject
from puzzlelib.widgets.code.source import height_for, source_panel
from puzzlelib.widgets.code.variables import VariablesPanel
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import GAP, TALL, WHOLE_COLUMN, Frame, column
from puzzlelib.widgets.frames.stack_panel import letters_in, pile, rows_in

_TALLEST_SOURCE, _STACK_WIDTH = 306, 176


def animations(trace: Watched, view: CallTrace) -> dict[str, "CodeAnimation"]:
    """One for each pace. They share their panels, and open where a run went wrong."""
    panels = Panels(view)
    fault = ending(trace).place if trace.error else 0
    paces = {N_("By call"): "call", N_("By line"): "line"}
    return {name: CodeAnimation(trace, panels, by, fault) for name, by in paces.items()}


class Panels:
    """Their sizes are settled once, so that nothing moves from step to step."""

    def __init__(self, view: CallTrace) -> None:
        self.view, calls = view, view.calls
        self.data = DataPanel(view)
        tallest = max(map(height_for, view.record.scopes))
        self.source, lower = _split(min(tallest, _TALLEST_SOURCE))
        self.stack = lower._replace(x=lower.x + lower.width - _STACK_WIDTH, width=_STACK_WIDTH)
        beside = lower._replace(width=lower.width - _STACK_WIDTH - GAP)
        self.variables = VariablesPanel(view, beside, self.data.grid)
        height = TALL - 1 if len(calls.sample) == 1 and self.data.height else self.data.height
        self.drawing: Box | None
        self.drawing, below = _split(height) if height else (None, WHOLE_COLUMN)
        title = N_("Visits") if calls.loop else N_("Calls")
        if about := shorten(view.about, 30):
            title = N_("Visits, by {name}") if calls.loop else N_("Calls, by {name}")
        self.tree = TreePanel(view, below, tr(title, name=about)) if below.height > 0 else None


class CodeAnimation(Animation):
    def __init__(self, trace: Watched, panels: Panels, by: str, fault: int) -> None:
        self.trace, self.panels, self.view = trace, panels, panels.view
        self.record, self.calls = trace.record, panels.view.calls
        self.places = range(len(self.record)) if by == "line" else self._stops()
        said = tr("Stepper over {name}.", name=self.calls.call(0).name)
        self.summary = sentences(said, trace.result.reason)
        self.opening = self.step_at(fault)

    def _stops(self) -> list[int]:
        """The moments that are more than a line about to run."""
        stops = {*compress(count(), self.record.events), *self.view.stars.nodes}
        if self.calls.loop:
            steps = self.calls.steps
            stops.update(at for at in range(1, len(steps)) if steps[at] != steps[at - 1])
        return sorted(place for place in stops if place < len(self.record))

    def line_at(self, step: int) -> int:
        return self.record.lines[self.places[step]]

    def draw(self, step: int) -> Frame:
        place, before = self.places[step], self.places[max(step - 1, 0)]
        panels, scope, line = self.panels, self.record.call(place).scope, self.line_at(step)
        is_wrong = self.record.event(place) == "error"
        left = source_panel(scope, line, panels.source, is_wrong, language())
        left += panels.variables.draw(place, before) + self._stack(place, panels.stack)
        right = panels.data.draw(place, before, panels.drawing) if panels.drawing else ""
        node = subject(self.calls, place)
        if panels.tree:
            restyle = partial(self._restyle, place)
            right += panels.tree.draw(self.calls.steps[place], restyle=restyle, ring=node)
        code = N_("Step {step}. The code of {name}, at line {line}.")
        code = tr(code, step=step, name=scope.name, line=line)
        search = tr("The search is at {name}.", name=self.view.label(node))
        columns = [column(left, code), column(right, search)]
        word, said, colour = narrate(self.trace, self.view, place)
        if self.trace.ran_away and step == self.opening < len(self) - 1:
            said = sentences(said, tr("This run was later stopped at a limit."))
        return Frame(word, said, colour, columns)

    def _stack(self, place: int, box: Box) -> str:
        """The calls under way or, for a loop, the items on its own stack."""
        record, loop, letters = self.record, self.calls.loop, letters_in(box)
        if loop and record.call(place).scope is loop.scope:
            items = self.calls.stacked(place)
            top = (record.then(item, place) for item in list(items)[: -rows_in(box) - 1 : -1])
            rows = [(brief(item, letters, shallow=True), "") for item in top]
            title = tr("{name}, top first", name=shorten(loop.stack, 9))
            return panel(box, title) + pile(rows, len(items), box)
        nodes = list(islice(record.timeline.ancestry(record.nodes[place]), rows_in(box)))
        calls = [self.trace.calls.call(node) for node in nodes]
        names = [call.written(letters, place) for call in calls]
        own = [at for at, call in enumerate(calls) if call.scope is self.calls.scope and not loop]
        # Where a call does not fit, or only looks like its caller, its name in the tree says more.
        is_tree = self.view.space and self.view.space.kind == "nodes"
        vague = ["…"] if is_tree else ["…", "…"]  # A tree's node is mostly the first argument.
        told = (
            at for at in own if calls[at].written_arguments(letters, place)[: len(vague)] != vague
        )
        if len({names[at] for at in told if columns(names[at]) <= letters}) < len(own):
            for at in own:
                names[at] = shorten(self.view.label(nodes[at]), letters)
        pairs = zip(names, calls, strict=True)
        rows = [(x if columns(x) <= letters else shorten(c.name, letters), "") for x, c in pairs]
        height = record.timeline.depth(record.nodes[place]) + 1
        return panel(box, tr("Call stack")) + pile(rows, height, box)

    def _restyle(self, place: int, node: Node, style: NodeStyle) -> NodeStyle:
        if style != palette.ON_STACK:
            return style
        if self.calls.loop:
            style = style._replace(legend=N_("on the path"))
        elif any(scope.is_generator for scope in self.record.scopes):
            style = style._replace(legend=N_("not ended"))  # One that yielded is off the stack.
        return style._replace(result="★" * self.view.has_star(node.step, place))

    def _step_from(self, place: int | None) -> int | None:
        return None if place is None else min(bisect_left(self.places, place), len(self) - 1)

    def next_backtrack(self, step: int) -> int | None:
        found = self._step_from(self.view.backtrack_after(self.places[step]))
        return found if found is not None and found > step else None

    def next_solution(self, step: int) -> int | None:
        later = (at for at in self.view.stars.nodes if at > self.places[step])
        return self._step_from(next(later, None))

    def telling_step(self) -> int:
        """Deep in the search, when it has a past to show."""
        calls, nodes = self.calls, self.calls.sample[:40]
        if self.opening or len(nodes) == 1:
            return self.opening or len(self) * 2 // 3

        def interest(node: int) -> tuple[bool, bool, bool, int]:
            depth, is_hit = calls.timeline.depth(node), self.view.is_hit(node)
            is_busy = not calls.is_leaf(node) or self.view.has_star(node)
            return is_hit, is_busy, node > depth, node if is_hit else depth

        node = max(nodes[len(nodes) * 3 // 5 :][::-1], key=interest)
        call = calls.call(node)
        return self.step_at(call.last or 0 if self.view.is_hit(node) else call.first)


def _split(height: float) -> tuple[Box, Box]:
    return WHOLE_COLUMN._replace(height=height), WHOLE_COLUMN.inset(0, height + GAP, 0)
