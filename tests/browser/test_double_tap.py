"""A double tap counts once, and a fast player is not slowed."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import OPENING


def kinds(me):
    """Return the match's events. The reload shows that nothing more is on its way."""
    me.page.reload()
    return [entry["kind"] for entry in me.settle().history["entries"]][1:]


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_between_friends_dave_does_not_answer_itself(arrive, screen):
    me = arrive(screen).sit_at(OPENING)
    me.double_tap("[data-action=raise]", lambda: me.sees("#status", "White offers Dave"))
    assert kinds(me) == ["raised"]


@pytest.mark.parametrize(("pause", "last"), [(450, "played"), (550, "rolled")])
def test_done_rolls_for_a_friend_only_after_a_pause(arrive, pause, last):
    me = arrive("phone").sit_at(OPENING, (6, 1)).tap(7)
    me.double_tap("[data-action=confirm]", lambda: me.sees("#status", "Black to roll"), pause)
    assert kinds(me)[-1] == last


def test_a_mouses_own_double_click_counts_once(me):
    # A tab of its own, whose taps come when they really do.
    page = me.context.new_page()
    page.goto(me.sit_at(OPENING, (6, 1)).page.url)
    page.dblclick(".masthead [data-open=settings]")
    expect(page.locator("#settings")).to_be_visible()


def test_dice_that_were_rolled_by_a_double_tap_are_not_swapped(arrive):
    me = arrive(settings={"autoRoll": False}).sit_at("start:15 / start:15", rules="tabula")
    me.double_tap("[data-piece=dice]", lambda: me.sees("#status", "White to play"))
    assert me.dice == sorted(me.history["view"]["dice"], reverse=True)


def test_checkers_and_undo_take_every_tap(arrive):
    me = arrive("phone").sit_at(OPENING, (2, 2)).double_tap('[data-place="13"]', pause=60)
    assert me.checkers()[11] == 2
    me.double_tap("[data-action=undo]", pause=60)
    assert me.checkers()[13] == 5


def test_friends_take_back_a_play(me):
    before = me.sit_at(OPENING, (6, 1)).checkers()
    me.tap(7).press("confirm").press("roll").sees("#status", "Black to play")
    me.press("take_back").sees("#status", "White to play")
    assert (me.checkers(), me.dice) == (before, [6, 1])


def test_a_button_takes_no_press_while_its_request_is_unanswered(me):
    held = []
    me.sit_at(OPENING, (6, 1), level="instant").page.route("**/hint?*", lambda route: held.append(route))
    me.press("hint").press("hint").button("hint").press("Enter")
    me.page.evaluate("fetch('/api/engine')")
    assert len(held) == 1
    held[0].continue_()
    expect(me.page.locator("#hints")).to_be_visible()
    expect(me.press("hint").page.locator("#hints")).to_be_hidden()


def test_the_second_tap_does_not_reach_the_next_page(me):
    me.sit_at(OPENING)

    def cover_the_next_page_with_a_button():
        me.page.wait_for_url("**/games")
        me.page.evaluate("""() => {
            const button = document.body.appendChild(document.createElement("button"));
            Object.assign(button.style, { position: "fixed", inset: 0, width: "100%", zIndex: 9 });
            window.presses = 0;
            button.onclick = () => presses++;
        }""")

    me.double_tap(".masthead [href='/games']", cover_the_next_page_with_a_button)
    assert me.page.evaluate("presses") == 0
    me.tap_at(200, 200)
    assert me.page.evaluate("presses") == 1
