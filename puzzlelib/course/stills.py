"""A widget dies with its kernel, so a stored notebook keeps only the widget's still."""

import re
from typing import Any

from puzzlelib.course.notebooks import Notebook

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_FIRST_STILLS = re.compile(
    r'<img alt="[^"]*" style="max-width:100%" src="data:image/svg\+xml;base64,[^"]*">'
)


def keep_stills(notebook: Notebook) -> None:
    """Drop the live view of each puzzlelib widget, and of no other."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if WIDGET_VIEW in output.get("data", ()) and _is_ours(output):
                del output["data"][WIDGET_VIEW]


def _is_ours(output: dict[str, Any]) -> bool:
    metadata = output.get("metadata", {})
    if metadata.get("puzzlelib") == {"still": True}:
        return True
    # Version 0.1 left no such sign, but all of its stills have one exact form.
    page = "".join(output["data"].get("text/html", ""))
    return set(metadata.get("image/png", ())) == {"alt", "width"} and bool(
        _FIRST_STILLS.fullmatch(page)
    )
