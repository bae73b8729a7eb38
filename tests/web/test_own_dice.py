"""Matches whose dice the player rolls and enters."""

import pytest

from nardi import read_record


@pytest.mark.parametrize(("game", "dice"), [("short", [4, 2]), ("long", [4, 2]), ("tabula", [4, 2, 1])])
def test_i_enter_the_rolls_of_both_sides(guest, game, dice):
    tab = guest.sit(game=game, level="instant", own_dice=True)
    for wrong in {"value": "0" * 32}, {"dice": [3]}, {"dice": [3, 7]}, {}:
        assert tab.attempt("roll", **wrong) == "invalid"
    tab.do("roll", dice=[2, 2])
    tab.do("roll", dice=[3, 1])
    if tab.view["phase"] == "roll":
        tab.do("roll", dice=dice)
    assert tab.attempt("roll", dice=dice) == "already_rolled"
    tab.do("play", steps=tab.any_play())
    assert tab.view["roll_wanted"]
    assert tab.attempt("roll", dice=dice[1:]) == "invalid"
    tab.do("roll", dice=dice)
    assert (tab.view["last_play"]["black"]["dice"], tab.view["turn"]) == (dice, "white")


def test_dice_cannot_be_chosen_in_any_other_match(arrive):
    host = arrive().named()
    for tab in host.sit(level="instant"), host.challenge(arrive().named()).white:
        assert tab.attempt("roll", dice=[6, 5]) in ("invalid", "not_your_turn")
    pair = host.challenge(arrive().named()).begun()
    assert pair.tabs[0].attempt("roll", dice=[6, 6]) == "invalid"
    assert host.refused("/offers", game="short", own_dice=True) == "invalid"


def test_such_a_match_is_marked_and_has_no_proofs_or_statistics(guest):
    tab = guest.sit(level="instant", length=1, own_dice=True)
    tab.do("roll", dice=[3, 1])
    tab.do("play", steps=tab.any_play())
    tab.do("roll", dice=[6, 6])
    tab.do("resign", win="mars")
    [listed] = guest.get("/matches")["matches"]
    assert (listed["terms"]["own_dice"], listed["terms"]["rated"]) == (True, False)
    assert listed["outcome"]["winner"] == "black"
    assert guest.get(f"/matches/{tab.id}/dice") == []
    assert guest.get("/me/dice")["opponents"]["rolls"] == 0
    for format in "nardi", "mat", "sgf":
        record = read_record(guest.http.get(f"/matches/{tab.id}/record.{format}").content)
        assert (record.tags["event"], record.proofs) == ("Own dice", ())
    assert guest.open(guest.post(f"/matches/{tab.id}/rematch")["id"]).view["terms"]["own_dice"]
