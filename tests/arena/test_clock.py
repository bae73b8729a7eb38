from dataclasses import replace

import pytest

from nardi.arena.matches import clock
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.game_log import StoredEvent, game_logs
from nardi.arena.matches.live_match import LiveMatch, LiveState
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win
from nardi.store.database import DAY_MS
from tests.arena.seating import step


def fresh(length=5, **control):
    [log] = game_logs([StoredEvent(1, referee.start_match(rule_set(), length))])
    terms = Terms(online=True, clock=TimeControl(**control))
    live = LiveState(clock.started(terms.clock, log.latest.state, 0))
    return LiveMatch("0" * 16, BySide(Seat("w"), Seat("b")), terms, log, live, 1, bytes(32))


def begun(**how):
    """At time 0, both have played and one is about to roll."""
    table = fresh(**how)
    while len(table.state.have_moved) < 2:
        table = step(table).after
    return table, table.state.to_act


def conceded(table, now):
    table = table.with_action(events.ResignationOffered(Side.WHITE, Win.OIN), now).after
    return table.with_action(events.ResignationAccepted(Side.BLACK), now).after


@pytest.mark.parametrize(("taken", "charged"), [(12_000, 0), (12_001, 1), (42_000, 30_000)])
def test_a_roll_and_its_play_share_one_delay(taken, charged):
    table, mover = begun()
    assert table.deadline == 12_000 + 5 * 120_000
    table = step(step(table, 9000).after, taken).after
    assert table.live.clock.reading(taken + 2000) == (
        mover.other,
        10_000,
        BySide(600_000, 600_000).replacing(mover, 600_000 - charged),
        610_000,
    )
    assert LiveState.read(table.live.record()) == table.live


def test_the_answer_to_a_raise_is_on_the_answerers_clock():
    table, mover = begun()
    table = (
        table.with_action(events.Raised(mover), 1000)
        .after.with_action(events.Taken(mover.other), 20_000)
        .after
    )
    assert (table.live.clock.reserve[mover], table.live.clock.reserve[mover.other]) == (600_000, 593_000)


def test_running_out_of_time_loses_the_match_whole():
    table, mover = begun()
    assert table.timed_out(table.deadline - 1) is None
    ended = table.timed_out(table.deadline).after
    assert (ended.state.outcome, ended.live.timed_out) == (events.MatchEnded(mover.other, "left"), mover)
    assert ended.deadline is None


def test_in_money_play_it_pays_the_worst_that_was_still_possible():
    table, mover = begun(length=None)
    assert table.timed_out(table.deadline).after.state.score[mover.other] == 3


def test_one_who_never_comes_voids_the_match_but_not_in_a_tournament():
    table = fresh(arrival_seconds=300)
    assert table.deadline == 300_000
    assert table.timed_out(300_000).after.state.outcome.ending == "void"
    ended = replace(table, terms=replace(table.terms, tournament="t")).timed_out(300_000).after
    assert ended.state.outcome.winner is Side.BLACK
    assert Side.WHITE not in ended.live.clock.arrived


def test_some_days_for_each_turn():
    table, _ = begun(days=3)
    assert table.deadline == 3 * DAY_MS
    assert step(step(table, DAY_MS).after, 2 * DAY_MS).after.deadline == 5 * DAY_MS


def test_after_the_pause_a_match_goes_on_and_money_play_stops():
    match, money = (conceded(begun(length=length)[0], 0) for length in (5, None))
    assert match.deadline == money.deadline == clock.PAUSE_MS
    assert match.timed_out(clock.PAUSE_MS).after.state.game_number == 2
    assert money.timed_out(clock.PAUSE_MS).after.state.outcome.ending == "stopped"


@pytest.mark.parametrize(("length", "reserve"), [(None, 120_000), (5, 562_000)])
def test_the_reserve_is_filled_again_only_in_money_play(length, reserve):
    table, mover = begun(length=length)
    table = conceded(step(step(table).after, 50_000).after, 50_000)
    assert table.with_action(events.GameStarted(False), 90_000).after.live.clock.reserve[mover] == reserve
