import pytest

from puzzlelib import cli
from tools.lessons import LESSONS, read, tagged


def test_a_second_copy_keeps_the_learners_work(tmp_path, capsys):
    folder = tmp_path / "my course" / "课程"
    assert cli.main(["copy", str(folder)]) == 0
    assert capsys.readouterr().out.count("wrote") == len(LESSONS) == 10
    (folder / LESSONS[3].name).write_text("my work")
    (folder / LESSONS[4].name).unlink()
    assert cli.main(["copy", str(folder)]) == 0
    said = capsys.readouterr().out
    assert (said.count("wrote"), said.count("kept")) == (1, 9)
    assert (folder / LESSONS[3].name).read_text() == "my work"
    assert (folder / LESSONS[4].name).read_bytes() == LESSONS[4].read_bytes()


def test_a_handout_loses_the_solutions_and_nothing_else(tmp_path):
    cli.main(["copy", "--no-solutions", str(tmp_path)])
    for lesson in LESSONS:
        full = read(lesson)
        assert read(tmp_path / lesson.name).cells == [
            c for c in full.cells if c not in tagged(full, "solution")
        ]
        assert "<summary>" not in (tmp_path / lesson.name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_an_unwritable_folder_gets_one_line(command, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main([command, str(tmp_path / "file" / "lessons")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot write" in line


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ([], "puzzlelib-lessons", []),
        (["--port", "9000"], "puzzlelib-lessons", ["--port", "9000"]),
        (["mine", "--port", "9000"], "mine", ["--port", "9000"]),
        (["--port", "9000", "mine"], "mine", ["--port", "9000"]),
        (["--no-browser", "mine"], "mine", ["--no-browser"]),
    ],
)
def test_further_flags_go_to_lab(words, folder, flags, tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "open_lab", lambda *arguments: opened.append(arguments))
    assert cli.main(["lab", *words]) == 0
    assert [(str(path), list(rest)) for path, rest in opened] == [(folder, flags)]
    assert (tmp_path / folder / cli.FIRST_LESSON).exists()
