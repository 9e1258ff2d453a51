"""The `puzzlelib` command. The work is done in `puzzlelib.course`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from puzzlelib.course import CourseError
from puzzlelib.course.copies import write_copies

DEFAULT_FOLDER = "puzzlelib-lessons"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with `arguments`, or with the program's own. Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show 课程.
    parser = _parser()
    options, for_lab = parser.parse_known_args(arguments)
    try:
        if options.command == "lab":
            _lab(for_lab, options.solutions)
        else:
            options.run(parser.parse_args(arguments))
    except (CourseError, OSError) as error:
        print(f"puzzlelib: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("puzzlelib", description="A course on depth-first search.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        usage="puzzlelib lab [DIR] [--no-solutions] [flags for JupyterLab]",
        help="copy the lessons and open the first in JupyterLab",
        description=f"DIR defaults to {DEFAULT_FOLDER}. No file is ever overwritten.",
    )
    copy = commands.add_parser("copy", help="copy the lessons, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=_path)
    copy.set_defaults(run=lambda options: _copy(options.folder, options.solutions))
    for each in lab, copy:
        each.add_argument(
            "--no-solutions", dest="solutions", action="store_false", help="no hints or answers"
        )
    return parser


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # Path.expanduser raises on a name such as ~lessons.


def _copy(folder: Path, solutions: bool) -> None:
    try:
        written = write_copies(folder, solutions=solutions)
    except OSError as error:
        problem = f"cannot write to {folder}: {error.strerror}. Choose another folder."
        raise CourseError(problem) from error
    for path, is_new in written.items():
        print(f"{'wrote' if is_new else 'kept '} {path}")
    if not all(written.values()):
        answers = "" if solutions else ", and may still hold solutions"
        print(f"Kept files were not changed{answers}. For a fresh copy of one, rename it first.")


def _lab(words: Sequence[str], solutions: bool) -> None:
    from puzzlelib.course import lab

    name, flags = lab.folder_and_flags(words)
    folder = _path(name or DEFAULT_FOLDER)
    _copy(folder, solutions)
    sys.stdout.flush()
    lab.open_lab(folder, flags)
