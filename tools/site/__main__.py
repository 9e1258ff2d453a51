"""Build the site: `make site`."""

import argparse
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from puzzlelib.course.copies import write_copies
from puzzlelib.language import languages, speaking
from tools.site import lite, reading, try_page, wheels, worker
from tools.site.pyodide import publish

_STAMP = ".puzzlelib-site"


def build(folder: Path, editions: dict[str, list[Path]], pyodide: Path | None) -> None:
    """Replace the site in `folder`. A build that fails leaves the old one as it was.

    editions: the lessons, by their language.
    """
    if folder.exists() and any(folder.iterdir()) and not (folder / _STAMP).exists():
        raise SystemExit(f"{folder} holds files that this did not write. Remove it first.")
    if pyodide and not (pyodide / "pyodide.mjs").exists():
        raise SystemExit(f"{pyodide} has no pyodide.mjs. Give the folder of an unpacked Pyodide.")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        site.mkdir()
        python = publish(site, pyodide, Path(scratch))
        print("Building JupyterLite, and the pages' own Python", flush=True)
        packages = wheels.gather(Path(scratch, "wheels"))
        with ProcessPoolExecutor(2) as pool:  # Threads would share the language, which changes.
            lab = pool.submit(lite.build, site, editions, packages, python)
            own = pool.submit(worker.build, site, packages, python)
            for code, lessons in editions.items():
                print(f"Running {len(lessons)} lessons in {code}, for their pictures", flush=True)
                with speaking(code):
                    try_page.build(site, python.url, list(editions))
                    reading.build(site, lessons, list(editions))
            for built in lab, own:
                built.result()
        (site / _STAMP).touch()
        (site / ".nojekyll").touch()  # for GitHub Pages
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-solutions", action="store_true", help="leave out hints and answers")
    parser.add_argument(
        "--pyodide", type=Path, metavar="DIR", help="publish this unpacked Pyodide with the site"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as copies:
        write = partial(write_copies, solutions=not options.no_solutions)
        editions = {code: list(write(Path(copies, code), language=code)) for code in languages()}
        build(options.folder, editions, options.pyodide)
    print(f"To see it: python3 -m http.server --bind 127.0.0.1 --directory {options.folder}")
