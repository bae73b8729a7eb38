"""Guests, accounts, and a player's own data."""

import json
import secrets
from contextlib import closing

import pytest
from sqlalchemy import select

from nardi.arena.coins.ledger import discrepancies
from nardi.arena.personal_data.export import SECTIONS
from nardi.formats.native import from_plain
from nardi.store import schema
from nardi.store.database import Database
from tests.web.guest import PASSWORD


def test_a_guest_becomes_an_account_and_keeps_everything(guest, arrive):
    pair = guest.challenge(arrive(), room="courtyard")
    pair.resign(next(tab for tab in pair if tab.guest is not guest), "mars")
    before, old_device = guest.me, arrive()
    old_device.http.cookies.update(guest.http.cookies)

    guest.registered("ნინო Оля 李")
    elsewhere = arrive()
    alone = elsewhere.create()
    after = elsewhere.post("/session", name=" ნინო оля  李", password=PASSWORD)["me"]
    assert (after["id"], after["coins"], after["account"]) == (before["id"], 1020, True)
    assert [match["id"] for match in elsewhere.get("/matches")["matches"]] == [alone, pair.id]
    assert old_device.me is None


def test_names_that_cannot_be_had(arrive):
    name = f"Zeno{secrets.token_hex(3)}"
    arrive().registered(name)
    guest = arrive()
    for taken in (name.upper(), f"Ｚ{name[1:]}", f"Ze\u200b {name[2:]}", f"Z\u0435{name[2:]}"):
        assert guest.refused("/me/name", "PUT", name=taken) == "name_taken"
    for blank in ("", " \t", "\u3164", "\u202e"):
        assert guest.refused("/me/name", "PUT", name=blank) == "bad_name"
    assert guest.refused("/me/name", "PUT", name="x" * 41) == "name_too_long"
    assert guest.refused("/me/account", name="somebody", password="1234567") == "short_password"
    assert guest.refused("/me/account", name=name, password=PASSWORD) == "name_taken"


def test_a_new_password_signs_out_every_other_device(server, arrive):
    here, there = arrive().registered(), arrive()
    name = here.me["name"]
    there.post("/session", name=name, password=PASSWORD)
    assert here.refused("/me/password", "PUT", old="not this one", new="du-shesh") == "wrong_password"
    here.http.put("/me/password", json={"old": PASSWORD, "new": "du-shesh"}).raise_for_status()
    assert (here.me["name"], there.me) == (name, None)
    assert there.refused("/session", name=name, password=PASSWORD) == "wrong_password"
    me = there.post("/session", name=name, password="du-shesh")["me"]
    with closing(Database(server.data)) as database, database.reading() as connection:
        stored = connection.scalar(select(schema.players.c.password).filter_by(id=me["id"]))
    assert stored.startswith("$argon2id$")


def test_guesses_at_a_password_are_cut_short_but_not_the_next_players(arrive):
    guesser, name = arrive(), secrets.token_hex(6)
    codes = [guesser.refused("/session", name=name, password="a guess") for _ in range(13)]
    assert (codes[:10], codes[-1]) == (["wrong_password"] * 10, "too_fast")
    assert guesser.refused("/session", name="another", password="a guess") == "wrong_password"


@pytest.fixture
def rivals(arrive):
    """A winner and a loser of one rated match, in which the loser spoke."""
    pair = arrive().registered().challenge(arrive().registered(), game="long", kind="rated", length=1)
    pair.black.guest.post(f"/matches/{pair.id}/chat", text=f"said at {pair.id}", key="a")
    pair.resign(pair.black)
    return pair.white.guest, pair.black.guest


def test_a_profile_and_the_leaderboard_follow_a_rated_match(rivals, arrive):
    winner, loser = (player.me["id"] for player in rivals)
    anyone = arrive()
    assert anyone.get(f"/players/{winner}")["ratings"] == [
        {"game": "long", "rating": 1510, "experience": 1, "wins": 1, "losses": 0}
    ]
    assert [point["rating"] for point in anyone.get(f"/players/{loser}/ratings/long")] == [1490]
    assert len(anyone.get(f"/players/{loser}/matches")["matches"]) == 1
    order = [row["player"] for row in anyone.get("/leaderboards/long")["players"]]
    assert order.index(winner) < order.index(loser)


def test_an_export_holds_my_data_and_no_secret(rivals):
    _, me = rivals
    text = me.http.get("/me/export").text
    export = json.loads(text)
    [(match_id, record)] = export["matches"].items()
    assert from_plain(record).names.black == export["player"]["name"] == me.me["name"]
    assert [line["text"] for line in export["chat"]] == [f"said at {match_id}"]
    assert [entry["amount"] for entry in export["coins"]] == [1000]
    assert "argon2" not in text
    assert "secret_hash" not in text


def test_deletion_leaves_no_name_or_word_and_loses_what_was_in_play(server, rivals):
    other, me = rivals
    name, [played] = me.me["name"], me.get("/matches")["matches"]
    pair = me.challenge(other, room="courtyard").begun()
    my_id = me.me["id"]
    assert me.refused("/me/deletion", password="not this one") == "wrong_password"
    me.post("/me/deletion", password=PASSWORD)

    assert (me.me, other.me["coins"]) == (None, 1030)
    assert other.get(f"/matches/{pair.id}")["view"]["outcome"]["ending"] == "left"
    with closing(Database(server.data)) as database, database.reading() as connection:
        everything = repr(
            [connection.execute(select(table)).all() for table in schema.metadata.sorted_tables]
        )
        assert discrepancies(connection) == {}
        left_behind = {
            table.name
            for table in schema.metadata.sorted_tables
            for key in table.foreign_keys
            if key.references(schema.players)
            and connection.execute(select(table).where(key.parent == my_id)).first()
        }
    assert other.me["name"] in everything
    assert name not in everything
    assert left_behind == {"seats"}
    assert f"said at {played['id']}" not in everything
    on_disk = b"".join(file.read_bytes() for file in server.data.glob("*") if "shm" not in file.name)
    assert (other.me["name"].encode() in on_disk, name.encode() in on_disk) == (True, False)


def test_every_table_that_names_a_player_is_in_the_export():
    naming = {
        table
        for table in schema.metadata.sorted_tables
        if any(key.references(schema.players) for key in table.foreign_keys)
    }
    exported = {table for section in SECTIONS for table in section.tables}
    assert naming - exported == {schema.sessions, schema.access_links, schema.erasures}


def test_a_page_that_shows_a_player_acts_for_nobody_else(arrive):
    device = arrive().registered()
    as_shown = {"Nardi-Player": device.me["id"]}
    assert device.http.put("/me/name", json={"name": secrets.token_hex(6)}, headers=as_shown).is_success
    device.http.delete("/session")
    renamed = device.http.put("/me/name", json={"name": "Nobody"}, headers=as_shown)
    assert (renamed.json()["code"], device.me) == ("session_ended", None)
    deleted = device.named("A new guest").http.post("/me/deletion", json={}, headers=as_shown)
    assert (deleted.json()["code"], device.me["name"]) == ("session_ended", "A new guest")


def test_a_seat_in_play_stops_saying_guest_once_its_player_has_an_account(arrive):
    one, other = arrive(), arrive()
    table = one.challenge(other).id
    assert [seat["rating"] for seat in one.open(table).view["seats"].values()] == [None, None]
    one.registered()
    other.post("/session", name=arrive().registered().me["name"], password=PASSWORD)
    assert [seat["rating"] for seat in one.open(table).view["seats"].values()] == [1500, 1500]
