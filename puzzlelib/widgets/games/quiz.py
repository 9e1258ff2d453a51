"""Questions about what a recorded search does next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from puzzlelib.describe.text import shorten, titled
from puzzlelib.language import N_, sentences, tr, trn
from puzzlelib.trace.trace import Trace

MOST_OPTIONS = 6
_MOST_STEPS = 20_000
_PASSED_OVER = {
    "push": N_("{name} has been searched already."),
    "skip": N_("{name} is marked."),
    "cutoff": N_("{name} is too deep."),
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
            return tr(
                "This search never chooses and never goes back, so there is nothing to predict."
            )
        if self.question is None:
            said = N_("That was the last question. You got {score} of {n} right.")
            return tr(said, score=self.score, n=self.number)
        if self.guessed is None:
            return self.question.prompt
        verdicts, answer = self.question.verdicts, self.question.answer
        return sentences("" if self.guessed == answer else verdicts[self.guessed], verdicts[answer])

    @property
    def standing(self) -> str:
        answered = self.number + (self.guessed is not None)
        asked = min(self.number + 1, len(self.questions))
        said = N_("Question {asked} of {n}. Score: {score} of {answered}.")
        return tr(said, asked=asked, n=len(self.questions), score=self.score, answered=answered)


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
    reasons += [N_("{name} is the first child that is left to try.")]
    reasons += [N_("{name} must wait its turn.")] * (len(children) - len(reasons))
    verdicts = [tr(said, name=name) for said, (_, name) in zip(reasons, children, strict=True)]
    options = [
        shorten(titled(name, trace.namer.move_beside(name, timeline.states[parent], child)), 60)
        for child, name in children
    ]
    said = N_("On top is {name}. The buttons list its children in order. Which is pushed next?")
    prompt = tr(said, name=trace.label(parent))
    return Question(True, step, push, prompt, options, verdicts, len(earlier))


def _where_back(trace: Trace, step: int, push: int) -> Question:
    timeline, target = trace.timeline, trace.timeline.parent(push)
    pops = timeline.depth(step) - timeline.depth(target)
    below = list(islice(timeline.ancestry(step), 1, pops + 3))
    nodes = sorted({*below[:1], *below[-4:], 0}, reverse=True)
    options = [trace.label(node) for node in nodes]
    if len(set(options)) < len(options):
        said = N_("{name} at depth {n}")
        options = [tr(said, name=trace.label(node), n=timeline.depth(node)) for node in nodes]
    verdicts = [
        tr("{name} has nothing left to push, so it is popped too.", name=name)
        if node > target
        else tr("{name} is further back than needed.", name=name)
        if node < target
        else trn(
            "After {n} pop, {name} is the nearest state with a child to push.",
            "After {n:,} pops, {name} is the nearest state with a child to push.",
            pops,
            name=name,
        )
        for name, node in zip(options, nodes, strict=True)
    ]
    what = N_("{name} is a goal.") if timeline.is_goal(step) else N_("{name} leads no further.")
    asked = tr("Where does the search go back to, to push again?")
    prompt = sentences(tr(what, name=trace.label(step)), asked)
    return Question(False, step, push - 1, prompt, options, verdicts, nodes.index(target))
