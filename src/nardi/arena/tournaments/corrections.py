"""Applies a director's correction, and discards what depended on the results that it replaces."""

from collections.abc import Mapping, Set

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.tournaments import progression
from nardi.arena.tournaments.pairings import StoredPairing
from nardi.arena.tournaments.tournament import Tournament


def apply_correction(
    connection: Connection,
    tournament: Tournament,
    changes: Mapping[str, StoredPairing | None],
    back_in: Set[int],
    *,
    discard_later: bool,
) -> None:
    """Replace these pairings (None clears one), let these entrants back in, and advance the tournament.

    Unless `discard_later` is set, refuse to discard any other result but a walkover by withdrawal.
    """
    corrected = {key: each for key, each in {**tournament.stored_pairings, **changes}.items() if each}
    # A no-show is back in if the match that they missed is discarded.
    no_shows = {each.no_show for each in tournament.obsolete_pairings(corrected).values() if each.no_show}
    # One who has deleted their data has no name, and cannot come back.
    back_in = {number for number in no_shows.union(back_in) if tournament.entrants[number].name is not None}
    kept = {key: each for key, each in corrected.items() if not _lost_by_withdrawing(each, back_in)}
    obsolete = {key: each for key, each in tournament.obsolete_pairings(kept).items() if key not in changes}
    if not discard_later and any(each.result and not each.is_withdrawal for each in obsolete.values()):
        raise Refused(ErrorCode.LATER_RESULTS)
    progression.discard(connection, tournament.id, obsolete)
    for number in back_in:
        progression.set_withdrawn(connection, tournament.id, number, withdrawn=False)
    for key, stored in changes.items():
        progression.cancel_match(connection, tournament.stored_pairings.get(key))
        progression.store_pairing(connection, tournament.id, key, stored)
    progression.advance(connection, tournament.id)


def _lost_by_withdrawing(stored: StoredPairing, entrants: Set[int]) -> bool:
    winner = stored.result and stored.result.winner
    return stored.is_withdrawal and any(number in entrants and number != winner for number in stored[:2])
