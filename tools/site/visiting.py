"""A built site, served on loopback and visited in Chromium."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tools.browser import PATIENCE, Notebook
from tools.lessons import ROOT
from tools.site.pyodide import npm_pyodide

OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")

_EXECUTE = """async code => {
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
    const future = kernel.requestExecute({code, stop_on_error: false}), outputs = [];
    future.onIOPub = ({header, content}) => {
        if (/stream|display_data|result|error/.test(header.msg_type)) outputs.push(content);
    };
    let timer;
    const late = new Promise((_, fail) => { timer = setTimeout(fail, 300_000, "No reply") });
    await Promise.race([future.done, late]).finally(() => clearTimeout(timer));
    return outputs;
}"""


def build_with_npm(folder, scratch):
    command = sys.executable, "-m", "tools.site", folder, "--pyodide", npm_pyodide(scratch)
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if built.returncode:
        # The end of a log may be all that is kept, so the cause is the first line.
        cause = " | ".join(built.stderr.splitlines()[-8:])
        raise RuntimeError(f"The site was not built: {cause}\n{built.stdout}{built.stderr}")


@contextmanager
def served(folder):
    """Serve files as stock nginx does. Yields the address, and a list of the files sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".mjs": "application/octet-stream"}

        def copyfile(self, source, output):
            sent.append(source.name)
            super().copyfile(source, output)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", sent
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, width=1366, height=768, touch=False):
    """A page in a new profile, which may ask for nothing but the site."""
    outside = []
    context = browser.new_context(
        viewport={"width": width, "height": height},
        has_touch=touch,
        is_mobile=touch,
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(PATIENCE)
    context.route(OUTSIDE, lambda route: (outside.append(route.request.url), route.abort()))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert outside == []


def paste(page, field, text):
    """Through the clipboard, as a person would. The page's context must be allowed to use it."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


class LiteNotebook(Notebook):
    """The notebook that a page of JupyterLite is opening."""

    def __init__(self, page):
        self.page = page
        self.wait_until_idle()

    def execute(self, code):
        """Run code as a cell would, and return its outputs without showing them."""
        return self.page.evaluate(_EXECUTE, code)

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()
