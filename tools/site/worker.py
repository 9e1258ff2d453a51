"""The pages' own Python, with no Jupyter: what `pages/worker.js` loads."""

import json
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from puzzlelib.language import LOCALE, languages
from tools.site.bytecode import STDLIB, add_bytecode
from tools.site.pyodide import Pyodide
from tools.site.templates import PAGES

# The files of each archive. Only the first is fetched at the start, and the rest when imported.
_ARCHIVES = {
    "packages": r"wcwidth/|polib.py|puzzlelib/(?!course/|exercises/|locale/)"
    r"|pygments/(\w+|filters/__init__|lexers/(__init__|_mapping|python))\.py",
    "networkx": "networkx/",
    "tqdm": "tqdm/",
}
_START = """
import sys
sys.path += ["/site-packages/packages.zip", "/site-packages/networkx.zip"]
from tools.site.inside import calls, games, trying
trying.run("def f(n): return n and f(n - 1)", "f(2)", "1")
trying.frame(0, 0)
import networkx, polib
"""


def build(site: Path, wheels: Path, pyodide: Pyodide) -> None:
    folder = site / "python"
    folder.mkdir()
    files = {}
    for wheel in sorted(wheels.iterdir()):
        with ZipFile(wheel) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    for title, wanted in _ARCHIVES.items():
        with ZipFile(folder / f"{title}.zip", "w", ZIP_DEFLATED) as archive:
            for name in filter(re.compile(wanted).match, files):
                archive.writestr(name, files[name])
    for code in languages()[1:]:
        with ZipFile(folder / f"{code}.zip", "w", ZIP_DEFLATED) as archive:
            for path in (LOCALE / code).glob("*.po"):
                if path.stem not in ("course", "exercises"):
                    archive.write(path, f"{code}/{path.name}")
    with ZipFile(folder / "packages.zip", "a", ZIP_DEFLATED) as archive:
        for package in "tools", "tools/site":
            archive.writestr(f"{package}/__init__.py", "")
        for module in Path(__file__).with_name("inside").glob("*.py"):
            archive.write(module, f"tools/site/inside/{module.name}")
    settings = {
        "pyodide": pyodide.url_from("../"),
        "stdlib": STDLIB if add_bytecode(folder, pyodide.local, _START) else None,
        "later": list(_ARCHIVES)[1:],
    }
    script = (PAGES / "worker.js").read_text(encoding="utf-8")
    (folder / "worker.js").write_text(
        f"const settings = {json.dumps(settings)};\n{script}", "utf-8"
    )
