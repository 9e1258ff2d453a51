"""Playing any puzzle by choosing among its children."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from types import SimpleNamespace
from typing import Self

from puzzlelib.describe.text import brief, shorten
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.pictures.boards.board import Scene
from puzzlelib.search.breadth_first import breadth_first
from puzzlelib.search.depth_first import solve
from puzzlelib.search.puzzle import Kind, Path, Puzzle, State, own_key
from puzzlelib.search.result import Result
from puzzlelib.search.validation import children_of, mark_of
from puzzlelib.trace.naming import Namer, describe_move, told_apart
from puzzlelib.trace.timeline import Timeline
from puzzlelib.trace.trace import Trace
from puzzlelib.widgets.games.game import HINT_BUDGET, Game, Mood, Offer

MOST_CHOICES = 1000


class MovesGame(Game):
    """A player's position, and the tree of everything that they have tried."""

    invitation = N_("Choose a move from the buttons below.")

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._namer = puzzle, Namer(puzzle)
        self.path: Path = (puzzle.start,)
        self._tried: dict[Path, list[State]] = {}  # the moves made after each path, latest last
        self.report(tr(self.invitation))

    def resume(self, earlier: Self) -> None:
        if brief(earlier.puzzle) != brief(self.puzzle) or earlier.path[0] != self.puzzle.start:
            return
        for path, tried in earlier._tried.items():  # The learner may have changed the rules since.
            if not set(tried) <= set(self._children(path[-1])):
                return
        if earlier._tried:
            self.path, self._tried = earlier.path, earlier._tried
            self.report(tr("Your game is kept. Go on, or press Reset."))

    def scene(self) -> Scene:
        return Scene(self.path, hinted=self.hinted, fresh=self.fresh)

    def choices(self) -> list[State]:
        state = self.path[-1]
        if self.puzzle.is_goal(state):
            return []
        used = self._used(self.path)
        return [child for child in self._children(state) if mark_of(self.puzzle, child) not in used]

    def _children(self, state: State) -> Iterable[State]:
        return islice(children_of(self.puzzle, state), MOST_CHOICES)

    def _used(self, path: Path) -> set[State]:
        """A puzzle with a key of its own forbids a second visit; others merely allow circles."""
        return {mark_of(self.puzzle, state) for state in path} if own_key(self.puzzle) else set()

    def _described(self) -> dict[State, str]:
        """Each choice in words, and no two alike."""
        state, children = self.path[-1], list(dict.fromkeys(self.choices()))
        names = self._namer.children(state, children)
        words = [
            shorten(describe_move(self.puzzle, state, child), 50) or name
            for child, name in zip(children, names, strict=True)
        ]
        return dict(zip(children, told_apart(words), strict=True))

    def offers(self) -> list[Offer] | None:
        return [(words, partial(self.move, child)) for child, words in self._described().items()]

    def click(self, target: State) -> None:
        self.move(target)

    def move(self, child: State) -> None:
        if not self.puzzle.is_goal(child):  # If the puzzle's code fails there, stay here.
            next(iter(children_of(self.puzzle, child)), None)
        said = tr("Move {n}: {move}.", n=len(self.path), move=self._described()[child])
        if child in self.path:
            said = sentences(said, tr("You have been here before."))
        others = [each for each in self._tried.get(self.path, ()) if each != child]
        self._tried[self.path] = [*others, child]
        self.path += (child,)
        self.report(said)
        self.fresh = 1

    def undo(self) -> None:
        if len(self.path) == 1:
            return self.say(tr("There is nothing to undo: this is the start."), "refused")
        self.path = self.path[:-1]
        fresh = [child for child in self.choices() if child not in self._tried[self.path]]
        left = trn(
            "From here you have {n} untried move.",
            "From here you have {n:,} untried moves.",
            len(fresh),
        )
        self.say(sentences(tr("Took back a move."), left))

    def reset(self) -> None:
        if len(self.path) == 1:
            self._tried = {}
            return self.report(tr(self.invitation))
        self.path = self.path[:1]
        self.report(tr("Back at the start. The tree keeps your tries; a second Reset clears it."))

    def hint(self) -> None:
        if self.puzzle.is_goal(self.path[-1]):
            return self.report("")
        result = self._search_from(self.path)
        if result.path and (words := self._described().get(result.path[1])):
            self.say(tr("Try this: {move}.", move=words), "hint", [result.path[1]])
        elif result.status == "unsolvable":
            self.say(
                sentences(tr("There is no way to the goal from here."), self._way_back()), "hint"
            )
        else:
            self.say(
                tr("No hint: a search of {n:,} states found no answer.", n=HINT_BUDGET), "refused"
            )

    def _way_back(self) -> str:
        for undone in range(1, len(self.path)):
            status = self._search_from(self.path[:-undone]).status
            if status == "solved":
                return trn("Undo {n} move.", "Undo {n:,} moves.", undone)
            if status == "unknown":
                return trn("Undo at least {n} move.", "Undo at least {n:,} moves.", undone)
        return tr("This puzzle has no solution at all.")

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

    def report(self, said: str, mood: Mood = "playing") -> None:
        """Say this, and whether the game has ended."""
        if self.puzzle.is_goal(self.path[-1]):
            n = len(self.path) - 1
            said = trn(
                "You reached the goal in {n} move!", "You reached the goal in {n:,} moves!", n
            )
            self.say(said, "solved")
        elif not self.choices():
            self.say(sentences(said, tr("No move is left. Undo, and try another way.")), "stuck")
        else:
            self.say(said, mood)

    def tries(self) -> Trace:
        """The player's tries, as the search that would have made them."""
        timeline = Timeline()
        todo: list[tuple[Kind, Path]] = [("push", self.path[:1])]
        while todo:
            kind, path = todo.pop()
            if kind == "pop" and path == self.path:  # The live branch is the last, and stays.
                break
            timeline.add(kind, path[-1])
            if kind == "push":
                if self.puzzle.is_goal(path[-1]):
                    timeline.add("goal", path[-1])
                todo.append(("pop", path))
                todo += [("push", (*path, child)) for child in self._tried.get(path, [])[::-1]]
        tries = Trace(timeline, Result(None, timeline.pushes[-1], "unknown", "", self.puzzle))
        tries.namer = self._namer
        return tries
