"""What a table says of a result, and which actions it offers near the end of a match."""

import pytest

from nardi.rules.presets import rule_set

LAST_CHECKER = "1:1 / 8:15"
RACE = "8:15 / 8:15"


def won_by_a_mars(guest, **how):
    tab = guest.sit_at(LAST_CHECKER, dice=(2, 1), **how)
    tab.do("play", steps=tab.any_play())
    assert (tab.view["result"]["win"], tab.view["result"]["winner"]) == ("mars", "white")
    return tab


@pytest.mark.parametrize(("length", "winner"), [(5, "black"), (None, "white")])
def test_leaving_between_games_does_not_repeat_the_last_games_result(guest, length, winner):
    tab = won_by_a_mars(guest, level="casual", length=length)
    tab.do("leave")
    assert tab.view["outcome"] == {"winner": winner, "ending": "left"}
    assert (tab.view["result"], tab.view["left"]) == (None, "white")
    assert tab.view["score"] == {"white": 2, "black": 0}


@pytest.mark.parametrize(("side", "winner"), [("white", "black"), ("black", "white")])
def test_friends_at_one_device_must_say_who_leaves(guest, side, winner):
    tab = won_by_a_mars(guest, length=5)
    assert tab.attempt("leave") == "invalid"
    assert "which side leaves" in tab.refusal["error"]
    tab.do("leave", side=side)
    assert (tab.view["left"], tab.view["outcome"]["winner"]) == (side, winner)


def test_the_server_accepts_a_resignation_when_time_runs_out(server, arrive):
    pair = arrive().registered().challenge(arrive().registered(), kind="rated", length=1).begun()
    pair.white.do("resign", win="mars")
    server.skip(12 + 120)
    view = pair.white.wait(lambda tab: tab.view["outcome"]).view
    assert (view["outcome"], view["timed_out"]) == ({"winner": "black", "ending": "won"}, None)
    assert view["rating_changes"] == {"white": -10, "black": 10}


@pytest.mark.parametrize(
    ("options", "crawford"), [({}, True), ({"cube": "off"}, False), ({"cube_limit": 1}, False)]
)
def test_only_a_game_with_a_cube_can_be_the_crawford_game(guest, options, crawford):
    tab = won_by_a_mars(guest, rules=rule_set(**options), length=3)
    tab.do("next_game")
    assert tab.view["crawford"] is tab.entries[-1]["crawford"] is crawford


@pytest.mark.parametrize(
    "stakes",
    [
        {"length": 1},
        {"length": 5, "score": (4, 2)},
        {"length": 5, "score": (3, 0), "stake": 2, "owner": "mover"},
    ],
)
def test_a_dead_cube_is_not_offered_hinted_at_or_accepted(guest, stakes):
    tab = guest.sit_at(RACE, level="casual", **stakes)
    assert "raise" not in tab.view["actions"]
    assert guest.refused(f"/matches/{tab.id}/hint?sequence=1", "GET") == "no_hint"
    assert tab.attempt("raise") == "dead_cube"
    assert "the cube is dead" in tab.refusal["error"]


def test_the_side_that_trails_after_the_crawford_game_may_raise(guest):
    assert "raise" in guest.sit_at(RACE, length=5, score=(2, 4)).view["actions"]
