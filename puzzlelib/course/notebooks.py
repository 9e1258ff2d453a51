"""Finding, reading and writing notebooks, as the plain JSON that they are."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from puzzlelib.course import CourseError

Notebook = dict[str, Any]
Cell = dict[str, Any]


def lessons() -> list[Path]:
    """The lessons that a wheel carries, or those beside the package in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(path for path in folder.iterdir() if re.fullmatch(r"\d\d_\w+\.ipynb", path.name))


def read(path: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            tags(cell)
    except (ValueError, LookupError, TypeError) as error:
        raise CourseError(f"{path} is damaged, or is not a notebook.") from error
    return notebook


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def write_whole(target: Path, content: bytes) -> None:
    """Write under another name first, so that being killed never leaves half a file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.write_bytes(content)
        draft.replace(target)
