"""The page that a student gets back. nbgrader's own would show the hidden checks."""

from html import escape
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from puzzlelib.course.marks_file import has_mark, total
from puzzlelib.course.notebooks import ADDED, errors, is_check, role, tags, verdict, verdicts
from puzzlelib.course.students import name_of
from puzzlelib.language import language, speaking, tr
from puzzlelib.pictures import palette

_HEAD = f"""<meta charset="utf-8">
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
    """With this, `nbgrader generate_feedback` writes our page too."""

    def _file_extension_default(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **_: Any) -> Any:
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as gradebook:
            submission = gradebook.find_submission(about["assignment"], about["student"])
            return page(submission, nb), resources | {"output_extension": ".html"}


def page(submission: Any, marked: NotebookNode | None, handed_out_in: str = "en") -> str:
    """The gradebook's marks, with the code and the verdicts of the `marked` notebook.

    It is in the language that those verdicts were given in, or else in that of the homework.
    """
    with speaking(next((each.language for each in verdicts(marked).values()), handed_out_in)):
        return _page(submission, marked)


def _page(submission: Any, marked: NotebookNode | None) -> str:
    title, student = escape(submission.name), escape(name_of(submission.student))
    parts = [
        f'<!DOCTYPE html>\n<html lang="{language()}">',
        f"{_HEAD}<title>{title}</title><h1>{title}</h1>",
        f"<p>{student}: <b>{_out_of(total(submission), submission)}</b></p>",
    ]
    if penalty := submission.late_submission_penalty:
        late = tr("Your work was late, which took {penalty:g} off the total.", penalty=penalty)
        parts.append(_trouble(late))
    # A stored course may hold the bare stubs in place of a missing file, with a remark to say so.
    cells = (
        marked.cells if marked and not marked.metadata.get("puzzlelib", {}).get("remarks") else []
    )
    if not cells:
        parts.append(_trouble(tr("No file of yours was marked for this homework.")))
    by_role = {role(cell): cell for cell in cells}
    for notebook in submission.notebooks:
        comments = {each.name: each.manual_comment for each in notebook.comments}
        for grade in sorted(
            notebook.grades, key=lambda it: notebook.notebook.grade_cells.index(it.cell)
        ):
            answer, check = by_role.get(f"{grade.name}-answer"), by_role.get(grade.name)
            mark = _out_of(grade.score, grade) if has_mark(grade) else tr("no mark yet")
            parts += [f"<h2>{escape(grade.name)} <span>{mark}</span></h2>", _code(answer)]
            if comment := comments.get(f"{grade.name}-answer") or comments.get(grade.name):
                parts.append(tr("<p><b>Comment:</b> {comment}</p>", comment=escape(comment)))
            if grade.manual_score is not None:
                parts.append(tr("<p>Your instructor set this mark.</p>"))
            if check and is_check(check):
                parts.append(verdict(check).html or _trouble(verdict(check).text))
    answers = "\n".join(cell.source for cell in cells if role(cell))
    code = (cell for cell in cells if cell.cell_type == "code" and not role(cell))
    if rest := [it for it in code if errors(it) or ADDED in tags(it) and it.source not in answers]:
        parts += [tr("<h2>Your other code, and any errors</h2>"), *map(_code, rest)]
    return "\n".join(parts)


def _out_of(score: float, whole: Any) -> str:
    return tr("{score:g} of {most:g}", score=score, most=whole.max_score)


def _code(cell: NotebookNode | None) -> str:
    if not cell or not cell.source:
        return ""
    code: str = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
    return code + "".join(map(_trouble, errors(cell)))


def _trouble(words: str) -> str:
    return f'<p class="trouble">{escape(words)}</p>'
