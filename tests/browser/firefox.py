"""A stock Firefox, driven over WebDriver BiDi, which it speaks by itself. Playwright needs a patched one."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack
from itertools import count
from threading import Thread

from websockets.sync.client import connect

from tests.browser.visitor import PATIENCE, wait_script
from tests.needs import missing

# A proxy that does not exist keeps Firefox's own services off the network. Loopback never uses one.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "intl.accept_languages": "en-GB",
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Firefox(ExitStack):
    """One tab of a headless Firefox with a new profile. `errors` collects those of its console."""

    def __init__(self, profile):
        super().__init__()
        self._profile = profile
        self._ids = count()
        self._loads = 0
        self.errors = []

    def __enter__(self):
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        if program is None:
            missing("no Firefox found: run `apt install firefox-esr`")
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()
        )
        (self._profile / "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--no-remote", "--profile", self._profile, "--remote-debugging-port", "0"]
        with ExitStack() as starting:
            process = starting.enter_context(
                subprocess.Popen(
                    [program, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
                )
            )
            starting.callback(process.terminate)
            announced = (re.search(r"BiDi listening on (ws://\S+)", line) for line in process.stderr)
            address = next(filter(None, announced))[1]
            # Firefox would stop once the pipe was full.
            Thread(target=process.stderr.read, daemon=True).start()
            self._socket = starting.enter_context(
                connect(f"{address}/session", proxy=None, ping_interval=None)
            )
            self._call("session.new", capabilities={})
            self._call("session.subscribe", events=["log.entryAdded", "browsingContext.load"])
            self._tab = self._call("browsingContext.create", type="tab")["context"]
            self._call(
                "browsingContext.setViewport", context=self._tab, viewport={"width": 960, "height": 600}
            )
            self.push(starting.pop_all())
        return self

    def _receive(self):
        message = json.loads(self._socket.recv(2 * PATIENCE / 1000))
        self._loads += message.get("method") == "browsingContext.load"
        if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
            self.errors.append(message["params"]["text"])
        return message

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := self._receive()).get("id") != number:
            pass
        assert message["type"] == "success", message
        return message["result"]

    def run_on_every_page(self, script):
        self._call("script.addPreloadScript", functionDeclaration=f"() => {{ {script} }}")

    def visit(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        return self

    def evaluate(self, function):
        """Return what a function returns or resolves to, by way of JSON."""
        outcome = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({function})() ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def wait_for(self, function):
        """Return the first true value of a function run in the page."""
        return self.evaluate(wait_script(function))

    def sees(self, selector, text):
        self.wait_for(f"() => document.querySelector({json.dumps(selector)})?.innerText.includes({text!r})")
        return self

    def click_at(self, x, y, times=1):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *click * times]}
        self._call("input.performActions", context=self._tab, actions=[mouse])
        return self

    def click(self, selector, times=1):
        centre = f"""() => {{
            const node = document.querySelector({json.dumps(selector)});
            node?.scrollIntoView({{ block: "nearest" }});
            const box = node?.getBoundingClientRect();
            return box?.width && !node.disabled && [box.x + box.width / 2, box.y + box.height / 2];
        }}"""
        return self.click_at(*self.wait_for(centre), times)

    def click_through(self, selector):
        """Click what loads a page, and wait for that page."""
        loads = self._loads
        self.click(selector)
        while self._loads == loads:
            self._receive()
        return self
