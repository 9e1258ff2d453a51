"""The course as linked HTML pages that need no kernel or network: `make site`."""

import re
import sys
from pathlib import Path

from jinja2 import DictLoader
from nbconvert import HTMLExporter

from tools.lessons import LESSONS, WIDGET_VIEW, read, run

# In the kernel, make each stepper save itself, and show the saved page in a frame.
SAVING_STEPPERS = """
def _set_up(folder, lesson):
    import itertools
    from puzzlelib.view.films.export import MOST_HTML_FRAMES
    from puzzlelib.view.widgets.stepping import Stepper

    numbers = itertools.count(1)

    def framed(self, **_):
        name, last = f"steppers/{lesson}-{next(numbers)}.html", self.slider.max
        stride = last // (MOST_HTML_FRAMES - 100) + 1
        steps = sorted({*range(min(99, last)), *range(0, last, stride), last})
        self.save(f"{folder}/{name}", steps=steps)
        note = f"<p>After step 99, this page keeps one step in {stride}.</p>" * (stride > 1)
        return {"text/html": f'<iframe title="Stepper" src="{name}"></iframe>{note}'}

    Stepper._repr_mimebundle_ = framed
"""

# nbconvert's own page, less the scripts that it would fetch from the network.
PAGE = """{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block html_head_css %}{{ super() }}<style>
main, nav { max-width: 1060px; margin: auto } nav { font: 14px sans-serif; padding: 8px }
iframe { width: 100%; height: 500px; border: 0 } summary { cursor: pointer }
nav a { color: #0072b2; text-decoration: underline }
</style>{% endblock %}
{% block body_header %}{{ super() }}<nav><a href="index.html">All lessons</a></nav>{% endblock %}
"""
INDEX = """<!doctype html><html lang="en"><meta charset="utf-8"><title>puzzlelib</title>
<body style="font: 18px/1.7 sans-serif; max-width: 40em; margin: 3em auto">
<h1>Depth-first search through puzzles</h1>
<p>The steppers on these pages work. The games, quizzes and exercises need JupyterLab.</p>
<ul style="list-style: none">{}</ul></html>
"""


def build(folder: Path) -> None:
    (folder / "steppers").mkdir(parents=True, exist_ok=True)
    exporter = HTMLExporter(extra_loaders=[DictLoader({"page": PAGE})], template_file="page")
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = True
    links = []
    for lesson in LESSONS:
        notebook = read(lesson)
        run(notebook, f"{SAVING_STEPPERS}\n_set_up({str(folder.resolve())!r}, {lesson.stem!r})")
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"\.ipynb\)", ".html)", cell.source)
            for output in cell.get("outputs", ()):
                if output.get("data", {}).pop(WIDGET_VIEW, None):
                    output.data["text/html"] += "<p><i>To play, run this in JupyterLab.</i></p>"
        title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
        page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title}})
        (folder / f"{lesson.stem}.html").write_text(page, encoding="utf-8")
        links.append(f'<li><a href="{lesson.stem}.html">{title}</a></li>')
    (folder / "index.html").write_text(INDEX.format("".join(links)), encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
    print(f"Open {sys.argv[1]}/index.html")
