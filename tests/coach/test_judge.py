"""Most positions here are last rolls, whose equities can be counted by hand."""

import pytest

from nardi import IllegalAction, InvalidInput, Position, Situation, hint, parse_play, rule_set
from nardi.coach.judge import judge, luck
from nardi.coach.verdicts import CubeEquities, Decision
from nardi.engine.arrays import all_rolls

near = pytest.approx


def situation(text, rules="short", **stakes):
    return Situation(Position.parse(text, rules), **stakes)


def played(text, dice, play, rules="short", **stakes):
    where = situation(text, rules, **stakes)
    return judge(Decision("play", where, dice), parse_play(play, where, dice))


def test_a_play_loses_what_can_be_counted():
    verdict = played("2:1 1:1 / 1:1", (2, 1), "2/1 1/off", rule_set(cube="off"))
    assert (str(verdict.best.action), verdict.loss, verdict.size) == ("2/off 1/off", near(2), "blunder")


@pytest.mark.parametrize(
    ("text", "dice", "play"),
    [
        ("5:1 4:1 1:1 / 2:2", (6, 5), "5/off 4/off"),
        ("bar:1 6:14 / 6:15", (6, 6), ""),
        ("3:1 2:2 / 6:14", (2, 1), "2/off 3/2"),
    ],
    ids=["forced", "no play", "won whatever is played"],
)
def test_what_is_no_decision_does_not_count(text, dice, play):
    verdict = played(text, dice, play)
    assert (verdict.counted, verdict.loss) == (False, 0)
    assert verdict.made in verdict.choices


@pytest.mark.parametrize("rules", ["short", "caucasian", "long", "tabula"])
def test_the_worst_play_is_listed_and_looked_into_as_far_as_the_best(rules):
    where = Situation(Position.opening(rules))
    dice = (4, 2, 1) if rules == "tabula" else (3, 1)
    if rules == "long":
        where = situation("24:11 20:1 17:1 11:1 9:1 / 24:12 18:1 16:1 10:1", rules)
    worst = hint(where, dice, level="instant", top=1000)[-1].play
    verdict = judge(Decision("play", where, dice), worst)
    assert (verdict.made.action, verdict.made.depth, verdict.counted) == (worst, verdict.best.depth, True)
    assert verdict.loss > 0


# Checkers on the 5 and the 2 come off with 19 rolls of 36; the opponent is off next.
WIN = 2 * 19 / 36 - 1


@pytest.mark.parametrize(
    ("ask", "made", "loss"),
    [
        ("raise", "raise", 0),
        ("raise", "roll", WIN),
        ("answer", "take", 0),
        ("answer", "pass", 1 - 2 * WIN),
        ("answer", "beaver", 2 * WIN),
    ],
)
def test_each_cube_action_loses_what_can_be_counted(ask, made, loss):
    verdict = judge(Decision(ask, situation("5:1 2:1 / 1:1", rule_set(beaver=True))), made)
    assert (verdict.loss, verdict.counted) == (near(loss, abs=1e-4), True)


def test_a_missed_beaver_and_the_answer_to_one():
    rules, behind = rule_set(beaver=True), 1 - 2 * 14 / 36
    missed = judge(Decision("answer", situation("5:1 3:1 / 1:1", rules)), "take")
    assert (missed.best.action, missed.loss) == ("beaver", near(2 * behind, abs=1e-4))
    beavered = situation("5:1 3:1 / 1:1", rules, stake=2, owner="opponent")
    assert judge(Decision("answer_beaver", beavered), "pass").loss == near(1 - 2 * behind, abs=1e-4)


@pytest.mark.parametrize(
    ("equities", "obvious"),
    [
        ((0.50, 0.45, 1), False),
        ((0.50, 0.29, 1), True),
        ((1.21, 2.00, 1), True),
        ((1.10, 2.00, 1), False),
        ((1.00, 2.00, 1), True),
        ((-0.95, -0.99, 1), True),
        ((-0.99, -0.95, 1), False),
        ((0.40, 0.70, 1), False),
    ],
)
def test_when_not_raising_is_obvious(equities, obvious):
    assert CubeEquities(*equities).is_obvious == obvious


def test_an_obvious_roll_does_not_count_but_a_raise_there_does():
    hopeless = Decision("raise", situation("6:2 / 1:1"))
    assert (judge(hopeless, "roll").counted, judge(hopeless, "raise").size) == (False, "blunder")


def test_an_action_that_is_not_open_is_refused():
    where = situation("5:1 2:1 / 1:1")
    with pytest.raises(IllegalAction, match="may not be beavered"):
        judge(Decision("answer", where), "beaver")
    with pytest.raises(IllegalAction, match="owns the cube"):
        judge(Decision("raise", situation("5:1 2:1 / 1:1", stake=2, owner="opponent")), "raise")
    with pytest.raises(InvalidInput, match="no choice"):
        judge(Decision("play", where, (2, 1)), "take")


def test_luck_is_the_distance_from_the_mean_roll():
    where = situation("5:1 2:1 / 1:1")
    assert (luck(where, (6, 5)), luck(where, (2, 1))) == (near(1 - WIN, abs=1e-4), near(-1 - WIN, abs=1e-4))


def test_the_opening_rolls_of_both_sides_are_even_luck_at_any_score():
    rolls = [roll[:2] for roll in all_rolls(2)[0].tolist() if roll[0] != roll[1]]
    white, black = (
        sum(luck(Situation(Position.opening(), length=7, score=score), roll, opens=True) for roll in rolls)
        for score in ((5, 0), (0, 5))
    )
    assert white - black == near(0, abs=1e-9)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("16:1 13:1 12:1 8:2 6:2 5:2 4:2 3:2 1:2 / 16:1 2:1 1:13", (6, 5)),
        ("17:1 14:1 13:1 8:2 6:2 5:2 4:2 3:2 1:2 / 23:1 2:1 1:13", (2, 1)),
        ("24:2 8:2 7:1 6:2 5:2 4:2 3:2 1:2 / 3:3 2:6", (3, 1)),
    ],
)
def test_a_play_that_a_review_lists_as_good_solves_its_puzzle(text, dice):
    where = situation(text)
    decision = Decision("play", where, dice)
    reviewed = judge(decision, hint(where, dice, level="instant", top=1000)[-1].play, quick=True)
    assert reviewed.size
    for choice in reviewed.choices:
        if (listed := reviewed.best.equity - choice.equity) < 0.02:
            assert judge(decision, choice.action).loss == near(listed, abs=1e-6)
