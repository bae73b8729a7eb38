"""A killed server, a second server, a database that is locked, and an engine that is slow or broken."""

from contextlib import closing

import pytest

from nardi.arena.matches.dice import verify
from nardi.store.database import Database
from tests.web.guest import Guest
from tests.web.server import Server
from tests.web.test_play import OPENING, VALUE


def test_a_killed_server_comes_back_to_the_same_position_and_dice(tmp_path):
    with Server(tmp_path) as server, Guest(server) as guest:
        mine = guest.sit(level="casual").until(lambda view: view["sequence"] > 12 and view["graph"])
        undecided = guest.sit_at(OPENING, level="casual").until(lambda view: view["roll_wanted"])
        overdue = guest.sit_at(OPENING, level="casual").until(lambda view: view["roll_wanted"])
        server.switch("thinking")
        overdue.attempt("roll", value=VALUE)

        server.kill()
        server.switch("thinking", False)
        server.start()

        again = guest.open(mine.id)
        assert (again.view, again.entries) == (mine.view, mine.entries)
        again.witnessed = mine.witnessed
        again.until(lambda view: view["sequence"] > mine.view["sequence"] + 6).do("leave")
        verify(guest.proofs(mine.id)[0], again.notes(1))

        again = guest.open(undecided.id)
        again.settle()
        assert again.view == undecided.view

        again = guest.open(overdue.id)
        again.settle()
        assert again.entries[:-1] == overdue.entries
        assert (again.entries[-1]["kind"], again.entries[-1]["dice"]) == ("played", overdue.view["dice"])


def test_two_servers_on_one_database_never_disagree(server, guest, tmp_path):
    other = Server(tmp_path)
    other.data = server.data
    here = guest.sit_at(OPENING)
    with other, Guest(other) as elsewhere:
        elsewhere.http.cookies = guest.http.cookies
        there = elsewhere.open(here.id)
        here.roll()
        assert there.attempt("roll", value=VALUE) == "stale"
        assert there.view == here.view
        there.go_on()
        assert guest.open(here.id).view == there.view


@pytest.mark.slow
def test_an_action_that_cannot_be_stored_is_not_shown(server, guest):
    tab = guest.sit_at(OPENING)
    with closing(Database(server.data)) as database, database.writing():
        assert tab.attempt("roll", value=VALUE) == "store_failed"
    assert (tab.view["sequence"], tab.view["dice"]) == (1, [])
    assert str(server.data) not in tab.text
    assert "database is locked" in server.log
    assert tab.attempt("roll", value=VALUE) is None


@pytest.mark.slow
def test_all_that_needs_no_engine_works_while_it_compiles(tmp_path):
    server = Server(tmp_path)
    server.switch("compiling")
    with server, Guest(server) as guest:
        assert guest.get("/engine") == {"status": "compiling"}
        assert guest.http.get(server.url).status_code == 200
        assert guest.http.post("/query", json={"ask": "plays", "dice": [6, 5]}).json()["plays"]
        guest.sit().until(lambda view: view["sequence"] > 6)
        tab = guest.sit_at("6:5 / 6:5", level="best").until_open("play")
        hint = guest.http.get(f"/matches/{tab.id}/hint", params={"sequence": tab.view["sequence"]})
        assert (hint.status_code, hint.json()["code"]) == (503, "engine_compiling")
        assert tab.attempt("play_for_me") == "engine_compiling"
        assert tab.attempt("play", steps=tab.any_play()) is None
        assert tab.view["thinking"]
        assert "Compiling" in server.log

        server.switch("compiling", False)
        tab.settle()
        assert tab.view["roll_wanted"]
        assert guest.get("/engine") == {"status": "ready"}


def test_the_computer_says_that_it_failed_and_tries_again(server, guest):
    tab = guest.sit_at(OPENING, level="casual").until_open("play")
    server.switch("broken")
    tab.send("play", steps=tab.any_play())
    assert (tab.receive() or tab.receive()) == "engine_failed"
    assert "the fake engine is broken" in server.log

    server.switch("broken", False)
    tab.settle()
    assert tab.view["roll_wanted"]
