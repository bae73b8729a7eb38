"""Why no checker can go to a place that was tapped."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import Position, Reason, rule_set
from nardi.rules.notation import why_refused
from nardi.rules.ruleset import BAR, OFF
from nardi.rules.turn import Turn
from tests.strategies import VARIANTS, examples, turns

OPENING = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"


@pytest.mark.parametrize(
    ("game", "position", "dice", "made", "target", "reason"),
    [
        ("long", "24:15 / 24:15", (6, 5), [(24, 6)], 19, Reason.HEAD),
        ("long", "24:15 / 24:14 6:1", (6, 5), [], 18, Reason.BLOCKED),
        ("short", OPENING, (2, 1), [], OFF, Reason.NOT_ALL_HOME),
        ("short", "6:2 3:2 / 6:2", (5, 4), [], OFF, Reason.HIGHER_CHECKER),
        ("short", "bar:1 13:2 / 6:2", (6, 1), [], 19, Reason.BLOCKED),
        ("short", "bar:1 13:2 / 6:2", (6, 1), [], 12, Reason.ENTER_FIRST),
        ("short", OPENING, (5, 2), [], 19, Reason.BLOCKED),
        ("tabula", "start:1 14:1 / start:15", (2, 3, 4), [], 12, Reason.NOT_ALL_ENTERED),
        ("caucasian", "6:3 3:2 / 21:1", (2, 1), [(6, 2)], 3, Reason.HIT_AND_HIDE),
        ("short", OPENING, (2, 1), [], 15, None),
        ("short", "6:2 / 6:2", (2, 1), [], OFF, None),
        # Both ways are blocked, but the point itself is open.
        ("short", "24:1 9:2 / 6:2 7:2", (6, 5), [], 13, None),
    ],
)
def test_the_rule_that_is_named(game, position, dice, made, target, reason):
    turn = Turn(Position.parse(position, rule_set(game)), dice)
    steps = [turn.try_step(turn.start, *step)[0] for step in made]
    assert why_refused(turn, steps, None, target) is reason


@examples(60)
@given(st.sampled_from(list(VARIANTS.values())).flatmap(turns))
def test_no_rule_is_named_for_a_place_that_a_checker_can_reach(roll):
    turn = Turn(*roll)
    for target in range(OFF, BAR):
        reason = why_refused(turn, [], None, target)
        assert reason not in (Reason.NO_CHECKER, Reason.WRONG_DISTANCE)
        if any(step.target == target for step in turn.edges(turn.start)):
            assert reason is None
