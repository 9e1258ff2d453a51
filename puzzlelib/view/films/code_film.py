"""A watched function: its source, variables, call stack and call tree, and the board."""

from bisect import bisect_left
from contextlib import suppress

from puzzlelib.search.puzzle import Puzzle
from puzzlelib.support.words import brief, label, shorten
from puzzlelib.view.boards.board import board_for
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.frame import WHOLE_COLUMN, Frame, column
from puzzlelib.view.drawing.svg import panel, paragraph, placed
from puzzlelib.view.films.code_panels import call_stack_panel, source_panel, variables_panel
from puzzlelib.view.films.film import Film
from puzzlelib.view.scene import Scene
from puzzlelib.view.trees.tree_panel import TreePanel
from puzzlelib.watching.leash import where
from puzzlelib.watching.recorder import Call, Moment, Watched
from puzzlelib.watching.states import path_finder
from puzzlelib.watching.variables import Variable

_SOURCE, _VARIABLES = WHOLE_COLUMN.inset(0, 0, 220), WHOLE_COLUMN.inset(0, 265, 0)
_COLOURS = {"call": palette.BLUE, "line": palette.MUTED, "yield": palette.DARK_GREEN}


class CodeFilm(Film):
    def __init__(self, trace: Watched, puzzle: Puzzle | None, by_line: bool) -> None:
        self.trace, self.line, self.puzzle = trace, trace.timeline, puzzle
        self.board = board_for(puzzle)
        self.places = [
            place for place, each in enumerate(trace.moments) if by_line or each.event != "line"
        ]
        self.summary = f"Stepper over {self.line.states[0].name}. {trace.result.reason}"
        self._find_path = path_finder(trace, puzzle.start) if puzzle else None
        self._repeat = self._first_repeat() if isinstance(trace.error, RecursionError) else None
        if trace.error:
            self.opening = len(self) - 1 if self._repeat is None else self.step_at(self._repeat)

        recursive = self.line.pushes[-1] > 1
        self._board = WHOLE_COLUMN._replace(height=200 if puzzle else -6)
        below = WHOLE_COLUMN.inset(0, self._board.height + 6, 0)
        self._stack = below._replace(width=200) if recursive else below
        tree = below._replace(x=206, width=259)
        self._tree = TreePanel(trace, tree, "Call tree") if recursive else None

    def _moment(self, step: int) -> Moment:
        return self.trace.moments[self.places[step]]

    def _first_repeat(self) -> int | None:
        """Where endless recursion began: the first call to repeat one that is still waiting."""
        earlier = set()
        moments = self.trace.moments
        for node in reversed(list(self.line.ancestry(moments[-1].node))):
            place = bisect_left(moments, node, key=lambda moment: moment.step)
            call = self.line.states[node]
            if self._find_path:
                here = self._find_path(moments[place])[-1:]
            else:  # Of a list, the newest item is the one that says where the search is.
                here = tuple(
                    each.value[-1:] if each.text[0] == "[" and each.value else each.value
                    for each in call.arguments
                )
            if here and (call.name, brief(here)) in earlier:
                return place
            earlier.add((call.name, brief(here)))
        return None

    def draw(self, step: int) -> Frame:
        moment = self._moment(step)
        sentence = self._sentence(step, moment)
        left = source_panel(self.trace, moment, _SOURCE) + variables_panel(moment, _VARIABLES)
        right = call_stack_panel(self.line, moment, self._stack)
        if self._tree:
            right += self._tree.draw(moment.step, ring=moment.node)
        if self.puzzle:
            right += panel(self._board, self._board_title(moment)) + self._drawn_board(moment)
        columns = [column(left, f"Step {step}. The code."), column(right, "The calls.")]
        return Frame(
            moment.event.upper(), sentence, _COLOURS.get(moment.event, palette.RED), columns
        )

    def _sentence(self, step: int, moment: Moment) -> str:
        call: Call = self.line.states[moment.node]
        name, value = shorten(repr(call), 64), shorten(moment.value, 70)
        if self.places[step] == self._repeat:
            return f"{name} repeats a call that is still on the stack: it is back where it was."
        if moment.event == "error" and not (self.trace.error and step == len(self) - 1):
            return f"Line {moment.line} raises {moment.value}"
        if moment.event == "error":
            inner = where(self.trace.error) if self.trace.error else None
            inside = (
                f", inside {inner[0]}() at its line {inner[1]}"
                if inner and inner[0] != call.name
                else ""
            )
            return f"Stopped at line {moment.line}{inside}. {moment.value}"
        caller = f"its caller, at line {call.caller_line}" if call.caller_line else "you"
        return {
            "call": f"Line {call.caller_line} calls {name}."
            if call.caller_line
            else f"Call {name}.",
            "line": f"Line {moment.line} is about to run, in {name}.",
            "yield": f"{name} yields {value}.",
            "return": f"{name} returns {value} to {caller}.",
            "unread": f"{name} is a generator that nothing reads, so its code never runs.",
            "unwind": f"{name} is ended early, without returning.",
        }[moment.event]

    def _board_title(self, moment: Moment) -> str:
        name = _marks(moment).name if self.board.key else ""
        return f"Board: dots show “{shorten(name, 10)}”" if name else "Board"

    def _drawn_board(self, moment: Moment) -> str:
        assert self.puzzle is not None
        room = self._board.inset(5, 25, 4)
        if self._find_path is None:
            said = f"The board cannot follow: no variable holds {label(self.puzzle.start)}."
            return paragraph(room, said, 12, palette.MUTED)
        path = self._find_path(moment) or (self.puzzle.start,)
        marks = _marks(moment).value or frozenset()
        with suppress(Exception):  # Faulty code may well hold something that is no state at all.
            drawn = self.board.draw(Scene(path, marked=marks.__contains__), room.room)
            return placed(drawn, room)
        return paragraph(room, f"{label(path[-1])} is not a state of this puzzle.", 12, palette.RED)

    def next_backtrack(self, step: int) -> int | None:
        for later in range(step + 1, len(self)):
            moment, before = self._moment(later), self._moment(later - 1)
            if moment.event == "return" and self.line.size(moment.node) == 1:
                return later
            if (
                self._tree is None
                and self._find_path
                and len(self._find_path(moment)) < len(self._find_path(before))
            ):
                return later
        return None

    def next_solution(self, step: int) -> int | None:
        """The next value that is yielded, or the next arrival at a goal."""
        for later in range(step + 1, len(self)):
            moment = self._moment(later)
            if self._find_path:
                if self._at_goal(moment) and not self._at_goal(self._moment(later - 1)):
                    return later
            elif moment.event == "yield" or (
                moment.event == "return" and self.line.states[moment.node].gave_value
            ):
                return later
        return None

    def _at_goal(self, moment: Moment) -> bool:
        with suppress(Exception):
            return bool(
                self.puzzle and self._find_path and self.puzzle.is_goal(self._find_path(moment)[-1])
            )
        return False


def _marks(moment: Moment) -> Variable:
    """The variable that looks like the search's marks: a set of (row, col) pairs."""
    for each in moment.variables:
        first = next(iter(each.value), None) if isinstance(each.value, frozenset) else None
        if isinstance(first, tuple) and len(first) == 2:
            return each
    return Variable("", "", None)
