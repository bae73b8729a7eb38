"""The no-help policy: when the engine may advise on a match, and who has had its advice.

Help is a hint, the tutor, a take-back, a play made for you, a review, or a file of the game in play.
"""

import hashlib

from sqlalchemy import Connection, exists, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.game_log import GameLog
from nardi.arena.matches.terms import Terms
from nardi.rules.position import Position
from nardi.store.database import DAY_MS, now_ms
from nardi.store.schema import matches, seats

# Until then a game is in positions that many tables and every opening book share.
_OPENING_EVENTS = 10
GUARDED_IDLE_MS = 3 * DAY_MS
"""A match with no clock may never end, so it guards its position only for this long after an action."""


def help_allowed(terms: Terms, *, finished: bool) -> bool:
    """Return whether a match's players may have help: always in a friendly match, else once it has ended."""
    return terms.friendly or finished


def guarded_position(terms: Terms, game: GameLog) -> int | None:
    """Return the key of the position that the engine must now refuse to everyone, if there is one."""
    state = game.latest.state
    if help_allowed(terms, finished=state.outcome is not None) or state.result:
        return None
    return _position_key(state.position()) if len(game.entries) > _OPENING_EVENTS else None


def refuse_position_in_play(connection: Connection, position: Position) -> None:
    """Raise `no_help` for a position that now stands in a match without help."""
    going_on = matches.c.deadline_ms.is_not(None) | (matches.c.updated_ms > now_ms() - GUARDED_IDLE_MS)
    guarded = exists().where(matches.c.guarded_position == _position_key(position), going_on)
    if connection.scalar(select(guarded)):
        raise Refused(ErrorCode.NO_HELP, "this position is being played here, in a match without help")


def matches_without_help(connection: Connection, player: str) -> list[str]:
    """Return the ids of the player's matches for which no help is allowed now."""
    playing = (
        select(matches.c.id, matches.c.terms).join(seats).where(seats.c.player == player, ~matches.c.finished)
    )
    return [
        row.id
        for row in connection.execute(playing)
        if not help_allowed(Terms.read(row.terms), finished=False)
    ]


def note_help(connection: Connection, match_id: str, player: str | None) -> None:
    """Record that a player has had help. Call it before showing them advice on a match in play."""
    connection.execute(update(seats).filter_by(match_id=match_id, player=player), {"aided": True})


def played_unaided(connection: Connection, match_id: str, player: str) -> bool:
    """Return whether the player sat in the match and had no help."""
    aided = connection.scalars(select(seats.c.aided).filter_by(match_id=match_id, player=player)).all()
    return bool(aided) and not any(aided)


def _position_key(position: Position) -> int:
    """Return a hash that is the same from either side of the board."""
    sides = sorted((bytes(position.mover), bytes(position.opponent)))
    digest = hashlib.blake2b(b"".join(sides) + position.rules.game.layout.encode(), digest_size=7)
    return int.from_bytes(digest.digest())
