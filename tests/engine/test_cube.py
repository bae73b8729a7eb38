"""Cube decisions whose answers come from theory."""

import numpy as np
import pytest
from pytest import approx

from nardi import IllegalAction, Position, Reason, cube_hint, rule_set
from nardi.engine.advice import match_winning_chance, search
from nardi.engine.evaluator import evaluator_for
from nardi.engine.kernels.cube import static_equities
from nardi.engine.kernels.jit import uncached_kernel
from nardi.engine.ladder import build_ladder
from nardi.engine.layout import CARRIED_RUNGS, MOVER
from nardi.engine.levels import Level, SearchStage
from nardi.engine.match_equity import MatchEquities
from nardi.engine.search import Search
from tests.engine.shorthand import OPENING, at

every_level = pytest.mark.parametrize("level", ["instant", "strong", "best"])


def equities(advice):
    return advice.no_double, advice.double_take, advice.double_pass


@every_level
@pytest.mark.parametrize(
    ("side", "ways", "double", "take"),
    [
        ("4:1 3:1", 17, False, True),
        ("5:1 2:1", 19, True, True),
        ("6:1", 27, True, True),
        ("5:1", 31, True, False),
    ],
)
def test_on_the_last_roll_a_favourite_doubles_and_a_quarter_takes(level, side, ways, double, take):
    advice, edge = cube_hint(at(f"{side} / 1:1"), level=level), (2 * ways - 36) / 36
    assert equities(advice) == approx((edge, 2 * edge, 1), abs=1e-5)
    assert (advice.double, advice.take) == (double, take)


@every_level
def test_two_checkers_each_on_the_two_point_is_a_narrow_take(level):
    """26 throws bear off; after the other 10, the opponent has the same chance, and redoubles."""
    advice = cube_hint(at("2:2 / 2:2"), level=level)
    assert advice.double_take == approx(2 * (26 / 36 - 10 / 36 * 2 * 16 / 36), abs=1e-4)
    assert (advice.double, advice.take) == (True, True)


def test_instant_looks_a_turn_ahead_for_a_close_cube_decision_only():
    def looks_ahead(text):
        instant = search(at(text), "instant")
        one_turn = Search(instant.evaluator, at(text), Level((SearchStage(1, 1, 0),)))
        return instant.cube().no_double == one_turn.cube().no_double

    assert looks_ahead("13:2 8:3 6:4 4:3 3:3 / 20:2 13:3 8:3 6:4 4:3")
    assert not looks_ahead("20:2 13:3 8:3 6:4 4:3 / 13:2 8:3 6:4 4:3 3:3")


@pytest.mark.parametrize("game", ["short", "caucasian", "long"])
def test_the_first_roll_is_an_advantage(game):
    assert cube_hint(Position.opening(rule_set(game)), level="instant").probabilities.win > 0.5


@every_level
def test_three_rolls_each_is_a_pass_and_four_a_take(level):
    three, four = (cube_hint(at(f"1:{count} / 1:{count}"), level=level) for count in (6, 8))
    assert (three.double, three.take, four.double, four.take) == (True, False, True, True)


@pytest.mark.parametrize(
    ("stake", "side", "ways", "take"),
    [
        (1, "3:1 1:1", 34, False),
        (1, "4:1 1:1", 29, False),
        (2, "4:1 1:1", 29, True),
        (2, "5:1", 31, False),
        (3, "5:1", 31, True),
    ],
)
def test_the_arithmetic_ladder_is_taken_from_a_quarter_a_sixth_and_an_eighth(stake, side, ways, take):
    advice = cube_hint(at(f"{side} / 1:1", cube="arithmetic", stake=stake, owner="mover"))
    assert advice.double_take == approx((2 * ways - 36) / 36 * (stake + 1) / stake, abs=1e-5)
    assert advice.take == take


@uncached_kernel
def _static_equities(chances, ladder, efficiency, equities):
    static_equities(chances, ladder, efficiency, equities)


def take_point(cube, stake, efficiency):
    ladder = build_ladder(rule_set(cube=cube), stake, float, raised=True, raise_below=(np.inf, np.inf))
    wins, table = np.linspace(0.01, 0.4, 391), np.empty((CARRIED_RUNGS, 3))
    for win in wins:
        _static_equities(np.array([win, 0, 0, 1 - win, 0, 0, 0]), ladder, efficiency, table)
        if table[1, MOVER] >= -stake:
            return win
    return None


@pytest.mark.parametrize(
    ("cube", "stake", "dead", "live"),
    # With a live cube the taker need only reach its own cash point: p(n) = (1 - p(n + 1)) / (2 * (n + 1)).
    [
        ("geometric", 1, 1 / 4, 1 / 5),
        ("geometric", 8, 1 / 4, 1 / 5),
        ("arithmetic", 1, 1 / 4, 0.2131),
        ("arithmetic", 2, 1 / 6, 0.1477),
        ("arithmetic", 3, 1 / 8, 0.1135),
    ],
)
def test_take_points_with_a_dead_and_a_live_cube(cube, stake, dead, live):
    assert (take_point(cube, stake, 0.0), take_point(cube, stake, 1.0)) == approx((dead, live), abs=0.0015)


def test_an_underdog_that_raises_is_beavered():
    advice, edge = cube_hint(at("6:2 / 1:1", beaver=True)), (2 * 4 - 36) / 36
    # Beavered to 4, it does better to pass and pay the 2 that it offered.
    assert (advice.double, advice.beaver, advice.double_take) == (False, True, approx(max(4 * edge, -2)))
    advice = cube_hint(at("4:1 3:1 / 1:1", beaver=True))
    assert (advice.beaver, advice.double_take) == (True, approx(4 * (2 * 17 - 36) / 36, abs=1e-5))
    assert not cube_hint(at("5:1 2:1 / 1:1", beaver=True)).beaver


SURE_MARS = "1:2 / 13:15"


@pytest.mark.parametrize(
    ("options", "no_double", "double"),
    [({}, 2, False), ({"jacoby": True}, 1, True), ({"mars": False}, 1, True), ({"limit": 2}, 2, False)],
)
def test_a_sure_mars_is_too_good_to_raise_only_where_it_pays(options, no_double, double):
    advice = cube_hint(at(SURE_MARS, **options))
    assert (advice.no_double, advice.double, advice.take) == (approx(no_double, abs=1e-5), double, False)


@pytest.mark.parametrize(("options", "pays"), [({}, 3), ({"koks": False}, 2)])
def test_a_sure_koks(options, pays):
    assert cube_hint(at("1:2 / 22:15", **options)).no_double == approx(pays, abs=1e-5)


def test_after_crawford_the_trailer_raises_at_once_and_the_leader_never():
    assert cube_hint(at(OPENING, length=7, score=(2, 6))).double
    assert not cube_hint(at("1:2 / 6:5", length=7, score=(6, 2))).double


def test_there_is_no_raise_in_the_crawford_game():
    with pytest.raises(IllegalAction) as refusal:
        cube_hint(at(OPENING, length=7, score=(2, 6), crawford=True))
    assert refusal.value.reason is Reason.CRAWFORD


def test_two_away_each_a_money_take_is_a_pass():
    """Passing leaves about 32% of the match, so 28% of the game is not enough."""
    position = "2:2 / 1:1"
    assert cube_hint(at(position)).take
    assert not cube_hint(at(position, length=3, score=(1, 1))).take


def test_match_equities_are_scaled_to_the_present_stake():
    situation = at("6:1 / 1:1", length=1)
    assert cube_hint(situation).no_double == approx(0.5, abs=1e-5)
    assert match_winning_chance(situation, 0.5) == approx(0.75)
    assert match_winning_chance(at(OPENING), 0.5) is None


# From the Kazaross-XG2 match equity table, by Neil Kazaross and Xavier Dufaure de Citres.
# A row for each number of points that I need, and a column for each that the opponent does.
KAZAROSS = [
    [0.5, 0.67736, 0.75076, 0.81436, 0.84179, 0.88731, 0.90724],
    [0.32264, 0.5, 0.59947, 0.6687, 0.74359, 0.7994, 0.84225],
    [0.24924, 0.40053, 0.5, 0.5715, 0.64795, 0.71123, 0.76209],
    [0.18564, 0.3313, 0.4285, 0.5, 0.57732, 0.64285, 0.69924],
    [0.15821, 0.25641, 0.35205, 0.42268, 0.5, 0.56635, 0.62638],
]
TRAILER_AFTER_CRAWFORD = [0.5, 0.48803, 0.32264, 0.31002, 0.19012, 0.18072, 0.11559]


def test_the_computed_match_equities_are_within_a_point_of_the_published_ones():
    table = MatchEquities(evaluator_for(rule_set()))

    def chance(mine, theirs, crawford):
        return (1 + table.before_game(mine, theirs, crawford)) / 2

    for mine, row in enumerate(KAZAROSS, 1):
        computed = [chance(mine, theirs, (mine == 1) != (theirs == 1)) for theirs in range(1, 8)]
        assert computed == approx(row, abs=0.01)
    assert [chance(mine, 1, False) for mine in range(1, 8)] == approx(TRAILER_AFTER_CRAWFORD, abs=0.01)


def test_without_mars_or_cube_a_match_is_a_coin_tossing():
    table = MatchEquities(evaluator_for(rule_set("tabula")))
    assert (1 + table.before_game(2, 3, False)) / 2 == approx(11 / 16)


def test_the_longest_match():
    assert abs(cube_hint(at(OPENING, length=99, score=(0, 0)), level="instant").no_double) < 0.3
