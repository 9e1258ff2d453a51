"""Bytecode for the modules that every visit imports: compiling is most of Python's start.

Bytecode suits one version of Python, so Pyodide itself makes it, under Node.js.
"""

import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

STDLIB = "python_stdlib.zip"
_RUN_IN_PYODIDE = """
import {readdirSync, readFileSync} from "node:fs";
import {pathToFileURL} from "node:url";
const [distribution, folder, start, script] = process.argv.slice(1);
const {loadPyodide} = await import(pathToFileURL(`${distribution}/pyodide.mjs`));
const wheels = readdirSync(folder).filter(name => name.endsWith(".whl"));
const pyodide = await loadPyodide({packages: wheels.map(name => `${folder}/${name}`)});
pyodide.mountNodeFS("/site-packages", folder);
pyodide.runPython(start);
pyodide.runPython(readFileSync(script, "utf8"));
"""


def add_bytecode(folder: Path, pyodide: Path | None, start: str) -> bool:
    """Compile what the code `start` imports, and return whether that worked.

    The bytecode goes in the wheels and zips of `folder`, and in a copy of `STDLIB` beside them.
    """
    if pyodide:
        with (
            tempfile.TemporaryDirectory() as scratch,
            suppress(OSError, subprocess.CalledProcessError),
        ):
            archives = shutil.copytree(folder, Path(scratch, "archives"))
            shutil.copyfile(pyodide / STDLIB, archives / STDLIB)
            given = pyodide.resolve(), archives, start, Path(__file__).with_name("compiling.py")
            command = "node", "--input-type=module", "--eval", _RUN_IN_PYODIDE, *given
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            shutil.copytree(archives, folder, dirs_exist_ok=True)
            return True
    print(
        "Node.js and npm are missing, or failed as shown above. "
        "The site will work, and its Python will take a few seconds longer to start."
    )
    return False
