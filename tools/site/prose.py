"""A lesson's Markdown as the HTML of a reading page."""

from pathlib import PurePosixPath

from bs4 import BeautifulSoup
from markupsafe import Markup
from nbconvert.filters import markdown2html_mistune

NOTEBOOK_ONLY = "notebook-only"  # the class of a span, or the tag of a cell


def prose(markdown: str) -> Markup:
    """Links lead to pages, and what makes sense only in a notebook is left out."""
    html = BeautifulSoup(markdown2html_mistune(markdown), "html.parser")
    for span in html.select(f"span.{NOTEBOOK_ONLY}"):
        around = span.parent
        span.extract()
        if around.name in ("p", "li") and not around.decode_contents().strip():
            around.extract()
    for link in html.select("a[href*='.ipynb']:not([href*='://'])"):
        link["href"] = link["href"].removeprefix("../notebooks/").replace(".ipynb", ".html")
    for link in html.select("a[href$='.md']:not([href*='://'])"):
        link["href"] = PurePosixPath(link["href"]).stem + ".html"
    for table in html.select("table"):  # A narrow screen may show a row with no heading over it.
        for row in table.select("tbody tr"):
            for heading, cell in zip(table.select("th"), row.select("td"), strict=False):
                cell["data-column"] = heading.get_text()
    return Markup(html)
