"""An instructor's homework is uploaded to the site, done there, downloaded and marked."""

from playwright.sync_api import expect

from puzzlelib import cli
from tests.course.classroom import DEPTH, QUIZ, RIGHT_TOTAL, mark, marks, write
from tools.lessons import LESSONS
from tools.site.visiting import LiteNotebook


def test_homework_is_done_in_the_browser(page, address, tmp_path):
    course = tmp_path / "course"
    assert cli.main(["homework", str(course), write(tmp_path / "quiz.ipynb", QUIZ)]) == 0
    page.goto(f"{address}run/lab/index.html?path={LESSONS[1].name}")
    LiteNotebook(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(course / "release" / "quiz" / "quiz.ipynb")
    page.wait_for_function("jupyterapp.shell.currentWidget.title.label === 'quiz.ipynb'")
    notebook = LiteNotebook(page)
    notebook.cell("def total").locator(".cm-content").fill(RIGHT_TOTAL)
    notebook.cell("def depth").locator(".cm-content").fill(DEPTH + "return 5")
    notebook.run_all()
    expect(notebook.cell("check(adding").locator(".jp-OutputArea")).to_contain_text("✓")
    expect(notebook.cell("check(diving").locator(".jp-OutputArea")).to_contain_text("✕")
    notebook.command("docmanager:save")
    with page.expect_download() as download:
        notebook.choose("File", "Download")
    download.value.save_as(tmp_path / "back" / "ann" / "quiz.ipynb")
    assert mark(course, tmp_path / "back") == 0
    assert marks(course)["ann"] == "1 0 1"
