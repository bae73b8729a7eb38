import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import BROWSER_FLAGS, PATIENCE, Visitor, find_browser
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
        path = find_browser(playwright)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
        launched = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture
def arrive(browser, server):
    """Makes visitors, none of whom may meet a console error that the test does not clear."""
    visitors = []

    def make(*arguments, at=server, **preferences):
        visitors.append(Visitor.arrive(browser, at, *arguments, **preferences))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def me(arrive):
    return arrive()
