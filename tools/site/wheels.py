"""The packages that the browser's Python needs."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools.lessons import ROOT

_UNUSED = re.compile("^puzzlelib/lessons/|/tests/|/django-stubs/|/typeshed/(third_party|stdlib/2)/")


def gather(folder: Path) -> Path:
    pure = "--only-binary=:all:", "--platform=any", "--python-version=3.14"
    listed = Path(__file__).with_suffix(".txt")
    run_module("pip", "download", "--no-deps", *pure, "-r", listed, "--dest", folder)
    run_module("pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    for wheel in folder.iterdir():
        _trim(wheel)
    return folder


def _trim(wheel: Path) -> None:
    """Every file is unpacked at each start, so leave out those that are never read."""
    with ZipFile(wheel) as whole:
        kept = {name: whole.read(name) for name in whole.namelist() if not _UNUSED.search(name)}
    with ZipFile(wheel, "w", ZIP_DEFLATED) as trimmed:
        for name, content in kept.items():
            trimmed.writestr(name, content)


def run_module(*arguments: str | Path, cwd: Path | None = None) -> None:
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}{arguments[0]} failed, as shown above.")
