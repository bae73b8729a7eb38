from concurrent.futures import CancelledError, Future
from functools import cache
from threading import Event

import pytest
from pytest import approx

from nardi import InvalidInput, Situation, cube_hint, hint, legal_plays
from nardi.engine import rollout
from nardi.engine.advice import roll_values
from nardi.engine.rollout import BLOCK, RolloutSettings, roll_out_plays, roll_out_position
from tests.engine.shorthand import OPENING, at


def last(results):
    *_, result = results
    return result


@cache
def chance_to_win(position):
    """Before the mover rolls, by following the engine's play of every roll to the end."""
    return sum(
        roll.chance
        * (1 if roll.play.position.is_finished else 1 - chance_to_win(roll.play.position.swapped()))
        for roll in roll_values(Situation(position))
    )


def test_a_rollout_finds_the_exact_value_of_the_plays_that_it_makes():
    situation = at("8:1 5:1 / 7:1 4:1", cube="off")
    result = last(roll_out_position(situation, RolloutSettings(trials=2592)))
    exact = 2 * chance_to_win(situation.position) - 1
    # One net in twenty would miss the interval itself by chance.
    assert result.no_double.mean == approx(exact, abs=max(2 * result.no_double.interval, 0.002))
    assert result.no_double.interval < 0.01
    assert (result.trials, result.advice) == (2592, None)


def test_a_cube_decision_is_rolled_out():
    """Two rolls each: the mover loses only if it throws no double and the opponent does."""
    result = last(roll_out_position(at("1:4 / 1:4"), RolloutSettings(trials=36)))
    edge = 2 * (1 - 5 / 6 * 1 / 6) - 1
    assert (result.no_double.mean, result.double_take.mean) == approx((edge, 2 * edge), abs=1e-4)
    assert (result.advice.double, result.advice.take) == (True, False)


def test_a_recube_is_worth_something():
    """With 6:2 against 6:2, the taker often gets to redouble, and so loses less than twice the cubeless."""
    situation = at("6:2 / 6:2")
    result = last(roll_out_position(situation, RolloutSettings(trials=1296)))
    assert result.double_take.mean < 2 * (2 * chance_to_win(situation.position) - 1) - 0.03
    assert result.double_take.mean == approx(cube_hint(situation, level="best").double_take, abs=0.02)


def test_a_beaver_is_rolled_out():
    result = last(roll_out_position(at("4:1 3:1 / 1:1", beaver=True), RolloutSettings(trials=36)))
    assert (result.advice.beaver, result.double_take.mean) == (True, approx(4 * -2 / 36, abs=1e-5))


def test_the_last_roll_draw_is_rolled_out():
    situation = at("1:1 / 6:1", last_roll_draw=True, started="mover", cube="off")
    assert last(roll_out_position(situation, RolloutSettings(trials=36))).no_double.mean == approx(
        9 / 36, abs=1e-5
    )


@pytest.mark.parametrize(
    ("game", "text", "dice", "reports"),
    [("short", OPENING, (3, 1), [36]), ("tabula", "start:15 / start:15", (6, 4, 1), [36, 72, 108, 144, 180])],
)
def test_a_seed_gives_the_same_result_on_any_number_of_threads(game, text, dice, reports):
    situation = at(text, game)
    plays = [each.play for each in hint(situation, dice, level="instant", top=2)]

    def results(seed, threads):
        return list(
            roll_out_plays(
                situation, plays, RolloutSettings(BLOCK + 10, truncate=2, seed=seed, threads=threads)
            )
        )

    one = results(7, 1)
    assert one == results(7, 3) != results(8, 3)
    assert [result.trials for result in one] == [*reports, BLOCK, BLOCK + 10]


def test_an_abandoned_rollout_drops_the_trials_in_hand(monkeypatch):
    began, left, ending = Event(), Event(), Future()

    def play_trials(evaluator, start, numbers, *rest, real=rollout.play_trials):
        if not numbers.start:
            return real(evaluator, start, numbers, *rest)
        began.set()
        left.wait(60)
        try:
            ending.set_result(real(evaluator, start, numbers, *rest))
        except CancelledError:
            ending.set_result("dropped")

    monkeypatch.setattr(rollout, "play_trials", play_trials)
    results = roll_out_position(at("6:3 / 6:3", cube="off"), RolloutSettings(BLOCK, threads=2))
    assert next(results).trials == 36
    began.wait(60)
    results.close()
    left.set()
    assert ending.result(60) == "dropped"


def test_plays_come_back_best_first_with_their_losses():
    plays = [legal_plays(OPENING, (3, 1))[0], hint(OPENING, (3, 1), top=1)[0].play]
    best, other = last(roll_out_plays(at(OPENING), plays, RolloutSettings(trials=36, truncate=4))).plays
    assert (str(best.play), best.loss.mean) == ("8/5 6/5", 0)
    assert other.loss.mean == approx(best.equity.mean - other.equity.mean)
    assert other.loss.mean > other.loss.interval > 0


@pytest.mark.parametrize("settings", [{"trials": 1}, {"truncate": 0}, {"seed": -1}, {"threads": 0}])
def test_a_bad_plan(settings):
    with pytest.raises(InvalidInput, match=next(iter(settings))):
        RolloutSettings(**settings)
