"""Whoever is away from a table is told what happens there. Time is injected."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.web.guest import PASSWORD, Pair

DAY = 24 * 3600


@pytest.fixture
def players(arrive):
    return arrive().registered(), arrive().named()


def alerts(guest):
    return {alert["match"]: set(alert["kinds"]) for alert in guest.me["alerts"]}


def dismiss(guest, match_id, *kinds):
    guest.http.delete(f"/matches/{match_id}/alerts", params={"kind": kinds}).raise_for_status()


def days_left(listed):
    return round((datetime.fromisoformat(listed["due"]) - datetime.now(UTC)) / timedelta(days=1), 1)


def test_a_match_over_several_days_ends_in_a_loss_on_time(server, players):
    pair = players[0].challenge(players[1], clock={"days": 3}, length=1).begun()
    for _ in range(2):
        mover, other = (tab.guest for tab in pair.tabs)
        side = pair.view["to_act"]
        for tab in pair:
            tab.socket.close()
        assert ([days_left(turn) for turn in mover.me["turns"]], other.me["turns"]) == ([3], [])
        server.skip(2 * DAY)
        server.wait_for_heartbeat()
        [row] = mover.get("/matches")["matches"]
        assert (days_left(mover.me["turns"][0]), days_left(row), row["waiting"]) == (1, 1, [side])
        pair = Pair(mover.open(pair.id), other.open(pair.id))
        pair.until(lambda view, side=side: view["to_act"] != side)

    late, side = pair.tabs[0].guest, pair.view["to_act"]
    for tab in pair:
        dismiss(tab.guest, pair.id, "started")
        tab.socket.close()
    elsewhere = late.follow("/me")
    server.skip(3 * DAY)
    me = elsewhere.until(lambda now: now["me"]["alerts"])["me"]
    [alert] = me["alerts"]
    assert (alert["kinds"], alert["side"], alert["timed_out"], me["turns"]) == (["ended"], side, side, [])
    assert alert["outcome"]["winner"] == {"white": "black", "black": "white"}[side]
    assert late.get("/matches")["matches"][0]["timed_out"] == side

    dismiss(late, pair.id, "ended")
    assert sorted(len(alerts(guest)) for guest in players) == [0, 1]


def test_the_end_of_a_game_within_a_match_is_told_but_no_move_is(players):
    pair = players[0].challenge(players[1], length=5).begun()
    assert alerts(players[0]) == alerts(players[1]) == {}
    pair.resign(pair.white)
    assert [(each["kinds"], each["outcome"]) for each in players[0].me["alerts"]] == [(["ended"], None)]


def test_chat_is_unread_until_it_is_seen_unless_its_writer_is_muted(players, arrive):
    writer, reader = players
    match_id = writer.challenge(reader).id

    def unread(viewer):
        return viewer.get(f"/players/{reader.me['id']}/matches")["matches"][0]["unread"]

    writer.post(f"/matches/{match_id}/chat", text="Your move", key="a")
    dismiss(writer, match_id, "chat")
    dismiss(reader, match_id, "ended")
    assert (alerts(reader), alerts(writer)) == ({match_id: {"chat"}}, {})
    assert [unread(viewer) for viewer in (reader, writer, arrive())] == [True, False, False]
    dismiss(reader, match_id, "chat")
    reader.http.put(f"/matches/{match_id}/mute", json={"on": True}).raise_for_status()
    writer.post(f"/matches/{match_id}/chat", text="Hello?", key="b")
    assert (alerts(reader), unread(reader)) == ({}, False)


def test_a_rematch_is_told_when_it_is_offered_and_when_it_is_declined(players):
    pair = players[0].challenge(players[1], length=1)
    pair.resign(pair.white)
    asker, other, path = pair.white.guest, pair.black.guest, f"/matches/{pair.id}/rematch"
    for guest in players:
        dismiss(guest, pair.id, "ended")
    asker.post(path)
    assert (alerts(asker), alerts(other)) == ({}, {pair.id: {"rematch"}})
    asker.http.delete(path).raise_for_status()
    assert (alerts(asker), alerts(other)) == ({}, {})
    asker.post(path)
    other.http.delete(path).raise_for_status()
    assert (alerts(asker), alerts(other)) == ({pair.id: {"rematch_declined"}}, {})
    assert asker.open(pair.id).view["rematch_declined_by"] == "black"


def test_both_colours_are_told_that_their_tournament_table_is_ready(players):
    director = players[0]
    cup = f"/tournaments/{director.post('/tournaments', title='Cup', game='short', lengths=[1])['id']}"
    for guest in players:
        guest.post(f"{cup}/entry")
    [final] = director.post(f"{cup}/start")["pairings"]
    pair = Pair(*(guest.open(final["match"]) for guest in players))
    white, black = pair.white.guest.me, pair.black.guest.me
    assert [each["match"] for each in white["turns"] + black["starting"]] == [pair.id, pair.id]
    assert white["starting"] == black["turns"] == []
    pair.begun()
    assert [guest.me["starting"] for guest in players] == [[], []]


def test_a_guests_alerts_come_along_to_their_account(arrive):
    guest, rival = arrive(), arrive()
    account = arrive().registered()
    match_id = guest.challenge(rival, clock=None).id
    guest.post("/session", name=account.me["name"], password=PASSWORD)
    assert alerts(account) == {match_id: {"started"}}
