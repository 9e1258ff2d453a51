"""The process that runs one file's code, and tells `running.py` what happens, in lines of JSON."""

import json
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import Any

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from puzzlelib.course.award import finding_of, full_check, instructors
from puzzlelib.exercises.catalogue import check
from puzzlelib.exercises.feedback import Feedback
from puzzlelib.language import N_, language, tr

_KEEP_THE_NAME = N_("{error}. The check needs this name: keep it, and see that its cell runs.")


class Shell(InteractiveShell):
    """IPython, but a statement that fails is passed by, and `check` tries the full cases."""

    def run_job(self, job: dict[str, Any]) -> None:
        self.job, self.told = job, os.dup(1)
        os.dup2(2, 1)
        self.made_in: dict[str, tuple[Any, int]] = {}  # each name's value, and the cell that set it
        self.given: dict[str, list[Any]] = {each["name"]: [] for each in job["checks"]}
        self.passed: dict[str, Feedback] = {}
        # Nothing is installed, since `!pip` and `%pip` go through `system`; nor does exit() exit.
        vars(self).update(dict.fromkeys(["system", "ask_exit", "enable_gui"], lambda *_: None))
        vars(sys.modules["puzzlelib"])["check"] = self.check
        for self.cell, source in enumerate(job["cells"]):
            self.step = 0
            if self.begin():  # Even reading a cell can hang, or end Python.
                self.run_cell(source)
        for self.cell, each in enumerate(job["checks"], len(job["cells"])):
            self.step = 0
            for given in [[], *([answer] for answer in self.given[each["name"]])]:
                if self.begin():
                    self.judge(each, *given)
        self.tell(finished=True)

    def tell(self, **event: Any) -> None:
        event |= {"cell": self.cell, "language": language()}
        os.write(self.told, f"{json.dumps(event)}\n".encode())

    def begin(self) -> bool:
        """Start the clock for one step, unless an earlier run did not get past it."""
        self.step += 1
        self.tell(step=self.step)
        return [self.cell, self.step] not in self.job["left out"]

    async def run_code(self, *code: Any, **options: Any) -> bool:
        if self.begin():
            await super().run_code(*code, **options)
        for name, value in list(self.user_ns.items()):
            if name not in self.made_in or self.made_in[name][0] is not value:
                self.made_in[name] = value, self.cell
        return False  # IPython goes on to the cell's next statement.

    def showtraceback(self, *_: Any, **__: Any) -> None:
        self.tell(error=_in_words(sys.exception()))

    showsyntaxerror = showtraceback

    def check(self, name: Any, answer: Any, **options: Any) -> Feedback:
        own = [
            each
            for each in self.job["checks"]
            if name == (each["title"] or self.user_ns.get(each["variable"], ...))
        ]
        verdict = None
        # Where two stubs share an exercise, only its name tells which one an answer is for.
        if len(own) == 1 and answer is not self.user_ns.get(own[0]["answer"]):
            self.given[own[0]["name"]].append(answer)
            verdict = self.judge(own[0], answer)
        verdicts = [each for each in [verdict, *map(self.judge, own)] if each is not None]
        return verdicts[0] if verdicts else check(name, answer, **options)

    def judge(self, each: dict[str, Any], *given: Any) -> Feedback | None:
        """Try the given answer, or else the one under the stub's name, unless one has passed."""
        if (name := each["name"]) in self.passed:
            return self.passed[name]
        names = _names_of(*given) if given else each["names"]
        cells = sorted({self.made_in[it][1] for it in names if it in self.made_in})
        self.tell(trying=name, cells=cells)
        try:
            answer = given[0] if given else eval(each["answer"], self.user_ns)
            exercise = eval(each["exercise"], self.user_ns | {"instructors": instructors})
            feedback = full_check(exercise, answer)
        except (Exception, SystemExit) as error:
            text = _in_words(error)
            if isinstance(error, NameError):
                text = tr(_KEEP_THE_NAME, error=text)
            self.tell(verdict=name, cells=cells, status="error", text=text)
            return None
        said = {"text": feedback.message, "html": feedback._repr_html_()}  # noqa: SLF001
        said |= {"status": feedback.status, "finding": finding_of(feedback)}
        self.tell(verdict=name, cells=cells, **said)
        return self.passed.setdefault(name, feedback) if feedback else feedback


def _names_of(answer: Any) -> Sequence[str]:
    """The global names that an answer was written under; a lambda goes by those that it uses."""
    name = getattr(answer, "__qualname__", "").split(".")[0]
    return answer.__code__.co_names if name == "<lambda>" else [name]


def _in_words(error: BaseException | None) -> str:
    words = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {words[:300]}".encode(errors="replace").decode()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C must not pass for the student's mistake.
    job = json.load(sys.stdin)  # That leaves nothing for input() to wait for.
    marker = psutil.Process(job["marker"])
    threading.Thread(target=lambda: (marker.wait(), os._exit(1)), daemon=True).start()
    config = Config(HistoryManager={"enabled": False})
    Shell.instance(config=config, ast_node_interactivity="none").run_job(job)
    os._exit(0)  # The student's threads are not waited for.
