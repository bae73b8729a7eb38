"""Keeps a tournament's matches in step with its results, in the transaction that brings the result."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.service import commit_and_settle, create_match, seat_for
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking.seating import stop_waiting
from nardi.arena.tournaments.pairings import Pairing, Result, StoredPairing
from nardi.arena.tournaments.tournament import ATTENDED, Tournament, TournamentStatus, load_tournament
from nardi.rules import referee
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, pairings, tournaments


def match_ended(connection: Connection, tournament_id: str, match: LiveMatch) -> None:
    """Record a match's result and advance. A void match decides nothing, so its pair plays again."""
    tournament = load_tournament(connection, tournament_id)
    for key, stored in tournament.stored_pairings.items():
        if stored.match_id == match.id and stored.result is None:
            record_match(connection, tournament, key, match)
    advance(connection, tournament_id)


def record_match(connection: Connection, tournament: Tournament, key: str, match: LiveMatch) -> None:
    """Store what a finished match shows: its pairing's result, who came, and who is out as a no-show."""
    stored, outcome = tournament.stored_pairings[key], match.state.outcome
    if not (outcome and outcome.winner):
        store_pairing(connection, tournament.id, key, None)
        return
    seated, loser = BySide(stored.first, stored.second), outcome.winner.other
    arrived = match.live.clock.arrived if match.live.clock else frozenset()
    # Points beyond the length count for nothing, and leaving loses the match whole.
    points = match.state.score.replacing(outcome.winner, match.state.length or 0)
    result = Result(seated[outcome.winner], (points[Side.WHITE], points[Side.BLACK]), "played")
    if match.live.timed_out is loser and loser not in arrived:
        result = result._replace(score=None, how="no_show")
        set_withdrawn(connection, tournament.id, seated[loser], withdrawn=True)
    elif outcome.ending == "left" and len(match.state.have_moved) < 2:
        withdrew = tournament.entrants[seated[loser]].withdrawn and not match.live.timed_out
        result = result._replace(score=None, how="withdrawn" if withdrew else "left")
    elif outcome.ending == "left":
        result = result._replace(how="left")
    store_pairing(connection, tournament.id, key, stored._replace(result=result))
    add_attendance(connection, tournament.id, (seated[side] for side in arrived))


def player_arrived(connection: Connection, match: LiveMatch, player: str) -> None:
    """Note that a player has opened their table.

    The table itself cannot show that Black came, for Black has nothing to do until White has rolled.
    """
    if match.terms.tournament:
        tournament = load_tournament(connection, match.terms.tournament)
        if any(each.match_id == match.id and not each.result for each in tournament.stored_pairings.values()):
            numbers = [number for number, entrant in tournament.entrants.items() if entrant.player == player]
            add_attendance(connection, tournament.id, numbers)


def add_attendance(connection: Connection, tournament_id: str, numbers: Iterable[int]) -> None:
    plan = connection.execute(select(tournaments.c.plan).filter_by(id=tournament_id)).scalar_one()
    attended = sorted({*plan.get(ATTENDED, ()), *numbers})
    if attended != plan.get(ATTENDED):
        values = {"plan": plan | {ATTENDED: attended}}
        connection.execute(update(tournaments).filter_by(id=tournament_id), values)


def advance(connection: Connection, tournament_id: str, most_tables: int | None = None) -> bool:
    """Settle the walkovers, start the matches that can be played now, and see whether it is all over.

    Return whether more than `most_tables` could have started.
    """
    tournament = settle_walkovers(connection, tournament_id)
    if tournament.status == "cancelled":
        return False
    unplayed = [pairing for pairing in tournament.pairings if pairing.entrants and not pairing.result]
    # Nobody plays two at once: each waits for its entrants' earlier matches.
    busy = {entrant for pairing in unplayed if pairing.stored for entrant in pairing.entrants or ()}
    ready = []
    for pairing in unplayed:
        if tournament.plan.clock and pairing.entrants and busy.isdisjoint(pairing.entrants):
            ready.append((pairing, pairing.entrants))
        busy.update(pairing.entrants or ())
    for pairing, pair in ready[:most_tables]:
        _start_match(connection, tournament, pairing, pair)
    set_status(connection, tournament, "running" if unplayed else "finished", tournament.champion_player)
    return most_tables is not None and len(ready) > most_tables


def settle_walkovers(connection: Connection, tournament_id: str) -> Tournament:
    """Give a result to every pairing of a withdrawn entrant, and return the tournament as it then stands."""
    tournament = load_tournament(connection, tournament_id)
    while tournament.status != "cancelled" and (
        _revoke_walkovers(connection, tournament) or _award_walkovers(connection, tournament)
    ):
        tournament = load_tournament(connection, tournament_id)
    return tournament


def store_pairing(connection: Connection, tournament_id: str, key: str, stored: StoredPairing | None) -> None:
    connection.execute(delete(pairings).filter_by(tournament=tournament_id, key=key))
    if stored:
        connection.execute(insert(pairings), {"tournament": tournament_id, "key": key} | stored._asdict())


def discard(connection: Connection, tournament_id: str, stored_pairings: Mapping[str, StoredPairing]) -> None:
    """Delete these pairings, and cancel their matches that are in play."""
    for key, stored in stored_pairings.items():
        cancel_match(connection, stored)
        store_pairing(connection, tournament_id, key, None)


def cancel_match(connection: Connection, stored: StoredPairing | None) -> None:
    if stored and stored.match_id and stored.result is None:
        commit_and_settle(connection, load_match(connection, stored.match_id).cancelled())


def set_withdrawn(connection: Connection, tournament_id: str, number: int, *, withdrawn: bool) -> None:
    entrant = update(entrants).filter_by(tournament=tournament_id, number=number)
    connection.execute(entrant, {"withdrawn": withdrawn})


def set_status(
    connection: Connection, tournament: Tournament, status: TournamentStatus, champion: str | None = None
) -> None:
    """Store the status and notify those who watch. Call it after every change."""
    values = {"status": status, "champion": champion, "updated_ms": now_ms()}
    connection.execute(update(tournaments).filter_by(id=tournament.id), values)
    notify(connection, f"tournament:{tournament.id}", "lobby")


def _revoke_walkovers(connection: Connection, tournament: Tournament) -> bool:
    """Take back the walkovers won by one entrant who has withdrawn and has no other kind of result.

    So when both of a pair withdraw, neither goes through, whichever of them withdrew first.
    Return whether anything changed.
    """
    results = {key: each for key, each in tournament.stored_pairings.items() if each.result}
    took_part = {number for each in results.values() if not each.is_withdrawal for number in each[:2]}
    for number in sorted(tournament.attendance.withdrawn - took_part):
        revoked = {
            key: each._replace(result=Result(None, None, "withdrawn"))
            for key, each in results.items()
            if each.result and each.result.winner == number
        }
        if not revoked:
            continue
        obsolete = tournament.obsolete_pairings({**tournament.stored_pairings, **revoked})
        # A director may have entered a result for one whom these walkovers sent on to the consolation.
        if all(each.is_withdrawal for each in obsolete.values() if each.result):
            for key, stored in revoked.items():
                store_pairing(connection, tournament.id, key, stored)
            discard(connection, tournament.id, obsolete)
            return True
    return False


def _award_walkovers(connection: Connection, tournament: Tournament) -> bool:
    awarded = False
    for pairing in tournament.pairings:
        if pairing.entrants and not pairing.result:
            staying = [number for number in pairing.entrants if not tournament.entrants[number].withdrawn]
            if len(staying) < 2:
                cancel_match(connection, pairing.stored)
                result = Result(staying[0] if staying else None, None, "withdrawn")
                stored = pairing.stored or StoredPairing(*pairing.entrants)
                store_pairing(connection, tournament.id, pairing.key, stored._replace(result=result))
                awarded = True
    return awarded


def _start_match(
    connection: Connection, tournament: Tournament, pairing: Pairing, pair: tuple[int, int]
) -> None:
    plan = tournament.plan
    people = (tournament.entrants[number].player or "" for number in pair)
    seats = BySide(*(seat_for(connection, player, plan.rules.game.name) for player in people))
    terms = Terms(
        online=True, friendly=False, rated=plan.rated, listed=True, clock=plan.clock, tournament=tournament.id
    )
    match = create_match(connection, referee.start_match(plan.rules, pairing.length), seats, terms)
    stop_waiting(connection, match.players, terms)
    store_pairing(connection, tournament.id, pairing.key, StoredPairing(*pair, match.id))
