"""Why a raise is refused after the roll, which a table makes by itself when there is no raise."""

import pytest

RACE = "8:15 / 8:15"


@pytest.mark.parametrize(
    ("stakes", "reason"),
    [
        ({}, "already_rolled"),
        ({"stake": 2, "owner": "opponent"}, "cube_not_yours"),
        ({"length": 1}, "dead_cube"),
    ],
)
def test_the_cause_that_came_first_is_named(guest, stakes, reason):
    assert guest.sit_at(RACE, level="casual", dice=(6, 1), **stakes).attempt("raise") == reason


def test_the_opponents_roll_is_not_taken_for_mine(arrive):
    pair = arrive().named().challenge(arrive().named(), clock=None).begun()
    mover, waiter = pair.white, pair.black
    if pair.view["turn"] == "black":
        mover, waiter = waiter, mover
    mover.wait(lambda tab: "roll" in tab.view["actions"]).roll()
    waiter.wait(lambda tab: tab.view["sequence"] == mover.view["sequence"])
    assert waiter.attempt("raise") == "not_your_turn"
