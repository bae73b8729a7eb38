"""The notebook in a real browser. Errors are made on last rolls, which no weights can change."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from nardi.rules.position import pips
from tests.browser.test_coach import FIRST_REVIEW
from tests.browser.test_resuming import club_server
from tests.browser.visitor import INSECURE_HOST, MARKUP
from tests.web.test_coach import LAST_ROLL, blundered, call_me, reviewed
from tests.web.test_notebook import OTHER, starred

BOARD = f"/coach/board?position={LAST_ROLL}&dice=52"

pytestmark = pytest.mark.usefixtures("compiled_engine")


def downloaded(me, selector):
    with me.page.expect_download(**FIRST_REVIEW) as saved:
        me.page.click(selector)
    return Path(saved.value.path()).read_bytes()


def made_link(me):
    me.press("share").page.click("text=Make a link")
    link = me.page.input_value("dialog[open] [name=link]")
    me.type("Escape")
    return urlsplit(link).path


@pytest.mark.slow
def test_star_an_error_find_it_by_search_and_show_it_to_a_stranger(arrive, people):
    nino = people()
    review = reviewed(nino, blundered())["id"]
    call_me(nino, "Nino")
    private = starred(nino, OTHER, None, note="private")["id"]
    me = arrive().be(nino).visit(f"/coach/review/{review}#1-2").sees("#verdict .grade", "Blunder")
    me.page.click("#verdict [name=star]")
    me.submit(
        ".star-form", ".primary", note=f"Both off! {MARKUP}", tags="Endings, last roll", collection="Club"
    )
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    expect(me.page.locator("#verdict .starred")).to_be_visible()
    review_link = made_link(me)

    me.visit("/coach/progress").click_through("#kinds >> text=Bearing off").sees("#count", "Decisions: 1.")
    me.visit("/coach/notebook/search").sees("#count", "Decisions: 2.").page.click("#further summary")
    me.page.fill("[name=words]", "both OFF")
    me.sees("#count", "Decisions: 1.").sees(".tile", MARKUP).sees(".tile", "Best: 5/off 2/off")
    assert b"Both off!" in downloaded(me, "[data-export=csv]")
    expect(me.page.locator(".tile > a")).to_have_attribute("href", f"/coach/review/{review}#1-2")
    me.click_through("text=#endings").sees("#count", "Positions: 1").click_through(".tile > a")
    own_page, star_link = urlsplit(me.page.url).path, made_link(me.sees("#annotations", "Both off!"))

    stranger = (
        arrive("phone").visit(star_link).sees("#annotations", MARKUP).sees("#verdict .grade", "Blunder")
    )
    expect(stranger.page.locator("[name=roll_out], [data-action=edit], .tags")).to_have_count(0)
    stranger.visit(f"{review_link}#1-1").sees("#title", "Nino 0–1 Lev").sees("#moves [aria-current]", "No ")
    stranger.page.goto(stranger.page.url.replace("#1-1", "#1-2"))
    stranger.sees("#moves [aria-current]", "5-2").sees("#verdict .grade", "Blunder")
    assert urlsplit(stranger.page.url).path == review_link
    stranger.visit(f"{star_link}?star={private}").sees("#problem", "no such position")
    stranger.visit(own_page).sees("#problem", "no such position")
    stranger.visit(f"/coach/review/{review}").sees("#problem", "no such review")
    stranger.visit("/coach/notebook").sees("#none", "Nothing is starred")

    me.visit("/coach/notebook/links").page.click("#links li:has-text('Both off') >> text=Revoke")
    expect(me.page.locator("#links li")).to_have_count(1)
    stranger.visit(star_link).sees("h1", "This link is closed")
    stranger.errors = [error for error in stranger.errors if "404 (Not Found)" not in error]


def test_a_star_made_at_a_table_keeps_its_note_and_becomes_a_puzzle(me):
    me.sit_at(LAST_ROLL, (5, 2), level="instant").press("star").page.fill("[name=note]", "Which first?")
    with me.page.expect_response(lambda response: response.request.method == "PATCH"):
        me.type("Escape")
    me.visit("/coach/notebook").sees(".tile", "Which first?").click_through("#practise")
    me.sees("#task", "White to play 5-2").type("Enter", "Enter", "Enter", "Enter").sees("#task", "Right")
    me.page.click("#verdict .starred")
    for _ in range(2):
        me.page.locator("dialog[open] button", has_text="Remove the star").last.click()
    expect(me.page.locator("#verdict [name=star]")).not_to_contain_class("starred")


def test_a_note_is_edited_as_it_is_stored_and_not_as_the_page_last_saw_it(arrive, people):
    nino = people()
    starred(nino, OTHER, None, note="first")
    desk, phone = (arrive().be(nino).visit("/coach/notebook").sees(".tile", "first") for _ in range(2))
    phone.page.click(".tile [name=star]")
    phone.submit(".star-form", ".primary", note="first, then second").sees(".tile", "then second")
    desk.page.click(".tile [name=star]")
    expect(desk.page.locator("[name=note]")).to_have_value("first, then second")


@pytest.mark.slow
def test_a_rollout_of_a_star_goes_on_without_its_page(me):
    me.visit(BOARD).page.click("#verdict [name=star]")
    me.submit(".star-form", ".primary").page.click("[name=roll_out]")
    me.sees("#verdict", "It goes on if you close this page").visit("/coach/notebook").click_through(
        ".tile > a"
    )
    expect(me.page.locator("[name=roll_out]")).to_have_text("Roll out more", **FIRST_REVIEW)
    with me.page.expect_response("**/deeper", **FIRST_REVIEW):
        me.sees("#verdict", "Games rolled out: 1296").page.click("[name=deeper]")
        me.page.click("[name=roll_out]")
    expect(me.page.locator("#verdict")).to_contain_text("Games rolled out: 2592", **FIRST_REVIEW)
    me.visit(BOARD).sees("#verdict", "Games rolled out: 2592").sees("#verdict .best .rolled", "+1.000")
    expect(me.page.locator("[name=deeper]")).to_be_disabled()


@pytest.mark.slow
def test_over_plain_http_a_position_is_copied_as_text_and_saved_as_a_picture(me, tmp_path):
    with club_server(tmp_path) as port:
        me.visit(f"http://{INSECURE_HOST}:{port}/").page.click("[data-table=long] .start")
        me.sees("#status", "Your play").press("copy")
        assert downloaded(me, "text=Copy as PNG").startswith(b"\x89PNG")
        me.page.click("text=Copy as text")
        assert "White to play" in me.sees("dialog[open]", "Copied").page.input_value(".diagram")
        me.page.close()


@pytest.mark.slow
def test_the_drills(me):
    me.visit("/coach/notebook/drills").page.select_option("#table", "long")
    me.click_through("text=Opening rolls").sees("#left", "15 of 15").sees("#task", "Long nardi")
    me.visit("/coach/notebook/drills").click_through("text=Pip counting")
    for tried, error in enumerate((0, 1), 1):
        expect(me.page.locator("#check")).to_be_visible()
        white, black = (
            pips([me.checkers(side).get(place, 0) for place in range(27)]) for side in ("white", "black")
        )
        me.submit("#count", white=str(white), black=str(black + error))
        me.sees("#tally", f"Right: 1 of {tried}.").sees(
            "#task", f"White has {white} and Black {black}."
        ).type("Enter")
