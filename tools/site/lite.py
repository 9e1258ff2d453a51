"""The lessons in JupyterLite, with a Python that runs in the reader's browser."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

from puzzlelib.course.copies import write_pages
from tools.lessons import ROOT, read
from tools.site.bytecode import STDLIB, add_bytecode

HERE = Path(__file__).parent
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = _KERNEL, "@jupyter-widgets/jupyterlab-manager"
_FROM_WORKER = "../../../.."  # The kernel's script is in extensions/@jupyterlite/NAME/static/.
_UNUSED = re.compile("^puzzlelib/lessons/|/tests/|/django-stubs/|/typeshed/(third_party|stdlib/2)/")
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
}


def build(folder: Path, lessons: list[Path], pyodide: Path | None) -> None:
    """With no `pyodide`, a folder that holds a distribution, browsers fetch the public one."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        _write_lessons(source / "files", lessons)
        wheels = _gather_wheels(folder / "wheels")
        loading: dict = {"packages": [f"{_FROM_WORKER}/wheels/{name}" for name in wheels]}
        if add_bytecode(folder / "wheels", pyodide):
            loading["stdLibURL"] = f"wheels/{STDLIB}"
        if pyodide:
            shutil.copytree(pyodide, source / "static" / "pyodide")
        installed = Path(sysconfig.get_path("data"), "share", "jupyter", "labextensions")
        options = {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": True,  # or whatever else is installed would be published too
            "federated_extensions": [str(installed / name) for name in _EXTENSIONS],
            "output_dir": str(source / "built"),
        }
        (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        (source / "jupyter-lite.json").write_text(json.dumps(_page_options(loading)))
        (source / "overrides.json").write_text(json.dumps(_SETTINGS))
        _python("jupyterlite_core", "build", cwd=source)
        shutil.copytree(source / "built", folder, dirs_exist_ok=True)
    page = folder / "lab" / "index.html"
    script = f'<script type="module">{(HERE / "opening.js").read_text()}</script></body>'
    page.write_text(page.read_text(encoding="utf-8").replace("</body>", script), encoding="utf-8")


def _page_options(loading: dict) -> dict:
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "puzzlelib",
            "exposeAppInBrowser": True,
            "showLoadingIndicator": True,
            # A remembered layout would start one Python for each lesson that was ever opened.
            "enableMemoryStorage": True,
            "workspacesStorageDrivers": ["memoryStorageDriver"],
            "contentsStorageDrivers": ["asyncStorage"],  # IndexedDB, and never memory
            "litePluginSettings": {f"{_KERNEL}:kernel": {"loadPyodideOptions": loading}},
        },
    }


def _write_lessons(folder: Path, lessons: list[Path]) -> None:
    folder.mkdir()
    for lesson in lessons:
        notebook = read(lesson)
        if lesson == lessons[0]:
            words = (HERE / "welcome.md").read_text(encoding="utf-8")
            notebook.cells.insert(1, nbformat.v4.new_markdown_cell(words, id="in-the-browser"))
        notebook.metadata.kernelspec.name = "python"
        nbformat.write(notebook, folder / lesson.name)
    write_pages(folder)


def _gather_wheels(folder: Path) -> list[str]:
    pure = "--only-binary=:all:", "--platform=any", "--python-version=3.14"
    _python("pip", "download", "--no-deps", *pure, "-r", HERE / "wheels.txt", "--dest", folder)
    _python("pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    for wheel in folder.iterdir():
        _trim(wheel)
    with ZipFile(folder / "fetching-1-py3-none-any.whl", "w") as wheel:
        wheel.write(HERE / "fetching.py", "fetching.py")
        wheel.writestr("fetching-1.dist-info/METADATA", "Name: fetching\nVersion: 1\n")
        wheel.writestr(
            "fetching-1.data/data/etc/ipython/ipython_config.py",
            "c.InteractiveShellApp.extensions = ['fetching']\n",
        )
    return sorted(wheel.name for wheel in folder.iterdir())


def _trim(wheel: Path) -> None:
    """Every file is unpacked at each start, so leave out those that are never read."""
    with ZipFile(wheel) as whole:
        kept = {name: whole.read(name) for name in whole.namelist() if not _UNUSED.search(name)}
    with ZipFile(wheel, "w", ZIP_DEFLATED) as trimmed:
        for name, content in kept.items():
            trimmed.writestr(name, content)


def _python(*arguments, **options) -> None:
    done = subprocess.run(
        [sys.executable, "-m", *arguments], capture_output=True, text=True, **options
    )
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}{arguments[0]} failed, as shown above.")
