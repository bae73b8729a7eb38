"""Tournaments and accounts as people use them, and what every page of the arena must be."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import AXE, FAULTS
from tests.browser.test_pages import MARKUP, OVERFLOWING
from tests.web.guest import PASSWORD, Guest, Pair


def enter_result(director, key, winner, lost=""):
    director.page.click(f"[data-result={key}]")
    director.page.locator("#winners").get_by_label(winner).check()
    director.submit("#score", lost=lost)


def test_a_club_night_from_its_plan_to_its_printed_bracket(me, people):
    me.be(people().registered()).visit("/tournaments/new")
    me.page.check("[value=club]")
    me.page.select_option("[name=seeding]", "entry")
    me.submit("#plan", ".primary", title="Wednesday", lengths="3, 5").sees("h1", "Wednesday")
    me.submit("#names", names="Nino\nZeno\n\nTamar\n").sees("#summary", "3 players").page.click("#start")
    me.sees("[data-key=main-1-1]", "bye").sees(".knockout", "FinalMatch to 5")

    enter_result(me, "main-1-2", "Tamar", "1")
    enter_result(me.sees("[data-key=main-2-1]", "Tamar"), "main-2-1", "Tamar", "4")
    me.sees("#champion", "Tamar").sees("#field tbody tr:first-child", "Tamar208:5")
    enter_result(me, "main-1-2", "Zeno")
    me.sees("#sure", "Later results depend on this one").page.click("#sure [value=yes]")
    me.errors.remove(next(error for error in me.sees("[data-key=main-2-1]", "Zeno").errors if "409" in error))
    expect(me.page.locator("#champion")).to_be_hidden()

    me.page.emulate_media(media="print")
    assert me.page.locator(".masthead:visible, button:visible").count() == 0
    assert me.page.locator(".pairing:visible").count() == 3


def test_a_guest_enters_a_tournament_is_called_to_the_table_and_sees_the_bracket_move(me, people):
    director = people().registered()
    path = f"/tournaments/{director.post('/tournaments', title='Open', game='long', lengths=[1])['id']}"
    director.post(f"{path}/entry")
    me.visit(path).submit("#enter", my_name="Leyla").sees("#field .mine", "Leyla")
    [final] = director.post(f"{path}/start")["pairings"]
    me.page.click("#my-match")
    me.sees("#near", "Leyla")
    theirs = director.open(final["match"])
    while theirs.attempt("leave"):
        pass
    me.page.click("#tournament")
    me.sees("#champion", "Leyla").page.click("#field .mine a")
    me.sees("#trophies", "Open")


def test_an_account_is_renamed_given_a_new_password_and_deleted(me, people):
    me.be(people().registered()).visit("/account").sees("#statement", "Starting coins")
    me.submit("#rename", name="Արամ").sees("h1", "Արամ")
    me.submit("#password", old=PASSWORD, new="du-shesh").sees("#password .done", "Saved")
    me.page.click("[data-open=deletion]")
    me.submit("#delete", password="du-shesh").page.wait_for_url("**/")
    assert people().refused("/session", name="Արամ", password="du-shesh") == "wrong_password"


@pytest.fixture(scope="module")
def busy_site(server):
    """A player, and each page with what shows that it has loaded, where every name and line is markup."""
    with Guest(server) as me, Guest(server) as rival:
        me.registered(f"{MARKUP}1"), rival.registered(f"{MARKUP}2")
        made = me.post("/tournaments", title=MARKUP, game="short", lengths=[1], rated=True)
        cup = f"/tournaments/{made['id']}"
        for player in me, rival:
            player.post(f"{cup}/entry")
        [final] = me.post(f"{cup}/start")["pairings"]
        won = Pair(me.open(final["match"]), rival.open(final["match"])).begun()
        won.resign(next(tab for tab in won if tab.guest is rival))
        live = me.challenge(rival, length=3, clock={"days": 1})
        live.until(lambda view: view["to_act"] and view["seats"][view["to_act"]]["player"] == me.me["id"])
        rival.post(f"/matches/{live.id}/chat", text=MARKUP, key="a")
        theirs = rival.post("/offers", game="caucasian", room="courtyard", clock={"days": 1})
        mine = me.post("/offers", game="long", in_lobby=False)
        yield (
            me,
            {
                "/online": "#offers",
                f"/join/{theirs['id']}": "h1",
                f"/join/{mine['id']}": "#about",
                "/account": "h1",
                f"/players/{me.me['id']}": "main:has(.graph) #trophies",
                "/online/leaders": "#rated",
                "/online/dice": "body:has(.pairs) #turns",
                f"/dice/{won.id}": "body:has(.finding) #turns",
                "/tournaments": "#cups",
                "/tournaments/new": "body:has(#plan:not([hidden])) #turns",
                cup: ".pairing",
                f"/play/{live.id}": "#lines",
            },
        )


@pytest.mark.parametrize(
    ("screen", "theme", "language"), [("desktop", "light", "en"), ("phone", "dark", "ka")]
)
def test_every_page_keeps_markup_as_text_fits_and_has_no_serious_fault(
    arrive, busy_site, screen, theme, language
):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm ci`")
    player, pages = busy_site
    me, faults = arrive(screen, color_scheme=theme, locale=language).be(player), []
    for address, place in pages.items():
        me.visit(address).sees(place, MARKUP).page.evaluate(AXE.read_text("utf-8"))
        assert me.page.locator("img[src=x], b").count() == 0
        me.page.evaluate("document.fonts.ready")
        faults += [
            f"{address}: {fault}" for check in (OVERFLOWING, FAULTS) for fault in me.page.evaluate(check)
        ]
    assert faults == []
