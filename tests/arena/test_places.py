"""Places, titles and trophies where there are byes, withdrawals, no-shows and results without a score."""

import pytest
from sqlalchemy import select, update

from nardi.arena.errors import Refused
from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.repository import load_match
from nardi.arena.personal_data.erasure import erase_player
from nardi.arena.tournaments import progression, service
from nardi.arena.tournaments.pairings import Result, StoredPairing
from nardi.arena.tournaments.upgrade import upgrade_tournaments
from nardi.rules.sides import Side
from nardi.store.schema import tournaments
from tests.arena.event import Event
from tests.arena.seating import begun

A, B, C, D, E, F = range(1, 7)
every_system = pytest.mark.parametrize("system", ["knockout", "round_robin"])


@pytest.fixture
def online(database):
    with database.writing() as connection:
        yield lambda count, **plan: Event(connection, count, **plan).do(service.start)


@pytest.fixture
def club(online):
    return lambda count, **plan: online(count, clock=None, lengths=[5], **plan)


def test_the_consolation_lifts_nobody_above_one_who_reached_the_same_round(club):
    cup = club(6, consolation_length=3)
    cup.beats(D, E).beats(C, F).beats(D, A).beats(B, C).beats(B, D)
    cup.beats(E, F).beats(E, A)
    assert (cup.records()[A], cup.records()[C]) == ((0, 2), (1, 1))
    assert cup.places() == [(B, 1), (D, 2), (C, 3), (A, 3), (E, 5), (F, 5)]
    assert (cup.trophy, cup.now.winner_of("consolation")) == (B, E)

    cup.beats(A, E)
    assert cup.places() == [(B, 1), (D, 2), (C, 3), (A, 3), (E, 5), (F, 5)]
    assert cup.now.winner_of("consolation") == A


@pytest.mark.parametrize("pair", [(A, D), (D, A)])
@pytest.mark.parametrize("how", ["club night", "by the director", "themselves"])
def test_where_both_of_a_pair_withdraw_neither_gets_a_win_or_a_place(online, club, pair, how):
    cup = club(4) if how == "club night" else online(4)
    cup.withdraw(*pair, themselves=how == "themselves").beats(B, C)
    assert cup.places() == [(B, 1), (C, 2), (A, None), (D, None)]
    assert cup.records() == {A: (0, 1), B: (1, 0), C: (0, 1), D: (0, 1)}
    opener, _, final = cup.now.pairings
    assert (opener.result.winner, final.first, cup.trophy) == (None, "bye", B)


def test_taking_back_a_walkover_calls_off_the_table_that_it_led_to(online):
    cup = online(4).withdraw(A).beats(B, C)
    final = cup.now.stored_pairings["main-2-1"].match_id
    cup.withdraw(D)
    assert load_match(cup.connection, final).state.outcome.ending == "void"
    assert (cup.now.status, cup.playing(), cup.trophy) == ("finished", {}, B)


def test_taking_back_a_walkover_discards_no_result_that_was_entered(club):
    cup = club(4, consolation_length=3).withdraw(A).beats(B, C).beats(C, A, 1).withdraw(D)
    assert cup.now.pairings[-1].result == Result(C, (1, 3), "entered")
    assert (cup.places()[-1], cup.records()[D][0]) == ((D, None), 0)


def test_a_walkover_earns_nothing_for_one_who_then_does_not_come(online):
    cup = online(4).withdraw(D).beats(B, C)
    cup.time_out("main-2-1")
    assert cup.places() == [(B, 1), (C, 2), (A, None), (D, None)]
    assert cup.records()[A] == (0, 1)


@every_system
@pytest.mark.parametrize("count", [2, 3, 4, 5])
@pytest.mark.parametrize("how", ["no-shows", "by the director", "themselves", "deleted"])
def test_a_tournament_that_nobody_attends_has_no_champion_and_no_places(online, system, count, how):
    cup = online(count, system=system)
    for number in cup.people:
        if cup.now.status == "finished":
            break
        if how == "no-shows":
            cup.time_out(next(iter(cup.playing())))
        elif how == "deleted":
            erase_player(cup.connection, cup.people[number])
        else:
            cup.withdraw(number, themselves=how == "themselves")
    assert (cup.now.status, cup.now.champion, cup.trophy) == ("finished", None, None)
    assert {(each.placed, each.wins, each.points_for) for each in cup.now.standings} == {(False, 0, 0)}


@every_system
def test_one_who_comes_and_waits_in_vain_is_champion(online, system):
    cup = online(2, system=system)
    white, black = cup.playing()["main-1-1"]
    cup.arrive("main-1-1", black)
    cup.time_out("main-1-1")
    assert (cup.places(), cup.trophy) == ([(black, 1), (white, None)], black)


def test_opening_the_table_after_it_has_closed_is_not_attending(online):
    cup = online(2)
    cup.time_out("main-1-1")
    cup.arrive("main-1-1", B)
    assert cup.now.champion is None


def test_one_who_never_comes_does_not_win_by_the_no_shows_of_those_who_played(online):
    cup = online(4).beats(A, D)
    cup.time_out("main-1-2")
    cup.time_out("main-2-1")
    assert (cup.places(), cup.trophy) == ([(A, 1), (D, 2), (B, None), (C, None)], None)
    assert cup.beats(C, A).trophy == C


def test_a_finalist_wins_by_a_walkover(club):
    cup = club(3).beats(B, C).withdraw(B)
    assert (cup.places(), cup.trophy) == ([(A, 1), (B, 2), (C, 3)], A)


def test_both_of_a_pair_can_be_withdrawn_even_if_the_first_withdrawal_ends_the_tournament(club):
    cup = club(4).beats(A, D).withdraw(A, B)
    assert (cup.now.status, cup.trophy) == ("finished", C)
    with pytest.raises(Refused, match="not being played"):
        cup.withdraw(D)
    cup.withdraw(C)
    # A has the final to themselves, but has withdrawn too.
    assert (cup.places(), cup.trophy) == ([(A, 1), (D, 2), (B, None), (C, None)], None)


def test_finalists_who_have_both_withdrawn_share_first_place_and_neither_is_champion(club):
    cup = club(4).beats(A, D).withdraw(A, B).beats(B, C)
    assert (cup.places(), cup.trophy) == ([(A, 1), (B, 1), (C, 3), (D, 3)], None)


def test_a_champion_who_leaves_during_the_consolation_keeps_the_title(club):
    cup = club(4, consolation_length=3).beats(A, D).beats(B, C).beats(A, B).withdraw(A).beats(C, D)
    assert cup.trophy == A


def early_withdrawal(club):
    league = club(5, system="round_robin").beats(E, A, 4).withdraw(E).beats(A, B, 0).beats(A, C, 0)
    return league.beats(D, A, 4).beats(B, C, 4).beats(B, D, 4).beats(C, D, 4)


def test_one_who_withdrew_with_under_half_played_is_left_out_of_everyones_standing(club):
    league = early_withdrawal(club)
    assert (league.places(), league.trophy) == ([(A, 1), (B, 2), (C, 3), (D, 4), (E, None)], A)
    assert league.records() == {A: (2, 1), B: (2, 1), C: (1, 2), D: (1, 2), E: (1, 3)}
    first = league.now.standings[0]
    assert (first.points_for, first.points_against) == (14, 5)


def test_the_last_one_left_is_no_champion_if_they_only_lost(club):
    league = club(4, system="round_robin").beats(B, A).withdraw(B).withdraw(C).withdraw(D)
    assert (league.now.status, league.trophy) == ("finished", None)


def test_one_who_withdrew_with_half_played_counts_and_loses_the_rest(club):
    league = club(5, system="round_robin").beats(E, A, 4).beats(E, C, 4).withdraw(E)
    assert league.records() == {A: (0, 1), B: (1, 0), C: (0, 1), D: (1, 0), E: (2, 2)}


def test_a_no_show_who_is_let_back_in_counts_again(online):
    league = online(3, system="round_robin")
    [(key, (absent, present))] = league.playing().items()
    league.time_out(key)
    assert (league.places()[-1], league.records()[present]) == ((absent, None), (0, 0))
    league.beats(absent, present)
    assert (league.places()[0], league.records()[present]) == ((absent, 1), (0, 1))


@pytest.mark.parametrize(
    ("points_of_c", "points_of_a", "order"),
    [
        # As 0:0, the win of A over B would put B first and A last, which no real score could.
        (4, 4, [A, B, C]),
        # C is first whatever that score was, so the scores that are known still count.
        (4, 0, [C, B, A]),
    ],
)
def test_a_result_without_a_score_counts_as_a_win_by_one_point(club, points_of_c, points_of_a, order):
    league = club(3, system="round_robin").beats(A, B).beats(B, C, points_of_c).beats(C, A, points_of_a)
    assert [entrant for entrant, _ in league.places()] == order


def test_a_walkover_is_worth_as_much_in_a_tie_break_as_any_win(club):
    league = club(4, system="round_robin").beats(B, D, 1).beats(C, D, 2).withdraw(D)
    league.beats(A, B, 4).beats(B, C, 4).beats(C, A, 4)
    assert league.places() == [(A, 1), (B, 2), (C, 3), (D, 4)]


def test_a_match_that_is_left_has_a_score_only_if_it_had_begun(online):
    cup = online(4, lengths=[3])
    begun(cup.connection, cup.table("main-1-1"))
    for key in ("main-1-1", "main-1-2"):
        cup.leave(key, Side.BLACK)
    assert [each.result for each in cup.now.pairings[:2]] == [(A, (3, 0), "left"), (B, None, "left")]


def test_a_void_match_is_played_again(online):
    cup = online(2)
    void = commit_and_advance_tournament(cup.connection, cup.table("main-1-1").cancelled())
    assert cup.table("main-1-1").id != void.id
    cup.white_wins("main-1-1")
    assert cup.trophy == A


def test_a_correction_that_discards_a_no_show_lets_them_back_in(online):
    cup = online(4).beats(A, D).beats(B, C)
    cup.time_out("main-2-1")
    assert cup.trophy == B
    cup.do(service.set_result, "main-1-2", C, None, discard_later=True)
    assert (cup.playing(), cup.trophy) == ({"main-2-1": (A, C)}, None)


def test_a_no_show_who_has_deleted_their_data_is_not_seated_again(online):
    cup = online(4)
    cup.time_out("main-1-1")
    erase_player(cup.connection, cup.people[A])
    cup.beats(A, D).beats(B, C)
    assert (cup.playing(), cup.trophy) == ({}, B)


def as_first_released(cup, champion=None, **stored_pairings):
    """Store the tournament as 0.1.0 did, with these stored_pairings, then upgrade it."""
    row = select(tournaments).filter_by(id=cup.id)
    values = {"plan": cup.now.plan.record(), "champion": cup.people.get(champion), "updated_ms": 1}
    cup.connection.execute(update(tournaments).filter_by(id=cup.id), values)
    for key, stored in stored_pairings.items():
        progression.store_pairing(cup.connection, cup.id, key, stored)
    upgrade_tournaments(cup.connection)
    upgraded = cup.connection.execute(row).one()
    upgrade_tournaments(cup.connection)
    assert cup.connection.execute(row).one() == upgraded
    return upgraded


def test_an_upgrade_moves_a_trophy_to_the_champion_and_keeps_the_results_and_the_date(club):
    league = early_withdrawal(club)
    results = league.now.stored_pairings
    assert as_first_released(league, champion=B).updated_ms == 1
    assert (league.now.champion, league.trophy, league.now.stored_pairings) == (A, A, results)


def test_an_upgrade_takes_away_the_trophy_of_a_tournament_that_nobody_attended(online):
    cup = online(2).withdraw(A, themselves=True)
    scored = cup.now.stored_pairings["main-1-1"]._replace(result=Result(B, (0, 1), "left"))
    as_first_released(cup, champion=B, **{"main-1-1": scored})
    assert (cup.now.status, cup.now.champion, cup.trophy) == ("finished", None, None)


def test_a_running_tournament_goes_on_after_an_upgrade(online):
    cup = online(4).withdraw(A, D)
    table = cup.table("main-1-2")
    as_first_released(cup, **{"main-1-1": StoredPairing(A, D, None, Result(D, None, "withdrawn"))})
    assert (cup.table("main-1-2"), cup.records()[D]) == (table, (0, 1))
    cup.white_wins("main-1-2")
    assert (cup.places()[:2], cup.trophy) == ([(B, 1), (C, 2)], B)
