"""Nobody is seated while elsewhere, and no request makes two matches."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.web.guest import PASSWORD

DAY = 24 * 3600
RESERVES = count(200)


@pytest.fixture
def host(arrive):
    return arrive().registered()


@pytest.fixture
def friend(arrive):
    return arrive().named()


@pytest.fixture
def wish():
    """Terms that no other test's offer on the shared server has."""
    return {
        "game": "short",
        "clock": {"seconds_per_point": next(RESERVES), "delay_seconds": 77},
    }


def invite(host, **order):
    return f"/offers/{host.post('/offers', **{'game': 'short', 'in_lobby': False} | order)['id']}"


def matches(guest):
    return [match["id"] for match in guest.get("/matches")["matches"]]


def twice(request):
    """Send a request twice at once, and return both answers."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda _: request(), range(2)))


def test_an_invitation_waits_until_both_are_present(server, host, friend):
    path = invite(host)
    server.skip(3600)
    assert friend.post(f"{path}/accept") == {"id": None}
    [offer] = host.me["offers"]
    assert (offer["taker_name"], offer["taker_present"]) == (friend.me["name"], True)

    server.skip(3600)
    assert host.post(f"{path}/presence")["match"] is None
    assert [offer["host_present"] for offer in friend.me["invitations"]] == [True]
    assert matches(host) == matches(friend) == []

    match_id = friend.post(f"{path}/accept")["id"]
    assert matches(host) == matches(friend) == [match_id]
    assert host.post(f"{path}/presence")["match"] == match_id


@pytest.mark.parametrize("in_lobby", [False, True])
def test_a_host_who_comes_back_is_seated_with_whoever_waits(host, friend, arrive, in_lobby):
    path, late = invite(host, in_lobby=in_lobby), arrive()
    host.http.delete(f"{path}/presence").raise_for_status()
    assert friend.post(f"{path}/accept") == late.post(f"{path}/accept") == {"id": None}
    assert friend.refused(f"{path}/presence") == "not_your_seat"
    assert matches(friend) == []
    assert [host.post(f"{path}/presence")["match"]] == matches(friend)
    assert late.refused(f"{path}/accept") == "offer_gone"


def test_closing_an_offers_page_is_leaving(host, friend, arrive):
    path = invite(host)
    watcher, page = arrive().follow(path), host.follow(path)
    page.until(lambda now: now["host_present"])
    page.socket.close()
    watcher.until(lambda now: not now["host_present"])

    assert friend.post(f"{path}/accept") == {"id": None}
    page = friend.follow(path)
    page.until(lambda now: now["taker_present"])
    page.socket.close()
    watcher.until(lambda now: now["taker"] and not now["taker_present"])
    assert host.post(f"{path}/presence")["match"] is None
    friend.http.delete(path).raise_for_status()
    assert (host.get(path)["taker"], host.get(path)["declined"]) == (None, False)


@pytest.mark.parametrize("clock", [None, {"days": 1}])
def test_a_match_that_is_not_timed_starts_without_its_host_who_is_told(server, host, friend, clock):
    path = invite(host, clock=clock)
    server.skip(3600)
    match_id = friend.post(f"{path}/accept")["id"]
    assert [(alert["match"], alert["kinds"]) for alert in host.me["alerts"]] == [(match_id, ["started"])]


def test_an_invitation_expires_after_a_week(server, host, friend):
    path = invite(host)
    server.skip(7 * DAY - 60)
    assert friend.post(f"{path}/accept") == {"id": None}
    server.skip(120)
    assert friend.refused(f"{path}/accept") == host.refused(f"{path}/presence") == "offer_gone"
    assert host.me["offers"] == friend.me["invitations"] == matches(friend) == []


def test_quick_pairing_calls_an_absent_host_and_prefers_a_present_one(server, host, friend, arrive, wish):
    absent = host.post("/pairing", **wish)["id"]
    server.skip(30)
    mine = friend.post("/pairing", **wish)
    assert (mine["match"], [offer["taker"] for offer in host.me["offers"]]) == (None, [friend.me["id"]])
    assert arrive().post("/pairing", **wish)["id"] == mine["id"]
    assert host.post(f"/offers/{absent}/pairing")["match"] is None


def test_quick_pairing_seats_both_when_the_absent_host_answers(server, host, friend, wish):
    theirs = host.post("/pairing", **wish)["id"]
    server.skip(30)
    mine = friend.post("/pairing", **wish)["id"]
    match_id = host.post(f"/offers/{theirs}/pairing")["match"]
    assert matches(friend) == [match_id] == [friend.post(f"/offers/{mine}/pairing")["match"]]


def test_one_who_gives_up_quick_pairing_is_not_seated_by_a_host_whom_it_called(server, host, friend, wish):
    theirs = host.post("/pairing", **wish)["id"]
    server.skip(30)
    friend.http.delete(f"/offers/{friend.post('/pairing', **wish)['id']}").raise_for_status()
    assert host.post(f"/offers/{theirs}/pairing")["match"] is None


@pytest.mark.parametrize("table", ["online", "computer", "tournament"])
def test_sitting_down_elsewhere_ends_a_quick_pairing(host, friend, arrive, wish, table):
    host.post("/pairing", **wish)
    host.post("/offers", **wish, length=3)
    kept = [
        host.post("/offers", game="long", clock={"days": 2}),
        host.post("/offers", **wish, in_lobby=False),
    ]
    if table == "online":
        friend.challenge(host)
    elif table == "computer":
        host.create(level="instant")
    else:
        cup = f"/tournaments/{host.post('/tournaments', title='Cup', game='short', lengths=[1])['id']}"
        for player in host, friend:
            player.post(f"{cup}/entry")
        host.post(f"{cup}/start")
    left = host.me["offers"]
    assert {offer["id"] for offer in left if offer["length"] is None} == {offer["id"] for offer in kept}
    assert len(left) == (3 if table == "computer" else 2)
    assert arrive().post(f"/offers/{kept[1]['id']}/accept") == {"id": None}


@pytest.mark.parametrize("timed", [True, False])
def test_quick_pairing_sent_twice_makes_one_match(arrive, friend, wish, timed):
    wish = wish if timed else {"game": "short", "length": 23, "clock": None}
    for _ in range(2):
        arrive().post("/offers", **wish)
    first, second = twice(lambda: friend.post("/pairing", **wish)["match"])
    assert (matches(friend), friend.me["offers"]) == ([first], [])
    assert first == second


def test_a_rematch_at_one_device_sent_twice_makes_one_match(guest):
    path = f"/matches/{guest.create(level='instant')}/rematch"
    first, second = twice(lambda: guest.post(path)["id"])
    assert (first, len(matches(guest))) == (second, 2)
    guest.open(first).do("leave")
    assert guest.post(path)["id"] != first


def test_a_rematch_starts_from_the_position_that_was_set_up(guest):
    first = guest.post("/coach/matches", query={"position": "6:2 / 6:2"}, level="instant")["id"]
    again = guest.post(f"/matches/{first}/rematch")["id"]
    assert guest.open(again).view["checkers"] == guest.open(first).view["checkers"]


@pytest.mark.parametrize(
    ("path", "order"),
    [
        ("/matches", {"game": "short", "level": "instant"}),
        ("/offers", {"game": "short", "in_lobby": False}),
        ("/coach/matches", {"query": {"position": "6:2 / 6:2"}, "level": "instant"}),
    ],
)
def test_a_request_sent_twice_with_one_key_makes_one_thing(host, friend, path, order):
    def send(guest, key):
        return (
            guest.http.post(path, json=order, headers={"Idempotency-Key": key})
            .raise_for_status()
            .json()["id"]
        )

    first, second = twice(lambda: send(host, "a" * 32))
    assert first == second
    assert len({first, send(host, "b" * 32), send(friend, "a" * 32)}) == 3


def test_an_offer_or_a_challenge_made_twice_is_one_and_so_is_its_match(host, friend, wish):
    for order in wish, wish | {"invited": friend.me["id"]}:
        first, second = twice(lambda order=order: host.post("/offers", **order)["id"])
        assert first == second
        assert len(set(twice(lambda first=first: friend.post(f"/offers/{first}/accept")["id"]))) == 1
    assert len(matches(friend)) == 2


def test_a_timed_rematch_goes_back_to_one_who_offered_it_and_left(host, friend):
    pair = host.challenge(friend, length=1)
    pair.resign(pair.white)
    (asker, other), path = pair, f"/matches/{pair.id}/rematch"
    asker.guest.post(path)
    asker.socket.close()
    other.wait(lambda tab: not tab.company["connected"]["white"])
    assert other.guest.post(path) == other.guest.post(path) == {"id": None}
    assert "rematch" in asker.guest.me["alerts"][0]["kinds"]
    first, second = twice(lambda: asker.guest.post(path)["id"])
    assert (first, len(matches(host))) == (second, 2)


def test_a_deleted_player_is_seated_by_no_rematch_challenge_or_invitation(host, friend):
    gone, pair, path = friend.me["id"], host.challenge(friend, length=1), invite(host)
    pair.resign(pair.white)
    host.http.delete(f"{path}/presence")
    friend.post(f"{path}/accept")
    friend.post(f"/matches/{pair.id}/rematch")
    friend.post("/me/deletion", password=PASSWORD)
    assert [alert["kinds"] for alert in host.me["alerts"]] == [["ended"]]
    assert host.refused(f"/matches/{pair.id}/rematch") == "opponent_gone"
    assert host.refused("/offers", game="short", invited=gone) == "opponent_gone"
    assert (host.post(f"{path}/presence")["match"], matches(host)) == (None, [pair.id])


def test_a_mute_stops_challenges_until_it_is_lifted(host, friend):
    challenge, mute = {"game": "short", "invited": friend.me["id"]}, f"/players/{host.me['id']}/mute"
    path = invite(host, **challenge)
    assert host.get(path)["invited_name"] == friend.me["name"]
    friend.http.put(mute, json={"on": True}).raise_for_status()
    assert (friend.me["invitations"], host.get(path)["declined"]) == ([], True)
    assert host.refused("/offers", **challenge) == "challenges_muted"
    assert [each.get(f"/players/{host.me['id']}")["muted"] for each in (host, friend)] == [False, True]
    friend.http.put(mute, json={"on": False}).raise_for_status()
    host.post("/offers", **challenge)
    assert len(friend.me["invitations"]) == 1
    assert (host.refused(mute, "PUT", on=True), friend.refused("/players/0/mute", "PUT", on=True)) == (
        "invalid",
        "no_player",
    )
