"""The page that a student gets back. nbgrader's own would show the hidden checks."""

from html import escape
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from puzzlelib.course.cells import is_answer, role
from puzzlelib.course.kernel import errors, status
from puzzlelib.course.work import work_by_check
from puzzlelib.pictures import palette

_NO_COMMENT = None, "", "No response."  # nbgrader's, even if the answer is in another cell
_HEAD = f"""<!DOCTYPE html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em;
        overflow-wrap: anywhere }}
h1 {{ font-size: 1.6em; margin: 0 }}
h2 {{ font-size: 1.2em; margin-top: 2em; display: flex; justify-content: space-between; gap: 1em }}
pre {{ padding: 0.6em; overflow-x: auto; font-size: 14px }}
.trouble {{ border-left: 5px solid {palette.RED}; padding: 6px 12px }}
</style>
"""


class FeedbackPage(NotebookExporter):
    def _file_extension_default(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **_: Any) -> Any:
        nb, resources = self._preprocess(nb, self._init_resources(resources))
        resources["output_extension"] = ".html"
        whole, about = resources["nbgrader"], nb.metadata.get("puzzlelib", {})
        title, student = escape(whole["notebook"]), escape(about.get("student", whole["student"]))
        parts = [
            f"{_HEAD}<title>{title}</title><h1>{title}</h1>",
            f"<p>{student}: <b>{whole['score']:g} of {whole['max_score']:g}</b></p>",
            *map(_trouble, about.get("remarks", ())),
        ]
        if about.get("remarks"):  # The stubs stood in for a missing file, and are nobody's work.
            for cell in filter(role, nb.cells):
                parts += [_heading(cell) if cell.metadata.nbgrader.grade else "", _comment(cell)]
            return "\n".join(parts), resources
        shown = []
        for check, work in work_by_check(nb.cells):
            parts += [_heading(check), *map(_code, work)]
            parts.append("" if is_answer(check) else _verdict(check))
            shown += work
        failed = (cell for cell in nb.cells if errors(cell) and not role(cell))
        if elsewhere := [_code(cell) for cell in failed if cell not in shown]:
            parts += ["<h2>Other cells that failed</h2>", *elsewhere]
        return "\n".join(parts), resources


def _heading(cell: NotebookNode) -> str:
    grade = cell.metadata.nbgrader
    return f"<h2>{escape(grade.grade_id)} <span>{grade.score:g} of {grade.points:g}</span></h2>"


def _code(cell: NotebookNode) -> str:
    code: str = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
    return (code if cell.source else "") + "".join(map(_trouble, errors(cell))) + _comment(cell)


def _comment(cell: NotebookNode) -> str:
    comment = cell.metadata.get("nbgrader", {}).get("comment")
    return f"<p><b>Comment:</b> {escape(comment)}</p>" if comment not in _NO_COMMENT else ""


def _verdict(cell: NotebookNode) -> str:
    shown = [each.data["text/html"] for each in cell.get("outputs", ()) if status(each)]
    grade = cell.metadata.nbgrader
    by_hand = grade.score != (0 if errors(cell) else grade.points)
    remark = "<p>Your instructor set this mark. The check said:</p>" if by_hand else ""
    return remark + "".join(shown or map(_trouble, errors(cell)))


def _trouble(words: str) -> str:
    return f'<p class="trouble">{escape(words)}</p>'
