"""The lessons as the pages of a book. They need no kernel and no network."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from puzzlelib import Frogs, Pipes, draw_path, draw_state, solve
from tools.lessons import ROOT, WIDGET_VIEW, read, run, tagged
from tools.site.prose import NOTEBOOK_ONLY, prose
from tools.site.steppers import EVERY_STEP_UNTIL, SAVED

PAGES = Path(__file__).parent / "pages"
# A page may not measure a frame from another file, so the frame reports its own height.
_REPORT_HEIGHT = """<script>new ResizeObserver(() => parent.postMessage(
{height: document.documentElement.getBoundingClientRect().height}, "*"
)).observe(document.documentElement)</script>"""


def build(folder: Path, lessons: list[Path]) -> None:
    (folder / "steppers").mkdir(parents=True)
    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:  # Each waits on a kernel.
        chapters = list(pool.map(_chapter, lessons, [folder] * len(lessons)))
    templates = Environment(
        loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined
    )
    templates.filters.update(prose=prose, python=_python, strip_ansi=strip_ansi)
    templates.globals.update(SAVED=SAVED, WIDGET=WIDGET_VIEW, EVERY_STEP_UNTIL=EVERY_STEP_UNTIL)

    def write(name, template, **values):
        page = templates.get_template(template).render(values)
        (folder / name).write_text(page, encoding="utf-8")

    for previous, chapter, following in zip(
        [None, *chapters[:-1]], chapters, [*chapters[1:], None], strict=True
    ):
        write(chapter["page"], "lesson.html", lesson=chapter, previous=previous, next=following)
    write("index.html", "contents.html", lessons=chapters, cover=_cover())
    for name in "book.css", "book.js":
        shutil.copy(PAGES / name, folder)


def _chapter(lesson: Path, folder: Path) -> dict:
    notebook = read(lesson)
    run(notebook, f"import sys; sys.path.append({str(ROOT)!r})\n%load_ext tools.site.steppers")
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", ())]
    for index, stepper in enumerate((data[SAVED] for data in shown if SAVED in data), 1):
        stepper["file"] = f"steppers/{lesson.stem}-{index}.html"
        page = stepper.pop("page") + _REPORT_HEIGHT
        (folder / stepper["file"]).write_text(page, encoding="utf-8")
    heading, _, notebook.cells[0].source = notebook.cells[0].source.partition("\n")
    number, _, title = heading.lstrip("# ").rpartition(". ")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    aim = re.search(rf"{re.escape(lesson.name)}\) \| (.+?) \|", readme)
    return {
        "number": number,
        "title": title,
        "aim": aim[1] if aim else "",
        "page": f"{lesson.stem}.html",
        "run": f"run/lab/index.html?path={lesson.name}",
        "cells": [cell for cell in notebook.cells if cell not in tagged(notebook, NOTEBOOK_ONLY)],
    }


def _cover() -> list[str]:
    frogs, pipes = Frogs(3), Pipes.example()
    pictures = draw_state(frogs, frogs.start), draw_path(pipes, solve(pipes).path)
    return [picture.svg(on_paper=False) for picture in pictures]


def _python(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))
