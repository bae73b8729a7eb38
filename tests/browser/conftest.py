from collections import defaultdict
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import BROWSER_FLAGS, PATIENCE, Visitor, find_browser, open_window
from tests.needs import missing
from tests.web.guest import Guest
from tests.web.server import Server

NO_BROWSER = (
    "no Chromium found: install it (for instance `apt install chromium`, or `uv run playwright install "
    "chromium`), or set NARDI_BROWSER to its path"
)

expect.set_options(timeout=PATIENCE)


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = find_browser(playwright.chromium)
        if path is None:
            missing(NO_BROWSER)
        launched = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture(scope="module")
def idle_windows(browser):
    """By their kind. Opening a window costs more than most tests do, so visitors take turns at one."""
    return defaultdict(list)


@pytest.fixture
def arrive(browser, server, idle_windows):
    """Makes visitors, none of whom may meet a console error that the test does not clear.

    A test that changes the whole window, as by stopping its clock, asks for it `alone`.
    """
    visitors, homes = [], []

    def make(screen="desktop", settings=None, at=server, alone=False, **preferences):
        idle = [] if alone else idle_windows[at.url, screen, *sorted(preferences.items())]
        window = idle.pop() if idle else open_window(browser, at, screen, **preferences)
        visitors.append(Visitor(window, at, touch=screen != "desktop").as_newcomer(settings))
        homes.append(idle)
        return visitors[-1]

    yield make
    for visitor, idle in zip(visitors, homes, strict=True):
        for tab in visitor.context.pages[1:]:
            tab.close()
        idle.append(visitor.context)
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def people(server):
    """Makes players who speak to the server without a browser."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Guest(server))


@pytest.fixture
def me(arrive):
    return arrive()
