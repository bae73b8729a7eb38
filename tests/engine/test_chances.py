"""Cubeless chances: those that are exact, and what must hold of those that are estimated."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from nardi import Position, Situation, Win, cube_hint, hint, rule_set
from nardi.engine.advice import luck_of, roll_values
from nardi.engine.bear_off import bear_off_table, row_of
from nardi.engine.layout import BEAR_OFF_COLUMNS, FIRST_OFF
from nardi.rules.stakes import worst_loss
from nardi.rules.turn import Turn
from tests.engine.shorthand import OPENING, at
from tests.strategies import VARIANTS, examples, turns

THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]


def mean_turns(*counts):
    return bear_off_table().reshape(-1, BEAR_OFF_COLUMNS)[row_of(np.array(counts)), :FIRST_OFF].sum()


@cache
def mean_turns_by_the_rules(position):
    if position.is_finished:
        return 0
    best = (min(mean_turns_by_the_rules(p.position) for p in Turn(position, dice).plays()) for dice in THROWS)
    return 1 + sum(best) / 36


@pytest.mark.parametrize("side", ["6:1", "6:2", "5:1 2:1", "4:1 3:1 1:2", "6:1 3:2"])
def test_the_bear_off_table_against_a_search_by_the_rules(side):
    position = Position.parse(f"{side} / 1:1")
    assert mean_turns(*position.mover[1:7]) == approx(mean_turns_by_the_rules(position), abs=1e-5)


def test_fifteen_on_the_ace_point():
    turns_for = {-1: 0, 0: 0}
    for pairs in range(1, 9):
        turns_for[pairs] = 1 + turns_for[pairs - 1] * 5 / 6 + turns_for[pairs - 2] / 6
    assert mean_turns(15, 0, 0, 0, 0, 0) == approx(turns_for[8], abs=1e-5)


@pytest.mark.parametrize("game", ["short", "caucasian", "long"])
@pytest.mark.parametrize(("side", "ways"), [("6:1", 27), ("5:1 2:1", 19), ("4:1 3:1", 17), ("6:2", 4)])
def test_last_roll_chances_are_counted(game, side, ways):
    assert cube_hint(at(f"{side} / 1:1", game), level="instant").probabilities.win == approx(ways / 36)


def test_a_mars_in_the_bear_off_is_counted():
    """One turn to get a checker off the six point: 17 throws do."""
    [best] = hint(at("1:4 / 6:15"), (2, 1), level="instant", top=1)
    assert (best.probabilities.win, best.probabilities.win_mars) == approx((1, 19 / 36))


def test_the_last_roll_draw_takes_away_wins():
    """The opponent's last turn bears off 6:1 with 27 throws."""
    [best] = hint(at("1:1 / 6:1", last_roll_draw=True, started="mover", cube="off"), (2, 1), top=1)
    assert (best.probabilities.win, best.equity) == approx((9 / 36, 9 / 36), abs=1e-5)
    [best] = hint(at("1:1 / 6:1", last_roll_draw=True, started="opponent", cube="off"), (2, 1), top=1)
    assert (best.probabilities.win, best.equity) == approx((1, 1), abs=1e-5)


def test_the_last_turn_is_played_for_the_draw():
    last_turn = at("6:1 1:1 / -", last_roll_draw=True, started="opponent")
    assert [(str(each.play), round(each.equity, 5)) for each in hint(last_turn, (6, 1))] == [
        ("6/off 1/off", 0),
        ("6/off", -1),
    ]


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(30)
@given(data=st.data())
def test_chances_are_consistent(rules, data):
    position, dice = data.draw(turns(rules))
    level = data.draw(st.sampled_from(["instant"] * 5 + ["strong"]))
    for candidate in hint(position, dice, level=level, top=3):
        chances, after = candidate.probabilities, candidate.play.position
        assert 0 <= chances.win_koks <= chances.win_mars <= chances.win <= 1
        assert 0 <= chances.lose_koks <= chances.lose_mars <= 1 - chances.win + 1e-9
        sides = (
            (after, chances.lose_mars, chances.lose_koks),
            (after.swapped(), chances.win_mars, chances.win_koks),
        )
        for side, mars, koks in sides:
            assert mars == 0 or not side.mover[0]
            with_koks = Position(rule_set(), side.mover, side.opponent)
            assert koks == 0 or (rules.game.layout == "opposed" and worst_loss(with_koks) is Win.KOKS)


@pytest.mark.parametrize("game", ["short", "long", "tabula"])
def test_luck_averages_zero(game):
    situation = Situation(Position.opening(game))
    rolls = roll_values(situation)
    luck = [luck_of(situation, roll.dice) for roll in rolls]
    assert sum(roll.chance for roll in rolls) == approx(1)
    assert np.dot(luck, [roll.chance for roll in rolls]) == approx(0, abs=1e-9)
    assert np.argmax(luck) == np.argmax([roll.equity for roll in rolls])


def test_a_point_making_roll_is_luckier_than_a_small_one():
    assert luck_of(at(OPENING), (1, 3)) > 0 > luck_of(at(OPENING), (2, 1))
