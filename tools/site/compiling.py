"""Run in Pyodide by `bytecode.py`: compile all that has been imported."""

import sys

loaded = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
imported = {file for file in loaded if file and file.endswith(".py")}


def compile_archives() -> None:
    # These are imported only now, since a visit does not need them.
    import importlib.util
    import py_compile
    import site
    from pathlib import Path
    from zipfile import ZIP_DEFLATED, ZipFile

    files = list(Path("/site-packages").iterdir())
    # IPython shows a module's source and its docstrings. With no wheels, there is no IPython.
    is_lean = not any(file.suffix == ".whl" for file in files)
    stdlib = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    source, compiled = Path("source.py"), Path("source.pyc")
    # Unpacking changes a file's date, so the bytecode is matched to it by content.
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    for file in files:
        is_wheel, is_stdlib = file.suffix == ".whl", file.name == "python_stdlib.zip"
        home = site.getsitepackages()[0] if is_wheel else stdlib if is_stdlib else file
        with ZipFile(file) as archive:
            contents = {name: archive.read(name) for name in archive.namelist()}
        for name in [name for name in contents if f"{home}/{name}" in imported]:
            source.write_bytes(contents[name])
            level = 2 if is_lean and is_stdlib else 0
            py_compile.compile(source, compiled, f"{home}/{name}", True, level, by_hash)
            # A zip that is imported from as it stands has no __pycache__.
            place = importlib.util.cache_from_source(name) if is_wheel else f"{name}c"
            contents[place] = compiled.read_bytes()
            if is_lean and not name.startswith("tools/"):  # try/ copies some of its own source.
                del contents[name]
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)


compile_archives()
