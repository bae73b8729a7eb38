"""Messages that are late, repeated, malformed or not the sender's to send."""

import itertools
import socket

import pytest
from websockets import ConnectionClosed
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from nardi.arena.live.runner import MOST_TABS_A_SIDE
from nardi.web.limits import LARGEST_SOCKET_MESSAGE
from tests.web.guest import PATIENCE
from tests.web.test_play import OPENING, VALUE


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        connection.recv(PATIENCE)
    return closed.value.rcvd.code


def test_a_repeated_action_changes_nothing_and_gets_the_true_view(guest):
    tab = guest.sit_at(OPENING)
    tab.do("roll", value=VALUE)
    true_view = tab.view
    for sequence in (1, 0, 99, 10**30):
        assert tab.attempt("roll", value=VALUE, sequence=sequence) == "stale"
        assert tab.view == true_view
    assert len(tab.entries) == 2


def test_two_tabs_see_the_same_game(guest):
    first = guest.sit(level="casual")
    second = guest.open(first.id)
    for acting, watching in [(first, second), (second, first)] * 4:
        acting.go_on()
        watching.reach(acting.view["sequence"])
        watching.settle()
        assert (watching.view, watching.entries) == (acting.view, acting.entries)


def test_of_two_tabs_that_act_at_once_one_is_stale(guest):
    first = guest.sit_at(OPENING)
    second = guest.open(first.id)
    first.send("roll", value=VALUE)
    second.send("roll", value="1" * 32)
    first.reach(2)
    second.reach(2)
    [rolled] = guest.get(f"/matches/{first.id}")["entries"][1:]
    late = second if rolled["value"] == VALUE else first
    assert (late.refusal["code"] if late.refusal else late.receive()) == "stale"
    assert first.view == second.view


def test_an_action_counts_though_its_tab_closes_at_once(guest):
    closing = guest.sit_at(OPENING)
    staying = guest.open(closing.id)
    closing.send("roll", value=VALUE)
    closing.socket.close()
    staying.reach(2)
    assert staying.entries[-1]["value"] == VALUE


def test_actions_that_the_rules_refuse(guest):
    tab = guest.sit(level="casual", length=3)
    assert tab.attempt("play", steps=[]) == "not_started"
    tab.do("leave")
    assert tab.attempt("roll", value=VALUE) == "match_over"

    tab = guest.sit_at(OPENING, level="casual")
    for action in ("take", "pass", "beaver", "accept", "refuse"):
        assert tab.attempt(action) == "no_offer"
    assert tab.attempt("next_game") == tab.attempt("stop") == "game_not_over"
    assert tab.attempt("play", steps=[]) == "roll_first"
    tab.roll()
    assert tab.attempt("roll", value=VALUE) == tab.attempt("raise") == "already_rolled"
    assert tab.attempt("play", steps=tab.any_play()[:1]) == "more_dice"
    die = tab.view["dice"][0]
    assert tab.attempt("play", steps=[{"source": 20, "target": 20 - die, "die": die}]) == "no_checker"
    assert tab.refusal["error"] == "you have no checker there"
    assert tab.view["sequence"] == 2


def test_nobody_acts_for_the_computer(server, guest):
    tab = guest.sit_at(OPENING, level="casual").until_open("play")
    assert tab.attempt("resign", win="koks", side="black") == "not_your_seat"
    assert tab.attempt("leave", side="black") == "not_your_seat"
    server.switch("thinking")
    tab.attempt("play", steps=tab.any_play())
    assert tab.attempt("raise") == "not_your_turn"
    tab.attempt("resign", win="oin")
    assert tab.attempt("accept") == "not_your_turn"


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("", "JSON"),
        (b"\xff", "JSON"),
        ("[" * 2000, "JSON"),
        ('{"action": "\\ud800"}', "JSON"),
        ("[]", "object"),
        ('{"sequence": 1}', "action"),
        ('{"action": "win", "sequence": 1}', "win"),
        ('{"action": "leave"}', "sequence"),
        ('{"action": "leave", "sequence": true}', "sequence"),
        ('{"action": "roll", "sequence": 1}', "value"),
        ('{"action": "roll", "sequence": 1, "value": "66"}', "value"),
        (f'{{"action": "roll", "sequence": 1, "value": "{VALUE}", "dice": [6, 6]}}', "dice"),
        ('{"action": "resign", "sequence": 1, "win": "all"}', "win"),
        ('{"action": "play", "sequence": 1, "steps": [{"source": -1, "target": 0, "die": 1}]}', "source"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_malformed_message_is_named_and_the_socket_goes_on(guest, message, named):
    tab = guest.sit()
    tab.socket.send(message)
    assert tab.receive() == "invalid"
    assert named in tab.refusal["error"]
    assert tab.attempt("roll", value=VALUE) is None


def test_an_oversized_message_closes_the_socket(guest):
    tab = guest.sit()
    tab.socket.send(" " * (LARGEST_SOCKET_MESSAGE + 1))
    assert close_code(tab.socket) == 1009


def test_only_the_owner_may_open_a_table(guest, stranger):
    match_id = guest.create()
    assert close_code(stranger.connect(match_id)) == 4404
    assert close_code(guest.connect("0" * 16)) == 4404
    guest.http.cookies.clear()
    assert close_code(guest.connect(match_id)) == 4404


def test_no_cookie_is_not_the_computers_cookie(guest):
    match_id = guest.create(level="casual")
    guest.http.cookies.clear()
    assert close_code(guest.connect(match_id)) == 4404


def test_a_table_takes_only_so_many_tabs(guest):
    match_id = guest.create()
    tabs = [guest.open(match_id) for _ in range(MOST_TABS_A_SIDE)]
    assert close_code(guest.connect(match_id)) == 1013
    assert tabs[0].attempt("roll", value=VALUE) is None


@pytest.mark.slow
def test_a_spectator_who_reads_nothing_holds_nobody_up(server, guest, stranger):
    pair = guest.challenge(stranger, length=1)
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/api/matches/{pair.id}/socket"))
    client.send_request(client.connect())
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(b"".join(client.data_to_send()))
        client.receive_data(line.recv(4096))
        client.send_text(b'{"action": "look"}'.ljust(LARGEST_SOCKET_MESSAGE))
        look = b"".join(client.data_to_send())
        line.settimeout(1)
        # The server stops reading once its answers have filled every buffer.
        with pytest.raises(TimeoutError):
            list(map(line.sendall, itertools.repeat(look, 50_000)))
        assert pair.until(lambda view: view["outcome"]).view["outcome"]["ending"] == "won"
