"""The `puzzlelib` command. The work is done in `puzzlelib.course`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from puzzlelib.course import CourseError
from puzzlelib.language import languages

DEFAULT_FOLDER = "puzzlelib-lessons"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with `arguments`, or with the program's own. Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show 课程.
    parser = _parser()
    options, for_lab = parser.parse_known_args(arguments)
    try:
        if options.command == "lab":
            _lab(for_lab, options)
        else:
            options.run(parser.parse_args(arguments))
    except FileNotFoundError as error:
        print(f"puzzlelib: there is no {error.filename}.", file=sys.stderr)
        return 1
    except PermissionError as error:
        print(f"puzzlelib: {error}. If that file is open, close it first.", file=sys.stderr)
        return 1
    except (CourseError, OSError) as error:
        print(f"puzzlelib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("puzzlelib: stopped. The same command goes on from here.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("puzzlelib", description="A course on depth-first search.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        usage="puzzlelib lab [DIR] [--no-solutions] [--lang LANG] [flags for JupyterLab]",
        help="copy the lessons and open the first in JupyterLab",
        description=f"DIR defaults to {DEFAULT_FOLDER}. No file is ever overwritten.",
    )
    copy = commands.add_parser("copy", help="copy the lessons, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=_path)
    copy.set_defaults(run=lambda options: _copy(options.folder, options))
    for each in lab, copy:
        each.add_argument(
            "--no-solutions", dest="solutions", action="store_false", help="no hints or answers"
        )
    homework = commands.add_parser("homework", help="add assignments to an nbgrader course")
    homework.add_argument("course", metavar="COURSE", type=_path, help="a folder, new or not")
    homework.add_argument(
        "lessons", metavar="LESSON", type=_path, nargs="+", help="a number, or your own notebook"
    )
    homework.set_defaults(run=_homework)
    for each in lab, copy, homework:
        each.add_argument("--lang", type=str.lower, choices=languages(), help="zh is Chinese")
    mark = commands.add_parser("mark", help="run returned homework; write marks and feedback")
    mark.add_argument("course", metavar="COURSE", type=_path)
    mark.add_argument(
        "returned", metavar="RETURNED", type=_path, help="a download, or students' folders"
    )
    mark.add_argument("--gradebook", metavar="FILE", type=_path, help="the export to fill in")
    mark.add_argument("--column", metavar="TITLE", help="its column, if it has several")
    mark.add_argument(
        "--only", metavar="ASSIGNMENT", nargs="+", default=[], help="pass over files for others"
    )
    mark.add_argument("--again", action="store_true", help="also run what has not changed")
    mark.set_defaults(run=_mark)
    return parser


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # Path.expanduser raises on a name such as ~lessons.


def _copy(folder: Path, options: argparse.Namespace) -> tuple[Path, str]:
    from puzzlelib.course.copies import edition, write_copies

    folder, language = edition(folder, options.lang)
    try:
        written = write_copies(folder, solutions=options.solutions, language=language)
    except OSError as error:
        problem = f"cannot write to {folder}: {error.strerror}. Choose another folder."
        raise CourseError(problem) from error
    for path, is_new in written.items():
        print(f"{'wrote' if is_new else 'kept '} {path}")
    if not all(written.values()):
        answers = "" if options.solutions else ", and may still hold solutions"
        print(f"Kept files were not changed{answers}. For a fresh copy of one, rename it first.")
    return folder, language


def _lab(words: Sequence[str], options: argparse.Namespace) -> None:
    from puzzlelib.course import lab

    name, flags = lab.folder_and_flags(words)
    folder, language = _copy(_path(name or DEFAULT_FOLDER), options)
    sys.stdout.flush()
    lab.open_lab(folder, flags, language)


def _homework(options: argparse.Namespace) -> None:
    _need_nbgrader()
    from puzzlelib.course.homework import set_homework

    set_homework(options.course, options.lessons, options.lang)


def _mark(options: argparse.Namespace) -> None:
    _need_nbgrader()
    from puzzlelib.course.exports import Export
    from puzzlelib.course.marking import mark

    if options.column and not options.gradebook:
        raise CourseError("--column needs --gradebook FILE.")
    export = options.gradebook and Export(options.gradebook, options.column)
    mark(options.course, options.returned, options.again, export, options.only)


def _need_nbgrader() -> None:
    if find_spec("nbgrader") is None:
        raise CourseError(f"This needs nbgrader. Run: {sys.executable} -m pip install nbgrader")
