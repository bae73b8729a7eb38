"""Keeps the club's real-board ratings in step with a rated tournament's results."""

from sqlalchemy import Connection

from nardi.arena.members.ratings import RESULTS_A_BATCH
from nardi.arena.members.results import BoardResult, record_results, remove_results, results_of_tournament
from nardi.arena.tournaments.tournament import Tournament


def rate_some(connection: Connection, tournament: Tournament) -> bool:
    """Record, correct or remove a batch of rated results, and return whether more are left."""
    if tournament.plan.clock or not tournament.plan.rated:
        return False
    wanted, recorded = _rated_results(tournament), results_of_tournament(connection, tournament.id)
    gone = [source for source in recorded if source not in wanted]
    changed = [(source, result) for source, result in wanted.items() if recorded.get(source) != result]
    if gone:
        remove_results(connection, gone[:RESULTS_A_BATCH])
    if changed:
        record_results(connection, dict(changed[:RESULTS_A_BATCH]))
    return max(len(gone), len(changed)) > RESULTS_A_BATCH


def _rated_results(tournament: Tournament) -> dict[str, BoardResult]:
    """Leave out byes, walkovers, and matches whose score shows that they were not finished."""
    found, game = {}, tournament.plan.rules.game.name
    for pairing in tournament.pairings:
        result, won, lost = pairing.result, pairing.winner, pairing.loser
        if not (result and result.was_played and isinstance(won, int) and isinstance(lost, int)):
            continue
        winner, loser = tournament.entrants[won].member, tournament.entrants[lost].member
        # Two entries have one member once duplicates have been merged.
        if winner and loser and winner != loser and (not result.score or max(result.score) >= pairing.length):
            found[f"{tournament.id}:{pairing.key}"] = BoardResult(
                game, pairing.length, winner, loser, tournament.id
            )
    return found
