import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import Position, hint
from nardi.query import answer, read_question
from nardi.rules.turn import Turn
from tests.cases import reference_cases
from tests.engine.shorthand import compiled_plays
from tests.strategies import VARIANTS, examples, turns


@pytest.mark.slow
@pytest.mark.parametrize("game", ["short", "caucasian", "long", "tabula"])
def test_both_generators_reach_the_reference_positions(game):
    for case in reference_cases("plays", game):
        question, expected = read_question(case["query"]), sorted(case["positions"])
        compiled = compiled_plays(question.situation.position, question.dice)
        assert sorted(play["position"] for play in answer(case["query"])["plays"]) == expected, case["query"]
        assert sorted(str(play.position) for play in compiled) == expected, case["query"]


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(180)
@given(data=st.data())
def test_the_generators_agree_and_the_compiled_steps_are_legal(rules, data):
    position, dice = data.draw(turns(rules))
    turn, compiled = Turn(position, dice), compiled_plays(position, dice)
    assert sorted(str(play.position) for play in compiled) == sorted(str(p.position) for p in turn.plays())
    assert all(turn.finish(play.steps) == play for play in compiled)


def blots(points):
    return " ".join(f"{point}:1" for point in points)


@pytest.mark.parametrize(
    ("game", "text", "dice", "at_least"),
    [
        ("short", f"{blots([24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 3, 2, 23, 21])} / 24:15", (1, 1), 900),
        ("short", f"{blots([24, 23, 22, 20, 19, 17, 16, 14, 13, 11, 10, 8, 7, 5, 3])} / 24:15", (1, 1), 1400),
        ("board ban", f"{blots(range(24, 9, -1))} / {blots(range(16, 25))}", (5, 5), 1000),
        ("tabula", f"{blots(range(24, 9, -1))} / {blots(range(1, 10))}", (6, 4, 1), 1000),
    ],
)
def test_rolls_with_very_many_plays(game, text, dice, at_least):
    position = Position.parse(text, VARIANTS[game])
    plays = Turn(position, dice).plays()
    assert len(plays) >= at_least
    assert {each.play for each in hint(position, dice, level="instant", top=10**6)} == set(plays)
