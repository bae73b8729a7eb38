"""Lines of chat, and mutes."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import bump_side_revision, revisions
from nardi.rules.sides import Side
from nardi.store.database import now_ms
from nardi.store.schema import chat, matches, mutes, seats

LINES_SHOWN = 100


class ChatLine(NamedTuple):
    number: int
    side: Side
    text: str
    at_ms: int


def latest_lines(connection: Connection, match: LiveMatch) -> tuple[ChatLine, ...]:
    """Return the last lines said at a match, oldest first."""
    latest = select(chat).filter_by(match_id=match.id).order_by(chat.c.number.desc()).limit(LINES_SHOWN)
    rows = connection.execute(latest).all()
    return tuple(
        ChatLine(row.number, match.sides_of(row.player)[0], row.text, row.at_ms) for row in rows[::-1]
    )


def muting_players(connection: Connection, match: LiveMatch) -> frozenset[str]:
    """Return the players of a match who have muted their opponent."""
    between = mutes.c.player.in_(match.players), mutes.c.muted.in_(match.players)
    return frozenset(connection.scalars(select(mutes.c.player).where(*between)))


def say(connection: Connection, match: LiveMatch, player: str, key: str, text: str) -> None:
    """Add a line. Sending it again with the same key changes nothing."""
    _opponent(match, player)
    if connection.scalar(select(chat.c.number).filter_by(match_id=match.id, player=player, key=key)) is None:
        # The side revision never goes back, so a line's number is not used again even after a deletion.
        bump_side_revision(connection, matches.c.id == match.id)
        _, number = revisions(connection, [match.id])[match.id]
        line = {"match_id": match.id, "number": number, "player": player, "key": key, "text": text}
        connection.execute(insert(chat), line | {"at_ms": now_ms()})


def set_muted(connection: Connection, match: LiveMatch, player: str, *, on: bool) -> None:
    """Mute or unmute the player's opponent, at this table and at later ones."""
    pair = {"player": player, "muted": _opponent(match, player)}
    connection.execute(delete(mutes).filter_by(**pair))
    if on:
        connection.execute(insert(mutes), pair)
    bump_side_revision(connection, matches.c.id == match.id)


def merge_chat(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's mutes, and their lines wherever the guest no longer has the seat."""
    still_seated = select(seats.c.match_id).filter_by(player=guest)
    lines = update(chat).filter_by(player=guest).where(chat.c.match_id.not_in(still_seated))
    connection.execute(lines, {"player": account})
    either = mutes.c.player.in_((guest, account)) | mutes.c.muted.in_((guest, account))
    pairs = {
        tuple(account if player == guest else player for player in row)
        for row in connection.execute(select(mutes.c.player, mutes.c.muted).where(either))
    }
    connection.execute(delete(mutes).where(either))
    for player, muted in pairs - {(account, account)}:
        connection.execute(insert(mutes), {"player": player, "muted": muted})


def erase_chat(connection: Connection, player: str) -> None:
    for table in (chat, mutes):
        connection.execute(delete(table).filter_by(player=player))


def _opponent(match: LiveMatch, player: str) -> str:
    """Return the player's opponent. Refuse a spectator, who could otherwise advise."""
    if not (match.terms.online and player in match.players):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return next(other for other in match.players if other != player)
