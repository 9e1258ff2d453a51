"""Five learners take the course at once under JupyterHub, on loopback: `make classroom`.

It needs Chromium and configurable-http-proxy on PATH. Sign-in is a dummy, and all the learners'
servers run as the present user.
"""

import os
import secrets
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tools.browser import Notebook, chromium, expect, free_port, serving, write_settings
from tools.lessons import LESSONS, ROOT

LEARNERS = [f"learner{number}" for number in range(1, 6)]
TRIAL = """
load_subconfig({course!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allowed_users = {learners!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.environment = {{"JUPYTERLAB_SETTINGS_DIR": {settings!r}}}
c.Spawner.args += [
    "--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"
]
"""


def megabytes(hub, name):
    """The resident memory of one learner's server, and that of each of their kernels."""
    (server,) = (
        process
        for process in psutil.Process(hub.pid).children()
        if process.environ().get("JUPYTERHUB_USER") == name
    )
    return [process.memory_info().rss / 2**20 for process in [server, *server.children()]]


def take_course(hub, home, password, together, name):
    with chromium() as browser:
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(240_000)
        page = context.new_page()
        page.goto(f"{home}/hub/login")
        page.fill("[name=username]", name)
        page.fill("[name=password]", password)
        page.click("#login_submit")
        page.wait_for_url(f"**/user/{name}/lab/**00_start_here.ipynb")
        page.close()
        slowest, peak, steppers = 0, 0, 0
        for lesson in LESSONS:
            together.wait(600)
            path = f"puzzlelib-lessons/{lesson.name}"
            notebook = Notebook(browser, f"{home}/user/{name}/{{}}", path, context.new_page())
            began = time.monotonic()
            notebook.run_all()
            slowest = max(slowest, time.monotonic() - began)
            expect(
                notebook.page.locator("[data-mime-type$='.error'], .jp-OutputArea .ansi-red-fg")
            ).to_have_count(0)
            for cell in notebook.page.locator(".jp-CodeCell:has(.noUi-handle)").all():
                picture = cell.locator("svg[role=img]").first
                before = picture.get_attribute("aria-label")
                cell.locator(".noUi-handle:visible").press(
                    "ArrowRight" if before.startswith("Step 0.") else "ArrowLeft"
                )
                expect(picture).not_to_have_attribute("aria-label", before)
                steppers += 1
            peak = max(peak, *megabytes(hub, name)[1:])
            notebook.page.close()  # As learners do, leave the kernel running.
        server, *kernels = megabytes(hub, name)
        return (
            f"{name}: {steppers} steppers moved; slowest lesson {slowest:.0f} s; "
            f"server {server:.0f} MB; "
            f"largest kernel {peak:.0f} MB; "
            f"with {len(kernels)} kernels left open {server + sum(kernels):.0f} MB"
        )


def main(scratch):
    ports, password = [free_port() for _ in range(3)], secrets.token_hex(16)
    write_settings(scratch / "settings")
    (scratch / "trial.py").write_text(
        TRIAL.format(
            course=str(ROOT / "docs" / "jupyterhub_config.py"),
            ports=ports,
            password=password,
            learners=set(LEARNERS),
            homes=str(scratch / "{username}"),
            settings=str(scratch / "settings"),
        )
    )
    home = f"http://127.0.0.1:{ports[0]}"
    command = [sys.executable, "-m", "jupyterhub", "-f", "trial.py"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": scratch, "env": {**os.environ, "PATH": path}}
    together = threading.Barrier(len(LEARNERS))
    with serving(command, f"{home}/hub/health", scratch / "hub.log", **options) as hub:

        def learner(name):
            try:
                return take_course(hub, home, password, together, name)
            except Exception as error:
                together.abort()
                return f"{name}: FAILED: {error!r}"

        with ThreadPoolExecutor(len(LEARNERS)) as pool:
            reports = list(pool.map(learner, LEARNERS))
    print(*reports, sep="\n")
    if any("FAILED" in report for report in reports):
        sys.exit((scratch / "hub.log").read_text()[-4000:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
