"""The errors here are gross or certain, so that no change of the networks alters what is said of them."""

import random
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from nardi import Position, Probabilities, Situation, legal_plays, parse_play, rule_set
from nardi.arena.engine import Engine
from nardi.arena.reviews.restore import restore_verdict
from nardi.arena.reviews.stored import StoredReason, StoredVerdict
from nardi.arena.reviews.verdicts import describe_verdict
from nardi.coach import reasons
from nardi.coach.judge import judge
from nardi.coach.reasons import explain
from nardi.coach.reasons.shots import shots
from nardi.coach.verdicts import Choice, CubeEquities, Decision, Finding, ShownRoll, Verdict
from nardi.engine.arrays import all_rolls
from nardi.language import LANGUAGES, catalogue
from nardi.rules.sides import Side
from nardi.rules.steps import Step
from tests.coach.recount import CubeFacts, PlayFacts, false_statements
from tests.needs import slow

OPENING = str(Position.opening())
ACE_OPEN = "24:7 22:1 21:1 20:2 19:1 17:1 16:1 6:1 / 24:7 22:1 21:1 20:1 15:1 13:1 11:2 6:1"
LAST_BLOT = "8:2 6:4 5:3 4:2 3:2 1:2 / 23:1 6:3 5:3 4:2 3:2 2:2 1:2"
EVEN_RACE = "8:2 7:2 6:4 5:4 4:3 / 8:2 7:2 6:4 5:4 4:3"
WON_RACE = "6:3 5:3 4:3 3:3 2:3 / 8:2 7:2 6:4 5:4 4:3"
LAST_TWO_ROLLS = "1:4 / 1:4"
BLITZ = "8:2 6:3 5:2 4:2 3:2 2:2 1:2 / bar:3 13:5 8:3 6:4"
# What only reviews stored by 0.1.0 say.
RETIRED = {"shots", "shots_of_216", "fewer_numbers", "frees_numbers", "fewer_points"}


def judged_play(text, dice, made, rules="short", **stakes):
    where = Situation(Position.parse(text, rules), **stakes)
    return judge(Decision("play", where, dice), parse_play(made, where, dice))


def judged_cube(text, ask, made, **stakes):
    return judge(Decision(ask, Situation(Position.parse(text), **stakes)), made)


def said(verdict):
    assert false_statements(verdict) == []
    return [finding.text() for finding in verdict.findings]


def shot_count(text, rules="short"):
    position = Position.parse(text, rules)
    dice = position.rules.game.dice
    return round(all_rolls(dice)[1] @ shots(position).any(1) * 6**dice)


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (2, 12), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3)]
)
def test_shots_are_those_of_the_textbooks(distance, rolls):
    assert shot_count(f"{1 + distance}:1 / 24:1") == rolls


def test_shots_go_round_a_block_and_wait_for_the_bar():
    assert shot_count("12:1 7:2 / 24:1") == 2
    assert shot_count("12:1 7:2 6:2 / 24:1") == 0
    assert shot_count("6:1 / bar:2") == 11 + 2


def test_a_blot_counts_wherever_it_stands():
    assert [shot_count(f"{point}:1 / {27 - point}:1") for point in (24, 19, 18)] == [12, 12, 12]


def test_a_hit_is_found_among_hundreds_of_plays():
    text = "4:1 / 22:1 20:1 18:1 16:1 14:1 12:1 10:1 8:1 6:1 5:1 4:1 3:1 2:1"
    assert len(legal_plays(Position.parse(text).swapped(), (1, 1))) > 500
    assert shot_count(text) == 11


def test_shots_of_three_dice():
    expected = sum(2 in roll or roll.count(1) > 1 for roll in product(range(1, 7), repeat=3))
    assert shot_count("18:1 / 20:1", "tabula") == expected


@pytest.mark.parametrize(
    ("rules", "text", "dice", "made", "reason"),
    [
        ("short", OPENING, (3, 1), "24/20", "Does not make the 5-point."),
        ("short", "13:2 6:13 / 16:1 6:14", (4, 1), "6/1", "Misses a hit."),
        ("short", "5:1 2:1 / 1:1", (5, 2), "5/3 3/off", "Has 14 checkers borne off instead of 15."),
        ("short", LAST_BLOT, (4, 3), "8/1", "Can be hit by 13 of 36 rolls instead of 0."),
        (
            "long",
            "24:13 20:1 9:1 / 24:14 20:1",
            (2, 1),
            "9/6",
            "Leaves 13 checkers on the head instead of 12.",
        ),
        (
            "long",
            ACE_OPEN,
            (4, 1),
            "20/15",
            "Does not take the 11-point, which closes the opponent's 1 from the head.",
        ),
    ],
)
def test_a_gross_error_is_named(rules, text, dice, made, reason):
    assert reason in said(judged_play(text, dice, made, rules))


def test_a_choice_that_is_no_error_has_no_reason():
    assert said(judged_play(OPENING, (3, 1), "8/5 6/5")) == []


def test_shots_come_with_the_rolls_that_hit():
    first = judged_play(LAST_BLOT, (4, 3), "8/1").findings[0]
    assert first.points == (8,)
    assert first.rolls
    assert all(any(step.hit for step in roll.steps) for roll in first.rolls)


def test_a_next_roll_is_written_with_the_reply_that_it_follows():
    hit = ShownRoll((6, 1), (Step(24, 18, 6, hit=True), Step(6, 5, 1, hit=False)))
    entering = ShownRoll((2, 1), (Step(25, 23, 2, hit=False), Step(6, 5, 1, hit=False)), hit)
    assert entering.text() == "2-1: bar/23 6/5 (after 6-1: 24/18* 6/5)"
    assert entering.text("ru") == "2-1: бар/23 6/5 (после 6-1: 24/18* 6/5)"


def made_up(text, dice, made, best, chances, rules="short", **stakes):
    """Return a verdict in which the play made loses 0.1, whatever the engine thinks."""
    where = Situation(Position.parse(text, rules), **stakes)
    choices = (
        Choice(parse_play(best, where, dice), 0, Probabilities(0.5, 0.2, 0, 0.1, 0), 2),
        Choice(parse_play(made, where, dice), -0.1, chances, 2),
    )
    return Verdict(Decision("play", where, dice), choices, choices[1], counted=True)


def test_shots_are_not_blamed_where_the_search_does_not_lose_to_them():
    # Splitting and building leaves more shots than stacking does, and is no worse for them.
    verdict = made_up(OPENING, (4, 1), "24/23 13/9", "13/8", Probabilities(0.45, 0.2, 0, 0.1, 0))
    assert shots(verdict.made.action.position).sum() > shots(verdict.best.action.position).sum()
    assert not {finding.code for finding in explain(verdict)} & {"more_shots", "blot", "blot_exposed"}
    # This split loses after every reply, and not only after those that hit.
    assert not any("hit" in sentence for sentence in said(judged_play(OPENING, (3, 1), "24/20")))


def test_a_mars_is_a_reason_only_where_it_pays():
    def last(**stakes):
        chances = Probabilities(0.52, 0.06, 0, 0.1, 0)
        return explain(made_up("6:3 5:3 4:3 / 6:15", (2, 1), "6/4 6/5", "6/4 5/4", chances, **stakes))[-1]

    assert last().text() == "Wins more games (52% instead of 50%), but fewer mars (6% instead of 20%)."
    assert "mars" not in last(length=3, score=(2, 0)).code + last(rules=rule_set(mars=False)).code


@pytest.mark.parametrize(
    ("text", "ask", "made", "stakes", "codes"),
    [
        (LAST_TWO_ROLLS, "raise", "roll", {}, ["could_cash", "race"]),
        (WON_RACE, "answer", "take", {}, ["hopeless", "race"]),
        (EVEN_RACE, "raise", "raise", {}, ["too_soon", "market_rolls", "their_take_point"]),
        (EVEN_RACE, "answer", "pass", {"length": 5}, ["could_take", "take_point_at_score", "race"]),
        (BLITZ, "raise", "raise", {}, ["too_good"]),
        (EVEN_RACE, "raise", "raise", {"length": 5, "score": (4, 1)}, ["dead_cube", "race"]),
        (EVEN_RACE, "answer", "pass", {"length": 5, "score": (4, 1)}, ["pass_loses_match", "race"]),
    ],
)
def test_cube_reasons_know_the_score(text, ask, made, stakes, codes):
    verdict = judged_cube(text, ask, made, **stakes)
    assert said(verdict)
    assert [each.code for each in verdict.findings if each.code in codes] == codes


def test_market_losers_are_those_of_the_solved_bear_off():
    verdict = judged_cube("5:1 3:3 2:3 1:1 / 6:1 5:1 4:3 3:1 2:1", "raise", "roll", length=5, score=(0, 1))
    assert said(verdict)[1].startswith("Market losers")


def test_a_take_without_mars_or_a_raise_back_needs_a_quarter():
    chances = Probabilities(0.8, 0, 0, 0, 0)
    choices = Choice("pass", -1, chances), Choice("take", -1.2, chances)
    where = Decision("answer", Situation(Position.opening()))
    found = explain(Verdict(where, choices, choices[1], True, CubeEquities(0.6, 1.2, 1)))
    assert found[1].text() == "A take needs about 25% here."


def test_every_finding_has_a_text_and_a_recount_and_every_text_a_finding():
    source = "".join(path.read_text("utf-8") for path in Path(reasons.__file__).parent.glob("*.py"))
    codes = {key.removeprefix("reason.") for key in catalogue("en", "reasons") if key.startswith("reason.")}
    assert {code for code in codes if f'"{code}"' not in source} == RETIRED
    assert set(re.findall(r'(?:Finding|_fewer|_more|_point|_exit)\(\s*"(\w+)"', source)) <= codes
    assert {
        code for code in codes if not hasattr(PlayFacts, code) and not hasattr(CubeFacts, code)
    } == RETIRED


def errors_of(rules, count):
    """Yield errors from a game in which every fourth play is made at random."""
    rng, position = random.Random(1), Position.opening(rules)
    for turn in range(400):
        dice = tuple(rng.randint(1, 6) for _ in range(position.rules.game.dice))
        decision = Decision("play", Situation(position), dice)
        verdict = judge(decision, None, "instant")
        if turn % 4 == 3 and len(verdict.choices) > 1:
            verdict = judge(decision, rng.choice(verdict.choices[1:]).action, quick=True)
        if verdict.size:
            yield verdict
            if not (count := count - 1):
                return
        position = verdict.best.action.position.swapped()
        position = Position.opening(rules) if position.is_finished else position


@pytest.mark.parametrize(
    ("rules", "count"), [("short", 4), ("long", 4), slow("caucasian", 8), slow("tabula", 1)]
)
def test_every_error_has_reasons_that_recount_and_translate_and_are_stored_whole(rules, count):
    errors = list(errors_of(rules, count))
    assert len(errors) == count
    for verdict in errors:
        assert said(verdict)
        for finding in verdict.findings:
            assert len({finding.text(language) for language in LANGUAGES}) == len(LANGUAGES)
        stored = describe_verdict(Engine(), verdict, Side.BLACK, "strong").model_dump_json()
        restored = restore_verdict(StoredVerdict.model_validate_json(stored))
        assert (restored.findings, restored.choices) == (verdict.findings, verdict.choices)


def test_the_recount_notices_each_wrong_figure_and_a_missing_reason():
    verdicts = judged_play(LAST_BLOT, (4, 3), "8/1"), judged_cube(EVEN_RACE, "answer", "pass")
    for verdict in verdicts:
        assert false_statements(replace(verdict, findings=())) == ["no reason"]
        for finding in verdict.findings:
            for name, value in finding.values.items():
                wrong = finding._replace(values={**finding.values, name: value + value})
                assert not value or false_statements(replace(verdict, findings=(wrong,))), (
                    finding.code,
                    name,
                )


def test_a_reason_stored_by_the_first_release_says_which_blots_it_counted():
    stored = StoredReason.model_validate({"code": "shots", "values": {"count": 23, "best": 0}})
    assert (stored.points, stored.rolls) == ([], [])
    assert Finding(stored.code, stored.values).text() == (
        "Blots on the points 1 to 18 can be hit by 23 of 36 rolls instead of 0."
    )
