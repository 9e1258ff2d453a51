"""`try/`: a page to paste a search into."""

import shutil
import tomllib
from pathlib import Path

from markupsafe import Markup

from puzzlelib.language import tr
from puzzlelib.widgets.frames.export import SCRIPT, player, stored_film
from tools.site.inside import trying
from tools.site.templates import PAGES, write_page

EXAMPLES = tomllib.loads((PAGES / "try" / "examples.toml").read_text(encoding="utf-8"))
MOST_CHARACTERS = {"code": 20_000, "call": 5_000, "expected": 5_000}


def build(site: Path, pyodide_url: str, editions: list[str]) -> None:
    (site / "try").mkdir(exist_ok=True)
    for name in "try.css", "try.js", "editor.js", "drafts.js":
        shutil.copy(PAGES / "try" / name, site / "try")
    (site / "try" / "player.js").write_text(SCRIPT, encoding="utf-8")
    examples = {
        name: each | {"title": tr(each["title"]), "code": tr(each["code"])}
        for name, each in EXAMPLES.items()
    }
    first = _first_run(next(iter(examples.values())))
    data = {"examples": examples, "most": MOST_CHARACTERS, "first": first}
    elsewhere = pyodide_url.rpartition("/")[0] + "/" if "://" in pyodide_url else ""
    values = {"data": data, "player": Markup(player()), "elsewhere": elsewhere}
    write_page(site, "try/index.html", "try/index.html", editions, **values)


def _first_run(example: dict) -> dict:
    """The first example with all its frames, so that it works before Python has loaded."""
    shown = trying.run(example["code"], example["call"], example["expected"])
    by_call = next(iter(trying.latest.values()))
    opening = {"pace": 0, "index": by_call.telling_step()}
    return {**shown, "film": stored_film(trying.latest, by_call, None) | {"opening": opening}}
