"""The table in the Firefox that Debian ships."""

import time
from contextlib import closing

import pytest

from tests.browser.firefox import Firefox
from tests.browser.line import Line
from tests.browser.test_whole_games import NEXT_TOUCH
from tests.browser.visitor import UNHURRIED, newcomer_script

pytestmark = pytest.mark.slow
HISTORY = "() => fetch(location.pathname.replace('/play/', '/api/matches/')).then((reply) => reply.json())"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with Firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        firefox.run_on_every_page(newcomer_script())
        firefox.run_on_every_page(UNHURRIED)
        yield firefox


def start(firefox, site):
    firefox.errors.clear()
    firefox.visit(site).wait_for("() => document.querySelector('.table-card')?.isConnected")
    firefox.evaluate("""() => {
        const form = document.querySelector("#company");
        form.querySelector("[name=length]").value = "1";
        form.dispatchEvent(new Event("input"));
    }""")
    return firefox.click_through("[data-table=international] .start").sees("#status", "Your play")


def test_a_whole_game(firefox, server):
    start(firefox, server.url)
    while (touch := firefox.wait_for(NEXT_TOUCH)) != "over":
        firefox.click_at(*touch)
    view = firefox.evaluate(HISTORY)["view"]
    assert view["result"]["ending"] == "borne_off"
    won = view["outcome"]["winner"] == "white"
    firefox.sees("#verdict", "You win the match" if won else "Computer wins the match")
    firefox.click_through("#result [href^='/dice/']").sees("[data-finding=witnessed]", "The dice hold")
    assert firefox.errors == []


def test_a_double_click_counts_once(firefox, server):
    start(firefox, server.url).evaluate("() => sessionStorage.tapPauses = ',200'")
    firefox.click(".masthead [data-open=settings]", times=2)
    assert firefox.evaluate("() => document.querySelector('#settings').open")


def test_no_socket_is_tried_during_an_outage(firefox, server):
    """Firefox would delay the next one, by up to a minute."""
    with closing(Line(server.port)) as line:
        start(firefox, f"http://127.0.0.1:{line.port}")
        line.cut()
        firefox.sees("#banner", "Reconnecting")
        while len(line.requests) < 8:
            time.sleep(0.05)
        line.mend()
        firefox.wait_for("() => document.querySelector('#banner').hidden")
        assert [request for request in line.requests if "/socket" in request] == []
        firefox.visit("about:blank")
