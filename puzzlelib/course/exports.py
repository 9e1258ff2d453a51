"""A learning platform's export of its gradebook: who is in it, and one column to fill."""

import re
from pathlib import Path

from puzzlelib.course import CourseError
from puzzlelib.course.students import Person, folded
from puzzlelib.course.tables import Table, number, write_table

_HEADINGS = {
    "Moodle": {"identifier", "grade"},
    "Canvas": {"id", "section"},
    "Blackboard": {"username"},
}
_TITLES = {"Moodle": "(grade)", "Canvas": r"(.+) \(\d+\)", "Blackboard": r"(.+) \[.*\] *\|\d+"}
_POINTS = {"Moodle": "Maximum Grade", "Canvas": "Points Possible", "Blackboard": "Total Pts"}
_NEEDS = "Canvas's ID and Section, Moodle's Identifier and Grade, or Blackboard's Username"


class Export:
    def __init__(self, path: Path, column: str | None) -> None:
        self.path, self.table = path, Table(path, _platform, _NEEDS)
        self.platform = _platform(self.table.titles)
        titles = {
            at: match[1]
            for at, title in enumerate(self.table.titles)
            if (match := re.fullmatch(_TITLES[self.platform], title)) and self._most(at)
        }
        chosen = [
            at
            for at, title in titles.items()
            if column is None or folded(column) in (title, self.table.titles[at])
        ]
        if not titles:
            raise CourseError(
                f"No column of {path.name} has its points in {_POINTS[self.platform]}."
            )
        if len(chosen) != 1:
            listed = "".join(f"\n  {self.table.heading[at]}" for at in titles)
            raise CourseError(
                f"Say which one column of {path.name} to fill, with --column TITLE. "
                f"Those that have a number of points are:{listed}"
            )
        self.at, self.most = chosen[0], self._most(chosen[0])
        self.title = self.table.heading[self.at]
        self.rows = [(it, row) for row in self.table.rows if (it := self._person(row)).handle]

    def _most(self, at: int) -> float:
        """What the column is out of; 0 if it is worked out by the platform, or holds no points."""
        table = self.table
        if self.platform == "Moodle":
            said = [table.cell(row, _POINTS["Moodle"]) for row in table.rows]
        elif self.platform == "Canvas":
            said = [row[at] for row in table.rows if "points possible" in map(folded, row)]
        else:
            said = re.findall(r"\[total pts: ([\d.,]+)(?: score)?\]", table.titles[at])
        return next(filter(None, map(number, said)), 0)

    def _person(self, row: list[str]) -> Person:
        def cells(*titles: str) -> list[str]:
            return [*filter(None, (self.table.cell(row, title) for title in titles))]

        if self.platform == "Moodle":
            handle = re.sub(r"\D", "", self.table.cell(row, "Identifier"))
            names, keys = cells("Full name"), cells("Email address", "ID number", "Username")
        elif self.platform == "Canvas":
            handle, names = self.table.cell(row, "ID"), cells("Student", "LastName", "FirstName")
            keys = cells("ID", "SIS User ID", "SIS Login ID")
        else:
            handle, names = self.table.cell(row, "Username"), cells("First Name", "Last Name")
            keys = cells("Username", "Student ID")
        return Person(self.platform, handle, " ".join(names), "".join(keys[:1]), keys[1:], True)

    def fill(self, row: list[str], share: float) -> str:
        """Give this row a share of the column's points. Returns a remark, if one is due."""
        before, mark = row[self.at].strip(), round(share * self.most, 2)
        if folded(before) == "ex":
            return "They are excused there, which is left as it is."
        row[self.at] = f"{mark:g}"
        return f"{mark:g} replaces {before}." if number(before) not in (None, mark) else ""

    def write(self, folder: Path) -> None:
        rows = [*self.table.above, self.table.heading, *filter(any, self.table.rows)]
        write_table(folder / self.path.name, rows, like=self.table)


def _platform(titles: list[str]) -> str:
    return next((name for name, needed in _HEADINGS.items() if needed <= {*titles}), "")
