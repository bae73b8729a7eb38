from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from nardi import Position, hint, parse_play
from nardi.engine import advice, truncated_rollout
from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import OUTCOMES
from tests.engine.shorthand import OPENING, at

AGREED_OPENINGS = {
    (3, 1): "8/5 6/5",
    (4, 2): "8/4 6/4",
    (5, 3): "8/3 6/3",
    (6, 1): "13/7 8/7",
    (6, 5): "24/13",
}


@pytest.mark.parametrize("level", ["instant", "strong", "best"])
@pytest.mark.parametrize("game", ["short", "caucasian"])
def test_the_opening_plays_that_all_strong_programs_agree_on(game, level):
    opening = Position.opening(game)
    assert {
        dice: str(hint(opening, dice, level=level, top=1)[0].play) for dice in AGREED_OPENINGS
    } == AGREED_OPENINGS


@pytest.mark.parametrize(
    ("dice", "play"), [((6, 2), "24/18 13/11"), ((6, 3), "24/18 13/10"), ((5, 4), "24/20 13/8")]
)
def test_the_usual_splits_are_within_a_hair_of_the_best(dice, play):
    equities = {str(each.play): each.equity for each in hint(OPENING, dice)}
    assert equities[play] > max(equities.values()) - 0.015


@pytest.mark.parametrize(("level", "depth"), [("instant", 0), ("strong", 2), ("best", 8)])
def test_a_close_choice_is_looked_into_as_far_as_the_level_goes(level, depth):
    hints = hint(OPENING, (4, 3), level=level, top=7)
    assert (len(hints), hints[0].depth) == (7, depth)
    assert [each.equity for each in hints] == sorted((each.equity for each in hints), reverse=True)


def test_a_bad_play_that_is_asked_about_is_looked_into_as_far_as_the_best():
    bad = parse_play("6/2(2) 8/4(2)", OPENING, (4, 4))
    best, included = advice.hint(at(OPENING), (4, 4), top=1, including=bad.position)
    assert (included.play, included.depth) == (bad, best.depth)


def test_a_truncated_rollout_that_lowers_every_play_does_not_go_through_them_all(monkeypatch):
    rolled_out = []

    def bad_news(evaluator, starts, stage, searched_equities):
        rolled_out.extend(starts)
        return np.full(len(starts), -0.5), np.zeros((len(starts), OUTCOMES))

    crowded = Position.parse(
        "24:3 23:2 22:2 20:2 18:2 17:2 16:2 / bar:1 19:3 15:3 14:2 13:2 12:2 11:2", "tabula"
    )
    monkeypatch.setattr(truncated_rollout, "refine", bad_news)
    hints = hint(crowded, (5, 1, 4), level="best", top=20)
    assert 2 <= len(rolled_out) < 8
    assert (len(hints), hints[0].depth) == (20, 8)
    assert [each.equity for each in hints] == sorted((each.equity for each in hints), reverse=True)


def test_best_answers_the_same_on_one_core_as_on_two(monkeypatch):
    answers = []
    for count in (1, 2):
        monkeypatch.setattr(truncated_rollout, "cores", lambda count=count: count)
        answers.append(hint(OPENING, (6, 4), level="best"))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (OPENING, "short"),
        ("20:2 11:2 8:2 6:2 4:1 3:2 2:2 1:2 / bar:1 15:2 7:2 6:4 4:2 2:2 1:2", "short"),
        ("24:9 21:1 20:1 18:1 16:1 9:1 8:1 / 24:10 22:1 19:1 18:1 11:1 7:1", "long"),
    ],
)
def test_skipping_hopeless_plays_hardly_changes_a_search(text, game, monkeypatch):
    def search():
        return advice.search(at(text, game), "strong").plays((2, 1), top=2, including=including)

    including = advice.search(at(text, game), "instant").plays((2, 1), top=2).boards[1]
    skipping, best_plays = search(), Evaluator.best_plays
    monkeypatch.setattr(Evaluator, "best_plays", lambda *given, families=None: best_plays(*given))
    whole = search()
    assert skipping.depths[0] == 2
    assert skipping.equities[:2] == pytest.approx(whole.equities[:2], abs=0.01)


def test_nothing_to_play():
    assert hint("bar:1 6:14 / 6:2 5:2 4:2 3:2 2:2 1:2", (6, 5)) == []


def best_play(text, dice, **settings):
    return hint(at(text, **settings), dice, level="instant", top=1)[0]


def test_checker_play_does_not_chase_a_mars_that_pays_nothing():
    """Of the plays that a mars-hungry and a mars-blind score choose, each is better at its own job."""
    blitz = "24:2 13:4 8:2 6:3 5:2 3:2 / bar:1 21:1 13:5 8:3 6:5"
    differing = 0
    for text, dice in product([OPENING, blitz], combinations_with_replacement(range(1, 7), 2)):
        hungry = best_play(text, dice, length=3, score=(1, 2), crawford=True)
        blind = best_play(text, dice, mars=False, cube="off")
        assert blind.equity == pytest.approx(2 * blind.probabilities.win - 1, abs=1e-5)
        if str(hungry.play) != str(blind.play):
            differing += 1
            assert hungry.probabilities.win_mars > blind.probabilities.win_mars
    assert differing >= 2


def test_the_mars_is_saved_though_the_game_is_lost():
    """Only bringing the last checker home and bearing one off with the other die saves it."""
    assert str(best_play("7:1 6:4 5:5 2:5 / 1:2", (2, 1)).play) == "7/6 2/off"


def test_a_decided_game_is_still_played_sensibly():
    for level in ("instant", "strong", "best"):
        for text in ("6:3 5:3 4:3 / 1:2", "6:1 5:1 4:1 / 6:14"):
            assert str(hint(text, (5, 4), level=level, top=1)[0].play) == "5/off 4/off"
