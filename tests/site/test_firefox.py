"""One visit to try/ in Firefox, through WebDriver BiDi, which needs no driver."""

import json
import shutil
from contextlib import closing
from itertools import count

import pytest
import websocket  # Jupyter's server needs it too.

from tests.support import need
from tools.browser import PATIENCE, free_port, serving

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
STAY_ON_LOOPBACK = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
VISIT = """(async () => {
    const part = id => document.getElementById(id), seen = [];
    const until = async test => { while (!test()) await new Promise(on => setTimeout(on, 50)) };
    const run = async (code, call) => {
        part("code").select();
        part("code").focus();
        document.execCommand("insertText", false, code);
        part("call").value = call;
        part("run").click();
        await until(() => part("findings").textContent);
        seen.push(part("findings").textContent);
    };
    await run("@cache\\ndef f(n):\\n    return f(n - 1)", "f(1)");
    await run("def f(root):\\n    return f(root.left)", "f([1,2,null,3])");
    await until(() => !part("stepper").hidden);
    const before = part("place").value;
    part("back").click();
    await until(() => part("place").value !== before);
    return JSON.stringify([...seen, part("numbers").querySelector(".fault").textContent]);
})()"""


@pytest.fixture
def firefox(tmp_path):
    """A function that sends one command to a new Firefox, and returns its result."""
    need(FIREFOX, "firefox-esr or firefox on PATH")
    (tmp_path / "user.js").write_text(STAY_ON_LOOPBACK)
    port, numbers = free_port(), count()
    command = FIREFOX, "--headless", "--profile", tmp_path, f"--remote-debugging-port={port}"
    options = {"timeout": 2 * PATIENCE / 1000, "suppress_origin": True, "http_no_proxy": ["*"]}
    with (
        serving(command, f"http://127.0.0.1:{port}", tmp_path / "log"),
        closing(websocket.create_connection(f"ws://127.0.0.1:{port}/session", **options)) as line,
    ):

        def send(method, **params):
            line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            reply = json.loads(line.recv())
            assert reply["type"] == "success", reply
            return reply["result"]

        send("session.new", capabilities={})
        yield send


def test_code_is_run_and_stepped_through(firefox, address):
    tab = firefox("browsingContext.create", type="tab")["context"]
    firefox("browsingContext.navigate", context=tab, url=f"{address}try/", wait="complete")
    reply = firefox("script.evaluate", expression=VISIT, target={"context": tab}, awaitPromise=True)
    assert reply["type"] == "success", reply
    endless, crash, line = json.loads(reply["result"]["value"])
    assert "Endless" in endless and "AttributeError" in crash and line == "2"
