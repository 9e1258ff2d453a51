"""Playing any puzzle by choosing among its children."""

from dataclasses import dataclass, field
from itertools import islice
from types import SimpleNamespace

from puzzlelib.search.breadth_first import breadth_first
from puzzlelib.search.depth_first import solve
from puzzlelib.search.puzzle import Path, Puzzle, State, own_key
from puzzlelib.search.result import Result
from puzzlelib.support.checks import children_of, mark_of, require_puzzle
from puzzlelib.support.words import count, label
from puzzlelib.trace.naming import describe_move
from puzzlelib.trace.timeline import Timeline

HINT_BUDGET = 100_000
MOST_CHOICES = 1000


@dataclass
class _Try:
    state: State
    tried: dict[State, "_Try"] = field(default_factory=dict)


class Walk:
    """A player's position, and the tree of everything that they have tried."""

    def __init__(self, puzzle: Puzzle) -> None:
        require_puzzle(puzzle)
        self.puzzle = puzzle
        self._trail = [_Try(puzzle.start)]
        self.hinted: list[State] = []
        self.message = self._status("Choose a move from the buttons below.")

    @property
    def path(self) -> Path:
        return tuple(each.state for each in self._trail)

    def choices(self) -> list[State]:
        state = self._trail[-1].state
        if self.puzzle.is_goal(state):
            return []
        used = self._used(self.path)
        children = islice(children_of(self.puzzle, state), MOST_CHOICES)
        return [child for child in children if mark_of(self.puzzle, child) not in used]

    def _used(self, path: Path) -> set[State]:
        """A puzzle with a key of its own forbids a second visit; others merely allow circles."""
        return {mark_of(self.puzzle, state) for state in path} if own_key(self.puzzle) else set()

    def describe(self, child: State) -> str:
        return describe_move(self.puzzle, self._trail[-1].state, child) or label(child)

    def move(self, child: State) -> None:
        if not self.puzzle.is_goal(child):  # If the puzzle's code fails there, stay here.
            next(iter(children_of(self.puzzle, child)), None)
        said = f"Move {len(self._trail)}: {self.describe(child)}."
        if child in self.path:
            said += " You have been here before."
        tried = self._trail[-1].tried
        tried[child] = tried.pop(child, _Try(child))  # The live branch is always last.
        self._trail.append(tried[child])
        self.say(self._status(said))

    def undo(self) -> None:
        if len(self._trail) == 1:
            return self.say("There is nothing to undo: this is the start.")
        self._trail.pop()
        fresh = [child for child in self.choices() if child not in self._trail[-1].tried]
        self.say(f"Took back a move. From here you have {count(len(fresh), 'untried move')}.")

    def reset(self) -> None:
        del self._trail[1:]
        self.say(self._status("Back at the start. The tree keeps what you have tried."))

    def hint(self) -> None:
        if self.puzzle.is_goal(self.path[-1]):
            return self.say(self._status(""))
        result = self._search_from(self.path)
        if result.path:
            self.say(f"Hint: {self.describe(result.path[1])}.")
            self.hinted = [result.path[1]]
        elif result.status == "unknown":
            self.say(f"No hint: a search of {HINT_BUDGET:,} states from here found no answer.")
        else:
            self.say(f"Hint: there is no way to the goal from here. {self._way_back()}")

    def _way_back(self) -> str:
        for undone in range(1, len(self._trail)):
            status = self._search_from(self.path[:-undone]).status
            if status != "unsolvable":
                return f"Undo {'at least ' * (status == 'unknown')}{count(undone, 'move')}."
        return "This puzzle has no solution at all."

    def _search_from(self, path: Path) -> Result:
        puzzle, used = self.puzzle, self._used(path)
        onward = SimpleNamespace(
            start=path[-1],
            is_goal=puzzle.is_goal,
            key=own_key(puzzle),
            children=lambda state: (
                child for child in children_of(puzzle, state) if mark_of(puzzle, child) not in used
            ),
        )
        # A shortest way first, or else one hint might undo the last.
        result = breadth_first(onward, budget=HINT_BUDGET // 5)
        if result.status == "unknown":
            return solve(onward, avoid="path" if used else "seen", budget=HINT_BUDGET)
        return result

    def say(self, message: str) -> None:
        self.message, self.hinted = message, []

    def _status(self, said: str) -> str:
        if self.puzzle.is_goal(self.path[-1]):
            return f"Solved in {count(len(self._trail) - 1, 'move')}!"
        if not self.choices():
            return "Stuck: no move is left. Undo, and try another way."
        return said

    def tries(self) -> Timeline:
        """The player's tries, as the search that would have made them."""
        timeline = Timeline()
        on_trail = {id(each) for each in self._trail}
        todo = [(self._trail[0], True)]
        while todo:
            node, entering = todo.pop()
            if entering:
                timeline.add("push", node.state)
                if self.puzzle.is_goal(node.state):
                    timeline.add("goal", node.state)
                todo += [(node, False), *((each, True) for each in reversed(node.tried.values()))]
            elif id(node) not in on_trail:
                timeline.add("pop", node.state)
        return timeline
