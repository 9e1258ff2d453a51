"""Who is who: from a name in a download to one student of the gradebook, week after week."""

import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from puzzlelib.course import CourseError


@dataclass
class Person:
    """Someone as a download or a platform's export names them."""

    platform: str  # "Canvas", "Moodle" or "Blackboard"; or "" for a folder
    handle: str  # what tells them apart in this download, and in its export
    name: str
    key: str = ""  # an id that lasts from week to week
    other_keys: list[str] = field(default_factory=list)
    listed: bool = False  # in an export, which would show any namesake

    @property
    def who(self) -> tuple[str, str]:
        return self.platform, self.handle


def safe_name(name: str) -> str:
    """nbgrader puts the names of students and assignments into paths and patterns."""
    if re.fullmatch(r"\w([\w .-]{0,60}\w)?", name):
        return name
    letters = re.sub(r"\W", "_", name)[:50]
    return f"{letters}-{zlib.crc32(ascii(name).encode()):08x}"


def name_of(student: Any) -> str:
    """The id; or the name that the id was made from, if that was not safe."""
    made_from = student.last_name and safe_name(student.last_name) == student.id
    return str(student.last_name if made_from else student.id)


def folded(name: str | None) -> str:
    return " ".join(unicodedata.normalize("NFKC", name or "").casefold().split())


def identify(gradebook: Any, people: list[Person]) -> dict[tuple[str, str], Any]:
    """Each person's student, who is added if new. No student who is there already is changed."""
    students = gradebook.students
    found = [[each for each in students if _is_surely(person, each)] for person in people]
    taken = {each for sure in found for each in sure}
    names = {each: _names(each) for each in students if each not in taken}
    keyless = Counter(folded(person.name) for person in people if not person.key)
    for person, maybe in zip(people, found, strict=True):
        if not maybe:
            maybe += [each for each in names if _may_be(person, each, names[each])]
            if keyless[folded(person.name)] > 1 or maybe and person.key and not person.listed:
                raise unknown(person, maybe)
    claims = Counter(each for maybe in found for each in maybe)
    for person, maybe in zip(people, found, strict=True):
        if len(maybe) > 1 or maybe and claims[maybe[0]] > 1:
            raise unknown(person, maybe)
    uses = Counter(map(folded, [*map(name_of, students), *(each.name for each in people)]))
    return {
        person.who: maybe[0] if maybe else _add(gradebook, person, uses[folded(person.name)] > 1)
        for person, maybe in zip(people, found, strict=True)
    }


def _is_surely(person: Person, student: Any) -> bool:
    if not person.platform:
        return person.name == name_of(student)
    known = name_of(student), student.lms_user_id, student.email
    return bool({*map(folded, [person.key, *person.other_keys])} & {*map(folded, known)} - {""})


def _names(student: Any) -> set[str]:
    row = folded(name_of(student)).replace(folded(student.lms_user_id), "")
    surname = folded(student.last_name)
    return {row, surname, folded(f"{folded(student.first_name)} {surname}")} - {""}


def _may_be(person: Person, student: Any, names: set[str]) -> bool:
    if not person.key and not student.lms_user_id:
        return folded(person.name) in names
    alike = any(_spellings(folded(person.name)) & _spellings(name) for name in names)
    return alike and not (person.key and student.lms_user_id)


def _spellings(name: str) -> set[str]:
    """Platforms write Ann Lee as "Lee, Ann" and as leeann."""
    words = re.findall(r"[^\W_]+", name)
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _add(gradebook: Any, person: Person, has_namesake: bool) -> Any:
    name = person.name
    if person.platform == "Canvas":
        name = re.sub(r"\W", "", name).lower() + f"_{person.key}"  # as its files begin
    elif person.platform == "Blackboard":
        name = person.key
    elif has_namesake:
        name = f"{name} ({person.key})"
    return gradebook.add_student(safe_name(name), last_name=name, lms_user_id=person.key or None)


def unknown(person: Person, maybe: list[Any]) -> CourseError:
    rows = ", ".join(repr(each.id) for each in maybe) or "a namesake"
    if not person.platform:
        advice = "Give each student one folder, named as their row in marks.csv is."
    elif not person.listed:
        advice = f"Add --gradebook, with {person.platform}'s export or grading worksheet."
    elif not person.key:
        advice = "The worksheet needs an Email address, ID number or Username for them."
    else:
        advice = (
            f"Write ids.csv with the columns id and lms_user_id. Give each such row its id on "
            f"{person.platform}, such as {person.key}. In the course's folder, run: "
            "nbgrader db student import ids.csv"
        )
    return CourseError(
        f"Nothing was marked, as {person.name} cannot be told from {rows} by name alone. {advice}"
    )
