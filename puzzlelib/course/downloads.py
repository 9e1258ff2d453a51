"""Finding each student's work in what came back: folders, or a learning platform's download."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbgrader.utils import parse_utc

from puzzlelib.course import CourseError
from puzzlelib.course.names import made, statements
from puzzlelib.course.notebooks import Cells, read, role
from puzzlelib.course.students import Person, folded

Entry = Path | zipfile.Path
MOST_BYTES = 100 * 10**6  # in one file of a zip
_UNREADABLE = CourseError, OSError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError
# The whole match is what a file of feedback must begin with.
_PLATFORMS = {
    "Moodle": r"(?P<name>[^_]+)_(?P<id>\d+)_assignsubmission_[a-z]+",
    "Blackboard": r".+?_(?P<name>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}",
    "Canvas": r"(?!(LATE_)?anon_)(?P<name>\w*?)(_LATE)?_(?P<id>[1-9]\d*)_([1-9]\d*(?=_)|text|link)",
}


@dataclass
class Returned:
    """What one person handed in."""

    person: Person
    address: str = ""  # what the platform matches a file of feedback on
    work: dict[str, dict[str, Cells]] = field(default_factory=dict)  # by assignment, then by file
    timestamps: dict[str, str] = field(default_factory=dict)  # nbgrader's, by assignment
    unmarked: list[str] = field(default_factory=list)  # a sentence for each other file


def sender(entry: str, usernames: Collection[str] = ()) -> tuple[Person, str]:
    """Whose file or folder this is, by its name, and the address for their feedback."""
    entry = unicodedata.normalize("NFC", entry)  # macOS spells é as two characters.
    for platform, pattern in _PLATFORMS.items():
        if match := re.match(pattern, entry):
            name, handle = match["name"], match["id"]
            if platform == "Blackboard":  # Both its title and its username may have a _ in them.
                fits = (it for it in usernames if f"_{it}_attempt_" in match[0])
                name = handle = max(fits, key=len, default=handle)
            return Person(platform, handle, name, "" if platform == "Moodle" else handle), match[0]
    name = re.sub(r"(?i)\.zip$", "", entry)
    return Person("", name, name), ""


def lateness(paths: Iterable[str]) -> list[int]:
    """Greater for later work. Canvas numbers its files, and Blackboard dates its attempts."""
    named = [sender(path.partition("/")[0]) for path in paths]
    counted = [(it.platform, [*map(int, re.findall(r"\d+", address))]) for it, address in named]
    ends = {"Canvas": 1, "Blackboard": 6}
    return max((numbers[-ends[name] :] for name, numbers in counted if name in ends), default=[])


def collect(
    returned: Path, homework: dict[str, Cells], known: Collection[str]
) -> tuple[list[Returned], list[str]]:
    """Each person's work, and the files that are nobody's. `known` has names and usernames."""
    returned.stat()
    try:
        entries = _inside(returned if returned.is_dir() else _opened(returned))
    except _UNREADABLE as error:
        problem = f"{returned} cannot be read as a zip file. Unpack it, and give the folder."
        raise CourseError(problem) from error
    strays, people = list[str](), dict[tuple[str, str], Returned]()
    while inner := _unwrapped(entries, homework, known, zipped=not returned.is_dir()):
        strays += [each.name for each in entries if not _is_folder(each)]
        entries = inner
    known = [*known, *_usernames(entries)]
    for entry in entries:
        person, address = sender(entry.name, known)
        if person.platform == "Canvas" and entry.is_dir():  # Canvas makes no folders.
            person, address = Person("", entry.name, entry.name), ""
        if not person.platform and not _is_folder(entry):
            strays.append(entry.name)
            continue
        theirs = people.setdefault(person.who, Returned(person, address))
        titles = {each.rpartition("_attempt_")[0] for each in (address, theirs.address)}
        if len(titles) > 1 and person.handle not in known:
            raise CourseError(f"The username in {entry.name} is in doubt. Add --gradebook.")
        _sort_out(entry, theirs, homework)
    return list(people.values()), strays


def _usernames(entries: list[Entry]) -> Iterator[str]:
    """Blackboard adds a receipt for each attempt, which begins "Name: Ann Lee (a_lee)"."""
    for each in entries:
        if each.name == f"{sender(each.name)[1]}.txt":
            yield from re.findall(r"\A.*\((.+)\)", each.read_bytes().decode(errors="replace"))


def _unwrapped(
    entries: list[Entry], homework: Collection[str], known: Collection[str], zipped: bool
) -> list[Entry]:
    """What is in the one folder here, if that is not one student's but holds the whole class."""
    folders = list(filter(_is_folder, entries))
    if len(folders) != 1 or any(sender(each.name)[0].platform for each in entries):
        return []
    if folded(folders[0].name) in map(folded, known):
        return []
    try:
        inner = _inside(folders[0] if folders[0].is_dir() else _opened(folders[0]))
    except _UNREADABLE:
        return []
    below = [each for each in inner if each.is_dir() and each.name not in homework]
    if any(sender(each.name)[0].platform for each in inner) or len(below) > (0 if zipped else 1):
        return inner
    return inner if _unwrapped(inner, homework, known, zipped) else []


def _sort_out(entry: Entry, theirs: Returned, homework: dict[str, Cells]) -> None:
    files = dict(_files(entry, entry.name))
    within = {sender(part)[0].who for path in files for part in path.split("/")[1:]}
    if not theirs.address and len({who for who in within if who[0]}) > 1:
        raise CourseError(f"{entry.name} holds a platform's download. Mark that by itself.")
    for path, file in files.items():
        if ".ipynb" in file.name.lower():  # Some browsers save it as .ipynb.json or .ipynb.txt.
            try:
                cells = read(_small(file)).cells
            except _UNREADABLE:
                theirs.unmarked.append(f"{path} is damaged, or is not a notebook.")
                continue
            if not (name := _assignment(cells, file.name, homework)):
                theirs.unmarked.append(f"{path} matches no one assignment.")
                continue
            theirs.work.setdefault(name, {})[path] = cells
            if stamp := files.get(path.removesuffix(file.name) + "timestamp.txt"):
                try:
                    theirs.timestamps[name] = f"{parse_utc(stamp.read_text('utf-8-sig').strip())}"
                except ValueError as error:
                    raise CourseError(f"The timestamp.txt beside {path} is no date.") from error
        elif file.name != "timestamp.txt":
            theirs.unmarked.append(f"{path} is neither a notebook nor a zip that can be read.")


def _assignment(cells: Cells, file: str, homework: dict[str, Cells]) -> str | None:
    """By the cells that it still has; else by its name; else by the answers that it defines."""
    ids = {str(each.id) for each in cells if not re.fullmatch(r"cell-\d+", str(each.id))}
    sources = {each.source for each in cells}

    def share(name: str) -> float:
        kept = [each.source in sources or each.id in ids for each in homework[name]]
        return sum(kept) / len(kept) if 2 * sum(kept) > len(kept) else 0

    def defines(name: str) -> int:
        return len(_made(cells) & _made([each for each in homework[name] if role(each)]))

    left = list(homework)
    for measure in share, lambda name: f"_{file}".endswith(f"_{name}.ipynb"), defines:
        fits = {name: measure(name) for name in left}
        left = [name for name in left if fits[name] == max(fits.values())]
        if len(left) == 1 and fits[left[0]]:
            return left[0]
    return None


def _made(cells: Cells) -> set[str]:
    return made(it for cell in cells if cell.cell_type == "code" for it in statements(cell.source))


def _files(entry: Entry, path: str, zips: int = 2) -> Iterator[tuple[str, Entry]]:
    try:
        inner = _inside(entry if entry.is_dir() or not zips else _opened(entry))
    except _UNREADABLE:
        yield path, entry
        return
    for each in inner:
        yield from _files(each, f"{path}/{each.name}", zips - (not entry.is_dir()))


def _is_folder(entry: Entry) -> bool:
    return entry.is_dir() or entry.name.lower().endswith(".zip")


def _small(file: Entry) -> Entry:
    if isinstance(file, zipfile.Path) and file.root.getinfo(file.at).file_size > MOST_BYTES:
        raise ValueError(file)
    return file


def _opened(file: Entry) -> zipfile.Path:
    if not _is_folder(file):
        raise ValueError(file)
    source = file if isinstance(file, Path) else io.BytesIO(_small(file).read_bytes())
    archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
    for each in archive.filelist:
        each.filename = each.filename.replace("\\", "/").removeprefix("./")  # Windows tools do so.
    archive.NameToInfo = {each.filename: each for each in archive.filelist}
    return zipfile.Path(archive)


def _inside(folder: Entry) -> list[Entry]:
    entries: list[Any] = sorted(folder.iterdir(), key=lambda each: each.name)
    return [each for each in entries if not each.name.startswith((".", "__MACOSX"))]
