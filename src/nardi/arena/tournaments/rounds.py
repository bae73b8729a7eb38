"""Draws Swiss rounds and playoffs, and lets a director change one before it is played.

They are numbered from 1 as they are drawn, so a playoff has the number after the last round's.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.repository import load_match
from nardi.arena.tournaments import progression, swiss, swiss_matching
from nardi.arena.tournaments.batches import TABLES_A_TRANSACTION, open_tables
from nardi.arena.tournaments.pairings import Pairing
from nardi.arena.tournaments.standings import all_decided
from nardi.arena.tournaments.tournament import Tournament, load_tournament
from nardi.store.database import Database
from nardi.store.schema import draws


def draw_next(database: Database, tournament_id: str, number: int) -> None:
    """Make the draw that has this number, unless it has been made, and open its tables.

    The matching runs without the write lock. If the tournament has changed meanwhile, it runs again.
    """
    while True:
        with database.reading() as connection:
            seen = load_tournament(connection, tournament_id)
        if number <= seen.draws:
            return
        row = {"tournament": tournament_id, "number": number} | _drawn(seen, number)
        with database.writing() as connection:
            if load_tournament(connection, tournament_id) == seen:
                connection.execute(insert(draws), row)
                more = progression.advance(connection, tournament_id, TABLES_A_TRANSACTION)
                break
    if more:
        open_tables(database, tournament_id)


def draw_if_due(database: Database, tournament_id: str) -> bool:
    """Make the next draw if it needs no word from the director, and return whether it was so."""
    with database.reading() as connection:
        tournament = load_tournament(connection, tournament_id)
    if due := tournament.status == "running" and progression.draws_by_itself(tournament):
        draw_next(database, tournament_id, tournament.draws + 1)
    return due


def intended_number(tournament: Tournament) -> int:
    """Return the draw that a request without a number asks for: one that nobody has played is a repeat."""
    latest = _latest(tournament)
    untouched = not any(each.result and not each.stored.is_withdrawal for each in latest if each.stored)
    return tournament.draws if untouched and not all_decided(latest) else tournament.draws + 1


def undo_draw(connection: Connection, tournament: Tournament, number: int) -> None:
    """Take back the latest draw, as after a wrong result. None of its matches may have been played."""
    if number > tournament.draws:
        return
    _clear(connection, tournament, number, _latest(tournament))
    connection.execute(delete(draws).filter_by(tournament=tournament.id, number=number))
    progression.advance(connection, tournament.id)


def pair(connection: Connection, tournament: Tournament, number: int, first: int, second: int | None) -> None:
    """Pair two entrants in the latest Swiss round, or with None give the first its bye.

    Their former opponents meet each other. One who is left over meets the holder of the bye, or has the bye,
    so a round never has two. An entrant who was not in the round, such as a latecomer, joins it.
    """
    if not 0 < number <= len(tournament.rounds) or first == second:
        raise Refused(ErrorCode.NO_PAIRING)
    chosen = [first] if second is None else [first, second]
    for entrant in chosen:
        if entrant not in tournament.entrants:
            raise Refused(ErrorCode.NO_PLAYER)
        earlier = tournament.marks[entrant][: number - 1]
        if tournament.entrants[entrant].withdrawn or swiss.is_out(earlier, tournament.plan.most_losses):
            raise Refused(ErrorCode.NOT_IN_ROUND)
    before = [list(seated) for seated in tournament.rounds[number - 1]]
    if any(set(seated) == set(chosen) for seated in before):
        return
    after = _reseated(before, chosen, tournament.attendance.withdrawn)
    changed = [
        each
        for each in _latest(tournament)
        if each.bracket != "main" or before[each.place - 1] != after[each.place - 1]
    ]
    _clear(connection, tournament, number, changed)
    connection.execute(update(draws).filter_by(tournament=tournament.id, number=number), {"entrants": after})
    progression.advance(connection, tournament.id)


def _reseated(boards: Sequence[list[int]], chosen: list[int], withdrawn: frozenset[int]) -> list[list[int]]:
    freed = [place for place, seated in enumerate(boards) if not set(seated).isdisjoint(chosen)]
    others = [each for place in freed for each in boards[place] if each not in (*chosen, *withdrawn)]
    if len(chosen) == 1 or len(others) == 1:
        for place, seated in enumerate(boards):
            if len(seated) == 1 and place not in freed and seated[0] not in withdrawn:
                freed.append(place)
                others += seated
    if len(chosen) == len(others) == 1:
        raise Refused(ErrorCode.NO_BYE)
    after = [[] if place in freed else seated for place, seated in enumerate(boards)] + [[], []]
    places = [*sorted(freed), len(boards), len(boards) + 1]
    for place, seated in zip(places, sorted((chosen, others), key=len, reverse=True), strict=False):
        after[place] = seated
    while len(after) > len(boards) and not after[-1]:
        after.pop()
    return after


def _drawn(tournament: Tournament, number: int) -> dict[str, object]:
    plan = tournament.plan
    if tournament.status in ("registering", "cancelled"):
        raise Refused(ErrorCode.NOT_RUNNING)
    if not all_decided(tournament.pairings) or number > tournament.draws + 1:
        raise Refused(ErrorCode.ROUND_OPEN)
    if tournament.next_draw is None:
        raise Refused(ErrorCode.NO_MORE_ROUNDS)
    if tournament.next_draw == "playoff":
        return {"bracket": "playoff", "entrants": tournament.qualified}
    more_to_come = plan.most_losses is None and number != plan.rounds
    boards = swiss_matching.draw_round(tournament.still_in, tournament.pairings, more_to_come=more_to_come)
    return {"bracket": "main", "entrants": boards}


def _latest(tournament: Tournament) -> list[Pairing]:
    """Return the pairings of the latest draw."""
    if tournament.playoff_seeds:
        return [each for each in tournament.pairings if each.bracket == "playoff"]
    return [each for each in tournament.pairings if each.round == len(tournament.rounds)]


def _clear(connection: Connection, tournament: Tournament, number: int, paired: Sequence[Pairing]) -> None:
    """Discard these pairings of the latest draw, and close their tables. Refuse if one has been begun."""
    if tournament.status == "cancelled":
        raise Refused(ErrorCode.NOT_RUNNING)
    if number < max(tournament.draws, 1):
        raise Refused(ErrorCode.ALREADY_PLAYED)
    stored = {each.key: each.stored for each in paired if each.stored}
    for each in stored.values():
        if each.result:
            begun = each.result.was_played
        else:
            begun = (
                each.match_id is not None and len(load_match(connection, each.match_id).state.have_moved) == 2
            )
        if begun:
            raise Refused(ErrorCode.ALREADY_PLAYED)
    progression.discard(connection, tournament.id, stored)
