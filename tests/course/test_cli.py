"""Copies of the lessons: by the command, and in the wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from puzzlelib import cli
from puzzlelib.course import lab
from puzzlelib.course.copies import learners_copy
from puzzlelib.course.notebooks import linked_pages
from tools.lessons import LESSONS, ROOT, read, tagged

COMMAND = [sys.executable, "-c", "from puzzlelib.cli import main; raise SystemExit(main())"]


def sources(path):
    return [cell.source for cell in read(path).cells]


def test_a_second_copy_keeps_the_learners_work(tmp_path, capsys):
    folder = tmp_path / "my course" / "课程"
    assert cli.main(["copy", str(folder)]) == 0
    fresh = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert sorted(fresh) == [*(lesson.name for lesson in LESSONS), "glossary.md", "what-next.md"]
    (folder / LESSONS[3].name).write_text("my work")
    (folder / LESSONS[4].name).unlink()
    (folder / LESSONS[5].name).write_text("")
    assert cli.main(["copy", str(folder)]) == 0
    now = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert now == {**fresh, LESSONS[3].name: b"my work"}


def test_a_handout_loses_the_solutions_and_nothing_else(tmp_path):
    cli.main(["copy", "--no-solutions", str(tmp_path)])
    for lesson in LESSONS:
        full = read(lesson)
        kept = [cell for cell in full.cells if cell not in tagged(full, "solution")]
        beside = [cell.source.replace("](../docs/", "](") for cell in kept]
        assert sources(tmp_path / lesson.name) == beside
        nbformat.validate(read(tmp_path / lesson.name))


@pytest.mark.parametrize("solutions", [True, False])
def test_only_a_reveal_loses_its_output(solutions, tmp_path):
    new, said = nbformat.v4, nbformat.v4.new_output("stream", text="38")
    cells = [
        new.new_code_cell("a", outputs=[said], execution_count=1, metadata={"tags": ["reveal"]}),
        new.new_code_cell("b", outputs=[said], execution_count=2),
        new.new_markdown_cell("c", metadata={"tags": ["reveal"]}),
    ]
    nbformat.write(new.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    copy = nbformat.reads(
        json.dumps(learners_copy(tmp_path / "lesson.ipynb", solutions=solutions)), 4
    )
    assert copy.cells == [{**cells[0], "outputs": [], "execution_count": None}, *cells[1:]]


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_an_unwritable_folder_gets_one_line(command, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main([command, str(tmp_path / "file" / "lessons")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert str(tmp_path / "file" / "lessons") in line


@pytest.mark.slow
@pytest.mark.parametrize("name", ["课程", "~lessons"])
def test_odd_names_on_a_narrow_console(name, tmp_path):
    narrow = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    subprocess.run([*COMMAND, "copy", name], cwd=tmp_path, env=narrow, check=True)
    assert len(list((tmp_path / name).glob("*.ipynb"))) == len(LESSONS)


@pytest.mark.slow
def test_being_killed_in_a_write_leaves_no_part_of_a_lesson(tmp_path):
    pytest.importorskip("resource")
    die_at_1000_bytes = (
        "import resource, signal; from puzzlelib.cli import main;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); main(['copy', '.'])"
    )
    assert (
        subprocess.run([sys.executable, "-B", "-c", die_at_1000_bytes], cwd=tmp_path).returncode < 0
    )
    assert list(tmp_path.glob("*.ipynb")) == []


@pytest.fixture
def opened(tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        lab, "open_lab", lambda folder, flags, _: calls.append((str(folder), flags))
    )
    return calls


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("", "puzzlelib-lessons", ""),
        ("--port 9000", "puzzlelib-lessons", "--port 9000"),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000 mine", "mine", "--port 9000"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("-y mine --ServerApp.port 9000", "mine", "-y --ServerApp.port 9000"),
        ("--no-solutions mine", "mine", ""),
        ("mine --no-solutions --ip=127.0.0.1", "mine", "--ip=127.0.0.1"),
    ],
)
def test_further_flags_go_to_lab(words, folder, flags, opened, tmp_path):
    assert cli.main(["lab", *words.split()]) == 0
    assert opened == [(folder, flags.split())]
    answers = tagged(read(tmp_path / folder / LESSONS[3].name), "solution")
    assert bool(answers) == ("--no-solutions" not in words.split())


@pytest.mark.parametrize("words", ["mine --nosolutions", "my course"])
def test_a_slip_in_the_command_writes_nothing(words, opened, tmp_path):
    assert cli.main(["lab", *words.split()]) == 1
    assert opened == list(tmp_path.iterdir()) == []


@pytest.fixture
def clone(tmp_path):
    """A checkout whose learner has worked in notebooks/."""
    for name in "puzzlelib", "notebooks", "docs", "tools":
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, tmp_path)
    run_in(tmp_path, "git init -q && git add .")
    lesson = read(LESSONS[3])
    tagged(lesson, "exercise")[0].source = "my_answer = 42"
    (tmp_path / "notebooks" / ".ipynb_checkpoints").mkdir()
    for name in LESSONS[3].stem, "Untitled", f"{LESSONS[3].stem}-Copy1", ".ipynb_checkpoints/03_a":
        nbformat.write(lesson, tmp_path / "notebooks" / f"{name}.ipynb")
    return tmp_path


def run_in(folder, command):
    own = {**os.environ, "PYTHONPATH": str(folder)}
    command = command.replace("PYTHON", f'"{sys.executable}"')
    return subprocess.check_output(command, shell=True, cwd=folder, env=own, text=True)


def test_the_mend_for_git_pull_and_then_a_clean_wheel(clone):
    page = (ROOT / "docs" / "troubleshooting.md").read_text(encoding="utf-8")
    run_in(clone, re.search(r"^cp .*", page, re.M)[0])
    assert "my_answer = 42" in sources(clone / "my-lessons" / LESSONS[3].name)
    run_in(clone, "PYTHON -m hatchling build -t wheel")
    with zipfile.ZipFile(next((clone / "dist").iterdir())) as wheel:
        carried = {name: wheel.read(name) for name in wheel.namelist() if ".ipynb" in name}
        assert {f"puzzlelib/docs/{page.name}" for page in linked_pages()} < set(wheel.namelist())
    assert carried == {f"puzzlelib/lessons/{each.name}": each.read_bytes() for each in LESSONS}


@pytest.mark.parametrize("typed", ["return 42", "mine = 42\n    ...", "return ("])
def test_a_handout_never_holds_an_answer_typed_into_a_stub(typed, tmp_path, monkeypatch, capsys):
    lesson = read(LESSONS[3])
    stub = tagged(lesson, "exercise")[1]
    stub.source = stub.source.replace("...", typed)
    nbformat.write(lesson, tmp_path / LESSONS[3].name)
    monkeypatch.setattr("puzzlelib.course.copies.lessons", lambda: [tmp_path / LESSONS[3].name])
    assert cli.main(["copy", "--no-solutions", str(tmp_path / "handout")]) == 1
    assert "holds an answer" in capsys.readouterr().err and not (tmp_path / "handout").exists()
