"""A league: a round robin whose players arrange their own matches, until its window closes."""

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.tournaments import progression
from nardi.arena.tournaments.entries import own_side
from nardi.arena.tournaments.pairings import StoredPairing
from nardi.arena.tournaments.tournament import Tournament
from nardi.rules.errors import InvalidInput


def set_ready(
    connection: Connection, tournament: Tournament, key: str, player: str | None, *, ready: bool
) -> None:
    """Say whether a player wants to play an online fixture now. Its table opens when both do."""
    if not (tournament.plan.system == "league" and tournament.plan.clock):
        raise InvalidInput("only the players of an online league open their own tables")
    if tournament.status != "running":
        raise Refused(ErrorCode.NOT_RUNNING)
    pairing = tournament.pairing(key)
    me = own_side(connection, tournament, pairing, player)
    if pairing.entrants is None or pairing.result or (pairing.stored and pairing.stored.match_id):
        return
    waiting = pairing.stored.ready if pairing.stored else None
    if waiting in (None, me):
        stored = StoredPairing(*pairing.entrants, ready=me) if ready else None
        progression.store_pairing(connection, tournament.id, key, stored)
    elif ready:
        busy = progression.at_a_table(each for each in tournament.pairings if not each.result)
        if not busy.isdisjoint(pairing.entrants):
            raise Refused(ErrorCode.PLAYER_BUSY)
        progression.start_match(connection, tournament, pairing, pairing.entrants)
    progression.advance(connection, tournament.id)
