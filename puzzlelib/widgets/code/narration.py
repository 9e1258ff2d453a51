"""The sentence over each step of a watched function."""

from puzzlelib.describe.text import brief, count, error_text, shorten
from puzzlelib.watching.heap import Snapshot
from puzzlelib.watching.limits import where
from puzzlelib.watching.reading import Reading
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.watch import Watched
from puzzlelib.widgets.code.variables import written


class Narrator:
    def __init__(self, trace: Watched, reading: Reading) -> None:
        self.trace, self.reading = trace, reading
        self.record, self.story = trace.record, reading.story
        self.repeat = reading.first_repeat() if trace.ran_away else None

    def subject(self, place: int) -> int:
        """The node that a moment is about."""
        is_hit = self.record[place].event == "hit"
        return self.story.steps[place] - 1 if is_hit else self.story.nodes[place]

    def result(self, place: int) -> str:
        """What is returned or yielded at a moment, or "" if nothing is."""
        record, event = self.record, self.record[place].event
        if event not in ("return", "hit", "yield"):
            return ""
        call = self.story.call(self.subject(place)) if event == "hit" else record.call(place)
        value = record.notes[place] if event == "yield" else call.result
        return "" if value is UNSET else shorten(written(Snapshot(record.heap, place)(value)), 60)

    def tell(self, place: int) -> tuple[str, str]:
        """The kind of step in a word, and a sentence about it."""
        event, node = self.record[place].event, self.subject(place)
        name = self.reading.title(node)
        if self.story.by_turns and event != "line":
            name = f"{self.record.call(place).name}()"
        if place == self.repeat and self.story.by_turns:
            return "repeat", f"{name} is visited again: the search is back where it was."
        if place == self.repeat:
            return "repeat", (
                f"{name} repeats a call that is still on the stack: "
                "the search is back where it was."
            )
        match event:
            case "line":
                return self._line(place, node, name)
            case "call":
                return "call", self._call(place, node, name)
            case "return":
                return self._return(place, node, name)
            case "hit":
                return "cached", self._hit(place, name)
            case "yield":
                return event, f"{name} yields {self.result(place)}."
            case "unread":
                return event, f"{name} is a generator that nothing reads, so its code never runs."
            case "unwind":
                return event, f"{name} is ended early, without returning."
        return event, self._trouble(place)

    def _line(self, place: int, node: int, name: str) -> tuple[str, str]:
        lines, call, found = self.record.lines, self.story.call(node), self._found(place, node)
        visiting = self.story.by_turns and node > 0
        if visiting and place == call.first:
            return "visit", f"The loop goes on to {name}, at line {lines[place]}.{found}"
        during = f"as the loop visits {name}" if visiting else f"in {name}"
        if found:
            return "answer", f"Line {lines[place - 1]} has run, {during}.{found}"
        if visiting and place == call.last and self.story.is_leaf(node):
            return "back", f"Nothing new leads on from {name}, so the loop goes back."
        return "line", f"Line {lines[place]} is about to run, {during}."

    def _call(self, place: int, node: int, name: str) -> str:
        line = self.record.call(place).caller_line
        said = f"Line {line} calls {name}." if line else f"Call {name}."
        return said + self._now(node) + self._found(place, node)

    def _return(self, place: int, node: int, name: str) -> tuple[str, str]:
        outcomes, value = self.reading.outcomes, self.result(place)
        ending = "returned" if self.story.by_turns else outcomes.ending(node)
        if ending == "cached":
            return "cached", f"{name} is already in the table, and returns {value}."
        line, found = self.record.call(place).caller_line, self._found(place, node)
        caller = f"its caller, at line {line}" if line else "you"
        if ending == "at once" and not outcomes.has_answered(node, place):
            return "return", f"{name} at once returns {value} to {caller}."
        return "answer" if found else "return", f"{name} returns {value} to {caller}.{found}"

    def _hit(self, place: int, name: str) -> str:
        asks = f"Line {self.record.lines[place]} asks for {name}."
        if value := self.result(place):
            return f"{asks} The cache gives {value}, and the code does not run."
        return f"{asks} The cache has the result, and the code does not run."

    def _found(self, place: int, node: int) -> str:
        """A further sentence, if there is an answer here."""
        reading = self.reading
        ends_the_run = node == 0 and self.record[place].event == "return"
        if place not in reading.outcomes.answers or ends_the_run:
            return ""
        if reading.states and reading.states.reader:
            return " That is a goal."
        return f" That is answer {reading.outcomes.answers_by(place):,}."

    def _now(self, node: int) -> str:
        """The variable that a call is named after, where the name is only its change."""
        naming = self.reading.naming(self.story.call(node).scope)
        if naming.is_argument or len(naming.variables) != 1:
            return ""
        value = self.story.value(node, naming.variables[0])
        fits = value is not UNSET and len(written(value)) <= 50
        return f" Now {naming.variables[0]} = {written(value)}." if fits else ""

    def _trouble(self, place: int) -> str:
        trace, moment = self.trace, self.record[place]
        if trace.filled and moment.event == "full":
            steps = count(place, "step")
            kept = f"The record reached its limit on {trace.filled}, and holds the first {steps}."
            if trace.error:
                return f"{kept} The function ran on, and stopped with {error_text(trace.error)}."
            return f"{kept} The function ran on, and returned {brief(trace.value, 50)}."
        if trace.error is None or place < len(self.record) - 1:
            return f"Line {moment.line} raises {error_text(self.record.notes[place])}"
        inner, inside = where(trace.error), ""
        if inner and inner[0] != self.record.call(place).name:
            inside = f", inside {inner[0]}() at its line {inner[1]}"
        return f"Stopped at line {moment.line}{inside}. {error_text(trace.error)}"
