"""Whatever happens to the page or the server, the game comes back as it was."""

import json
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect

from nardi.arena.matches.dice import PlayerNotes, RecordedRoll, verify
from nardi.web.app import create_app
from tests.browser.visitor import INSECURE_HOST, OPENING, Visitor
from tests.web.fake_engine import FakeEngine
from tests.web.server import Server


def shown(me):
    return me.checkers("white"), me.checkers("black"), me.dice


@pytest.mark.slow
def test_a_reload_and_a_second_tab_show_the_same_position_and_dice(me):
    me.sit_at(OPENING, (6, 1)).tap(7).press("confirm").press("roll").sees("#status", "Black to play")
    before = shown(me)
    me.page.reload()
    assert shown(me.settle()) == before

    twin = Visitor(me.context, me.server)
    twin.page.goto(me.page.url)
    assert shown(twin.settle()) == before
    while twin.button("confirm").is_disabled():
        twin.type("Enter")
    twin.press("confirm").sees("#status", "White to roll")
    assert shown(me.sees("#status", "White to roll")) == shown(twin) != before
    assert twin.errors == []


@pytest.mark.slow
def test_a_killed_server_loses_nothing_not_even_a_play_confirmed_meanwhile(arrive, tmp_path):
    with Server(tmp_path) as server:
        me = arrive(at=server).sit_at(OPENING).press("roll").sees("#status", "White to play")
        before = shown(me)
        server.kill()
        me.sees("#banner", "Reconnecting")
        server.start()
        expect(me.page.locator("#banner")).to_be_hidden()
        me.page.reload()
        assert shown(me.settle()) == before

        server.kill()
        while me.button("confirm").is_disabled():
            me.type("Enter")
        played = me.press("confirm").checkers()
        server.start()
        assert me.sees("#status", "Black to roll").checkers() == played
        me.page.close()
    me.errors[:] = [error for error in me.errors if "ERR_CONNECTION" not in error]


@pytest.mark.slow
def test_a_tab_left_open_across_an_upgrade_reloads_once_what_is_typed_has_been_sent(arrive, tmp_path):
    with Server(tmp_path) as server:
        me = arrive(at=server).sit_at(OPENING, (6, 1))
        before = shown(me)
        typing = Visitor(me.context, server).visit("/account")
        name = typing.page.locator("input[name=name]:visible").first
        name.fill("Nino")
        server.kill()
        server.switch("upgraded")
        with typing.page.expect_response("**/api/engine"):
            server.start()
        me.page.wait_for_selector("html[data-build=upgraded]")
        assert shown(me.settle()) == before
        assert name.input_value() == "Nino"
        name.fill("")
        typing.page.wait_for_selector("html[data-build=upgraded]")
        typing.page.close()
        me.page.close()
    me.errors[:] = [error for error in me.errors if "ERR_CONNECTION" not in error]


def test_a_roll_that_was_lost_is_retried_with_the_same_value(me):
    sent = []

    def lose_the_first(page_side):
        server_side = page_side.connect_to_server()

        def forward(message):
            sent.append(json.loads(message))
            page_side.close() if len(sent) == 1 else server_side.send(message)

        page_side.on_message(forward)

    me.page.route_web_socket("**/socket", lose_the_first)
    me.sit_at(OPENING).press("roll").sees("#status", "White to play")
    assert sent == [sent[0], sent[0]]
    assert me.history["entries"][-1]["value"] == sent[0]["value"]


@pytest.mark.slow
def test_what_the_browser_keeps_is_enough_to_check_the_dice(me):
    me.sit_at("9:2 6:3 / 9:2 6:3", level="instant", length=1).press("play_out").sees("#verdict", "match")
    kept = json.loads(me.page.evaluate(f"localStorage['nardi.1.dice.{me.match_id}.1']"))
    dice = {entry["sequence"]: tuple(entry["dice"]) for entry in me.history["entries"]}
    rolls = tuple(RecordedRoll(value, dice[int(answered) + 1]) for answered, value in kept["values"].items())
    with me.other_device() as guest:
        [proof] = guest.proofs(me.match_id)
    assert len(rolls) > 1
    verify(proof, PlayerNotes(me.match_id, 1, kept["commitment"], rolls))


@contextmanager
def club_server(folder):
    """The port of a server that answers to any name, as a club's does, yet listens on loopback alone."""
    app = create_app(folder, FakeEngine(folder), loopback=False)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


@pytest.mark.slow
def test_plain_http_outside_a_secure_context(me, tmp_path):
    with club_server(tmp_path) as port:
        me.page.goto(f"http://{INSECURE_HOST}:{port}/")
        assert me.page.evaluate("isSecureContext") is False
        me.page.click("[data-table=long] .start")
        me.sees("#status", "Your play").tap(24).press("undo").page.close()


@pytest.mark.slow
def test_a_notice_shows_while_the_engine_compiles(arrive, tmp_path):
    server = Server(tmp_path)
    server.switch("compiling")
    with server:
        me = arrive(at=server).choose().sees("#engine", "warming up")
        me.sit_at(OPENING, (6, 1), level="instant").sees("#banner", "warming up").tap(7).press("confirm")
        server.switch("compiling", on=False)
        expect(me.page.locator("#banner")).to_be_hidden()
        expect(me.page.locator("#log .play")).to_have_count(2)
        me.page.close()


def test_somebody_elses_match_says_so(me, arrive):
    stranger = arrive()
    stranger.page.goto(me.sit_at(OPENING).page.url)
    stranger.sees("#banner", "There is no such match among your games.")
