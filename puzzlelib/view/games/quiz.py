"""Questions about what a recorded search does next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from puzzlelib.support.words import count, label
from puzzlelib.trace.timeline import Timeline

MOST_OPTIONS = 6
_MOST_STEPS = 20_000


@dataclass(frozen=True)
class Question:
    about_push: bool  # else it is about going back
    step: int
    reveal: int  # the step that shows the answer
    prompt: str
    options: list[str]
    verdicts: list[str]  # why each option is right or wrong
    answer: int


class Quiz:
    def __init__(self, timeline: Timeline, most: int) -> None:
        self.questions = list(islice(_questions(timeline), most))
        self.restart()

    def restart(self) -> None:
        self.number = self.score = 0
        self.guessed: int | None = None

    @property
    def question(self) -> Question | None:
        return self.questions[self.number] if self.number < len(self.questions) else None

    def guess(self, option: int) -> None:
        if self.question and self.guessed is None:
            self.guessed = option
            self.score += option == self.question.answer

    def advance(self) -> None:
        if self.question is None:
            self.restart()
        elif self.guessed is not None:
            self.number, self.guessed = self.number + 1, None

    @property
    def message(self) -> str:
        if not self.questions:
            return "This search never chooses and never goes back, so there is nothing to predict."
        if self.question is None:
            return f"That was the last question. You got {self.score} of {self.number} right."
        if self.guessed is None:
            return self.question.prompt
        verdicts, answer = self.question.verdicts, self.question.answer
        if self.guessed == answer:
            return f"Right. {verdicts[answer]}"
        return f"No. {verdicts[self.guessed]} {verdicts[answer]}"

    @property
    def standing(self) -> str:
        answered = self.number + (self.guessed is not None)
        asked = min(self.number + 1, len(self.questions))
        return f"Question {asked} of {len(self.questions)}. Score: {self.score} of {answered}."


def _questions(line: Timeline) -> Iterator[Question]:
    for step in range(min(len(line) - 1, _MOST_STEPS)):
        if line.kind(step) not in ("push", "pop") or (push := line.find("push", step + 1)) is None:
            continue
        if line.parent(push) != line.tops[step]:
            if line.kind(step) == "push":
                yield _where_back(line, step, push)
        elif question := _which_child(line, step, push):
            yield question


def _which_child(line: Timeline, step: int, push: int) -> Question | None:
    parent = line.tops[step]
    earlier = [child for child in line.tries(parent) if child < push][-3:]
    later = list(islice(line.untried(parent, line.end(push) + 1), MOST_OPTIONS - 1 - len(earlier)))
    if not earlier and not later:
        return None
    options = [label(line.states[child], 24) for child in [*earlier, push]]
    why = {"push": "has been searched already", "skip": "is marked", "cutoff": "is too deep"}
    verdicts = [
        f"{name} {why[line.kind(child)]}." for name, child in zip(options, earlier, strict=False)
    ]
    verdicts.append(f"{options[-1]} is the first child that is left to try.")
    options += [label(state, 24) for state in later]
    verdicts += [f"{label(state, 24)} must wait its turn." for state in later]
    top = label(line.states[parent], 24)
    prompt = f"{top} is on top. The buttons list its children in order. Which is pushed next?"
    return Question(True, step, push, prompt, options, verdicts, len(earlier))


def _where_back(line: Timeline, step: int, push: int) -> Question:
    target = line.parent(push)
    pops = line.depth(step) - line.depth(target)
    below = list(islice(line.ancestry(step), 1, pops + 3))
    nodes = sorted({*below[:2], *below[-4:], 0} if len(below) > 4 else {*below, 0}, reverse=True)
    options = [label(line.states[node], 24) for node in nodes]
    verdicts = [
        f"{name} has nothing left to push, so it is popped too."
        if node > target
        else f"{name} is farther back than needed."
        if node < target
        else f"After {count(pops, 'pop')}, {name} is the nearest state with a child to push."
        for name, node in zip(options, nodes, strict=True)
    ]
    what = "is a goal" if line.is_goal(step) else "leads no further"
    prompt = (
        f"{label(line.states[step], 24)} {what}. Where does the search go back to, to push again?"
    )
    return Question(False, step, push - 1, prompt, options, verdicts, nodes.index(target))
