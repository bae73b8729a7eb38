"""Loads and saves matches: the `matches`, `seats`, `events` and `seeds` tables."""

from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import reduce
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id
from nardi.arena.matches.fair_play import guarded_position
from nardi.arena.matches.game_log import GameLog, StoredEvent, game_logs
from nardi.arena.matches.live_match import LiveMatch, LiveState, MatchUpdate
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.rules.events import from_record, to_record
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.errors import RevisionConflict
from nardi.store.notices import notify
from nardi.store.schema import events, matches, replaced_seeds, seats, seeds

NOT_FINISHED = matches.c.finished.is_not(True)
"""For narrowing down a few matches. Given `~finished`, SQLite would search every abandoned match instead."""

_ADVANCE = update(matches).where(matches.c.id == bindparam("match"), matches.c.revision == bindparam("seen"))
_APPEND = insert(events)
_IDS_A_QUERY = 500


def load_match(connection: Connection, match_id: str, known: LiveMatch | None = None) -> LiveMatch:
    """Return the match as it stands. Given an earlier revision, read only the events since then."""
    row = connection.execute(select(matches).filter_by(id=checked_id(match_id, ErrorCode.NOT_FOUND))).first()
    if row is None:
        raise Refused(ErrorCode.NOT_FOUND)
    seated = seats_of(connection, [match_id])[match_id]
    if known is None:
        [log] = deque(game_logs(events_of(connection, match_id)), maxlen=1)
    elif (row.revision, seated) == (known.revision, known.seats):
        return known
    else:
        log = reduce(GameLog.after, events_of(connection, match_id, known.sequence), known.log)
    game = log.latest.state.game_number
    same_game = known and known.state.game_number == game
    seed = known.secret_seed if known and same_game else _seed_of(connection, match_id, game)
    return LiveMatch(
        match_id, seated, Terms.read(row.terms), log, LiveState.read(row.live), row.revision, seed
    )


def load_visible_match(connection: Connection, match_id: str, player: str | None) -> LiveMatch:
    """Return a match that the player may see."""
    match = load_match(connection, match_id)
    match.require_visible_to(player)
    return match


def load_games(connection: Connection, match_id: str, player: str | None) -> list[LiveMatch]:
    """Return a match that the player may see as it was at the end of each game, and last as it stands."""
    match = load_visible_match(connection, match_id, player)
    return [
        replace(
            match,
            log=log,
            secret_seed=_seed_of(connection, match_id, log.latest.state.game_number),
            replaced_seeds=_replaced_seeds_of(connection, match_id, log.latest.state.game_number),
        )
        for log in game_logs(events_of(connection, match_id))
    ]


def seats_of(connection: Connection, match_ids: Sequence[str]) -> dict[str, BySide[Seat]]:
    rows = connection.execute(select(seats).where(seats.c.match_id.in_(match_ids))).all()
    found = {(row.match_id, row.side): Seat(row.player, row.level, row.name, row.rating) for row in rows}
    return {
        match_id: BySide(found[match_id, Side.WHITE], found[match_id, Side.BLACK]) for match_id, _ in found
    }


def revisions(connection: Connection, match_ids: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Return each match's revision, and its side revision."""
    columns = select(matches.c.id, matches.c.revision, matches.c.chatter)
    return {
        row.id: (row.revision, row.chatter)
        for first in range(0, len(match_ids), _IDS_A_QUERY)
        for row in connection.execute(
            columns.where(matches.c.id.in_(match_ids[first : first + _IDS_A_QUERY]))
        )
    }


def overdue_matches(connection: Connection, now: int) -> Sequence[str]:
    overdue = select(matches.c.id).where(matches.c.deadline_ms <= now).order_by(matches.c.deadline_ms)
    return connection.scalars(overdue).all()


def played_by(player: str) -> ColumnElement[bool]:
    """Return the condition on `matches` that the player has a seat."""
    return matches.c.id.in_(select(seats.c.match_id).where(seats.c.player == player))


def insert_match(connection: Connection, match: LiveMatch) -> None:
    terms = match.terms
    fixed = {
        "id": match.id,
        "chatter": 0,
        "terms": terms.record(),
        "online": terms.online,
        "listed": terms.listed,
    }
    connection.execute(insert(matches), fixed | _changing_columns(match))
    blank = {"match_id": match.id, "aided": False, "rolls": {}}
    connection.execute(insert(seats), [blank | {"side": side} | asdict(match.seats[side]) for side in Side])
    connection.execute(_APPEND, _event_row(match.id, StoredEvent(1, match.log.latest.event), now_ms()))


def save_updates(connection: Connection, updates: Sequence[MatchUpdate]) -> None:
    """Write updates in two statements. Raises `RevisionConflict` unless each follows the stored revision."""
    # In one order, so that two processes cannot each hold a row that the other wants.
    ordered = sorted((each.after for each in updates), key=lambda match: match.id)
    rows = [{"match": match.id, "seen": match.revision - 1} | _changing_columns(match) for match in ordered]
    if connection.execute(_ADVANCE, rows).rowcount != len(rows):
        raise RevisionConflict
    now = now_ms()
    if added := [_event_row(each.after.id, stored, now) for each in updates for stored in each.added]:
        connection.execute(_APPEND, added)
    notify(connection, *(topic for each in updates for topic in each.topics()))


def save_seed(connection: Connection, match: LiveMatch) -> None:
    """Store the seed of a game that starts."""
    row = {"match_id": match.id, "game": match.state.game_number, "seed": match.secret_seed}
    connection.execute(insert(seeds), row)


def bump_side_revision(connection: Connection, which: ColumnElement[bool]) -> None:
    """Make the open tables of these matches read their names, chat, presence and sessions again.

    The side revision (the `chatter` column) counts such changes, which must not make a player's action stale.
    """
    found = connection.scalars(select(matches.c.id).where(which)).all()
    for first in range(0, len(found), _IDS_A_QUERY):
        some = matches.c.id.in_(found[first : first + _IDS_A_QUERY])
        connection.execute(update(matches).where(some).values(chatter=matches.c.chatter + 1))
    notify(connection, *(f"match:{match_id}" for match_id in found))


def _changing_columns(match: LiveMatch) -> dict[str, Any]:
    state = match.state
    return {
        "revision": match.revision,
        "updated_ms": now_ms(),
        "live": match.live.record(),
        "progress": {
            "score": [state.score.white, state.score.black],
            "game": state.game_number,
            "to_act": state.to_act,
            "waiting": match.waiting,
            "outcome": state.outcome and to_record(state.outcome),
        },
        "finished": state.outcome is not None,
        "deadline_ms": match.deadline,
        "guarded_position": guarded_position(match.terms, match.log),
    }


def _event_row(match_id: str, stored: StoredEvent, at_ms: int) -> dict[str, Any]:
    return {
        "match_id": match_id,
        "sequence": stored.sequence,
        "at_ms": at_ms,
        "record": to_record(stored.event),
        "dice_value": stored.dice_value,
    }


def events_of(connection: Connection, match_id: str, after: int = 0) -> list[StoredEvent]:
    rows = connection.execute(
        select(events.c.sequence, events.c.record, events.c.dice_value)
        .where(events.c.match_id == match_id, events.c.sequence > after)
        .order_by(events.c.sequence)
    )
    return [StoredEvent(row.sequence, from_record(row.record), row.dice_value) for row in rows.all()]


def _seed_of(connection: Connection, match_id: str, game: int) -> bytes:
    return bytes(
        connection.execute(select(seeds.c.seed).filter_by(match_id=match_id, game=game)).scalar_one()
    )


def _replaced_seeds_of(connection: Connection, match_id: str, game: int) -> list[tuple[bytes, int]]:
    rows = select(replaced_seeds).filter_by(match_id=match_id, game=game).order_by(replaced_seeds.c.number)
    return [(bytes(row.seed), row.last_roll) for row in connection.execute(rows)]
