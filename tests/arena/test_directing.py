"""Tournaments with their tables, on both databases."""

import pytest

from nardi.arena.errors import Refused
from nardi.arena.matches.repository import load_match
from nardi.arena.personal_data.erasure import erase_player
from nardi.arena.ratings.formula import Rating
from nardi.arena.ratings.repository import rating_of
from nardi.arena.tournaments import service
from nardi.arena.tournaments.batches import TABLES_A_TRANSACTION, in_batches
from nardi.rules.sides import Side
from tests.arena.event import Event
from tests.arena.seating import begun, resigned, seat


@pytest.fixture
def event(database):
    with database.writing() as connection:
        yield lambda *arguments, **plan: Event(connection, *arguments, **plan)


def test_a_correction_calls_off_later_tables_and_asks_before_discarding_results(event):
    cup = event(4, final_length=1).do(service.start)
    cup.white_wins("main-1-1", "main-1-2")
    final = cup.table("main-2-1")
    cup.do(service.set_result, "main-1-1", 1, (1, 0))
    assert cup.table("main-2-1") == final

    cup.do(service.set_result, "main-1-1", 4, None)
    assert load_match(cup.connection, final.id).state.outcome.ending == "void"
    assert cup.playing() == {"main-2-1": (4, 2)}

    cup.white_wins("main-2-1")
    assert (cup.now.status, cup.now.champion) == ("finished", 4)
    with pytest.raises(Refused, match="later results"):
        cup.do(service.set_result, "main-1-2", 3, None)
    cup.do(service.set_result, "main-1-2", 3, None, discard_later=True)
    assert (cup.now.status, cup.now.champion, cup.playing()) == ("running", None, {"main-2-1": (4, 3)})


def test_ones_own_withdrawal_is_a_rated_loss_and_the_directors_is_not(event):
    cup = event(4, rated=True).do(service.start)
    begun(cup.connection, cup.table("main-1-1"))
    with pytest.raises(Refused, match="director"):
        cup.do(service.withdraw, 1, cup.people[4])
    cup.do(service.withdraw, 1, cup.people[1]).do(service.withdraw, 2, cup.director)
    assert [rating_of(cup.connection, cup.people[n], "short").losses for n in (1, 2)] == [1, 0]
    assert cup.playing() == {"main-2-1": (4, 3)}


def test_a_no_show_loses_the_match_but_no_rating(event):
    cup = event(2, rated=True).do(service.start)
    cup.arrive("main-1-1", 2)
    cup.time_out("main-1-1")
    assert (cup.now.champion, cup.now.stored_pairings["main-1-1"].result.how) == (2, "no_show")
    assert rating_of(cup.connection, cup.people[2], "short") == Rating()


def test_a_round_robin_seats_nobody_twice_and_a_no_show_can_be_let_back_in(event):
    league = event(4, system="round_robin").do(service.start)
    assert sorted(n for pair in league.playing().values() for n in pair) == [1, 2, 3, 4]
    absent = league.playing()["main-1-1"][0]
    league.time_out("main-1-1")
    assert [s.losses for s in league.now.standings if s.entrant == absent] == [3]
    assert list(league.playing()) == ["main-1-2"]

    league.do(service.set_result, "main-1-1", absent, None)
    while playing := league.playing():
        seated = [n for pair in playing.values() for n in pair]
        assert len(set(seated)) == len(seated)
        league.white_wins(next(iter(playing)))
    assert sorted(m.result.how for m in league.now.stored_pairings.values()) == ["entered"] + ["played"] * 5
    assert league.now.status == "finished"


def test_seeding_by_rating_and_lengths_by_round(event):
    cup = event(5, seeding="rating", lengths=[1, 3], final_length=7, consolation_length=2)
    resigned(cup.connection, seat(cup.connection, (cup.people[4], cup.people[2]), 1, rated=True), Side.BLACK)
    now = cup.do(service.start).now
    assert (now.seeds[0], now.seeds[-1]) == (4, 2)
    assert [now.plan.length_of(pairing) for pairing in now.pairings] == [1] * 4 + [3, 3, 7] + [2] * 3
    assert {key: cup.table(key).state.length for key in cup.playing()} == {"main-1-2": 1, "main-2-2": 3}


def test_deleting_an_entrant_withdraws_them_and_deleting_the_director_cancels(event):
    cup = event(4).do(service.start)
    erase_player(cup.connection, cup.people[4])
    assert (cup.now.entrants[4].name, cup.now.stored_pairings["main-1-1"].result.winner) == (None, 1)
    erase_player(cup.connection, cup.director)
    assert (cup.now.status, cup.table("main-1-2").state.outcome.ending) == ("cancelled", "void")


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
@pytest.mark.parametrize("withdrawn", [(4,), (4, 1)])
def test_undoing_withdrawals_leaves_the_tournament_as_it_was(event, system, withdrawn):
    cup = event(4, system=system).do(service.start)
    before = cup.playing(), cup.records()
    cup.withdraw(*withdrawn)
    for number in withdrawn * 2:
        cup.do(service.reinstate, number)
    assert (cup.playing(), cup.records()) == before
    assert [cup.table(key).state.outcome for key in cup.playing()] == [None, None]


def test_undoing_a_withdrawal_asks_before_it_discards_a_result(event):
    cup = event(4).do(service.start).withdraw(4)
    with pytest.raises(Refused, match="undo that first"):
        cup.do(service.clear_result, "main-1-1")
    cup.white_wins("main-1-2", "main-2-1")
    with pytest.raises(Refused, match="later results"):
        cup.do(service.reinstate, 4)
    cup.do(service.reinstate, 4, discard_later=True)
    assert (cup.now.status, cup.trophy, cup.playing()) == ("running", None, {"main-1-1": (1, 4)})


def test_a_cleared_result_is_played_again_and_its_no_show_is_back_in(event):
    cup = event(2).do(service.start)
    cup.arrive("main-1-1", 2)
    cup.time_out("main-1-1")
    table = cup.do(service.clear_result, "main-1-1").table("main-1-1")
    assert (cup.now.status, cup.trophy, cup.now.attendance.withdrawn) == ("running", None, set())
    assert table.state.outcome is None
    assert cup.do(service.clear_result, "main-1-1").table("main-1-1") == table


def test_tables_open_and_close_a_few_to_a_transaction(database):
    tables = TABLES_A_TRANSACTION * 2
    with database.writing() as connection:
        cup = Event(connection, tables * 2)
    in_play = []

    def counting(step):
        def counted(connection, *arguments):
            more = step(connection, *arguments)
            cup.connection = connection
            in_play.append(sum(cup.table(key).state.outcome is None for key in cup.playing()))
            return more

        return counted

    for step in service.start, service.cancel:
        in_batches(database, counting(step), cup.id, cup.director)
    assert in_play == [tables // 2, tables, tables // 2, 0]
