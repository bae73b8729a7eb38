"""An offer that still waits when a side runs out of time, leaves, or deletes its account."""

import pytest

from nardi.arena.coins.ledger import balance, discrepancies
from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.repository import load_match
from nardi.arena.personal_data.erasure import erase_player, leave_match
from nardi.arena.ratings.formula import Rating
from nardi.arena.ratings.repository import rating_of
from nardi.rules import events
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win
from nardi.rules.state import Phase
from tests.arena.seating import account, act, begun, seat, step

MARS = events.ResignationOffered(Side.WHITE, Win.MARS)


def time_runs_out(connection, table):
    return commit_and_advance_tournament(connection, table.timed_out(table.deadline))


def black_leaves(connection, table):
    return commit_and_advance_tournament(connection, table.with_action(table.leaving(Side.BLACK)))


def black_is_deleted(connection, table):
    erase_player(connection, table.seats.black.player)
    leave_match(connection, table, table.seats.black.player)
    return load_match(connection, table.id)


every_silence = pytest.mark.parametrize("silence", [time_runs_out, black_leaves, black_is_deleted])


@pytest.fixture
def connection(database):
    with database.writing() as connection:
        yield connection


@pytest.fixture
def people(connection):
    return account(connection, "ნინო"), account(connection, "Оля")


def opened(connection, table):
    """The opening roll is made, and nobody has played."""
    while table.state.phase is Phase.OPENING:
        table = commit_and_advance_tournament(connection, step(table))
    return table


@every_silence
@pytest.mark.parametrize("clock", [TimeControl(), TimeControl(days=3)], ids=["live", "correspondence"])
@pytest.mark.parametrize("progress", [opened, begun])
def test_a_resignation_of_the_match_loses_it(connection, people, silence, clock, progress):
    table = progress(connection, seat(connection, people, length=1, rated=True, clock=clock))
    table = silence(connection, act(connection, table, MARS))
    assert table.state.result == events.GameEnded(Side.BLACK, Win.MARS, "resigned", 1, 2)
    assert table.state.outcome == events.MatchEnded(Side.BLACK, "won")
    assert (table.left, table.live.timed_out, table.deadline) == (None, None, None)
    assert (rating_of(connection, people[0], "short").rating, table.live.rating_changes.black) == (1490, 10)
    assert load_match(connection, table.id) == table


@every_silence
def test_in_money_play_the_one_who_resigned_pays(connection, people, silence):
    table = begun(connection, seat(connection, people, options={"limit": 4}, stake=10))
    table = silence(connection, act(connection, table, MARS))
    assert table.state.score == BySide(0, 2)
    assert [balance(connection, player) for player in people] == [980, 1020]
    assert discrepancies(connection) == {}


def test_a_longer_match_goes_on_and_one_who_stays_away_then_loses_it(connection, people):
    table = begun(connection, seat(connection, people, length=5))
    table = time_runs_out(connection, act(connection, table, MARS))
    assert (table.state.score, table.state.outcome, table.live.timed_out) == (BySide(0, 2), None, None)
    assert table.live.clock.reserve.black == 0

    table = time_runs_out(connection, table)
    while table.waiting != [Side.BLACK]:
        table = commit_and_advance_tournament(connection, step(table))
    table = time_runs_out(connection, table)
    assert (table.state.outcome.winner, table.live.timed_out) == (Side.WHITE, Side.BLACK)


def test_leaving_a_longer_match_scores_the_resignation_and_loses_the_rest(connection, people):
    table = black_leaves(connection, act(connection, begun(connection, seat(connection, people, 5)), MARS))
    assert (table.state.score, table.left) == (BySide(0, 2), Side.BLACK)
    assert table.state.outcome == events.MatchEnded(Side.WHITE, "left")


@every_silence
def test_resigning_a_game_to_one_who_never_came_wins_no_rating(connection, people, silence):
    table = opened(connection, seat(connection, people, length=5, rated=True))
    assert silence(connection, act(connection, table, MARS)).state.outcome.ending == "void"
    assert rating_of(connection, people[0], "short") == Rating()


def test_the_one_who_offered_and_then_leaves_pays_the_worst(connection, people):
    table = begun(connection, seat(connection, people))
    table = act(connection, table, events.ResignationOffered(Side.WHITE, Win.OIN), events.Left(Side.WHITE))
    assert table.state.score == BySide(0, 3)


def test_an_unanswered_raise_costs_the_silent_side_the_stake_as_it_stood(connection, people):
    table = begun(connection, seat(connection, people))
    raiser = table.state.to_act
    table = time_runs_out(connection, act(connection, table, events.Raised(raiser)))
    assert table.state.result == events.GameEnded(raiser, Win.KOKS, "left", 1, 3)
