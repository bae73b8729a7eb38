"""Two people, each at a browser of their own."""

import hashlib
import hmac
import json
import re
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from nardi.cli import app
from nardi.store.backup import back_up, restore
from tests.browser.line import Line
from tests.browser.visitor import BROWSER_FLAGS, INSECURE_HOST, NO_PIXELS, Visitor, find_browser, open_window
from tests.web.guest import PASSWORD
from tests.web.server import Server


@pytest.fixture
def club(browser, tmp_path):
    """Two browsers that reach a site by name over plain HTTP, the second by a line that can be cut."""
    site = f"http://{INSECURE_HOST}"
    with ExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, flags=["--public-url", site], cache_static=True))
        line = stack.enter_context(closing(Line(server.port)))
        visitors = []
        for port in server.port, line.port:
            flags = [*BROWSER_FLAGS, NO_PIXELS, f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1:{port}"]
            own = browser.browser_type.launch(executable_path=find_browser(browser.browser_type), args=flags)
            stack.callback(own.close)
            visitors.append(Visitor(open_window(own, server, base_url=site), server).as_newcomer())
        yield *visitors, line
    assert [
        error
        for visitor in visitors
        for error in visitor.errors
        if "net::ERR_" not in error and "WebSocket" not in error
    ] == []


def on_turn(*visitors):
    """The one whom the table waits for, then the other, once both show the same moment."""
    view = visitors[0].wait_for(
        """() => document.querySelector("#table").ariaBusy === "false"
            && (/^● Your/.test(document.title) ? 1 : document.querySelector("#far.active") && 2)"""
    )
    mover, other = visitors if view == 1 else visitors[::-1]
    mover.wait_for("() => /^● Your/.test(document.title)")
    return mover.settle(), other


def roll(visitor):
    if visitor.button("roll").is_visible():
        visitor.press("roll")
    visitor.wait_for("() => /^● Your play/.test(document.title)")
    return visitor.settle()


def finish_turn(mover, other):
    while mover.button("confirm").is_disabled():
        mover.type("Enter")
    mover.press("confirm")
    other.wait_for("() => /^● Your/.test(document.title)")
    return other.settle(), mover


@pytest.mark.slow
def test_two_browsers_sign_in_finish_a_match_and_check_its_dice(club):
    nino, olya, line = club
    passphrases = {}
    for visitor, name in (nino, "ნინო"), (olya, "Оля"):
        passphrases[name] = visitor.visit("/account").page.input_value("#register .passphrase")
        visitor.submit("#register", name=name).sees("h1", name)
        assert visitor.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
        visitor.click_through("#sign-out")
    nino.submit("#sign-in", name="ნინო", password=passphrases["ნინო"]).sees("h1", "ნინო").visit("/online")
    nino.page.select_option("[name=table]", "international")
    nino.page.check("[value=rated]")
    nino.page.check("[name=listed]")
    nino.page.select_option("[name=length]", "1")
    nino.submit("#ways", "[value=invite]").sees("h1", "Waiting for an opponent")
    nino.wait_for("() => document.querySelector('#code').naturalWidth")

    olya.visit(nino.page.input_value("#link")).sees("#about", "Rated").submit("#sit")
    olya.page.click("#sit .problem a")
    olya.errors.remove(next(error for error in olya.errors if "403" in error))
    olya.submit("#sign-in", name="Оля", password=passphrases["Оля"]).sees("h1", "ნინო offers a game").submit(
        "#sit"
    )
    for visitor in nino, olya:
        visitor.page.wait_for_url("**/play/*")
    assert nino.sees("#far", "Оля").button("hint").is_hidden()

    turn = on_turn(nino, olya)
    while turn[0] is not olya or olya.page.locator("#log .play").count() < 3:
        turn = finish_turn(roll(turn[0]), turn[1])
    dice = sorted(roll(olya).dice)
    line.cut()
    olya.sees("#banner", "Reconnecting")
    nino.sees("#banner", "Оля is not connected. The clock keeps running.")
    expect(nino.page.locator("#far .clock.running")).to_be_visible()
    while olya.button("confirm").is_disabled():
        olya.type("Enter")
    played = [olya.press("confirm").checkers(side) for side in ("white", "black")]
    line.mend()
    nino.wait_for("() => /^● Your/.test(document.title)")
    assert [nino.checkers(side) for side in ("white", "black")] == played
    last = [entry for entry in olya.history["entries"] if entry["kind"] == "played"][-1]
    assert set(last["dice"]) == set(dice)

    roll(nino).press("resign").page.click("[data-win=oin]")
    olya.press("accept").sees("#verdict", "You win the match").sees("#reckoning", "Rating+10")
    for visitor in nino, olya:
        visitor.page.click("#result [href^='/dice/']")
        visitor.sees("[data-finding=witnessed]", "Game 1: The dice hold")
    with olya.page.expect_download() as download:
        olya.page.click("#record")
    assert CliRunner().invoke(app, ["verify", str(download.value.path())]).exit_code == 0


def test_a_guests_open_table_plays_on_after_they_sign_in_from_another_tab(me, people):
    account, guest, rival = people().registered(), people(), people()
    pair = guest.challenge(rival, room="courtyard").begun()
    name = account.me["name"]
    me.be(guest).visit(f"/play/{pair.id}").sees("#near", "Guest")
    signed_in = me.context.request.post("/api/session", data={"name": name, "password": PASSWORD})
    assert signed_in.ok
    me.sees("#near", name)
    next(tab for tab in pair if tab.guest is rival).do("resign", win="oin")
    me.press("accept").sees("#reckoning", "Coins+10")
    assert account.me["coins"] == 1010


@pytest.mark.slow
def test_a_game_that_goes_on_after_a_restore_is_checked_against_both_seeds(arrive, tmp_path):
    with Server(tmp_path) as server:
        me = arrive(at=server, alone=True).sit_at("9:2 6:3 / 9:2 6:3", level="instant", length=1)
        server.kill()
        back_up(server.data, tmp_path / "backup")
        shutil.rmtree(server.data)
        restore(tmp_path / "backup", server.data)
        server.start()
        me.press("play_out").sees("#verdict", "match").visit(f"/dice/{me.match_id}")
        expect(me.page.locator(".finding")).to_have_attribute("data-finding", "other_seed")
        me.page.close()
    me.errors[:] = [error for error in me.errors if "net::ERR_" not in error and "WebSocket" not in error]


@pytest.mark.slow
def test_the_check_of_the_dice_catches_a_server_that_lies(me):
    me.sit_at("9:2 6:3 / 9:2 6:3", level="instant", length=1).press("play_out").sees("#verdict", "match")
    match_id, name = me.match_id, f"nardi.1.dice.{me.match_id}.1"
    notes = json.loads(me.page.evaluate("name => localStorage[name]", name))
    for changes, finding in [
        ({}, "witnessed"),
        ({"commitment": "0" * 64}, "wrong_seed"),
        ({"dice": notes["dice"] | {"2": [die % 6 + 1 for die in notes["dice"]["2"]]}}, "wrong_roll"),
        ({"dice": notes["dice"] | {"999": [6, 6]}}, "wrong_roll"),
        ({"values": notes["values"] | {"1": "0" * 32}}, "other_value"),
        ({"reseeded": True}, "other_seed"),
        ({"commitment": "", "values": {}, "dice": {}}, "consistent"),
    ]:
        me.page.evaluate("([name, text]) => localStorage[name] = text", [name, json.dumps(notes | changes)])
        expect(me.visit(f"/dice/{match_id}").page.locator(".finding")).to_have_attribute(
            "data-finding", finding
        )


def test_the_pages_own_hashes_agree_with_pythons(me):
    messages = [bytes(range(length)) for length in (0, 1, 55, 56, 63, 64, 65, 119, 120, 200)]
    digests = me.visit("/games").page.evaluate(
        """async (messages) => {
            const { sha256, hmac } = await import("/static/js/matches/sha256.js");
            return messages.map((bytes) => Uint8Array.from(bytes)).map((m) => [...sha256(m), ...hmac(m, m)]);
        }""",
        [list(message) for message in messages],
    )
    assert list(map(bytes, digests)) == [
        hashlib.sha256(m).digest() + hmac.digest(m, m, "sha256") for m in messages
    ]


@pytest.mark.slow
def test_quick_pairing_for_coins_chat_the_next_game_and_a_rematch(me, people):
    me.visit("/online").page.check("[value=coins]")
    me.page.select_option("[name=table]", "tabula")
    me.submit("#order", "[value=quick]", my_name="Zeno").sees("h1", "Looking for an opponent")
    friend = people().named("Tamar")
    other = friend.open(friend.post("/pairing", table="tabula", room="courtyard")["match"])
    me.page.wait_for_url(f"**/play/{other.id}")

    me.sees("#far", "Tamar").submit("#say", text="Good luck")
    assert other.wait(lambda tab: tab.chat).chat == ["Good luck"]
    friend.post(f"/matches/{other.id}/chat", text="Not to you", key="a")
    me.sees("#lines", "Tamar Not to you").page.click("#mute-chat")
    expect(me.page.locator("#lines li")).to_have_text(["Zeno Good luck"])

    while (
        "resign" not in other.wait(lambda tab: {"roll", "resign"} & set(tab.view["actions"])).view["actions"]
    ):
        other.roll()
    other.insist("resign", win="oin", until=lambda view: view["phase"] == "resigning")
    me.press("accept").sees("#reckoning", "Coins+10").sees("#pause", "Unless both go on")
    me.press("next_game").sees("#between", "Waiting for your opponent")
    other.wait(lambda tab: tab.view["ready"]).do("stop")
    friend.post(f"/matches/{other.id}/rematch")
    me.sees("#between", "Your opponent offers a rematch").press("rematch")
    me.page.wait_for_url(f"**/play/{other.wait(lambda tab: tab.view['rematch']).view['rematch']}")


@pytest.mark.slow
def test_every_page_and_its_title_show_my_turn_and_a_spectator_only_watches(server, me, arrive, people):
    pair = people().named("Tamar").challenge(people().named("Zeno"), length=1).begun()
    mover, other = pair.tabs
    watcher = arrive("phone").visit("/online")
    watcher.page.click(f"#tables [href='/play/{pair.id}']")
    me.be(other.guest).visit("/learn")
    pair.until(lambda view: view["to_act"] in other.view["mine"])
    me.sees("#turns", f"Your turn{mover.guest.me['name']}")
    expect(me.page).to_have_title(re.compile(r"^\(1\) "))

    expect(watcher.page.locator("#log .play")).to_have_count(3)
    assert watcher.page.locator(".actions :visible, #say:not([hidden])").count() == 0
    server.skip(12 + 120)
    watcher.sees("#reckoning", f"Time ran out: {other.guest.me['name']}")
    expect(watcher.page.locator("#log")).to_contain_text("time ran out")
    me.sees("#turns", "You lost on time")


@pytest.mark.slow
def test_a_socket_that_dies_in_silence_is_replaced_while_i_wait(arrive, people):
    pair = people().challenge(people(), clock=None).begun()
    me, opened = arrive(alone=True), []

    def first_goes_deaf(page_side):
        server_side = page_side.connect_to_server()
        opened.append(page_side)
        if len(opened) == 1:
            server_side.on_message(lambda message: deaf or page_side.send(message))

    deaf = False
    me.page.clock.install()
    me.page.route_web_socket("**/matches/*/socket", first_goes_deaf)
    me.be(pair.tabs[1].guest).visit(f"/play/{pair.id}").sees("#status", "to roll")
    deaf, mine = True, pair.tabs[1].view["mine"]
    pair.until(lambda view: view["to_act"] in mine)
    for _ in range(2):
        me.page.clock.fast_forward(10_000)
    me.sees("#status", "Your roll")
