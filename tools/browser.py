"""Real JupyterLab in headless Chromium, on loopback only."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
_SWAP = """async path => {
    const {shell, commands} = jupyterapp, old = shell.currentWidget;
    await old.sessionContext.shutdown();
    old.dispose();
    shell.expandLeft();
    await commands.execute("docmanager:open", {path});
}"""
_WINDOW = {"width": 1366, "height": 768}
PATIENCE = 120_000  # in ms. Only a failure waits this long, so it can allow for a busy machine.
expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_settings(folder):
    for name, settings in _SETTINGS.items():
        file = Path(folder, "@jupyterlab", name + ".jupyterlab-settings")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))


@contextmanager
def serving(command, url, log, **options):
    """Run a server until the block ends, entering the block once `url` answers."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with open(log, "w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            try:
                direct.open(url, timeout=10).close()
                break
            except OSError:
                assert server.poll() is None and time.monotonic() < deadline, Path(log).read_text()
                time.sleep(0.2)
        yield server
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:  # Jupyter sometimes misses the signal while it is busy.
            server.kill()
            server.wait()


@contextmanager
def lab(scratch, *flags):
    """Start `puzzlelib lab` on a copy of the lessons. Yields its address and the copy's folder."""
    port, token, folder = free_port(), secrets.token_hex(8), Path(scratch, "my lessons 课程")
    write_settings(Path(scratch, "settings"))
    command = [
        *(sys.executable, "-c", "from puzzlelib.cli import main; main()", "lab", str(folder)),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port", str(port)),
        f"--IdentityProvider.token=t{token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        *flags,
    ]
    environment = {
        **os.environ,
        "JUPYTERLAB_SETTINGS_DIR": str(Path(scratch, "settings")),
        "JUPYTERLAB_WORKSPACES_DIR": str(Path(scratch, "workspaces")),
        "JUPYTER_DATA_DIR": str(Path(scratch, "data")),
    }
    home = f"http://127.0.0.1:{port}"
    with serving(command, f"{home}/api", Path(scratch, "lab.log"), env=environment):
        yield f"{home}/{{}}?token=t{token}", folder


def write_notebook(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


class Notebook:
    """One notebook, open in a window of 1366x768."""

    def __init__(self, browser, address, name, page=None):
        self.page = page or browser.new_page(viewport=_WINDOW)
        self.page.set_default_timeout(PATIENCE)
        workspace = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}"
        self.page.goto(address.format(workspace if name else ""))
        self.wait_until_idle()

    def open(self, name):
        """Give up this notebook for another, in a window that is as it first was."""
        self.page.set_viewport_size(_WINDOW)
        self.page.evaluate(_SWAP, name)
        self.wait_until_idle()
        return self

    def wait_until_idle(self):
        self.page.wait_for_function(IDLE, timeout=2 * PATIENCE)

    def wait_for_layout(self):
        """Lab lays itself out in the animation frames that follow a change of size."""
        for _ in range(5):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        return self

    def cell(self, containing, nth=0):
        editor = self.page.locator(".jp-InputArea-editor", has_text=containing)
        return self.page.locator(".jp-CodeCell", has=editor).nth(nth)

    def rewrite(self, cell, source):
        """Type over a cell's code, and run it."""
        editor = cell.locator(".cm-content")
        editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.command("notebook:run-cell")

    def close(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()
