"""The lessons in JupyterLite, with a Python that runs in the reader's browser."""

import json
import shutil
import sysconfig
import tempfile
from pathlib import Path
from zipfile import ZipFile

import nbformat

from puzzlelib.course.copies import write_pages
from puzzlelib.course.translation import lab_settings, translated_page
from tools.lessons import read
from tools.site.bytecode import STDLIB, add_bytecode
from tools.site.pyodide import Pyodide
from tools.site.templates import edition
from tools.site.wheels import run_module

HERE = Path(__file__).parent
LAB = HERE / "lab"
_WAIT = "while (!window.jupyterapp) await new Promise(resume => setTimeout(resume, 20));\n"
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = _KERNEL, "@jupyter-widgets/jupyterlab-manager"
_KERNEL_EXTENSIONS = "fetching", "stack"
_WHEELS = "run/wheels"
_FROM_WORKER = "../../../.."  # The kernel's script is in extensions/@jupyterlite/NAME/static/.
_START = """
import micropip, puzzlelib
from IPython.core import application, interactiveshell, shellapp

interactiveshell.InteractiveShell.instance()
for name in puzzlelib.__all__:  # Most are imported at their first use.
    getattr(puzzlelib, name)
puzzlelib.play(puzzlelib.Frogs(1))
"""
# A progress bar would warn that it cannot start a thread, which it does not need.
_NO_THREADS = "import warnings; warnings.filterwarnings('ignore', 'tqdm:disabling monitor')"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}


def build(site: Path, editions: dict[str, list[Path]], wheels: Path, pyodide: Pyodide) -> None:
    """Each language has its own JupyterLite, and so its own saved work. They share the wheels."""
    names = _write_wheels(site / _WHEELS, wheels)
    has_bytecode = add_bytecode(site / _WHEELS, pyodide.local, _START)
    for code, lessons in editions.items():
        root = "../" * (1 + edition(code).count("/"))
        loading: dict = {"packages": [f"{_FROM_WORKER}/{root}{_WHEELS}/{name}" for name in names]}
        if has_bytecode:
            loading["stdLibURL"] = f"{root}{_WHEELS}/{STDLIB}"
        kernel = {"pyodideUrl": pyodide.url_from(f"../{root}"), "loadPyodideOptions": loading}
        _build_one(site / edition(code) / "run", lessons, code, kernel)


def _build_one(folder: Path, lessons: list[Path], code: str, kernel: dict) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        _write_lessons(source / "files", lessons, code)
        installed = Path(sysconfig.get_path("data"), "share", "jupyter", "labextensions")
        options = {  # Nothing that is installed is published unasked, except a language pack.
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": True if code == "en" else ["federated_extensions", "icons"],
            "federated_extensions": [str(installed / name) for name in _EXTENSIONS],
            "output_dir": str(source / "built"),
        }
        (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        (source / "jupyter-lite.json").write_text(json.dumps(_page_options(kernel)))
        (source / "overrides.json").write_text(json.dumps(_SETTINGS | lab_settings(code)))
        run_module("jupyterlite_core", "build", cwd=source)
        shutil.copytree(source / "built", folder, dirs_exist_ok=True)
    add_scripts(folder / "lab" / "index.html")


def add_scripts(page: Path) -> None:
    parts = [f"<style>{(LAB / 'touch.css').read_text(encoding='utf-8')}</style>"]
    for script in sorted(LAB.glob("*.js")):
        parts.append(f'<script type="module">{_WAIT}{script.read_text(encoding="utf-8")}</script>')
    html = page.read_text(encoding="utf-8").replace("</body>", f"{''.join(parts)}</body>")
    page.write_text(html, encoding="utf-8")


def _page_options(kernel: dict) -> dict:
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
            "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        },
    }


def _write_lessons(folder: Path, lessons: list[Path], code: str) -> None:
    folder.mkdir()
    for lesson in lessons:
        notebook = read(lesson)
        if lesson == lessons[0]:
            words = translated_page((LAB / "welcome.md").read_text("utf-8"), "welcome", code)
            notebook.cells.insert(1, nbformat.v4.new_markdown_cell(words, id="in-the-browser"))
        notebook.metadata.kernelspec.name = "python"
        nbformat.write(notebook, folder / lesson.name)
    write_pages(folder, code)


def _write_wheels(folder: Path, wheels: Path) -> list[str]:
    shutil.copytree(wheels, folder)
    with ZipFile(folder / "in_browser-1-py3-none-any.whl", "w") as wheel:
        for module in "__init__", *_KERNEL_EXTENSIONS:
            wheel.write(HERE / "inside" / f"{module}.py", f"tools/site/inside/{module}.py")
        wheel.writestr("in_browser-1.dist-info/METADATA", "Name: in-browser\nVersion: 1\n")
        names = [f"tools.site.inside.{module}" for module in _KERNEL_EXTENSIONS]
        wheel.writestr(
            "in_browser-1.data/data/etc/ipython/ipython_config.py",
            f"c.InteractiveShellApp.extensions = {names}\n{_NO_THREADS}",
        )
    return sorted(wheel.name for wheel in folder.iterdir())
