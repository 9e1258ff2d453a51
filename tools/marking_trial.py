"""Mark a generated class on lesson 03, and report the time and the memory: `make marking`."""

import csv
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil

from tools.lessons import LESSONS, folded_answers, read, tagged

LESSON = LESSONS[3]
COMMAND = [sys.executable, "-c", "from puzzlelib.cli import main; raise SystemExit(main())"]
# Each of these follows the first line of a stub.
SLIPS = ["    ...", "    return []", "    return (", "    while True:\n        pass"]
DISASTERS = [
    "    ...\nwhile True:\n    print('again')",
    "    ...\nhoard = []\nwhile True:\n    hoard.append(b'x' * 10**7)",
]


def hand_in(released, folder, number):
    """Write one student's work, and return the marks that it should get."""
    chance, notebook, marks = random.Random(number), read(released), []
    stubs = tagged(notebook, "exercise")
    for stub, answer in zip(stubs, folded_answers(read(LESSON)), strict=True):
        slip = chance.choice(SLIPS) if chance.random() < 0.3 else None
        if number % 30 == 7 and stub is stubs[0]:
            slip = DISASTERS[number // 30 % 2]
        stub.source = f"{stub.source.splitlines()[0]}\n{slip}" if slip else answer
        marks.append("0" if slip else "1")
    folder.mkdir(parents=True)
    file = folder / ("03 (1).ipynb" if number % 10 == 1 else released.name)
    if number % 40 == 5:
        file.write_text(nbformat.writes(notebook)[:500])
    elif number % 40 != 9:
        nbformat.write(notebook, file)
        return marks
    return [""] * len(marks)


def measure(*words):
    """Run the command. Returns its seconds, its CPU seconds, and each sample of its memory."""
    began, before, sizes = time.monotonic(), sum(os.times()[2:4]), []
    marker = psutil.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL)
    while marker.poll() is None:
        with suppress(psutil.Error):
            family = [marker, *marker.children(recursive=True)]
            sizes.append(sum(each.memory_info().rss for each in family) / 1e6)
        time.sleep(0.1)
    assert marker.returncode == 0
    return time.monotonic() - began, sum(os.times()[2:4]) - before, sorted(sizes)


def trial(scratch, students):
    course, returned = scratch / "course", scratch / "returned"
    subprocess.run([*COMMAND, "homework", course, LESSON.name[:2]], check=True)
    (released,) = course.glob("release/*/*.ipynb")
    names = [f"学生{number}" if number % 4 else f"student {number}" for number in range(students)]
    due = {name: hand_in(released, returned / name, number) for number, name in enumerate(names)}
    for title in "First marking", "Marking again":
        seconds, cpu, sizes = measure("mark", course, returned)
        with open(course / "marks.csv", encoding="utf-8-sig", newline="") as file:
            given = {row[0]: row[1 : 1 + len(due[names[0]])] for row in csv.reader(file)}
        wrong = [name for name in names if given[name] != due[name]]
        print(
            f"{title}, {students} students: {seconds:.0f} s, {cpu / students:.1f} s of CPU each, "
            f"load {os.getloadavg()[1]:.1f}; {sizes[len(sizes) // 2]:.0f} MB at the median and "
            f"{sizes[-1]:.0f} MB at most; marks not as planted: {wrong or 'none'}",
            flush=True,
        )
        if wrong:
            sys.exit((course / "report.csv").read_text(encoding="utf-8-sig"))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        trial(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 120)
