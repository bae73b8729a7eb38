"""A person at a real browser. They act only by mouse, finger and keys, and read what the page shows."""

import json
import os
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.web.guest import Guest

SCREENS = {
    "desktop": {"width": 1440, "height": 900},
    "phone": {"width": 360, "height": 740},
    "sideways": {"width": 740, "height": 360},
}
# No pauses, and nothing done for the visitor but rolls. The words are the same at every table.
SETTINGS = {"speed": "instant", "autoPlay": False, "sound": False, "words": "never"}
OPENING = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
MARKUP = '<img src=x onerror="alert(1)"><b>'
# Pages come from this name, mapped to loopback, where a test needs plain HTTP outside a secure context.
INSECURE_HOST = "nardi.lan"
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Starting a renderer for every tab would be a fifth of a test's work.
    "--process-per-site",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
# Leaves the compositor no memory to draw in. Style, layout and input work as ever; screenshots are blank.
NO_PIXELS = "--force-gpu-mem-available-mb=1"
# Milliseconds; generous, for a busy machine. A passing test never waits this long.
PATIENCE = 45_000
# Playwright's own way of waiting for a function needs `eval`, which the pages' security policy forbids.
_WAIT_FOR = """async () => {{
    const deadline = Date.now() + {patience};
    while (Date.now() < deadline) {{
        const value = ({script})();
        if (value) return value;
        await new Promise((go) => setTimeout(go, 5));
    }}
    throw new Error("waited in vain at: " + document.body.innerText);
}}"""
_NEWCOMER = """if (location.protocol === "http:" && !sessionStorage.arrived) {{
    sessionStorage.arrived = true;
    localStorage.clear();
    localStorage["nardi.1.settings"] = JSON.stringify({settings});
}}"""

# A page ignores a second tap that comes at once, and a test is faster than any finger. So the page is told
# that each tap comes a minute after the last, except that `double_tap` sets the pause before its second one.
UNHURRIED = """if (location.protocol === "http:") for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, (event) => {
        const now = performance.timeOrigin + event.timeStamp;
        if (type === "pointerdown") {
            const last = +(sessionStorage.tapTime ?? now);
            const pause = sessionStorage.tapPauses?.split(",") ?? [];
            sessionStorage.tapTime = pause[0] ? last + +pause[0] : Math.max(last, now) + 60000;
            sessionStorage.tapPauses = pause.slice(1);
            sessionStorage.tapShift = sessionStorage.tapTime - now;
        }
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + +sessionStorage.tapShift });
    }, true);
}"""


def wait_script(function):
    """Return a script that resolves to the first true value of a function."""
    return _WAIT_FOR.format(script=function, patience=PATIENCE)


def newcomer_script(settings=None):
    """Return a script that, once in a tab, clears the site's storage and chooses these settings."""
    return _NEWCOMER.format(settings=json.dumps(SETTINGS | (settings or {})))


def find_browser(chromium, whole=False):
    """Return a Chromium's path, or None.

    The headless shell is faster, so it comes first unless the `whole` browser is needed.
    """
    if chosen := os.environ.get("NARDI_BROWSER"):
        return chosen
    names = ("chromium", "chromium-browser", "google-chrome")
    installed = map(shutil.which, names if whole else ("chromium-headless-shell", *names))
    own = chromium.executable_path
    return next(filter(None, installed), own if Path(own).exists() else None)


def open_window(browser, server, touch=False, base_url=None):
    context = browser.new_context(
        base_url=base_url or server.url,
        viewport=SCREENS["phone" if touch else "desktop"],
        has_touch=touch,
        is_mobile=touch,
        reduced_motion="reduce",
        extra_http_headers={"Accept-Language": "en-GB"},
    )
    context.set_default_timeout(PATIENCE)
    # This first tab keeps the window and its renderer alive between visitors.
    context.new_page().goto("/static/art/favicon.svg")
    return context


class Visitor:
    def __init__(self, context, server, touch=False):
        self.context, self.server, self.touch = context, server, touch
        self.page = context.new_page()
        self.page.add_init_script(UNHURRIED)
        self.errors = []
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))

    def as_newcomer(self, settings=None):
        """Forget earlier visitors to this window, once: a reload keeps what this one has chosen."""
        self.context.clear_cookies()
        self.page.add_init_script(newcomer_script(settings))
        return self

    def with_device(self, screen, locale=None, **media):
        """Give this tab, and no other in its window, a screen, a language and media preferences."""
        if self.page.viewport_size != SCREENS[screen]:
            self.page.set_viewport_size(SCREENS[screen])
        if locale:
            self.page.set_extra_http_headers({"Accept-Language": locale})
        if media:
            self.page.emulate_media(**media)
        return self

    def choose(self, **company):
        self.page.goto("/")
        self.page.wait_for_selector(".table-card")
        for name, value in company.items():
            field = self.page.locator(f"#company [name={name}]")
            field.fill(value) if name.endswith("name") else field.select_option(value)
        return self

    def start(self, table, **company):
        self.choose(**company).page.click(f"[data-table={table}] .start")
        self.page.wait_for_url("**/play/*")
        return self.settle()

    def sit_at(self, position=OPENING, dice=None, rules="short", level=None, **stakes):
        """Open a match put straight into the database, as White, with these dice if any are given."""
        with Guest(self.server) as guest:
            match_id = guest.create_at(position, rules, level, dice, **stakes)
            return self.be(guest).visit(f"/play/{match_id}").settle()

    def be(self, guest):
        """Take on the identity of one who has spoken to the server without a browser."""
        self.context.add_cookies(
            [
                {"name": name, "value": value, "url": self.server.url}
                for name, value in guest.http.cookies.items()
            ]
        )
        return self

    def visit(self, address):
        self.page.goto(address)
        return self

    def click_through(self, selector):
        """Click what loads a page, and wait for that page."""
        with self.page.expect_navigation():
            self.page.click(selector)
        return self

    def submit(self, form, button="button:visible", **fields):
        for name, value in fields.items():
            self.page.fill(f"{form} [name={name}]", value)
        self.page.locator(f"{form} {button}").first.click()
        return self

    def other_device(self):
        """Me, speaking to the server without a browser."""
        guest = Guest(self.server)
        guest.http.cookies.update({cookie["name"]: cookie["value"] for cookie in self.context.cookies()})
        return guest

    def wait_for(self, script):
        """The first true value of a function run in the page."""
        return self.page.evaluate(wait_script(script))

    def settle(self):
        """Wait until the table wants something of me."""
        self.page.wait_for_selector("#table[aria-busy=false]", state="attached")
        return self

    @property
    def match_id(self):
        return urlsplit(self.page.url).path.rpartition("/")[2]

    @property
    def history(self):
        """What the server has stored."""
        return self.page.evaluate("id => fetch(`/api/matches/${id}`).then(r => r.json())", self.match_id)

    def centre(self, selector):
        return self.page.eval_on_selector(
            selector,
            "n => { const b = n.getBoundingClientRect(); return [b.x + b.width / 2, b.y + b.height / 2] }",
        )

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def double_tap(self, selector, between=None, pause=200):
        """Tap something, call `between`, and tap the same spot again, as if `pause` milliseconds later."""
        target = self.page.locator(selector).first
        target.hover()
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.evaluate("pause => sessionStorage.tapPauses = `,${pause}`", pause)
        self.tap_at(*spot)
        if between:
            between()
        self.tap_at(*spot)
        return self

    def tap(self, *places):
        """Tap places, in the mover's numbering, or "dice" or "cube"."""
        for place in places:
            self.tap_at(*self.centre(f'[data-place="{place}"], [data-piece="{place}"]'))
        return self

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*self.centre(f'[data-place="{source}"]'))
        mouse.down()
        mouse.move(*self.centre(f'[data-place="{target}"]'), steps=3)
        mouse.up()
        return self

    def button(self, action):
        return self.page.locator(f"[data-action={action}]")

    def press(self, action):
        self.button(action).click()
        return self

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def checkers(self, side="white"):
        """How many checkers the board shows on each place."""
        places = self.page.eval_on_selector_all(f".checker.{side}", "all => all.map(n => +n.dataset.at)")
        return dict(Counter(places))

    @property
    def dice(self):
        """The dice still to be played, in the order in which they lie."""
        return self.page.eval_on_selector_all(
            ".dice .die:not(.spent)",
            """all => all.map(n => [new DOMMatrix(n.style.transform), +n.dataset.value])
                         .sort(([a], [b]) => a.e + a.f - b.e - b.f).map(([, value]) => value)""",
        )

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        return self


def stacks(counts):
    """The server's 27 counts, as `Visitor.checkers` would show them."""
    return {place: count for place, count in enumerate(counts) if count}
