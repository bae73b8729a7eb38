"""Transcribing a match in a real browser, by keys and by touch."""

import pytest
from playwright.sync_api import expect

from nardi import read_record
from nardi.rules.position import place_name
from tests.arena.test_transcriptions import entries_of
from tests.formats.matches import boards
from tests.formats.samples import PLAIN

CUBE_KEYS = {"raise": "d", "take": "t", "pass": "p", "beaver": "b"}


def begin(me, table="international", length="3", **fields):
    me.visit("/coach").click_through("[href='/coach/transcriptions']")
    me.page.wait_for_selector("#details button:enabled")
    me.page.select_option("#table", table)
    for name, value in {"length": length, "mine": fields.pop("mine", "")}.items():
        me.page.select_option(f"[name={name}]", value)
    me.submit("#details", **fields).page.wait_for_url("**/transcriptions/*")
    return saved(me)


def saved(me):
    me.page.wait_for_selector("#sheet[aria-busy=false]")
    return me


def keys(me, text):
    """Type without waiting for the server, as a typist does."""
    me.page.keyboard.type(text)
    return saved(me)


def keys_for(entry):
    if entry.kind == "roll":
        play = " ".join("/".join(map(place_name, leg)) for leg in entry.legs)
        return f"{''.join(map(str, entry.dice))} {play or '-'}\n"
    return CUBE_KEYS.get(entry.kind, "\n")


def type_game(me, entries):
    keys(me, "s" * (entries[0].side == "black"))
    for entry in entries:
        if entry.kind == "resign":
            me.type("x").page.click(
                f".resigning[data-side={entry.side}] button >> nth={entry.win.stakes - 1}"
            )
        else:
            me.page.keyboard.type(keys_for(entry))
    return saved(me)


def record_shown(me):
    return me.page.locator("#entries .played").all_inner_texts()


def file_of(me):
    with me.other_device() as guest:
        return read_record(guest.http.get(f"/transcriptions/{me.match_id}/record.mat").content)


@pytest.mark.slow
def test_a_whole_match_by_keys_with_a_correction_that_is_undone(me):
    begin(me, white="Léa", black="Lev")
    played = read_record(PLAIN.encode())
    for game in played.games:
        type_game(me, entries_of(game))
    me.sees("#title", "Léa 5–2 Lev").sees("#note", "The match is over")
    me.page.select_option("#game", "1")
    saved(me).type("ArrowRight")
    keys(me, "62 13/7 13/11\n").sees("[data-action=misfit]", "2 moves do not fit")
    me.sees("#entries [aria-current]", "6-6").sees("#note", "This move does not fit")
    expect(me.button("review")).to_be_disabled()
    keys(me, "u")
    expect(me.button("misfit")).to_be_hidden()
    assert boards(file_of(me)) == boards(played)


@pytest.mark.slow
@pytest.mark.parametrize(("table", "rolls"), [("dave", "31 62"), ("long", "65 21"), ("tabula", "321 654")])
def test_the_first_play_costs_the_dice_and_enter(me, table, rolls):
    first, second = rolls.split()
    keys(begin(me, table), first).page.wait_for_selector("#plays button")
    best = me.page.inner_text("#plays button")
    keys(me, f"\n{second}").type("ArrowDown")
    chosen = saved(me).page.inner_text("#plays [aria-current]").split("\n")[0]
    keys(me, "\n").page.reload()
    assert record_shown(saved(me)) == [best, chosen]


@pytest.mark.slow
def test_on_a_phone_by_list_by_checkers_and_illegally(arrive):
    me = begin(arrive("phone"))

    def tap(*actions):
        for name in actions:
            me.page.tap(f"[data-action={name}]")
        return saved(me)

    tap("die3", "die1").page.wait_for_selector("#plays button")
    me.tap(8, 6)
    tap("confirm", "die6", "die6").page.tap("#plays button")
    tap("die2", "die1", "illegal").page.wait_for_selector("#note:has-text('put the checkers')")
    me.wait_for("() => document.querySelector('.dice .die')")
    me.page.locator("#board").scroll_into_view_if_needed()
    me.tap(13, 4)
    tap("confirm", "raise", "pass").sees("#title", "0–1").sees("#entries", "next move")
    record = file_of(me)
    assert [(each.side, each.reason) for each in record.illegal_plays] == [("white", "wrong_distance")]
    assert [record.games[0].end.checkers.white[point] for point in (13, 5, 4)] == [4, 2, 1]


@pytest.mark.slow
def test_a_forgotten_turn_is_inserted_and_a_slip_is_given_back(me):
    keys(begin(me), "31 8/5 6/5\n42 8/4 6/4\n65 24/13\n").type("ArrowLeft", "ArrowLeft", "Delete")
    me.sees("#note", "other side's turn")
    keys(me, "a42 8/4 6/4\n")
    assert record_shown(me) == ["8/5 6/5", "8/4 6/4", "24/13"]
    keys(me, "21 what\n").sees("#problem", "“what” is not one clear play")
    expect(me.page.locator("#typed input")).to_have_value("what")
    keys(me, " 13/9\n").type("n", "k")
    saved(me).sees("#entries .illegal", "13/9")
    me.errors = [error for error in me.errors if "400 (Bad Request)" not in error]


@pytest.mark.slow
def test_a_second_tab_is_told_and_shows_what_the_first_saved(me, arrive):
    with begin(me).other_device() as guest:
        other = saved(arrive().be(guest).visit(me.page.url))
    keys(me, "31 8/5 6/5\n")
    keys(other, "65 24/13\n").sees("dialog[open]", "changed in another tab")
    assert record_shown(saved(other)) == ["8/5 6/5"]
    other.errors = [error for error in other.errors if "409 (Conflict)" not in error]
