"""Start the learner's folder for `make lab`, with any work that was done in notebooks/."""

import shutil
import subprocess
import sys
from pathlib import Path

from puzzlelib.course import CourseError
from puzzlelib.course.copies import write_copies
from puzzlelib.course.notebooks import lessons


def start(folder: Path) -> None:
    sources = lessons()[0].parent
    # The lessons go last, and as learners' copies. Answers typed into them go along.
    others = shutil.ignore_patterns(".*", *(lesson.name for lesson in lessons()))
    shutil.copytree(sources, folder, ignore=others)
    try:
        write_copies(folder)
    except CourseError as error:
        shutil.rmtree(folder)
        sys.exit(f"{error} Mend it, or move it away and run: git restore notebooks")
    status = ["git", "status", "--short", "."]
    if shutil.which("git") and subprocess.run(status, cwd=sources, capture_output=True).stdout:
        print(f"Your work in notebooks/ is now in {folder}/ too. Go on with it there.")
        print("To put the originals back, as git pull and make test need: git restore notebooks")


if __name__ == "__main__":
    start(Path(sys.argv[1]))
