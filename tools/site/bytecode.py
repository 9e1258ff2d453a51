"""Bytecode for the modules that every visit imports: compiling is most of a kernel's start.

Bytecode suits one version of Python, so Pyodide itself makes it, under Node.js.
"""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

STDLIB = "python_stdlib.zip"
_RUN_IN_PYODIDE = """
import {readdirSync, readFileSync} from "node:fs";
import {pathToFileURL} from "node:url";
const [distribution, folder, script] = process.argv.slice(1);
const {loadPyodide} = await import(pathToFileURL(`${distribution}/pyodide.mjs`));
const wheels = readdirSync(folder).filter(name => name.endsWith(".whl"));
const pyodide = await loadPyodide({packages: wheels.map(name => `${folder}/${name}`)});
pyodide.mountNodeFS("/archives", folder);
pyodide.runPython(readFileSync(script, "utf8"));
"""


def npm_pyodide(scratch: Path) -> Path:
    """Fetch npm's Pyodide, which has the interpreter and none of the packages."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    subprocess.run(["npm", "pack", "-s", f"pyodide@{PYODIDE_VERSION}"], cwd=scratch, check=True)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "package"


def add_bytecode(wheels: Path, pyodide: Path | None) -> bool:
    """Add it to each wheel, and to a copy of `STDLIB` beside them. Returns whether that worked."""
    with tempfile.TemporaryDirectory() as scratch:
        archives = shutil.copytree(wheels, Path(scratch, "archives"))
        try:
            distribution = (pyodide or npm_pyodide(Path(scratch))).resolve()
            shutil.copyfile(distribution / STDLIB, archives / STDLIB)
            paths = distribution, archives, Path(__file__).with_name("compiling.py")
            command = "node", "--input-type=module", "--eval", _RUN_IN_PYODIDE, *paths
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        except (OSError, subprocess.CalledProcessError):
            print(
                "Node.js and npm are missing, or failed as shown above. "
                "The site will work, and its Python will take a few seconds longer to start."
            )
            return False
        shutil.copytree(archives, wheels, dirs_exist_ok=True)
    return True
