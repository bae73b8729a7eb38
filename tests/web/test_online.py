"""Two people at one table, how they come to it, and those who watch."""

import json
import secrets

import pytest
from websockets import ConnectionClosed

from nardi.formats.files import read_record
from tests.web.guest import Pair

VALUE = "0" * 32
MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def host(arrive):
    return arrive().registered()


@pytest.fixture
def friend(arrive):
    return arrive().registered()


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: socket.recv(60), None))
    return closed.value.rcvd.code


def test_an_invitation_shows_its_rules_and_seats_a_stranger_at_once(host, arrive):
    offer = host.post("/offers", table="georgian", length=5, in_lobby=False)
    path, newcomer = f"/offers/{offer['id']}", arrive()
    assert offer["id"] not in [listed["id"] for listed in newcomer.get("/lobby")["offers"]]
    shown = newcomer.get(path)
    assert (shown["rules"]["table"], shown["length"], newcomer.me) == ("georgian", 5, None)
    assert shown["terms"]["clock"].items() >= {"delay_seconds": 12, "seconds_per_point": 120}.items()

    waiting = host.follow(path)
    assert host.refused(f"{path}/accept") == "own_offer"
    match_id = newcomer.post(f"{path}/accept")["id"]
    assert (
        waiting.until(lambda now: now["match"])["match"] == match_id == newcomer.post(f"{path}/accept")["id"]
    )
    assert arrive().refused(f"{path}/accept") == "offer_gone"


def test_a_challenge_is_for_one_player_who_may_decline_it(host, friend, arrive):
    path = f"/offers/{host.post('/offers', game='short', invited=friend.me['id'])['id']}"
    assert [offer["host"] for offer in friend.me["invitations"]] == [host.me["id"]]
    assert arrive().refused(f"{path}/accept") == "offer_gone"
    assert arrive().refused(path, "DELETE") == "not_your_seat"
    friend.http.delete(path).raise_for_status()
    assert ([offer["declined"] for offer in host.me["offers"]], friend.me["invitations"]) == ([True], [])
    assert friend.refused(f"{path}/accept") == "offer_gone"
    host.http.delete(path).raise_for_status()
    assert host.me["offers"] == []


def test_the_lobby_follows_offers_and_tables(host, friend):
    lobby = friend.follow("/lobby")
    offer = host.post("/offers", game="long")["id"]
    lobby.until(lambda now: offer in [each["id"] for each in now["offers"]])
    match_id = friend.post(f"/offers/{offer}/accept")["id"]
    now = lobby.until(lambda now: match_id in [each["id"] for each in now["tables"]])
    assert offer not in [each["id"] for each in now["offers"]]


def test_quick_pairing_matches_only_like_with_like(host, friend, arrive):
    wish = {"table": "tabula", "length": 9, "kind": "rated"}
    first = host.post("/pairing", **wish)
    assert host.post("/pairing", **wish) == first
    assert arrive().registered().post("/pairing", **wish | {"length": 11})["match"] is None
    assert arrive().refused("/pairing", **wish) == "account_needed"
    assert friend.post("/pairing", **wish)["match"] == host.get(f"/offers/{first['id']}")["match"] is not None


def test_the_computer_fills_a_seat_as_itself_and_for_nothing(host, friend):
    path = f"/offers/{host.post('/offers', game='short', room='courtyard')['id']}/computer"
    assert friend.refused(path, level="casual") == "not_your_seat"
    view = host.open(host.post(path, level="casual")["id"]).view
    assert (view["seats"]["black"]["level"], view["terms"]["stake"], host.me["coins"]) == ("casual", 0, 1000)


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"kind": "friendly", "room": "courtyard"}, "friendly_is_free"),
        ({"kind": "rated", "length": 3, "clock": None}, "clock_needed"),
        ({"kind": "rated"}, "rated_needs_match"),
        ({"room": "courtyard", "length": 3}, "coins_need_money_play"),
        ({"room": "teahouse"}, "room_locked"),
        ({"room": "courtyard", "options": {"limit": 101}}, "not_enough_coins"),
        ({"room": "cellar"}, "invalid"),
        ({"clock": {"days": 0}}, "invalid"),
        ({"invited": "\0"}, "no_player"),
    ],
)
def test_terms_that_cannot_be_had(guest, order, code):
    assert guest.refused("/offers", game="short", **order) == code


def test_winnings_open_the_next_room(host, friend):
    pair = host.challenge(friend, room="courtyard", options={"limit": 64})
    assert (host.me["coins"], host.me["in_escrow"]) == (360, 640)
    for _ in range(6):
        pair.begun().tabs[0].do("raise")
        pair.tabs[0].do("take")
        pair.tabs[0].go_on()
    winner = pair.white.guest
    pair.resign(pair.black)
    assert (winner.me["coins"], winner.me["winnings"], pair.black.guest.me["coins"]) == (1640, 640, 360)
    assert winner.post("/offers", game="short", room="teahouse")["escrow"] == 400
    assert winner.me["id"] in [each["player"] for each in winner.get("/winners")]


def test_nobody_acts_for_another_seat(host, friend, arrive):
    pair = host.challenge(friend).begun()
    mover, other = pair.tabs
    watcher, before = arrive().open(pair.id), pair.view["sequence"]
    assert other.attempt("roll", value=VALUE) == "not_your_turn"
    assert other.attempt("leave", side=mover.view["mine"][0]) == "not_your_seat"
    assert watcher.attempt("roll", value=VALUE) == watcher.attempt("leave") == "not_your_seat"
    assert watcher.guest.refused(f"/matches/{pair.id}/chat", text="13/7", key="a") == "not_your_seat"
    assert host.open(pair.id).view["sequence"] == before


def test_a_spectator_sees_every_move_and_no_seed_before_its_time(host, friend, arrive):
    pair = host.challenge(friend, length=3)
    watcher = arrive().open(pair.id)
    pair.white.wait(lambda tab: tab.company["spectators"] == 1)
    watcher.reach(pair.begun().view["sequence"])
    assert (watcher.entries, watcher.view["actions"]) == (pair.white.entries, [])
    paths = [f"/matches/{pair.id}{tail}" for tail in ("", "/dice", "/record.nardi")] + ["/me/export"]
    early = watcher.text + pair.white.text + "".join(host.http.get(path).text for path in paths)
    assert pair.resign(pair.white)["seed"] not in early


def test_a_private_table_does_not_exist_for_others(host, friend, arrive):
    pair, outsider = host.challenge(friend, in_lobby=False), arrive().named()
    for tail in ("", "/dice", "/record.nardi"):
        assert outsider.refused(f"/matches/{pair.id}{tail}", "GET") == "not_found"
    assert closing_code(outsider.connect(pair.id)) == 4404
    assert pair.id not in json.dumps(
        [outsider.get("/lobby"), outsider.get(f"/players/{host.me['id']}/matches")]
    )


def test_a_rated_match_has_no_help_from_anyone_until_it_ends(host, friend, arrive):
    pair = host.challenge(friend, kind="rated", length=1)
    pair.until(lambda view: view["sequence"] > 12 and view["phase"] == "play")
    (mover, other), outsider, match = pair.tabs, arrive(), f"/matches/{pair.id}"
    sides = (pair.view["checkers"][side] for side in ("white", "black"))
    position = " / ".join(
        " ".join(f"{'bar' if at == 25 else at}:{count}" for at, count in enumerate(side) if at and count)
        for side in sides
    )
    question = {"ask": "hint", "position": position, "dice": pair.view["dice"]}

    assert other.attempt("take_back") == "no_help"
    for asker in (mover.guest, outsider):
        assert asker.refused(f"{match}/hint?sequence={pair.view['sequence']}", "GET") == "no_help"
        assert asker.refused("/query", **question) == "no_help"
        assert asker.refused(f"{match}/record.mat", "GET") == "no_finished_game"
        assert asker.refused(f"{match}/review") == "no_help"

    assert pair.resign(mover)["rating_changes"] == {mover.view["mine"][0]: -10, other.view["mine"][0]: 10}
    assert outsider.post(f"{match}/review")["id"]
    assert len(read_record(outsider.http.get(f"{match}/record.nardi").content).proofs) == 1


def test_a_friendly_game_has_hints_and_take_backs(host, friend):
    pair = host.challenge(friend, kind="friendly").begun()
    pair.tabs[1].do("take_back")
    assert pair.tabs[0].guest.get(f"/matches/{pair.id}/hint", sequence=pair.view["sequence"])["plays"]


def test_resigning_cannot_dodge_a_mars(host, friend):
    pair = host.challenge(friend).begun()
    loser, winner = pair.tabs
    loser.do("resign", win="oin")
    pair.tabs[0].do("refuse")
    assert pair.tabs[0].attempt("resign", win="oin") == "already_refused"
    loser.do("leave")
    assert pair.view["score"][winner.view["mine"][0]] == 3


def test_a_lost_connection_is_seen_and_stops_no_clock(server, host, friend):
    pair = host.challenge(friend, length=1).begun()
    gone, stays = pair.tabs
    [side] = gone.view["mine"]
    gone.socket.close()
    stays.wait(lambda tab: not tab.company["connected"][side])
    assert (stays.clock["running"], stays.view["outcome"]) == (side, None)
    server.skip(12 + 120)
    stays.wait(lambda tab: tab.view["outcome"])
    assert (stays.view["timed_out"], stays.view["outcome"]["winner"]) == (side, stays.view["mine"][0])


def test_i_am_told_where_it_is_my_turn(host, friend):
    pair = host.challenge(friend, clock={"days": 3}).begun()
    mover, other = pair.tabs
    mine = other.guest.follow("/me")
    mine.until(lambda now: now["me"]["turns"] == [])
    pair.until(lambda view: view["to_act"] in other.view["mine"])
    [turn] = mine.until(lambda now: now["me"]["turns"])["me"]["turns"]
    assert (turn["match"], turn["opponent"]) == (pair.id, mover.guest.me["name"])
    assert mover.guest.me["turns"] == []


def test_chat_is_said_once_and_a_mute_outlasts_the_table(host, friend):
    def say(tab, text, key=None):
        tab.guest.post(f"/matches/{tab.id}/chat", text=text, key=key or secrets.token_hex(8))

    white, black = host.challenge(friend)
    for _ in range(2):
        say(white, f"{MARKUP}\u202e\0", key="once")
    say(black, "გამარჯობა")
    assert black.wait(lambda tab: len(tab.chat) > 1).chat == [MARKUP, "გამარჯობა"]

    black.guest.http.put(f"/matches/{black.id}/mute", json={"on": True}).raise_for_status()
    assert black.wait(lambda tab: tab.company["muted"]).chat == ["გამარჯობა"]
    assert [tab.company["muted"] for tab in host.challenge(friend) if tab.guest is black.guest] == [True]

    codes = [
        white.guest.http.post(f"/matches/{white.id}/chat", json={"text": "!", "key": "k"}) for _ in range(40)
    ]
    assert 429 in [response.status_code for response in codes]


def test_the_next_game_and_a_rematch_wait_for_both(host, friend):
    pair = host.challenge(friend, length=2)
    over, path = pair.resign(pair.white)["sequence"], f"/matches/{pair.id}/rematch"
    assert host.refused(path) == "match_not_over"
    for _ in range(2):
        pair.white.send("next_game")
    assert pair.black.wait(lambda tab: tab.view["ready"]).view["sequence"] == over
    pair.black.do("next_game")
    pair.resign(pair.white)

    assert host.post(path) == host.post(path) == {"id": None}
    again = friend.post(path)["id"]
    assert pair.white.wait(lambda tab: tab.view["rematch"]).view["rematch"] == again == host.post(path)["id"]
    assert Pair(host.open(again), friend.open(again)).white.guest is pair.black.guest


def test_signing_out_takes_the_seat_from_an_open_tab(host, friend):
    white, _ = host.challenge(friend)
    white.guest.http.delete("/session").raise_for_status()
    assert closing_code(white.socket) == 4404
