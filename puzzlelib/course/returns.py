"""Finding each student's work among the files that came back."""

import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path

from nbformat import NotebookNode

from puzzlelib.course import CourseError
from puzzlelib.course.cells import is_answer
from puzzlelib.course.notebooks import read
from puzzlelib.course.restoring import resembles

Cells = list[NotebookNode]
_UNREADABLE = CourseError, OSError, zipfile.BadZipFile, zlib.error, RuntimeError


@dataclass
class Returned:
    """One student's work by assignment, and remarks on the files that were passed over."""

    work: dict[str, Cells] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def top_level(returned: Path, assignments: Collection[str]) -> list[Traversable]:
    """The students' folders, and any files that lie beside them."""
    if returned.is_dir():
        return _inside(returned)
    try:
        entries = _inside(zipfile.Path(zipfile.ZipFile(returned, metadata_encoding="utf-8")))
    except (zipfile.BadZipFile, UnicodeDecodeError) as error:
        problem = f"{returned} cannot be read as a zip file. Unpack it, and give the folder."
        raise CourseError(problem) from error
    if len(entries) == 1 and entries[0].is_dir():  # Zipping a folder puts that folder on top.
        within = _inside(entries[0])
        if any(each.is_dir() and each.name not in assignments for each in within):
            return within
    return entries


def student_name(folder: Traversable) -> str:
    return unicodedata.normalize("NFC", folder.name)  # macOS spells é as two characters.


def sort_out(folder: Traversable, released: dict[str, Cells]) -> Returned:
    """Match the files in a student's folder to assignments by content, as names get changed."""
    returned, versions = Returned(), dict[str, list[tuple[str, Cells]]]()
    for path, file in _notebooks(folder):
        try:
            cells = read(file).cells
        except _UNREADABLE:
            returned.remarks.append(f"{path} is damaged, or is not a notebook.")
            continue
        share = {name: resembles(cells, each) / len(each) for name, each in released.items()}
        name = Path(path).stem
        if share[best := max(share, key=share.__getitem__)] > 0.5:
            name = best
        if name in released:
            versions.setdefault(name, []).append((path, cells))
        else:
            returned.remarks.append(f"{path} matches no assignment, and was not marked.")
    for name, files in versions.items():
        # Between equals, "03 (1).ipynb" is a later download than "03.ipynb".
        path, returned.work[name] = max(
            files, key=lambda file: (_answered(file[1], released[name]), len(file[0]), file[0])
        )
        if len(files) > 1:
            returned.remarks.append(f"{len(files)} files hold {name}. {path} was marked.")
    return returned


def _answered(theirs: Cells, released: Cells) -> int:
    sources = {cell.source for cell in theirs}
    return sum(is_answer(cell) and cell.source not in sources for cell in released)


def _inside(folder: Traversable) -> list[Traversable]:
    entries = sorted(folder.iterdir(), key=lambda each: each.name)
    return [each for each in entries if not each.name.startswith((".", "__MACOSX"))]


def _notebooks(folder: Traversable, within: str = "") -> Iterator[tuple[str, Traversable]]:
    for each in _inside(folder):
        if each.is_dir():
            yield from _notebooks(each, f"{within}{each.name}/")
        elif ".ipynb" in each.name.lower():  # Some browsers save it as .ipynb.json or .ipynb.txt.
            yield within + each.name, each
