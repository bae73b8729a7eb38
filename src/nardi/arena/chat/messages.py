"""Lines of chat, and mutes."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.accounts.sanctions import refuse_if_muted
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id
from nardi.arena.matches import alerts
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import bump_side_revision, played_by, revisions
from nardi.rules.sides import Side
from nardi.store.batches import delete_some
from nardi.store.database import now_ms
from nardi.store.notices import notify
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


def has_muted(connection: Connection, player: str | None, other: str) -> bool:
    return connection.scalar(select(mutes.c.player).filter_by(player=player, muted=other)) is not None


def opponent_at(connection: Connection, match_id: str, player: str | None) -> str:
    """Return the player's opponent, without replaying the match. Refuse a spectator, who could advise."""
    table = select(matches.c.online, matches.c.listed, seats.c.player).join(seats)
    rows = connection.execute(table.where(matches.c.id == checked_id(match_id, ErrorCode.NOT_FOUND))).all()
    seated = [row.player for row in rows if row.player]
    if not (rows and (rows[0].listed or player in seated)):
        raise Refused(ErrorCode.NOT_FOUND)
    if not (rows[0].online and player in seated):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return str(next(other for other in seated if other != player))


def say(connection: Connection, match_id: str, player: str, key: str, text: str) -> None:
    """Add a line. Sending it again with the same key changes nothing."""
    opponent = opponent_at(connection, match_id, player)
    refuse_if_muted(connection, player)
    if connection.scalar(select(chat.c.number).filter_by(match_id=match_id, player=player, key=key)) is None:
        # The side revision never goes back, so a line's number is not used again even after a deletion.
        bump_side_revision(connection, matches.c.id == match_id)
        _, number = revisions(connection, [match_id])[match_id]
        line = {"match_id": match_id, "number": number, "player": player, "key": key, "text": text}
        connection.execute(insert(chat), line | {"at_ms": now_ms()})
        if not (has_muted(connection, opponent, player) or players.find(connection, opponent).is_erased):
            alerts.add(connection, match_id, [opponent], "chat")


def remove_line(connection: Connection, player: str, match_id: str, number: int) -> str | None:
    """Take one of a player's lines off its table, and return its text if it was still there."""
    line = {"player": player, "match_id": checked_id(match_id, ErrorCode.NOT_FOUND), "number": number}
    text: str | None = connection.scalar(select(chat.c.text).filter_by(**line))
    if text is not None:
        connection.execute(delete(chat).filter_by(**line))
        bump_side_revision(connection, matches.c.id == match_id)
    return text


def remove_some_lines(connection: Connection, player: str) -> bool:
    """Take a batch of a player's lines off their tables, and return whether there were any."""
    match_id = connection.scalar(select(chat.c.match_id).filter_by(player=player).limit(1))
    if match_id is None:
        return False
    bump_side_revision(connection, matches.c.id == match_id)
    return delete_some(connection, chat, (chat.c.player == player) & (chat.c.match_id == match_id))


def set_muted(connection: Connection, player: str, other: str, *, on: bool) -> None:
    """Mute or unmute another player: their chat at every table, and their challenges."""
    if players.find(connection, other).id == player:
        raise Refused(ErrorCode.INVALID, "you cannot mute yourself")
    pair = {"player": player, "muted": other}
    connection.execute(delete(mutes).filter_by(**pair))
    if on:
        connection.execute(insert(mutes), pair)
    bump_side_revision(connection, played_by(player) & played_by(other))
    notify(connection, f"player:{player}", f"player:{other}")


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


def erase_chat(connection: Connection, player: str) -> bool:
    """Delete the player's mutes and a batch of their lines, and return whether there were any lines."""
    connection.execute(delete(mutes).filter_by(player=player))
    return delete_some(connection, chat, chat.c.player == player)
