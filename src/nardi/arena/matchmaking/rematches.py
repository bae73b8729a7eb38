"""Another match between the same players, on the same terms."""

from sqlalchemy import Connection

from nardi.arena.coins.purses import top_up
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import load_visible_match
from nardi.arena.matches.service import commit_and_settle, create_match, require_funds_for_next_game
from nardi.arena.matchmaking.eligibility import require_eligible, seat_pair
from nardi.rules import referee
from nardi.rules.sides import Side


def ask_for_rematch(connection: Connection, match_id: str, player: str) -> str | None:
    """Return the new match's id. Two people online must both ask first, and they then change sides."""
    match, side = _seated(connection, match_id, player)
    start = referee.start_match(match.state.rules, match.state.length)
    if not match.terms.online:
        return create_match(connection, start, match.seats, match.terms).id
    if match.terms.tournament:
        raise Refused(ErrorCode.NO_REMATCH)
    if not match.state.outcome:
        raise Refused(ErrorCode.MATCH_NOT_OVER)
    if match.live.rematch or match.live.rematch_offered_by is side:
        return match.live.rematch
    require_eligible(connection, player, start, match.terms)
    if match.terms.stake:
        top_up(connection, match.player_on(side.other))
        require_funds_for_next_game(connection, match, side)
    if match.live.rematch_offered_by is None:
        commit_and_settle(connection, match.with_live_state(rematch_offered_by=side))
        return None
    again = seat_pair(connection, match.players[::-1], start, match.terms)
    commit_and_settle(connection, match.with_live_state(rematch_offered_by=None, rematch=again))
    return again


def decline_rematch(connection: Connection, match_id: str, player: str | None) -> None:
    """Decline a rematch, or withdraw one's own offer."""
    match, _ = _seated(connection, match_id, player)
    if match.live.rematch_offered_by:
        commit_and_settle(connection, match.with_live_state(rematch_offered_by=None))


def _seated(connection: Connection, match_id: str, player: str | None) -> tuple[LiveMatch, Side]:
    match = load_visible_match(connection, match_id, player)
    if not (sides := match.sides_of(player)):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return match, sides[0]
