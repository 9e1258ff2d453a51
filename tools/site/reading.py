"""The lessons as the pages of a book. Only their games need Python."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from puzzlelib import Frogs, Pipes, draw_path, draw_state, solve
from puzzlelib.course.notebooks import linked_pages
from puzzlelib.course.translation import SWITCH, translated_page
from puzzlelib.language import language, tr
from puzzlelib.widgets.frames.export import STYLE
from tools.lessons import NO_PNG, ROOT, WIDGET_VIEW, aims, read, run, tagged
from tools.site.prose import NOTEBOOK_ONLY, prose
from tools.site.steppers import EVERY_STEP_UNTIL, GAME, SAVED
from tools.site.templates import PAGES, edition, templates, write_page

_START = f"import sys; sys.path.append({str(ROOT)!r})\n{NO_PNG}\n%load_ext tools.site.steppers"
# A page may not measure a frame from another file, so the frame reports its own height.
_REPORT_HEIGHT = """<script>new ResizeObserver(() => parent.postMessage(
{height: document.documentElement.getBoundingClientRect().height}, "*"
)).observe(document.documentElement)</script>"""


def build(site: Path, lessons: list[Path], editions: list[str]) -> None:
    folder = site / edition(language())
    (folder / "steppers").mkdir(parents=True)
    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:  # Each waits on a kernel.
        chapters = list(pool.map(_chapter, lessons, [folder] * len(lessons)))
    templates.filters.update(prose=prose, python=_python, strip_ansi=strip_ansi)
    templates.globals.update(
        SAVED=SAVED, GAME=GAME, WIDGET=WIDGET_VIEW, EVERY_STEP_UNTIL=EVERY_STEP_UNTIL
    )
    for previous, lesson, following in zip(
        [None, *chapters[:-1]], chapters, [*chapters[1:], None], strict=True
    ):
        around = {"previous": previous, "next": following}
        write_page(site, lesson["page"], "lesson.html", editions, lesson=lesson, **around)
    write_page(site, "index.html", "contents.html", editions, lessons=chapters, cover=_cover())
    for page in linked_pages():
        text = translated_page(page.read_text(encoding="utf-8"), page.stem, language())
        title = text.partition("\n")[0].lstrip("# ")
        values = {"name": page.stem, "title": title, "text": text}
        write_page(site, f"{page.stem}.html", "doc.html", editions, **values)
    for name in "book.css", "book.js", "python.js", "games.js":
        shutil.copy(PAGES / name, site)
    (site / "frames.css").write_text(STYLE, encoding="utf-8")


def _chapter(lesson: Path, folder: Path) -> dict:
    notebook = read(lesson)
    run(notebook, _START)
    shown = [data for cell in notebook.cells for data in _shown(cell)]
    for index, stepper in enumerate((data[SAVED] for data in shown if SAVED in data), 1):
        stepper["file"] = f"steppers/{lesson.stem}-{index}.html"
        page = stepper.pop("page") + _REPORT_HEIGHT
        (folder / stepper["file"]).write_text(page, encoding="utf-8")
    heading, _, notebook.cells[0].source = notebook.cells[0].source.partition("\n")
    number, _, title = heading.lstrip("# ").rpartition(". ")
    left_out = [SWITCH, *(cell.id for cell in tagged(notebook, NOTEBOOK_ONLY))]
    cells = [cell for cell in notebook.cells if cell.id not in left_out]
    games = [at for at, cell in enumerate(cells) if any(GAME in data for data in _shown(cell))]
    return {
        "number": number,
        "title": title,
        "aim": tr(aims().get(lesson.name, "")),
        "page": f"{lesson.stem}.html",
        "run": f"run/lab/index.html?path={lesson.name}",
        "cells": cells,
        "first_game": games[0] if games else None,
    }


def _shown(cell: NotebookNode) -> list[dict]:
    return [output.get("data", {}) for output in cell.get("outputs", ())]


def _cover() -> dict[str, str]:
    frogs, pipes = Frogs(2), Pipes.example()
    return {
        "frogs": draw_state(frogs, frogs.start).svg(on_paper=False),
        "pipes": draw_path(pipes, solve(pipes).path).svg(on_paper=False),
        "code": "for x in choices:\n    path.append(x)\n    search(path)\n    path.pop()",
    }


def _python(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))
