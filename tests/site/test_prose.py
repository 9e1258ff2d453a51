import re

import pytest
from bs4 import BeautifulSoup

from tools.lessons import LESSONS, read, tagged
from tools.site.prose import NOTEBOOK_ONLY, prose

ONLY = f'<span class="{NOTEBOOK_ONLY}">{{}}</span>'
NEEDS_A_NOTEBOOK = re.compile(
    r"Shift\+Enter|double\sclick|\brun\s(it\sagain|(the|that|this|both)\s(\w+\s){0,2}cells?\b)",
    re.I,
)


def test_a_marked_span_is_left_out_with_any_paragraph_that_it_empties():
    kept = prose(f"A *b*. {ONLY.format('Run `f`.')}\n\n{ONLY.format('**All** of it.')}\n\nC &lt;")
    assert kept.split() == ["<p>A", "<em>b</em>.", "</p>", "<p>C", "&lt;</p>"]


def test_only_links_to_lessons_become_links_to_pages():
    links = prose("[a](01_states.ipynb#Recap) [b](https://example.org/b.ipynb)")
    assert re.findall('href="(.*?)"', links) == [
        "01_states.html#Recap",
        "https://example.org/b.ipynb",
    ]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_reading_page_does_not_ask_for_a_cell_to_be_run(lesson):
    notebook = read(lesson)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell not in tagged(notebook, NOTEBOOK_ONLY):
            words = BeautifulSoup(prose(cell.source), "html.parser").get_text()
            assert not NEEDS_A_NOTEBOOK.search(words), f"Mark it as {ONLY.format('…')}"
