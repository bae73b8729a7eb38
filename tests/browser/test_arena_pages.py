"""Tournaments and accounts as people use them."""

import pytest
from playwright.sync_api import expect

from tests.web.guest import PASSWORD


def enter_result(director, key, winner, lost=""):
    director.page.click(f"[data-result={key}]")
    director.page.locator("#winners").get_by_label(winner).check()
    director.submit("#score", lost=lost)


@pytest.mark.slow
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
    director.open(final["match"]).insist("leave", until=lambda view: view["outcome"])
    me.page.click("#tournament")
    me.sees("#champion", "Leyla").page.click("#field .mine a")
    me.sees("#trophies", "Open")


def test_an_account_is_renamed_given_a_new_password_and_deleted(me, people):
    me.be(people().registered()).visit("/account").sees("#statement", "Starting coins")
    me.submit("#rename", name="Արամ").sees("h1", "Արամ")
    me.submit("#password", old=PASSWORD, new="du-shesh").sees("#password .done", "Saved")
    me.page.click("#ask-to-delete")
    me.submit("#delete", password="du-shesh").page.wait_for_url("**/")
    assert people().refused("/session", name="Արամ", password="du-shesh") == "wrong_password"


@pytest.mark.slow
def test_a_directors_slips_lose_nothing(me, people):
    director = people().registered()
    made = director.post("/tournaments", title="Friday", game="short", club_night=True, seeding="entry")
    path = f"/tournaments/{made['id']}"
    me.be(director).visit(path).sees("h1", "Friday")
    me.submit("#names", names="Nino\nZeno\nnino").sees("#names .problem", "“nino” is entered already")
    me.errors.remove(next(error for error in me.errors if "409" in error))
    me.submit("#names", names="Slip\nNino\nZeno").sees("#summary", "3 players")
    me.double_tap("[data-withdraw]", between=lambda: me.sees("#summary", "2 players"))
    me.page.fill("[name=names]", "Tamar\nOlga")
    me.page.click("#start")
    me.sees("[data-key=main-1-1]", "Olga").sees("#summary", "4 players")

    me.page.get_by_label("Withdraw: Olga").click()
    me.page.click("#sure [value=yes]")
    me.sees("[data-key=main-2-1]", "Nino").page.get_by_label("Let back in: Olga").click()
    me.page.click("#sure [value=yes]")
    enter_result(me, "main-1-2", "Zeno")
    me.sees("[data-key=main-2-1]", "Zeno").page.click("[data-result=main-1-2]")
    me.page.click("#clear")
    expect(me.page.locator("#result")).to_be_hidden()
    assert [each["result"] for each in director.get(path)["pairings"]] == [None] * 3

    me.visit("/account").page.click("#ask-to-delete")
    expect(me.page.locator("#directed").get_by_role("link", name="Friday")).to_be_visible()
