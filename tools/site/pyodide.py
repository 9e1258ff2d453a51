"""Where browsers get Python from: the site itself, or Pyodide's public CDN."""

import shutil
import subprocess
import tarfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

_MODULES = {"pyodide.mjs": "pyodide.module.js", "pyodide.asm.mjs": "pyodide.asm.module.js"}


class Pyodide(NamedTuple):
    url: str  # of its module: whole, or from the site's root
    local: Path | None  # the same release on this machine, if it can be had

    def url_from(self, root: str) -> str:
        return self.url if urlsplit(self.url).scheme else root + self.url


def publish(site: Path, distribution: Path | None, scratch: Path) -> Pyodide:
    """Copy an unpacked `distribution` into the site. With none, browsers fetch the public one."""
    if distribution is None:
        from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

        with suppress(OSError, subprocess.CalledProcessError):  # It is wanted only for bytecode.
            distribution = npm_pyodide(scratch)
        return Pyodide(f"{PYODIDE_CDN_URL}/pyodide.mjs", distribution)
    folder = shutil.copytree(distribution, site / "pyodide")
    # A browser refuses a module with no type, and stock nginx gives .mjs none.
    for old, new in _MODULES.items():
        script = (folder / old).read_bytes()
        for each in _MODULES.items():
            script = script.replace(*map(str.encode, each))
        (folder / new).write_bytes(script)
        (folder / old).unlink()
    return Pyodide(f"pyodide/{_MODULES['pyodide.mjs']}", distribution)


def npm_pyodide(scratch: Path) -> Path:
    """Fetch npm's Pyodide, which has the interpreter and none of the packages."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    subprocess.run(["npm", "pack", "-s", f"pyodide@{PYODIDE_VERSION}"], cwd=scratch, check=True)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "package"
