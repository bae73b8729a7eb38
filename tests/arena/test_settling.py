"""Coins, ratings and dice counts, which settle with a result."""

import pytest
from sqlalchemy import update

from nardi.arena.coins.ledger import MINT, balance, discrepancies, transfer
from nardi.arena.coins.purses import in_escrow, top_up_due
from nardi.arena.errors import Refused
from nardi.arena.matches.dice_statistics import Frequency, against_chance, chi_square_tail, mine_and_theirs
from nardi.arena.matches.repository import load_match
from nardi.arena.ratings.formula import Rating, after_match
from nardi.arena.ratings.repository import rating_of
from nardi.rules import events
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.store.database import DAY_MS
from nardi.store.schema import purses
from tests.arena.seating import account, act, begun, resigned, seat

NEXT_GAME = events.GameStarted(crawford=False)


@pytest.fixture
def connection(database):
    with database.writing() as connection:
        yield connection
        assert discrepancies(connection) == {}


@pytest.fixture
def people(connection):
    return account(connection, "ნინო"), account(connection, "Оля")


def balances(connection, people):
    return [balance(connection, player) for player in people]


def test_coins_follow_the_stake_up_to_the_limit_and_every_escrow_comes_back(connection, people):
    table = seat(connection, people, options={"limit": 4}, stake=10)
    assert balances(connection, people) == [960, 960]
    assert in_escrow(connection, people[0]) == 40

    table = resigned(connection, table, Side.BLACK, Win.MARS)
    assert balances(connection, people) == [1020, 980]

    table = begun(connection, act(connection, table, NEXT_GAME))
    mover = table.state.to_act
    table = act(connection, table, events.Raised(mover), events.Taken(mover.other))
    table = resigned(connection, table, Side.WHITE, Win.KOKS)
    assert balances(connection, people) == [980, 1020]

    act(connection, table, NEXT_GAME, events.Left(Side.WHITE))
    assert balances(connection, people) == [980, 1020]

    act(connection, seat(connection, people, options={"limit": 4}, stake=10), events.Left(Side.WHITE))
    assert balances(connection, people) == [980, 1020]

    table = begun(connection, seat(connection, people, options={"limit": 4}, stake=10))
    act(connection, table, events.Left(Side.WHITE))
    assert balances(connection, people) == [950, 1050]
    assert balance(connection, MINT) == -2000


def test_one_who_is_broke_is_topped_up_once_a_day(connection, people, monkeypatch):
    def lose(amount):
        resigned(connection, seat(connection, people, options={"limit": 1}, stake=amount), Side.WHITE)
        return balances(connection, people)[0]

    monkeypatch.setattr("nardi.arena.coins.purses.now_ms", lambda: now)
    now = 10**12
    parked = seat(connection, people, options={"limit": 1}, stake=1000)
    assert top_up_due(connection, people[0]) == 0
    act(connection, parked, events.Left(Side.WHITE))
    assert (lose(920), lose(1), lose(500)) == (80, 500, 0)
    now += DAY_MS
    assert top_up_due(connection, people[0]) == 500


def test_no_table_opens_that_a_player_cannot_pay_for(database):
    with database.writing() as connection:
        rich, poor = account(connection, "a"), account(connection, "b")
        transfer(connection, poor, rich, 1, "won")
    with pytest.raises(Refused, match="enough coins"), database.writing() as connection:
        seat(connection, (rich, poor), options={"limit": 100}, stake=10)
    with database.writing() as connection:
        assert balances(connection, (rich, poor)) == [1001, 999]
        connection.execute(update(purses).filter_by(id=poor), {"balance": 1000})
        assert discrepancies(connection) == {poor: 1}


def test_the_rating_formula():
    # 200 points ahead over 25 is an exponent of one half: odds of the square root of 10.
    upset = 1 / (1 + 10**0.5)
    veteran = Rating(1700, 400)
    assert after_match(veteran, 1500, 25, won=True) == (pytest.approx(1700 + 20 * upset), 425, 1, 0)
    assert after_match(veteran, 1500, 25, won=False).rating == pytest.approx(1700 - 20 * (1 - upset))
    assert after_match(Rating(1500, 200), 1500, 1, won=True).rating == 1506


def test_only_a_rated_match_with_a_winner_moves_ratings(connection, people):
    resigned(connection, seat(connection, people, length=1), Side.BLACK)
    act(connection, seat(connection, people, length=1, rated=True), events.Left(Side.BLACK))
    assert rating_of(connection, people[0], "short") == Rating()

    table = begun(connection, seat(connection, people, length=4, rated=True))
    table = act(connection, table, events.Left(Side.BLACK))
    assert [rating_of(connection, player, "short") for player in people] == [
        (1520, 4, 1, 0),
        (1480, 4, 0, 1),
    ]
    assert rating_of(connection, people[0], "long") == Rating()
    assert load_match(connection, table.id).live.rating_changes.black == -20


def test_a_games_rolls_are_counted_once(connection, people):
    table = resigned(connection, seat(connection, people), Side.WHITE)
    [rolled] = [moment.event for moment in table.log.entries if isinstance(moment.event, events.Rolled)]
    act(connection, table, events.Left(Side.WHITE))
    mine, theirs = mine_and_theirs(connection, table.seats[rolled.side].player)
    assert (mine.rolls, theirs.rolls) == (1, 0)
    assert sorted(int(face.name) for face in mine.faces for _ in range(face.seen)) == sorted(rolled.dice)


def test_loaded_dice_stand_out_and_fair_ones_do_not():
    fair = {f"{high}{low}": 10 if high == low else 20 for high in range(1, 7) for low in range(1, high + 1)}
    assert (against_chance(fair).faces_chance, against_chance(fair).pairs_chance) == (1, 1)
    assert against_chance(fair).doubles == Frequency("doubles", 60, 60)
    assert against_chance(fair | {"66": 60}).pairs_chance < 1e-6
    assert against_chance({"66": 3}).faces_chance is None


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"), [(11.070, 5, 0.05), (37.566, 20, 0.01), (1e6, 20, 0)]
)
def test_chi_square_against_its_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, abs=2e-5)
