"""Removes a player from matches, a batch at a time. Each function returns whether it found anything to do."""

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import NOT_FINISHED, bump_side_revision, load_match, played_by
from nardi.store import batches
from nardi.store.database import DAY_MS, now_ms
from nardi.store.schema import events, matches, seats

BATCH_EVENTS = 1000
_BATCH_MATCHES = 25


def next_online_match(connection: Connection, player: str) -> LiveMatch | None:
    """Return one of the player's unfinished online matches."""
    playing = select(matches.c.id).where(played_by(player), matches.c.online, NOT_FINISHED)
    found = connection.scalar(playing.limit(1))
    return load_match(connection, found) if found else None


def give_some_old_seats(connection: Connection, guest: str, account: str) -> bool:
    """Give the account the guest's seats at matches that have ended, or lie abandoned at one device."""
    abandoned = ~matches.c.online & (matches.c.updated_ms < now_ms() - DAY_MS)
    old = select(matches.c.id).where(played_by(guest), ~played_by(account), matches.c.finished | abandoned)
    found = connection.scalars(old.limit(batches.BATCH_ROWS // 2)).all()
    moved = update(seats).filter_by(player=guest).where(seats.c.match_id.in_(found))
    connection.execute(moved, {"player": account})
    bump_side_revision(connection, matches.c.id.in_(found) & NOT_FINISHED)
    return bool(found)


def blank_some_seats(connection: Connection, player: str) -> bool:
    named = seats.c.name.is_not(None) | seats.c.rating.is_not(None)
    return batches.update_some(connection, seats, (seats.c.player == player) & named, name=None, rating=None)


def delete_some_matches_at_one_device(connection: Connection, player: str) -> bool:
    return _delete_some(connection, played_by(player), ~matches.c.online)


def delete_some_private_matches(connection: Connection, player: str) -> bool:
    """Delete matches that nobody else has played in or could watch."""
    return _delete_some(connection, played_by(player), ~matches.c.online, ~matches.c.listed)


def _delete_some(connection: Connection, *which: ColumnElement[bool]) -> bool:
    length = select(func.max(events.c.sequence)).where(events.c.match_id == matches.c.id).scalar_subquery()
    found = connection.execute(select(matches.c.id, length).where(*which).limit(_BATCH_MATCHES)).all()
    room = BATCH_EVENTS
    for match_id, count in found:
        if count > room:
            # From the end, so that what is left of a long match still replays.
            last = events.c.match_id == match_id, events.c.sequence > count - room
            connection.execute(delete(events).where(*last))
            break
        connection.execute(delete(matches).filter_by(id=match_id))
        room -= count
    return bool(found)
