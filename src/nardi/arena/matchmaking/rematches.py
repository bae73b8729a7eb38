"""Another match between the same players, on the same terms."""

from collections.abc import Collection
from itertools import count

from sqlalchemy import Connection, select

from nardi.arena.chat.messages import has_muted
from nardi.arena.coins.purses import top_up
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import derived_id
from nardi.arena.matches import alerts
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.service import commit_and_settle, require_funds_for_next_game
from nardi.arena.matchmaking.eligibility import require_eligible, require_opponent
from nardi.arena.matchmaking.seating import seat_at_device, seat_pair
from nardi.rules import referee
from nardi.rules.sides import Side
from nardi.store.schema import matches


def ask_for_rematch(
    connection: Connection, known: LiveMatch, player: str, present: Collection[Side]
) -> str | None:
    """Return the new match's id. Two people online must both ask first, and they then change sides.

    `present` are the sides that have the table open. A timed match does not start while the side that asked
    first is elsewhere: the offer then goes back to that side.
    """
    match, side = _seated(connection, known, player)
    start = match.state.set_up or referee.start_match(match.state.rules, match.state.length)
    if not match.terms.online:
        return seat_at_device(connection, start, match.seats, match.terms, _rematch_id(connection, match))
    if match.terms.tournament:
        raise Refused(ErrorCode.NO_REMATCH)
    if not match.state.outcome:
        raise Refused(ErrorCode.MATCH_NOT_OVER)
    if match.live.rematch or match.live.rematch_offered_by is side:
        return match.live.rematch
    opponent = match.player_on(side.other)
    require_opponent(connection, opponent, rated=match.terms.rated)
    require_eligible(connection, player, start, match.terms)
    if match.terms.stake:
        top_up(connection, opponent)
        require_funds_for_next_game(connection, match, side)
    _dismiss_alerts(connection, match)
    if match.live.rematch_offered_by is None or (match.terms.is_timed and side.other not in present):
        commit_and_settle(
            connection, match.with_live_state(rematch_offered_by=side, rematch_declined_by=None)
        )
        if not has_muted(connection, opponent, player):
            alerts.add(connection, match.id, [opponent], "rematch")
        return None
    again = seat_pair(connection, match.players[::-1], start, match.terms)
    commit_and_settle(connection, match.with_live_state(rematch_offered_by=None, rematch=again))
    return again


def decline_rematch(connection: Connection, known: LiveMatch, player: str | None) -> None:
    """Decline a rematch, or withdraw one's own offer."""
    match, side = _seated(connection, known, player)
    if asker := match.live.rematch_offered_by:
        decliner = None if asker is side else side
        commit_and_settle(
            connection, match.with_live_state(rematch_offered_by=None, rematch_declined_by=decliner)
        )
        _dismiss_alerts(connection, match)
        if decliner:
            alerts.add(connection, match.id, [match.player_on(asker)], "rematch_declined")


def _rematch_id(connection: Connection, match: LiveMatch) -> str:
    """Return the id for a rematch at one device. It stays the same until that rematch is finished."""
    ids = (derived_id("rematch", match.id, number) for number in count())
    return next(each for each in ids if not connection.scalar(select(matches.c.finished).filter_by(id=each)))


def _dismiss_alerts(connection: Connection, match: LiveMatch) -> None:
    for player in match.players:
        alerts.dismiss(connection, match.id, player, ("rematch", "rematch_declined"))


def _seated(connection: Connection, known: LiveMatch, player: str | None) -> tuple[LiveMatch, Side]:
    match = load_match(connection, known.id, known)
    if not (sides := match.sides_of(player)):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return match, sides[0]
