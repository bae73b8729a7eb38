"""Playing the computer with my own dice, in a real browser."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_both_sides_rolls_are_entered_and_the_game_is_marked(arrive, screen):
    me = arrive(screen).choose(opponent="instant")
    expect(me.page.locator("[name=own_dice]:visible")).to_have_count(0)
    me.page.click("[data-table=dave] .disclose")
    me.page.check("[data-table=dave] [name=own_dice]")
    me.click_through("[data-table=dave] .primary")

    def enter(wanted, *faces):
        me.sees("#status", wanted)
        expect(me.button("roll")).to_be_disabled()
        for action in *(f"die{face}" for face in faces), "roll":
            me.button(action).tap() if me.touch else me.type("Enter" if action == "roll" else action[-1])

    enter("White's die, then Black's", 6, 6, 3, 1)
    me.sees("#status", "Your play").tap(8, 6).press("confirm")
    enter("Enter the roll for Computer", 6, 5)
    me.sees("#status", "Enter your roll")
    expect(me.button("raise")).to_be_enabled()
    assert [each["dice"] for each in me.history["entries"] if each["kind"] == "played"] == [[3, 1], [6, 5]]
    me.visit(f"/dice/{me.match_id}").sees("#none", "own dice")
    me.visit("/games").sees(".game", "Own dice")
