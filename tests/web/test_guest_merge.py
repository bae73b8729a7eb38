"""What a guest brings to the account that they sign in to."""

from contextlib import closing

import pytest

from nardi.arena.coins.ledger import discrepancies
from nardi.store.database import Database
from tests.web.guest import PASSWORD, Pair


@pytest.fixture
def account(arrive):
    return arrive().registered()


def sign_in(guest, account):
    return guest.post("/session", name=account.me["name"], password=PASSWORD)["me"]


def tab_of(pair, guest):
    return next(tab for tab in pair if tab.guest is guest)


def statement(guest):
    return [(line["amount"], line["reason"]) for line in guest.get("/me/coins")["transfers"]]


def test_a_live_game_goes_on_under_the_account_with_its_coins(server, arrive, account):
    guest, rival = arrive().named(), arrive().named()
    pair = guest.challenge(rival, room="courtyard")
    pair.resign(tab_of(pair, rival), "mars")
    pair.begun()
    guest.post(f"/matches/{pair.id}/chat", text="one moment", key="a")
    rival.http.put(f"/matches/{pair.id}/mute", json={"on": True}).raise_for_status()

    me = sign_in(guest, account)
    assert (me["id"], me["coins"], me["in_escrow"], me["winnings"]) == (account.me["id"], 940, 80, 20)
    again = Pair(account.open(pair.id), rival.open(pair.id))
    assert tab_of(again, account).chat == ["one moment"]
    assert tab_of(again, rival).chat == []
    assert me["name"] in str(again.view["seats"])
    again.resign(tab_of(again, rival), "oin")
    assert (account.me["coins"], account.me["in_escrow"], rival.me["coins"]) == (1030, 0, 970)
    assert statement(account) == [(10, "won"), (20, "merged"), (1000, "welcome")]
    with closing(Database(server.data)) as database, database.reading() as connection:
        assert discrepancies(connection) == {}


def test_winnings_come_along_but_starting_coins_are_given_once(arrive, account):
    winner, loser = arrive(), arrive()
    pair = winner.challenge(loser, room="courtyard")
    pair.resign(tab_of(pair, loser), "mars")
    assert sign_in(arrive().named(), account)["coins"] == 1000
    assert sign_in(winner, account)["coins"] == 1020
    assert sign_in(loser, arrive().registered())["coins"] == 1000
    assert [match["id"] for match in account.get("/matches")["matches"]] == [pair.id]


def test_signing_in_at_a_table_and_leaving_it_gains_nothing(arrive, account):
    for _ in range(2):
        guest = arrive()
        match_id = guest.challenge(arrive(), room="courtyard", options={"limit": 64}).id
        assert sign_in(guest, account)["in_escrow"] == 640
        account.open(match_id).do("leave")
        assert account.me["coins"] == 1000


def test_an_account_that_cannot_afford_the_guests_table_still_takes_it_over(arrive, account):
    account.challenge(arrive(), room="courtyard", options={"limit": 99})
    guest = arrive()
    guest.challenge(arrive(), room="courtyard")
    me = sign_in(guest, account)
    assert (me["coins"], me["in_escrow"]) == (0, 990 + 80)


def test_offers_and_tournament_entries_come_along(arrive, account):
    guest, director = arrive().named(), arrive().registered()
    offer = guest.post("/offers", game="short")["id"]
    guest.post("/offers", game="long", invited=account.me["id"])
    cups = [director.post("/tournaments", title="Cup", game="short", lengths=[1])["id"] for _ in range(2)]
    for player, cup in (guest, cups[0]), (guest, cups[1]), (account, cups[1]):
        player.post(f"/tournaments/{cup}/entry")

    me = sign_in(guest, account)
    assert ([each["id"] for each in me["offers"]], me["invitations"]) == ([offer], [])
    for cup in cups:
        entrants = director.get(f"/tournaments/{cup}")["entrants"]
        assert [(each["player"], each["name"]) for each in entrants] == [(me["id"], me["name"])]


def test_a_guest_who_is_playing_the_account_signs_in_once_that_is_over(arrive, account):
    guest = arrive().named()
    pair = guest.challenge(account, length=1)
    before = guest.me
    assert guest.refused("/session", name=account.me["name"], password=PASSWORD) == "playing_the_account"
    assert guest.me == before
    pair.resign(tab_of(pair, account))
    sign_in(guest, account)
    assert len(guest.open(pair.id).view["mine"]) == 1


def test_a_statement_shows_a_loss_as_what_was_lost(arrive):
    winner, loser = arrive(), arrive()
    pair = winner.challenge(loser, room="courtyard")
    pair.resign(tab_of(pair, loser), "mars")
    pair.begun()
    assert statement(loser) == [(-20, "won"), (1000, "welcome")]
    assert statement(winner) == [(20, "won"), (1000, "welcome")]
    assert statement(arrive()) == []


@pytest.mark.parametrize("rematch", [False, True])
def test_each_player_is_told_who_lacks_the_coins(arrive, rematch):
    rich, poor = arrive(), arrive()
    pair = rich.challenge(poor, room="courtyard", options={"limit": 100})
    pair.resign(tab_of(pair, poor), "oin")
    if rematch:
        tab_of(pair, rich).do("stop")
        path = f"/matches/{pair.id}/rematch"
        assert (poor.refused(path), rich.refused(path)) == ("not_enough_coins", "opponent_lacks_coins")
    else:
        for guest, code in (poor, "not_enough_coins"), (rich, "opponent_lacks_coins"):
            assert tab_of(pair, guest).attempt("next_game") == code
