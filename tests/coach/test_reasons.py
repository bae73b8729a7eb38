"""The verdicts are made up, so that nothing here depends on the networks."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from nardi import Position, Probabilities, Situation, legal_plays, parse_play, rule_set
from nardi.coach import reasons
from nardi.coach.kinds import kind_of
from nardi.coach.reasons import explain
from nardi.coach.shots import shots
from nardi.coach.verdicts import Choice, CubeEquities, Decision, Verdict
from nardi.language import LANGUAGES, catalogue

EVEN = Probabilities(0.5, 0.1, 0, 0.1, 0)
OPENING = str(Position.opening())


def verdict_on(text, dice, made, best, rules="short", chances=EVEN, loss=0.1, **stakes):
    where = Situation(Position.parse(text, rules), **stakes)
    choices = (
        Choice(parse_play(best, where, dice), 0, EVEN),
        Choice(parse_play(made, where, dice), -loss, chances),
    )
    return Verdict(Decision("play", where, dice), choices, choices[1], counted=True)


def said(verdict):
    return [finding.text() for finding in explain(verdict)]


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (2, 12), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3)]
)
def test_shots_are_those_of_the_textbooks(distance, rolls):
    assert shots(Position.parse(f"{1 + distance}:1 / 24:1")) == rolls


def test_shots_go_round_a_block_and_wait_for_the_bar():
    assert shots(Position.parse("12:1 7:2 / 24:1")) == 2
    assert shots(Position.parse("12:1 7:2 6:2 / 24:1")) == 0
    assert shots(Position.parse("6:1 / bar:2")) == 11 + 2


def test_a_blot_in_the_first_quarter_is_not_counted():
    assert [shots(Position.parse(f"{point}:1 / {27 - point}:1")) for point in (19, 18)] == [0, 12]


def test_a_hit_is_found_among_hundreds_of_plays():
    position = Position.parse("4:1 / 22:1 20:1 18:1 16:1 14:1 12:1 10:1 8:1 6:1 5:1 4:1 3:1 2:1")
    assert len(legal_plays(position.swapped(), (1, 1))) > 500
    assert shots(position) == 11


def test_shots_of_three_dice():
    expected = sum(2 in roll or roll.count(1) > 1 for roll in product(range(1, 7), repeat=3))
    assert shots(Position.parse("18:1 / 20:1", "tabula")) == expected


@pytest.mark.parametrize(
    ("rules", "text", "dice", "made", "best", "reason"),
    [
        ("short", "13:1 9:1 1:13 / 23:1", (6, 1), "13/7 9/8", "9/3 13/12", "Leaves 28 shots instead of 14."),
        ("short", OPENING, (3, 1), "24/20", "8/5 6/5", "Does not make the 5-point."),
        (
            "short",
            "20:2 13:5 6:8 / 13:5 6:10",
            (4, 3),
            "20/13",
            "13/6",
            "Gives up the anchor on the 20-point.",
        ),
        (
            "short",
            "24:1 21:1 6:13 / 13:5 6:10",
            (3, 1),
            "6/2",
            "24/21 6/5",
            "Does not make the anchor on the 21-point.",
        ),
        ("short", "13:2 6:13 / 16:1 6:14", (4, 1), "6/1", "13/9* 6/5", "Misses a hit."),
        (
            "short",
            "6:2 5:2 / 6:5",
            (5, 1),
            "6/1 6/5",
            "5/off 6/5",
            "Has 11 checkers borne off instead of 12.",
        ),
        (
            "short",
            "8:2 6:13 / 6:15",
            (3, 2),
            "6/1",
            "8/5 8/6",
            "Leaves 2 checkers outside the home instead of 0.",
        ),
        (
            "short",
            "18:1 13:4 6:10 / 10:2 2:13",
            (4, 3),
            "18/11",
            "13/6",
            "Breaks contact while behind in the race, 123 pips to 46.",
        ),
        (
            "long",
            "24:13 20:1 9:1 / 24:14 20:1",
            (2, 1),
            "20/17",
            "24/21",
            "Leaves 13 checkers on the head instead of 12.",
        ),
        (
            "tabula",
            "start:12 20:3 / start:15",
            (1, 1, 1),
            "20/19(3)",
            "start/24(3)",
            "Leaves 12 checkers still to enter instead of 9.",
        ),
    ],
)
def test_what_is_measured_is_said_of_the_worse_play_only(rules, text, dice, made, best, reason):
    assert reason in said(verdict_on(text, dice, made, best, rules))
    assert reason not in said(verdict_on(text, dice, best, made, rules))


def test_nothing_is_claimed_where_nothing_was_measured_or_lost():
    assert said(verdict_on("6:3 5:3 4:3 / 6:9", (2, 1), "6/4 6/5", "6/4 5/4")) == []
    assert said(verdict_on(OPENING, (3, 1), "24/20", "8/5 6/5", loss=0.01)) == []


def test_a_mars_is_a_reason_only_where_it_pays():
    play = ("6:3 5:3 4:3 / 6:15", (2, 1), "6/4 6/5", "6/4 5/4")
    chances = Probabilities(0.5, 0.04, 0, 0.1, 0)
    assert said(verdict_on(*play, chances=chances)) == ["Wins a mars in 4% of games instead of 10%."]
    assert said(verdict_on(*play, chances=chances, length=3, score=(2, 0))) == []
    assert said(verdict_on(*play, rule_set(mars=False), chances=chances)) == []


@pytest.mark.parametrize(
    ("ask", "made", "best", "equities", "codes"),
    [
        ("raise", "roll", "raise", (0.6, 0.8, 1), ["could_raise"]),
        ("raise", "roll", "raise", (0.8, 1.3, 1), ["could_cash"]),
        ("raise", "raise", "roll", (0.4, 0.2, 1), ["too_soon"]),
        ("raise", "raise", "roll", (1.2, 2.0, 1), ["too_good"]),
        ("answer", "pass", "take", (0.6, 0.8, 1), ["could_take"]),
        ("answer", "take", "pass", (0.8, 1.3, 1), ["hopeless", "mars_risk"]),
    ],
)
def test_cube_errors(ask, made, best, equities, codes):
    chances = Probabilities(0.7, 0.3, 0, 0, 0)
    choices = Choice(best, 0, chances), Choice(made, -0.1, chances)
    found = explain(
        Verdict(
            Decision(ask, Situation(Position.opening())), choices, choices[1], True, CubeEquities(*equities)
        )
    )
    assert [finding.code for finding in found] == codes
    assert found[0].values["percent"] == (30 if ask == "answer" or codes == ["too_good"] else 70)


def test_every_finding_has_a_text_and_every_text_a_finding():
    source = Path(reasons.__file__).read_text("utf-8")
    codes = {key.removeprefix("reason.") for key in catalogue("en", "reasons")}
    assert {code for code in codes if f'"{code}"' not in source} == set()
    assert set(re.findall(r'(?:Finding|fewer|more)\(\s*"(\w+)"', source)) <= codes


@pytest.mark.parametrize("rules", ["short", "caucasian", "long", "tabula"])
def test_any_two_plays_can_be_compared_in_any_language(rules):
    rng, position, spoken = random.Random(1), Position.opening(rules), 0
    for turn in range(60):
        dice = tuple(rng.randint(1, 6) for _ in range(position.rules.game.dice))
        plays = legal_plays(position, dice)
        if len(plays) > 1 and turn % 5 == 0:
            made, best = rng.sample(plays, 2)
            for finding in explain(verdict_on(str(position), dice, str(made), str(best), rules)):
                spoken += len({finding.text(language) for language in LANGUAGES}) == len(LANGUAGES)
        position = (rng.choice(plays).position if plays else position).swapped()
        if position.is_finished:
            break
    assert spoken


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (OPENING, "opening"),
        ("6:15 / 9:15", "bear_off"),
        ("9:15 / 6:15", "race"),
        ("bar:1 13:4 6:10 / 24:2 6:13", "entering"),
        ("24:2 6:13 / bar:1 13:4 6:10", "attack"),
        ("20:2 8:3 6:10 / 13:2 6:13", "holding"),
        ("13:2 6:13 / 20:2 8:3 6:10", "coming_home"),
        ("24:2 22:2 13:5 6:6 / 8:5 6:10", "back_game"),
        ("24:1 8:2 7:2 6:5 5:5 / 24:2 6:13", "priming"),
        ("24:1 8:2 6:12 / 24:2 6:13", "middle"),
    ],
)
def test_kinds_of_position(text, kind):
    assert kind_of(Decision("play", Situation(Position.parse(text)), (2, 1))) == kind
