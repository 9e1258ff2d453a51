"""Questions about what a recorded search does next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from puzzlelib.describe.text import count, shorten
from puzzlelib.trace.trace import Trace

MOST_OPTIONS = 6
_MOST_STEPS = 20_000
_PASSED_OVER = {
    "push": "{} has been searched already.",
    "skip": "{} is marked.",
    "cutoff": "{} is too deep.",
}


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
    def __init__(self, trace: Trace, most: int) -> None:
        self.questions = list(islice(_questions(trace), most))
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
        if self.guessed is not None:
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
            return verdicts[answer]
        return f"{verdicts[self.guessed]} {verdicts[answer]}"

    @property
    def standing(self) -> str:
        answered = self.number + (self.guessed is not None)
        asked = min(self.number + 1, len(self.questions))
        return f"Question {asked} of {len(self.questions)}. Score: {self.score} of {answered}."


def _questions(trace: Trace) -> Iterator[Question]:
    timeline = trace.timeline
    for step in range(min(len(timeline) - 1, _MOST_STEPS)):
        kind = timeline.kind(step)
        if kind not in ("push", "pop") or (push := timeline.find("push", step + 1)) is None:
            continue
        if timeline.parent(push) != timeline.tops[step]:
            if kind == "push":
                yield _where_back(trace, step, push)
        elif question := _which_child(trace, step, push):
            yield question


def _which_child(trace: Trace, step: int, push: int) -> Question | None:
    timeline, parent = trace.timeline, trace.timeline.tops[step]
    earlier = list(islice(timeline.tries_before(parent, push), 3))[::-1]
    children = list(islice(trace.still_to_try(parent, [*earlier, push][0]), MOST_OPTIONS))
    if len(children) < 2:
        return None
    reasons = [_PASSED_OVER[timeline.kind(child)] for child in earlier]
    reasons += ["{} is the first child that is left to try."]
    reasons += ["{} must wait its turn."] * (len(children) - len(reasons))
    verdicts = [reason.format(name) for reason, (_, name) in zip(reasons, children, strict=True)]
    options = [
        shorten(trace.namer.in_full(name, timeline.states[parent], child), 60)
        for child, name in children
    ]
    top = trace.label(parent)
    prompt = f"On top is {top}. The buttons list its children in order. Which is pushed next?"
    return Question(True, step, push, prompt, options, verdicts, len(earlier))


def _where_back(trace: Trace, step: int, push: int) -> Question:
    timeline, target = trace.timeline, trace.timeline.parent(push)
    pops = timeline.depth(step) - timeline.depth(target)
    below = list(islice(timeline.ancestry(step), 1, pops + 3))
    nodes = sorted({*below[:1], *below[-4:], 0}, reverse=True)
    options = [trace.label(node) for node in nodes]
    if len(set(options)) < len(options):
        options = [f"{trace.label(node)} at depth {timeline.depth(node)}" for node in nodes]
    verdicts = [
        f"{name} has nothing left to push, so it is popped too."
        if node > target
        else f"{name} is further back than needed."
        if node < target
        else f"After {count(pops, 'pop')}, {name} is the nearest state with a child to push."
        for name, node in zip(options, nodes, strict=True)
    ]
    name = trace.label(step)
    what = f"{name} is a goal." if timeline.is_goal(step) else f"{name} leads no further."
    prompt = f"{what} Where does the search go back to, to push again?"
    return Question(False, step, push - 1, prompt, options, verdicts, nodes.index(target))
