"""Keeps a tournament's tables in step with its results, in the transaction that brings the result."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.matches import service as keeping
from nardi.arena.matches.live_match import Table
from nardi.arena.matches.terms import Terms
from nardi.arena.tournaments.pairings import Pairing, Result, StoredPairing
from nardi.arena.tournaments.tournament import ATTENDED, Status, Tournament, load
from nardi.rules import referee
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, pairings, tournaments


def table_ended(connection: Connection, tournament_id: str, table: Table) -> None:
    """Record the table's result and go on. A void match decides nothing, so its pair gets a new table."""
    tournament = load(connection, tournament_id)
    for key, stored in tournament.stored_pairings.items():
        if stored.match_id == table.id and stored.result is None:
            record_table(connection, tournament, key, table)
    advance(connection, tournament_id)


def record_table(connection: Connection, tournament: Tournament, key: str, table: Table) -> None:
    """Store what a finished table shows: its pairing's result, who came, and who is out as a no-show."""
    stored, outcome = tournament.stored_pairings[key], table.state.outcome
    if not (outcome and outcome.winner):
        store(connection, tournament.id, key, None)
        return
    seated, loser = BySide(stored.first, stored.second), outcome.winner.other
    arrived = table.live.clock.arrived if table.live.clock else frozenset()
    # Points beyond the length count for nothing, and leaving loses the match whole.
    points = table.state.score.replacing(outcome.winner, table.state.length or 0)
    result = Result(seated[outcome.winner], (points[Side.WHITE], points[Side.BLACK]), "played")
    if table.live.timed_out is loser and loser not in arrived:
        result = result._replace(score=None, how="no_show")
        set_withdrawn(connection, tournament.id, seated[loser], withdrawn=True)
    elif outcome.ending == "left" and len(table.state.have_moved) < 2:
        withdrew = tournament.entrants[seated[loser]].withdrawn and not table.live.timed_out
        result = result._replace(score=None, how="withdrawn" if withdrew else "left")
    elif outcome.ending == "left":
        result = result._replace(how="left")
    store(connection, tournament.id, key, stored._replace(result=result))
    add_attendance(connection, tournament.id, (seated[side] for side in arrived))


def player_arrived(connection: Connection, table: Table, player: str) -> None:
    """Note that a player has opened their table.

    The table itself cannot show that Black came, for Black has nothing to do until White has rolled.
    """
    if table.terms.tournament:
        tournament = load(connection, table.terms.tournament)
        if any(each.match_id == table.id and not each.result for each in tournament.stored_pairings.values()):
            numbers = [number for number, entrant in tournament.entrants.items() if entrant.player == player]
            add_attendance(connection, tournament.id, numbers)


def add_attendance(connection: Connection, tournament_id: str, numbers: Iterable[int]) -> None:
    plan = connection.execute(select(tournaments.c.plan).filter_by(id=tournament_id)).scalar_one()
    attended = sorted({*plan.get(ATTENDED, ()), *numbers})
    if attended != plan.get(ATTENDED):
        values = {"plan": plan | {ATTENDED: attended}}
        connection.execute(update(tournaments).filter_by(id=tournament_id), values)


def advance(connection: Connection, tournament_id: str) -> None:
    """Settle the walkovers, open every table that can be played now, and see whether it is all over."""
    tournament = settle_walkovers(connection, tournament_id)
    unplayed = [pairing for pairing in tournament.pairings if pairing.entrants and not pairing.result]
    # Nobody plays two at once: each waits for its entrants' earlier matches.
    busy = {entrant for pairing in unplayed if pairing.stored for entrant in pairing.entrants or ()}
    for pairing in unplayed:
        if tournament.plan.clock and pairing.entrants and busy.isdisjoint(pairing.entrants):
            _open(connection, tournament, pairing, pairing.entrants)
        busy.update(pairing.entrants or ())
    set_status(connection, tournament, "running" if unplayed else "finished", tournament.champion_player)


def settle_walkovers(connection: Connection, tournament_id: str) -> Tournament:
    """Give a result to every pairing of a withdrawn entrant, and return the tournament as it then stands."""
    tournament = load(connection, tournament_id)
    while _revoke_walkovers(connection, tournament) or _award_walkovers(connection, tournament):
        tournament = load(connection, tournament_id)
    return tournament


def store(connection: Connection, tournament_id: str, key: str, stored: StoredPairing | None) -> None:
    connection.execute(delete(pairings).filter_by(tournament=tournament_id, key=key))
    if stored:
        connection.execute(insert(pairings), {"tournament": tournament_id, "key": key} | stored._asdict())


def discard(connection: Connection, tournament_id: str, stored_pairings: Mapping[str, StoredPairing]) -> None:
    """Delete these stored_pairings, and call off the tables that they still have open."""
    for key, stored in stored_pairings.items():
        call_off(connection, stored)
        store(connection, tournament_id, key, None)


def call_off(connection: Connection, stored: StoredPairing | None) -> None:
    if stored and stored.match_id and stored.result is None:
        keeping.commit(connection, keeping.read(connection, stored.match_id).called_off())


def set_withdrawn(connection: Connection, tournament_id: str, number: int, *, withdrawn: bool) -> None:
    entrant = update(entrants).filter_by(tournament=tournament_id, number=number)
    connection.execute(entrant, {"withdrawn": withdrawn})


def set_status(
    connection: Connection, tournament: Tournament, status: Status, champion: str | None = None
) -> None:
    """Called after every change, for it also tells those who watch."""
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
                store(connection, tournament.id, key, stored)
            discard(connection, tournament.id, obsolete)
            return True
    return False


def _award_walkovers(connection: Connection, tournament: Tournament) -> bool:
    awarded = False
    for pairing in tournament.pairings:
        if pairing.entrants and not pairing.result:
            staying = [number for number in pairing.entrants if not tournament.entrants[number].withdrawn]
            if len(staying) < 2:
                call_off(connection, pairing.stored)
                result = Result(staying[0] if staying else None, None, "withdrawn")
                stored = pairing.stored or StoredPairing(*pairing.entrants)
                store(connection, tournament.id, pairing.key, stored._replace(result=result))
                awarded = True
    return awarded


def _open(connection: Connection, tournament: Tournament, pairing: Pairing, pair: tuple[int, int]) -> None:
    plan = tournament.plan
    people = (tournament.entrants[number].player or "" for number in pair)
    seats = BySide(*(players.seat_for(connection, player, plan.rules.game.name) for player in people))
    terms = Terms(
        online=True, friendly=False, rated=plan.rated, listed=True, clock=plan.clock, tournament=tournament.id
    )
    table = keeping.open_table(connection, referee.start_match(plan.rules, pairing.length), seats, terms)
    store(connection, tournament.id, pairing.key, StoredPairing(*pair, table.id))
