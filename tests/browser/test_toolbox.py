"""The cube and race tools, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser import checks
from tests.browser.test_access import AXE
from tests.browser.test_coach import analysed
from tests.browser.test_verdicts import LAST_BLOT, at_board, opponents_dice
from tests.needs import missing
from tests.web.guest import Guest
from tests.web.test_coach import LAST_ROLL, blundered, reviewed

pytestmark = pytest.mark.usefixtures("compiled_engine")


def tool(me, name):
    me.page.click(f"#toolbox label:has([value={name}])")
    me.page.wait_for_selector("#tool[aria-busy=false]")
    return me


@pytest.mark.slow
def test_the_tools_ask_for_nothing_until_opened_and_a_cell_opens_its_score(me):
    asked = []
    me.page.on("request", lambda request: asked.append(request.url))
    at_board(me, LAST_ROLL, "&match=5&score=1-2")
    expect(me.page.locator(".koks")).to_be_hidden()
    assert not [url for url in asked if "score-row" in url]

    me.page.click("#toolbox summary")
    expect(me.page.locator(".koks")).to_be_visible()
    # The mover needs 2 to 5 points, and the opponent 1 to 5 outside the Crawford game.
    expect(me.page.locator(".scores a")).to_have_count(20)
    assert me.page.get_attribute(".scores [aria-current] a", "href").endswith("match=5&score=1-2")
    me.sees(".legend", ", take")
    tool(me, "race").sees("#tool tr:has-text('Effective') td:last-child", "8.17")
    tool(me, "plays").sees("#tool", "needs a roll with two plays")
    tool(me, "tables").sees("#tool .scores tbody tr:nth-child(3) td:nth-child(4)", "50.0")
    tool(me, "scores").page.click(".scores tbody tr:last-child td:nth-child(3) a")
    me.page.wait_for_url("**score=0-4*")
    analysed(me).sees("#facts", "0–4")


def test_two_plays_are_shown_roll_by_roll_on_the_board(me):
    at_board(me, LAST_BLOT, "&dice=43").page.click("#toolbox summary")
    rows = tool(me, "plays").page.locator(".by-roll tbody tr")
    expect(rows).to_have_count(1 + 21)
    rows.nth(1).locator("button").last.hover()
    expect(opponents_dice(me).first).to_be_visible()
    me.page.select_option("#tool [name=second]", "0")
    me.sees(".by-roll tbody tr:first-child td:last-child", "0.000")


@pytest.mark.slow
def test_the_tools_follow_a_review_from_move_to_move(me, server):
    with Guest(server) as player:
        review = reviewed(player, blundered())
        me.be(player).visit(f"/coach/review/{review['id']}").page.click("#toolbox summary")
    tool(me, "plays").sees("#tool", "needs a roll with two plays")
    me.press("forward").sees("#tool", "The game ends before that roll.")


@pytest.mark.slow
def test_every_tool_fits_a_phone_in_georgian_and_can_be_read_aloud(arrive):
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci`")
    me = arrive("phone", locale="ka", color_scheme="dark", reduced_motion="reduce")
    at_board(me, "8:2 7:2 6:4 5:4 4:3 / 10:2 9:2 6:4 5:4 4:3", "&dice=31&match=5").page.click(
        "#toolbox summary"
    )
    me.page.evaluate(AXE.read_text("utf-8"))
    for name in "tables", "scores", "race", "plays":
        tool(me, name)
        scripts = checks.OVERFLOWING, checks.CUT_SHORT, checks.TOO_SMALL, checks.ZOOMING, checks.FAULTS
        assert [fault for script in scripts for fault in me.page.evaluate(script)] == [], name
