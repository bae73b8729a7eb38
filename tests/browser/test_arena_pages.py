"""Tournaments and accounts as people use them."""

from playwright.sync_api import expect

from tests.web.guest import PASSWORD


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
    director.open(final["match"]).insist("leave", until=lambda view: view["outcome"])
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
