"""Running a notebook to its end, whatever one of its cells does."""

import os
import re
import threading
from contextlib import suppress
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from traitlets import Integer

from puzzlelib.course.cells import FIRST_TRY, role

HIDDEN_CHECK = "### BEGIN HIDDEN TESTS\nfrom puzzlelib.course.award import award"
_MOST_OUTPUTS, _MOST_LETTERS = 20, 2000
_CELL_FILE = re.compile(r"(?<=\()\d+\.py, ")  # the kernel's name for a cell, in a SyntaxError
_ADVICE = {"NameError": ". The check needs this name: keep it, and see that its cell runs."}


class _ThisPython(AsyncKernelManager):
    """An installed kernel called python3 may be some other Python, which lacks this package."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        # Sets then have one order, so that the same work always gets the same marks.
        await super().start_kernel(**options | {"env": os.environ | {"PYTHONHASHSEED": "0"}})


class RunCells(Execute):
    """nbgrader's runner, but a cell that hangs or ends the kernel is left out of a second run."""

    megabytes = Integer(2000, help="The memory that a kernel may hold.").tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(
            kernel_name="python3",
            kernel_manager_class=_ThisPython,
            interrupt_on_timeout=False,  # A loop inside C, or under `except:`, ignores it.
            shutdown_kernel="immediate",
            iopub_timeout=30,
            record_timing=False,
            store_widget_state=False,
            extra_arguments=["--HistoryManager.hist_file=:memory:", "--log-level=CRITICAL"],
            **options,
        )

    def preprocess(self, nb: NotebookNode, resources: Any = None) -> tuple[NotebookNode, Any]:
        checks = {role(cell): cell for cell in nb.cells}
        tries = [
            (cell, checks[cell.metadata[FIRST_TRY]])
            for cell in nb.cells
            if FIRST_TRY in cell.metadata
        ]
        for first, check in tries:
            first.source = check.source
        self._run_to_the_end(nb, resources)
        for first, check in tries:
            if errors(first):
                nb.cells.remove(first)
            else:  # It passed, so it takes the check's part.
                nb.cells.remove(check)
                first.metadata = check.metadata
        return nb, resources

    def _run_to_the_end(self, nb: NotebookNode, resources: Any) -> None:
        self._left_out: dict[int, NotebookNode] = {}
        while True:
            self._at: int | None = None
            self._too_big = False
            try:
                super().preprocess(nb, resources)
                return
            except (CellTimeoutError, DeadKernelError) as error:
                if self._at is None:
                    raise
                self._left_out[self._at] = self._why(error)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if index in self._left_out:
            cell.outputs = [self._left_out[index]]
        elif cell.cell_type == "code":
            self._at, source = index, cell.source
            # The visible check is for the student, who may have given `check` another meaning.
            _, is_check, hidden = source.partition(HIDDEN_CHECK)
            cell.source = is_check + hidden or source
            done = threading.Event()
            threading.Thread(target=self._watch_memory, args=[done], daemon=True).start()
            try:
                super().preprocess_cell(cell, resources, index)
            finally:
                done.set()
                cell.source = source
            if is_check:
                cell.outputs = _verdict_only(cell.outputs)
        return cell, resources

    def on_cell_executed(self, **event: Any) -> None:
        payload = event["execute_reply"]["content"].get("payload", ())
        if any(each["source"] == "ask_exit" for each in payload):  # The cell called exit().
            raise DeadKernelError
        super().on_cell_executed(**event)

    def output(self, outs: list[NotebookNode], msg: Any, *place: Any) -> Any:
        content = msg["content"]
        if "text" in content:
            content["text"] = content["text"][:_MOST_LETTERS]
        if len(outs) < _MOST_OUTPUTS or "ename" in content or status(content):
            return super().output(outs, msg, *place)
        return None

    def _watch_memory(self, done: threading.Event) -> None:
        with suppress(psutil.NoSuchProcess):
            kernel = psutil.Process(self.km.provisioner.pid)
            while not done.wait(0.05):
                # On Windows, the process that was started is only a launcher.
                family = [kernel, *kernel.children()]
                if sum(each.memory_info().rss for each in family) > self.megabytes * 10**6:
                    self._too_big = True
                    for each in reversed(family):
                        each.kill()

    def _why(self, error: Exception) -> NotebookNode:
        if self._too_big:
            return _error(
                "MemoryError", f"The cell took over {self.megabytes} MB, and was left out."
            )
        if isinstance(error, CellTimeoutError):
            return _error("TimeoutError", f"The cell ran for {self.timeout} s, and was left out.")
        return _error("SystemExit", "The cell ended Python, and was left out.")


def status(output: Any) -> str | None:
    """The `Feedback.status` that `award` gave to this output, if it did."""
    found: str | None = output.get("metadata", {}).get("puzzlelib", {}).get("status")
    return found


def errors(cell: NotebookNode) -> list[str]:
    raised = (each for each in cell.get("outputs", ()) if each.output_type == "error")
    return [f"{each.ename}: {_CELL_FILE.sub('', each.evalue[:300])}" for each in raised]


def _verdict_only(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """nbgrader takes a printed warning for a failure, and silence for a pass."""
    verdicts = [each for each in outputs if status(each)][-1:]
    # A traceback would quote the hidden code.
    raised = [
        _error(each.ename, each.evalue + _ADVICE.get(each.ename, ""))
        for each in outputs
        if each.output_type == "error"
    ]
    return verdicts + raised or [_error("RuntimeError", "The check gave no verdict.")]


def _error(kind: str, words: str) -> NotebookNode:
    output: NotebookNode = new_output(
        "error", ename=kind, evalue=words, traceback=[f"{kind}: {words}"]
    )
    return output
