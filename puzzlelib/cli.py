"""The `puzzlelib` command: copy the lessons out, open them, or write a handout."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_FOLDER = "puzzlelib-lessons"
_LAB_SWITCHES = ("--no-browser", "--allow-root", "--debug")


def lessons() -> list[Path]:
    """The lessons that a wheel carries, or those beside the package in a checkout."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def handout(notebook: bytes) -> bytes:
    content = json.loads(notebook)
    content["cells"] = [
        cell for cell in content["cells"] if "solution" not in cell["metadata"].get("tags", ())
    ]
    return (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(folder: Path, solutions: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    kept = 0
    for lesson in lessons():
        content = lesson.read_bytes()
        written = _write_new(folder / lesson.name, content if solutions else handout(content))
        kept += not written
        print(f"{'wrote' if written else 'kept '} {folder / lesson.name}")
    if kept:
        answers = "" if solutions else ", and may still hold solutions"
        print(f"Kept files were not changed{answers}. For a fresh copy of one, rename it first.")


def _write_new(target: Path, content: bytes) -> bool:
    try:
        file = target.open("xb")  # "x" refuses a file that exists, however it came to be there.
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # or the next run would keep half a lesson
        raise
    return True


def open_lab(folder: Path, flags: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *flags])  # type: ignore[no-untyped-call]


def _folder_and_flags(words: list[str]) -> tuple[Path, list[str]]:
    """Find DIR among Lab's flags, without taking the 9000 of `--port 9000` for it."""
    for index, word in enumerate(words):
        before = words[index - 1] if index else ""
        wants_value = before.startswith("-") and "=" not in before and before not in _LAB_SWITCHES
        if not word.startswith("-") and not wants_value:
            return Path(word), words[:index] + words[index + 1 :]
    return Path(DEFAULT_FOLDER), words


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="puzzlelib", description="A course on depth-first search."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "lab",
        usage="puzzlelib lab [DIR] [flags for JupyterLab]",
        help="copy the lessons and open the first in JupyterLab",
        description=f"DIR defaults to {DEFAULT_FOLDER}. No file is ever overwritten.",
    )
    copy = commands.add_parser("copy", help="copy the lessons, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=Path)
    copy.add_argument("--no-solutions", action="store_true", help="leave out hints and answers")
    options, rest = parser.parse_known_args(arguments)
    if options.command == "copy":
        options = parser.parse_args(arguments)
    folder, flags = (options.folder, []) if options.command == "copy" else _folder_and_flags(rest)
    folder = folder.expanduser()
    try:
        copy_lessons(folder, solutions=not getattr(options, "no_solutions", False))
    except OSError as error:
        print(
            f"puzzlelib: cannot write to {folder}: {error.strerror}. Choose another folder.",
            file=sys.stderr,
        )
        return 1
    if options.command == "lab":
        sys.stdout.flush()
        open_lab(folder, flags)
    return 0
