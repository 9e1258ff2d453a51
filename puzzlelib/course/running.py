"""Running returned work to its end, whatever its code does, into a notebook with the verdicts."""

import ast
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from nbformat import NotebookNode, from_dict

from puzzlelib.course import CourseError
from puzzlelib.course.names import calls, statements, used
from puzzlelib.course.notebooks import ADDED, HIDDEN_CHECK, Cells, is_check, role, verdict
from puzzlelib.language import N_, catalogue

Event = dict[str, Any]
_WORST_FIRST = "error", "not attempted", "failed", "undecided", "passed"
_FAILED = _WORST_FIRST.index("failed")
_FROM_OUTSIDE = -1, -2, -9, -15, 0xC000013A  # hang-up, Ctrl-C, kill, terminate; Windows's Ctrl-C
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Sets then have one order, so the same work gets the same marks.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",  # The other cores have notebooks of their own.
}

Stop = type[BaseException]
_STOPS: dict[Stop, str] = {
    TimeoutError: N_("A statement ran for {seconds} s, and was left out."),
    MemoryError: N_("A statement took over {megabytes} MB, and was left out."),
    SystemExit: N_("A statement ended Python, and was left out."),
}


@dataclass
class Runner:
    seconds: float  # for one statement
    megabytes: int

    def marked(self, submitted: NotebookNode, homework: Cells) -> NotebookNode:
        """The best of the submitted files, and after it each exercise's answer and verdict."""
        files = groupby(deepcopy(submitted.cells), lambda cell: cell.metadata.get("file", ""))
        runs = {file: self.run(list(cells), homework) for file, cells in files}
        runs = runs or {"": self.run([], homework)}
        best = max(runs, key=lambda file: _worth(runs[file]))
        about = submitted.metadata.get("puzzlelib", {}) | {"files": [best, *runs.keys() - {best}]}
        notebook: NotebookNode = deepcopy(submitted)
        notebook.cells, notebook.metadata.puzzlelib = runs[best], about
        return notebook

    def run(self, cells: Cells, homework: Cells) -> Cells:
        """Put each cell's errors under it. Returns these cells, and the homework's marked ones."""
        code = [cell for cell in cells if cell.cell_type == "code"]
        handed_out = {_visible(cell) for cell in homework}
        for cell in cells:
            cell.source = _visible(cell)
            cell.metadata = {"tags": [] if cell.source in handed_out else [ADDED]}
        checks = [_parts(cell) for cell in homework if is_check(cell)]
        events = self._events([cell.source for cell in code], checks)
        for place, cell in enumerate(code):
            said = [each["error"] for each in events if "error" in each and each["cell"] == place]
            cell.update(outputs=list(map(_error, dict.fromkeys(said))), execution_count=None)
        marked = {role(cell): deepcopy(cell) for cell in homework if role(cell)}
        for check in checks:
            tries = [each for each in events if each.get("verdict") == check["name"]]
            for each in tries:
                each["work"] = [code[place].source for place in each["cells"]]
                if each["status"] == "failed" and each["work"] and {*each["work"]} <= handed_out:
                    each["status"] = "not attempted"  # A stub may hold the start of an answer.
            # By the end, a name that several stubs use may hold another exercise's answer.
            if sum(each["names"] == check["names"] for each in checks) > 1:
                sure = [it for it in tries if it["cell"] < len(code) or _rank(it) > _FAILED]
                tries = sure or tries
            best = max(reversed(tries), key=_rank)
            marked[f"{check['name']}-answer"].source = "\n\n".join(best["work"])
            marked[check["name"]].outputs = _outputs(best)
        for place, cell in enumerate(cells := [*cells, *marked.values()]):
            cell.id = f"cell-{place}"
        return cells

    def _events(self, cells: list[str], checks: list[Event]) -> list[Event]:
        """Run the cells, and again without each step that hangs or ends Python."""
        left_out, kept = list[list[int]](), list[Event]()
        while True:
            job = {"cells": cells, "checks": checks, "left out": left_out, "marker": os.getpid()}
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                events, stop = self._once(job, Path(folder))
            if "finished" in events[-1]:
                return kept + events
            step, last = [each for each in events if "step" in each][-1], events[-1]
            if [step["cell"], step["step"]] in left_out:
                raise CourseError("Python ended at the same place twice, so it was not marked.")
            left_out.append([step["cell"], step["step"]])
            kept += [each for each in events if "verdict" in each]
            # Other threads run other files, so the language is this file's and not the process's.
            words = catalogue(last["language"]).gettext(_STOPS[stop]).format_map(vars(self))
            kept.append({"cell": step["cell"], "error": (why := f"{stop.__name__}: {words}")})
            if "trying" in last:
                status = "undecided" if stop is TimeoutError else "error"
                kept.append(last | {"verdict": last["trying"], "status": status, "text": why})

    def _once(self, job: Event, folder: Path) -> tuple[list[Event], Stop]:
        """What happened in one process, and why it ended if that was too soon."""
        (folder / ".job").write_text(json.dumps(job))
        with open(folder / ".job") as given, open(folder / ".events", "wb") as told:
            process = subprocess.Popen(
                [sys.executable, "-c", "from puzzlelib.course.shell import main; main()"],
                stdin=given,
                stdout=told,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=os.environ | _ENVIRONMENT | {"IPYTHONDIR": str(folder)},
            )
        with open(folder / ".events") as told:
            stop = self._watch(process, told)
            told.seek(0)
            events = [json.loads(line) for line in told if line.endswith("\n")]
        if not events or not stop and process.returncode in _FROM_OUTSIDE:
            raise CourseError("Its run was stopped from outside, or could not start. Mark again.")
        return events, stop or SystemExit

    def _watch(self, process: "subprocess.Popen[bytes]", told: Any) -> Stop | None:
        stop: Stop | None = None
        deadline, shell = float("inf"), psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
            if '{"step"' in told.read():
                deadline = time.monotonic() + self.seconds
            with suppress(psutil.NoSuchProcess):
                # On Windows, the process that was started is only a launcher.
                family = [*shell.children(), shell]
                if sum(each.memory_info().rss for each in family) > self.megabytes * 10**6:
                    stop = MemoryError
                elif time.monotonic() > deadline:
                    stop = TimeoutError
                for each in family if stop else ():
                    each.kill()
        return stop


def _visible(cell: NotebookNode) -> str:
    return str(cell.source).partition(HIDDEN_CHECK)[0].strip("\n")


def _parts(check: NotebookNode) -> Event:
    """The hidden part ends with award("title", answer), or award(...["variable"], answer)."""
    exercise, answer = calls(statements(check.source), "award")[-1].args
    return {
        "name": role(check),
        "title": isinstance(exercise, ast.Constant) and exercise.value,
        "variable": isinstance(exercise, ast.Subscript) and ast.literal_eval(exercise.slice),
        "exercise": ast.unparse(exercise),
        "answer": ast.unparse(answer),
        "names": sorted(used([answer])),
    }


def _rank(event: Event) -> int:
    return _WORST_FIRST.index(event["status"])


def _worth(cells: Cells) -> tuple[int, ...]:
    """An undecided exercise may yet pass, so a file with one is not dropped for a worse one."""
    said = [verdict(cell).status for cell in cells if is_check(cell)]
    passed = said.count("passed")
    return passed + said.count("undecided"), passed, said.count("failed")


def _outputs(event: Event) -> list[NotebookNode]:
    data = {"text/plain": event["text"]} | ({"text/html": event["html"]} if "html" in event else {})
    about = {"status": event["status"], "finding": event.get("finding", event["text"])}
    about["language"] = event["language"]
    shown = {"output_type": "display_data", "data": data, "metadata": {"puzzlelib": about}}
    # nbgrader gives a cell its points unless it has an error.
    raised = [_error(f"AssertionError: {event['status']}")] if event["status"] != "passed" else []
    return [from_dict(shown), *raised]


def _error(words: str) -> NotebookNode:
    kind, _, value = words.partition(": ")
    output = {"output_type": "error", "ename": kind, "evalue": value, "traceback": [words]}
    return NotebookNode(output)
