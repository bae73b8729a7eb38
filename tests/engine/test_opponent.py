import random

import pytest

from nardi import IllegalAction, InvalidInput, Match, Phase, Side, Win, computer_action, hint, rule_set
from nardi.engine.certain_loss import certain_loss
from nardi.engine.levels import LEVELS
from nardi.engine.opponent import WORST_PLAUSIBLE_LOSS, choose_action, choose_play
from nardi.rules import events
from tests.engine.shorthand import OPENING, at


def from_here(text, **settings):
    return Match.from_situation(at(text, **settings), seed=1)


def action(match, level="strong"):
    return choose_action(match.state, level, random.Random(0))


@pytest.mark.parametrize(
    ("rules", "length"),
    [
        (rule_set("short", jacoby=True, beaver=True, automatic_doubles=2, limit=8), None),
        (rule_set("caucasian", cube="arithmetic", opening="rerolled"), 3),
        (rule_set("long", last_roll_draw=True), 2),
        (rule_set("tabula"), 1),
    ],
    ids=lambda value: getattr(getattr(value, "game", None), "name", value),
)
@pytest.mark.parametrize("level", ["beginner", "casual", "instant"])
def test_the_computer_plays_to_the_end(rules, length, level):
    match, rng = Match(rules, length, seed=5), random.Random(5)
    while not (match.is_over if length else match.result):
        computer_action(match, level, rng)
    assert max(match.score.white, match.score.black) >= (length or 1)


def test_its_choice_does_not_depend_on_the_dice_to_come():
    positions = set()
    for seed in range(4):
        match = Match(seed=seed)
        match.roll((4, 1))
        computer_action(match)
        positions.add(match.position)
    assert len(positions) == 1


def test_weaker_levels_err_more_but_within_reason():
    def losses(level):
        rng = random.Random(0)
        for dice in [(a, b) for a in range(1, 7) for b in range(1, a + 1)] * 3:
            equities = {each.play.steps: each.equity for each in hint(OPENING, dice, level="instant", top=10)}
            yield max(equities.values()) - equities[choose_play(at(OPENING), dice, level, rng)]

    beginner, casual, skilled, instant = (list(losses(level)) for level in list(LEVELS)[:4])
    assert sum(beginner) > sum(casual) > sum(skilled) > sum(instant) == 0
    assert max(beginner) <= WORST_PLAUSIBLE_LOSS


def test_even_a_beginner_bears_off_in_a_race():
    race = at("6:3 5:3 4:3 / 1:2")
    for seed in range(20):
        assert [step.target for step in choose_play(race, (5, 4), "beginner", random.Random(seed))] == [0, 0]


@pytest.mark.parametrize(
    ("text", "settings", "loss"),
    [
        ("6:5 / 1:2", {}, Win.OIN),
        ("6:4 / 1:2", {}, None),  # 6-6 wins
        ("13:15 / 1:2", {}, Win.MARS),
        ("13:15 / 1:2", {"mars": False}, Win.OIN),
        ("22:15 / 1:2", {}, Win.KOKS),
        ("22:15 / 1:2", {"koks": False}, Win.MARS),
        ("22:1 13:14 / 1:2", {}, None),  # it may yet escape the koks
        ("7:1 6:14 / 1:2", {}, None),  # or the mars
        ("7:1 6:14 / 1:2", {"length": 3, "score": (0, 2)}, Win.OIN),  # but here both lose the match
        ("24:1 1:14 / 2:2", {}, None),  # contact
        ("6:5 / 1:2", {"last_roll_draw": True, "started": "opponent"}, None),
    ],
)
def test_a_game_is_settled_only_when_no_roll_can_change_what_it_pays(text, settings, loss):
    assert certain_loss(at(text, **settings)) is loss


def test_it_resigns_a_settled_game_at_its_true_value_and_plays_on_if_refused():
    match = from_here("13:15 / 1:2")
    assert action(match) == events.ResignationOffered(Side.WHITE, Win.MARS)
    computer_action(match)
    match.refuse_resignation()
    computer_action(match)
    assert match.phase is Phase.PLAY


@pytest.mark.parametrize(
    ("text", "settings", "offer", "accepted"),
    [
        (OPENING, {}, "oin", True),
        ("13:15 / 1:2", {}, "oin", False),
        ("13:15 / 1:2", {}, "mars", True),
        ("13:15 / 1:2", {"jacoby": True}, "oin", True),
        ("13:15 / 1:2", {"length": 5, "score": (0, 4)}, "oin", True),
        ("22:15 / 1:2", {}, "mars", False),
        ("8:1 6:14 / 1:2", {}, "oin", False),
    ],
)
def test_it_accepts_a_resignation_that_pays_what_the_game_is_worth(text, settings, offer, accepted):
    match = from_here(text, **settings)
    match.resign(offer)
    assert isinstance(action(match), events.ResignationAccepted if accepted else events.ResignationRefused)


@pytest.mark.parametrize(
    ("side", "answer"), [("6:2", events.Beavered), ("5:1 2:1", events.Taken), ("5:1", events.Passed)]
)
def test_it_answers_a_raise(side, answer):
    match = from_here(f"{side} / 1:1", beaver=True)
    match.double()
    assert action(match) == answer(Side.BLACK)


@pytest.mark.parametrize(("side", "answer"), [("6:2", events.Passed), ("4:1 3:1", events.Taken)])
def test_it_answers_a_beaver(side, answer):
    match = from_here(f"{side} / 1:1", beaver=True)
    match.double()
    match.beaver()
    assert action(match) == answer(Side.WHITE)


def test_it_raises_when_it_should_and_a_beginner_only_late():
    match = from_here("5:1 2:1 / 1:1")
    assert (action(match), action(match, "beginner")) == (events.Raised(Side.WHITE), None)
    assert action(from_here("5:1 / 1:1"), "beginner") == events.Raised(Side.WHITE)


def test_an_unknown_level_and_a_finished_match():
    with pytest.raises(InvalidInput, match="beginner, casual, skilled, instant, strong, best"):
        computer_action(from_here(OPENING), "grandmaster")
    match = from_here("1:1 / 1:1", length=1)
    while not match.is_over:
        computer_action(match)
    with pytest.raises(IllegalAction):
        computer_action(match)
