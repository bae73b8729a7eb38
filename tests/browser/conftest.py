from collections import defaultdict
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import BROWSER_FLAGS, NO_PIXELS, PATIENCE, Visitor, find_browser, open_window
from tests.needs import missing
from tests.web.guest import Guest
from tests.web.server import Server

NO_BROWSER = (
    "no Chromium found: run `apt install chromium chromium-headless-shell` or "
    "`uv run playwright install chromium`, or set NARDI_BROWSER to its path"
)

expect.set_options(timeout=PATIENCE)


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright.chromium)
        if path is None:
            missing(NO_BROWSER)
        launched = playwright.chromium.launch(executable_path=path, args=[*BROWSER_FLAGS, NO_PIXELS])
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser"), cache_static=True) as running:
        yield running


@pytest.fixture(scope="package")
def idle_windows(browser):
    """By site, and by whether they take touches. Opening one costs more than most tests do."""
    return defaultdict(list)


@pytest.fixture
def arrive(browser, server, idle_windows):
    """Make visitors, none of whom may meet a console error that the test does not clear.

    A test that changes the whole window, as by stopping its clock, asks for it `alone`.
    """
    visitors = []

    def leave(window, idle):
        for tab in window.pages[1:]:
            tab.close()
        idle.append(window)

    def make(screen="desktop", settings=None, at=server, alone=False, **preferences):
        touch = screen != "desktop"
        if alone or at is not server:
            window = departures.enter_context(open_window(browser, at, touch))
        else:
            idle = idle_windows[at.url, touch]
            window = idle.pop() if idle else open_window(browser, at, touch)
            departures.callback(leave, window, idle)
        visitors.append(Visitor(window, at, touch).with_device(screen, **preferences).as_newcomer(settings))
        return visitors[-1]

    with ExitStack() as departures:
        yield make
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def people(server):
    """Makes players who speak to the server without a browser."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Guest(server))


@pytest.fixture
def me(arrive):
    return arrive()
