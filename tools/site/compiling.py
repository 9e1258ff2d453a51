"""Run in Pyodide by `bytecode.py`: start as a lesson does, then compile all that was imported."""

import importlib.util
import py_compile
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import micropip  # noqa: F401
from IPython.core import application, shellapp  # noqa: F401
from IPython.core.interactiveshell import InteractiveShell

import puzzlelib

InteractiveShell.instance()
for name in puzzlelib.__all__:  # Most are imported at their first use.
    getattr(puzzlelib, name)
puzzlelib.play(puzzlelib.Frogs(1))

imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
stdlib = next(path for path in sys.path if path.endswith(".zip"))
packages = Path(micropip.__file__).parents[1]
source, compiled = Path("source.py"), Path("source.pyc")

for file in Path("/archives").iterdir():
    is_wheel = file.suffix == ".whl"
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        for name in archive.namelist():
            path = f"{packages if is_wheel else stdlib}/{name}"
            if name.endswith(".py") and path in imported:
                source.write_bytes(archive.read(name))
                # Unpacking changes a file's date, so the bytecode is matched to it by content.
                by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
                py_compile.compile(source, compiled, path, doraise=True, invalidation_mode=by_hash)
                # A zip that is imported from as it stands has no __pycache__.
                place = importlib.util.cache_from_source(name) if is_wheel else f"{name}c"
                archive.writestr(place, compiled.read_bytes())
