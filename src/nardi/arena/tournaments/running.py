"""Keeps a tournament's tables in step with its results, in the transaction that brings the result."""

from sqlalchemy import Connection, delete, insert, update

from nardi.arena import keeping, players
from nardi.arena.snapshot import Table
from nardi.arena.terms import Terms
from nardi.arena.tournaments.shapes import Meeting, Pairing, Result
from nardi.arena.tournaments.tournament import Status, Tournament, load
from nardi.rules import referee
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import entrants, pairings, tournaments


def table_ended(connection: Connection, tournament_id: str, table: Table) -> None:
    tournament, outcome = load(connection, tournament_id), table.state.outcome
    for key, meeting in tournament.meetings.items():
        if meeting.match_id == table.id and meeting.result is None and outcome and outcome.winner:
            seated = BySide(meeting.first, meeting.second)
            winner, loser = seated[outcome.winner], outcome.winner.other
            score = table.state.score
            length = table.state.length or 0
            # Points beyond the length count for nothing, and leaving loses the match whole.
            points = score.replacing(outcome.winner, length)
            result = Result(winner, (points[Side.WHITE], points[Side.BLACK]), "played")
            if table.live.timed_out and table.live.clock and loser not in table.live.clock.arrived:
                result = Result(winner, None, "no_show")
                set_withdrawn(connection, tournament_id, seated[loser], withdrawn=True)
            elif outcome.ending == "left":
                result = result._replace(how="left")
            store(connection, tournament_id, key, meeting._replace(result=result))
    advance(connection, tournament_id)


def advance(connection: Connection, tournament_id: str) -> None:
    """Award the walkovers, open every table that can be played now, and see whether it is all over."""
    tournament = load(connection, tournament_id)
    while _award_walkovers(connection, tournament):
        tournament = load(connection, tournament_id)
    unplayed = [pairing for pairing in tournament.pairings if pairing.entrants and not pairing.result]
    # Nobody plays two at once: each waits for its entrants' earlier matches.
    busy = {entrant for pairing in unplayed if pairing.meeting for entrant in pairing.entrants or ()}
    for pairing in unplayed:
        if tournament.plan.clock and pairing.entrants and busy.isdisjoint(pairing.entrants):
            _open(connection, tournament, pairing, pairing.entrants)
        busy.update(pairing.entrants or ())
    champion = tournament.entrants[tournament.champion].player if tournament.champion else None
    set_status(connection, tournament, "running" if unplayed else "finished", champion)


def store(connection: Connection, tournament_id: str, key: str, meeting: Meeting | None) -> None:
    connection.execute(delete(pairings).filter_by(tournament=tournament_id, key=key))
    if meeting:
        connection.execute(insert(pairings), {"tournament": tournament_id, "key": key} | meeting._asdict())


def call_off(connection: Connection, meeting: Meeting | None) -> None:
    if meeting and meeting.match_id and meeting.result is None:
        keeping.commit(connection, keeping.read(connection, meeting.match_id).called_off())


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


def _award_walkovers(connection: Connection, tournament: Tournament) -> bool:
    awarded = False
    for pairing in tournament.pairings:
        if pairing.entrants and not pairing.result:
            staying = [number for number in pairing.entrants if not tournament.entrants[number].withdrawn]
            if len(staying) < 2:
                call_off(connection, pairing.meeting)
                result = Result(staying[0] if staying else None, None, "withdrawn")
                meeting = pairing.meeting or Meeting(*pairing.entrants)
                store(connection, tournament.id, pairing.key, meeting._replace(result=result))
                awarded = True
    return awarded


def _open(connection: Connection, tournament: Tournament, pairing: Pairing, pair: tuple[int, int]) -> None:
    plan = tournament.plan
    people = (tournament.entrants[number].player or "" for number in pair)
    seats = BySide(*(players.seat_for(connection, player, plan.rules.game.name) for player in people))
    terms = Terms(
        online=True, friendly=False, rated=plan.rated, listed=True, clock=plan.clock, tournament=tournament.id
    )
    table = keeping.open_table(
        connection, referee.start_match(plan.rules, plan.length_of(pairing)), seats, terms
    )
    store(connection, tournament.id, pairing.key, Meeting(*pair, table.id))
