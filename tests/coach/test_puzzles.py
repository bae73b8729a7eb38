from datetime import UTC, datetime, timedelta

import pytest

from nardi import InvalidInput, Position, Situation, legal_plays, rule_set
from nardi.coach import make_starters, puzzles
from nardi.coach.judge import judge
from nardi.coach.verdicts import Decision
from nardi.rules.presets import PRESETS

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def test_a_puzzle_comes_back_at_once_until_it_is_solved_and_then_ever_later():
    memory, due, waits = None, NOW, []
    for solved in (False, False, True, True, True, False):
        memory, later = puzzles.reschedule(memory, solved, due)
        waits.append(later - due)
        due = later
    assert waits[:2] + waits[-1:] == [puzzles.RETRY] * 3
    assert timedelta(days=1) <= waits[2] <= waits[3] < waits[4]


def test_a_puzzle_reads_back_and_is_the_same_at_any_money_score():
    position = Position.parse("24:13 20:2 / 24:15", rule_set("long", cube="arithmetic", last_roll_draw=True))
    decision = Decision("play", Situation(position, 3, "mover", 7, (2, 4), started="opponent"), (6, 1))
    assert puzzles.from_plain(puzzles.to_plain(decision)) == decision
    first, second = (
        Decision("raise", Situation(Position.opening(), score=each)) for each in ((0, 0), (5, 1))
    )
    assert puzzles.key_of(first) == puzzles.key_of(second) != puzzles.key_of(decision)
    with pytest.raises(InvalidInput, match="newer release"):
        puzzles.from_plain(puzzles.to_plain(decision) | {"version": 2})


@pytest.mark.parametrize("game", PRESETS)
def test_every_game_has_a_starter_set_of_real_choices(game):
    starters = puzzles.starters(game).values()
    assert len(starters) == make_starters.PUZZLES
    for decision in starters:
        decision.situation.check()
        assert decision.situation.rules == rule_set(game)
        if decision.dice:
            assert len(legal_plays(decision.situation, decision.dice)) > 1
        else:
            assert decision.situation.raise_can_gain


def test_self_play_finds_a_puzzle_with_one_clear_answer():
    (decision,) = make_starters.choose("short", wanted=1)
    first, second, *_ = judge(decision).choices
    assert first.equity - second.equity > 0.02
